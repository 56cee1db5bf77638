import pygame
import pytest

from engine.errors import BadInput
from engine.storage.settings import DEFAULTS, read_settings, settings_path
from engine.table.geometry import Point
from engine.ui.app import App
from engine.ui.preferences import Preferences
from tests.ui.driver import Driver


def start():
    """As the real window starts: from the user's file."""
    driver = Driver()
    driver.app = App(driver.app.surface, preferences=Preferences(settings_path()))
    driver.send()
    return driver


def walk(driver, *labels):
    for label in labels:
        driver.click(label)
    return driver


def write(content):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(content)


def test_every_setting_lasts_until_the_next_start_and_can_be_restored():
    (first := start()).resize((1920, 1080))
    walk(first, "Settings", "110%", "Full screen", "Fast", "Red-green", "−", "Done")
    again = start()
    assert again.app.preferences.now.model_dump() == {
        **{"format": 1, "scale": 110, "full_screen": True},
        **{"animation": "fast", "palette": "red-green", "volume": 40},
    }
    walk(again, "Settings", "Restore defaults")
    assert read_settings(settings_path()) == DEFAULTS


def test_f11_is_kept_and_the_keyboard_works_the_screen():
    driver = start()
    assert not settings_path().exists()
    driver.key(pygame.K_F11)
    assert read_settings(settings_path()).full_screen
    driver.click("Settings")
    assert [label for label in driver.controls if label.endswith("%")] == ["100%"]
    driver.resize((1920, 1080))
    for key in (pygame.K_TAB, pygame.K_SPACE, pygame.K_TAB, pygame.K_SPACE, pygame.K_ESCAPE):
        driver.key(key)
    assert (driver.screen, read_settings(settings_path()).scale) == ("MenuScreen", 90)


def test_the_volume_is_dragged_and_kept_when_it_is_let_go():
    driver = walk(start(), "Settings")
    (left, y), (right, _) = driver.pixel("−"), driver.pixel("+")
    button = {"pos": ((left + right) // 2, y), "button": pygame.BUTTON_LEFT}
    driver.send((pygame.MOUSEBUTTONDOWN, button), (pygame.MOUSEMOTION, {"pos": (0, 0)}))
    assert "Off" in driver.text
    assert not settings_path().exists()
    driver.release()
    assert read_settings(settings_path()).volume == 0


def test_two_copies_keep_each_others_changes_and_the_players_comments():
    write(b"format = 1\nvolume = 20 # the baby is asleep\n")
    one, other = walk(start(), "Settings"), walk(start(), "Settings")
    one.click("Instant")
    other.click("+")
    kept = read_settings(settings_path())
    assert (kept.animation, kept.volume) == ("instant", 30)
    assert "volume = 30 # the baby is asleep" in settings_path().read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"format = 1\nvolume = ", "line 2: this is not valid TOML"),
        (b"format = 1\nvolume = 101", "line 2: volume: should be less than or equal to 100"),
        (b"format = 1\nvolum = 1", "Did you mean 'volume'?"),
        (b"format = 2\nmusic = 3", "is from a newer Bridgehead"),
        (b"#" * 30_000, "is too big"),
    ],
    ids=["syntax", "range", "key", "newer", "huge"],
)
def test_a_bad_file_is_told_of_once_and_left_alone(content, cause):
    write(content)
    driver = start()
    assert cause in driver.text
    assert driver.app.preferences.now == DEFAULTS
    walk(driver, "Close", "Settings", "Fast")
    assert (driver.screen, driver.app.preferences.now.animation) == ("SettingsScreen", "fast")
    assert "Changes last only until you quit" in driver.text
    driver.assert_fits()
    assert settings_path().read_bytes() == content


def test_starting_a_new_file_keeps_the_old_ones(home):
    for content in (b"first", b"second"):
        write(content)
        walk(start(), "Start a new file", "Close", "Settings", "Slow")
        assert read_settings(settings_path()).animation == "slow"
    assert [file.read_bytes() for file in sorted(home.glob("*old*"))] == [b"first", b"second"]


def test_changes_that_could_not_be_written_are_kept_once_they_can_be(monkeypatch):
    def full(path, _):
        raise BadInput(f"{path} cannot be written: No space left on device.")

    driver = walk(start(), "Settings")
    with monkeypatch.context() as patch:
        patch.setattr("engine.storage.settings.write_atomically", full)
        driver.click("Fast")
        assert "No space left" in driver.text
        assert walk(driver, "Close", "+").screen == "SettingsScreen"
    driver.click("Red-green")
    kept = read_settings(settings_path())
    assert (kept.animation, kept.volume, kept.palette) == ("fast", 60, "red-green")
    assert "until you quit" not in driver.text


@pytest.mark.parametrize(
    ("size", "percent", "scale", "note"),
    [
        ((1280, 720), 120, 0.8, "has room for only 100%"),
        ((1920, 1080), 120, 1.2, "grows with the window"),
        ((1920, 1080), 70, 0.8, "80% is the least"),
    ],
)
def test_a_scale_clips_nothing_and_shifts_no_click(table, size, percent, scale, note):
    table.resize(size)
    table.app.preferences.change(scale=percent)
    walk(table, "Menu", "Settings")
    assert table.app.canvas.scale == pytest.approx(scale)
    assert note in table.text
    table.assert_fits()
    table.click("Done")
    table.assert_fits()
    table.drag("red/pikes", Point(14, 11))
    assert table.unit("red/pikes").centre == pytest.approx((14, 11), abs=0.1)


def test_each_speed_takes_its_share_of_the_frames(table):
    frames = {}
    for speed in ("Slow", "Normal", "Fast", "Instant"):
        walk(table, "Menu", "Settings", speed, "Done")
        table.drag("red/pikes", Point(14, 11))
        frames[speed] = 0
        while table.app.screen.flow.playback is not None:
            table.send(seconds=0.1)
            frames[speed] += 1
        table.ctrl(pygame.K_z)
    assert frames["Slow"] > frames["Normal"] > frames["Fast"] > frames["Instant"] == 0


def test_enter_on_the_menu_teaches_a_newcomer_and_starts_a_game_for_anyone_else(home):
    def on_enter():
        return [c.label for c in Driver().app.canvas.controls if c.key == pygame.K_RETURN]

    assert on_enter() == ["Learn to play"]
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "old.json").write_text("{}")
    assert on_enter() == ["New game"]
