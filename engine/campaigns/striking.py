"""Striking out an entry, and all that follows from that."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from engine.campaigns.bulletin import Bulletin
from engine.campaigns.dice import Kept, Seeded
from engine.campaigns.entries import one_line
from engine.campaigns.journal import Campaign, Line, Struck
from engine.campaigns.refusals import STRIKING, Refused
from engine.campaigns.state import CampaignState

S = TypeVar("S", bound=CampaignState)


class Reworded(NamedTuple):
    """A later entry that still stands, but now comes to something else."""

    number: int
    was: str
    now: str


@dataclass(frozen=True)
class Striking(Generic[S]):
    """A preview. Nothing has happened until a `Ledger` agrees to it."""

    before: Campaign[S]
    after: Campaign[S]
    said: str
    """What the log had of the entry."""
    fallen: tuple[tuple[int, Struck], ...]
    """The numbers of later entries that are no longer legal, and so are struck out too."""
    reworded: tuple[Reworded, ...]

    @property
    def changes(self) -> list[str]:
        """To the standings and to what each player holds."""
        return list(_differences(self.before.bulletin, self.after.bulletin))


def strike_out(campaign: Campaign[S], number: int, why: str = "") -> Striking[S]:
    if not 1 <= number <= len(campaign.lines):
        raise Refused(STRIKING, f"There is no entry {number}: there are {len(campaign.lines)}.")
    if campaign.lines[number - 1].struck is not None:
        raise Refused(STRIKING, f"Entry {number} is already struck out.")
    charter = campaign.state.charter
    after = Campaign(campaign.kind, campaign.kind.begin(charter))
    fallen, reworded = [], []
    for line in campaign.lines:
        if line.number == number:
            line = _struck(line, campaign, one_line(why) or "Struck out by the umpire.")
        dice = Kept(line.throws, Seeded(charter.seed, line.number))
        try:
            after = after.reading(line, dice)
        except Refused as refusal:
            line = _struck(line, campaign, f"Fell with entry {number}: {refusal}")
            after = after.reading(line, dice)
            fallen += [(line.number, line.struck)] if line.struck else []
        if line.number > number and line.struck is None:
            was, now = said_of(campaign, line.number), said_of(after, line.number)
            reworded += [Reworded(line.number, was, now)] if was != now else []
    return Striking(campaign, after, said_of(campaign, number), tuple(fallen), tuple(reworded))


def said_of(campaign: Campaign[S], number: int) -> str:
    return " ".join(f"{note.text}." for note in campaign.notes_on(number))


def _struck(line: Line, campaign: Campaign[S], why: str) -> Line:
    return replace(line, struck=Struck(said=said_of(campaign, line.number), why=why))


def _differences(before: Bulletin, after: Bulletin) -> Iterator[str]:
    if before.stage != after.stage:
        yield f"“{before.stage}” becomes “{after.stage}”"
    rows = {row[0]: row for row in after.standings}
    for row in before.standings:
        if row[0] not in rows:
            yield f"{row[0]} leaves the standings"
            continue
        cells = zip(before.columns, row, rows[row[0]], strict=False)
        told = [f"{name} {_cell(was)} → {_cell(now)}" for name, was, now in cells if was != now]
        if told:
            yield f"{row[0]}: {', '.join(told)}"
    held = {panel.title: [item.name for item in panel.items] for panel in after.panels}
    for panel in (panel for panel in before.panels if panel.title in held):
        gained, lost = held[panel.title], []
        for item in panel.items:
            gained.remove(item.name) if item.name in gained else lost.append(item.name)
        for verb, names in (("loses", lost), ("gains", gained)):
            if names:
                yield f"{panel.title} {verb} {', '.join(names)}"


def _cell(value: str | int) -> str:
    return str(value) or "none"
