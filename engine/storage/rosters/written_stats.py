"""Stat lines in a written list."""

import re
from collections.abc import Iterator
from itertools import takewhile

from engine.armies.troops import CHARACTERISTICS
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.roster import StatLine
from engine.storage.rosters.words import mentions, tidy

NAMED = re.compile(
    r"\b([A-Za-z]{1,5}) ?"
    r"(?:\(((?:[^()]|\([^()]*\))*)\)|[:=] ?([^\s,|;\]]+)|([-\d][^\s,|;\]]*))"
)
CELL = re.compile(r"(?i)\d{1,3}(?:[/(]\d\)?)?\*?|[-*]|\d?D[36](?:\+\d)?")
LABELS = re.compile(r"^(Model|Unit|Profile): *|: Unit$")
SAVE = re.compile(r"\d\+\+?")
FEWEST_STATS = 5


def is_a_stats_header(text: str) -> bool:
    return mentions(text, ["WS BS"]) and not any(letter.isdigit() for letter in text)


def stat_line_in(text: str) -> StatLine | None:
    return _named(text) or _row(text)


def _named(text: str) -> StatLine | None:
    """Such as "[Name] M(4) WS(4) ..." or "Name: M4 WS4 ..."."""
    cells = list(_named_cells(text))
    values = {stat: found[2] or found[3] or found[4] or "" for stat, found in cells}
    if len(values) < FEWEST_STATS or not {"WS", "Front"} & values.keys():
        return None
    name = text[: cells[0][1].start()].strip("[]|:- ")
    return StatLine(tidy(LABELS.sub("", name)), values)


def _named_cells(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    place = 0
    while found := NAMED.search(text, place):
        if stat := glossary().stat(found[1]):
            yield stat, found
        # In "Dire Wolf: M9" the colon ends a name, and what follows it is the first cell.
        place = found.start(3) if found[3] and not stat else found.end()


def _row(text: str) -> StatLine | None:
    """A name, perhaps a number of models, nine values, and perhaps saves and a cost."""
    words = text.replace("|", " ").split()
    name = list(takewhile(lambda word: not CELL.fullmatch(word), words))
    cells = list(takewhile(CELL.fullmatch, words[len(name) :]))
    rest = [word.strip("[]") for word in words[len(name) + len(cells) :]]
    if len(cells) < len(CHARACTERISTICS) or not all(SAVE.match(w) or CELL.match(w) for w in rest):
        return None
    is_counted = len(cells) > len(CHARACTERISTICS) and cells[len(CHARACTERISTICS)] != "-"
    values = dict(zip(CHARACTERISTICS, cells[is_counted:], strict=False))
    values |= dict(zip(("Sv", "Ward"), filter(SAVE.match, rest), strict=False))
    return StatLine(tidy(" ".join(name).strip(": ")), values)
