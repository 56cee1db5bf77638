import pytest

from engine.armies.lists import Role
from engine.armies.troops import Category, TroopType
from engine.rules.common.equipment import armour_save
from engine.storage.rosters.findings import Doubt
from engine.storage.rosters.written_stats import stat_line_in
from tests.storage.rosters.making import (
    MAN,
    SQUADS,
    built,
    entry,
    model,
    read,
    stats,
    trooper,
    unit,
    weapon,
)  # fmt: skip

GRUNT = "3 3 3 3 1 3 1 7 5+"


@pytest.mark.parametrize(
    ("text", "tally"),
    [
        ("Core\n1) 20 Spearmen: 100\n2. Mortar: 90", [("Spearmen", 20, 100), ("Mortar", 1, 90)]),
        ("RATS 2000\nH: Knifer - cloak\nC: 30 Clanrats", [("Knifer", 1, 0), ("Clanrats", 30, 120)]),
        ("1500 Marines\nHQ: Librarian - 65", [("Librarian", 1, 65)]),
        ("Spawn 50\nSubtotal: 50\nModels in army: 120", [("Spawn", 1, 50)]),
        ("5 Moth Riders @ 13 = 65", [("Moth Riders", 5, 65)]),
        ("19 Hammerers @ 270 Pts\n  1 Old Key @ [12] Pts", [("Hammerers", 19, 270)]),
        ("| Unit | Points |\n|---|--:|\n| Spawn | 50 |\n| **Total** | 50 |", [("Spawn", 1, 50)]),
        ("Unit,Points\nSpawn,50\nSubtotal,50", [("Spawn", 1, 50)]),
        ("Unit,Qty,Cost\nSpawn,1,50\nGoblins,40,3", [("Spawn", 1, 50), ("Goblins", 40, 120)]),
        ("Unit,Qty,Cost\nTrolls,3,35\nTotal,,105", [("Trolls", 3, 105)]),
        ("Troops\nScout Squad [55pts]\n. 4x Scout\n. Scout Sergeant", [("Scout Squad", 5, 55)]),
        ("Troops\nMoths [50pts]\n. 3x Moth: Sting\n. Moth Exarch", [("Moths", 4, 50)]),
        ("Troops\n12 Boyz + Trukk (ram) - 107", [("Boyz", 12, 77), ("Trukk (ram)", 1, 30)]),
        ("Moth King, Heavy armour - 534\nSpawn - 50", [("Moth King", 1, 534), ("Spawn", 1, 50)]),
        ("Lords: none\nCore\nNone\nRare\nSpawn 50", [("Spawn", 1, 50)]),
        (
            "20 Spearmen FC 130\n  Detachment: 5 Archers 35",
            [("Spearmen", 20, 130), ("Archers", 5, 35)],
        ),
        ("Troops\nMoth Guard (10) + Rhino - 185", [("Moth Guard", 10, 150), ("Rhino", 1, 35)]),
        ("Troops\nFen Moths [60pts]: 3x Moth Base", [("Fen Moths", 3, 60)]),
        ("Troops\n10 Tacticals in Rhino - 175", [("Tacticals", 10, 140), ("Rhino", 1, 35)]),
    ],
)
def test_ways_to_lay_a_list_out(text, tally):
    assert read(text).tally == tally


def first_of(text):
    return read(text).army.units[0]


def test_a_characters_name_may_give_his_level_or_his_banner():
    assert first_of("Goblin Shaman L2 - 90").troop.wizard.level == 2
    assert first_of("Orc Big Boss BSB - 80").command == (Role.BATTLE_STANDARD,)


def test_the_lore_of_beasts_is_not_a_mount():
    damsel = first_of("Damsel (lvl 2, Beasts), horse: 140").troop
    assert (damsel.type, damsel.wizard.lore.id) == (TroopType.CAVALRY, "warding")


def test_knights_on_foot_have_no_horses():
    knights = first_of("8 Knights of the Realm on Foot [88 pts]\n- Great weapons").troop
    assert (knights.type, knights.parts) == (TroopType.INFANTRY, ())
    assert (knights.melee.name, "Lance formation" in knights.notes) == ("great weapon", True)


def test_armour_that_is_a_hide_counts_once():
    saurus = first_of("20 Saurus Warriors [280 pts]\n- Heavy armour (Scaly skin)").troop
    assert (armour_save(saurus, {}, False), saurus.rules) == (4, ())


def test_magic_armour_is_armour():
    thane = first_of("Orc Warboss, Armour of Destiny - 165").troop
    assert (armour_save(thane, {}, False), thane.rules) == (5, ("Ward (4+)",))


def test_a_hide_with_no_value_has_the_usual_one_or_the_stated_save():
    def scaly(name):
        held = (stats(name, MAN, ArmourSave="3+"), "Scaly Skin", entry("Shield"), model(name, n=5))
        return built(unit(name, *held))[name].troop

    assert scaly("Saurus Warriors").rules == ("Scaly Skin (5+)",)
    assert armour_save(scaly("Newts"), {}, False) == 3


def test_what_play_has_no_use_for_is_still_told():
    reeve = entry("Champion", "Keen Eye", weapon("Long Rifle", '36"', "4"))
    arms = (entry("Halberd"), entry("Spear"), entry("Shield", "Spiked"))
    folk = built(unit("Folk", stats("Folk", MAN), model("Folk", n=5), reeve, *arms))["Folk"].troop
    assert folk.notes == ("Spiked", "Champion's Keen Eye", "Champion's Long Rifle", "spare spear")


def test_a_mount_may_have_no_movement_of_its_own():
    lines = (stats("Great Gong", "- - - 5 6 6 - - -"), stats("Gong Crew", "- 3 1 5 - - 4 D6 -"))
    army = built(model("Seer", stats("Seer", MAN), entry("Great Gong", *lines), under="Lords"))
    assert (army["Seer"].troop.profile, army["Seer"].troop.parts) == (
        (4, 3, 3, 3, 3, 1, 3, 1, 7),
        (),
    )
    assert [part.profile.attacks for part in army["Great Gong"].troop.parts] == [3]


def test_guns_named_like_their_unit_are_not_models():
    guns = entry("Fen Jezzail", weapon("Fen Jezzail", '36"', "6"), n=5)
    army = built(unit("Fen Jezzails", model("Team", stats("Team", MAN), guns, n=5)))
    assert army.tally == [("Fen Jezzails", 5, 0)]


def test_a_monster_with_special_attacks_can_fight():
    army = built(model("Blob", stats("Blob", "6 3 1 6 5 6 4 * 8"), under="Rare"))
    assert army["Blob"].troop.profile.attacks == 4
    assert "no Attacks" in army.told(Doubt.NEEDS_PROFILE)


def test_a_wizard_whom_we_know_has_his_usual_level_and_lore():
    seer = built(model("Grey Seer", stats("Grey Seer", MAN), under="Lords"))["Grey Seer"].troop
    assert (seer.wizard.level, seer.wizard.lore.id) == (4, "ruin")


def arms_of(entry):
    return [[gun.name for gun in troop.datasheet.weapons] for troop in entry.troops]


def test_a_weapon_in_the_plural_is_for_the_whole_squad():
    guns = entry("Zappas", weapon("Zappa", '18"', "4", Type="Assault 2"), pts=3)
    army = built(unit("Mob", model("Lad", trooper("Lad", GRUNT), n=3), guns), system=SQUADS)
    assert arms_of(army["Mob"]) == [["Zappa"]] * 3


def test_a_model_with_no_weapon_listed_has_his_usual_ones():
    army = built(unit("Levy", model("Guardsman", trooper("Guardsman", GRUNT), n=2)), system=SQUADS)
    assert arms_of(army["Levy"]) == [["Lasgun", "Frag grenade"]] * 2
    assert "gives 'Guardsman' no weapon" in army.told(Doubt.GUESSED_NAME)


def test_a_gun_that_only_the_leader_lists_free_is_the_whole_squads():
    gun = entry("Bolter", weapon("Boltgun", '24"', "4", Type="Rapid Fire"))
    chief = model("Chief", trooper("Chief", GRUNT, "Infantry (Character)"), gun)
    army = built(unit("Line", chief, model("Grunt", trooper("Grunt", GRUNT), n=2)), system=SQUADS)
    assert arms_of(army["Line"]) == [["Boltgun"]] * 3
    assert "'Grunt' has no gun listed" in army.told(Doubt.GUESSED_NAME)


def test_a_rule_that_our_weapon_lacks_is_told():
    gun = entry("Combi-bolter", "Twin-linked", weapon("Boltgun", '24"', "4", Type="Rapid Fire"))
    army = built(model("Chief", trooper("Chief", GRUNT), gun, under="HQ"), system=SQUADS)
    assert army["Chief"].troop.notes == ("Combi-bolter: Twin-linked",)


def test_a_typed_squad_keeps_its_heading_and_its_mastery_level():
    army = read("HQ: Librarian, ML2 - 90\nHeavy: 5 Devastators - 70")
    assert "Psyker (2)" in army["Librarian"].troop.rules
    assert army["Devastators"].troop.category is Category.HEAVY_SUPPORT


@pytest.mark.parametrize("movement", ["M9", "M 9", "M:9", "M(9)"])
def test_a_short_name_and_a_colon_leave_the_first_stat_alone(movement):
    line = stat_line_in(f"Dire Wolf: {movement} WS3 BS0 S3 T3 W1 I3 A1 Ld3")
    assert (line.name, line.values["M"]) == ("Dire Wolf", "9")
