"""The campaigns in the user's folder, told apart without reading each journal through."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.campaigns.entries import Join, Result
from engine.campaigns.file_format import read_campaign_file
from engine.campaigns.ledger import campaigns_folder
from engine.errors import BadInput
from engine.storage.files import read_bytes
from engine.storage.save_format import Unusable


class Listed(NamedTuple):
    path: Path
    when: datetime
    title: str
    kind: str = ""
    """In words. A file that cannot be read has none."""
    players: int = 0
    battles: int = 0


def list_campaigns() -> list[Listed]:
    """The one last written in comes first."""
    found = []
    for path in sorted(campaigns_folder().glob("*.json")):
        with suppress(OSError):
            found.append(_listed(path))
    return sorted(found, key=lambda listed: listed.when, reverse=True)


def _listed(path: Path) -> Listed:
    when = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        saved = read_campaign_file(read_bytes(path))
    except (Unusable, BadInput):
        return Listed(path, when, path.stem)
    kinds = [line.kind for line in saved.journal if line.struck is None]
    kind = str(saved.terms.get("title", saved.campaign))
    return Listed(path, when, saved.title, kind, kinds.count(Join.kind), kinds.count(Result.kind))
