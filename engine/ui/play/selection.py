"""Which units are selected, and which of a decision's offers the pointer would therefore answer."""

from collections.abc import Iterable, Sequence

from engine.core.asks import Aim, Lead, Pick, Place, Press, Spend, Target
from engine.core.decisions import Answer, Decision, Offer
from engine.core.units import UnitId


def is_button(offer: Offer) -> bool:
    return offer.unit is None and isinstance(offer.ask, Press)


class Selection:
    def __init__(self) -> None:
        self.decision: Decision | None = None
        self.units: tuple[UnitId, ...] = ()
        """The first is the one that was last taken hold of."""
        self.chosen: str | None = None
        """The key of the offer that was picked from the menu."""
        self.able: list[UnitId] = []
        self._own: Sequence[UnitId] = ()
        self._menus: dict[UnitId | None, list[Offer]] = {}

    def meet(self, decision: Decision | None, own: Sequence[UnitId]) -> None:
        """Move on to a decision, keeping the units and their chosen offer while they are on offer.

        `own` are the deciding side's units on the table.
        """
        self.decision, self._own, self._menus = decision, own, {}
        subject = self.subject
        for offer in () if decision is None else decision.offers:
            if not (is_button(offer) or isinstance(offer.ask, Pick | Lead | Spend)):
                self._menus.setdefault(offer.unit or subject, []).append(offer)
        self.able = [
            unit
            for unit, menu in self._menus.items()
            if unit is not None and any(offer.refusal is None for offer in menu)
        ]
        if decision is None:
            return
        if subject is not None:
            self.select(subject)
        else:
            # A group stays whole through a phase in which only some of it can act.
            kept = own if self.group else (*self.able, *self.selectable)
            self.units = tuple(unit for unit in self.units if unit in kept)
        if all(o.key != self.chosen or o.refusal for o in self.menu):
            self.chosen = None

    def select_the_obvious(self) -> None:
        """With nobody selected: the next unit that has a target, or the last that can move.

        Never one that a click on itself, or on bare ground, would set off.
        """
        if self.units:
            return
        for unit in (unit for unit in self.able if unit in self._own):
            self.select(unit)
            is_last = len(self.able) == 1 and self.dragging_offer and not self.clicking_offer
            if is_last or (self.targets and unit not in self.targets):
                return
        self.select(None)

    def select(self, unit: UnitId | None) -> None:
        """The unit that a decision is about gives way only to another that can act."""
        if self.subject is not None and unit not in self.able:
            unit = self.subject
        if (units := () if unit is None else (unit,)) != self.units:
            self.units, self.chosen = units, None

    def select_many(self, units: Iterable[UnitId]) -> None:
        selectable = self.selectable
        kept = tuple(unit for unit in dict.fromkeys(units) if unit in selectable)
        if len(kept) > 1 and self.subject is None:
            self.units, self.chosen = kept, None
        else:
            self.select(next(iter(kept), None))

    def toggle(self, unit: UnitId) -> None:
        others = [other for other in self.units if other != unit]
        self.select_many(others if unit in self.units else [*others, unit])

    def put_first(self, unit: UnitId) -> None:
        self.units = (unit, *(other for other in self.units if other != unit))

    def cycle(self, step: int) -> None:
        if able := self.able:
            start = able.index(self.unit) if self.unit in able else -1 if step > 0 else 0
            self.select(able[(start + step) % len(able)])

    @property
    def unit(self) -> UnitId | None:
        return next(iter(self.units), None)

    @property
    def group(self) -> tuple[UnitId, ...]:
        """The units, if there are several."""
        return self.units if len(self.units) > 1 else ()

    @property
    def selectable(self) -> Sequence[UnitId]:
        """Those that may be in a group: any of its own, if the side has orders for groups."""
        if self.picks or self.leading_offer is not None:
            return self._own
        return [unit for unit in self._own if unit in self.able]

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
    def menu(self) -> list[Offer]:
        """A unit's offers. A group's has one of each that its members can take side by side."""
        if not self.group:
            return self._menu_of(self.unit)
        merged: dict[tuple[str, str], Offer] = {}
        for offer in (offer for unit in self.units for offer in self._menu_of(unit)):
            known = merged.get((offer.key, offer.label))
            if isinstance(offer.ask, Press | Target) and (known is None or known.refusal):
                merged[offer.key, offer.label] = offer
        return list(merged.values())

    def like(self, offer: Offer) -> list[Offer]:
        """The same offer for each selected unit that can take it."""
        offers = (other for unit in self.units for other in self._active(unit, offer.key))
        return [other for other in offers if other.label == offer.label]

    @property
    def picks(self) -> list[Offer]:
        return [offer for offer in self._offers if isinstance(offer.ask, Pick)]

    @property
    def leading_offer(self) -> Offer | None:
        """What a drag of a group answers."""
        return next((o for o in self._offers if isinstance(o.ask, Lead) and not o.refusal), None)

    @property
    def dragging_offer(self) -> Offer | None:
        """What a drag of the first unit alone answers."""
        offers = self._active(self.unit, self.chosen)
        return next((offer for offer in offers if isinstance(offer.ask, Place)), None)

    @property
    def clicking_offers(self) -> list[Offer]:
        """What a click answers: one offer for each unit. A group aims only at units."""
        kinds = Target if self.group else Target | Aim
        menus = (self._active(unit, self.chosen) for unit in self.units or (None,))
        aimed = ((o for o in menu if isinstance(o.ask, kinds)) for menu in menus)
        firsts = (next((o for o in menu if not self._must_be_chosen(o)), None) for menu in aimed)
        return [offer for offer in firsts if offer is not None]

    def _must_be_chosen(self, offer: Offer) -> bool:
        """An order that is aimed at friends waits to be picked, or no friend could be selected."""
        if self.chosen is not None or self.subject is not None or offer.unit is None:
            return False
        return isinstance(offer.ask, Target) and offer.ask.best in self._own

    @property
    def clicking_offer(self) -> Offer | None:
        return next(iter(self.clicking_offers), None)

    @property
    def targets(self) -> list[UnitId]:
        """Those that at least one selected unit may be sent against."""
        asks = (offer.ask for offer in self.clicking_offers if isinstance(offer.ask, Target))
        return list(dict.fromkeys(target for ask in asks for target in ask.legal))

    @property
    def lone_press(self) -> Offer | None:
        """The unit's only open offer, if it needs no aiming. A click on the unit then takes it.

        Never where the click may be the start of a drag, or meant for a group's order.
        """
        if self.group or self.picks or self.leading_offer is not None:
            return None
        offers = self._active(self.unit, None)
        return offers[0] if len(offers) == 1 and isinstance(offers[0].ask, Press) else None

    def press_against(self, unit: UnitId | None) -> Offer | None:
        """The button that a click on this enemy presses."""
        return next((o for o in self._offers if unit in o.against and not o.refusal), None)

    @property
    def default(self) -> Answer | None:
        """What Enter gives. A button on another unit's menu goes to the selected unit instead."""
        if self.decision is None:
            return None
        usual = self.decision.default
        own = () if usual.unit is None else self._active(self.unit, usual.offer)
        return next((offer.answer() for offer in own if isinstance(offer.ask, Press)), usual)

    @property
    def refusal(self) -> str | None:
        """Why the unit can be neither dragged nor aimed, if the rules have said."""
        if self.dragging_offer is not None or self.clicking_offer is not None:
            return None
        refused = [o for o in self._menu_of(self.unit) if not isinstance(o.ask, Press)]
        # A scenario's own way of moving comes last, and says why the usual one is barred.
        return refused[-1].refusal if refused else None

    @property
    def _offers(self) -> Sequence[Offer]:
        return () if self.decision is None else self.decision.offers

    def _menu_of(self, unit: UnitId | None) -> list[Offer]:
        owners = dict.fromkeys((unit, None))
        return [offer for owner in owners for offer in self._menus.get(owner, ())]

    def _active(self, unit: UnitId | None, key: str | None) -> list[Offer]:
        return [o for o in self._menu_of(unit) if o.refusal is None and key in (None, o.key)]
