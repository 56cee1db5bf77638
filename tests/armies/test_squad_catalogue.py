import re

import pytest

from engine.errors import BadInput
from engine.storage.armies import load_army, squad_catalogue
from engine.storage.home import INSTALLED_AT
from engine.storage.scenarios import find_scenario, make_setup

MANUAL = (INSTALLED_AT / "docs" / "armies.md").read_text("utf-8")
OUTPOST = next(text for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.S) if "Outpost" in text)


def load(tmp_path, old="", new=""):
    assert old in OUTPOST
    (file := tmp_path / "army.toml").write_text(OUTPOST.replace(old, new) if old else OUTPOST)
    return load_army(str(file))


def arms(troop):
    return [weapon.name for weapon in troop.datasheet.weapons]


def test_the_manuals_army_has_a_mixed_squad_and_a_pool(tmp_path):
    army = load(tmp_path)
    (squad,) = army.units
    sergeant, flamer, *riflemen = squad.troops
    assert (army.points, len(riflemen), squad.troop) == (70, 8, riflemen[0])
    assert arms(sergeant) == ["Power sword", "Laspistol", "Close combat weapon", "Frag grenade"]
    assert arms(flamer) == ["Flamer", "Frag grenade"]
    assert [entry.name for entry in army.pool] == ["Bloodletters"]


def test_a_weapon_with_two_profiles_brings_both(tmp_path):
    gunner = load(tmp_path, '"Flamer"', '"Grenade launcher"').units[0].troops[1]
    assert arms(gunner)[:2] == ["Grenade launcher (frag)", "Grenade launcher (krak)"]


def test_a_higher_mastery_level_replaces_the_lower(tmp_path):
    psyker = '"Primaris Psyker", options = ["Psyker (2)"]'
    troop = load(tmp_path, '"Sergeant", options = ["Power sword"]', psyker).units[0].troops[0]
    assert [rule for rule in troop.rules if rule.startswith("Psyker")] == ["Psyker (2)"]


def test_every_weapon_that_a_troop_can_take_is_in_the_catalogue():
    catalogue = squad_catalogue()
    items = {weapon.item for weapon in catalogue.weapons}
    named = {item for t in catalogue.troops.values() for item in (*t.weapons, *t.swaps)}
    assert named - items == set()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Sergeant"', '"Sargent"', "troop.*Sargent.*Sergeant"),
        ('"Flamer"', '"Lascannon"', "option for Guardsman.*Lascannon"),
        ('"Flamer"', '"Flamer", "Meltagun"', "only one of Flamer and Meltagun"),
        ("count = 8", "count = 60", "62 models, and a unit may have 50"),
        ('"Guardsman", count', '"Taurox", count', "each vehicle is a unit of its own"),
        ('[[pool]]\nname = "Bloodletters"', '[[unit]]\nname = "First Squad"', "Two units"),
        ('name = "First Squad"', 'name = "A"\njoins = "B"', "unit for A to join"),
        ('"squads"', '"squad"', "line 2.*squads"),
        ("count = 8", "number = 8", "number"),
    ],
)
def test_a_bad_army_names_its_file_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BadInput, match=rf"army\.toml.*{message}"):
        load(tmp_path, old, new)


@pytest.mark.parametrize(
    ("scenario", "side", "army", "message"),
    [
        ("jengen", "empire", "garrison-1000", "an army of squads.*regiments rules"),
        ("eidolan", "defender", "empire-2000", "a fantasy army.*squads rules"),
    ],
)
def test_a_scenario_refuses_an_army_of_the_other_kind(scenario, side, army, message):
    with pytest.raises(BadInput, match=message):
        make_setup(find_scenario(scenario), 1, armies={side: army})
