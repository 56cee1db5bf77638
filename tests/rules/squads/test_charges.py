import pytest

from engine.rules.squads.contact import is_coherent, is_locked, touching
from engine.rules.squads.status import Charged, FallingBack, Fired, GoneToGround, Ran, Swooping
from engine.table.terrain import Feature
from tests.platoon import line, model
from tests.rules.squads.brawl import (
    BASE,
    KILL,
    SANDBAGS,
    SOUTH,
    WOOD,
    Brawl,
    dummy,
    north_of,
    trooper,
)

BEHIND_SANDBAGS = 22.2 + BASE / 2


def odds(brawl, unit, target):
    return brawl.offer("charge", unit).ask.preview(target).text


@pytest.mark.rule("squads.declare-charge")
def test_the_target_must_be_visible_and_within_twelve_inches():
    brawl = Brawl(features=[Feature(kind="building", at=(16, 20), size=(2, 6))])
    unit, near = brawl.pair(trooper(), dummy(), gap=11.9)
    far = brawl.squad("north", dummy(), [(33.2, 20)])
    hidden = brawl.squad("north", dummy(), [(13, 20)])
    flying = brawl.squad("north", "Bloodthirster", [(20, 14)], status=[Swooping()])
    brawl.begin("assault")
    assert brawl.refusal("charge", unit, near) is None
    assert "more than 12" in brawl.refusal("charge", unit, far)
    assert "out of sight" in brawl.refusal("charge", unit, hidden)
    assert "swooping" in brawl.refusal("charge", unit, flying)


@pytest.mark.rule("squads.declare-charge")
def test_a_unit_that_fired_may_charge_only_its_target():
    brawl = Brawl()
    shot_at = brawl.squad("north", dummy(), [(20, 25)])
    other = brawl.squad("north", dummy(), [(24, 25)])
    unit = brawl.squad("south", trooper(), line(SOUTH, 2), status=[Fired(shot_at)])
    brawl.begin("assault")
    assert brawl.refusal("charge", unit, shot_at) is None
    assert "only what it shot at" in brawl.refusal("charge", unit, other)
    assert "charge-several" not in [offer.key for offer in brawl.decision.offers]


@pytest.mark.rule("squads.declare-charge")
@pytest.mark.parametrize(
    ("status", "reason"),
    [(Ran(), "run"), (GoneToGround(999), "ground"), (FallingBack(), "falling back")],
)
def test_who_cannot_charge(status, reason):
    brawl = Brawl()
    _, target = brawl.pair(trooper(), dummy(), gap=4)
    unit = brawl.squad("south", trooper(), [(23, 20)], status=[status])
    brawl.begin("assault")
    assert reason in brawl.refusal("charge", unit, target)


@pytest.mark.rule("squads.declare-charge")
def test_a_charge_that_no_roll_could_make_is_not_offered():
    brawl = Brawl(features=[WOOD])
    brawl.pair(trooper(), dummy(), gap=10.5)
    brawl.begin("assault")
    assert brawl.is_paused


@pytest.mark.rule("squads.overwatch")
def test_overwatch_is_snap_fire_once_a_turn_and_causes_no_morale_check():
    brawl = Brawl()
    first = brawl.squad("south", trooper(), line(SOUTH, 2))
    second = brawl.squad("south", trooper(), [(26, 20)])
    target = brawl.squad("north", "Guardsman", [(20, 30)])
    brawl.begin("assault")
    brawl.order("charge", first, target, dice=[5, 6, 6, 1, 1, 1])
    assert brawl.count(first) == 1
    brawl.order("charge", second, target, dice=[1, 1])
    assert len(brawl.told("squads.overwatch")) == 1
    assert brawl.is_paused and not brawl.told("squads.morale")


@pytest.mark.rule("squads.overwatch")
def test_a_locked_unit_fires_no_overwatch():
    brawl = Brawl()
    _, target = brawl.pair(dummy(), model("Guardsman", attacks=0))
    unit = brawl.squad("south", trooper(), [(28, 21)])
    brawl.begin("assault")
    brawl.order("charge", unit, target, dice=[1, 1])
    assert brawl.told("squads.charge") and not brawl.told("squads.overwatch")


@pytest.mark.rule("squads.overwatch")
def test_a_character_charges_on_when_overwatch_kills_his_squad():
    brawl = Brawl()
    squad = brawl.squad("south", trooper(), [SOUTH])
    hero = brawl.squad("south", dummy(troop="Primaris Psyker"), [(20, 18.5)], name="Hero")
    target = brawl.squad("north", model("Guardsman", attacks=0), [(20, 26)])
    brawl.attach(hero, squad)
    brawl.begin("assault")
    brawl.order("charge", squad, target, dice=[1, *KILL, 4, 4, 1, 1])
    assert brawl.told("squads.charge") == ["Hero reaches Guardsman"]
    assert is_locked(brawl.game, brawl.unit(hero))


@pytest.mark.rule("squads.charge")
def test_a_charge_that_falls_short_does_not_move():
    brawl = Brawl()
    unit, target = brawl.pair(trooper(), dummy(), gap=6.5)
    brawl.begin("assault")
    assert odds(brawl, unit, target) == "Needs 7 on 2D6: 58%"
    brawl.order("charge", unit, target, dice=[3, 3])
    assert brawl.centres(unit) == [SOUTH]
    assert brawl.is_paused


@pytest.mark.rule("squads.charge")
def test_difficult_terrain_takes_two_from_the_roll():
    for dice, arrives in (([3, 3], False), ([3, 4, 1, 1], True)):
        brawl = Brawl(features=[WOOD])
        unit, target = brawl.pair(trooper(), dummy(), gap=5)
        brawl.begin("assault")
        assert odds(brawl, unit, target).startswith("Needs 7 on 2D6, through difficult")
        brawl.order("charge", unit, target, dice=dice)
        assert is_locked(brawl.game, brawl.unit(unit)) == arrives


@pytest.mark.rule("squads.charge")
@pytest.mark.parametrize(
    ("troop", "initiative"),
    [("Guardsman", 3), ("Bloodletter", 1), ("Nurglings", 1), ("Flesh Hound", 4)],
)
def test_crossing_difficult_terrain_means_striking_last_without_grenades(troop, initiative):
    brawl = Brawl(features=[WOOD])
    unit, target = brawl.pair(trooper(troop=troop, attacks=0), dummy(rules=["Fearless"]), gap=5)
    brawl.begin("assault")
    brawl.order("charge", unit, target, dice=[6, 6, 1])
    blows = [e.detail for e in brawl.entries("squads.attacks") if e.text.startswith("South")]
    assert blows[0].startswith(f"Initiative {initiative}, 1 attack")


@pytest.mark.rule("squads.charge")
def test_the_odds_shown_are_the_roll_that_is_needed_round_an_obstacle():
    def scene():
        brawl = Brawl()
        unit, target = brawl.pair(dummy(), dummy(), gap=3.6)
        brawl.squad("south", dummy(), [(20, 22)], status=[Ran()])
        brawl.begin("assault")
        assert odds(brawl, unit, target).startswith("Needs 5 ")
        return brawl, unit, target

    for dice, arrives in (([2, 2], False), ([2, 3, 1], True)):
        brawl, unit, target = scene()
        brawl.order("charge", unit, target, dice=dice)
        assert is_locked(brawl.game, brawl.unit(unit)) == arrives


@pytest.mark.rule("squads.charge")
def test_a_crowd_charges_in_coherency_and_touches_only_its_target():
    brawl = Brawl()
    brawl.counts_dice = False
    unit = brawl.squad("south", dummy(), [*line((14, 20), 5, (2.9, 0)), *line((14, 17.5), 5)])
    target = brawl.squad("north", dummy(wounds=10), [(14, 26)])
    bystander = brawl.squad("north", dummy(), [(16, 26)])
    brawl.squad("south", dummy(), [(16, 33)])
    brawl.begin("assault")
    brawl.order("charge", unit, target, dice=[4, 4])
    chargers = brawl.unit(unit)
    assert is_coherent(chargers) and len(chargers.crowd.groups(-0.03)) == 10
    assert touching(brawl.game, chargers, brawl.unit(target)).sum() >= 2
    assert not touching(brawl.game, chargers, brawl.unit(bystander)).any()


@pytest.mark.rule("squads.charge", "squads.attacks")
def test_charging_several_units_is_disordered():
    brawl = Brawl()
    unit = brawl.squad("south", trooper(), line(SOUTH, 3, (2.5, 0)))
    left = brawl.squad("north", dummy(), [(20, 24)])
    right = brawl.squad("north", dummy(), [(25, 24)])
    brawl.begin("assault")
    brawl.order("charge-several", unit, left)
    brawl.order("add", unit, right, dice=[3, 3, 1, 1, 1])
    assert brawl.unit(unit).status(Charged) == Charged((left, right), is_disordered=True)


@pytest.mark.rule("squads.charge", "squads.defence-line")
def test_a_charge_stops_at_a_manned_defence_line_and_fights_over_it():
    brawl = Brawl(features=[SANDBAGS])
    unit = brawl.squad("south", trooper(), line((20, 17.4), 2))
    target = brawl.squad("north", dummy(), line((20, BEHIND_SANDBAGS), 2))
    brawl.begin("assault")
    assert odds(brawl, unit, target).startswith("Needs 6 on 2D6, through difficult")
    brawl.order("charge", unit, target, dice=[3, 3, 1, 1, 1, 1])
    assert all(y + BASE / 2 <= 21.81 for _, y in brawl.centres(unit))
    assert brawl.centres(target) == line((20, BEHIND_SANDBAGS), 2)
    assert is_locked(brawl.game, brawl.unit(unit))


@pytest.mark.rule("squads.charge")
def test_a_defence_line_does_not_slow_a_charge_from_behind_it():
    brawl = Brawl(features=[SANDBAGS])
    unit = brawl.squad("south", trooper(), [north_of((20, BEHIND_SANDBAGS), 4)])
    target = brawl.squad("north", dummy(), [(20, BEHIND_SANDBAGS)])
    brawl.begin("assault")
    assert odds(brawl, unit, target) == "Needs 4 on 2D6: 92%"


@pytest.mark.rule("squads.regroup")
@pytest.mark.parametrize(("test", "survives"), [([3, 4, 1, 1], True), ([4, 4], False)])
def test_a_unit_caught_falling_back_regroups_or_perishes(test, survives):
    brawl = Brawl()
    unit = brawl.squad("south", trooper(), [SOUTH])
    target = brawl.squad("north", dummy(), [(20, 24)], status=[FallingBack()])
    brawl.begin("assault")
    brawl.order("charge", unit, target, dice=[3, 3, *test])
    assert brawl.unit(target).is_on_table == survives
