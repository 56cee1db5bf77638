import json
import re
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.storage.armies import army_of, parse_army_file
from engine.storage.army_writing import army_text
from engine.storage.rosters import bounds
from engine.storage.rosters.importing import import_army, import_text
from tests.storage.rosters.making import (
    LEVY,
    LISTS,
    MAN,
    SQUADS,
    as_json,
    as_xml,
    entry,
    model,
    roster,
    stats,
    trooper,
    unit,
    vehicle,
    weapon,
    zipped,
)  # fmt: skip

GUN = weapon("Lobber", '48"', "6", AP="4", Type="Heavy 2, Blast")
RIFLES = unit(
    "Rifles",
    model("Grunt", trooper("Grunt", "3 3 3 3 1 3 1 7 5+"), entry("Lobber", GUN, pts=5), n=5),
    entry("Truck", vehicle("Truck", "3 11 11 10 3")),
)
TEXTS = {path.name: path.read_text("utf-8") for path in sorted(LISTS.iterdir())} | {
    "levy.ros": as_xml(LEVY),
    "levy.json": as_json(LEVY),
    "rifles.json": as_json(roster(RIFLES, system=SQUADS)),
}
SAVINGS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "a code fence": lambda text: f"```\n{text}\n```".encode(),
    "a terminal's colours": lambda text: f"\x1b[1;32m{text}\x1b[0m".encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.mark.parametrize("name", TEXTS)
def test_a_file_gives_the_same_army_however_it_is_saved(name, tmp_path):
    def army_in(content):
        (path := tmp_path / name).write_bytes(content)
        return import_army(path).file

    clean = army_in(TEXTS[name].encode())
    for how, save in SAVINGS.items():
        assert army_in(save(TEXTS[name])) == clean, how


def test_comments_in_json_are_passed_over():
    text = TEXTS["builder.owb.json"]
    commented = "// Mine\n/* Old */\n" + text.replace("{", "{\n  // A remark\n", 1)
    assert import_text(commented).file == import_text(text).file


def test_a_terminals_colours_are_dropped_from_a_name():
    coloured = as_json(LEVY | {"name": "\x1b[32mFen Levy\x1b[0m"})
    assert import_text(coloured).file.name == "Fen Levy"


def nested(depth):
    return "<roster>" + "<forces>" * depth + "</forces>" * depth + "</roster>"


LATER = unit("Marine", stats("Marine", "6 3+ 3+ 4 4 2 1 7", "M WS BS S T W A Ld"))
ENTITIES = '<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aaaa">]><roster name="&a;"/>'
REFUSALS = {
    "'Warhammer 40,000 9th Edition'": as_json(roster(LATER, system="Warhammer 40,000 9th Edition")),
    "list for 'Warhammer 40,000'.": as_json(roster(LATER, system="Warhammer 40,000")),
    "'(HH V2) Horus Heresy (2022)'": as_json(roster(RIFLES, system="(HH V2) Horus Heresy (2022)")),
    "'Tin Soldiers'": as_json(roster(RIFLES, system="Tin Soldiers")),
    "'moon-war'": '{"game": "moon-war", "army": "moles"}',
    "a later edition of Warhammer 40,000": "++ Patrol [12 PL, 250pts] ++\nCaptain [5 PL, 85pts]",
    "Age of Sigmar": "Age of Sigmar list\n10 Liberators - 220",
    "catalogue 'Fen Realms'": '<catalogue xmlns="urn:x" name="Fen Realms"/>',
    "game system 'Tin'": '{"gameSystem": {"name": "Tin"}}',
    "XML entities": ENTITIES,
    "line 2 is not valid XML": as_xml(LEVY)[:300],
    "line 1 is not valid JSON": as_json(LEVY)[:300],
    "nested more than 100 levels": nested(101),
    "more than 100 levels deep": "[" * 100_000,
    "100 levels deep, which": "Spearmen - 5\n" + "".join("." * n + " a\n" for n in range(1, 200)),
    "more than 10 MB": " " * bounds.LARGEST_FILE + "Spawn 50",
    "unpacks to more than 20 MB": zipped(big_ros=b" " * (bounds.LARGEST_UNPACKED + 1)),
    "zip file that is damaged": zipped(levy_ros=as_xml(LEVY))[:-30],
    "a zip of 2 files": zipped(one_ros="a", two_ros="b"),
    "Save it as CSV": zipped(mimetype="spreadsheet"),
    "more than 3,000 lines": "hello\n" * 3001,
    "more than 300,000 characters": "Unit,Points\nSpawn,50" + "," * 300_000,
    "300,000 characters, which": "format = 1\n" + "[[unit]]\n" * 40_000,
    "2,000 characters in one line": "Unit,Points\nSpawn,50" + "," * 2000,
    "more than 200,000 elements": "[" + "[]," * 200_000 + "[]]",
    "200,000 elements, which": "<roster>" + "<a/>" * 200_000 + "</roster>",
    "more than 500 choices": "Spawn 50\n" + "- a, b\n" * 251,
    "more than 200 units": "Spawn 50\n" * 201,
    "200 units, which": "999999x5 Warhounds - 30 each",
    "Folk has 201 models": as_json(roster(unit("Folk", stats("Folk", MAN), model("Folk", n=201)))),
    "Vets has 999,999 models": "Troops\n999999 Vets - 60",
    "more than 5,000 models": "200 Zombies - 600\n" * 26,
    "not a number": as_json(roster(unit("Folk", stats("Folk", MAN), pts=float("nan")))),
    "'value' is N/A": as_json(roster(unit("Folk", stats("Folk", MAN), pts="N/A"))),
    "row 2 has 'many' for its models": "Unit,Models\nSpearmen,many",
    "row 2 has '#DIV/0!' for its points": "Unit,Points\nSpearmen,#DIV/0!",
    "row 2 has more cells": "Unit,Points\nSpearmen,12,5",
    "no unit was found": "Anyone up for a game on Thursday evening?",
    "it is empty": "\n",
    "not a roster, a spreadsheet": b"\x89PNG\r\n\x1a\n\0\0\0",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(cause, tmp_path):
    content, path = REFUSALS[cause], tmp_path / "list.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(BadInput, match=rf"list\.dat cannot be imported: .*{re.escape(cause)}"):
        import_army(path)


def check_read_or_refused(read, source):
    """Whatever is accepted can be fielded, written and read back."""
    imported = None
    with suppress(BadInput):
        imported = read(source)
    if imported is not None:
        written = army_text(imported.file)
        assert tomllib.loads(written)["format"] == 1
        assert army_of(parse_army_file(written, "copy")).points == army_of(imported.file).points


QUICKLY = settings(max_examples=60, derandomize=True, database=None, deadline=None)
SCRAPS = st.sampled_from(
    [
        *'\n\t ,;:.-+=x0(["<>)]/*#\0\x1b²',
        "999",
        "-1",
        "1e9",
        "0x0",
        " pts",
        " each",
        " in a ",
        "w/",
        "D6",
    ]
)


@st.composite
def mangled_texts(draw):
    text = draw(st.sampled_from(list(TEXTS.values())))
    for _ in range(draw(st.integers(1, 4))):
        start, other = (draw(st.integers(0, len(text))) for _ in range(2))
        scrap = draw(SCRAPS | st.just(text[other : other + 25]) | st.text(max_size=3))
        text = text[:start] + scrap + text[start + draw(st.sampled_from([0, 1, 4, 40])) :]
    return text


def places_in(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places_in(value)


@st.composite
def mangled_documents(draw):
    document = json.loads(draw(st.sampled_from([t for n, t in TEXTS.items() if ".json" in n])))
    odd = st.sampled_from(
        [None, True, -3, 0, 2.5, 300, 1e7, "", "*", "(+9)", "model", "Crew", [], {}]
    )
    places = list(places_in(document))
    for _ in range(draw(st.integers(1, 5))):
        node, key = places[draw(st.integers(0, len(places) - 1))]
        node[key] = draw(odd)
    return json.dumps(document)


@QUICKLY
@given(mangled_texts())
def test_mangled_text_is_read_or_refused(text):
    check_read_or_refused(import_text, text)


@QUICKLY
@given(mangled_documents())
def test_values_of_the_wrong_kind_are_read_or_refused(text):
    check_read_or_refused(import_text, text)


@QUICKLY
@given(st.data())
def test_a_damaged_zip_is_read_or_refused(tmp_path_factory, data):
    packed = bytearray(zipped(levy_ros=as_xml(LEVY)))
    packed[data.draw(st.integers(-100, 60))] = data.draw(st.integers(0, 255))
    (path := tmp_path_factory.getbasetemp() / "damaged.rosz").write_bytes(packed)
    check_read_or_refused(import_army, path)
