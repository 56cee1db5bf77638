"""A decision is a set of offers to one player. It checks answers, and can answer for itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar, cast

from pydantic import with_config

from engine.core.asks import PRESS, Ask, Party, Press
from engine.core.marks import Mark
from engine.core.reports import Report
from engine.core.units import Placement, SideId, Unit, UnitId
from engine.table.data import STRICT
from engine.table.geometry import Point
from engine.table.lazy import cached_property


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


T = TypeVar("T")
O_co = TypeVar("O_co", bound=Offer, covariant=True)


class Menus(Generic[O_co]):
    """Some units' offers. Each unit's are made when first looked at: see `orders.menus_of`."""

    def __init__(self, units: Iterable[Unit], make: Callable[[Unit], Iterable[O_co]]) -> None:
        self._units = {unit.id: unit for unit in units}
        self._make = make
        self._made: dict[UnitId, tuple[O_co, ...]] = {}

    def of(self, unit_id: UnitId | None) -> tuple[O_co, ...]:
        if unit_id is None or unit_id not in self._units:
            return ()
        if unit_id not in self._made:
            menu = tuple(self._make(unit := self._units[unit_id]))
            if stray := next((offer for offer in menu if offer.unit != unit_id), None):
                raise ValueError(f"'{stray.label}' is on {unit.possessive} menu, without its id")
            self._made[unit_id] = menu
        return self._made[unit_id]

    def __iter__(self) -> Iterator[O_co]:
        return (offer for unit_id in self._units for offer in self.of(unit_id))

    def open(self, of: Callable[[Unit], bool] = lambda _: True) -> Iterator[O_co]:
        """Those that can be taken, on the menus of the units that `of` picks."""
        picked = (unit.id for unit in self._units.values() if of(unit))
        return (o for unit_id in picked for o in self.of(unit_id) if o.refusal is None)


class Offers(Sequence[Offer]):
    """Single offers and whole `Menus`, in order. To go through them makes the menus on the way."""

    def __init__(self, parts: Iterable[Offer | Menus[Offer]]) -> None:
        self._parts = tuple(parts)

    def __iter__(self) -> Iterator[Offer]:
        for part in self._parts:
            yield from part if isinstance(part, Menus) else (part,)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: Any) -> Any:
        return (*iter(self),)[index]

    def menu(self, unit: UnitId | None) -> list[Offer]:
        menus = (part.of(unit) if isinstance(part, Menus) else (part,) for part in self._parts)
        return [offer for menu in menus for offer in menu if offer.unit == unit]

    def quickest_first(self) -> Iterator[Offer]:
        """All of them, with the menus last."""
        return iter(Offers(sorted(self._parts, key=lambda part: isinstance(part, Menus))))

    def first_answer(self) -> Answer:
        """To the first offer that can be taken."""
        for offer in self:
            if (answer := offer.suggest()) is not None:
                return answer
        raise ValueError("none of a decision's offers can be taken")


class _WhenRead(Generic[T]):
    """A field that is given its value, or a function that is called when it is first read."""

    def __init__(self, unless_given: T | None = None) -> None:
        self._unless_given = unless_given

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, holder: object, value: T | Callable[[], T]) -> None:
        vars(holder)[self._name] = value

    def __get__(self, holder: object, owner: type) -> T:
        if holder is None:  # This is how a dataclass asks for a field's default.
            if self._unless_given is None:
                raise AttributeError(self._name)
            return self._unless_given
        if callable(value := vars(holder)[self._name]):
            value = vars(holder)[self._name] = value()
        return cast(T, value)


@dataclass(frozen=True)
class Decision:
    side: SideId
    rule: str
    prompt: str
    """What to do, in one sentence."""
    offers: Sequence[Offer]
    """A unit's first offer of each kind is what a plain drag or click gives.

    To go through them all can be slow, so prefer `menu` and `offer`.
    """
    default: _WhenRead[Answer] = _WhenRead()
    default_label: str = ""
    """What Enter will do, if its offer's label does not say."""
    hint: str = ""
    progress: _WhenRead[str] = _WhenRead("")
    """Such as "3 units still to move". Give a function if the count takes work."""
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

    @property
    def _offers(self) -> Offers:
        return self.offers if isinstance(self.offers, Offers) else Offers(self.offers)

    def menu(self, unit: UnitId | None = None) -> list[Offer]:
        """A unit's offers or, without one, the buttons. Some may be refused."""
        return self._offers.menu(unit)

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
        if answer in self._accepted:  # A player checks an answer, and then so does the match.
            return None
        if (refusal := offer.refusal or offer.ask.check(answer.value)) is None:
            self._accepted[:] = [answer]
        return refusal

    @cached_property
    def _accepted(self) -> list[Answer]:
        """The last answer that passed."""
        return []

    def work_out_all(self) -> None:
        """Do now all that was left until it is looked at."""
        _ = self.default, self.progress, *self.offers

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
        offers = self._offers.quickest_first()
        open_offers = list(islice((offer for offer in offers if offer.refusal is None), 2))
        return len(open_offers) == 1 and isinstance(open_offers[0].ask, Press)
