import pytest

from engine.core.modules import Module
from engine.rules.squads.casualties import Toll
from engine.rules.squads.contact import is_locked
from engine.rules.squads.phases import MOVEMENT
from engine.rules.squads.status import FallingBack, Ran
from tests.platoon import line, model
from tests.rules.squads.brawl import BASE, KILL, MISS, NORTH, SOUTH, Brawl, dummy, trooper

BREAK = [6, 6]


def beaten(*dice, winner=(), loser=()):
    """North loses a fight by one wound."""
    brawl = Brawl()
    south, north = brawl.pair(trooper(rules=winner), dummy(rules=loser, wounds=3))
    brawl.begin("assault", dice=[*KILL, *dice])
    return brawl, south, north


@pytest.mark.rule("squads.combat-result")
def test_the_loser_checks_morale_less_the_margin():
    assert beaten(3, 3)[0].told("squads.morale") == ["North holds"]
    assert beaten(3, 4, 1, 1)[0].told("squads.morale") == ["North breaks"]


@pytest.mark.rule("squads.combat-result")
def test_a_draw_stays_locked():
    brawl = Brawl()
    south, _ = brawl.pair(trooper(wounds=2), trooper(wounds=2))
    brawl.begin("assault", dice=KILL + KILL)
    assert brawl.told("squads.combat-result") == ["The fight is drawn, 1 all"]
    assert is_locked(brawl.game, brawl.unit(south))


@pytest.mark.rule("squads.combat-result")
def test_instant_death_scores_every_wound_that_it_takes():
    brawl = Brawl()
    brawl.squad("south", trooper(strength=6), [SOUTH])
    brawl.squad("north", dummy(wounds=3), line(NORTH, 2, (0, 1.5)))
    brawl.begin("assault", dice=[*KILL, 2, 2])
    assert brawl.told("squads.combat-result") == ["The fight goes to the South, 3 to 0"]


@pytest.mark.rule("squads.combat-result")
def test_overwatch_does_not_count():
    brawl = Brawl()
    south, north = brawl.pair(trooper(wounds=2), model("Guardsman", attacks=0), gap=3)
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[1, *KILL, 3, 3, *MISS * 2])
    assert brawl.wounds_lost(south) == 1
    assert brawl.told("squads.combat-result") == ["The fight is drawn, 0 all"]


@pytest.mark.rule("squads.sweep")
def test_an_equal_roll_runs_the_loser_down_and_the_winner_consolidates():
    brawl, south, north = beaten(*BREAK, 4, 4)
    assert not brawl.unit(north).is_on_table
    brawl.drag(south, 6, 0, key="consolidate", dice=[2])
    assert brawl.centres(south) == [pytest.approx((22, 20))]
    assert brawl.is_paused


@pytest.mark.rule("squads.sweep")
def test_a_higher_roll_gets_away_and_consolidation_stops_an_inch_short():
    brawl, south, north = beaten(*BREAK, 5, 4, 2, 2)
    assert brawl.unit(north).has(FallingBack)
    assert brawl.centres(north) == [pytest.approx((20, NORTH[1] + 4))]
    brawl.drag(south, 0, 4.5, key="consolidate", dice=[6])
    assert 0.99 <= brawl.unit(south).gap(brawl.unit(north)) < 2


@pytest.mark.rule("squads.sweep")
def test_models_may_consolidate_one_by_one_on_a_single_roll():
    brawl = Brawl()
    south = brawl.squad("south", trooper(), line(SOUTH, 2, (-BASE, 0)))
    brawl.squad("north", dummy(initiative=1), [NORTH])
    brawl.begin("assault", dice=[6, 1, 6, 1])
    brawl.drag(south, 0, -1, key="consolidate", model=0, dice=[3])
    brawl.drag(south, 0, -1, key="consolidate", model=1)
    assert brawl.is_paused and len(brawl.told("squads.sweep")) == 2


@pytest.mark.rule("squads.sweep")
def test_a_winner_held_by_another_enemy_cannot_give_chase():
    brawl = Brawl()
    south, north = brawl.pair(trooper(), dummy(wounds=3))
    brawl.squad("north", dummy(rules=["Fearless"]), [(20 + BASE + 0.01, 20)])
    brawl.begin("assault", dice=[*KILL, *BREAK, 2, 2])
    assert brawl.unit(north).has(FallingBack)
    assert is_locked(brawl.game, brawl.unit(south)) and brawl.is_paused


@pytest.mark.rule("squads.sweep")
def test_a_winner_rolls_once_against_all_who_run():
    brawl = Brawl()
    _, north = brawl.pair(trooper(), dummy(wounds=3))
    other = brawl.squad("north", dummy(), [(20 + BASE + 0.01, 20)])
    brawl.begin("assault", dice=[*KILL, *BREAK, *BREAK, 3, 3, 4, 2, 2])
    assert (brawl.unit(north).is_on_table, brawl.unit(other).is_on_table) == (False, True)


@pytest.mark.rule("squads.sweep")
def test_a_continuing_combat_piles_in():
    brawl = Brawl()
    south = brawl.squad("south", trooper(initiative=1), [SOUTH], name="South")
    kind = dummy(rules=["Fearless"])
    brawl.squad("north", kind, [NORTH, (20, NORTH[1] + 6.5)], name="North")
    brawl.begin("assault", dice=KILL)
    assert brawl.told("squads.sweep")[0] == "South piles in"
    assert is_locked(brawl.game, brawl.unit(south))


@pytest.mark.rule("squads.sweep")
def test_losses_between_fights_do_not_set_a_unit_free():
    mishap = Module("mishap")

    @mishap.during(MOVEMENT, order=-50)
    async def fell_the_front_man(game):
        unit, toll = game.unit(north), Toll(game)
        toll.remove(
            north, [m for m in unit.models if m.at.distance(game.unit(south).centre) < 1], ""
        )
        toll.tell("test", "They fall", unit)

    brawl = Brawl(modules=[mishap])
    south = brawl.squad("south", dummy(), [SOUTH])
    north = brawl.squad("north", dummy(), [NORTH, (20, NORTH[1] + 8.5)])
    brawl.begin("assault", "movement")
    assert brawl.count(north) == 1
    assert is_locked(brawl.game, brawl.unit(south))


@pytest.mark.rule("squads.sweep")
def test_one_model_left_hemmed_in_does_not_hold_up_his_squad():
    brawl = Brawl()
    south = brawl.squad("south", dummy(), [SOUTH, (20, 17.5)])
    brawl.squad("north", dummy(), [(20, 21.2), (21.05, 19.4), (18.95, 19.4)], status=[Ran()])
    brawl.begin("movement")
    brawl.drag(south, 0, -0.3)
    assert brawl.centres(south) == [SOUTH, pytest.approx((20, 17.2))]


@pytest.mark.rule("squads.know-no-fear")
def test_those_who_know_no_fear_can_break_but_stay_locked_if_caught():
    brawl, _, north = beaten(*BREAK, 1, 6, loser=["And They Shall Know No Fear"])
    assert brawl.told("squads.morale") == ["North breaks"]
    assert is_locked(brawl.game, brawl.unit(north))


@pytest.mark.rule("squads.stubborn")
def test_the_stubborn_ignore_the_margin_and_the_fearless_do_not_test():
    assert beaten(3, 4, loser=["Stubborn"])[0].told("squads.morale") == ["North holds"]
    brawl, _, north = beaten(loser=["Fearless"])
    assert is_locked(brawl.game, brawl.unit(north))


@pytest.mark.rule("squads.morale")
def test_a_double_one_always_passes():
    brawl = Brawl()
    brawl.pair(trooper(), dummy(wounds=3, leadership=2))
    brawl.begin("assault", dice=[*KILL, 1, 1])
    assert brawl.told("squads.morale") == ["North holds"]
