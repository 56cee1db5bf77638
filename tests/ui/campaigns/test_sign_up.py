import pygame

from engine.cli.launch import main
from tests.ui.campaigns.umpire import Umpire, club_of

HOSTILE = "<b>Ann</b> {0} %s"


def test_a_campaign_is_begun_joined_and_found_again():
    umpire = Umpire()
    umpire.click("Campaigns")
    umpire.enter("New campaign…")
    umpire.type("Spring: a/b")
    umpire.click("Weeks in the season: less")
    umpire.fill("Seed", "soon")
    umpire.enter("Begin")
    assert "whole number" in umpire.text
    umpire.enter("Close")
    umpire.fill("Seed", "7")
    umpire.assert_whole()
    umpire.enter("Begin")
    umpire.enter("Add a player")
    umpire.type(HOSTILE)
    umpire.click("Skaven")
    umpire.fill("List variant", "Clan Eshin")
    umpire.enter("Sign up")
    assert "barred" in umpire.text
    umpire.click("Close")
    umpire.fill("List variant", "none")
    umpire.assert_whole()
    umpire.enter("Sign up")
    umpire.click("Add a computer rival")
    assert HOSTILE in umpire.text
    umpire.click("Main menu")
    umpire.click("Campaigns")
    assert "Spring: a/b" in umpire.text
    assert "2 players" in umpire.text
    umpire.enter("Open")
    charter, players = umpire.league.charter, umpire.league.players
    assert (charter.seed, charter.options["weeks"]) == (7, 8)
    assert [player.is_computer for player in players.values()] == [False, True]


def test_a_dropped_sheet_signs_up_everyone_or_nobody(tmp_path):
    umpire, sheet = Umpire(club_of()), tmp_path / "club.csv"
    sheet.write_text("Name,Army\nCara,Skaven\nDev,Martians\n")
    umpire.drop(sheet)
    assert "line 3" in umpire.text
    umpire.enter("Close")
    assert len(umpire.campaign.state.players) == 2
    sheet.write_text("Name,Army,Email\nCara,Skaven,cara@example.org\nDev,Dwarfs,\n")
    umpire.click("From a spreadsheet…")
    umpire.fill("Path", str(sheet))
    assert "2 players signed up" in umpire.text
    umpire.enter("Close")
    assert "cara@example.org" in umpire.text


def test_starting_territories_take_typed_dice():
    umpire = Umpire(club_of())
    umpire.click("Players")
    umpire.click("Add a player…")
    umpire.type("Cara")
    umpire.click("Dark Elves")
    umpire.enter("Sign up")
    umpire.click("Cara: found a realm")
    umpire.click("Town")
    umpire.click("Town")
    umpire.enter("Start with Town and Town")
    assert "a D66" in umpire.text
    umpire.type("7")
    assert "cannot show 7" in umpire.text
    umpire.type("52")
    umpire.key(pygame.K_BACKSPACE)
    umpire.click("4")
    assert "Cara rolls Gold Mine" in umpire.text
    umpire.assert_whole()
    umpire.enter("Enter these dice")
    assert umpire.held("Cara") == ["Gold Mine", "Town", "Town"]


def test_a_damaged_campaign_offers_its_backup():
    club = club_of()
    club.challenge("Anna", "Ben")
    club.ledger.path.write_text("{")
    umpire = Umpire(club)
    assert "cannot be opened" in umpire.text
    umpire.enter("Use the backup")
    assert len(umpire.campaign.lines) == len(club.campaign.lines) - 1


def test_the_open_command_takes_a_campaign(monkeypatch):
    opened, path = [], club_of().ledger.path
    monkeypatch.setattr("engine.ui.window.run", lambda campaign: opened.append(campaign))
    assert main(["open", str(path)]) == 0
    assert main(["open", str(path), "--player", "red=human"]) == 2
    assert opened == [path]


def test_one_press_of_esc_leaves_an_empty_sheet_but_not_one_that_has_typing():
    umpire = Umpire()
    umpire.click("Campaigns")
    for typed, is_left in (("", True), ("Spring", False)):
        umpire.enter("New campaign…")
        umpire.type(typed)
        umpire.key(pygame.K_ESCAPE)
        assert (umpire.screen == "CampaignsScreen") == is_left
