from concurrent.futures import Future
from queue import Queue

import pygame
import pytest

from engine.rules.common.inspection import faults_in_army
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve
from engine.ui.screens.playtest import job
from tests.playtest.toss import Inline, write_toss
from tests.storage.duel import edit
from tests.ui.driver import Driver


class Slow(Inline):
    """Plays five games, and never finishes a sixth."""

    def submit(self, ticket):
        return super().submit(ticket) if ticket.place < 5 else Future()


def use(monkeypatch, pool):
    monkeypatch.setattr(job, "local_pool", lambda parcel, **_: pool()(parcel))


@pytest.fixture
def form(home, monkeypatch):
    use(monkeypatch, Inline)
    monkeypatch.setattr("engine.ui.screens.menu.backdrop", lambda size: None)
    approve(write_toss(home / "scenarios" / "toss"))
    driver = Driver()
    for label in ("Playtest", "Toss <script>"):
        driver.click(label)
    driver.click("−", nth=2)
    driver.click("−", nth=2)
    driver.type("1")
    yield driver
    driver.send((pygame.QUIT, {}))


def wait_for(driver, words):
    for _ in range(6000):
        if words in driver.text:
            return
        pygame.time.wait(10)
        driver.send()
    raise AssertionError(driver.text)


def test_a_playtest_shows_live_rates_and_can_be_cancelled_and_carried_on(form, monkeypatch):
    form.assert_fits()
    assert "Human" not in form.controls
    use(monkeypatch, Slow)
    form.click("Start")
    wait_for(form, "Playing: 5 of 20 games")
    form.assert_fits()
    assert "<b>Hans</b>" in form.text
    assert "% to " in form.text
    form.click("Cancel")
    wait_for(form, "Stopped: 5 of 20 games")
    use(monkeypatch, Inline)
    form.click("Carry on")
    wait_for(form, "Finished: 20 of 20 games")
    monkeypatch.setattr("webbrowser.open", (opened := Queue()).put)
    form.click("Open the report")
    assert opened.get(timeout=60).endswith("/report.html")


def test_a_game_of_a_sweep_can_be_watched_by_its_seed(form):
    form.click("Nothing…")
    form.click("Turns")
    form.assert_fits()
    assert "1, 2, 3" in form.text
    form.type("1, 30")
    form.key(pygame.K_RETURN)
    assert "30" in form.text and form.screen == "Dialog"
    form.key(pygame.K_RETURN)
    form.key(pygame.K_BACKSPACE)
    form.key(pygame.K_RETURN)
    assert "turns: 1, 3" in form.text and "20 × 2" in form.text
    form.click("Start")
    wait_for(form, "Finished: 40 of 40 games")
    form.assert_fits()
    form.click("turns=3")
    seed = next(label for label in form.controls if label.isdecimal())
    form.click(seed)
    assert (form.match.setup.seed, form.match.setup.options["turns"]) == (int(seed), 3)
    assert set(form.app.sitting.players.values()) == {"tactician"}


def test_the_last_playtest_is_played_again_after_an_edit_and_compared(form, home):
    form.click("Start")
    wait_for(form, "Finished")
    form.key(pygame.K_ESCAPE)
    edit(script := home / "scenarios" / "toss" / "bout.py", "[:-2]", "[:-three]")
    form.click("Last")
    form.click("Trust and run them")
    wait_for(form, "Finished")
    assert "FAILED" in form.text and "'three' is not defined" in form.text
    form.key(pygame.K_ESCAPE)
    edit(script, "[:-three]", "[:-3]")
    approve(script.parent)
    form.click("Last")
    wait_for(form, "Finished")
    form.click("Compare with the last")
    assert "20 games, paired by seed" in form.text
    assert "Fallen 2.0 3.0 +1.0" in " ".join(form.text.split())
    form.assert_fits()
    form.key(pygame.K_ESCAPE)
    form.type("77")
    form.click("Watch this seed")
    assert form.match.setup.seed == 77


def test_a_broken_script_is_named_and_the_form_comes_back(form, home):
    edit(home / "scenarios" / "toss" / "bout.py", "import os", "import os)")
    approve(home / "scenarios" / "toss")
    form.click("Start")
    wait_for(form, "line 1")
    form.key(pygame.K_RETURN)
    assert form.screen == "PlaytestSetupScreen"


def test_a_new_game_can_have_larger_units(form):
    for label in ("Back", "New game", "Toss <script>", "↑", "↑"):
        form.click(label)
    assert "1 unit · 11 models · 44 points at this size" in form.text
    form.click("Start the game")
    assert [unit.size for unit in form.match.game.units()] == [11, 10]


def test_a_warband_is_judged_at_its_size_as_the_game_will_judge_it(form, home):
    (home / "armies").mkdir()
    band = 'format = 1\nname = "Band"\nlimit = 70\nunit = [{ troop = "Gors", models = 10 }]'
    (home / "armies" / "band.toml").write_text(band)
    for label in ("Bridging the Gap", "Armies…", "Band", "Use this army", "↑", "↑"):
        form.click(label)
    gap, armies = find_scenario("bridging-the-gap"), {"attacker": "band"}
    sitting = start_sitting(gap, 1, {"attacker_size": 110}, armies)
    (fault,) = faults_in_army(sitting.match.game, "attacker")
    assert fault in " ".join(form.text.split())


def test_copies_and_broken_scenarios_are_told_apart_without_a_restart(form, home):
    write_toss(home / "scenarios" / "toss-again")
    edit(write_toss(home / "scenarios" / "torn") / "scenario.toml", "first =", "frist =")
    for label in ("Back", "Playtest", "Toss <script> (toss-again)", "torn cannot be read"):
        form.click(label)
    assert "frist" in form.text
