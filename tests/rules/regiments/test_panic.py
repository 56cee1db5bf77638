import pytest

from engine.armies.troops import Profile
from engine.core.modules import Module
from engine.rules.common.phases import CHARGES, MOVES, SHOOTING
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.engagement import engage
from engine.rules.regiments.status import Fleeing
from engine.table.formations import Arc
from tests.field import Field
from tests.fights import Fight
from tests.rules.regiments.parade import FAIL, PASS, marauders, mark, swordsmen

UNARMED = {"profile": Profile(4, 3, 3, 3, 3, 1, 3, 0, 7)}
KILL = [6, 6]
"""One handgun hits and wounds."""


def plague(**deaths):
    """Slays so many of the first northern unit at the start of each named phase."""
    module = Module("plague")

    def strike(game):
        harm = Harm(game, game.units("north")[0])
        for _ in range(deaths.get(game.state.phase, 0)):
            harm.slay(None)
        harm.report("test.plague", "Plague")

    @module.during(CHARGES, order=-1)
    async def before_charges(game):
        strike(game)

    @module.during(MOVES, order=-1)
    async def before_moves(game):
        strike(game)

    @module.during(SHOOTING, order=-1)
    async def before_shooting(game):
        strike(game)

    return module


@pytest.mark.rule("regiments.panic")
def test_losing_a_quarter_in_a_phase_sends_a_unit_away_from_the_cause():
    field = Field()
    first = field.add("south", "Handgunners", at=(30, 10))
    second = field.add("south", "Handgunners", at=(20, 21), facing=0)
    target = marauders(field, models=8)
    field.begin("shooting")
    field.order("shoot", first, target, dice=KILL)
    assert not field.entries("regiments.panic")
    field.order("shoot", second, target, dice=[*KILL, *FAIL, 2, 3])
    assert field.unit(target).has(Fleeing)
    assert field.unit(target).centre.x == pytest.approx(35, abs=0.01)


@pytest.mark.rule("regiments.panic")
@pytest.mark.parametrize(
    ("deaths", "phases"),
    [
        ({"charges": 3, "moves": 2}, ["moves"]),
        ({"charges": 5, "moves": 5}, ["charges"]),
        ({"moves": 4, "shooting": 4}, ["shooting"]),
    ],
)
def test_all_of_movement_is_one_phase_with_one_test(deaths, phases):
    field = Field(modules=[plague(**deaths)])
    marauders(field, models=20)
    field.begin("charges", "moves", "shooting", dice=PASS)
    assert [entry.phase for entry in field.entries("regiments.panic")] == phases


@pytest.mark.rule("regiments.panic")
@pytest.mark.parametrize(("gap", "dice"), [(6, PASS), (6.2, [])])
def test_a_friend_destroyed_within_six_inches_causes_a_test(gap, dice):
    field = Field(modules=[plague(shooting=1)])
    marauders(field, models=1)
    marauders(field, at=(30, 20 - gap), facing=90)
    field.begin("shooting", dice=dice)
    assert len(field.entries("regiments.panic")) == bool(dice)


@pytest.mark.rule("regiments.panic")
@pytest.mark.parametrize("plight", ["fleeing", "engaged"])
def test_no_panic_in_flight_or_in_combat(plight):
    field = Field(modules=[plague(shooting=1)])
    victim = marauders(field, models=1)
    friend, enemy = marauders(field, at=(35, 20)), swordsmen(field, at=(35, 20))
    if plight == "fleeing":
        mark(field, friend, Fleeing())
    else:
        field.stage(lambda game: engage(game, enemy, friend, Arc.FRONT))
    field.begin("shooting")
    assert not field.unit(victim).is_on_table and not field.entries("regiments.panic")


@pytest.mark.rule("regiments.panic")
def test_a_friend_who_breaks_causes_a_test():
    field = Field()
    winners = swordsmen(field, at=(30, 20), command=("standard",), changes=UNARMED)
    losers, _ = marauders(field, changes=UNARMED), marauders(field, at=(38, 20))
    field.stage(lambda game: engage(game, winners, losers, Arc.FRONT))
    field.begin("combat", dice=[*FAIL, *PASS])
    assert "as Chaos Marauders break" in field.entries("regiments.panic")[0].text


@pytest.mark.rule("regiments.panic")
def test_a_unit_that_was_fighting_when_its_friend_fell_takes_no_test_afterwards():
    fight = Fight()
    blues = fight.blues(1, attacks=2, initiative=5, strength=5)
    doomed = fight.reds(1, "Doomed", attacks=0)
    avengers = fight.reds(1, "Avengers", initiative=1)
    fight.attack(doomed, blues)
    fight.attack(avengers, blues, Arc.REAR)
    fight.begin("combat", dice=[6, 6, 6, 6, 6, 6])
    assert not fight.unit(doomed).is_on_table
    assert not fight.unit(blues).is_on_table
    assert fight.entries("regiments.panic") == []
