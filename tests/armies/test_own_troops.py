import re

import pytest

from engine.armies.catalogue import ArmyFile
from engine.armies.squad_catalogue import SquadArmyFile
from engine.errors import BadInput
from engine.rules.common.equipment import armour_save
from engine.rules.skirmish.forces import as_force
from engine.storage.armies import army_of, load_army, named_army_files, read_army_file
from engine.storage.army_writing import army_text, file_stem, write_army_file
from engine.storage.home import INSTALLED_AT

RAIDERS = """format = 1
rules = "regiments"
name = "<b>Hans</b>'s \\"=1+1\\""
limit = 1000
notes = ["Hates the rain"]

[[unit]]
troop = "Marsh Witch"
mount = "Great Heron"
level = 4
lore = "ruin"
points = 401
notes = ["Cloak of Reeds"]

[[unit]]
troop = "Bog Riders"
models = 4
others = [{ troop = "Halberdiers", count = 2 }]
command = ["champion"]
points = 100

[[unit]]
troop = "Mudlarks"
models = 10

[[unit]]
troop = "Old Gun"

[troops."Marsh Witch"]
category = "Lord"
profile = "4 3 3 3 4 3 3 1 8"
ward = 4

[troops."Great Heron"]
category = "Mount"
profile = "6 4 - 5 4 4 4 3 7"
rules = ["Fly"]

[troops."Bog Riders"]
type = "Cavalry"
profile = "7 4 3 3 3 1 3 1 8"
equipment = ["shield"]
melee = { name = "eel spear", strength_bonus = 1 }
save = 3
parts = [{ name = "Pony", profile = "7 2 - 3 3 1 2 1 5", is_mount = true }]

[troops.Mudlarks]
points = 2.5

[troops."Old Gun"]
like = "Great Cannon"
points = 90
"""
PATROL = """format = 1
name = "Patrol"
weapons = [{ name = "Arc rifle", kind = "rapid fire", range = 24, strength = 6, ap = 5 }]

[[unit]]
name = "Rangers"
models = [{ troop = "Sergeant" }, { troop = "Ranger", count = 4 }]
points = 70
notes = ["Omnispex"]

[[unit]]
name = "Crawler"
models = [{ troop = "Crawler" }]

[troops.Ranger]
profile = "- 3 4 3 3 1 3 1 8"
save = 4
weapons = ["Arc rifle", "Laspistol"]

[troops.Crawler]
type = "Vehicle"
"""


@pytest.fixture
def load(tmp_path):
    def read(text):
        (path := tmp_path / "army.toml").write_text(text, "utf-8")
        return read_army_file(path)

    return read


def test_a_file_defines_its_own_troops(load):
    heron, witch, riders, _, gun = army_of(load(RAIDERS)).units
    assert (witch.joins, heron.troop.type, heron.troop.base_mm) == (
        "Great Heron",
        "Monster",
        (50, 100),
    )
    assert (witch.troop.wizard.level, witch.troop.wizard.lore.id) == (4, "ruin")
    assert (witch.troop.rules, witch.troop.notes) == (("Ward (4+)",), ("Cloak of Reeds",))
    assert (riders.troop.melee.name, armour_save(riders.troop, {}, True)) == ("eel spear", 3)
    assert [troop.name for troop in riders.troops] == ["Halberdiers"] * 2 + ["Bog Riders"] * 4
    assert (gun.troop.artillery.name, gun.points) == ("great cannon", 90)


def test_stated_points_win_and_are_spread_over_the_models(load):
    army = army_of(load(RAIDERS))
    assert [entry.points for entry in army.units] == [200, 201, 100, 25, 90]
    assert sum(troop.points for troop in army.units[2].troops) == pytest.approx(100)
    assert (army.points, army.limit) == (616, 1000)


def test_stated_points_hold_in_a_skirmish(load):
    two_guns = RAIDERS.replace('troop = "Old Gun"', 'troop = "Old Gun"\nmodels = 2')
    assert as_force(army_of(load(two_guns))).points == 616 + 90


def test_the_examples_in_the_docs_are_sound(load):
    text = (INSTALLED_AT / "docs" / "armies.md").read_text("utf-8")
    party, riders, wizard, outpost, ranger = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)[:5]
    assert army_of(load(party + wizard + riders)).units[-1].points == 70
    weapons, _, troop = ranger.partition("\n")
    squad = '[[unit]]\nname = "Scouts"\nmodels = [{ troop = "Ranger" }]\n'
    scouts = army_of(load(f"{weapons}\n{outpost}{squad}{troop}")).units[-1]
    assert scouts.troop.datasheet.weapons[0].name == "Arc rifle"


def test_a_troop_with_no_profile_gets_a_stand_in_that_is_named(load):
    assert army_of(load(RAIDERS)).stand_ins == ["Mudlarks"]
    assert army_of(load(PATROL)).stand_ins == ["Crawler"]


def test_squads_have_their_own_troops_and_weapons_without_naming_their_rules(load):
    file = load(PATROL)
    assert isinstance(file, SquadArmyFile)
    rangers, crawler = army_of(file).units
    assert [weapon.strength for weapon in rangers.troop.datasheet.weapons] == [6, 3]
    assert (rangers.points, rangers.troop.notes) == (70, ("Omnispex",))
    assert crawler.troop.datasheet.armour == (10, 10, 10)


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (RAIDERS, '"Great Cannon"', '"Gun"', "troop for Old Gun to be like 'Gun'"),
        (RAIDERS, '"Cavalry"', '"Vehicle"', "type for Bog Riders 'Vehicle'"),
        (RAIDERS, '"Lord"', '"HQ"', "category for Marsh Witch 'HQ'"),
        (RAIDERS, '["shield"]', '["lid"]', "equipment for Bog Riders 'lid'"),
        (RAIDERS, "points = 100", "points = -1", "unit 2, points: should be greater"),
        (RAIDERS, '"Fly"', '"Impact Hits (lots)"', r"Heron: .* like 'Impact Hits \(D6"),
        (PATROL, '"Laspistol"', '"Sling"', "weapon for Ranger 'Sling'"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_in_a_troop_is_named(load, text, old, new, message):
    with pytest.raises(BadInput, match=message):
        army_of(load(text.replace(old, new)))


def test_letter_case_and_kinds_of_dash_do_not_matter(load):
    for text, names in (
        (
            RAIDERS,
            ('= "Great Heron"', '"Halberdiers"', '"champion"', '"Cavalry"', '"ruin"', '"shield"'),
        ),
        (PATROL, ('= "Ranger"', '"Sergeant"', '"Laspistol"', '"Vehicle"')),
    ):
        typed = text.replace(" - ", " \u2013 ")
        for name in names:
            typed = typed.replace(name, name.swapcase())
        assert load(typed) == load(text)


def test_a_file_is_written_as_a_person_would_write_it(load):
    assert army_text(load(RAIDERS)) == RAIDERS


def test_every_shipped_army_survives_being_written(load):
    for path in named_army_files().values():
        file = read_army_file(path)
        assert load(army_text(file)) == file


def test_a_new_army_takes_a_free_name_and_a_changed_one_leaves_a_backup(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    file = ArmyFile(format=1, name="Empire 2000", unit=[{"troop": "Spearmen"}])
    path = write_army_file(file)
    assert path.name == "empire-2000-2.toml"
    write_army_file(file.model_copy(update={"name": "a\\b\n\x1b\x7f"}), path)
    assert load_army(path.stem).name == "a\\b\n\x7f"
    assert read_army_file(path.with_suffix(".toml.bak")) == file


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../Löwen's <b>", "lowens-b"), ("CON", "con-army"), ("???", "army"), ("x" * 300, "x" * 60)],
)
def test_any_name_makes_a_safe_file_name(name, stem):
    assert file_stem(name) == stem
