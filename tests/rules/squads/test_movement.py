from random import Random

import pytest

from engine.rules.squads.contact import is_coherent
from engine.table.geometry import Point
from tests.platoon import Platoon, block, line, model, patch
from tests.rules.squads.firing_range import FAR_AWAY

MORTAR = model("Heavy Weapons Team", "Mortar")
WOOD = patch("wood", (20, 15), (20, 6))
MARSH = patch("marsh", (20, 15), (20, 6))


def march(kinds="Guardsman", spots=None, *, others=(), phases=("movement",), features=()):
    platoon = Platoon(features=features)
    squad = platoon.squad("south", kinds, spots or line((20, 10), 3), name="Squad")
    for other in (*others, ("north", "Guardsman", FAR_AWAY)):
        platoon.squad(*other)
    platoon.begin(*phases)
    return platoon, squad


def northings(platoon, unit):
    return [round(centre.y, 1) for centre in platoon.centres(unit)]


def assert_well_placed(platoon, squad):
    unit = platoon.unit(squad)
    for mover in unit.models:
        (x, y), radius = mover.disc
        assert min(x, y, 72 - x, 48 - y) >= radius - 0.01
        for other in platoon.game.units():
            gaps = [m.disc.gap(mover.disc) for m in other.models if m is not mover]
            assert min(gaps, default=1) >= (other.side != unit.side) - 0.01


@pytest.mark.rule("squads.move", "squads.infantry")
def test_a_squad_keeps_its_shape_and_goes_six_inches_at_most():
    platoon, squad = march()
    platoon.drag(squad, 0, 9)
    assert platoon.centres(squad) == [pytest.approx(spot) for spot in line((20, 16), 3)]
    assert platoon.is_paused


@pytest.mark.rule("squads.move")
def test_a_move_can_be_made_in_legs():
    platoon, squad = march()
    platoon.drag(squad, 4, 0)
    platoon.drag(squad, 0, 4)
    assert platoon.centres(squad)[0] == pytest.approx((24, 12))


@pytest.mark.rule("squads.move")
@pytest.mark.parametrize(("side", "furthest"), [("south", 13.4), ("north", 12.2)])
def test_a_line_of_models_bars_the_way_and_enemies_keep_it_an_inch_off(side, furthest):
    platoon, squad = march(others=[(side, "Guardsman", line((11, 14), 14))])
    platoon.drag(squad, 0, 6)
    assert furthest - 1 < max(northings(platoon, squad)) <= furthest
    assert_well_placed(platoon, squad)


@pytest.mark.rule("squads.move")
def test_a_locked_unit_stays():
    others = [("north", "Guardsman", [(20, 10.99)]), ("south", "Guardsman", [(5, 5)])]
    platoon, squad = march(others=others)
    assert platoon.offer("move", squad).refusal == "It is locked in combat."


@pytest.mark.rule("squads.move")
def test_nobody_enters_deep_water():
    platoon, squad = march(features=[patch("water", (20, 14), (30, 2))])
    platoon.drag(squad, 0, 6)
    assert 12 <= max(northings(platoon, squad)) <= 12.5


@pytest.mark.rule("squads.move", "squads.weapon-types")
@pytest.mark.parametrize(("mover", "roll"), [(0, "snap 6+"), (1, "hit 4+")])
def test_only_the_models_that_move_count_as_moving(mover, roll):
    platoon = Platoon()
    team = model("Heavy Weapons Team", "Lascannon")
    squad = platoon.squad("south", [team, "Guardsman"], [(20, 10), (22, 10)])
    foe = platoon.squad("north", "Guardsman", [(20, 45)])
    platoon.begin("movement", "shooting")
    platoon.drag(squad, 0, 1, model=mover)
    platoon.order("done")
    platoon.shoot(squad, foe, [1])
    assert roll in platoon.entries("squads.shoot-to-hit")[0].detail


AWKWARD = {
    "through a gap in friends": (
        ("Guardsman", block((17, 14), 10)),
        [("south", "Guardsman", line((x, 17.5), 5)) for x in (12, 20.5)],
        (0, 6),
        3.5,
    ),
    "through a loose crowd": (
        ("Guardsman", block((17, 14), 10)),
        [("south", "Guardsman", block((14, 17.5), 10, step=2.6))],
        (0, 6),
        5,
    ),
    "round an enemy": (
        ("Guardsman", block((17, 14), 10)),
        [("north", "Ogryn", [(20, 18.5)])],
        (0, 6),
        3.5,
    ),
    "with mixed bases": (
        ([MORTAR] * 2 + ["Guardsman"] * 6, [(18, 13), (21, 13), *line((16, 15.2), 6)]),
        [("south", "Guardsman", line((x, 17.5), 5)) for x in (12, 20.5)],
        (0, 6),
        2.5,
    ),
    "along the edge": (("Guardsman", block((17, 1), 10)), [], (4, -4), 3.5),
    "into a corner": (("Guardsman", block((2, 2), 10)), [], (-5, -5), 2.5),
}


@pytest.mark.rule("squads.move", "squads.coherency")
@pytest.mark.parametrize(("who", "others", "drag", "progress"), AWKWARD.values(), ids=AWKWARD)
def test_an_awkward_drag_gets_on_and_ends_as_it_was_shown(who, others, drag, progress):
    platoon, squad = march(*who, others=others)
    before = platoon.unit(squad)
    shown = platoon.offer("move", squad).ask.result(platoon.shifted(squad, *drag))
    platoon.drag(squad, *drag)
    after = platoon.unit(squad)
    assert platoon.centres(squad) == [m.at for m in shown.models]
    assert before.centre.distance(after.centre) >= progress
    assert is_coherent(after)
    assert_well_placed(platoon, squad)


@pytest.mark.parametrize("seed", range(6))
def test_drags_among_strewn_models_never_overlap_or_go_too_far(seed):
    random = Random(seed)
    spots = random.sample(block((2, 9), 35, 7, 3.2), 12)
    others = [(random.choice(("south", "north")), "Ogryn", [at]) for at in spots]
    kinds, places = [MORTAR] + ["Guardsman"] * 8, [(10, 1.5), *block((8, 3.5), 8, 4)]
    platoon, squad = march(kinds, places, others=others)
    ask = platoon.offer("move", squad).ask
    for _ in range(3):
        if ask.check(wish := platoon.shifted(squad, random.uniform(-4, 4), 3)) is None:
            platoon.order("move", squad, wish)
            assert_well_placed(platoon, squad)
            ask = platoon.offer("move", squad).ask
    walked = [
        now.distance(Point(*at)) for now, at in zip(platoon.centres(squad), places, strict=True)
    ]
    assert 2 < max(walked) <= 6.01
    assert is_coherent(platoon.unit(squad))


@pytest.mark.rule("squads.coherency")
def test_one_model_cannot_break_the_chain():
    platoon, squad = march(spots=line((20, 10), 3, (2.9, 0)))
    assert 'within 2"' in platoon.refusal("move", squad, platoon.shifted(squad, -2.9, 1.5, 1))
    platoon.drag(squad, 0, 6, model=0)
    assert is_coherent(platoon.unit(squad))


@pytest.mark.rule("squads.coherency")
def test_a_straggler_comes_back_by_itself_and_the_rest_stand_still():
    platoon, squad = march(spots=[*line((20, 10), 3), (30, 10)])
    platoon.order("done")
    assert platoon.centres(squad)[:3] == line((20, 10), 3)
    assert is_coherent(platoon.unit(squad))
    assert platoon.told("squads.coherency") == ['Squad move 4.4" to close ranks']


@pytest.mark.rule("squads.coherency")
@pytest.mark.parametrize("is_dragged", [False, True])
def test_both_halves_move_when_one_cannot_close_the_gap(is_dragged):
    platoon, squad = march(spots=line((10, 14), 3) + line((26, 14), 3))
    if is_dragged:
        platoon.drag(squad, 0, 6)
    if not platoon.is_paused:
        platoon.order("done")
    assert is_coherent(platoon.unit(squad))


@pytest.mark.rule("squads.coherency")
def test_halves_with_an_enemy_between_them_meet_to_one_side():
    enemy = ("north", "Guardsman", line((20, 12.5), 3, (0, 1.5)))
    platoon, squad = march(spots=[(15, 14), (16.5, 14), (23.5, 14), (25, 14)], others=[enemy])
    platoon.order("done")
    assert is_coherent(platoon.unit(squad))
    assert_well_placed(platoon, squad)


@pytest.mark.rule("squads.coherency")
def test_a_broken_squad_cannot_be_pulled_further_apart():
    platoon, squad = march(spots=[(10, 10), (11.5, 10), (30, 10), (31.5, 10)])
    platoon.drag(squad, 6, 0, model=3)
    assert platoon.centres(squad)[2] == (30, 10)
    assert platoon.refusal("move", squad, platoon.shifted(squad, 2, 0, 2)) is not None


@pytest.mark.rule("squads.coherency")
def test_a_squad_that_is_still_broken_must_run():
    platoon, squad = march(spots=[(10, 10), (28, 10)], phases=("movement", "shooting"))
    platoon.order("done", dice=[3])
    assert platoon.told("squads.coherency")[0].endswith("and are still scattered")
    assert platoon.told("squads.coherency")[1].startswith("Squad run")
    assert is_coherent(platoon.unit(squad))


@pytest.mark.rule("squads.coherency", "squads.difficult-terrain")
def test_terrain_slows_a_squad_that_closes_ranks():
    platoon, squad = march(spots=[(12, 15), (26, 15)], features=[WOOD])
    platoon.order("done", dice=[1, 2])
    assert platoon.centres(squad) == [pytest.approx((14, 15)), pytest.approx((24, 15))]


@pytest.mark.rule("squads.difficult-terrain", "squads.infantry")
@pytest.mark.parametrize(("start", "end"), [(10, 13), (17.5, 20.5)])
def test_entering_or_leaving_difficult_terrain_moves_the_higher_of_two_dice(start, end):
    platoon, squad = march(spots=line((20, start), 3), features=[WOOD])
    platoon.drag(squad, 0, 6, dice=[3, 2])
    assert northings(platoon, squad) == [end] * 3


@pytest.mark.rule("squads.difficult-terrain")
def test_terrain_is_rolled_for_once_and_only_when_it_is_met():
    platoon, squad = march(features=[WOOD])
    platoon.drag(squad, 0, 1)
    platoon.drag(squad, 0, 2, dice=[5, 1])
    platoon.drag(squad, 0, 6)
    assert northings(platoon, squad) == [15] * 3


@pytest.mark.rule("squads.difficult-terrain")
def test_move_through_cover_rolls_three_dice_and_is_safe():
    platoon, squad = march(model("Guardsman", rules=["Move Through Cover"]), features=[MARSH])
    platoon.drag(squad, 0, 6, dice=[1, 2, 5])
    assert northings(platoon, squad) == [15] * 3


@pytest.mark.rule("squads.difficult-terrain")
@pytest.mark.parametrize(("rules", "needed"), [((), 7), (("Move Through Cover",), 5)])
def test_move_through_cover_loses_nothing_from_a_charge(rules, needed):
    platoon = Platoon(features=[WOOD])
    squad = platoon.squad("south", model("Guardsman", rules=rules), [(20, 10)])
    foe = platoon.squad("north", "Guardsman", [(20, 15.9)])
    platoon.begin("assault")
    assert platoon.offer("charge", squad).ask.preview(foe).text.startswith(f"Needs {needed} ")


@pytest.mark.rule("squads.dangerous-terrain")
def test_dangerous_terrain_slows_and_wounds_on_a_one_with_only_armour_to_help():
    stealthy = model("Guardsman", rules=["Shrouded", "Stealth", "Fearless"])
    platoon, squad = march(stealthy, features=[MARSH])
    platoon.drag(squad, 0, 3, dice=[4, 4, 1, 1, 2, 4, 5])
    assert platoon.rolls()[-2:] == ["armour 5+"] * 2
    assert len(platoon.unit(squad).models) == 2
    platoon.drag(squad, 0, 3)
    assert northings(platoon, squad) == [14] * 2


@pytest.mark.rule("squads.run")
def test_a_run_is_one_die_through_any_terrain_in_place_of_shooting_and_charging():
    others = [("north", "Guardsman", [(20, 22)]), ("south", "Guardsman", [(26, 20)])]
    platoon, squad = march(others=others, features=[WOOD], phases=("shooting", "assault"))
    platoon.drag(squad, 0, 6, key="run", dice=[4])
    assert northings(platoon, squad) == [14] * 3
    assert platoon.offer("shoot", squad).refusal == "It has run."
    platoon.order("done")
    assert platoon.offer("charge", squad).refusal == "It has run."


@pytest.mark.rule("squads.run")
@pytest.mark.parametrize(("troop", "refusal"), [("Guardsman", "It has fired."), ("Ratling", None)])
def test_only_ratlings_run_after_shooting(troop, refusal):
    others = [("north", "Guardsman", [(20, 30)]), ("south", "Guardsman", [(5, 5)])]
    platoon, squad = march(troop, [(20, 10)], others=others, phases=("shooting",))
    platoon.shoot(squad, platoon.offer("shoot", squad).ask.best, [1])
    assert platoon.offer("run", squad).refusal == refusal
