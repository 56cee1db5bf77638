import pytest

from engine.rules.skirmish.status import Stunned
from tests.patrol import Patrol

BOLT, STONE = "skirmish.bolt-thrower", "skirmish.stone-thrower"
TRUE_GUESS, ARROW, HIT, NORTH, EAST = [3, 3], 1, 5, 90, 360
ON_TARGET = [*TRUE_GUESS, HIT, NORTH, 1]
MISFIRES = [*TRUE_GUESS, HIT, NORTH, 6]


def battery(troop, at=(20, 30), **blue):
    patrol = Patrol()
    machine, *crew = patrol.machine("south", troop, (20, 10), name="Engine")
    target = patrol.blue(at, **{"wounds": 9} | blue)
    patrol.pickets()
    return patrol, machine, crew, target


def lost(patrol, unit):
    return patrol.unit(unit).models[0].wounds_lost


def next_shooting(patrol):
    patrol.order("done")
    patrol.play_until("south", "moves")
    patrol.order("done")


@pytest.mark.rule("skirmish.bolt-thrower")
def test_a_bolt_strikes_one_model_at_strength_six_for_d3_wounds_through_armour():
    patrol, machine, _, blue = battery("Dwarf Bolt Thrower", toughness=6, kit=["full plate"])
    behind = patrol.blue((20, 31))
    patrol.begin("shooting")
    patrol.order("bolt", machine, blue, dice=[4, 4, 5])
    assert [roll.label for roll in patrol.entries(BOLT)[0].rolls] == [
        "hit 4+",
        "wound 4+",
        "wounds",
    ]
    assert (lost(patrol, blue), lost(patrol, behind)) == (3, 0)


@pytest.mark.rule("skirmish.bolt-thrower")
def test_it_pivots_freely_and_a_ward_stops_its_bolt():
    patrol, machine, _, blue = battery("Eagle Claw Bolt Thrower", (5, 10), rules=["Ward (5+)"])
    patrol.begin("shooting")
    patrol.order("bolt", machine, blue, dice=[3, 2, 5])
    assert patrol.texts() == ["Engine hits Blue, but a ward stops it"]
    assert patrol.working(BOLT) == ["hit 3+"]


@pytest.mark.rule("skirmish.bolt-thrower", "skirmish.stone-thrower")
@pytest.mark.parametrize(
    ("troop", "order", "reach"),
    [("Dwarf Bolt Thrower", "bolt", 48), ("Grudge Thrower", "stone", 60)],
)
@pytest.mark.parametrize("beyond", [0, 0.1])
def test_range(troop, order, reach, beyond):
    patrol = Patrol()
    machine, *_ = patrol.machine("south", troop, (3, 40))
    radius = {"bolt": 25, "stone": 31.25}[order] / 25.4
    blue = patrol.blue((3 + radius + reach + beyond + 0.5, 40))
    patrol.pickets()
    patrol.begin("shooting")
    assert (patrol.offer(order, machine).ask.check(blue) is None) == (not beyond)


@pytest.mark.rule("skirmish.repeater")
def test_a_repeater_may_instead_loose_six_piercing_shots():
    patrol, machine, _, blue = battery("Eagle Claw Bolt Thrower", kit=["full plate"])
    patrol.begin("shooting")
    patrol.order("volley", machine, blue, dice=[3, 4, 5, 1, 2, 2, 3, 3, 2, 6, 5])
    (volley,) = patrol.entries("skirmish.repeater")
    assert [roll.label for roll in volley.rolls] == ["hit 3+", "wound 3+", "save 6+"]
    assert volley.text == "Engine hits Blue 3 times, and causes 1 wound"
    assert patrol.refusal("bolt", machine, blue) == "It has shot this turn."


@pytest.mark.rule("skirmish.repeater")
def test_other_bolt_throwers_have_no_volley():
    patrol, machine, *_ = battery("Dwarf Bolt Thrower")
    patrol.begin("shooting")
    assert patrol.offer("volley", machine) is None


@pytest.mark.rule("skirmish.critical-hit")
def test_each_shot_of_a_volley_can_be_critical():
    patrol, machine, _, blue = battery("Eagle Claw Bolt Thrower")
    patrol.begin("shooting")
    patrol.order("volley", machine, blue, dice=[3, 3, 1, 1, 1, 1, 6, 6])
    assert lost(patrol, blue) == 4


@pytest.mark.rule("skirmish.stone-thrower")
def test_a_stone_hits_the_centre_hardest_and_the_partly_covered_on_a_four():
    patrol, machine, _, blue = battery("Grudge Thrower", toughness=7, kit=["full plate"])
    small = {"changes": {"base_mm": (20, 20)}, "wounds": 9}
    covered = patrol.blue((21, 30), "Covered", **small)
    grazed, missed = (
        patrol.blue(at, name, **small)
        for at, name in (((18.5, 30), "Grazed"), ((20, 31.5), "Missed"))
    )
    clear = patrol.blue((22, 30), "Clear", **small)
    patrol.begin("shooting")
    patrol.order("stone", machine, blue, dice=[*ON_TARGET, 3, 5, 3, 2, 4, 3, 1, 3])
    assert [lost(patrol, unit) for unit in (blue, covered, grazed, missed, clear)] == [
        5,
        2,
        1,
        0,
        0,
    ]
    assert patrol.texts()[-1] == "The stone just misses Missed"
    assert patrol.entries(STONE)[2].rolls[0].label == "wound 3+"


@pytest.mark.rule("skirmish.stone-thrower")
@pytest.mark.parametrize(
    ("dice", "lands", "working"),
    [
        ([*TRUE_GUESS, ARROW, EAST, 1], (22, 30), 'scatters 2"'),
        ([*TRUE_GUESS, ARROW, EAST, 5], (30, 30), 'scatters 10"'),
        ([6, 2, HIT, EAST, 5], (20, 34), 'guessed 4" long, no scatter'),
        ([1, 4, ARROW, EAST, 2], (24, 27), 'guessed 3" short, scatters 4"'),
    ],
)
def test_a_stone_lands_where_the_guess_and_the_scatter_take_it(dice, lands, working):
    patrol, machine, _, blue = battery("Grudge Thrower", changes={"base_mm": (20, 20)})
    patrol.begin("shooting")
    patrol.order("stone", machine, blue, dice=dice)
    (throw,) = patrol.match.log
    assert (throw.text, throw.detail) == ("Engine throws a stone at Blue, and misses", working)
    assert throw.marks[1].centre == pytest.approx(lands)


@pytest.mark.rule("skirmish.stone-thrower")
def test_a_stray_stone_hits_friends_too():
    patrol, machine, _, blue = battery("Grudge Thrower")
    friend = patrol.red((26, 30))
    patrol.begin("shooting")
    patrol.order("stone", machine, blue, dice=[*TRUE_GUESS, ARROW, EAST, 3, 2, 1, 6])
    assert patrol.is_gone(friend)


@pytest.mark.rule("skirmish.stone-thrower", "skirmish.crew")
@pytest.mark.parametrize(
    ("troop", "order"), [("Dwarf Bolt Thrower", "bolt"), ("Grudge Thrower", "stone")]
)
def test_a_machine_moves_at_its_crews_walk_and_then_cannot_fire(troop, order):
    patrol, machine, _, blue = battery(troop)
    patrol.begin("moves", "shooting")
    assert patrol.move_refusal(machine, (20, 13.5)).startswith(
        'That takes 3.5", and it has 3" left.'
    )
    patrol.move(machine, (20, 11))
    patrol.order("done")
    assert patrol.refusal(order, machine, blue) == "It cannot both move and fire."


@pytest.mark.rule("skirmish.misfire")
def test_a_misfire_of_one_wrecks_the_machine():
    patrol, machine, _, blue = battery("Grudge Thrower")
    patrol.begin("shooting")
    patrol.order("stone", machine, blue, dice=[*MISFIRES, 1])
    assert patrol.is_gone(machine) and not lost(patrol, blue)


@pytest.mark.rule("skirmish.misfire")
@pytest.mark.parametrize(("roll", "jams"), [(2, True), (3, True), (4, False), (6, False)])
def test_a_lesser_misfire_may_cost_a_crewman_and_the_next_shot(roll, jams):
    patrol, machine, crew, blue = battery("Grudge Thrower")
    patrol.red((5, 5))
    patrol.begin("shooting")
    patrol.order("stone", machine, blue, dice=[*MISFIRES, roll])
    assert sum(map(patrol.is_gone, crew)) == jams
    assert patrol.refusal("stone", machine, blue) == "It has shot this turn."
    next_shooting(patrol)
    assert patrol.refusal("stone", machine, blue) == ("It misfired last turn." if jams else None)
    next_shooting(patrol)
    assert patrol.refusal("stone", machine, blue) is None


@pytest.mark.rule("skirmish.crew")
@pytest.mark.parametrize(("roll", "struck"), [(4, "Engine"), (5, "Engine Crew 1")])
def test_a_shot_at_a_machine_strikes_a_crewman_on_a_five(roll, struck):
    patrol, machine, crew, blue = battery("Grudge Thrower", (20, 20), kit=["crossbow"])
    patrol.begin("shooting", side="north")
    assert patrol.refusal("shoot", blue, crew[0]) == "Shoot at Engine: its crew may be hit."
    patrol.order("shoot", blue, machine, dice=[4, roll, 1])
    assert patrol.texts() == [f"Blue hits {struck}, but fails to wound"]


@pytest.mark.rule("skirmish.crew")
def test_a_machine_is_smashed_with_no_injury_roll():
    patrol, machine, *_ = battery("Grudge Thrower", (5, 5))
    enemy, *_ = patrol.machine("north", "Dwarf Bolt Thrower", (40, 10))
    patrol.begin("shooting", side="north")
    patrol.order("bolt", enemy, machine, dice=[4, 1, 5, 5])
    assert patrol.texts()[-1] == "Engine is smashed"


@pytest.mark.rule("skirmish.crew")
@pytest.mark.parametrize("missing", [1, 2])
def test_with_two_of_its_crew_lost_it_fires_every_other_turn(missing):
    patrol, machine, crew, blue = battery("Dwarf Bolt Thrower")
    for index in range(5):
        patrol.red((5, 5 + 2 * index))
    patrol.lose(*crew[:missing])
    patrol.begin("shooting")
    patrol.order("bolt", machine, blue, dice=[1])
    next_shooting(patrol)
    slow = "With two of its crew lost it fires every other turn."
    assert patrol.refusal("bolt", machine, blue) == (slow if missing == 2 else None)
    next_shooting(patrol)
    assert patrol.refusal("bolt", machine, blue) is None


@pytest.mark.rule("skirmish.crew")
def test_it_is_silent_when_its_crew_are_down_away_or_fighting():
    patrol, machine, (_, down, away), blue = battery("Dwarf Bolt Thrower")
    patrol.blue((19 - 0.5 - 10 / 25.4, 8))
    patrol.stage(lambda game: game.mark(down, Stunned()))
    patrol.begin("moves", "shooting")
    patrol.move(away, (24, 8))
    patrol.order("done")
    assert patrol.refusal("bolt", machine, blue) == "It has no crew to fire it."


@pytest.mark.rule("skirmish.crew")
def test_its_crew_are_charged_in_its_place():
    patrol, machine, crew, blue = battery("Dwarf Bolt Thrower", (14, 8))
    patrol.begin("charges", side="north")
    assert (
        patrol.refusal("charge", blue, machine) == "A war machine cannot be charged. Its crew can."
    )
    assert patrol.refusal("charge", blue, crew[0]) is None
