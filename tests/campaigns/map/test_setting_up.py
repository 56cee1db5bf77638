from math import dist

import pytest

from engine.campaigns.entries import Join
from engine.campaigns.map import entries as e
from engine.campaigns.map.hexes import BOARD, HEX_HEIGHT, hex_at, neighbours
from engine.campaigns.map.island import CAMP_SITES, Ground
from engine.campaigns.map.kind import MAP
from engine.campaigns.map.picture import entry_for_drop, picture_of, reach_of
from tests.campaigns.map.albion import RUINS, Albion, at

ORDER = ["Bretonnians", "High Elves", "The Empire", "Wood Elves"]
DISORDER = ["Beastmen", "Daemons", "Dark Elves", "Orcs & Goblins", "Skaven", "Vampire Counts"]
EITHER = ["Dwarfs", "Chaos Dwarfs", "Lizardmen", "Ogre Kingdoms", "Tomb Kings"]


def pair_of_players(**more):
    return Albion(**more).sign_up(Anna="Empire", Xan="Skaven")


def armies(albion, team):
    return [banner.name for banner in albion.war.banners.values() if banner.team == team]


@pytest.mark.rule("map.allegiance")
@pytest.mark.parametrize(
    ("peoples", "team", "other"),
    [(ORDER, "Order", "Disorder"), ([*DISORDER, "Warriors of Chaos"], "Disorder", "Order")],
)
def test_a_sworn_army_joins_only_its_own_team(peoples, team, other):
    albion = Albion()
    for people in peoples:
        assert albion.refusal(Join(name=people, army=people, team=other)).rule == "map.allegiance"
        albion.enter(Join(name=people, army=people))
        assert albion.refusal(e.Transfer(player=people, team=other)).rule == "map.allegiance"
    assert armies(albion, team) == peoples


@pytest.mark.rule("map.allegiance")
@pytest.mark.parametrize("people", EITHER)
def test_some_armies_fight_for_either_team(people):
    albion = Albion().sign_up(Anna=f"{people}/order", Xan=f"{people}/Disorder")
    assert albion.war.teams == {"Anna": "Order", "Xan": "Disorder"}


@pytest.mark.rule("map.teams")
def test_free_armies_cross_over_and_then_second_armies_make_up_the_rest():
    albion = Albion().sign_up(
        Anna="Empire",
        Ben="Dwarfs/Order",
        Cat="Empire",
        Dan="Empire",
        Eve="Wood Elves",
        Xan="Skaven",
    )
    albion.sign_up(Fay="Empire").begin()
    assert armies(albion, "Order") == ["Anna", "Cat", "Dan", "Eve", "Fay"]
    assert armies(albion, "Disorder") == ["Ben", "Xan", "Ben II", "Xan II", "Ben III"]
    assert albion.war.banners["Xan II"].player == "Xan"


@pytest.mark.rule("map.teams")
def test_nobody_crosses_over_needlessly_and_a_volunteer_takes_the_second_army():
    albion = Albion().sign_up(Anna="Empire", Ben="Dwarfs/Order", Xan="Skaven")
    assert albion.refusal(e.RaiseArmy(player="Xan", people="Empire")).rule == "map.allegiance"
    albion.enter(e.RaiseArmy(player="Xan", people="Ogres"))
    albion.enter(e.Appoint(player="ben"))
    albion.begin()
    assert armies(albion, "Disorder") == ["Xan", "Xan II"]
    assert albion.war.captains == {"Order": "Ben", "Disorder": "Xan"}
    assert albion.refusal(e.Transfer(player="Ben", team="Disorder")).rule == "map.teams"
    assert "already called" in albion.refusal(Join(name="xan ii", army="Skaven")).reason


@pytest.mark.rule("map.teams")
def test_a_campaign_cannot_begin_with_one_team():
    albion = Albion().sign_up(Anna="Empire", Ben="High Elves")
    assert albion.refusal(e.Begin()).rule == "map.teams"


@pytest.mark.rule("map.board")
def test_the_board_is_random_with_a_fifth_mountains_and_a_fifth_rivers():
    islands = [pair_of_players(seed=seed).begin().war.island for seed in range(40)]
    for island in islands:
        grounds = list(island.ground.values())
        assert [grounds.count(ground) for ground in Ground] == [28, 10, 10]
        assert not set(island.mountains) & set(CAMP_SITES)
    assert len({island.mountains for island in islands}) == 40


@pytest.mark.rule("map.board")
def test_hexes_are_flat_topped_with_odd_columns_higher():
    assert (len(BOARD), str(BOARD[-1])) == (48, "H6")
    assert sorted(map(str, neighbours(at("C3")))) == ["B2", "B3", "C2", "C4", "D2", "D3"]
    assert sorted(map(str, neighbours(at("D3")))) == ["C3", "C4", "D2", "D4", "E3", "E4"]
    for place in BOARD:
        touching = [p for p in BOARD if dist(p.centre, place.centre) == pytest.approx(HEX_HEIGHT)]
        assert touching == list(neighbours(place))
        x, y = place.centre
        assert {hex_at((0.95 * a + 0.05 * x, 0.95 * b + 0.05 * y)) for a, b in place.corners} == {
            place
        }
    assert hex_at((0.05, 0.05)) is None


@pytest.mark.rule("map.camps")
def test_the_bottom_camps_are_in_even_columns_and_the_top_in_odd():
    albion = pair_of_players().begin()
    assert albion.camps("Order") == ["B6", "D6", "F6", "H6"]
    assert albion.camps("Disorder") == ["A1", "C1", "E1", "G1"]


@pytest.mark.rule("map.ruins")
def test_each_middle_row_has_two_ruins_and_a_repeat_is_rolled_again():
    albion = pair_of_players()
    assert str(albion.campaign.dice_wanted(e.Begin())) == "a D8 for a ruin in row 2"
    albion.enter(e.Begin(), "3338 12 87 45 61")
    assert list(map(str, albion.war.island.ruins)) == [
        "C2",
        "H2",
        "A3",
        "B3",
        "H4",
        "G4",
        "D5",
        "E5",
    ]


@pytest.mark.rule("map.roll-off")
def test_the_winner_of_the_roll_off_may_let_the_other_team_pick_and_deploy_first():
    albion = pair_of_players()
    albion.enter(e.Begin(), f"{RUINS} 44 25")
    albion.answer("Xan", "order", "second")
    albion.answer("Anna", "camps", "top")
    assert albion.camps("Order") == ["A1", "C1", "E1", "G1"]
    assert albion.refusal(e.Deploy(army="Xan", hex="B6")).rule == "map.roll-off"
    albion.answer("Anna", "deploy", "a1")
    albion.answer("Xan", "deploy", "B6")
    assert (albion.war.turn, albion.war.mover) == (1, "Order")


@pytest.mark.rule("map.deploy")
def test_an_army_deploys_within_three_hexes_of_a_camp_and_not_on_an_enemy():
    albion = Albion().sign_up(Anna="Empire", Ben="Empire", Xan="Skaven", Yul="Skaven").begin()
    assert albion.refusal(e.Deploy(army="Anna", hex="B2")).rule == "map.deploy"
    assert "Only the captain" in albion.refusal(e.Deploy(army="Anna", hex="B3", by="Ben")).reason
    albion.enter(entry_for_drop(albion.war, "Anna", at("B3")))
    albion.enter(e.Deploy(army="Ben", hex="B3", by="Anna"))
    assert "An enemy" in albion.refusal(e.Deploy(army="Xan", hex="B3")).reason
    assert {"A4", "B3", "A5"} & set(map(str, reach_of(albion.war, "Xan"))) == {"A4"}
    assert len({token.centre for token in picture_of(albion.war).tokens}) == 2


@pytest.mark.rule("map.deploy")
def test_a_late_joiner_appears_only_at_a_camp():
    albion = Albion(Anna="C4", Xan="C2").sign_up(Ben="Dwarfs/Order")
    assert albion.refusal(e.Deploy(army="Ben", hex="B5")).rule == "map.deploy"
    assert albion.refusal(e.Return(army="Ben", camp="B5")).rule == "map.deploy"
    albion.answer("Ben", "return", "D6")
    albion.move("Ben", "D4")
    assert albion.where("Ben") == "D4"


def test_a_past_turn_can_be_seen_as_it_ended():
    albion = Albion(Anna="C5", Xan="C2")
    albion.move("Anna", "E5")
    albion.end_turn()
    albion.move("Xan", "C3")
    seen = [albion.war.at_end_of(turn) for turn in range(3)]
    places = [[str(banner.hex) for banner in war.banners.values()] for war in seen]
    assert places == [["C5", "C2"], ["E5", "C2"], ["E5", "C3"]]
    assert [len(picture_of(war).trails) for war in seen] == [0, 1, 1]


def test_every_rule_has_its_page():
    assert len([r for s in MAP.rulebook().sections for r in s.rules if r.id[:4] == "map."]) == 26


@pytest.mark.parametrize("crowd", [2, 3, 8])
def test_a_crowd_of_banners_stands_below_a_camp(crowd):
    albion = Albion(**dict.fromkeys("ABCDEFGH"[:crowd], "D6"), Xan="A1")
    (camp,) = {banner.hex for banner in albion.war.banners.values() if banner.name < "N"}
    tokens = [token for token in picture_of(albion.war).tokens if token.banner.hex == camp]
    assert len({token.centre for token in tokens}) == crowd
    assert all(token.centre[1] - token.radius > camp.centre[1] for token in tokens)
