"""Signing players up from a spreadsheet that was saved as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from engine.campaigns.entries import Join
from engine.campaigns.journal import Campaign
from engine.campaigns.state import CampaignState
from engine.campaigns.terms import plain
from engine.errors import BadInput
from engine.storage.files import decode, read_bytes

S = TypeVar("S", bound=CampaignState)

HEADINGS = {
    "name": ("name", "player", "playername", "fullname", "yourname"),
    "army": ("army", "race", "faction", "yourarmy"),
    "variant": ("variant", "listvariant", "list", "armylist"),
    "team": ("team", "side"),
    "email": ("email", "emailaddress", "mail"),
    "phone": ("phone", "phonenumber", "telephone", "tel", "mobile"),
    "computer": ("computer",),
}
NEEDED = ("name", "army")
SEPARATORS = ",;\t|"
YES, NO = ("yes", "y", "true", "1", "x", "computer"), ("", "no", "n", "false", "0", "human")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SignUp(NamedTuple, Generic[S]):
    campaign: Campaign[S]
    """With everyone joined. A `Ledger` has yet to keep it."""
    remarks: tuple[str, ...]
    """What was passed over."""


class _Row(NamedTuple):
    line: int
    cells: list[str]


def sign_up(campaign: Campaign[S], path: Path) -> SignUp[S]:
    """Everyone joins or, if a row is wrong, nobody. A sheet that has grown can be read again."""
    heading, *rows = _table(path)
    keys = [_key(cell) for cell in heading.cells]
    for key in filter(None, keys):
        if keys.count(key) > 1:
            raise BadInput(f"{path}, line {heading.line}: two columns give the {key}.")
    if not rows:
        raise BadInput(f"{path} has no players under its headings.")
    unread = (cell for cell, key in zip(heading.cells, keys, strict=True) if cell and not key)
    remarks = [f"The column '{cell}' was not read." for cell in unread]
    before = campaign.state
    for line, cells in (row for row in rows if row.cells != heading.cells):
        try:
            entry = _entry(keys, cells)
            if _has_joined(before, entry):
                remarks.append(f"{entry.name} had already joined.")
            else:
                campaign = campaign.enter(entry)
        except BadInput as error:
            raise BadInput(f"{path}, line {line}: {error} Nobody was signed up.") from None
    return SignUp(campaign, tuple(remarks))


def _key(heading: str) -> str:
    word = re.sub(r"\(.*\)|[^a-z]", "", plain(heading))
    return next((key for key, spellings in HEADINGS.items() if word in spellings), "")


def _table(path: Path) -> list[_Row]:
    """From the headings down, with whichever separator makes sense of them."""
    if (raw := read_bytes(path)).startswith(WORKBOOKS):
        raise BadInput(f"{path} is a workbook. Save it as CSV first.")
    text = decode(raw)
    for separator in SEPARATORS:
        for number, line in enumerate(text.split("\n")):
            keys = [_key(cell) for cell in line.split(separator)]
            if all(key in keys for key in NEEDED):
                return list(_rows(path, text, separator, number))
    raise BadInput(f"{path} needs a row of headings, with at least Name and Army.")


def _rows(path: Path, text: str, separator: str, skipped: int) -> Iterator[_Row]:
    lines = io.StringIO(text).readlines()[skipped:]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield _Row(start, [cell.strip() for cell in cells])
            start = skipped + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}, line {start}: this is not valid CSV ({error}).") from None


def _entry(keys: Sequence[str], cells: Sequence[str]) -> Join:
    if any(cells[len(keys) :]):
        raise BadInput("The row has more cells than headings. Put quotes round a cell with commas.")
    given = {key: cell for key, cell in zip(keys, cells, strict=False) if key}
    if any("\n" in cell for cell in given.values()):
        raise BadInput("A cell runs over more than one line. Is a closing quote missing?")
    for key in NEEDED:
        if not given.get(key):
            raise BadInput(f"The {key} is missing.")
    computer = given.pop("computer", "")
    if plain(computer) not in (*YES, *NO):
        raise BadInput(f"Computer should be yes or no, not '{computer}'.")
    return Join.model_validate({**given, "computer": plain(computer) in YES})


def _has_joined(state: CampaignState, entry: Join) -> bool:
    namesakes = (p for p in state.players.values() if plain(p.name) == plain(entry.name))
    return any(player.people == state.charter.terms.people(entry.army) for player in namesakes)
