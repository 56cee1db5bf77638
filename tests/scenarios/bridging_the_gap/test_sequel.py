import pytest

from engine.api import Placement
from engine.api.regiments import Moved
from engine.core.battles import result_of, sequel_to
from engine.core.turns import turn_order
from engine.storage.rulebook import load_rulebook
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_battle
from engine.table.terrain import Feature, Table
from scenarios.bridging_the_gap.scoring import Score
from tests.scenarios.bridging_the_gap.riverside import Raid
from tests.scenarios.pitched_battle.battlefield import ARMIES, Battle

KNIGHTS, GIANT, CHARIOT = "north/chaos-knights", "north/giant", "north/chariot"
HERO = "north/exalted-hero"


def raid_ending(attacker, defender, matchup="chaos-empire"):
    raid = Raid(matchup=matchup)
    raid.stage(lambda game: game.remember(Score(attacker, defender)))
    raid.begin("moves")
    assert sequel_to(raid.game) is None
    raid.order("withdraw")
    raid.order("withdraw")
    return raid


def battle_after(attacker, defender, seed=1):
    battle = sequel_to(raid_ending(attacker, defender).game).battle
    changes = {"options": {"terrain": "open"}, "armies": ARMIES}
    return Battle.of(start_battle(battle.model_copy(update=changes), seed))


def test_the_players_keep_their_names_and_bring_their_full_armies():
    raid = raid_ending(45, 20)
    result, sequel = result_of(raid.game), sequel_to(raid.game)
    assert (result.scores, result.margin) == ({"attacker": 45, "defender": 20}, 25)
    assert sequel.sides == {"attacker": "north", "defender": "south"}
    game = start_battle(sequel.battle).match.game
    assert (game.side_name("north"), game.setup.armies["north"].name) == (
        "Attacker",
        "Chaos warhost",
    )
    assert game.side_name("south") == "Defender"


@pytest.mark.parametrize(
    ("score", "scripts"),
    [
        ((20, 20), []),
        ((10, 40), ["initiative"]),
        ((9, 40), ["initiative", "stragglers"]),
        ((40, 10), ["initiative"]),
        ((41, 10), ["initiative", "flank_march"]),
    ],
)
def test_a_tie_changes_nothing_and_a_margin_of_thirty_is_narrow(score, scripts):
    modules = sequel_to(raid_ending(*score).game).battle.modules
    assert [name.removeprefix("bridging_the_gap.") for name in modules] == scripts


def test_to_concede_while_well_ahead_is_a_narrow_defeat():
    raid = Raid()
    raid.stage(lambda game: game.remember(Score(90, 10)))
    raid.begin("moves")
    raid.match.concede("attacker")
    battle = sequel_to(raid.game).battle
    assert (battle.roles["victor"], battle.modules) == ("south", ("bridging_the_gap.initiative",))


@pytest.mark.rule("gap.link-defender", "gap.link-attacker")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("score", "loser", "victor", "rule"),
    [
        ((10, 20), "north", "south", "gap.link-defender"),
        ((20, 10), "south", "north", "gap.link-attacker"),
    ],
)
def test_the_loser_deploys_first_and_the_victor_moves_first(score, loser, victor, rule, seed):
    battle = battle_after(*score, seed)
    battle.play_to_deployment()
    assert battle.decision.side == loser
    battle.play_to("moves", turn=1)
    assert battle.decision.side == turn_order(battle.game).first == victor
    assert battle.entries("regiments.first-turn")[0].dice == []
    assert battle.entries(rule)


@pytest.mark.rule("gap.link-defender-big")
def test_attackers_who_roll_one_or_two_come_on_at_their_own_edge_in_turn_two():
    battle, late = battle_after(5, 40), [HERO, CHARIOT]
    battle.start_again(dice=[6, 1, 1, 2, 3, 6])
    battle.play_to("moves", turn=1, side="north")
    assert battle.in_reserve() == late
    battle.play_to("moves", turn=2, side="north")
    for unit in late:
        assert battle.refusal("arrive", unit, battle.spot(unit, (36, 40))) is not None
        battle.go_on()
        assert battle.unit(unit).outline.bounds[3] == pytest.approx(48)
        assert battle.unit(unit).has(Moved)
    assert battle.in_reserve() == []
    assert battle.decision.prompt == "Move your units."


@pytest.mark.rule("gap.link-defender-big")
@pytest.mark.parametrize("house", [(36, 24), (36, 46)], ids=["far off", "on the edge"])
def test_a_straggler_cannot_come_on_in_a_building(house):
    battle = battle_after(5, 40)
    building = Feature(kind="building", at=house, size=(4, 4))
    battle.setup = battle.setup.model_copy(
        update={
            "table": Table(width=72, depth=48, zones=battle.setup.table.zones, features=(building,))
        }
    )
    battle.start_again(dice=[6, 1, 1, 6, 6, 6])
    battle.play_to("moves", turn=2, side="north")
    wish = battle.spot(HERO, house)
    for spot in (wish, battle.offer("arrive", HERO).ask.propose(wish)):
        stands_on_it = battle.unit(HERO).placed(spot).outline.overlaps(building.shape)
        assert (battle.refusal("arrive", HERO, spot) is not None) == stands_on_it


def flank_march():
    battle = battle_after(45, 10)
    while battle.decision.rule != "gap.link-attacker-big":
        battle.go_on()
    battle.order("hold", KNIGHTS)
    battle.order("hold", CHARIOT)
    assert battle.offer("hold", GIANT) is None
    battle.play_to("moves", turn=2, side="north")
    assert battle.in_reserve() == [CHARIOT, KNIGHTS]
    return battle


@pytest.mark.rule("gap.link-attacker-big")
@pytest.mark.parametrize(("x", "facing"), [(2, 0), (70, 180)])
def test_a_unit_held_back_comes_on_at_either_flank_in_turn_two_and_cannot_march(x, facing):
    battle = flank_march()
    battle.order("wait")
    spot = battle.offer("arrive", KNIGHTS).ask.propose(battle.spot(KNIGHTS, (x, 17)))
    assert battle.refusal("arrive", KNIGHTS, Placement(spot.pose.stepped(0, 1), 5)) is not None
    battle.order("arrive", KNIGHTS, spot)
    west, _, east, _ = battle.unit(KNIGHTS).outline.bounds
    assert (spot.pose.facing, min(west, 72 - east)) == (facing, pytest.approx(0, abs=1e-6))
    assert battle.refusal("move", KNIGHTS, Placement(spot.pose.stepped(0, 6), 5)) is None
    assert battle.refusal("move", KNIGHTS, Placement(spot.pose.stepped(0, 10), 5)) is not None


@pytest.mark.rule("gap.link-attacker-big")
def test_one_that_waits_comes_on_behind_the_defender_in_turn_four():
    battle = flank_march()
    battle.go_on()
    battle.order("wait")
    battle.play_to("moves", turn=4, side="north")
    assert battle.in_reserve() == [KNIGHTS]
    battle.go_on()
    knights = battle.unit(KNIGHTS)
    assert (knights.pose.facing, knights.outline.bounds[1]) == (90, pytest.approx(0, abs=1e-6))


def test_a_save_of_the_battle_reopens_with_its_consequences_and_their_rules(tmp_path):
    battle = flank_march()
    save_game(battle.sitting, tmp_path / "battle.json")
    sitting = load_game(tmp_path / "battle.json")
    assert sitting.match.digest() == battle.match.digest()
    assert (sitting.match.decision.prompt, sitting.match.game.side_name("north")) == (
        "Bring on Chariot.",
        "Attacker",
    )
    rulebook = load_rulebook(sitting.folder, sitting.match.setup)
    assert rulebook.rule("gap.link-attacker-big") is not None
    assert rulebook.rule("gap.ford") is None


@pytest.mark.parametrize(
    "matchup", find_scenario("bridging-the-gap").scenario.options["matchup"].choices
)
def test_every_match_up_has_full_armies_to_follow_it(matchup):
    battle = sequel_to(raid_ending(20, 10, matchup).game).battle
    assert battle.armies.keys() == {"north", "south"}
    assert all(army.points > 1900 for army in start_battle(battle).match.setup.armies.values())
