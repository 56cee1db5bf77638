"""Every point at which a game has rested, and what happened on the way to each.

It is saved as the fields that changed, so an old game can be watched after its rules have changed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, overload

from pydantic import NonNegativeInt, ValidationError

from engine.core.bookmark import Bookmark
from engine.core.codec import Codec
from engine.core.log import LogEntry, Moment
from engine.core.patches import difference, patched
from engine.core.runner import Journal
from engine.core.state import State
from engine.core.units import SideId, Unit, UnitId
from engine.errors import BadInput
from engine.table.data import Data

Document = dict[str, Any]
"""A state as JSON."""


@dataclass(frozen=True, slots=True)
class Stop:
    """A decision, or the verdict."""

    bookmark: Bookmark
    side: SideId | None
    """Who was asked."""
    entries: int
    """How long the log then was."""
    moments: Sequence[Moment]
    """Since the stop before. Read from a save, their states have that stop's dice and agenda."""

    @property
    def state(self) -> State:
        return self.bookmark.state


class Page(Data):
    """A stop as it is saved. Each change is a patch on the state before it."""

    moments: tuple[tuple[Any, UnitId | None], ...] = ()
    """Each with its subject. Their entries are the last in the log at this stop."""
    state: Any
    checkpoint: Any
    """A patch on `state`."""
    journal: Journal = ()
    rule: str
    side: SideId | None
    entries: NonNegativeInt


class _Leaf(NamedTuple):
    """A page with its patches applied."""

    page: Page
    moments: list[Document]
    state: Document
    checkpoint: Document


class History(Sequence[Stop]):
    """A stop is written when the game is first saved, and read when it is first looked at."""

    def __init__(self, codec: Codec, log: Sequence[LogEntry], pages: Sequence[Page] = ()) -> None:
        """Raises `ValueError` if the pages do not follow from each other and the log."""
        self._codec = codec
        self._log = log
        self._leaves: list[_Leaf] = []
        for page in pages:
            if not len(page.moments) <= page.entries <= len(log):
                raise ValueError("it tells of more than the log does")
            self._leaves.append(self._unfolded(page))
        self._stops: list[Stop | None] = [None] * len(pages)
        self._last_written: dict[UnitId, tuple[Unit, Document]] = {}
        self._read_units: dict[int, tuple[Document, Unit]] = {}

    def __len__(self) -> int:
        return len(self._stops)

    @overload
    def __getitem__(self, index: int) -> Stop: ...

    @overload
    def __getitem__(self, index: slice) -> list[Stop]: ...

    def __getitem__(self, index: int | slice) -> Stop | list[Stop]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if (stop := self._stops[index]) is None:
            stop = self._stops[index] = self._read(self._leaves[index])
        return stop

    def when(self, index: int) -> tuple[int, SideId, str]:
        """A stop's turn, whose turn it was, and the phase, without the work of reading it."""
        index = range(len(self))[index]
        if (stop := self._stops[index]) is not None:
            return stop.state.turn, stop.state.side, stop.state.phase
        state = self._leaves[index].state
        return state["turn"], state["side"], state["phase"]

    def told(self, index: int) -> range:
        """Which lines of the log a stop's moments are, again without reading it."""
        index = range(len(self))[index]
        stop = self._stops[index] or self._leaves[index].page
        return range(stop.entries - len(stop.moments), stop.entries)

    def amend(self, bookmark: Bookmark) -> None:
        """The last stop has been given other dice."""
        stop = replace(self[-1], bookmark=bookmark)
        self.cut(len(self) - 1)
        self.add(stop)

    def add(self, stop: Stop) -> None:
        self._stops.append(stop)

    def cut(self, length: int) -> None:
        """Forget all but the first stops."""
        del self._stops[length:], self._leaves[length:]

    def page(self, index: int) -> Page:
        for stop in self[len(self._leaves) : index + 1]:
            self._leaves.append(self._written(stop))
        return self._leaves[index].page

    def pages(self) -> list[Page]:
        return [self.page(index) for index in range(len(self))]

    @property
    def _latest(self) -> Document:
        return self._leaves[-1].state if self._leaves else {}

    def _unfolded(self, page: Page) -> _Leaf:
        documents = [self._latest]
        for patch in (*(patch for patch, _ in page.moments), page.state, page.checkpoint):
            documents.append(document := patched(documents[-1], patch))
            match document:
                case {"units": dict(), "turn": int(), "side": str(), "phase": str()}:
                    continue
            raise ValueError("a change leaves something that is not a table")
        return _Leaf(page, documents[1:-2], *documents[-2:])

    def _written(self, stop: Stop) -> _Leaf:
        latest, bookmark = self._latest, stop.bookmark
        unseen = {key: latest[key] for key in ("agenda", "dice", "decisions") if key in latest}
        moments = [self._document(m.state.changed(agenda=())) | unseen for m in stop.moments]
        state, checkpoint = self._document(bookmark.state), self._document(bookmark.checkpoint)
        *changes, to_state = map(difference, [latest, *moments], [*moments, state])
        page = Page.model_construct(
            moments=tuple(zip(changes, (moment.subject for moment in stop.moments), strict=True)),
            state=to_state,
            checkpoint=difference(state, checkpoint),
            journal=bookmark.journal,
            rule=bookmark.rule,
            side=stop.side,
            entries=stop.entries,
        )
        return _Leaf(page, moments, state, checkpoint)

    def _document(self, state: State) -> Document:
        known = self._last_written
        fresh = {i: u for i, u in state.units.items() if i not in known or known[i][0] is not u}
        document: Document = self._codec.encode(state.changed(units=fresh))
        known.update({i: (unit, document["units"][i]) for i, unit in fresh.items()})
        return document | {"units": {unit_id: known[unit_id][1] for unit_id in state.units}}

    def _read(self, leaf: _Leaf) -> Stop:
        page = leaf.page
        entries = self._log[page.entries - len(page.moments) : page.entries]
        told = zip(entries, leaf.moments, page.moments, strict=True)
        moments = [Moment(entry, self._state(state), about) for entry, state, (_, about) in told]
        checkpoint, state = self._state(leaf.checkpoint), self._state(leaf.state)
        return Stop(
            Bookmark(checkpoint, page.journal, state, page.rule), page.side, page.entries, moments
        )

    def _state(self, document: Document) -> State:
        known, units = self._read_units, document["units"]
        fresh = {unit_id: unit for unit_id, unit in units.items() if id(unit) not in known}
        try:
            state = self._codec.decode_what_fits(document | {"units": fresh})
        except ValidationError:
            raise BadInput("This part of the game's history is damaged.") from None
        known.update({id(unit): (unit, state.units[unit_id]) for unit_id, unit in fresh.items()})
        return state.changed(units={unit_id: known[id(unit)][1] for unit_id, unit in units.items()})
