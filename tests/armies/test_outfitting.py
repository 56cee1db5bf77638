import re

import pytest

from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.limits import magic_item_faults
from engine.armies.lists import Army
from engine.errors import BadInput
from engine.storage.armies import armoury, listings

WIZARD = {"troop": "Battle Wizard"}
HERO = {"troop": "Captain of the Empire"}
SWORDSMEN = {"troop": "Swordsmen", "models": 10}


def entries(*picks):
    return build_army(ArmyFile(format=1, name="Test", unit=picks), listings(), armoury()).units


def test_a_wizard_pays_for_his_second_level_and_his_items():
    plain, learned = entries(
        WIZARD, WIZARD | {"level": 2, "lore": "warding", "items": ["Scroll of Unsaying"]}
    )
    assert (plain.points, plain.troop.wizard.level, plain.troop.wizard.lore.id) == (65, 1, "fire")
    assert (learned.points, learned.troop.wizard.level) == (65 + 35 + 25, 2)
    assert learned.troop.wizard.lore.name == "Lore of Warding"


def test_every_wizard_can_take_every_lore_that_he_is_offered():
    wizards = {name: t.wizard for name, t in listings().items() if t.wizard is not None}
    assert {"Battle Wizard", "Chaos Sorcerer", "Vampire", "Necromancer"} <= wizards.keys()
    for name, schooling in wizards.items():
        for lore in schooling.lores:
            assert entries({"troop": name, "lore": lore})[0].troop.wizard.lore.id == lore


def test_a_banner_is_paid_for_once():
    (entry,) = entries(SWORDSMEN | {"command": ["standard"], "items": ["Beacon Flag"]})
    assert entry.points == 10 * 7 + 10 + 10


def test_magic_gear_takes_the_place_of_ordinary_gear():
    lord = {"troop": "General of the Empire", "options": ["great weapon", "shield"]}
    (entry,) = entries(lord | {"items": ["Oxfeller", "Anvil Plate"]})
    assert entry.troop.melee.name == "Oxfeller"
    assert sorted(piece.name for piece in entry.troop.armour) == ["Anvil Plate", "shield"]


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ([WIZARD | {"level": 3}], "level for Battle Wizard '3'. Choose from: 1, 2"),
        ([WIZARD | {"level": 0}], "level for Battle Wizard '0'"),
        ([WIZARD | {"lore": "ruin"}], "lore for Battle Wizard 'ruin'. Choose from: fire, warding"),
        ([HERO | {"level": 1}], "only a wizard has a level"),
        ([HERO | {"items": ["Spoon"]}], "Unknown magic item 'Spoon'. Choose from: Oxfeller"),
        ([HERO | {"items": ["Storm Jar"]}], "cannot take Storm Jar: only a wizard"),
        ([WIZARD | {"items": ["Anvil Plate"]}], "who may wear ordinary armour"),
        ([HERO | {"items": ["Beacon Flag"]}], 'needs "battle standard"'),
        ([SWORDSMEN | {"items": ["Beacon Flag"]}], 'needs "standard"'),
        ([SWORDSMEN | {"items": ["Oxfeller"]}], "only a character"),
    ],
)
def test_bad_magic_is_refused_with_the_reason(picks, message):
    with pytest.raises(BadInput, match=message):
        entries(*picks)


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ([WIZARD | {"items": ["Storm Jar", "Rowan Staff"]}], "one arcane item, and has Storm"),
        ([HERO | {"items": ["Oxfeller", "Anvil Plate"]}], "may have 50 points .* has 65"),
        ([HERO | {"items": ["Oxfeller"]}] * 2, "only one Oxfeller"),
    ],
)
def test_too_much_magic_breaks_a_limit(picks, message):
    (fault,) = magic_item_faults(Army(name="Test", units=entries(*picks)))
    assert re.search(message, fault)
