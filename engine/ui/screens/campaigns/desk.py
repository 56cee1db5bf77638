"""An open campaign, and the one way in which the window writes in it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from engine.campaigns.entries import Entry, Result
from engine.campaigns.journal import Campaign
from engine.campaigns.ledger import Ledger
from engine.campaigns.refusals import Refused
from engine.campaigns.state import CampaignState
from engine.campaigns.table import autosave_slot
from engine.storage.saves import discard_autosave
from engine.ui.screens.armies.forms import Question as Asked
from engine.ui.screens.campaigns.agenda import Agenda
from engine.ui.screens.campaigns.dice import DiceScreen
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action

S = TypeVar("S", bound=CampaignState)
RECENT_ENTRIES = 30
"""If any of these had typed dice, the campaign opens expecting more."""


class Desk(Generic[S]):
    def __init__(self, shell: Shell, ledger: Ledger[S]) -> None:
        self.shell = shell
        self.ledger = ledger
        self.book = ledger.campaign.kind.rulebook()
        self.agenda = Agenda(ledger)
        recent = ledger.campaign.lines[-RECENT_ENTRIES:]
        self.types_dice = any(throw.is_typed for line in recent for throw in line.throws)

    @property
    def campaign(self) -> Campaign[S]:
        return self.ledger.campaign

    @property
    def state(self) -> S:
        return self.ledger.campaign.state

    def enter(self, entry: Entry, then: Action | None = None) -> None:
        """A person's entry. It may first ask for dice, and `then` runs only once it is made."""
        try:
            if self.types_dice and self.campaign.dice_wanted(entry) is not None:
                wanted = partial(self.campaign.dice_wanted, entry)
                self.shell.open(DiceScreen(self.shell, wanted, partial(self._rolled, entry, then)))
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
        self.shell.open(Asked(self.shell, "The rules do not allow that", text, [read], "Close"))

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
