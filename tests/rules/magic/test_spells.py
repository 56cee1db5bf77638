"""Each spell, cast by a regiment's wizard."""

from dataclasses import replace

import pytest

from engine.rules.regiments.charge_reach import charge_range
from engine.storage.armies import armoury
from engine.table.geometry import Point
from tests.fights import FAIL
from tests.rules.regiments.parade import ahead

pytestmark = pytest.mark.rule("regiments.lores")


def duel(coven, spell, reds=None, blues=None):
    """A Mage behind one Red and one Blue who are in combat, and who never break."""
    red = coven.reds(1, **{"rules": ["Unbreakable"], "wounds": 3} | (reds or {}))
    blue = coven.blues(1, **{"rules": ["Unbreakable"], "wounds": 3, "attacks": 0} | (blues or {}))
    coven.attack(red, blue)
    coven.mage(spell, at=(36, 14))
    coven.gather("combat")
    return red, blue


def hurt(coven, unit):
    return sum(model.wounds_lost for model in coven.unit(unit).models)


def test_three_lores_cover_every_type_of_spell():
    lores = armoury().arcana.lores
    assert [len(lore.spells) for lore in lores] == [7, 7, 7]
    assert len({spell.kind for lore in lores for spell in lore.spells}) == 5
    assert len({spell.text for lore in lores for spell in lore.spells}) == 21


@pytest.mark.rule("regiments.fireball")
@pytest.mark.parametrize(("boost", "value", "reach"), [(0, 5, 24), (1, 10, 36), (2, 18, 48)])
def test_fireball_grows_with_its_casting_value(coven, boost, value, reach):
    coven.mage("fireball", at=(5, 24), facing=0)
    near = coven.dummies(10, at=(4.9 + reach, 22), facing=180, rules=["Regeneration"], files=1)
    far = coven.dummies(1, "Far", at=(5.1 + reach, 27), facing=180)
    coven.gather()
    assert coven.offer(*coven.spell("fireball", boost)).label.startswith(f"Fireball {value}+")
    assert coven.bar("fireball", far, boost=boost).startswith("Out of range")
    coven.cast("fireball", near, [2] * (boost + 1) + [3, 2] * (boost + 1), boost=boost)
    assert coven.left(near) == 10 - (boost + 1)


def test_kindled_blades_strike_harder_and_burn(coven):
    red, blue = duel(coven, "kindled-blades", blues={"rules": ["Unbreakable", "Regeneration"]})
    coven.cast("kindled-blades", red, [4, 3])
    assert hurt(coven, blue) == 1


def test_a_mantle_of_embers_burns_enemies_in_contact(coven):
    red, blue = duel(coven, "mantle-of-embers", reds={"attacks": 0})
    coven.cast("mantle-of-embers", red, [1, 2, 4, 4, 3])
    assert (hurt(coven, red), hurt(coven, blue)) == (0, 2)


def test_running_flame_hits_for_each_rank(coven):
    coven.mage("running-flame")
    foes = coven.dummies(11)
    coven.gather()
    coven.cast("running-flame", foes, [1, 3, 6, *[3] * 6])
    assert coven.left(foes) == 5


def test_choking_smoke_stops_shooting_and_magic_missiles(coven):
    coven.mage("choking-smoke")
    bows = coven.dummies(kit=["bow"])
    coven.dummies(1, "Picket", kit=["bow"], at=(20, 20))
    rival = coven.rival("fireball", "running-flame", host=bows)
    coven.gather()
    coven.cast("choking-smoke", bows)
    coven.next_magic("north")
    assert coven.bar("fireball", coven.caster, by=rival) == "It is lost in Choking Smoke."
    assert coven.bar("running-flame", coven.caster, by=rival) is None
    coven.order("done")
    assert coven.refusal("shoot", bows, coven.caster) == "It is lost in Choking Smoke."


def test_a_bed_of_coals_burns_every_model_at_the_first_step(coven):
    coven.mage("bed-of-coals")
    foes = coven.dummies()
    coven.gather()
    coven.cast("bed-of-coals", foes)
    while coven.game.state.phase != "moves":
        coven.go_on()
    coven.order("move", foes, ahead(coven, foes, 1), dice=[4, 4, 3, 3, 3])
    coven.order("move", foes, ahead(coven, foes, 1))
    assert (coven.left(foes), coven.spells_on(foes)) == (3, [])


@pytest.mark.parametrize(("boost", "lost"), [(0, 1), (1, 0)])
def test_the_shield_of_dawn_is_a_ward(coven, boost, lost):
    red, _ = duel(coven, "shield-of-dawn", reds={"attacks": 0}, blues={"attacks": 2})
    coven.cast("shield-of-dawn", red, [4, 4, 4, 4, 5, 4], boost=boost)
    assert hurt(coven, red) == lost


def test_stout_hearts_know_no_fear(coven):
    fearsome = {"rules": ["Unbreakable", "Fear"]}
    red, _ = duel(coven, "stout-hearts", reds={"rules": []}, blues=fearsome)
    coven.cast("stout-hearts", red, [1])
    assert coven.entries("regiments.fear") == []


@pytest.mark.parametrize(("rules", "dice"), [([], 1), (["Undead"], 2), (["Daemonic"], 2)])
def test_searing_glare_is_worse_for_the_unholy(coven, rules, dice):
    coven.mage("searing-glare")
    foes = coven.dummies(rules=rules)
    coven.gather()
    coven.cast("searing-glare", foes, [2] * dice + [1, 1] * dice)
    assert coven.working("regiments.searing-glare")[0].startswith(f"{2 * dice} hits at Strength 4")


def test_mending_light_heals_the_living(coven):
    coven.mage("mending-light")
    ogre = coven.reds(1, wounds=4, at=(36, 10))

    def wound(game):
        (model,) = game.unit(ogre).models
        game.change_model(ogre, replace(model, wounds_lost=3))

    coven.stage(wound)
    coven.gather()
    assert coven.bar("mending-light", coven.caster) == "Nobody there has a wound to mend."
    coven.cast("mending-light", ogre, [4])
    assert hurt(coven, ogre) == 1


def test_unseen_fetters_halve_moves_and_charges(coven):
    mage, foes = coven.mage("unseen-fetters"), coven.dummies()
    coven.gather()
    coven.cast("unseen-fetters", foes)
    assert charge_range(coven.game, coven.unit(foes), coven.unit(mage)).movement == 2
    while coven.game.state.phase != "moves":
        coven.go_on()
    assert coven.offer("move", foes).ask.walk_left == 2


@pytest.mark.parametrize(("boost", "needed"), [(0, 5), (1, 6)])
def test_oaken_hide_is_harder_to_wound(coven, boost, needed):
    red, _ = duel(coven, "oaken-hide", reds={"attacks": 0}, blues={"attacks": 1})
    coven.cast("oaken-hide", red, [4, needed - 1], boost=boost)
    assert coven.working() == [f"1 attack, hit 4+, wound {needed}+"]


def test_the_reckoning_picks_a_character_out_of_his_unit(coven):
    coven.mage("the-reckoning")
    foes, plain = coven.dummies(10), coven.dummies(name="Plain", at=(37, 20))
    hero = coven.hero(foes, kit=["full plate"])
    coven.gather()
    assert coven.bar("the-reckoning", plain) == "It needs a character, or a lone model."
    coven.cast("the-reckoning", foes, [3, 3, 3])
    assert (coven.unit(hero).whereabouts, coven.left(foes)) == ("gone", 10)


def test_a_fickle_bolt_rolls_its_strength(coven):
    coven.mage("fickle-bolt")
    foes = coven.dummies()
    coven.gather()
    coven.cast("fickle-bolt", foes, [2, 4, 2, 1])
    assert coven.working("regiments.fickle-bolt") == ["2 hits at Strength 5, wound 2+"]


def test_borrowed_fury_costs_blood_and_adds_an_attack(coven):
    red, _ = duel(coven, "borrowed-fury", reds={"kit": ["full plate"]})
    coven.cast("borrowed-fury", red, [1, 4, 1, 1])
    assert (hurt(coven, red), coven.working()) == (1, ["2 attacks, hit 4+"])


def test_creeping_rust_worsens_armour(coven):
    _, blue = duel(coven, "creeping-rust", blues={"kit": ["full plate"]})
    coven.cast("creeping-rust", blue, [4, 4, 5])
    assert coven.working() == ["1 attack, hit 4+, wound 4+, save 6+"]


def test_leaden_sleep_strikes_last(coven):
    _, blue = duel(coven, "leaden-sleep", blues={"attacks": 1, "initiative": 9})
    coven.cast("leaden-sleep", blue, [1, 1])
    assert [text.split()[0] for text in coven.told("regiments.melee-to-hit")] == ["Reds", "Blues"]


@pytest.mark.parametrize(("wounds", "gained"), [(0, 0), (1, 1), (3, 2)])
def test_soul_tithe_turns_wounds_into_power(coven, wounds, gained):
    coven.mage("soul-tithe", "fickle-bolt")
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("soul-tithe", foes, [5, 5, 5])
    coven.order("allow", dice=[1, 2, *[4] * wounds, *[1] * (3 - wounds)])
    assert coven.pools == (9 + gained, 6)


def test_wasting_breath_tests_the_toughness_of_all_beneath_it(coven):
    coven.mage("wasting-breath")
    foes = coven.dummies(3, kit=["full plate"], toughness=4)
    coven.gather()
    coven.cast("wasting-breath", foes, [4, 5, 6])
    assert coven.left(foes) == 1


def test_the_hungering_maw_hunts_the_nearest_unit_and_tests_initiative(coven):
    coven.mage("hungering-maw")
    prey = coven.dummies(2, at=(35, 20), facing=180, kit=["full plate"], initiative=2)
    coven.gather()
    coven.cast("hungering-maw", Point(30, 20))
    coven.next_magic("north")
    coven.order("done", dice=[3, 2, 3])
    assert coven.vortex_spots == [pytest.approx((36, 20))]
    assert coven.left(prey) == 1


def test_heavy_losses_to_a_spell_cause_panic(coven):
    coven.mage("fireball")
    foes = coven.blues(4)
    coven.gather()
    coven.cast("fireball", foes, [1, 6, *FAIL, 1, 1])
    assert coven.told("regiments.panic") == ["Blues panic after heavy losses"]


@pytest.mark.rule("regiments.regeneration")
@pytest.mark.parametrize(
    ("rules", "ward"), [(["Magic Resistance (2)"], 5), (["Magic Resistance (1)", "Ward (5+)"], 4)]
)
def test_magic_resistance_improves_the_ward_against_spells(coven, rules, ward):
    coven.mage("fireball")
    foes = coven.dummies(rules=rules)
    coven.gather()
    coven.cast("fireball", foes, [2, 6, 6, ward, ward - 1])
    assert coven.left(foes) == 4


def test_magic_resistance_is_no_help_against_blows(coven):
    red, blue = duel(
        coven, "stout-hearts", blues={"rules": ["Unbreakable", "Magic Resistance (3)"]}
    )
    coven.cast("stout-hearts", red, [4, 4])
    assert hurt(coven, blue) == 1


def test_unseen_fetters_shorten_a_reform(coven):
    coven.mage("unseen-fetters")
    foes = coven.dummies(12, files=12)
    coven.gather()
    coven.cast("unseen-fetters", foes)
    while coven.game.state.phase != "moves":
        coven.go_on()
    side_on = coven.unit(foes).centred(coven.unit(foes).centre, 0)
    assert coven.refusal("reform", foes, side_on) == 'No model may go further than 4" in a reform.'


def test_borrowed_fury_adds_an_attack_for_each_of_a_machines_crew(coven):
    gun = coven.add("south", "Great Cannon", at=(30, 16))
    coven.attack(coven.dummies(1, at=None), gun)
    coven.mage("borrowed-fury", at=(36, 14))
    coven.gather("combat")
    coven.cast("borrowed-fury", gun, [1, 1, *[1] * 6])
    assert coven.working() == ["6 attacks, hit 4+"]


def test_turning_on_the_spot_is_safe_on_a_bed_of_coals(coven):
    coven.mage("bed-of-coals")
    foe = coven.dummies(1)
    coven.gather()
    coven.cast("bed-of-coals", foe)
    while coven.game.state.phase != "moves":
        coven.go_on()
    coven.order("move", foe, coven.unit(foe).centred(coven.unit(foe).centre, 0))
    assert coven.spells_on(foe) == ["bed-of-coals"]


@pytest.mark.parametrize(
    ("spell", "dice", "riders"),
    [
        ("kindled-blades", [6, 1], "1 attack, hit 4+, wound 3+"),
        ("borrowed-fury", [1, 1, 1, 1], "2 attacks, hit 4+"),
    ],
)
def test_a_steed_gains_nothing_from_its_riders_spell(coven, spell, dice, riders):
    red, _ = duel(coven, spell, reds={"troop": "Marauder Horsemen"})
    coven.cast(spell, red, [*dice, 6, 1])
    assert coven.working() == [riders, "1 attack, hit 4+, wound 4+"]
