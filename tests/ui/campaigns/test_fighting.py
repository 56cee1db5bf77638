import pygame
import pytest

from engine.campaigns.entries import HandIn, Result
from engine.campaigns.ledger import open_ledger
from engine.campaigns.table import rejoin, sit_down
from engine.storage.save_list import latest_save
from engine.storage.saves import load_game, save_game, save_path
from tests.campaigns.club import army
from tests.ui.campaigns.umpire import Umpire, club_of


@pytest.fixture
def club():
    club = club_of()
    club.battle = club.stake_out("Anna", "Ben")
    for player in ("Anna", "Ben"):
        club.enter(HandIn(player=player, army=army("Captain of the Empire")))
    return club


def results(club):
    lines = open_ledger(club.ledger.path).campaign.lines
    return [line for line in lines if isinstance(line.entry, Result)]


def test_a_battle_outlasts_the_program_and_comes_back_once(club):
    umpire = Umpire(club)
    umpire.enter("Play it here")
    umpire.send((pygame.QUIT, {}))
    assert not umpire.app.is_running

    umpire = Umpire()
    umpire.click("Continue")
    for label in ("Menu", "Concede"):
        umpire.click(label)
    umpire.click(umpire.controls[-1])
    umpire.settle()
    assert not results(club)
    umpire.enter("Back to the campaign")
    umpire.enter("Roll them here")
    (line,) = results(club)
    assert (line.entry.how, line.entry.winner is None) == ("played", False)

    umpire = Umpire(club)
    assert results(club) == [line]
    assert latest_save() is None
    umpire.click("Journal")
    umpire.click(f"Strike out {line.number}")
    umpire.enter("Strike it out")
    umpire = Umpire(club)
    assert len(results(club)) == 1
    assert "Start it afresh" in umpire.controls


def test_a_save_rejoins_only_the_battle_that_is_still_awaited(club):
    sitting = sit_down(club.ledger, club.battle)
    save_game(sitting, save_path("Mine"))
    for path in (save_path("Mine"), sitting.file):
        rejoin(opened := load_game(path))
        assert (opened.campaign, opened.file) == (club.ledger.path, sitting.file)
    club.report(club.battle, None)
    rejoin(opened := load_game(save_path("Mine")))
    assert (opened.campaign, opened.file) == (None, None)


def test_the_computer_fights_between_frames_and_can_be_stopped_or_watched(club, monkeypatch):
    monkeypatch.setattr("engine.ui.screens.campaigns.labours.SLICE", 0.001)
    umpire = Umpire(club)
    umpire.click("Let the computer fight")
    assert "The computer is fighting" in umpire.text
    umpire.assert_whole()
    umpire.click("Cancel")
    assert umpire.default == "Go on with the battle"
    umpire.click("Let the computer fight")
    umpire.click("Watch")
    assert umpire.screen == "TableScreen"
    umpire.click("Menu")
    umpire.click("Back to the campaign")
    umpire.click("Dice: typed in")
    umpire.click("Let the computer fight")
    umpire.wait_until(lambda: umpire.league.fought, frames=20_000)
    assert [line.entry.how for line in results(club)] == ["computer"]


def test_another_list_for_a_battle_that_has_begun_is_asked_about(club):
    sit_down(club.ledger, club.battle)
    umpire = Umpire(club)
    umpire.click("Build another…")
    umpire.click("Save")
    assert "starts afresh" in umpire.text
    umpire.click("Hand it in")
    assert umpire.default == "Play it here"


def test_a_battle_that_is_finished_elsewhere_comes_back_to_the_campaign(club, home, monkeypatch):
    umpire, there = Umpire(club), home.with_name("there")
    umpire.enter("Play it here")
    umpire.settle()
    name = umpire.match.game.side_name(umpire.match.decision.side)
    for label in ("Menu", "Send to opponent", f"{name} is elsewhere", "Close"):
        umpire.click(label)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("BRIDGEHEAD_HOME", str(there))
        rival = Umpire()
        rival.drop(*home.glob("exports/*"))
        rival.settle()
        assert rival.app.sitting.campaign is None
        rival.app.screen.flow.concede(rival.match.decision.side)
        rival.settle()
        for label in ("View the table", "Send to opponent"):
            rival.click(label)
    umpire.drop(*there.glob("exports/*"))
    umpire.settle()
    umpire.enter("Back to the campaign")
    umpire.enter("Roll them here")
    (line,) = results(club)
    assert {name, line.entry.winner} == {"Anna", "Ben"}
