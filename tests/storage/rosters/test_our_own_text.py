from dataclasses import astuple

import pytest

from engine.armies.catalogue import ArmyFile
from engine.reports.forum_text import forum_text
from engine.storage.armies import army_of, named_army_files, read_army_file
from engine.storage.rosters.findings import Doubt
from tests.storage.rosters.making import read
from tests.storage.rosters.test_bad_lists import TEXTS

FOLK = {"profile": "5 2 2 3 4 1 2 1 6", "equipment": ["spear"], "rules": ["Fear"], "points": 4}
ODD = ArmyFile(
    format=1,
    name='"Bog", and Fen',
    limit=500,
    notes=["Damp: always"],
    troops={"Bog Folk, Lesser": FOLK},
    unit=[
        {"troop": "Thane", "name": 'Old "Mud" - 5 pts', "joins": "Bog Folk, Lesser"},
        {
            "troop": "Bog Folk, Lesser",
            "models": 12,
            "files": 4,
            "others": [{"troop": "Gors", "count": 2, "options": ["shield"]}],
            "notes": ["wet, cold", '"loud"', "shield"],
            "points": 77.5,
        },
    ],
)


def essence(army):
    def troop_of(troop):
        wizard = troop.wizard and (troop.wizard.level, troop.wizard.lore.id)
        return [*astuple(troop)[:5], *astuple(troop)[6:14], wizard, troop.items, troop.notes]

    def entry_of(e):
        return round(e.points, 2), e.files, e.command, e.joins, list(map(troop_of, e.troops))

    sections = ({entry.name: entry_of(entry) for entry in each} for each in (army.units, army.pool))
    return army.name, army.limit, army.notes, *sections


def check_it_comes_back(file):
    again = read(forum_text(file))
    assert (again.imported.file.rules, essence(again.army)) == (file.rules, essence(army_of(file)))
    assert not again.told(Doubt.NOT_UNDERSTOOD) + again.told(Doubt.POINTS_DIFFER)


@pytest.mark.parametrize(
    "name", ["empire-2000", "chaos-2000", "dwarfs-250", "garrison-1000", "daemon-legions"]
)
def test_a_shipped_army_comes_back_the_same(name):
    check_it_comes_back(read_army_file(named_army_files()[name]))


@pytest.mark.parametrize("name", TEXTS)
def test_an_imported_army_comes_back_with_its_own_troops(name):
    check_it_comes_back(read(TEXTS[name]).imported.file)


def test_commas_and_quotes_in_names_come_back():
    check_it_comes_back(ODD)


def test_the_rest_of_the_post_is_told_of():
    again = read(f"Hello all\n\n{forum_text(ODD)}\nThoughts?")
    assert essence(again.army) == essence(army_of(ODD))
    assert again.told(Doubt.NOT_UNDERSTOOD).count("was not understood") == 2


def test_a_forums_curly_quotes_change_nothing():
    file = read(TEXTS["levy.json"]).imported.file
    curled = forum_text(file).replace('"', "\u201d").replace(" - ", " \u2013 ")
    assert essence(read(curled).army) == essence(army_of(file))


def test_once_reworded_it_is_read_as_a_typed_list():
    again = read("Army: Levy\nCore\n20 Spearmen, shields, FC - 150 pts\nTotal: 150 pts")
    assert (again.tally, len(again["Spearmen"].command)) == ([("Spearmen", 20, 150)], 3)
