"""What a campaign is waiting for. The command line, the computer and the screens all answer these.

A question only proposes entries. The rule that takes an entry in is the one judge of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.armies.catalogue import ArmyFile
from engine.armies.limits import Limit
from engine.armies.lists import Army
from engine.armies.troops import TroopType
from engine.campaigns.entries import Entry, HandIn
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import People
from engine.core.battles import BattleSetup


@dataclass(frozen=True, kw_only=True)
class Question:
    who: str | None
    """A player's name, or None for the umpire."""
    topic: str
    """One word, such as "stake". With `who` and `battle`, it tells questions apart."""
    rule: str
    prompt: str
    battle: str | None = None
    is_optional: bool = False
    """The campaign can go on without an answer."""


class Choice(NamedTuple):
    key: str
    """In a player's words. Two choices that come to the same thing may share it."""
    hint: str = ""


@dataclass(frozen=True, kw_only=True)
class Choose(Question):
    """Take some of the legal choices. With none to take, it is a button, such as a roll."""

    choices: tuple[Choice, ...] = ()
    least: int = 1
    most: int = 1
    default: tuple[str, ...] | None
    """What a sensible player would take, and so what the computer does. None lets it pass."""
    entry_for: Callable[[tuple[str, ...]], Entry]

    def answer(self, keys: Sequence[str]) -> Entry:
        if not self.least <= len(keys) <= self.most:
            span = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise Refused(self.rule, f"{self.prompt} Choose {span}, not {len(keys)}.")
        return self.entry_for(tuple(keys))


@dataclass(frozen=True, kw_only=True)
class Muster(Question):
    """Hand in an army list. The default is `picker.pick_for(question)`."""

    people: People
    points: float
    limits: tuple[Limit, ...]
    name: str
    """For a list that the computer picks."""
    lots: str
    """Seeds the computer's pick."""
    wishes: tuple[TroopType, ...] = ()
    """Special or Rare units that it tries first, because the limits have made room for them."""
    picks: Callable[[], Army] | None = None
    """The kind's own way to pick, where a new list may not do."""
    draft: Callable[[], ArmyFile] | None = None
    """The list that the army builder must start from, if there is one."""
    entry_for: Callable[[Army], HandIn]


@dataclass(frozen=True, kw_only=True)
class Fight(Question):
    """Play `battle` here, have the computer fight it, or enter a `Result`."""

    commanders: tuple[str, str]
    """The players who lead its two sides."""
    setup: Callable[[], BattleSetup]
    """Good once every `Muster` for this battle has been answered. See `sides.with_armies`."""
