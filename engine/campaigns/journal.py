"""A campaign: a journal of entries, and the state and log that follow from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from secrets import randbelow
from typing import Generic, Self, TypeVar

from engine.campaigns.bulletin import Bulletin
from engine.campaigns.clerk import Clerk, Note
from engine.campaigns.dice import DiceWanted, Seeded, Source, Throw, Typed, Wanted
from engine.campaigns.entries import Entry, one_line
from engine.campaigns.kind import CampaignKind
from engine.campaigns.questions import Question
from engine.campaigns.refusals import UMPIRE, Refused
from engine.campaigns.state import CampaignState
from engine.campaigns.terms import Charter
from engine.core.options import OptionValue
from engine.storage.sitting import FRESH_SEEDS
from engine.table.data import Data

S = TypeVar("S", bound=CampaignState)


class Struck(Data):
    said: str
    """What the log had of the entry."""
    why: str


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    """From 1. Struck lines keep theirs."""
    entry: Entry
    throws: tuple[Throw, ...] = ()
    struck: Struck | None = None


@dataclass(frozen=True)
class Campaign(Generic[S]):
    """Immutable, so an entry that is refused has changed nothing. A `Ledger` saves one."""

    kind: CampaignKind[S]
    state: S
    lines: tuple[Line, ...] = ()
    log: tuple[Note, ...] = ()

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return () if self.state.is_over else tuple(self.kind.questions(self.state))

    @cached_property
    def bulletin(self) -> Bulletin:
        return self.kind.bulletin(self.state)

    def notes_on(self, number: int) -> list[Note]:
        return [note for note in self.log if note.number == number]

    def enter(self, entry: Entry, faces: Sequence[int] | None = None) -> Self:
        """With the `faces` that the umpire rolled, in order, or else with dice from the seed."""
        line = Line(len(self.lines) + 1, entry)
        if faces is None:
            return self.reading(line, Seeded(self.state.charter.seed, line.number))
        after = self.reading(line, typed := Typed(faces))
        typed.refuse_spares()
        return after

    def dice_wanted(self, entry: Entry, faces: Sequence[int] = ()) -> Wanted | None:
        """What to roll next for an entry, after these faces. An illegal entry is refused."""
        try:
            self.enter(entry, faces)
        except DiceWanted as more:
            return more.wanted
        return None

    def reading(self, line: Line, dice: Source) -> Self:
        """The campaign one line on. The line keeps every throw that it has ever made."""
        if line.struck is not None:
            return replace(self, lines=(*self.lines, line))
        if self.state.is_over:
            raise Refused(UMPIRE, "The campaign is over. Strike out an entry to reopen it.")
        if (rule := self.kind.rules.get(type(line.entry))) is None:
            raise Refused(UMPIRE, f"A {self.kind.id} campaign has no '{line.entry.kind}' entry.")
        clerk = Clerk(line.number, self.state.when, self.state.charter.seed, dice)
        state = rule(self.state, line.entry, clerk)
        clerk.close()
        new = (throw for throw in clerk.throws if not any(throw is old for old in line.throws))
        line = replace(line, throws=(*line.throws, *new))
        return replace(self, state=state, lines=(*self.lines, line), log=(*self.log, *clerk.notes))


def begin_campaign(
    kind: CampaignKind[S],
    title: str = "",
    seed: int | None = None,
    options: Mapping[str, OptionValue] | None = None,
) -> Campaign[S]:
    terms = kind.usual_terms()
    charter = Charter(
        one_line(title) or terms.title,
        randbelow(FRESH_SEEDS) if seed is None else seed,
        terms.read_options(options or {}),
        terms,
    )
    return Campaign(kind, kind.begin(charter))
