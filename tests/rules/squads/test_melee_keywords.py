from dataclasses import replace

import pytest

from tests.rules.squads.brawl import KILL, MISS, Brawl, dummy, trooper

TOUGH = dummy(wounds=10, rules=["Fearless"])


def charge(kind, dice, gap=3, target=TOUGH):
    brawl = Brawl()
    south, north = brawl.pair(kind, target, gap)
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=dice)
    return brawl, north


def fight(kind, dice, target=TOUGH, phases=("assault",)):
    brawl = Brawl()
    _, north = brawl.pair(kind, target)
    brawl.begin(*phases, dice=dice)
    return brawl, north


def blows(brawl, who="South"):
    return [e.detail for e in brawl.entries("squads.attacks") if e.text.startswith(who)]


@pytest.mark.rule("squads.charge-keywords")
@pytest.mark.parametrize("dice", [[5, 1, 3], [2, 2, 4, 4], [4, 4]])
def test_fleet_rerolls_the_dice_of_a_charge_that_would_fail(dice):
    brawl, _ = charge(dummy(rules=["Fleet"]), [*dice, *MISS], gap=8)
    assert brawl.told("squads.charge") == ["South reaches North"]


@pytest.mark.rule("squads.charge-keywords")
def test_furious_charge_adds_strength_only_on_an_orderly_charge():
    kind = dummy(rules=["Furious Charge"], attacks=1)
    assert "wound 3+" in blows(charge(kind, [3, 3, 1, 1])[0])[0]
    assert "wound 4+" in blows(fight(kind, MISS)[0])[0]
    slimy = dummy(rules=["Slime Trail"])
    assert "wound 4+" in blows(charge(kind, [3, 3, 1], target=slimy)[0])[0]


@pytest.mark.rule("squads.charge-keywords")
def test_hammer_of_wrath_is_one_automatic_hit_at_base_strength():
    kind = dummy(rules=["Hammer of Wrath", "Furious Charge", "Smash"], strength=4)
    brawl, north = charge(kind, [3, 3, 3, 4, *MISS])
    assert blows(brawl)[0] == "Initiative 10, 1 hit, wound 3+"
    assert brawl.wounds_lost(north) == 1
    assert len(blows(fight(kind, MISS)[0])) == 1


@pytest.mark.rule("squads.charge-keywords")
def test_hatred_rerolls_misses_in_the_first_round_only():
    brawl, north = charge(dummy(rules=["Hatred"]), [3, 3, 2, *KILL])
    assert brawl.wounds_lost(north) == 1
    brawl, north = fight(trooper(rules=["Hatred"]), [2])
    assert brawl.wounds_lost(north) == 0


@pytest.mark.rule("squads.charge-keywords")
def test_preferred_enemy_rerolls_ones_against_its_foe():
    brawl, north = fight(trooper(rules=["Preferred Enemy"], attacks=2), [1, 2, 4, 1, 4, 1])
    assert brawl.wounds_lost(north) == 1
    brawl, north = fight(trooper(rules=["Preferred Enemy (Daemon)"]), [1])
    assert brawl.wounds_lost(north) == 0


@pytest.mark.rule("squads.melee-keywords")
def test_smash_ignores_armour_and_doubles_strength_when_that_does_more():
    brawl, north = fight(trooper(rules=["Smash"], attacks=3), [6, 1, 1, 6])
    assert blows(brawl) == ["Initiative 3, 3 attacks, hit 4+, wound 4+, AP2"]
    assert brawl.wounds_lost(north) == 1
    brawl, _ = fight(trooper(rules=["Smash"], attacks=3), MISS, dummy(toughness=7))
    assert blows(brawl) == ["Initiative 3, 1 attack, hit 4+, wound 5+, AP2"]


@pytest.mark.rule("squads.melee-keywords")
def test_an_unwieldy_weapon_strikes_last():
    brawl, _ = fight(trooper("Power axe", troop="Sergeant"), MISS * 3)
    assert blows(brawl)[0].startswith("Initiative 1, 3 attacks")


@pytest.mark.rule("squads.melee-keywords")
def test_a_specialist_weapon_pairs_only_with_another():
    brawl, _ = fight(trooper("Power fist", troop="Platoon Commander"), MISS * 2)
    assert blows(brawl)[0].startswith("Initiative 1, 2 attacks")
    brawl = Brawl()
    south, _ = brawl.pair(trooper("Power fist", troop="Platoon Commander"), TOUGH)
    brawl.stage(lambda game: give_a_second_fist(game, game.unit(south)))
    brawl.begin("assault", dice=MISS * 3)
    assert blows(brawl)[0].startswith("Initiative 1, 3 attacks")


def give_a_second_fist(game, unit):
    (officer,) = unit.models
    sheet = officer.troop.datasheet
    fists = tuple(weapon for weapon in sheet.weapons if weapon.name == "Power fist") * 2
    troop = replace(officer.troop, datasheet=sheet.model_copy(update={"weapons": fists}))
    game.change_model(unit.id, replace(officer, troop=troop))


@pytest.mark.rule("squads.melee-keywords")
def test_concussion_lasts_through_the_next_assault_phase():
    maul = trooper("Power maul", troop="Sergeant", attacks=0)
    victim = trooper(wounds=3, initiative=5, rules=["Fearless"])
    brawl, _ = fight(maul, [*MISS, 6, 6], victim)
    brawl.match.force_dice([1] * 40)
    while len(blows(brawl, "North")) < 3:
        brawl.match.answer(brawl.decision.default)
    steps = [detail.split(",")[0] for detail in blows(brawl, "North")[:3]]
    assert steps == ["Initiative 5", "Initiative 1", "Initiative 5"]
