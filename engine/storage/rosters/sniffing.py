"""Telling the formats apart by their content."""

import re

from engine.errors import BadInput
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
from engine.storage.rosters.written_lists import read_written_list

XML = re.compile(r"(?i)<([?!]|(\w+:)?(roster|catalogue|gameSystem|html)\b)")
JSON = re.compile(r'\{\s*["}]|\[\s*[\[{\]]|[\[{]$')
WRAPPING = re.compile(r"(?m)^[ \t]*```\w*[ \t]*$|\A\s*(?://|#).*(?=\n\s*[{<])|\x1b\[[\d;]*m")
"""What copying adds: a code fence, a comment above a document, or a terminal's colours."""
ARMY_FILE = re.compile(r"(?m)^[ \t]*(format[ \t]*=|\[\[(unit|pool)\]\])")


def is_army_file(text: str) -> bool:
    return ARMY_FILE.search(text) is not None


def read_roster(text: str) -> Roster:
    text = WRAPPING.sub("", text)
    start = text.strip()
    if not start:
        raise BadInput("it is empty.")
    if XML.match(start):
        return read_battlescribe(read_roster_xml(start), Source.BATTLESCRIBE)
    if JSON.match(start):
        return _from_json(read_json(text))
    if "\0" in text or start.startswith(("%PDF", "{\\rtf")):
        raise BadInput("it is not a roster, a spreadsheet saved as CSV, or plain text.")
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
