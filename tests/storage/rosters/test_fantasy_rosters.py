import pytest

from engine.armies.lists import Role
from engine.armies.troops import Category, TroopType
from engine.rules.common.equipment import armour_save
from engine.storage.rosters.findings import Doubt
from engine.storage.rosters.importing import import_army
from tests.storage.rosters.making import (
    LEVY,
    MAN,
    Result,
    as_json,
    as_old_xml,
    as_xml,
    built,
    entry,
    model,
    profile,
    read,
    stats,
    unit,
    weapon,
    zipped,
)  # fmt: skip

HORSE = "8 3 0 3 3 1 3 1 5"
HERO = "4 5 5 4 4 2 5 3 8"


@pytest.mark.parametrize("write", [as_json, as_xml, as_old_xml])
def test_every_form_of_a_roster_gives_the_same_army(write):
    levy = read(write(LEVY))
    seer, cutters, _ = levy.army.units
    assert levy.tally == [
        ('Zoë "the Damp"', 1, 145),
        ("Reedcutters", 12, 97.5),
        ("Bog Cannon", 1, 100),
    ]
    assert levy.imported.total == 342.5
    assert not levy.told(Doubt.POINTS_DIFFER)
    assert (seer.troop.category, seer.troop.wizard.level) == (Category.HERO, 2)
    assert cutters.command == (Role.CHAMPION, Role.STANDARD, Role.MUSICIAN)
    assert cutters.troop.profile == (4, 3, 3, 3, 3, 1, 3, 1, 7)
    assert (cutters.troop.melee.name, armour_save(cutters.troop, {}, False)) == ("halberd", 5)


def test_a_zip_is_opened_whatever_it_is_called(tmp_path):
    (path := tmp_path / "army.txt").write_bytes(zipped(**{"Fen #1 (new)_ros": as_xml(LEVY)}))
    assert Result(import_army(path)).army.points == 342.5


def test_what_is_not_enforced_is_kept_and_told():
    levy = read(as_json(LEVY))
    assert levy["Reedcutters"].troop.rules == ("Stubborn",)
    assert levy["Reedcutters"].troop.notes == ("Webbed Feet",)
    assert levy.army.notes == ("Use house rules?: House Rules",)
    for kept in (
        "Reedcutters: Kept as notes, but not enforced: Webbed Feet",
        "House Rules",
        "another Scroll",
    ):
        assert kept in levy.told(Doubt.NOT_ENFORCED)
    assert "'Lore of Death' is played as our lore of ruin" in levy.told(Doubt.GUESSED_NAME)


def test_a_war_machine_has_its_crews_profile_and_a_gun():
    cannon = read(as_json(LEVY))["Bog Cannon"].troop
    assert (cannon.type, cannon.artillery.name) == (TroopType.WAR_MACHINE, "great cannon")
    assert cannon.profile == (4, 3, 3, 3, 3, 3, 3, 1, 7)
    assert cannon.rules == ("Machine Toughness (7)",)


def test_two_machines_in_one_entry_are_two_units():
    held = (stats("Ballista", "- - - - 7 3 - - -"), stats("Crew", MAN), entry("Crew", n=6))
    army = built(model("Eel Ballista", *held, n=2, pts=70, under="Special"))
    assert army.tally == [("Eel Ballista", 1, 35), ("Eel Ballista (2)", 1, 35)]
    assert "Bolt Thrower" in army["Eel Ballista"].troop.rules


def test_a_total_that_differs_is_told():
    army = built(unit("Folk", stats("Folk", MAN), model("Folk", n=10, pts=50)), total=55)
    assert "says 55 points, and its units add up to 50" in army.told(Doubt.POINTS_DIFFER)


def test_a_setting_that_costs_points_is_paid_for():
    folk = unit("Folk", stats("Folk", MAN), model("Folk", n=10, pts=50))
    army = built(entry("Old Grudge", pts=15), folk)
    assert army.tally == [("Folk", 10, 65)]
    assert "15 for 'Old Grudge'" in army.told(Doubt.POINTS_DIFFER)


def test_the_stat_line_is_found_by_name_and_not_by_place():
    lines = (stats("Big Lad", "6 3 2 4 4 3 2 3 7"), stats("Slinger", "6 3 4 4 4 3 2 3 7"))
    slingers = built(unit("Slingers", *lines, model("Slingers", n=3)))["Slingers"].troop
    assert (slingers.profile.ballistic_skill, slingers.type) == (4, TroopType.MONSTROUS_INFANTRY)


def test_a_mixed_unit_keeps_both_kinds_and_says_so():
    lines = (stats("Ram", "5 4 3 3 4 1 3 1 7"), stats("Kids", MAN))
    army = built(unit("Herd", *lines, model("Rams", n=8, pts=56), entry("Kids", n=6, pts=24)))
    assert army.tally == [("Herd", 14, 80)]
    assert sorted(troop.profile.toughness for troop in army["Herd"].troops) == [3] * 6 + [4] * 8
    assert "8 Rams and 6 Kids" in army.told(Doubt.DOUBTFUL_SIZE)


@pytest.mark.parametrize("kind", ["unit", "upgrade"])
def test_a_detachment_is_a_unit(kind):
    bows = entry("Fowlers", stats("Fowler", MAN), model("Fowler", n=5, pts=35), kind=kind)
    army = built(unit("Pikes", stats("Pikes", MAN), model("Pikes", n=20, pts=100), bows))
    assert army.tally == [("Pikes", 20, 100), ("Fowlers", 5, 35)]


@pytest.mark.parametrize(
    "held",
    [
        (stats("Rider", MAN), model("Rider", n=5), entry("Fen Pony", stats("Pony", HORSE))),
        (stats("Warhorse", HORSE), model("Rider", stats("Rider", MAN), n=5)),
        (
            model(
                "Rider",
                stats("Rider", "- 3 3 3 3 1 3 1 7"),
                entry("Strider", stats("Strider", "8 3 - 3 - - 3 1 -"), n=5, kind="mount"),
                n=5,
            ),
            entry("Outrider", stats("Outrider", MAN), kind="crew", group="Command"),
        ),
    ],
    ids=["one for the unit", "a stat line on the unit", "one for each rider"],
)
def test_a_mount_is_part_of_its_rider(held):
    army = built(unit("Riders", *held))
    riders = army["Riders"].troop
    assert army.tally == [("Riders", 5, 0)]
    assert (riders.type, riders.base_mm, riders.profile.movement) == (
        TroopType.CAVALRY,
        (25, 50),
        8,
    )
    assert [part.is_mount for part in riders.parts] == [True]


def test_a_monsters_bonuses_add_to_its_rider_and_its_armour_stays_its_own():
    line = stats("Mire Wyrm", "6 6 - 7 (+2) (+4) 4 5 -")
    wyrm = model("Mire Wyrm", line, entry("Full Plate Armour"), "Terror", pts=250)
    army = built(unit("Baron", stats("Baron", HERO), wyrm, pts=100, under="Characters"))
    assert army.tally == [("Mire Wyrm", 1, 250), ("Baron", 1, 100)]
    assert army["Mire Wyrm"].troop.profile == (6, 6, 0, 7, 6, 6, 4, 5, 8)
    assert (army["Baron"].joins, army["Baron"].troop.armour, army["Baron"].troop.rules) == (
        "Mire Wyrm",
        (),
        (),
    )


def test_beasts_do_not_ride_their_champion():
    wolf = "9 3 0 3 3 1 3 1 3"
    lines = (stats("Fen Wolf", wolf), stats("Old Wolf", wolf))
    pack = built(unit("Fen Wolves", *lines, model("Fen Wolf", n=5), entry("Old Wolf")))[
        "Fen Wolves"
    ]
    assert (pack.troop.type, pack.troop.parts) == (TroopType.WAR_BEAST, ())
    assert (pack.models, pack.command) == (5, (Role.CHAMPION,))


def test_a_monsters_crew_is_a_part_that_lends_it_leadership():
    lines = (stats("Howdah Crew", "- 2 3 3 - - 4 1 6"), stats("Great Newt", "6 3 0 5 6 5 2 4 -"))
    newt = built(unit("Great Newt", *lines, entry("5 Howdah Crew"), under="Rare"))[
        "Great Newt"
    ].troop
    assert (newt.type, newt.profile.leadership) == (TroopType.MONSTER, 6)
    assert [(part.name, part.count) for part in newt.parts] == [("Howdah Crew", 5)]


def test_what_comes_as_standard_may_be_only_a_profile():
    held = (
        stats("Baron", HERO, Type="Infantry (Ch)"),
        profile("Heavy Armour", "Armour", Save="5+"),
        weapon("Great Weapon", "Combat", "+2"),
        profile("Reed Crown", "Magic Item", Effect="..."),
    )
    baron = built(model("Baron", *held, under="Lords"))["Baron"].troop
    assert (baron.type, baron.melee.name) == (TroopType.INFANTRY, "great weapon")
    assert (armour_save(baron, {}, False), baron.notes) == (5, ("Reed Crown",))


def test_a_chariot_is_one_model_of_several_stat_lines():
    lines = (
        stats("Carter", "- 4 3 3 - - 3 1 8"),
        stats("Wain", "_ _ _ 5 4 4 _ _ _"),
        stats("Ox", "7 3 - 4 - - 2 1 -"),
    )
    army = built(
        unit("Ox Wain", *lines, entry("Ox x2"), model("Carter", n=2), entry("Armour Save 4+"))
    )
    wain = army["Ox Wain"].troop
    assert army.tally == [("Ox Wain", 1, 0)]
    assert (wain.type, wain.profile) == (TroopType.CHARIOT, (7, 4, 3, 5, 4, 4, 0, 0, 8))
    assert [(p.name, p.count, p.is_mount) for p in wain.parts] == [
        ("Carter", 2, False),
        ("Ox", 2, True),
    ]
    assert armour_save(wain, {}, False) == 4


def test_odd_values_are_read_and_the_written_ones_kept():
    names = "Movement WS BS Strength Toughness Wounds Initiative Attacks Leadership"
    line = stats("Blob", "2D6 3 0 4(5) _ 3 2 D6+1 10", names, **{"Sv+": "5+", "Type": "MB"})
    army = built(unit("Blob", line, under="Rare"))
    blob = army["Blob"].troop
    assert (blob.type, blob.profile) == (TroopType.MONSTROUS_BEAST, (0, 3, 0, 4, 4, 3, 2, 0, 10))
    assert blob.rules == ("Random Movement (2D6)", "Random Attacks (D6+1)", "Ward (5+)")
    assert "Blob: Its stat line has no Toughness" in army.told(Doubt.NEEDS_PROFILE)
    assert blob.notes == ("Blob S 4(5), played as 4",)


def test_armour_comes_from_equipment_before_the_stat_line():
    line = stats("Guard", MAN, ArmourSave="2+")
    guards = built(
        unit("Guard", line, model("Guard", n=5), entry("Light Armour"), entry("Shields"))
    )
    assert armour_save(guards["Guard"].troop, {}, False) == 5


@pytest.mark.parametrize(
    ("written", "ours"),
    [
        ("Scaly Skin 4+", ("Scaly Skin (4+)",)),
        ("Folk magical resistance(2)", ("Magic Resistance (2)",)),
        ("Strike First", ("Always Strikes First",)),
        ("Hatred (all enemies)", ("Hatred",)),
        ("Hatred (Herons)", ()),
        ("Immune to Fear", ()),
        ("Impact Hits (lots)", ()),
    ],
)
def test_a_special_rule_is_enforced_only_if_it_means_the_same(written, ours):
    rule = profile(written, "Special Rule", Description="...")
    folk = built(unit("Folk", stats("Folk", MAN), rule, model("Folk", n=5)))["Folk"].troop
    assert (folk.rules, folk.notes) == (ours, () if ours else (written,))


def test_an_unknown_weapon_is_made_from_its_profile():
    darts = entry("Eel Darts", weapon("Eel Darts", '10"', "2", Rules="2x Multiple Shots"))
    missile = built(unit("Folk", stats("Folk", MAN), model("Folk", n=5), darts))[
        "Folk"
    ].troop.missile
    assert (missile.name, missile.range, missile.strength, missile.shots) == ("Eel Darts", 10, 2, 2)


def test_an_item_named_after_a_beast_or_a_rank_is_neither():
    items = (entry("Dragon Helm", pts=10), entry("Champion's Blade", pts=20))
    hero = built(unit("Baron", stats("Baron", HERO), *items, under="Heroes"))["Baron"]
    assert (hero.troop.type, hero.command) == (TroopType.INFANTRY, ())
    assert hero.troop.notes == ("Dragon Helm", "Champion's Blade")
