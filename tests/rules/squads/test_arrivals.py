import pytest

from engine.core.units import Whereabouts
from engine.rules.squads.arrivals import Delayed
from engine.rules.squads.status import Swooping
from engine.table.geometry import Point
from tests.platoon import Platoon, line, patch
from tests.rules.squads.firing_range import dummy, gun, gunner

ON_THE_SPOT = [5, 0]
CLEAR, CROWDED = Point(20.0, 20.0), Point(30.0, 21.5)


def awaited(kind="Bloodletter", count=7, *phases, features=()):
    """A unit is about to arrive, with an enemy at (30, 20) and a friend at (38, 20)."""
    platoon = Platoon(features=features)
    unit = platoon.squad("south", kind, line((2, 2), count), name="Host", status=[Delayed()])
    platoon.stage(lambda game: game.change(unit, whereabouts=Whereabouts.RESERVE))
    platoon.foe = platoon.squad("north", dummy(), [(30, 20)])
    platoon.squad("south", "Guardsman", [(38, 20)])
    platoon.begin("movement", *phases)
    return platoon, unit


@pytest.mark.rule("squads.deep-strike", "squads.scatter")
@pytest.mark.parametrize(
    ("dice", "spot"), [([5, 0], (20, 20)), ([6, 0], (20, 20)), ([4, 90, 2, 3], (20, 25))]
)
def test_the_first_model_scatters_and_the_rest_ring_it(dice, spot):
    platoon, unit = awaited()
    platoon.order("land", value=CLEAR, dice=dice)
    first, *rest = (model.disc for model in platoon.unit(unit).models)
    assert first.centre == pytest.approx(spot)
    assert [first.gap(other) for other in rest] == pytest.approx([0] * 6, abs=0.01)


@pytest.mark.rule("squads.deep-strike")
def test_it_has_moved_and_may_shoot_or_run_but_not_charge():
    platoon, unit = awaited(gunner(gun(kind="heavy")), 1, "shooting", "assault")
    platoon.order("land", value=CLEAR, dice=ON_THE_SPOT)
    assert platoon.offer("move", unit).refusal == "It has only just arrived."
    platoon.order("done")
    assert platoon.offer("run", unit).refusal is None
    assert "snap 6+" in platoon.offer("shoot", unit).ask.preview(platoon.foe).text
    platoon.order("done")
    assert platoon.offer("charge", unit).refusal == "It has only just arrived."


@pytest.mark.rule("squads.deep-strike")
def test_difficult_terrain_is_dangerous_to_land_in():
    platoon, unit = awaited(dummy(), 3, features=[patch("wood", CLEAR, (8, 8))])
    platoon.order("land", value=CLEAR, dice=[*ON_THE_SPOT, 2, 1, 2])
    assert len(platoon.unit(unit).models) == 2


@pytest.mark.rule("squads.flight-modes")
def test_a_flying_monster_arrives_swooping():
    platoon, unit = awaited("Bloodthirster", 1)
    platoon.order("land", value=CLEAR, dice=ON_THE_SPOT)
    platoon.order("done")
    assert platoon.unit(unit).has(Swooping)


@pytest.mark.rule("squads.mishap")
@pytest.mark.parametrize(
    "spot",
    [Point(0.6, 20.0), Point(10.0, 30.0), Point(38.0, 21.0), Point(30.0, 22.5)],
    ids=["off the table", "in deep water", "on a friend", "by an enemy"],
)
def test_a_bad_landing_destroys_the_unit_on_a_one(spot):
    platoon, unit = awaited(features=[patch("water", (10, 30), (4, 4))])
    platoon.order("land", value=spot, dice=[*ON_THE_SPOT, 1])
    assert platoon.unit(unit).whereabouts is Whereabouts.GONE


@pytest.mark.rule("squads.mishap")
@pytest.mark.parametrize("roll", [2, 3])
def test_the_enemy_places_a_unit_that_goes_astray(roll):
    platoon, unit = awaited()
    platoon.order("land", value=CROWDED, dice=[*ON_THE_SPOT, roll])
    assert platoon.decision.side == "north"
    assert platoon.refusal("land", value=CROWDED) == "There is no room for it there."
    platoon.order("land", value=Point(60.0, 40.0))
    assert platoon.centres(unit)[0] == (60, 40)


@pytest.mark.rule("squads.mishap")
def test_a_delayed_unit_comes_in_its_next_turn():
    platoon, unit = awaited()
    platoon.order("land", value=CROWDED, dice=[*ON_THE_SPOT, 4])
    while platoon.decision.rule != "squads.deep-strike":
        assert not platoon.unit(unit).is_on_table
        platoon.order("go" if platoon.is_paused else "done")
    assert (platoon.game.state.turn, platoon.game.state.side) == (3, "south")
