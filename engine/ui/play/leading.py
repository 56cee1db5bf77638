"""One drag of a group, which answers a `Lead`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.core.asks import Party, Place, Preview
from engine.core.decisions import Answer, Decision, Offer
from engine.core.units import Unit, UnitId
from engine.table.geometry import Inches, Point

NUDGE: Inches = 1


class Outcome(NamedTuple):
    answer: Answer
    refusal: str | None
    preview: Preview


def tows_others(ask: Place) -> bool:
    """Whether a unit's own move takes others along, so that dragging it already moves a group."""
    unit = ask.unit
    wishes = (unit.centred(unit.centre.towards(angle, NUDGE)) for angle in range(0, 360, 45))
    legal = (place for place in map(ask.propose, wishes) if ask.check(place) is None)
    return next((bool(ask.preview(place).ghosts) for place in legal), False)


def first_to_tow(decision: Decision | None, units: Iterable[UnitId]) -> UnitId | None:
    offers = () if decision is None else decision.offers
    moves = ((u, o.ask) for u in units for o in offers if o.unit == u and o.refusal is None)
    return next((unit for unit, ask in moves if isinstance(ask, Place) and tows_others(ask)), None)


class Leading:
    def __init__(
        self, decision: Decision, offer: Offer, units: Sequence[Unit], origin: Point
    ) -> None:
        """The first of the units is held, at `origin`."""
        self._decision = decision
        self._offer = offer
        self._units = units
        self._origin = origin
        self._known: Outcome | None = None

    def outcome(self, pointer: Point) -> Outcome:
        course = self._origin.bearing(pointer), self._origin.distance(pointer)
        party = Party(tuple(u.id for u in self._units), self._units[0].centre.towards(*course))
        answer = self._offer.answer(party)
        if self._known is None or self._known.answer != answer:
            if (refusal := self._decision.check(answer)) is None:
                preview = self._offer.ask.preview(party)
            else:
                wished = tuple(unit.at(unit.pose.slid(*course)) for unit in self._units)
                preview = Preview(refusal, (), "illegal", wished)
            self._known = Outcome(answer, refusal, preview)
        return self._known
