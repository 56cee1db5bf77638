"""Telling the formats apart by their content."""

import re

from engine.errors import BadInput
from engine.storage.rosters import bounds
from engine.storage.rosters.battlescribe import read_battlescribe
from engine.storage.rosters.documents import (
    Node,
    nodes_in,
    not_a_roster,
    read_json,
    read_roster_xml,
)
from engine.storage.rosters.old_world_builder import is_builder_list, read_old_world_builder
from engine.storage.rosters.roster import Roster, Source
from engine.storage.rosters.spreadsheet import header_of, read_spreadsheet
from engine.storage.rosters.words import COLOUR_CODE
from engine.storage.rosters.written_lists import read_written_list

XML = re.compile(r"(?i)<([?!]|(\w+:)?(roster|catalogue|gameSystem|html)\b)")
JSON = re.compile(r'\{\s*["}/]|\[\s*[\[{\]]|[\[{]$')
WRAPPING = re.compile(rf"```\w*|{COLOUR_CODE}")
"""What copying adds: a code fence, or a terminal's colours."""
COMMENTS = re.compile(r"\s*+(?:(?://|#|/\*).*+\s*+)*+")
ARMY_FILE = re.compile(r"(?m)^[ \t]*(format[ \t]*=|\[\[(unit|pool)\]\])")


def _document_in(text: str) -> str | None:
    """XML or JSON, from below any comments."""
    comments = COMMENTS.match(text)
    start = text[comments.end() if comments else 0 :].rstrip()
    return start if XML.match(start) or JSON.match(start) else None


def unwrapped(text: str) -> str:
    """Refuses text that is of no use, or past a limit, before any of it is read."""
    text = WRAPPING.sub("", text)
    if not (start := text.strip()):
        raise BadInput("it is empty.")
    if _document_in(text) is None:
        if "\0" in text or start.startswith(("%PDF", "{\\rtf")):
            raise BadInput("it is not a roster, a spreadsheet saved as CSV, or plain text.")
        bounds.check_most("characters", len(text), bounds.MOST_CHARACTERS)
    return text


def is_army_file(text: str) -> bool:
    return len(text) <= bounds.MOST_CHARACTERS and ARMY_FILE.search(text) is not None


def read_roster(text: str) -> Roster:
    if document := _document_in(text):
        if XML.match(document):
            return read_battlescribe(read_roster_xml(document), Source.BATTLESCRIBE)
        above = text.count("\n", 0, text.index(document))
        return _from_json(read_json("\n" * above + document))
    bounds.check_lines(text)
    header = header_of(text)
    return read_written_list(text) if header is None else read_spreadsheet(text, header)


def _from_json(document: object) -> Roster:
    root = Node(document if isinstance(document, dict) else {})
    if root.child("roster").fields:
        return read_battlescribe(root.child("roster"), Source.NEW_RECRUIT_JSON)
    for kind in ("catalogue", "gameSystem"):
        if root.child(kind).fields:
            raise BadInput(not_a_roster(kind, root.child(kind).text("name")))
    candidates = (root, *nodes_in(document), *root.each("lists"))
    if lists := [node for node in candidates if is_builder_list(node)]:
        return read_old_world_builder(lists)
    if root.text("kind") == "bridgehead-save":
        raise BadInput("it is a saved game, not an army.")
    raise BadInput("it is JSON, but not a list from New Recruit or Old World Builder.")
