import pygame

from engine.campaigns.entries import Result
from engine.campaigns.map import entries
from engine.campaigns.map.state import Team
from engine.campaigns.questions import Fight
from tests.ui.campaigns.map_room import CLUB, MapRoom, at_war, signed_up
from tests.ui.driver import MOST_FRAMES

OWN_TABS = ("Island", "This week", "Armies", "Teams")


def in_contact(**places):
    places = {"Anna": "D3", "Ben": "D3", "Cleo": "B6", "Dev": "A1", **places}
    return at_war(**places).enter(entries.EndMoves())


def test_the_teams_show_who_will_be_moved_and_who_was():
    players = {
        "Anna": "Empire",
        "<b>Steven</b>": "Dwarfs",
        "Cleo": "High Elves",
        "Dev": "Wood Elves",
    }
    room = MapRoom(signed_up(players))
    assert room.tab == "Teams"
    room.click("←")
    assert "<b>Steven</b> will come over from Order" in room.text
    assert "<b>Steven</b> will lead another army" in room.text
    room.click("Captain", nth=2)
    assert room.war.captains[Team.ORDER] == "Cleo"
    room.click("+ Army")
    room.pick("Bretonnians")
    assert room.war.banners["Anna II"].people.name == "Bretonnians"
    room.click("Disband")
    room.enter("Begin the campaign")
    assert room.tab == "Island"
    room.click("Teams")
    assert "<b>Steven</b> is moved to Disorder, to even the teams." in room.text
    assert "<b>Steven</b> III" in room.text
    room.assert_whole()


def test_an_army_cannot_sign_up_for_the_wrong_team():
    room = MapRoom(signed_up())
    room.click("Add a player…")
    room.type("Eve")
    room.click("Skaven")
    room.click("Order")
    room.enter("Sign up")
    assert "Skaven can fight only for Disorder" in room.text
    room.key(pygame.K_ESCAPE)
    room.click("Lizardmen")
    room.click("Disorder")
    room.enter("Sign up")
    assert room.war.teams["Eve"] is Team.DISORDER


def test_a_result_leads_through_honour_and_prize_to_a_camp():
    ruin = str(at_war().state.island.ruins[0])
    room = MapRoom(in_contact(Anna=ruin, Ben=ruin))
    room.click("This week")
    room.click("Result…")
    room.click("Anna won")
    room.enter("Report it")
    for bearer in ("Sir Odo", "Dame Ida"):
        room.enter()
        assert "Who takes it?" in room.text
        room.type(bearer)
        room.enter("Give it")
    anna = room.campaign.state.banners["Anna"]
    assert (anna.honours[0].bearer, anna.prizes[0].bearer) == ("Sir Odo", "Dame Ida")
    assert (room.tab, set(room.lit)) == ("Island", {"A1", "C1", "E1", "G1"})
    room.march("Ben", "E1")
    assert room.where("Ben") == "E1"
    room.click("Armies")
    room.click("Army: Anna")
    assert f"Sir Odo: {anna.honours[0].boon.effect}" in room.text
    assert f"Dame Ida: {anna.prizes[0].item}" in room.text
    room.enter("End the turn")
    assert room.war.turn == 2


def test_pairing_no_shows_stand_ins_and_friendlies():
    room = MapRoom(in_contact(Dev="D3"))
    room.click("This week")
    room.click("against Dev")
    room.click("Scenario…")
    room.pick("Jengen")
    room.click("No-show…")
    room.pick("Dev")
    assert "Nobody came for Dev" in room.text
    room.click("Anna…")
    room.pick("visitor")
    room.type("Zed")
    room.enter("Arrange it")
    assert [b.sides for b in room.war.battles.values()] == [("Anna", "Dev"), ("Anna", "Zed")]
    room.assert_whole()
    room.click("Stand-in…")
    room.pick("Ben for Dev")
    assert "Ben stands in for Dev" in room.text
    (meeting,) = room.campaign.state.this_week
    assert (meeting.scenario, meeting.absent) == ("jengen", ())
    room.click("Fight it")
    assert room.default == "Play it here"


def test_the_umpire_gives_and_takes_on_an_armys_card():
    room = MapRoom(in_contact(Ben="C2"))
    room.click("Armies")
    room.click("Have one picked")
    general = room.war.banners["Anna"].army.general.name
    room.hover("Army: Anna")
    room.key(pygame.K_PAGEDOWN)
    room.key(pygame.K_PAGEDOWN)
    room.click("Give an honour…")
    room.click("Wounds")
    room.click(general)
    room.enter("Give it")
    assert room.war.banners["Anna"].honours[0][:2] == (general, "Wounds")
    room.key(pygame.K_PAGEDOWN)
    room.click("Take away…")
    room.enter("Choose")
    room.click("Put it anywhere…")
    room.type("Z9")
    room.enter("Put it there")
    assert "There is no hex 'Z9'" in room.text
    assert (room.war.banners["Anna"].honours, room.where("Anna")) == ((), "D3")


def test_sixteen_players_fit_every_tab():
    places = dict(zip(CLUB, [f"{column}4" for column in "BBCCDDEEFF"] + ["D5"] * 6, strict=True))
    campaign = at_war(signed_up(CLUB), **places).enter(entries.EndMoves())
    room = MapRoom(campaign)
    for tab in OWN_TABS:
        room.click(tab)
        room.assert_whole()
        assert "Wolfgang" in room.text or tab == "Island"


def test_one_person_plays_a_season_against_the_computer_with_enter():
    """The computers' own battles are entered too, so that none is fought."""
    room = MapRoom(signed_up(computers=("Ben", "Cleo", "Dev"), turn_cap=4))
    desk = room.campaign_screen.desk
    for _ in range(MOST_FRAMES):
        if room.war.is_over:
            break
        if fight := next((q for q in desk.campaign.questions if isinstance(q, Fight)), None):
            desk.write(Result(battle=fight.battle, winner=room.war.battles[fight.battle].sides[0]))
            room.app.draw()
        elif room.default is not None:
            room.enter()
        else:
            room.send(seconds=1)
    assert f"Victory for {room.war.winner}" in room.text
    assert room.war.fought


def test_the_umpires_other_sheets_make_their_entries():
    room = MapRoom(in_contact(Ben="C2"))
    room.click("Armies")
    room.click("Give an item…")
    for box, text in (("Item", "Odd Hat"), ("Points", "25"), ("Bearer", "Sir Odo")):
        room.fill(box, text)
    room.assert_whole()
    room.enter("Give it")
    room.click("Special characters…")
    room.type("Old Tam")
    room.enter("Mark as gone")
    assert "Sir Odo: Odd Hat" in room.text
    assert "Gone for good: Old Tam" in room.text
    room.click("Army: Ben")
    room.click("Hand it over…")
    room.pick("Dev")
    room.click("Write its list…")
    assert room.screen == "BuilderScreen"
    room.app.close(room.app.screen)
    room.app.draw()
    room.click("Players")
    room.click("Camps…")
    room.fill("Hex", "h6")
    room.click("Remove the camp")
    room.enter("Do it")
    room.click("Retire…")
    room.pick("Cleo")
    war = room.campaign.state
    assert (war.banners["Anna"].player, war.banners["Ben"].player) == ("Cleo", "Dev")
    assert [str(place) for place in war.burnt] == ["H6"]
