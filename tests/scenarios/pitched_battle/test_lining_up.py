from itertools import combinations

import pytest

from engine.api import TroopType
from engine.core.turns import turn_order
from tests.scenarios.pitched_battle.battlefield import ARMIES, Battle

SOUTH_WINS, NORTH_WINS = [6, 1], [1, 6]
SWORDSMEN, GIANT, GENERAL = "south/swordsmen", "north/giant", "south/general"
CANNON = "south/great-cannon"


def deploying(dice=SOUTH_WINS, **options):
    battle = Battle(dice, **options)
    battle.play_to_deployment()
    return battle


@pytest.mark.rule("regiments.pitched-battle")
@pytest.mark.parametrize(
    ("dice", "side"), [(SOUTH_WINS, "south"), (NORTH_WINS, "north"), ([3, 3, 2, 4], "north")]
)
def test_the_winner_of_the_roll_off_places_the_first_unit(dice, side):
    assert deploying(dice).decision.side == side


@pytest.mark.rule("regiments.pitched-battle")
def test_the_sides_place_a_unit_each_by_turns_and_it_then_stays():
    battle = deploying()
    battle.place(SWORDSMEN)
    assert battle.decision.side == "north"
    battle.place(GIANT)
    assert battle.decision.side == "south"
    assert battle.offer("place", SWORDSMEN) is None


@pytest.mark.rule("regiments.pitched-battle")
@pytest.mark.parametrize(
    ("dice", "unit", "way"), [(SOUTH_WINS, SWORDSMEN, -1), (NORTH_WINS, GIANT, 1)]
)
def test_units_keep_twelve_inches_from_the_centre_line(dice, unit, way):
    battle = deploying(dice)
    half = battle.unit(unit).block.depth / 2
    near, far = (battle.spot(unit, (36, 24 + way * (gap + half))) for gap in (11.9, 12.1))
    assert battle.refusal("place", unit, near) == "That is outside its deployment zone."
    assert battle.refusal("place", unit, far) is None


@pytest.mark.rule("regiments.pitched-battle")
def test_war_machines_go_down_together():
    battle = deploying()
    machines = [u for u in battle.placeable if battle.unit(u).troop.type is TroopType.WAR_MACHINE]
    battle.place(machines[0])
    assert battle.offer("place", SWORDSMEN).refusal == "Your war machines go down together."
    for index, machine in enumerate(machines[1:], start=1):
        assert battle.placeable == machines[index:]
        battle.place(machine)
    assert battle.decision.side == "north"


@pytest.mark.rule("regiments.pitched-battle")
def test_characters_go_down_together_and_last():
    battle = deploying()
    assert battle.offer("place", GENERAL).refusal == "Characters go down last."
    while GENERAL not in battle.placeable:
        battle.place(battle.placeable[0])
    characters = battle.placeable
    assert [u for u in battle.in_reserve() if u.startswith("south")] == characters
    battle.order("place", GENERAL, battle.spot(GENERAL, battle.unit(SWORDSMEN).centre))
    assert battle.unit(SWORDSMEN).characters
    assert battle.placeable == [unit for unit in characters if unit != GENERAL]


@pytest.mark.rule("regiments.pitched-battle")
def test_one_button_deploys_the_rest_and_only_those_can_be_adjusted():
    battle = deploying()
    battle.place(SWORDSMEN)
    battle.place(GIANT)
    battle.order("deploy-all")
    assert not [unit for unit in battle.in_reserve() if unit.startswith("south")]
    assert CANNON in battle.placeable
    assert SWORDSMEN not in battle.placeable
    battle.order("done")
    assert battle.decision.side == "north"


@pytest.mark.rule("regiments.pitched-battle")
@pytest.mark.parametrize(("options", "turns"), [({}, 6), ({"turns": 2}, 2)])
def test_each_side_has_six_turns(options, turns):
    battle = Battle(**options)
    battle.play_to("moves", turns)
    while battle.decision is not None:
        battle.order("done") if battle.offer("done") else battle.go_on()
    state = battle.game.state
    assert (state.turn, state.verdict.rule) == (turns, "regiments.victory-points")
    assert state.side != turn_order(battle.game).first


@pytest.mark.rule("regiments.pitched-battle", "regiments.battlefield")
@pytest.mark.parametrize(("roll", "pieces"), [(1, 5), (6, 10)])
def test_random_terrain_is_d6_plus_four_pieces_that_lie_apart(roll, pieces):
    battle = Battle([roll], terrain="random")
    assert len(battle.terrain) == pieces
    assert all(battle.game.table.holds(piece.shape) for piece in battle.terrain)
    assert min(a.shape.gap(b.shape) for a, b in combinations(battle.terrain, 2)) > 4
    assert Battle().terrain == ()


@pytest.mark.rule("regiments.pitched-battle")
def test_to_take_the_other_side_turns_the_terrain_round():
    battle = Battle(terrain="random")
    while battle.offer("swap") is None:
        battle.go_on()
    before = [(piece.kind, *piece.shape.centre) for piece in battle.terrain]
    battle.order("swap")
    for (kind, x, y), piece in zip(before, battle.terrain, strict=True):
        assert (piece.kind, piece.shape.centre) == (kind, pytest.approx((72 - x, 48 - y)))


def goes(battle, side):
    troops = [u.troop for u in battle.game.state.units.values() if u.side == side]
    machines = sum(troop.type is TroopType.WAR_MACHINE for troop in troops)
    return sum(not troop.is_character for troop in troops) - machines + bool(machines)


@pytest.mark.rule("regiments.first-turn")
@pytest.mark.parametrize(
    ("quick_roll", "slow_roll", "more", "quick_wins"),
    [(3, 3, [], True), (2, 4, [], False), (3, 4, [1, 6], False), (3, 4, [6, 1], True)],
)
def test_the_side_that_finishes_deploying_first_adds_one_for_the_first_turn(
    quick_roll, slow_roll, more, quick_wins
):
    battle = deploying()
    assert goes(battle, "north") < goes(battle, "south")
    for key in ("deploy-all", "done", "deploy-all"):
        battle.order(key)
    battle.match.force_dice([slow_roll, quick_roll, *more[::-1]])
    battle.match.answer(battle.decision.default)
    battle.play_to("moves", turn=1)
    assert battle.decision.side == ("north" if quick_wins else "south")


@pytest.mark.rule("regiments.pitched-battle")
def test_a_character_on_a_monster_goes_down_with_the_characters():
    battle = deploying(armies=ARMIES | {"south": "empire-1500"})
    assert battle.offer("place", "south/imperial-griffon").refusal == "Characters go down last."
    assert SWORDSMEN in battle.placeable
