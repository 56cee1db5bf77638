from dataclasses import replace

import pytest

from engine.core.props import props_of
from engine.rules.squads.casualties import Toll
from engine.rules.squads.ground import ground_of
from engine.rules.squads.repairs import mended
from engine.rules.squads.status import Damage, Stunned
from engine.rules.squads.traits import damage_of, weapons_of
from engine.rules.squads.vehicles import lose_hull_points
from engine.table.geometry import Point
from tests.scenarios.eidolan.siege import Siege

SPOT = (10, 10)
NAME = 1
"""The lot that is drawn for a crewman's name, before he rolls."""
CRIPPLED = Damage(is_immobile=True, weapons_lost=("Multi-laser",))


def damaged(siege, damage, hull_points, kind="Armoured Sentinel", **details):
    """A vehicle that has been hit in this round."""
    vehicle = siege.guard(kind, at=SPOT, **details)

    def hit(game):
        unit, toll = game.unit(vehicle), Toll(game)
        lose_hull_points(toll, unit, unit.models[0].marked(damage), hull_points, "Claws")
        toll.tell("test.harm", "Claws", unit)

    siege.befall(hit)
    return vehicle


def state_of(siege, vehicle):
    (model,) = siege.unit(vehicle).models
    return model.wounds, damage_of(model)


@pytest.mark.rule("eidolan.vehicles")
def test_damage_and_lost_hull_points_last_but_the_crew_get_over_being_stunned(siege):
    walker = damaged(siege, CRIPPLED, 1, status=[Stunned(10**6)])
    siege.call_the_roll()
    assert not siege.rows("The hurt")
    siege.next_round()
    assert state_of(siege, walker) == (1, CRIPPLED) and not siege.unit(walker).has(Stunned)
    siege.blaze_at_once()
    siege.next_round()
    assert state_of(siege, walker) == (1, CRIPPLED)


@pytest.mark.rule("eidolan.vehicles")
@pytest.mark.parametrize(
    ("part", "after"),
    [
        ("a hull point", (2, CRIPPLED)),
        ("its drive", (1, replace(CRIPPLED, is_immobile=False))),
        ("its multi-laser", (1, replace(CRIPPLED, weapons_lost=()))),
    ],
)
def test_a_tech_priest_makes_one_repair_of_the_defenders_choice_on_a_5(siege, part, after):
    siege.guard("Enginseer")
    walker = damaged(siege, CRIPPLED, 1)
    siege.call_the_roll([5])
    siege.press(siege.rows("Vehicles")[1], f"Armoured Sentinel: {part}")
    siege.next_round()
    assert state_of(siege, walker) == after


@pytest.mark.rule("eidolan.vehicles")
@pytest.mark.parametrize(
    ("priests", "servitors", "dice", "repairs"),
    [(1, 0, [4], 0), (1, 1, [4], 1), (2, 0, [5, 6], 2)],
)
def test_each_priest_needs_his_usual_roll(siege, priests, servitors, dice, repairs):
    for number, kind in enumerate(["Enginseer"] * priests + ["Servitor"] * servitors):
        siege.guard(kind, at=(20 + 4 * number, 22))
    walker = damaged(siege, CRIPPLED, 1)
    siege.call_the_roll(dice)
    siege.next_round()
    assert len(mended(siege.unit(walker).models[0])) == 3 - repairs


@pytest.mark.rule("eidolan.vehicles")
def test_two_priests_cannot_mend_the_same_hull_point_twice(siege):
    siege.guard("Enginseer"), siege.guard("Enginseer", at=(26, 26))
    walker = damaged(siege, Damage(), 1)
    siege.call_the_roll([5, 5])
    siege.next_round()
    assert state_of(siege, walker) == (2, Damage())
    assert sum(" mends " in text for text in siege.told("eidolan.vehicles")) == 1


@pytest.mark.rule("eidolan.vehicles")
def test_a_priest_in_hospital_mends_nothing(siege):
    siege.hurt(siege.guard("Enginseer"))
    damaged(siege, CRIPPLED, 1)
    siege.call_the_roll([3])
    assert [row.cells[0] for row in siege.rows("Vehicles")] == ["Armoured Sentinel"]


@pytest.mark.rule("eidolan.vehicles")
def test_a_wreck_is_past_repair_and_stays_as_terrain(siege):
    siege.guard("Enginseer")
    walker = damaged(siege, Damage(), 2)
    siege.call_the_roll([NAME, 1])
    assert [row.cells for row in siege.rows("Vehicles")] == [("Armoured Sentinel", "It is a wreck")]
    siege.next_round()
    assert not siege.unit(walker).models
    assert ground_of(siege.game).difficult.holds(Point(*SPOT))
    assert [prop.caption for prop in props_of(siege.game)] == ["Wreck"]
    siege.blaze_at_once()
    assert not siege.decision.report.sections and props_of(siege.game)


@pytest.mark.rule("eidolan.crew")
@pytest.mark.parametrize(
    ("kind", "end", "crew"),
    [("Armoured Sentinel", "", 1), ("Taurox", "", 2), ("Taurox", "exploded", 0)],
)
def test_the_crew_of_a_wreck_roll_as_casualties(siege, kind, end, crew):
    siege.guard()
    damaged(siege, Damage(end=end), 3, kind)
    siege.call_the_roll([NAME, 3] * crew)
    fallen = [(row.cells[1], row.cells[-1]) for row in siege.rows("The fallen")]
    assert fallen == [("Crew", "In hospital")] * crew


@pytest.mark.rule("eidolan.crew")
def test_a_crewman_returns_as_a_rifleman_in_the_squad_of_the_defenders_choice(siege):
    siege.guard(count=2, name="Rifles"), siege.guard("Enginseer", at=(30, 30))
    ratlings = siege.guard("Ratling", 3, at=(22, 26))
    damaged(siege, Damage(), 2)
    siege.call_the_roll([NAME, 5])
    posting = siege.rows("Vehicles")[-1]
    assert sorted(siege.labels(posting)) == ["Ratling", "Rifles"]
    siege.press(posting, "Ratling")
    siege.next_round()
    recruit = siege.unit(ratlings).models[-1]
    assert (recruit.name, weapons_of(recruit)[0].name) == (posting.cells[0], "Lasgun")


@pytest.mark.rule("eidolan.crew")
def test_a_crewman_in_hospital_turns_out_with_a_rifle_and_is_posted_when_he_is_fit():
    siege = Siege()
    siege.bury(rifles := siege.guard(count=2))
    damaged(siege, Damage(), 2)
    siege.call_the_roll([NAME, 3])
    siege.next_round()
    (crewman,) = siege.named("Walking Wounded").models
    assert weapons_of(crewman)[0].name == "Lasgun"
    siege.blaze_at_once([6])
    siege.next_round()
    assert [man.name for man in siege.unit(rifles).models] == [crewman.name]
