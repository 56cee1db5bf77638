import pytest
from pydantic import ValidationError

from engine.armies.troops import Part, TroopType
from engine.core.dice import D3
from engine.core.modules import Module
from engine.rules.common.rolls import artillery_die, characteristic_tests, scatter_die
from engine.rules.regiments.phases import START
from engine.rules.regiments.status import Fleeing, Rallied
from tests.field import Field
from tests.rules.regiments.parade import (
    FAIL,
    PASS,
    about_centre,
    ahead,
    charge,
    marauders,
    mark,
    swordsmen,
)


def rolled(roll, dice):
    """What a script's roll makes of these dice."""
    results, script = [], Module("script")

    @script.during(START)
    async def roll_once(game):
        results.append(roll(game))
        game.record("test.roll", "Rolled")

    Field(modules=[script]).begin("start", dice=dice)
    return results[-1]


def rallies(field, unit, dice, run=()):
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=[*dice, *run])
    return field.unit(unit).has(Rallied)


@pytest.mark.rule("regiments.profile")
def test_a_profile_is_nine_values_up_to_ten():
    profile = Part(name="Ogre", profile="6 3 2 4 5 8 1 9 10").profile
    assert (profile.movement, profile.toughness, profile.leadership) == (6, 5, 10)
    with pytest.raises(ValidationError, match="0 to 10"):
        Part(name="Ogre", profile="6 3 2 4 5 8 1 9 11")


@pytest.mark.rule("regiments.leadership-test")
@pytest.mark.parametrize(("dice", "run"), [([3, 4], []), ([4, 4], [1, 1])])
def test_a_leadership_test_passes_on_its_value_or_less(dice, run):
    field = Field()
    assert rallies(field, swordsmen(field), dice, run) == (sum(dice) == 7)


@pytest.mark.rule("regiments.leadership-test")
def test_double_one_passes_whatever_the_leadership():
    field = Field()
    hopeless = Part(name="", profile="4 3 3 3 3 1 3 1 0").profile
    assert rallies(field, swordsmen(field, changes={"profile": hopeless}), [1, 1])


@pytest.mark.rule("regiments.general-and-standard")
@pytest.mark.parametrize(
    ("gap", "rules", "helps"),
    [(12, (), True), (12.2, (), False), (18, ("Large Target",), True)],
)
def test_the_general_lends_his_leadership_within_reach(gap, rules, helps):
    field = Field()
    unit = swordsmen(field)
    field.add(
        "south", "General of the Empire", at=(30, 10 + gap), facing=270, changes={"rules": rules}
    )
    assert rallies(field, unit, [4, 5], [] if helps else [1, 1]) == helps


@pytest.mark.rule("regiments.general-and-standard")
def test_the_battle_standard_gives_one_reroll():
    for second, run in ((PASS, []), (FAIL, [1, 1])):
        field = Field()
        unit = swordsmen(field)
        field.add("south", "General of the Empire", at=(60, 40))
        field.add("south", "Captain of the Empire", at=(40, 10), command=("battle standard",))
        assert rallies(field, unit, [*FAIL, *second], run) == (second == PASS)


@pytest.mark.rule("regiments.general-and-standard")
def test_fleeing_leaders_help_nobody():
    field = Field()
    unit = swordsmen(field)
    marauders(field, at=(36, 15))
    mark(field, field.add("south", "General of the Empire", at=(40, 10)), Fleeing())
    bearer = field.add("south", "Captain of the Empire", at=(20, 10), command=("battle standard",))
    mark(field, bearer, Fleeing())
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 8), dice=[4, 4])
    assert field.unit(unit).pose.y == pytest.approx(14)
    assert field.entries("regiments.march")[0].dice == [4, 4]


@pytest.mark.rule("regiments.characteristic-test")
@pytest.mark.parametrize(
    ("value", "dice", "passes"),
    [(3, [3, 4], [True, False]), (0, [1, 2], [True, False]), (10, [5, 6], [True, False])],
)
def test_a_characteristic_test_passes_on_a_one_and_fails_on_a_six(value, dice, passes):
    assert rolled(lambda game: characteristic_tests(game, 2, value, "Strength"), dice) == passes


@pytest.mark.rule("regiments.special-dice")
def test_the_faces_of_the_special_dice():
    def faces(roll):
        return [rolled(roll, [face]) for face in range(1, 7)]

    assert faces(lambda game: game.roll(D3)) == [1, 1, 2, 2, 3, 3]
    assert faces(lambda game: artillery_die(game, "range")) == [2, 4, 6, 8, 10, None]
    assert faces(lambda game: scatter_die(game)[0]).count(True) == 2


@pytest.mark.rule("regiments.turn")
def test_a_turn_runs_from_charges_to_combat_and_then_changes_sides():
    field = Field()
    unit, target = swordsmen(field, changes={"rules": ("Stupidity",)}), marauders(field)
    guns = field.add("south", "Handgunners", at=(50, 10))
    mark(field, swordsmen(field, at=(10, 10)), Fleeing())
    marauders(field, at=(50, 30))
    field.begin(turn=0)
    field.go_on(PASS)
    field.order("charge", unit, target)
    field.order("hold", dice=[6, 6, *PASS])
    field.go_on()
    field.order("move", guns, about_centre(field, guns, 85))
    while field.game.state.side == "south":
        field.go_on()
    phases = dict.fromkeys(entry.phase for entry in field.match.log if entry.side == "south")
    assert list(phases) == ["start", "charges", "compulsory", "moves", "shooting", "combat"]


NEVER_CHARGE = (TroopType.WAR_MACHINE, TroopType.JETBIKE, TroopType.VEHICLE)
"""The last two belong to squad rules."""


@pytest.mark.rule("regiments.troop-types", "regiments.swiftstride")
@pytest.mark.parametrize("kind", [kind for kind in TroopType if kind not in NEVER_CHARGE])
def test_riders_beasts_and_chariots_charge_on_three_dice(kind):
    field = Field()
    unit, target = swordsmen(field, changes={"type": kind}), marauders(field)
    field.begin("charges")
    slow = kind in (TroopType.INFANTRY, TroopType.MONSTROUS_INFANTRY, TroopType.MONSTER)
    charge(field, unit, target, [3, 3] if slow else [1, 3, 3])
    assert len(field.entries("regiments.charge-move")[0].dice) == (2 if slow else 3)


@pytest.mark.rule("regiments.formation")
def test_command_stands_in_front_and_casualties_leave_from_the_back():
    field = Field()
    guns = field.add("north", "Handgunners", models=2, at=(30, 18))
    unit = swordsmen(field, models=12, command=("champion", "standard", "musician"))
    field.begin("shooting", side="north")
    assert [stand.slot.rank for stand in field.unit(unit).stands] == [0] * 5 + [1] * 5 + [2] * 2
    field.order("shoot", guns, unit, dice=[6, 6, 6, 6])
    stands = field.unit(unit).stands
    assert [stand.slot.rank for stand in stands] == [0] * 5 + [1] * 5
    assert {"champion", "standard", "musician"} <= {stand.model.role for stand in stands[:5]}
    assert field.unit(unit).pose.position == (30, 10)
