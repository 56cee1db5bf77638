"""Turning a game into the text of a save, all at once or a little at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from engine.core.bookmark import Bookmark
from engine.core.branching import lineage
from engine.core.codec import Codec
from engine.core.history import Page
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.props import Ambience
from engine.core.turns import phase_name
from engine.storage.formats import FORMAT
from engine.storage.key_order import KeyOrder, inner_orders
from engine.storage.save_format import MARKER, SavedBookmark, SaveFile, Summary, loose_parts
from engine.storage.sitting import Sitting
from engine.storage.sketches import sketch_of

T = TypeVar("T")
_ENTRY, _PAGE = TypeAdapter(LogEntry), TypeAdapter(Page)


@dataclass(frozen=True)
class Manuscript:
    """A game at one moment. Nothing in it changes, so another thread may finish it."""

    head: SaveFile
    codec: Codec
    bookmark: Bookmark
    log: tuple[bytes, ...]
    pages: tuple[bytes, ...]

    def content(self) -> bytes:
        bookmark = SavedBookmark.model_construct(
            checkpoint=self.codec.encode(self.bookmark.checkpoint),
            journal=self.bookmark.journal,
            state=self.codec.encode(self.bookmark.state),
            rule=self.bookmark.rule,
        )
        inner = tuple(inner_orders(loose_parts(self.head.setup, bookmark)))
        order = self.head.order.model_copy(update={"inner": inner})
        head = self.head.model_copy(update={"bookmark": bookmark, "order": order})
        start = head.model_dump_json(exclude={"log", "history"}).encode().removesuffix(b"}")
        lists = b",".join(self.log), b",".join(self.pages)
        return b'%b,"log":[%b],"history":[%b]}\n' % (start, *lists)


class _Copy(Generic[T]):
    """The text of each item of a list that changes only at its end."""

    def __init__(self, adapter: TypeAdapter[T], item: Callable[[int], T]) -> None:
        self._adapter, self._item = adapter, item
        self._items: list[T] = []
        self.texts: list[bytes] = []

    def catch_up(self, length: int) -> Iterator[None]:
        items = self._items
        while items and (len(items) > length or items[-1] is not self._item(len(items) - 1)):
            del items[-1], self.texts[-1]
        for index in range(len(items), length):
            self.texts.append(self._adapter.dump_json(item := self._item(index)))
            items.append(item)
            yield


class Scribe:
    """It remembers what it has written of the log and the history, which are most of a save."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._log = _Copy(_ENTRY, match.log.__getitem__)
        self._pages = _Copy(_PAGE, match.history.page)

    def catch_up(self) -> Iterator[None]:
        """It may be dropped at any pause, and must be if the game goes on."""
        yield from self._log.catch_up(len(self._match.log))
        yield from self._pages.catch_up(len(self._match.history))

    def manuscript(self, sitting: Sitting, folder: str) -> Manuscript:
        for _ in self.catch_up():
            pass
        match = self._match
        head = SaveFile.model_construct(
            kind=MARKER,
            format=FORMAT,
            summary=_summarise(sitting),
            folder=folder,
            sides=tuple(match.setup.armies),
            players=dict(sitting.players),
            sketch=sketch_of(match.game),
            setup=match.setup,
            order=KeyOrder.of(match.setup, match.state),
            bookmark=None,
            log=(),
            history=(),
            kept_at="" if sitting.file is None else str(sitting.file.absolute()),
            tips_passed=tuple(sorted(sitting.tips_passed)),
        )
        texts = tuple(self._log.texts), tuple(self._pages.texts)
        return Manuscript(head, match.codec, match.bookmark, *texts)


def encode(sitting: Sitting, folder: str) -> bytes:
    return Scribe(sitting.match).manuscript(sitting, folder).content()


def _summarise(sitting: Sitting) -> Summary:
    match, state, rule_set = sitting.match, sitting.match.state, sitting.match.rules.rule_set
    phases = (phase for phase in (*rule_set.opening, *rule_set.phases) if phase.id == state.phase)
    return Summary(
        title=match.setup.scenario.title,
        turn=state.turn,
        side=match.game.side_name(state.side),
        phase=next((phase_name(match.game, phase, state.side) for phase in phases), ""),
        finished=match.decision is None,
        clock=match.game.adjusted(Ambience()).clock,
        seed=match.setup.seed,
        branch=lineage(match.log).branch,
        players=tuple((match.game.side_name(s), kind) for s, kind in sitting.players.items()),
    )
