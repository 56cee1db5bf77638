import pytest

from engine.core.units import Whereabouts
from engine.rules.squads.contact import is_locked
from engine.rules.squads.status import FallingBack
from engine.rules.squads.wounds import saves_of
from tests.platoon import line, model
from tests.rules.squads.brawl import BASE, KILL, MISS, NORTH, SOUTH, Brawl, dummy, north_of, trooper

BRAVE = ["Fearless"]
PLATED = dummy(wounds=10, rules=BRAVE)


def shoot_at(troop, dice, firer="Guardsman"):
    brawl = Brawl()
    south, north = brawl.pair(firer, troop, gap=20)
    brawl.begin("shooting")
    brawl.order("shoot", south, north, dice=dice)
    if brawl.decision.rule == "squads.go-to-ground":
        brawl.go_on()
    return brawl, north


def blows(brawl, who="South", rule="squads.attacks"):
    return [entry.detail for entry in brawl.entries(rule) if entry.text.startswith(who)]


def beaten(test, models=4):
    """Daemonettes lose one of their number, and the fight."""
    brawl = Brawl()
    brawl.squad("south", trooper(rules=BRAVE, initiative=9), [SOUTH])
    pack = brawl.squad("north", dummy(troop="Daemonette"), line(NORTH, models, (0, 1.2)))
    brawl.begin("assault", dice=[*KILL, *test])
    return brawl, pack


@pytest.mark.rule("squads.daemon")
@pytest.mark.parametrize(("save", "left"), [(4, 0), (5, 1)])
def test_a_daemon_has_an_invulnerable_save(save, left):
    brawl, daemon = shoot_at("Fury", [6, 6, save], model("Guardsman", "Plasma gun"))
    assert brawl.count(daemon) == left


@pytest.mark.rule("squads.daemon")
def test_a_daemon_causes_fear():
    brawl = Brawl()
    brawl.pair(dummy(), dummy(troop="Fury"))
    brawl.begin("assault", dice=[6, 6])
    assert brawl.told("squads.fear") == ["South quails before North"]


@pytest.mark.rule("squads.gods")
def test_khorne_gives_furious_charge():
    brawl = Brawl()
    south, north = brawl.pair(dummy(troop="Bloodletter"), PLATED, gap=3)
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[3, 3, *MISS])
    assert "wound 2+" in blows(brawl)[0]


@pytest.mark.rule("squads.gods")
def test_nurgle_gives_shrouded_slowness_and_defensive_grenades():
    brawl = Brawl()
    south, north = brawl.pair(trooper(rules=BRAVE), dummy(troop="Plaguebearer"), gap=3)
    brawl.begin("assault")
    assert saves_of(brawl.game, brawl.unit(north), brawl.unit(north).models[0]).cover_bonus == 2
    brawl.order("charge", south, north, dice=[3, 3, *MISS])
    assert "1 attack" in blows(brawl)[0]

    brawl = Brawl()
    south, _ = brawl.pair("Plaguebearer", dummy(), gap=10)
    brawl.squad("south", "Guardsman", [(30, 20)])
    brawl.begin("shooting")
    assert "too slow" in brawl.refusal("run", south, brawl.shifted(south, 1, 0))


@pytest.mark.rule("squads.gods")
@pytest.mark.parametrize(("troop", "far"), [("Daemonette", 8), ("Seeker", 11)])
def test_slaanesh_gives_fleet_and_a_longer_run(troop, far):
    brawl = Brawl()
    south, _ = brawl.pair(troop, dummy(), gap=20)
    brawl.begin("shooting")
    brawl.drag(south, 15, 0, key="run", dice=[1, 5])
    assert brawl.centres(south) == [pytest.approx((20 + far, 20))]


@pytest.mark.rule("squads.gods")
def test_slaanesh_gives_rending():
    brawl = Brawl()
    _, north = brawl.pair(trooper(troop="Daemonette"), dummy(toughness=9, wounds=3, rules=BRAVE))
    brawl.begin("assault", dice=[6, 1, 6])
    assert brawl.wounds_lost(north) == 1


@pytest.mark.rule("squads.gods")
def test_tzeentch_rerolls_saves_of_one():
    brawl, horror = shoot_at("Pink Horror", [6, 6, 1, 5])
    assert brawl.count(horror) == 1


@pytest.mark.rule("squads.gods")
@pytest.mark.parametrize(("troop", "joins"), [("Bloodletter", True), ("Daemonette", False)])
def test_a_herald_joins_only_his_own_gods_units(troop, joins):
    brawl = Brawl()
    herald, _ = brawl.pair("Herald of Khorne", dummy(), gap=20)
    brawl.squad("south", troop, line((25, 20), 3))
    brawl.begin("movement")
    brawl.drag(herald, 3, 0)
    brawl.order("done")
    assert (brawl.unit(herald).whereabouts is Whereabouts.JOINED) == joins


@pytest.mark.rule("squads.instability")
@pytest.mark.parametrize(("test", "left"), [([3, 3], 3), ([3, 4], 2), ([4, 4], 1), ([6, 6], 0)])
def test_losing_a_fight_costs_a_wound_for_each_point_over(test, left):
    brawl, pack = beaten(test, 4 if left else 9)
    assert brawl.count(pack) == left
    assert not brawl.unit(pack).has(FallingBack) and not brawl.told("squads.morale")


@pytest.mark.rule("squads.instability")
def test_a_double_one_restores_the_losses_of_the_phase():
    brawl, pack = beaten([1, 1])
    assert brawl.count(pack) == 4 and not brawl.unit(pack).fallen
    assert len(brawl.unit(pack).crowd.groups(-0.03)) == 4


@pytest.mark.rule("squads.instability")
def test_a_herald_who_outlives_his_pack_regains_only_his_own_wounds():
    brawl = Brawl()
    brawl.squad("south", trooper(rules=BRAVE, initiative=9, attacks=2), [SOUTH])
    pack = brawl.squad("north", dummy(troop="Daemonette"), [NORTH])
    herald = brawl.squad("north", dummy(troop="Herald of Slaanesh"), [(20, 22.5)])
    brawl.attach(herald, pack)
    brawl.begin("assault", dice=[6, 6, 6, 6, 1, 1, 1, 1])
    assert (brawl.count(herald), brawl.wounds_lost(herald)) == (1, 0)
    assert brawl.unit(pack).whereabouts is Whereabouts.GONE


@pytest.mark.rule("squads.instability")
def test_losses_to_shooting_cause_no_test():
    brawl = Brawl()
    firer = brawl.squad("south", "Guardsman", [SOUTH])
    pack = brawl.squad("north", "Daemonette", line((20, 40), 2))
    brawl.begin("shooting")
    brawl.order("shoot", firer, pack, dice=KILL)
    assert brawl.is_paused and brawl.count(pack) == 1


def flamed(dice):
    brawl = Brawl()
    flamer = brawl.squad("south", "Flamer", [SOUTH])
    target = brawl.squad("north", PLATED, [(20, 24)])
    brawl.begin("shooting")
    brawl.order("shoot", flamer, target, dice=dice)
    return brawl, brawl.unit(target)


@pytest.mark.rule("squads.warpflame")
def test_warpflame_wounds_again_or_hardens():
    assert flamed([6, 4, 5])[1].models[0].wounds_lost == 1 + 3
    brawl, unit = flamed([6, 3])
    assert saves_of(brawl.game, unit, unit.models[0]).feel_no_pain == 6
    assert not flamed([1])[0].told("squads.warpflame")


@pytest.mark.rule("squads.daemon-tricks")
def test_soporific_musk_slows_those_that_it_charges():
    brawl = Brawl()
    south, north = brawl.pair(dummy(rules=["Soporific Musk"]), trooper(initiative=7), gap=3)
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[3, 3, *MISS * 2])
    assert blows(brawl, "North")[0].startswith("Initiative 2")


@pytest.mark.rule("squads.daemon-tricks")
def test_a_slime_trail_disorders_a_charge():
    brawl = Brawl()
    south, north = brawl.pair(trooper(), dummy(rules=["Slime Trail"]), gap=3)
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[3, 3, *MISS])
    assert brawl.details("squads.charge")[0].endswith("disordered")


@pytest.mark.rule("squads.daemon-tricks")
def test_an_attention_seeker_charges_an_enemy_that_has_charged():
    brawl = Brawl()
    south, north = brawl.pair(dummy(), dummy(), gap=3)
    beast = brawl.squad("north", dummy(rules=["Attention Seeker"]), [(28, 24)])
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[3, 3, 4, 4, *MISS * 2])
    assert is_locked(brawl.game, brawl.unit(beast))


@pytest.mark.rule("squads.daemon-tricks")
def test_a_touch_of_rust_glances_on_a_six():
    brawl = Brawl()
    walker = dummy(troop="Armoured Sentinel")
    _, north = brawl.pair(trooper(troop="Plaguebearer"), walker, width=60 / 25.4)
    brawl.begin("assault", dice=[6, 6])
    assert brawl.wounds_lost(north) == 1


@pytest.mark.rule("squads.daemon-tricks")
@pytest.mark.parametrize(("wound", "left"), [(5, 1), (6, 0)])
def test_a_decapitating_blow_kills_on_a_six(wound, left):
    brawl = Brawl()
    victim = brawl.squad("north", dummy(wounds=9, toughness=4, rules=BRAVE), [SOUTH])
    brawl.squad("south", trooper(troop="Bloodthirster"), [north_of(SOUTH, 0, 60 / 25.4)])
    brawl.begin("assault", dice=[6, 1, 1, 1, 1, 1, wound])
    assert brawl.count(victim) == left


@pytest.mark.rule("squads.daemon-tricks")
def test_screamers_slash_a_unit_that_they_boost_over():
    brawl = Brawl()
    screamers = brawl.squad("south", "Screamer", line(SOUTH, 2, (3, 0)))
    target = brawl.squad("north", PLATED, [(20, 26)])
    brawl.begin("shooting")
    brawl.drag(screamers, 0, 12, key="run", dice=[3, 3, 2, 1])
    assert brawl.wounds_lost(target) == 1


@pytest.mark.rule("squads.daemon-tricks")
def test_each_horror_slain_in_a_fight_hits_back_even_if_it_was_the_last():
    brawl = Brawl()
    south = brawl.squad("south", trooper(rules=BRAVE, attacks=2), [SOUTH])
    spots = [NORTH, (20 + BASE, 20)]
    brawl.squad("north", dummy(troop="Pink Horror"), spots, name="Horrors")
    brawl.begin("assault", dice=[6, 6, 6, 6, 2, 2, 4, 5, 1])
    assert blows(brawl, "Horrors") == ["Initiative 1, 2 hits, wound 5+"]
    assert brawl.count(south) == 0
