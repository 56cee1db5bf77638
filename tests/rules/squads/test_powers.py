import pytest

from engine.rules.squads.status import Arrived
from engine.rules.squads.traits import has
from engine.rules.squads.wounds import saves_of
from engine.table.geometry import Point
from tests.platoon import line, model
from tests.rules.squads.brawl import KILL, MISS, NORTH, SOUTH, Brawl, dummy, trooper

SURE = [4, 5, 6]
"""Enough for any power, with no double, and more than one die can deny."""
ON_THE_SPOT = [6, 1]
MASTER = model("Lord of Change", "Psyker (3)")
TOUGH = dummy(wounds=10, rules=["Fearless"])


def ward(brawl, unit):
    return saves_of(brawl.game, brawl.unit(unit), brawl.unit(unit).models[0]).invulnerable


def adept(brawl, *powers, kind=None, at=SOUTH):
    kind = kind or trooper(rules=["Psyker (2)"])
    return brawl.squad("south", kind, [at], name="Adept", powers=powers)


def conjuring(power, cost=3, kind=MASTER, models=1, friend=None):
    brawl = Brawl()
    unit = brawl.squad("south", kind, line(SOUTH, models), name="Adept", powers=[power])
    if friend:
        brawl.squad("south", friend, line((24, 20), 5), name="Friends")
    brawl.squad("north", dummy(), [(60, 40)])
    brawl.begin("psychic", dice=[1 + (models > 1)])
    return brawl, unit, f"{power} {cost}"


def labels(brawl):
    return {offer.label for offer in brawl.decision.offers}


def named(brawl, name):
    return next(unit for unit in brawl.game.units("south") if unit.name == name)


@pytest.mark.rule("squads.summoning")
def test_summoning_brings_a_pack():
    brawl, unit, power = conjuring("Summoning")
    brawl.cast(unit, power, SURE)
    assert labels(brawl) == {
        *("10 Bloodletters", "10 Pink Horrors", "10 Plaguebearers", "10 Daemonettes"),
        *("5 Flesh Hounds", "5 Seekers", "3 Flamers", "3 Nurglings"),
    }
    brawl.order("Bloodletters")
    brawl.order("land", None, Point(20, 30), dice=ON_THE_SPOT)
    assert len(named(brawl, "Bloodletters").models) == 10


@pytest.mark.rule("squads.conjure")
def test_the_conjured_deep_strike_within_range_and_cannot_conjure_that_turn():
    brawl = Brawl()
    unit = adept(brawl, "Summoning", "Force", kind=MASTER)
    brawl.squad("north", dummy(), [(60, 40)])
    brawl.begin("psychic", dice=[6])
    brawl.cast(unit, "Summoning 3", SURE)
    brawl.order("allow")
    brawl.order("Pink Horrors")
    assert "range" in brawl.refusal("land", None, Point(20, 34))
    brawl.order("land", None, Point(20, 33), dice=[*ON_THE_SPOT, 1])
    horrors = named(brawl, "Pink Horrors")
    assert horrors.has(Arrived)
    assert "conjured this turn" in brawl.refusal("Summoning 3", horrors.id)
    assert brawl.refusal("Cursed Earth 1", horrors.id) is None


@pytest.mark.rule("squads.incursion")
def test_incursion_brings_three_beasts():
    brawl, unit, power = conjuring("Incursion")
    brawl.cast(unit, power, SURE)
    assert labels(brawl) == {"3 Bloodcrushers", "3 Screamers", "3 Plague Drones", "3 Fiends"}
    brawl.order("Fiends")
    brawl.order("land", None, Point(20, 30), dice=ON_THE_SPOT)
    assert len(named(brawl, "Fiends").models) == 3


@pytest.mark.rule("squads.sacrifice")
def test_sacrifice_brings_a_herald_for_the_cheapest_wound_nearby():
    brawl, unit, power = conjuring("Sacrifice", 1, friend="Daemonette")
    brawl.cast(unit, power, SURE)
    assert {label.split()[0] for label in labels(brawl)} == {"Herald"}
    brawl.order("Herald of Khorne")
    assert "range" in brawl.refusal("land", None, Point(20, 28))
    brawl.order("land", None, Point(20, 26), dice=ON_THE_SPOT)
    assert (len(named(brawl, "Friends").models), brawl.wounds_lost(unit)) == (4, 0)
    assert named(brawl, "Herald of Khorne")


@pytest.mark.rule("squads.sacrifice", "squads.brotherhood")
def test_a_brotherhood_does_not_escape_perils_by_sacrificing_its_caster():
    brawl, unit, power = conjuring("Sacrifice", 1, "Pink Horror", models=2)
    brawl.cast(unit, power, [6, 6, 4])
    brawl.order("Herald of Khorne")
    brawl.order("land", None, Point(21, 25), dice=[*ON_THE_SPOT, 4])
    assert brawl.count(unit) == 0


@pytest.mark.rule("squads.possession")
def test_possession_trades_a_whole_brotherhood_for_a_greater_daemon():
    brawl, unit, power = conjuring("Possession", kind="Pink Horror", models=4)
    brawl.cast(unit, power, SURE)
    greater = {"Bloodthirster", "Lord of Change", "Great Unclean One", "Keeper of Secrets"}
    assert labels(brawl) == greater
    brawl.order("Bloodthirster")
    brawl.order("land", None, Point(23, 23), dice=ON_THE_SPOT)
    assert [unit.name for unit in brawl.game.units("south")] == ["Bloodthirster"]


@pytest.mark.rule("squads.possession")
def test_failing_possession_brings_perils():
    brawl, unit, power = conjuring("Possession")
    brawl.cast(unit, power, [1, 2, 3], then=[4])
    assert brawl.wounds_lost(unit) == 1


@pytest.mark.rule("squads.cursed-earth")
def test_cursed_earth_wards_daemons_nearby_and_stops_their_scatter():
    brawl = Brawl()
    unit = adept(brawl, "Cursed Earth", "Incursion", kind=MASTER)
    near, far = (brawl.squad("south", "Fury", [(x, 20)]) for x in (33, 35))
    brawl.squad("north", dummy(), [(60, 40)])
    brawl.begin("psychic", dice=[2])
    brawl.cast(unit, "Cursed Earth 1", [4])
    brawl.order("allow")
    assert (ward(brawl, unit), ward(brawl, near), ward(brawl, far)) == (4, 4, 5)
    brawl.cast(unit, "Incursion 3", SURE)
    brawl.order("Fiends")
    brawl.order("land", None, Point(20, 30))
    assert named(brawl, "Fiends").models[0].at == (20, 30)


@pytest.mark.rule("squads.banishment")
def test_banishment_worsens_a_daemons_ward():
    brawl = Brawl()
    unit = adept(brawl, "Banishment")
    daemon = brawl.squad("north", "Fury", [(20, 44)])
    beyond = brawl.squad("north", "Fury", [(46, 20)])
    mortal = brawl.squad("north", "Company Commander", [(25, 25)])
    brawl.begin("psychic", dice=[1])
    assert "out of range" in brawl.refusal("Banishment 1", unit, beyond)
    assert "only on Daemons" in brawl.refusal("Banishment 1", unit, mortal)
    brawl.cast(unit, "Banishment 1", SURE, daemon)
    assert ward(brawl, daemon) == 6


@pytest.mark.rule("squads.hammerhand", "squads.profile")
@pytest.mark.parametrize(
    ("kind", "attacks", "toughness"),
    [(("Sergeant",), 3, 5), (("Platoon Commander", "Power fist"), 2, 8)],
)
def test_hammerhand_adds_two_strength_after_any_doubling(kind, attacks, toughness):
    brawl = Brawl()
    unit = adept(brawl, "Hammerhand", kind=model(*kind, rules=["Psyker (2)"]))
    brawl.squad("north", dummy(toughness=toughness), [NORTH])
    brawl.begin("psychic", "assault", dice=[1])
    brawl.cast(unit, "Hammerhand 1", SURE, then=MISS * attacks)
    assert "wound 4+" in brawl.details("squads.attacks")[0]


@pytest.mark.rule("squads.sanctuary")
def test_sanctuary_wards_the_unit_and_endangers_daemons():
    brawl = Brawl()
    unit = adept(brawl, "Sanctuary")
    daemon = brawl.squad("north", "Daemonette", [(20, 35)])
    brawl.begin("psychic", dice=[1])
    brawl.cast(unit, "Sanctuary 1", SURE)
    assert ward(brawl, unit) == 6
    brawl.go_on()
    brawl.drag(daemon, 0, -4, dice=[4, 4, 1, 1])
    assert brawl.told("squads.dangerous-terrain") and brawl.count(daemon) == 0


@pytest.mark.rule("squads.cleansing-flame")
def test_cleansing_flame_burns_every_enemy_in_range_even_in_a_fight():
    brawl = Brawl()
    unit = adept(brawl, "Cleansing Flame")
    free = brawl.squad("north", dummy(wounds=9, rules=["Shrouded"]), [(20, 29)])
    locked = brawl.squad("north", TOUGH, [(26, NORTH[1])])
    brawl.squad("south", dummy(), [(26, 20)])
    far = brawl.squad("north", TOUGH, [(9, 20)])
    brawl.begin("psychic", dice=[1])
    brawl.cast(unit, "Cleansing Flame 2", SURE, then=[1, 2, 2, 2, 1, 1, 1, 2, 1])
    assert [brawl.wounds_lost(enemy) for enemy in (free, locked, far)] == [2, 1, 0]
    assert has(brawl.game, brawl.unit(free), "Ablaze")


@pytest.mark.rule("squads.cleansing-flame", "squads.deny")
def test_the_best_placed_victim_of_cleansing_flame_denies_it():
    brawl = Brawl()
    unit = adept(brawl, "Cleansing Flame")
    brawl.squad("north", "Flesh Hound", [(20, 27)])
    brawl.begin("psychic", dice=[2])
    brawl.cast(unit, "Cleansing Flame 2", [4, 5])
    brawl.order("deny", None, 2, dice=[4, 4])
    assert not brawl.told("squads.cleansing-flame")


@pytest.mark.rule("squads.prescience")
def test_prescience_lets_a_unit_in_range_reroll_its_misses():
    brawl = Brawl()
    unit = adept(brawl, "Prescience")
    near, far = (brawl.squad("south", "Guardsman", [(x, 20)]) for x in (32, 34))
    target = brawl.squad("north", dummy(), [(32, 40)])
    brawl.begin("psychic", "shooting", dice=[1])
    assert "out of range" in brawl.refusal("Prescience 2", unit, far)
    brawl.cast(unit, "Prescience 2", SURE, near)
    brawl.order("shoot", near, target, dice=[2, *KILL])
    assert brawl.count(target) == 0


@pytest.mark.rule("squads.flickering-fire")
@pytest.mark.parametrize("charges", [1, 2, 3])
def test_flickering_fire_has_a_die_more_for_each_charge_and_is_warpflame(charges):
    brawl = Brawl()
    unit = adept(brawl, "Flickering Fire", kind="Herald of Tzeentch")
    target = brawl.squad("north", dummy(troop="Company Commander"), [(20, 44)])
    brawl.begin("psychic", dice=[2])
    shots = [1] * (charges + 1)
    then = [*shots, 3, *MISS * charges, 2, 1, 1]
    brawl.cast(unit, f"Flickering Fire {charges}", SURE, target, then=then)
    assert brawl.wounds_lost(target) == 1
    assert brawl.told("squads.warpflame")


@pytest.mark.rule("squads.force")
@pytest.mark.parametrize(("dice", "left"), [(SURE, 0), ([1, 2, 3], 1)])
def test_force_makes_force_weapons_kill_outright(dice, left):
    brawl = Brawl()
    unit = adept(brawl, "Force", kind=model("Primaris Psyker", "Psyker (2)"))
    target = brawl.squad("north", TOUGH, [NORTH])
    brawl.begin("psychic", "assault", dice=[1])
    brawl.cast(unit, "Force 1", dice, then=[6, 1, 1, 1, 6])
    assert brawl.count(target) == left
