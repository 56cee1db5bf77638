import shutil
from time import sleep

import pygame
import pytest

from engine.storage.home import saves_folder
from engine.storage.scenarios import find_scenario
from engine.storage.sharing import export_scenario
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import is_trusted
from tests.storage.duel import edit
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def plain_maps(monkeypatch, request):
    """Painting them is most of the cost of the screen, so only one test does."""
    monkeypatch.setattr("engine.ui.screens.menu.backdrop", lambda size: None)
    if "map" not in request.node.name:
        monkeypatch.setattr(
            "engine.ui.screens.workshop.screen.picture_of", lambda *_: pygame.Surface((3, 2))
        )


@pytest.fixture
def sent(tmp_path):
    folder = new_scenario(tmp_path / "elsewhere" / "barges", title="<b>Barges</b>")
    (folder.path / "wake.py").write_text("WIDE = True")
    (path := tmp_path / "barges.zip").write_bytes(export_scenario(folder).content)
    return path


def workshop(size=(1280, 720)):
    window = Driver(size=size)
    window.click("Workshop")
    return window


def create(window, name, *choices):
    window.click("New…")
    window.type(name)
    for choice in choices:
        window.click(choice)
    window.assert_fits()
    window.key(pygame.K_RETURN)
    window.send()


def drop(window, path):
    window.send((pygame.DROPFILE, {"file": str(path)}))


def test_each_scenario_has_a_map_and_it_all_fits():
    window = workshop()
    window.type("Jengen")
    assert "Painting the table" in window.text
    while window.app.screen.gallery.is_busy:
        sleep(0.05)
        window.send()
    assert list(saves_folder().glob(".pictures/*"))
    left, middle = window.app.canvas.pixels(window.app.canvas.controls[5].rect).midleft
    assert window.app.canvas.controls[5].label == "Jengen"
    water, land = (window.app.surface.get_at((left + 44, middle + down)) for down in (-15, 12))
    assert water.b > water.r + 30
    assert land.b < land.g
    for size in ((1280, 720), (1920, 1080)):
        window.resize(size)
        window.assert_fits()
    assert "Remove…" not in window.controls


def test_a_new_scenario_plays_without_a_question_and_comes_back_here():
    window = workshop()
    create(window, "Barge Run", "A scripted example")
    assert "Yours · regiments · barge_run" in window.text
    window.click("Play")
    window.key(pygame.K_RETURN)
    assert window.match.setup.scenario.title == "Barge Run"
    window.app.home()
    assert window.screen == "WorkshopScreen"
    window.send()
    window.key(pygame.K_RETURN)
    assert window.screen == "EditorScreen"


def test_blank_tables_copies_and_taken_names():
    window = workshop()
    window.type("jengen")
    create(window, "Second Landing", "A copy")
    assert find_scenario("second-landing").scenario.sides == find_scenario("jengen").scenario.sides
    assert is_trusted(find_scenario("second-landing"))
    create(window, "Outpost", "Squads")
    assert find_scenario("outpost").scenario.rules == "squads"
    assert window.screen == "EditorScreen"
    window.click("Close")
    create(window, "outpost")
    assert (window.screen, "already" in window.text) == ("NewScenarioScreen", True)


def test_copying_a_strangers_scenario_does_not_trust_it(sent):
    window = workshop()
    drop(window, sent)
    window.key(pygame.K_RETURN)
    assert "Not yet trusted" in window.text
    create(window, "Mine", "A copy")
    assert not is_trusted(find_scenario("mine"))


def test_a_zip_installs_from_any_screen_and_asks_about_a_taken_name(sent, open_drill, home):
    window = open_drill()
    drop(window, sent)
    assert "<b>Barges</b> is now in the workshop" in window.text
    window.key(pygame.K_RETURN)
    assert window.screen == "TableScreen"
    for screen, answer in (
        ("Armies", "Cancel"),
        ("Campaigns", "Replace it"),
        ("New game", "Keep both"),
    ):
        window = Driver()
        window.click(screen)
        drop(window, sent)
        window.assert_fits()
        window.click(answer)
    assert sorted(path.name for path in (home / "scenarios").iterdir()) == [
        "barges",
        "barges_2",
        "drill",
    ]
    assert [path.name for path in home.glob("removed/*/*")] == ["barges"]
    sent.write_text("not a zip")
    drop(window, sent)
    assert "Nothing was changed" in window.text


def test_export_remove_bring_back_and_install(home):
    window = workshop()
    create(window, "Outpost")
    window.click("Close")
    window.click("Export")
    window.key(pygame.K_RETURN)
    for label in ("Remove…", "Remove it"):
        window.click(label)
    assert "Outpost" not in window.controls
    window.click("Bring back…")
    window.key(pygame.K_RETURN)
    assert "Outpost" in window.controls
    assert "Bring back…" not in window.controls

    shutil.rmtree(home / "scenarios" / "outpost")
    window.click("Install…")
    window.type(str(home / "exports" / "outpost.zip"))
    window.key(pygame.K_RETURN)
    assert "Outpost is now in the workshop" in window.text
    window.key(pygame.K_RETURN)
    assert window.screen == "WorkshopScreen"


@pytest.mark.parametrize(("file", "key"), [("scenario.toml", "first"), ("table.toml", "depth")])
def test_a_broken_scenario_says_why_until_it_is_mended(file, key):
    path = new_scenario(place_for("Torn"), blank="skirmish").path / file
    edit(path, f"\n{key} =", f"\n{key}x =")
    window = workshop()
    assert f"unknown key '{key}x'" in window.text
    assert {"Check", "Open folder", "Remove…"} <= set(window.controls)
    assert "Play" not in window.controls
    window.assert_fits()
    window.click("Check")
    window.settle()
    assert f"unknown key '{key}x'" in window.text
    window.key(pygame.K_RETURN)
    edit(path, f"\n{key}x =", f"\n{key} =")
    window.send((pygame.WINDOWFOCUSGAINED, {}))
    assert "Play" in window.controls


def test_a_check_leaves_the_window_free_and_can_be_stopped():
    window = workshop()
    window.key(pygame.K_DOWN)
    window.click("Check")
    assert "Stop" in window.controls
    window.key(pygame.K_ESCAPE)
    assert window.screen == "WorkshopScreen"


def test_a_borrowed_script_is_not_counted_as_the_scenarios_own():
    folder = new_scenario(place_for("Ambush"), blank="regiments")
    edit(folder.file, 'first = "south"', 'first = "south"\nmodules = ["jengen.relentless"]')
    assert '48" · 1 borrowed script' in workshop().text
