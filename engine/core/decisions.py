"""A decision is a set of offers to one player. It checks answers, and can answer for itself."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from pydantic import with_config

from engine.core.asks import PRESS, Ask, Party, Press
from engine.core.marks import Mark
from engine.core.reports import Report
from engine.core.units import Placement, SideId, UnitId
from engine.table.data import STRICT
from engine.table.geometry import Point


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Answer:
    offer: str
    unit: UnitId | None = None
    value: Placement | Party | Point | UnitId | int | None = None


@dataclass(frozen=True)
class Offer:
    """One thing that the player may do: on a unit's menu or, without a unit, as a button."""

    key: str
    label: str
    ask: Ask[Any] = PRESS
    unit: UnitId | None = None
    refusal: str | None = None
    """Why it cannot be chosen now. It is then shown greyed."""
    hint: str = ""
    """How to do it, or what it will cost."""
    weight: float = 1.0
    """How readily a random player takes it."""
    is_chosen: bool = False
    """It is the option now in force in a report's row."""
    against: tuple[UnitId, ...] = ()
    """The enemies that a button is about. A click on one of them presses it."""

    def answer(self, value: Any = None) -> Answer:
        return Answer(self.key, self.unit, value)

    def suggest(self, random: Random | None = None) -> Answer | None:
        """A legal answer, if one is easily found: the most sensible or, given dice, any."""
        if self.refusal is None:
            for value in self.ask.suggestions(random):
                if self.ask.check(value) is None:
                    return self.answer(value)
        return None


@dataclass(frozen=True)
class Decision:
    side: SideId
    rule: str
    prompt: str
    """What to do, in one sentence."""
    offers: tuple[Offer, ...]
    """A unit's first offer of each kind is what a plain drag or click gives."""
    default: Answer
    default_label: str = ""
    """What Enter will do, if its offer's label does not say."""
    hint: str = ""
    progress: str = ""
    """Such as "3 units still to move"."""
    subject: UnitId | None = None
    """The unit that it is about, which the window selects."""
    dice: tuple[int, ...] = ()
    """Faces that bear on it, shown beside the prompt."""
    marks: tuple[Mark, ...] = field(default=())
    repeats: bool = False
    """More like it will follow, so the player may take the default for the rest."""
    report: Report | None = None
    """Shown over the table while the decision waits."""
    is_secret: bool = False
    """The other player must see neither the question nor the answer."""

    def menu(self, unit: UnitId | None = None) -> list[Offer]:
        """A unit's offers or, without one, the buttons. Some may be refused."""
        return [offer for offer in self.offers if offer.unit == unit]

    def offer(self, key: str, unit: UnitId | None = None) -> Offer | None:
        """None unless it can be taken now."""
        offer = self.offer_for(Answer(key, unit))
        return offer if offer is not None and offer.refusal is None else None

    def offer_for(self, answer: Answer) -> Offer | None:
        return next((o for o in self.menu(answer.unit) if o.key == answer.offer), None)

    def check(self, answer: Answer) -> str | None:
        """Why this answer is refused, in a player's words."""
        if (offer := self.offer_for(answer)) is None:
            return "That is not on offer now."
        if not offer.ask.accepts(answer.value):
            return f"That is not an answer to '{offer.label}'."
        return offer.refusal or offer.ask.check(answer.value)

    def sample(self, random: Random) -> Answer:
        """A random legal answer. Each unit and each button has a chance, by its weight."""
        menus: dict[object, list[Offer]] = {}
        for offer in self.offers:
            if offer.refusal is None:
                menus.setdefault(offer.unit or offer.key, []).append(offer)
        lots = {key: random.expovariate(max(o.weight for o in menu)) for key, menu in menus.items()}
        for menu in (menus[key] for key in sorted(lots, key=lots.__getitem__)):
            for offer in sorted(menu, key=lambda offer: random.expovariate(offer.weight)):
                if (answer := offer.suggest(random)) is not None:
                    return answer
        return self.default

    @property
    def is_foregone(self) -> bool:
        """There is only one possible answer, and nothing to read, so nobody is asked."""
        if self.report is not None:
            return False
        open_offers = [offer for offer in self.offers if offer.refusal is None]
        return len(open_offers) == 1 and isinstance(open_offers[0].ask, Press)
