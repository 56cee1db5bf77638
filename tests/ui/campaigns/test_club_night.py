"""What spares the umpire a wrong turn or a chore."""

import pygame
import pytest

from engine.campaigns.entries import Amend, HandIn, Join
from engine.campaigns.map import entries
from engine.campaigns.questions import Fight
from engine.campaigns.table import rejoin, sit_down
from engine.campaigns.territory.entries import Grant
from engine.storage.saves import load_game
from engine.ui.screens.campaigns.map.ground import painting_of
from tests.campaigns.club import THREE, army
from tests.ui.campaigns.map_room import MapRoom, at_war, signed_up
from tests.ui.campaigns.umpire import Umpire, club_of

FOUR_REALMS = dict.fromkeys(("Anna", "Ben", "Cara", "Dev"), THREE)


def crowded(place, campaign=None):
    return at_war(campaign, Anna=place, Cleo=place, Ben=place, Dev=place)


def test_an_army_with_no_troops_here_is_offered_only_a_real_table():
    campaign = signed_up({"Anna": "Empire", "Ben": "Skaven"})
    room = MapRoom(at_war(campaign, Anna="D3", Ben="D3").enter(entries.EndMoves()))
    assert room.default == "Enter a result…"
    assert "no troops for Skaven" in room.text
    assert not {"Play it here", "Let the computer fight"} & set(room.controls)
    room.click("Ben: hand in a list")
    assert room.default == "Build a list…"


def test_a_club_that_uses_real_tables_is_not_pressed_for_lists():
    club = club_of(**FOUR_REALMS)
    club.stake_out("Cara", "Dev")
    assert Umpire(club).default == "Pick a list for me"
    club.play("Anna", "Ben", "Anna")
    umpire = Umpire(club)
    assert umpire.default == "Enter a result…"
    assert {"Play it here", "Cara: hand in a list"} <= set(umpire.controls)
    umpire.click("The umpire: end the week")
    assert "hand in a list" not in umpire.text
    club.enter(Amend(player="Dev", computer=True))
    assert Umpire(club).default == "Pick a list for me"


def test_passes_the_pause_and_the_dice_outlast_a_battle():
    club = club_of(**FOUR_REALMS, Eve=THREE)
    club.enter(Amend(player="Eve", computer=True))
    club.stake_out("Anna", "Ben")
    for player in ("Anna", "Ben"):
        club.enter(HandIn(player=player, army=army("Captain of the Empire")))
    umpire = Umpire(club)
    for label in ("Computers: playing", "Dice: typed in", "Cara: make a challenge", "Pass"):
        umpire.click(label)
    for label in ("Play it here", "Menu", "Back to the campaign"):
        umpire.click(label)
    assert {"Computers: paused", "Dice: rolled here"} <= set(umpire.controls)
    assert "It has begun" in umpire.text
    umpire.report("A draw")
    assert "Waiting for Dev" in umpire.text


def test_a_war_may_be_of_any_size():
    club = club_of()
    club.enter(Grant(player="Anna", grudges={"Ben": 6}))
    umpire = Umpire(club)
    umpire.click("Dice: typed in")
    umpire.enter("Challenge Ben")
    umpire.click("Another size…")
    umpire.type("1,999")
    umpire.enter()
    assert "from 2000 to 6000" in umpire.text
    umpire.enter("Close")
    umpire.fill("Points", "2,250")
    assert [contest.war_size for contest in umpire.campaign.state.contests.values()] == [2250]


def test_enter_closes_a_refusal():
    umpire = Umpire(club_of())
    umpire.app.screen.desk.enter(Join(name="Anna", army="Empire"))
    umpire.send()
    assert "Read the rule" in umpire.controls
    umpire.enter("Close")
    assert umpire.screen == "CampaignScreen"


def test_the_computer_picks_its_list_between_frames_and_drops_it_if_paused():
    club = club_of()
    battle = club.stake_out("Anna", "Ben")
    club.enter(Amend(player="Ben", computer=True))
    umpire = Umpire(club)
    fighting = umpire.app.screen.fighting
    fighting.tick(1, may_begin=True)
    umpire.app.screen.desk.habits.is_paused = True
    while not fighting.tick(0, may_begin=True):
        pass
    assert not umpire.league.contests[battle].lists
    umpire.app.screen.desk.habits.is_paused = False
    umpire.wait_until(lambda: "Ben" in umpire.league.contests[battle].lists)


def test_what_else_is_waiting_is_put_in_words():
    room = MapRoom(crowded("D4", signed_up()).enter(entries.EndMoves()))
    room.click("Players")
    assert "pair the armies at D4" in room.text


def test_no_choice_is_cut_in_half_as_the_list_scrolls():
    room = MapRoom(at_war())
    hexes = {choice.key for choice in room.campaign_screen.desk.agenda.current.choices}
    room.hover(next(label for label in room.controls if label in hexes))
    seen = set()
    for notches in (-99, *[1] * len(hexes)):
        room.scroll(notches)
        cards = [control for control in room.app.canvas.controls if control.label in hexes]
        assert len({round(card.rect.height) for card in cards}) == 1
        seen |= {card.label for card in cards}
    assert seen == hexes


def test_the_island_is_painted_once_the_window_has_stopped_changing():
    room = MapRoom(at_war())
    painting_of.cache_clear()
    for step in range(1, 5):
        room.resize((1280 + 8 * step, 720))
    assert painting_of.cache_info().misses == 1
    room.settle()
    assert painting_of.cache_info().misses == 2


@pytest.mark.parametrize("is_camp", [True, False], ids=["camp", "ruin"])
def test_a_crowd_of_banners_leaves_a_token_of_what_it_hides(is_camp, monkeypatch):
    room = MapRoom(crowded("B6" if is_camp else str(at_war().state.island.ruins[0])))
    with_token = room.app.surface.copy()
    monkeypatch.setattr("engine.ui.screens.campaigns.map.marks.draw_tokens", lambda *_: None)
    room.app.draw()
    x, y = room.war.banners["Anna"].hex.centre
    foot = pygame.Rect(0, 0, 8, 8).move_to(center=room.pixel((x, y + 0.8)))
    before, after = (s.subsurface(foot) for s in (room.app.surface, with_token))
    assert pygame.image.tobytes(before, "RGB") != pygame.image.tobytes(after, "RGB")


def test_the_second_battle_of_one_entry_finds_its_campaign_again():
    campaign = at_war(signed_up(points=750), Anna="D3", Ben="D3", Cleo="E3", Dev="E3")
    desk = MapRoom(campaign.enter(entries.EndMoves())).campaign_screen.desk
    *_, second = (q.battle for q in desk.campaign.questions if isinstance(q, Fight))
    assert second.endswith("-2")
    rejoin(opened := load_game(sit_down(desk.ledger, second).file))
    assert opened.campaign == desk.ledger.path
