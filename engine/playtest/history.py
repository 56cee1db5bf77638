"""The playtests that the window keeps, among the saves."""

import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from engine.errors import BadInput
from engine.playtest.batch import Batch, Start
from engine.playtest.folder import BatchFolder, heading_of
from engine.playtest.parcel import BATCH_FILE, Parcel
from engine.storage.home import saves_folder

LONGEST_NAME = 40


def usual_folder(parcel: Parcel) -> Path:
    return saves_folder() / "playtests" / usual_name(parcel)


def usual_name(parcel: Parcel) -> str:
    """The same batch of the same scenario always has the same one, however many games it wants."""
    heading = heading_of(parcel).model_dump_json(exclude={"batch": {"games"}})
    name = re.sub(r"[^\w-]", "-", parcel.runs[0].setups[0].scenario.id)[:LONGEST_NAME]
    return f"{name}-{sha256(heading.encode()).hexdigest()[:8]}"


def batches_of(scenario: str, start: Start | None = None) -> Iterator[tuple[Path, Batch]]:
    """Those from one start, the latest first. The scenario is named as a batch names it."""
    with suppress(OSError):
        files = saves_folder().glob(f"playtests/*/{BATCH_FILE}")
        for file in sorted(files, key=lambda file: file.stat().st_mtime_ns, reverse=True):
            with suppress(BadInput):
                heading = BatchFolder(file.parent).heading()
                if heading and (heading.batch.scenario, heading.batch.start) == (scenario, start):
                    yield file.parent, heading.batch
