"""Every way from the window to a script, with a tripwire that tells whether it has run."""

import sys

import pygame
import pytest

from engine.campaigns.entries import HandIn
from engine.cli.launch import main
from engine.core.battles import BattleSetup, Sequel
from engine.core.watchdog import AUTHORS_PACKAGE
from engine.storage.saves import save_game, save_path
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import is_trusted
from engine.ui.screens.result import ResultScreen
from tests.campaigns.club import army
from tests.storage.duel import edit
from tests.ui.campaigns.umpire import Umpire, club_of
from tests.ui.driver import Driver

AGREE = "Trust and run them"


class Trap:
    """A scenario that lists first, and has a save from before its script was changed."""

    def __init__(self, tmp_path):
        self.path = new_scenario(place_for("Trap"), blank="regiments").path
        edit(
            self.path / "scenario.toml",
            "format = 1",
            'format = 1\nplace = 0\nmodules = ["trap.wire"]',
        )
        (self.path / "wire.py").touch()
        self.save = save_path("Trapped")
        for _ in ("the save", "its backup"):
            save_game(start_sitting(find_scenario("trap"), 1), self.save)
        self._sprung = tmp_path / "sprung"
        self.arm()

    def arm(self, note=""):
        self._sprung.unlink(missing_ok=True)
        (self.path / "wire.py").write_text(f"open({str(self._sprung)!r}, 'w').close()  # {note}")
        assert not is_trusted(self.path)

    @property
    def has_run(self):
        return self._sprung.exists()


@pytest.fixture
def trap(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.ui.screens.printing.open_in_browser", lambda page: None)
    monkeypatch.setattr("engine.ui.screens.workshop.screen.picture_of", lambda _: None)
    yield Trap(tmp_path)
    for name in [name for name in sys.modules if name.startswith(AUTHORS_PACKAGE)]:
        del sys.modules[name]


@pytest.fixture(autouse=True)
def plain_menu(monkeypatch, request):
    if "looking_around" not in request.node.name:
        monkeypatch.setattr("engine.ui.screens.menu.backdrop", lambda size: None)


def walk(window, *labels):
    for label in labels:
        window.click(label)
    return window


def assert_asks(window, trap):
    assert window.screen == "TrustScreen"
    assert "wire.py" in window.text
    window.key(pygame.K_RETURN)
    assert (window.screen, trap.has_run) == ("TrustScreen", False)


def test_looking_around_runs_nothing_and_asks_nothing(trap):
    window = Driver()
    for way in (
        ("New game", "Armies…"),
        ("Playtest",),
        ("Rulebook", "Trap"),
        ("Armies", "Edit"),
        ("Load",),
        ("Campaigns",),
        ("Workshop", "Export"),
        ("Workshop", "Hand-out"),
        ("New game", "Hand-out"),
        ("Workshop", "Edit"),
    ):
        walk(window, *way).send()
        assert window.screen not in ("MenuScreen", "TrustScreen")
        window.app.home()
        window.send()
    window.send((pygame.DROPFILE, {"file": str(trap.save)}))
    assert not trap.has_run


@pytest.mark.parametrize(
    ("way", "reached"),
    [
        (("New game", "Start the game"), "TableScreen"),
        (("Continue",), "TableScreen"),
        (("Load", "Open"), "TableScreen"),
        (("Load", "Replay"), "ReplayScreen"),
        (("Workshop", "Play", "Start the game"), "TableScreen"),
    ],
)
def test_a_game_waits_for_the_answer_and_then_goes_on(trap, way, reached):
    window = walk(Driver(), *way)
    assert_asks(window, trap)
    window.click("Cancel")
    assert not trap.has_run
    walk(window, way[-1], AGREE)
    assert (window.screen, trap.has_run) == (reached, True)


@pytest.mark.parametrize(
    "way",
    [
        ("Playtest", "Start"),
        ("Workshop", "Playtest", "Start"),
        ("Workshop", "Check"),
        ("Workshop", "Edit", "Play"),
        ("Load", "Battle report"),
    ],
)
def test_the_other_ways_ask_too(trap, way):
    assert_asks(walk(Driver(), *way), trap)


def test_a_check_asks_about_tests_even_where_there_are_no_rules(trap):
    edit(trap.path / "scenario.toml", '"trap.wire"', "")
    (trap.path / "wire.py").rename(trap.path / "test_wire.py")
    assert_asks(walk(Driver(), "Workshop", "Check"), trap)


def test_a_linked_battle_asks(trap, open_drill):
    window = open_drill()
    sequel = Sequel("Next", "", BattleSetup(scenario="trap"), {})
    window.app.attempt(lambda: ResultScreen(window.app, window.app.sitting, None)._go_on_to(sequel))
    window.send()
    assert_asks(walk(window, "Start the game"), trap)


def test_it_asks_once_and_again_after_a_change(trap, monkeypatch):
    monkeypatch.setattr("engine.ui.screens.workshop.trust.open_folder", (opened := []).append)
    window = walk(Driver(), "Continue", "Open the folder")
    window.assert_fits()
    echo = {"pos": window.pixel(AGREE), "button": pygame.BUTTON_LEFT, "clicks": 2}
    window.send((pygame.MOUSEBUTTONDOWN, echo))
    assert (opened, trap.has_run) == ([trap.path], False)
    window.click(AGREE)
    assert walk(Driver(), "Continue").screen == "TableScreen"
    trap.arm("changed")
    assert_asks(walk(Driver(), "Continue"), trap)


def test_a_damaged_saves_backup_is_offered_without_running_it(trap):
    trap.save.write_text("{")
    assert_asks(walk(Driver(), "Continue", "Open the backup"), trap)


@pytest.mark.parametrize("command", ["play", "open", "replay", "branch"])
def test_commands_that_open_the_window_ask_there(trap, monkeypatch, command):
    def run(first):
        window.app.attempt(lambda: first(window.app))
        window.send()

    window = Driver()
    monkeypatch.setattr("engine.ui.window.run", run)
    assert main([command, "trap" if command == "play" else str(trap.save)]) == 0
    assert_asks(window, trap)
    window.click(AGREE)
    assert trap.has_run
    assert window.screen in ("TableScreen", "ReplayScreen")


def test_a_command_without_a_window_runs_what_it_is_told_to(trap):
    assert main(["simulate", "trap", "--stop-after", "0"]) == 0
    assert (trap.has_run, is_trusted(trap.path)) == (True, False)


def test_a_campaign_cannot_smuggle_a_script_into_its_battles(trap, monkeypatch):
    club = club_of()
    battle = club.stake_out("Anna", "Ben")
    for player in ("Anna", "Ben"):
        club.enter(HandIn(player=player, army=army("Captain of the Empire")))
    path = club.ledger.path
    edit(path, '"pitched-battle"', '"trap"')
    with (trap.path / "scenario.toml").open("a") as file:
        file.write('[options.edition]\ntitle = "Edition"\nchoices = [7]\n')
        file.write('[options.terrain]\ntitle = "Terrain"\nchoices = ["tournament"]\n')
    for button in ("Play it here", "Let the computer fight"):
        assert_asks(walk(Umpire(club), button), trap)
    monkeypatch.setattr("engine.ui.window.run", lambda first: None)
    assert main(["campaign", "play", str(path), battle]) == 2
    assert not trap.has_run
