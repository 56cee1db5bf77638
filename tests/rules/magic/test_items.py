"""Each magic item, in a battle of regiments."""

from dataclasses import replace

import pytest

from engine.armies.lists import Role
from engine.core.cards import card_of
from engine.core.decisions import Answer
from engine.rules.regiments.characters import join
from engine.storage.armies import armoury, listings
from tests.fights import PASS
from tests.rules.magic.coven import Coven

pytestmark = pytest.mark.rule("regiments.lores")

STANDARD = ["standard"]


def champion(coven, item, *dice, blue=None, **hero):
    """Fight a round between a lone Hero in Chaos armour and one Blue, who never break."""
    profile = listings()["Chaos Marauders"].profile._replace(**{"wounds": 2} | hero)
    pick = {"name": "Hero", "items": [item]}
    rules = (*next(i for i in armoury().arcana.items if i.name == item).rules, "Unbreakable")
    red = coven.add("south", "Exalted Hero", changes={"profile": profile, "rules": rules}, **pick)
    foe = coven.blues(1, **{"rules": ["Unbreakable"], "wounds": 4, "attacks": 0} | (blue or {}))
    coven.attack(red, foe)
    coven.fight(*dice)
    return coven.unit(foe)


def flagged(coven, banner, **more):
    return coven.reds(command=STANDARD, items=[banner], **more)


def test_there_are_about_twenty_items_of_every_kind():
    items = armoury().arcana.items
    assert len({item.effect for item in items}) == len(items) >= 20
    assert len({item.kind for item in items}) == 5


@pytest.mark.parametrize(
    ("item", "dice", "working"),
    [
        ("Oxfeller", [4, 1], "1 attack, hit 4+, wound 2+"),
        ("Duellist's Friend", [2], "1 attack, hit 3+"),
        ("Mailsplitter", [4, 4], "1 attack, hit 4+, wound 4+"),
    ],
)
def test_weapons_that_change_a_roll(coven, item, dice, working):
    champion(coven, item, *dice, blue={"kit": ["full plate"]})
    assert coven.working() == [working]


def test_the_quicksilver_sabre_strikes_first(coven):
    champion(coven, "Quicksilver Sabre", 1, 1, blue={"attacks": 1, "initiative": 9})
    assert coven.told("regiments.melee-to-hit")[0].startswith("Hero strikes")


def test_the_headsmans_due_slays_outright(coven):
    assert not champion(coven, "Headsman's Due", 4, 6).is_on_table


def test_giantbane_multiplies_wounds(coven):
    assert champion(coven, "Giantbane", 4, 4, 6).models[0].wounds == 1


@pytest.mark.parametrize(
    ("item", "dice", "working"),
    [
        ("Anvil Plate", [4, 4, 3], "1 attack, hit 4+, wound 4+, save 3+"),
        ("Mirror Shield", [5, 4, 3], "1 attack, hit 5+, wound 4+, save 3+"),
        ("Girdle of the Bear", [4, 4], "1 attack, hit 4+, wound 5+"),
        ("Saint's Knuckle", [4, 4, 1, 4], "1 attack, hit 4+, wound 4+, save 4+, ward 4+"),
        ("Salamander Helm", [4, 4, 1], "1 attack, hit 4+, wound 4+, save 4+"),
    ],
)
def test_what_protects_against_blows(coven, item, dice, working):
    champion(coven, item, *dice, attacks=0, blue={"attacks": 1})
    assert coven.working() == [working]


def test_the_gallows_mask_causes_fear(coven):
    champion(coven, "Gallows Mask", *PASS, attacks=0, blue={"rules": []})
    assert coven.told("regiments.fear") == ["Blues is not afraid of Hero"]


def test_the_salamander_helm_wards_off_fire(coven):
    coven.mage("fireball")
    hero = coven.add("north", "Exalted Hero", at=(30, 20), items=["Salamander Helm"])
    coven.gather()
    coven.cast("fireball", hero, [1, 4, 1, 2])
    assert coven.working("regiments.fireball")[0].endswith("ward 2+")


def test_the_cold_iron_nail_protects_its_bearers_unit(coven):
    coven.mage("fireball")
    foes, hero = coven.dummies(), coven.add("north", "Exalted Hero", items=["Cold Iron Nail"])
    coven.stage(lambda game: join(game, game.any_unit(hero), foes))
    coven.gather()
    coven.cast("fireball", foes, [2, 6, 6, 5, 4])
    assert len(coven.unit(foes).troopers) == 4


@pytest.mark.parametrize(("face", "wounds"), [(3, 1), (4, 2)])
def test_the_stags_heart_may_mend_a_wound(coven, face, wounds):
    hero = coven.add("south", "Exalted Hero", at=(30, 10), items=["Stag's Heart"])
    coven.stage(lambda g: g.change_model(hero, replace(g.unit(hero).models[0], wounds_lost=1)))
    coven.begin("magic", dice=[face])
    assert coven.unit(hero).models[0].wounds == wounds


def test_the_scroll_dispels_once_without_dice(coven):
    coven.mage("fireball", "choking-smoke")
    rival, foes = coven.rival(items=["Scroll of Unsaying"]), coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, [5, 5])
    coven.order("scroll")
    assert (coven.entries("regiments.fireball"), coven.pools) == ([], (10, 6))
    coven.roll_for("choking-smoke", foes, [5, 5])
    assert coven.offer("scroll") is None
    assert card_of(coven.game, coven.unit(rival)).notes[-1].text == "Scroll of Unsaying: used up."


def test_the_storm_jar_adds_power_once(coven):
    mage = coven.mage("fireball", items=["Storm Jar"])
    coven.dummies()
    coven.gather(winds=[1, 2])
    coven.order("jar", mage, dice=[6])
    assert (coven.pools, coven.offer("jar", mage)) == ((7, 2), None)


def test_the_storm_jar_keeps_no_idle_phase_open(coven):
    coven.mage("fireball", items=["Storm Jar"])
    coven.gather(winds=[1, 2])
    assert coven.is_paused


def test_the_rowan_staff_helps_to_dispel(coven):
    coven.mage("fireball"), coven.rival(items=["Rowan Staff"])
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, [4])
    coven.order("dispel", value=1, dice=[3])
    assert coven.working("regiments.dispel") == ["3 + 3, needing 6"]


def test_the_copper_anklet_earths_only_the_first_miscast(coven):
    coven.mage("choking-smoke", "bed-of-coals", items=["Copper Anklet"])
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("choking-smoke", foes, [6, 6])
    assert coven.texts()[-1] == "Mage's anklet earths the miscast"
    coven.roll_for("bed-of-coals", foes, [6, 6], then=[3, 4, 1])
    assert len(coven.entries("regiments.miscast")) == 2


@pytest.mark.parametrize(("bearer_lives", "inches"), [(True, 5), (False, 4)])
def test_the_long_road_banner_adds_movement_while_its_bearer_lives(coven, bearer_lives, inches):
    reds = flagged(coven, "Long Road Banner", at=(30, 10))
    if not bearer_lives:
        coven.stage(lambda game: game.change(reds, models=game.unit(reds).models[1:]))
    coven.begin("moves")
    assert coven.offer("move", reds).ask.walk_left == inches


@pytest.mark.parametrize(
    ("banner", "dice"), [("Long Road Banner", [2, 3]), ("Hunting Pennant", [1, 3, 3])]
)
def test_banners_that_lengthen_a_charge(coven, banner, dice):
    reds, blues = flagged(coven, banner, at=(30, 10)), coven.dummies()
    coven.begin("charges")
    coven.match.force_dice(dice)
    coven.match.answer(Answer("charge", reds, blues))
    while not coven.is_paused:
        coven.match.answer(coven.decision.default)
    coven.check_dice()
    assert coven.unit(reds).gap(coven.unit(blues)) == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize(
    ("banner", "test"),
    [("Oathbound Standard", "steadfast, Leadership, 7"), ("Veterans' Colours", "Leadership, 6")],
)
def test_banners_that_steady_a_beaten_unit(coven, banner, test):
    coven.attack(flagged(coven, banner, attacks=0), coven.dummies(20))
    coven.fight(*PASS)
    assert coven.working("regiments.break-test") == [f"{test} or less"]


def test_a_battle_standard_bearer_lends_his_banner_to_his_unit(coven):
    reds = coven.reds(at=(30, 10))
    coven.hero(reds, command=[Role.BATTLE_STANDARD], items=["Long Road Banner"])
    coven.begin("moves")
    assert coven.offer("move", reds).ask.walk_left == 5


def test_the_beacon_flag_stops_regeneration_by_blow_and_by_shot(coven):
    reds = flagged(coven, "Beacon Flag", models=1, kit=["bow"], at=(30, 10))
    trolls = coven.dummies(1, rules=["Regeneration"], wounds=3)
    coven.begin("shooting")
    coven.order("shoot", reds, trolls, dice=[6, 6])
    assert coven.unit(trolls).models[0].wounds == 2
    melee = Coven()
    melee.attack(flagged(melee, "Beacon Flag", models=1), melee.dummies(1, rules=["Regeneration"]))
    melee.fight(6, 6)
    assert melee.told("regiments.melee-to-hit") == ["Reds strikes Blues: slain"]


def test_a_steed_gains_nothing_from_its_riders_weapon(coven):
    horse = listings()["Marauder Horsemen"].parts
    changes = {"parts": horse, "rules": ("Unbreakable",)}
    hero = coven.add("south", "Exalted Hero", items=["Duellist's Friend"], changes=changes)
    coven.attack(hero, coven.dummies(1))
    coven.fight(*[1] * 5)
    assert coven.working() == ["4 attacks, hit 2+", "1 attack, hit 4+"]
