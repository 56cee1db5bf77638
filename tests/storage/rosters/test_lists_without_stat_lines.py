import pytest

from engine.armies.lists import Role
from engine.armies.troops import TroopType
from engine.rules.common.equipment import armour_save
from engine.storage.rosters.findings import Doubt
from engine.storage.rosters.importing import import_army
from engine.storage.rosters.known_troops import fantasy_troops, usual_squads
from engine.storage.rosters.roster import Source
from tests.storage.rosters.making import LISTS, Result, read


def sample(name):
    return Result(import_army(LISTS / name))


def test_old_world_builder_counts_only_what_was_taken():
    army = sample("builder.owb.json")
    assert army.tally == [
        ("Hauptmann des Imperiums", 1, 60 + 6 + 16 + 20),
        ("Moss Witch", 1, 70 + 30 + 2 * 10),
        ("Spearmen", 15, 75 + 10 + 15 + 7.5 + 12 + 15),
        ("Crossbowmen", 5, 45),
        ("Swords", 10, 70),
    ]
    assert (army.imported.total, army.army.limit) == (None, 1000)
    captain, witch = (entry.troop for entry in army.army.units[:2])
    assert (captain.type, armour_save(captain, {}, False)) == (TroopType.CAVALRY, 2)
    assert (witch.is_stand_in, witch.wizard.level, witch.wizard.lore.id) == (True, 2, "ruin")
    assert army.told(Doubt.NEEDS_PROFILE).startswith("Moss Witch: ")
    assert "was read as Captain of the Empire" in army.told(Doubt.GUESSED_NAME)


def test_of_several_lists_the_others_are_named():
    one = (LISTS / "builder.owb.json").read_text("utf-8")
    army = read(f"[{one}, {one.replace('Grünwald', 'Second')}]")
    assert (army.army.name, "'Second'" in army.told(Doubt.NOT_UNDERSTOOD)) == ("Grünwald", True)


def test_a_forum_post():
    army = sample("forum.txt")
    assert army.tally == [
        ("Exalted Hero", 1, 145),
        ("Sorcerer", 1, 170),
        ("Warriors", 12, 210),
        ("hounds", 5, 30),
        ("hounds (2)", 5, 30),
        ("Marauders", 20, 120),
        ("Marauder Horsemen", 5, 105),
        ("Spawn", 1, 50),
        ("Möth Riders", 3, 90),
    ]
    assert army["Exalted Hero"].command == (Role.BATTLE_STANDARD,)
    assert army["Exalted Hero"].troop.rules == ("Frenzy",)
    assert (army["Warriors"].troop.name, len(army["Warriors"].command)) == ("Chaos Warriors", 3)
    unread = [w.text for w in army.imported.warnings if w.kind is Doubt.NOT_UNDERSTOOD]
    assert [text.partition(" was")[0] for text in unread] == ["Line 1", "Line 19"]
    assert army.told(Doubt.NEEDS_PROFILE).startswith("Möth Riders")
    assert not army.told(Doubt.POINTS_DIFFER)


def test_battlescribes_text():
    army = sample("battlescribe.txt")
    assert [(name, models) for name, models, _ in army.tally] == [
        ("Imperial Griffon", 1),
        ("General of the Empire", 1),
        ("Spearmen", 20),
        ("Crossbowmen", 5),
        ("Knightly Orders", 5),
        ("Mortar", 1),
    ]
    assert army.army.points == army.imported.total == 1034
    assert [w.text for w in army.imported.warnings] == [
        "Kept as notes, but not enforced: Army Size: Small."
    ]


def test_old_world_builders_text_has_stat_lines():
    army = sample("builder.txt")
    assert (army.army.name, army.imported.total) == ("Mire Host", 330)
    assert army.tally == [("Mire Baron", 1, 110), ("Eel Spears", 20, 220)]
    assert army["Mire Baron"].troop.profile == (7, 6, 3, 4, 4, 3, 5, 4, 9)
    assert army["Eel Spears"].troop.profile == (4, 4, 3, 3, 3, 1, 4, 1, 8)
    assert army["Eel Spears"].command == (Role.CHAMPION, Role.STANDARD)


def test_squads_have_their_usual_sizes_and_transports_stand_apart():
    army = sample("guard.txt")
    assert army.tally == [
        ("CCS", 5, 60),
        ("Vets", 10, 80),
        ("Chimera", 1, 65),
        ("Infantry Squad", 10, 55),
        ("Taurox", 1, 50),
        ("LRBT", 1, 150),
    ]
    guns = [weapon.name for troop in army["Vets"].troops for weapon in troop.datasheet.weapons]
    assert (guns.count("Meltagun"), guns.count("Lasgun"), army.army.limit) == (2, 7, 500)
    assert "Vets: The list gives no size, so it has the usual 10" in army.told(Doubt.DOUBTFUL_SIZE)


@pytest.mark.parametrize(
    "text",
    [
        "20x Halberdiers [1,200pts]",
        "Halberdiers (20) = 1.200 points",
        "1200 - 20 halberdiers",
        "* HALBERDIERS x20: 1200",
        "[b]Halberdiers[/b], 20 models, 1200pts",
        "Halberdiers (1200pts) [Musician (10pts), 20x Halberdier (120pts)]",
        "## Core [1200 pts]\nHalberdiers [1200 pts]:\n• 20x Halberdier: Shield",
        "Halberdiers (20 , 1200 pts)\nName # M WS BS S T W I A Ld\n"
        "Halberdiers 19 4 3 3 3 3 1 3 1/2 7",
        "20 Halberdiers - 1190\n- Musician - 10\nTotal 1200",
        "20 Halberdiers - 1200\n- Musician - 10\nTotal 1200",
        "20 Halberdeirs @ 60 each",
    ],
)
def test_ways_to_write_a_unit(text):
    army = read(text)
    assert [(models, points) for _, models, points in army.tally] == [(20, 1200)]
    assert army.army.units[0].troop.profile == (4, 3, 3, 3, 3, 1, 3, 1, 7)
    assert not army.told(Doubt.NOT_UNDERSTOOD)


def test_a_shared_name_goes_to_the_lists_own_army_book():
    assert read("Thane - 65\n10 Warriors - 80")["Warriors"].troop.name == "Dwarf Warriors"
    assert read("Exalted Hero - 110\n10 Warriors - 140")["Warriors"].troop.name == "Chaos Warriors"


def test_a_spreadsheet():
    army = sample("sheet.csv")
    assert army.imported.source is Source.SPREADSHEET
    assert army.tally == [
        ("<b>Hans</b>", 1, 120.5),
        ("=1+1", 20, 100),
        ("Halberdiers", 30, 180),
        ("Böller Cannon", 1, 100),
        ("Böller Cannon (2)", 1, 100),
    ]
    hans = army["<b>Hans</b>"].troop
    assert (hans.profile.leadership, armour_save(hans, {}, False), hans.rules) == (
        9,
        4,
        ("Terror",),
    )


@pytest.mark.parametrize(
    "cell", ["120.5", "120,50", "1.205E+02", "120.5 pts", "\uff11\uff12\uff10\uff0e5"]
)
def test_ways_to_write_points_in_a_cell(cell):
    assert read(f"Unit\tPoints\nSpawn\t{cell}").army.points == 120.5


def test_a_spreadsheet_from_another_land():
    army = read(
        "sep=;\nMeine Armee;;;\n\nUNIT;qty;Points each;Total;Paint\nCore;;;\n"
        "Spearmen;10;5,5;;red\n;;;\nSwordsmen;200;7;1.400\nask Jo about these\nTotal;;;1455\n"
    )
    assert army.tally == [("Spearmen", 10, 55), ("Swordsmen", 200, 1400)]
    assert (army.army.name, army.imported.total) == ("Meine Armee", 1455)
    assert "Row 9" in army.told(Doubt.NOT_UNDERSTOOD)
    assert "column 'Paint'" in army.told(Doubt.NOT_UNDERSTOOD)


def test_every_troop_that_we_know_by_name_can_be_fielded():
    names = [k.name for k in fantasy_troops().entries if k.troop.listing.category != "Mount"]
    squads = [known.name for known in usual_squads().entries]
    for heading, listed in (("", names[:150]), ("", names[150:]), ("Troops", squads)):
        army = read("\n\n".join((heading, *(f"1 {name} - 10" for name in listed))))
        assert len(army.tally) == len(listed)
        assert not army.told(Doubt.NEEDS_PROFILE)


def test_the_examples_in_the_manual():
    manual = (LISTS.parents[3] / "docs" / "importing.md").read_text("utf-8")
    typed, sheet = (
        read(manual.split(f"```{kind}\n")[1].split("```")[0]) for kind in ("text", "csv")
    )
    assert [models for _, models, _ in typed.tally] == [1, 1, 18, 5, 5, 20]
    assert (typed.army.points, typed.army.stand_ins, typed.imported.total) == (771, [], 771)
    assert sheet.tally == [("Hans", 1, 80), ("Halberdiers", 30, 180)]
