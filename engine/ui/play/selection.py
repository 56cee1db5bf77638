"""Which unit is selected, and which of a decision's offers the pointer would therefore answer."""

from engine.core.asks import Aim, Place, Press, Target
from engine.core.decisions import Decision, Offer
from engine.core.units import UnitId


def is_button(offer: Offer) -> bool:
    return offer.unit is None and isinstance(offer.ask, Press)


class Selection:
    def __init__(self) -> None:
        self.decision: Decision | None = None
        self.unit: UnitId | None = None
        self.chosen: str | None = None
        """The key of the offer that was picked from the unit's menu."""

    def meet(self, decision: Decision | None) -> None:
        """Move on to a decision, keeping the unit and its chosen offer while they are on offer."""
        self.decision = decision
        if decision is None:
            return
        if self.subject is not None:
            self.select(self.subject)
        elif self.unit not in self.able:
            self.select(None)
        if all(offer.key != self.chosen for offer in self._open):
            self.chosen = None

    def select(self, unit: UnitId | None) -> None:
        """The unit that a decision is about gives way only to another that can act."""
        if self.subject is not None and unit not in self.able:
            unit = self.subject
        if unit != self.unit:
            self.unit, self.chosen = unit, None

    def cycle(self, step: int) -> None:
        if able := self.able:
            start = able.index(self.unit) if self.unit in able else -1 if step > 0 else 0
            self.select(able[(start + step) % len(able)])

    @property
    def subject(self) -> UnitId | None:
        if self.decision is None:
            return None
        movers = (
            o.ask.unit.id
            for o in self.decision.offers
            if o.unit is None and isinstance(o.ask, Place)
        )
        return self.decision.subject or next(movers, None)

    @property
    def able(self) -> list[UnitId]:
        owners = (self._owner(offer) for offer in self._offers if offer.refusal is None)
        return [unit for unit in dict.fromkeys(owners) if unit is not None]

    @property
    def menu(self) -> list[Offer]:
        return [offer for offer in self._offers if self._owner(offer) in (self.unit, None)]

    @property
    def dragging_offer(self) -> Offer | None:
        """What a drag answers."""
        return next((o for o in self._active if isinstance(o.ask, Place)), None)

    @property
    def clicking_offer(self) -> Offer | None:
        """What a click answers."""
        return next((o for o in self._active if isinstance(o.ask, Target | Aim)), None)

    @property
    def lone_press(self) -> Offer | None:
        """The unit's only open offer, if it needs no aiming. A click on the unit then takes it."""
        offers = self._open
        return offers[0] if len(offers) == 1 and isinstance(offers[0].ask, Press) else None

    @property
    def refusal(self) -> str | None:
        """Why the unit can be neither dragged nor aimed, if the rules have said."""
        if self.dragging_offer is not None or self.clicking_offer is not None:
            return None
        return next((o.refusal for o in self.menu if not isinstance(o.ask, Press)), None)

    @property
    def _offers(self) -> list[Offer]:
        offers = () if self.decision is None else self.decision.offers
        return [offer for offer in offers if not is_button(offer)]

    @property
    def _open(self) -> list[Offer]:
        return [offer for offer in self.menu if offer.refusal is None]

    @property
    def _active(self) -> list[Offer]:
        return [offer for offer in self._open if self.chosen in (None, offer.key)]

    def _owner(self, offer: Offer) -> UnitId | None:
        return offer.unit or self.subject
