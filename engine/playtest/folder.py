"""A batch's folder: what was asked for, and every game that has been played."""

import json
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from engine.core.units import SideId
from engine.errors import BadInput
from engine.playtest.batch import Batch
from engine.playtest.parcel import BATCH_FILE, Parcel, game_version
from engine.playtest.records import GameRecord
from engine.storage.files import is_file, read_bytes
from engine.storage.formats import FORMAT
from engine.storage.save_format import Unusable, read_document, validated
from engine.storage.writing import cannot_write, write_atomically, write_in_pieces
from engine.table.data import Data

MARKER = "bridgehead-playtest"
GAMES_FILE = "games.jsonl"
REPORT_FILE = "report.html"
TABLE_FILE = "games.csv"
START_FILE = "start.json"
DIFFERENCES = {
    "seed": "seed",
    "players": "players",
    "options": "options",
    "sweeps": "sweeps",
    "swaps_seats": "seating",
    "start": "starting position",
}
"""The fields that make it another batch. A scenario or an army may move, if it is unchanged."""


class Heading(Data):
    kind: str = MARKER
    format: int = FORMAT
    version: str
    fingerprint: str
    title: str
    sides: tuple[tuple[str, str], ...]
    """Each one's id and name."""
    batch: Batch


_HEADING = TypeAdapter(Heading)


def heading_of(parcel: Parcel) -> Heading:
    scenario = parcel.runs[0].setups[0].scenario
    return Heading(
        version=game_version(),
        fingerprint=parcel.fingerprint(),
        title=scenario.title,
        sides=tuple((side_id, side.name) for side_id, side in scenario.sides.items()),
        batch=parcel.batch,
    )


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._games = path / GAMES_FILE

    def heading(self) -> Heading | None:
        if not is_file(file := self.path / BATCH_FILE):
            return None
        try:
            heading = validated(_HEADING, read_document(read_bytes(file), MARKER, "playtest"))
            # A tool that tidies JSON may have sorted the players, whose order is the sides'.
            players = {side: heading.batch.players[SideId(side)] for side, _ in heading.sides}
        except Unusable as cause:
            raise BadInput(f"{file} {cause}.") from None
        except KeyError:
            raise BadInput(f"{file} is damaged: it should have one player for each side.") from None
        batch = heading.batch.model_copy(update={"players": players})
        return heading.model_copy(update={"batch": batch})

    def claim(self, heading: Heading) -> None:
        """Begin a batch here, or go on with the same one."""
        held, has_start = self.heading(), heading.batch.start is not None
        if held is None:
            for name in (GAMES_FILE, REPORT_FILE, TABLE_FILE, *[START_FILE] * has_start):
                if is_file(self.path / name):
                    raise BadInput(f"{self.path / name} is in the way. Choose another folder.")
        elif next(self.records(held.batch), None) and (cause := _difference(held, heading)):
            raise BadInput(f"{self.path} holds a different batch: {cause}. Choose another folder.")
        write_atomically(self.path / BATCH_FILE, heading.model_dump_json(indent=2).encode() + b"\n")
        self.tidy(heading.batch)

    def keep(self, record: GameRecord) -> None:
        try:
            with self._games.open("ab") as file:
                file.write(_line(record))
        except OSError as error:
            raise cannot_write(self._games, error) from error

    def records(self, batch: Batch) -> Iterator[GameRecord]:
        """As they were written. A torn or damaged line is passed over, and its game replayed."""
        if not is_file(self._games):
            return
        try:
            with self._games.open("rb") as file:
                is_wide = file.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE)
            encoding = "utf-16" if is_wide else "utf-8-sig"
            with self._games.open(encoding=encoding, errors="replace") as lines:
                for line in lines:
                    with suppress(ValidationError):
                        if _belongs(record := GameRecord.model_validate_json(line), batch):
                            yield record
        except OSError as error:
            raise BadInput(f"{self._games} cannot be read: {error.strerror}.") from error

    def games(self, batch: Batch) -> Iterator[GameRecord]:
        """In the batch's order, and no more than it asks for."""
        return (r for r in in_order(self.records(batch)) if r.ticket.place < batch.total)

    def tidy(self, batch: Batch) -> None:
        """Put the lines in order, so that the file is the same however the games were played."""
        write_in_pieces(self._games, map(_line, in_order(self.records(batch))))


def in_order(records: Iterable[GameRecord]) -> Iterator[GameRecord]:
    """Holds back only those that came early, and drops any that come twice."""
    early: dict[int, GameRecord] = {}
    due = 0
    for record in records:
        if record.ticket.place >= due:
            early.setdefault(record.ticket.place, record)
        while due in early:
            yield early.pop(due)
            due += 1
    yield from (early[place] for place in sorted(early))


def _line(record: GameRecord) -> bytes:
    """Plain ASCII, which survives any editor."""
    fields = record.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _belongs(record: GameRecord, batch: Batch) -> bool:
    place = record.ticket.place
    is_its_own = place >= 0 and record.ticket == batch.ticket(place)
    sides = {u.side for u in record.units} | {s.side for s in (*record.deaths, *record.landings)}
    return is_its_own and sides | {record.winner} <= {None, *batch.players}


def _difference(held: Heading, wanted: Heading) -> str:
    if held.title != wanted.title:
        return f"it is of {held.title}"
    for name, word in DIFFERENCES.items():
        if getattr(held.batch, name) != getattr(wanted.batch, name):
            return f"it differs in its {word}"
    if held.version != wanted.version:
        return f"it was played with version {held.version}, and this is {wanted.version}"
    if held.fingerprint != wanted.fingerprint:
        return "the scenario or the armies are not as they were"
    return ""
