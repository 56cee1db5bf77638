import pygame
import pytest

from engine.campaigns.entries import Amend
from engine.campaigns.territory.chart import CHART_FILE, Land, usual_chart
from engine.campaigns.territory.entries import Grant
from engine.ui.screens.campaigns.territory.cards import emblem_of
from tests.campaigns.club import THREE
from tests.ui.campaigns.umpire import Umpire, club_of


def test_a_challenge_is_led_from_its_spies_to_the_winner():
    anna, ben = ["Town", "Spy Ring", "Village"], ["Temple", "Forest", "Road"]
    umpire = Umpire(club_of({"weeks": 1}, Anna=anna, Ben=ben))
    umpire.enter("Challenge Ben")
    umpire.enter("Roll for the spies")
    umpire.type("2")
    umpire.enter()
    assert "Waiting for Anna" in umpire.text
    first = umpire.default
    umpire.key(pygame.K_DOWN)
    assert {first, umpire.default} == {"Stake Village", "Stake Spy Ring"}
    umpire.click("Village")
    umpire.enter("Stake Village")
    umpire.enter("Stake Road")
    umpire.assert_whole()
    umpire.click("No list")
    umpire.click("No list")
    umpire.report("Anna won")
    umpire.type("54")
    umpire.enter()
    umpire.click("Forest for Road")
    umpire.enter()
    umpire.assert_whole()
    umpire.click("Village")
    umpire.enter("Take Gold Mine and Village")
    assert umpire.held("Anna") == ["Gold Mine", "Spy Ring", "Town (Capital)", "Village"]
    assert umpire.held("Ben") == ["Forest", "Road", "Temple (Capital)"]
    umpire.enter("End the week")
    umpire.enter("Roll for the spies")
    umpire.enter("Roll them here")
    assert "The final" in umpire.text
    umpire.report("Ben won")
    assert "Ben takes the campaign" in umpire.text
    umpire.assert_whole()
    umpire.enter("Export the club's page")
    assert "campaign-territory-campaign.html" in umpire.text.replace(" ", "")


def test_the_computer_answers_by_itself_but_lets_a_person_go_first():
    club = club_of(Anna=THREE, Ben=THREE, Cara=THREE, Dev=THREE)
    for name in ("Ben", "Cara", "Dev"):
        club.enter(Amend(player=name, computer=True))
    umpire = Umpire(club)
    umpire.settle()
    assert not umpire.league.battles
    umpire.click("Cara")
    umpire.enter("Challenge Cara")
    umpire.wait_until(lambda: "Cara stakes" in umpire.text)
    umpire.wait_until(lambda: "Ben challenges Dev" in umpire.text)
    assert umpire.default.startswith("Stake")


def test_a_list_is_built_within_the_realms_limits():
    club = club_of(Anna=["Bridge", "Road", "Village"], Ben=THREE)
    battle = club.stake_out("Anna", "Ben")
    umpire = Umpire(club)
    umpire.click("Build a list…")
    assert "of 1,575 points" in umpire.text
    umpire.type("Great Cannon")
    umpire.enter()
    umpire.click("Save")
    assert "not legal for Anna" in umpire.text
    umpire.click("Close")
    umpire.click("Undo")
    umpire.click("Save")
    assert 1500 < umpire.campaign.state.contests[battle].lists["Anna"].points <= 1575


def test_striking_out_shows_what_follows_first():
    club = club_of()
    battle = club.play("Anna", "Ben", "Anna")
    umpire = Umpire(club)
    umpire.click("Journal")
    umpire.click(f"Strike out {battle[1:]}")
    assert "THESE FALL WITH IT" in umpire.text
    assert "Anna: Territories 4 → 3" in umpire.text
    umpire.assert_whole()
    umpire.key(pygame.K_ESCAPE)
    assert len(umpire.held("Anna")) == 4
    umpire.click(f"Strike out {battle[1:]}")
    umpire.fill("Why", "Wrong week")
    umpire.enter("Strike it out")
    assert len(umpire.held("Anna")) == 3
    assert "Wrong week" in umpire.text
    umpire.click("Rule: The Capital")
    assert umpire.screen == "RulebookScreen"


def test_the_umpire_gives_takes_retires_and_changes_the_chart(tmp_path):
    umpire = Umpire(club_of())
    umpire.click("Players")
    umpire.click("Give or take…")
    for label in ("Temple", "− Road", "− Bridge (Capital)", "The grudge: more"):
        umpire.click(label)
    umpire.assert_whole()
    umpire.enter("Do it")
    assert "The rule: The Capital. Nothing has changed." in umpire.text
    umpire.click("Close")
    umpire.click("At River")
    umpire.enter("Do it")
    assert umpire.held("Anna") == ["River (Capital)", "Temple"]
    assert umpire.league.realms["Anna"].grudges == {"Ben": 1}
    (chart := tmp_path / "chart.toml").write_text(CHART_FILE.read_text().replace("Town", "Port"))
    umpire.click("Another chart…")
    umpire.drop(chart)
    assert umpire.league.chart.named("Port")
    umpire.click("Retire…", 1)
    umpire.click("Retire")
    assert [player.name for player in umpire.campaign.state.active] == ["Anna"]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_sixteen_players_fit_on_every_tab(size):
    names = [f"Player with a long name {number}" for number in range(16)]
    club = club_of(**dict.fromkeys(names, THREE))
    club.enter(Grant(player=names[0], give=[land.name for land in usual_chart().territory]))
    club.play(names[1], names[2], names[1])
    club.stake_out(names[3], names[0])
    umpire = Umpire(club, size)
    for number in range(6):
        umpire.key(pygame.K_1 + number)
        umpire.assert_fits()
        umpire.key(pygame.K_PAGEDOWN)
        umpire.assert_fits()
    umpire.click("Standings")
    umpire.key(pygame.K_PAGEDOWN)
    assert " 16 P Player with a long name" in umpire.text


def test_every_territory_has_an_emblem_of_its_own():
    lands = (*usual_chart().territory, Land(rolls="11", name="../Port"))
    pictures = {pygame.image.tobytes(emblem_of(land, 24), "RGBA") for land in lands}
    assert len(pictures) == len(lands)
