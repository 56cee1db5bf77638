"""An open campaign, and the one way in which the window writes in it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from engine.campaigns.entries import Entry, Result
from engine.campaigns.journal import Campaign
from engine.campaigns.ledger import Ledger
from engine.campaigns.refusals import Refused
from engine.campaigns.state import CampaignState
from engine.campaigns.table import autosave_slot
from engine.storage.autosaves import discard_autosave
from engine.ui.screens.campaigns.agenda import Agenda, Habits
from engine.ui.screens.campaigns.dice import DiceScreen
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action

S = TypeVar("S", bound=CampaignState)
RECENT_ENTRIES = 30
"""If any of these had typed dice, the campaign opens expecting more."""
_HABITS: WeakKeyDictionary[Shell, dict[Path, Habits]] = WeakKeyDictionary()
"""By window, and then by the campaign's file."""


def _habits_for(shell: Shell, ledger: Ledger[Any]) -> Habits:
    recent = ledger.campaign.lines[-RECENT_ENTRIES:]
    fresh = Habits(types_dice=any(throw.is_typed for line in recent for throw in line.throws))
    if ledger.path is None:
        return fresh
    return _HABITS.setdefault(shell, {}).setdefault(ledger.path.resolve(), fresh)


class Desk(Generic[S]):
    def __init__(self, shell: Shell, ledger: Ledger[S]) -> None:
        self.shell = shell
        self.ledger = ledger
        self.book = ledger.campaign.kind.rulebook()
        self.habits = _habits_for(shell, ledger)
        self.agenda = Agenda(ledger, self.habits)

    @property
    def campaign(self) -> Campaign[S]:
        return self.ledger.campaign

    @property
    def state(self) -> S:
        return self.ledger.campaign.state

    def enter(self, entry: Entry, then: Action | None = None) -> None:
        """A person's entry. It may first ask for dice, and `then` runs only once it is made."""
        try:
            if self.habits.types_dice and self.campaign.dice_wanted(entry) is not None:
                rolled = partial(self._rolled, entry, then)
                self.shell.open(DiceScreen(self.shell, self.campaign, entry, rolled))
                return
        except Refused as refusal:
            self.refuse(refusal)
        else:
            self._rolled(entry, then, None)

    def write(self, entry: Entry, faces: Sequence[int] | None = None) -> None:
        """With no questions asked. It may raise `Refused`."""
        slot = autosave_slot(self.ledger, entry.battle) if isinstance(entry, Result) else None
        self.ledger.enter(entry, faces)
        if slot is not None:
            discard_autosave(slot)

    def refuse(self, refusal: Refused) -> None:
        text = f"{refusal.reason}\n\nThe rule: {self.title_of(refusal.rule)}. Nothing has changed."
        read = Button("Read the rule", partial(self.read, refusal.rule))
        self.shell.open(Dialog(self.shell, "The rules do not allow that", text, [read], "Close"))

    def title_of(self, rule_id: str) -> str:
        rule = self.book.rule(rule_id)
        return rule_id if rule is None else rule.title

    def read(self, rule_id: str = "") -> None:
        self.shell.open(RulebookScreen(self.shell, self.book, rule_id))

    def _rolled(self, entry: Entry, then: Action | None, faces: Sequence[int] | None) -> None:
        try:
            self.write(entry, faces)
        except Refused as refusal:
            self.refuse(refusal)
        else:
            if then is not None:
                then()


AnyDesk = Desk[Any]
