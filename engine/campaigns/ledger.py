"""A campaign and its file, which is saved after every entry."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.campaigns.clerk import Note
from engine.campaigns.entries import Entry
from engine.campaigns.file_format import MARKER, decode_campaign, encode
from engine.campaigns.journal import Campaign
from engine.campaigns.refusals import STRIKING, Refused
from engine.campaigns.state import CampaignState
from engine.campaigns.striking import Striking
from engine.errors import BadInput
from engine.storage.files import decode, is_file, read_bytes
from engine.storage.home import saves_folder
from engine.storage.save_format import TooNew, Unusable, is_too_new
from engine.storage.saves import DamagedSave, backup_path, save_path
from engine.storage.writing import holding, write_atomically

S = TypeVar("S", bound=CampaignState)


class Ledger(Generic[S]):
    """If an entry is refused or cannot be saved, `campaign` stays as it was."""

    def __init__(self, campaign: Campaign[S], path: Path | None = None, saved: bytes = b"") -> None:
        """Without a `path` nothing is written. `saved` is what the file holds now."""
        self.campaign = campaign
        self.path = path
        self._saved = saved

    def enter(self, entry: Entry, faces: Sequence[int] | None = None) -> list[Note]:
        """Returns what the entry added to the log."""
        return self.keep(self.campaign.enter(entry, faces))

    def agree_to(self, striking: Striking[S]) -> None:
        if striking.before is not self.campaign:
            raise Refused(STRIKING, "The campaign has moved on since that preview.")
        self.keep(striking.after)

    def keep(self, campaign: Campaign[S]) -> list[Note]:
        """Save a campaign that has gone on from this one, as by several entries at once."""
        if (path := self.path) is not None:
            content = encode(campaign)
            with holding(path.parent):
                if is_file(path) and read_bytes(path) != self._saved:
                    raise BadInput(f"{path} has been changed by another program. Open it again.")
                if self._saved:
                    write_atomically(backup_path(path), self._saved)
                write_atomically(path, content)
            self._saved = content
        known, self.campaign = len(self.campaign.lines), campaign
        return [note for note in campaign.log if note.number > known]


def create_ledger(campaign: Campaign[S], path: Path) -> Ledger[S]:
    if is_file(path):
        raise BadInput(f"{path} already exists. Give the new campaign a file of its own.")
    ledger = Ledger(campaign, path)
    ledger.keep(campaign)
    return ledger


def open_ledger(path: Path) -> Ledger[Any]:
    """A file that cannot be used raises `DamagedSave`, with its backup if that is sound."""
    raw = read_bytes(path)
    try:
        return Ledger(decode_campaign(raw), path, raw)
    except TooNew as cause:
        raise DamagedSave(path, str(cause), None) from None
    except Unusable as cause:
        backup = backup_path(path)
        raise DamagedSave(path, str(cause), backup if _is_sound(backup) else None) from None


def restore_backup(path: Path) -> Ledger[Any]:
    """Put the backup in a damaged file's place, and keep that as NAME.damaged."""
    if _is_sound(path):
        raise BadInput(f"{path} is not damaged. To take an entry back, strike it out.")
    if is_file(path) and is_too_new(read_bytes(path), MARKER):
        raise BadInput(f"{path} is not damaged, but from a newer Bridgehead. Update the game.")
    backup = open_ledger(backup_path(path)).campaign
    if is_file(path):
        write_atomically(path.with_name(f"{path.name}.damaged"), read_bytes(path))
    write_atomically(path, content := encode(backup))
    return Ledger(backup, path, content)


def _is_sound(path: Path) -> bool:
    try:
        decode_campaign(read_bytes(path))
    except (Unusable, BadInput):
        return False
    return True


def is_campaign(path: Path) -> bool:
    """Whether it was written as one, even if it has been damaged since."""
    files = (file for file in (path, backup_path(path)) if is_file(file))
    return any(f'"{MARKER}"' in decode(read_bytes(file)) for file in files)


def campaigns_folder() -> Path:
    return saves_folder() / "campaigns"


def campaign_path(title: str) -> Path:
    return campaigns_folder() / save_path(title).name
