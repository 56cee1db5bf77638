"""Reading only the start of a save, which is all that a list or a picture needs."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from engine.core.scenario import Scenario
from engine.errors import BadInput
from engine.storage.files import decode, read_bytes
from engine.storage.formats import FORMAT
from engine.storage.save_format import MARKER, Summary, read_document, validated
from engine.storage.sketches import Sketch
from engine.table.terrain import Table

M = TypeVar("M", bound=BaseModel)
SUMMARY_BYTES, VIEW_BYTES = 2_000, 400_000
_OPENING = f'{{"kind":"{MARKER}","format":{FORMAT},'
_ENDING = b"]}\n"
_KEY = re.compile(r'[{,]"(\w+)":')


class _Heading(BaseModel):
    summary: Summary


class _Ground(BaseModel):
    scenario: Scenario
    table: Table


class View(BaseModel):
    sketch: Sketch = Sketch()
    setup: _Ground


_HEADING, _VIEW = TypeAdapter(_Heading), TypeAdapter(View)


def summary_in(path: Path) -> Summary:
    return _glance(path, _HEADING, "summary", SUMMARY_BYTES).summary


def view_in(path: Path) -> View:
    return _glance(path, _VIEW, "setup", VIEW_BYTES)


def holds_a_game(path: Path) -> bool:
    """Whether it was written as a save, even if it has been damaged or renamed since."""
    with suppress(BadInput):
        most = -1 if path.suffix.lower() == ".json" else SUMMARY_BYTES
        return f'"{MARKER}"' in decode(read_bytes(path, most))
    return False


def _glance(path: Path, adapter: TypeAdapter[M], last: str, most: int) -> M:
    """A file that is not laid out as the game writes it, or is cut short, is read in full."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        start = file.read(most).decode(errors="ignore")
        file.seek(-len(_ENDING), os.SEEK_END)
        if start.startswith(_OPENING) and file.read() == _ENDING:
            return adapter.validate_python(_members(start, last))
    return validated(adapter, read_document(read_bytes(path)))


def _members(text: str, last: str) -> dict[str, Any]:
    members: dict[str, Any] = {}
    place, decoder = 0, json.JSONDecoder()
    while last not in members and (key := _KEY.match(text, place)):
        members[key[1]], place = decoder.raw_decode(text, key.end())
    return members
