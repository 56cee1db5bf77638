"""What a save holds, and the checks that it passes before a game is made from it."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from engine.bots.players import PLAYER_KINDS
from engine.core.bookmark import Bookmark
from engine.core.codec import Codec
from engine.core.history import History, Page
from engine.core.log import LogEntry
from engine.core.rules import Rules
from engine.core.runner import Journal
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import SideId, Unit
from engine.errors import BadInput
from engine.storage.files import TOO_DEEP, decode, is_too_deep
from engine.storage.formats import FORMAT, NewerFormat, up_to_date
from engine.storage.key_order import KeyOrder, restore_inner_orders
from engine.storage.problems import first_problem
from engine.storage.sketches import Sketch
from engine.table.data import Data

MARKER = "bridgehead-save"
T = TypeVar("T")
_HALF, _HALF_ESCAPED = re.compile("[\ud800-\udfff]"), re.compile(r"\\u[dD]")
"""Half a surrogate pair can be read, but never saved again."""


class Unusable(Exception):
    """Why a file cannot be opened as a save, worded to follow the file's name."""


class TooNew(Unusable):
    """It is sound, for all that this version can tell."""


class Summary(Data):
    """For a list of saves, in a player's words."""

    title: str
    turn: int
    side: str
    phase: str
    finished: bool
    clock: str = ""
    """What the scenario says in place of the number of the turn."""
    seed: int | None = None
    """With the title, it tells which saves are of one game."""
    branch: str = ""
    """Tells a branch from its original, whose seed it may share."""
    players: tuple[tuple[str, str], ...] = ()
    """The name of each side, and the kind of its player."""


class SavedBookmark(Data):
    """Its states stay plain JSON until the rules that can read them are loaded."""

    checkpoint: dict[str, Any]
    journal: Journal
    state: dict[str, Any]
    rule: str


class SaveFile(Data):
    kind: str
    format: int
    summary: Summary
    folder: str
    sides: tuple[SideId, ...]
    """In order. Units act in that order, and a tool that tidies JSON may sort an object's keys."""
    players: dict[SideId, str]
    sketch: Sketch = Sketch()
    setup: Setup
    order: KeyOrder = KeyOrder()
    bookmark: SavedBookmark
    log: tuple[LogEntry, ...]
    history: tuple[Page, ...] = ()
    kept_at: str = ""
    """Where its campaign keeps it, if it has one."""
    tips_passed: Annotated[tuple[str, ...], Field(exclude_if=lambda tips: not tips)] = ()


_SAVE_FILE = TypeAdapter(SaveFile)


def read_save(raw: bytes) -> SaveFile:
    saved = validated(_SAVE_FILE, read_document(raw))
    _refuse_any(_setup_flaws(saved))
    restore_inner_orders(saved.order.inner, loose_parts(saved.setup, saved.bookmark))
    setup = saved.order.of_setup(saved.setup)
    sides = {side: setup.scenario.sides[side] for side in saved.sides}
    in_order = {
        "scenario": setup.scenario.model_copy(update={"sides": sides}),
        "armies": {side: setup.armies[side] for side in saved.sides},
    }
    return saved.model_copy(update={"setup": setup.model_copy(update=in_order)})


def loose_parts(setup: Setup, bookmark: SavedBookmark) -> dict[str, Any]:
    """Those that hold what modules declare, and so mappings of any shape."""
    return {"briefs": setup.briefs, "checkpoint": bookmark.checkpoint, "state": bookmark.state}


def read_bookmark(saved: SaveFile, rules: Rules) -> Bookmark:
    written = saved.bookmark
    checkpoint = _state(written.checkpoint, "checkpoint", saved, rules)
    state = _state(written.state, "state", saved, rules)
    if checkpoint.verdict is None and not checkpoint.agenda:
        raise Unusable("is damaged: the game is not over, yet nothing is left to play")
    try:
        History(Codec(saved.setup, rules), saved.log, saved.history)
    except (ValueError, RecursionError) as error:
        raise Unusable(f"is damaged: in its history, {error}") from None
    return Bookmark(checkpoint, written.journal, state, written.rule)


def read_document(raw: bytes, marker: str = MARKER, what: str = "save") -> dict[str, Any]:
    text = decode(raw).strip()
    if not text:
        raise Unusable("is empty")
    try:
        document = json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise Unusable(f"is not a Bridgehead {what}") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise Unusable(f"is damaged or cut short: its JSON breaks at {place}") from None
    except RecursionError:
        raise Unusable(f"is not a Bridgehead {what}, or {TOO_DEEP}") from None
    except ValueError:
        raise Unusable(f"is not a Bridgehead {what}") from None
    if not isinstance(document, dict) or document.get("kind") != marker:
        raise Unusable(f"is not a Bridgehead {what}")
    try:
        document = up_to_date(document)
    except NewerFormat as newer:
        raise TooNew(newer) from None
    if document.get("format") != FORMAT:
        raise Unusable(f"is damaged: its format should be {FORMAT}")
    if is_too_deep(document):
        raise Unusable(TOO_DEEP)
    if _HALF_ESCAPED.search(text) and _HALF.search(json.dumps(document, ensure_ascii=False)):
        raise Unusable("is damaged: some of its text holds half a character")
    return document


def is_too_new(raw: bytes, marker: str = MARKER) -> bool:
    try:
        read_document(raw, marker)
    except Unusable as cause:
        return isinstance(cause, TooNew)
    return False


def _refuse_constant(name: str) -> None:
    raise Unusable(f"is damaged: it holds {name}, which is not a number")


def validated(adapter: TypeAdapter[T], document: dict[str, Any]) -> T:
    try:
        return adapter.validate_python(document)
    except ValidationError as error:
        raise Unusable(f"is damaged: {first_problem(error, document).text}") from None


def _state(written: dict[str, Any], name: str, saved: SaveFile, rules: Rules) -> State:
    setup = saved.setup
    try:
        state = Codec(setup, rules).decode(written)
    except ValidationError as error:
        problem = first_problem(error, written).text
        raise Unusable(f"is damaged, or does not fit these rules: {name}, {problem}") from None
    _refuse_any(_state_flaws(state, setup, rules))
    return saved.order.of_state(setup, state)


def _refuse_any(flaws: Iterator[str]) -> None:
    for flaw in flaws:
        raise Unusable(f"is damaged: {flaw}")


def _setup_flaws(saved: SaveFile) -> Iterator[str]:
    setup, sides = saved.setup, saved.setup.scenario.sides
    if not sorted(setup.armies) == sorted(saved.sides) == sorted(sides):
        yield "it should have one army for each side"
    if saved.players.keys() != sides.keys():
        yield "it should have one player for each side"
    for kind in saved.players.values():
        if kind not in PLAYER_KINDS:
            yield f"there is no player called '{kind}'"
    try:
        if setup.scenario.read_options(setup.options) != setup.options:
            yield "its options are not those of its scenario"
    except BadInput as error:
        yield str(error).rstrip(".")
    for entry in saved.log:
        if entry.side not in sides or entry.actor not in (None, *sides):
            yield "its log names a side that is not in the game"


def _state_flaws(state: State, setup: Setup, rules: Rules) -> Iterator[str]:
    sides = setup.scenario.sides
    if state.side not in sides or (state.verdict and state.verdict.winner not in (None, *sides)):
        yield "it names a side that is not in the game"
    phases = (*rules.rule_set.opening, *rules.rule_set.phases)
    if state.phase not in ("", *(phase.id for phase in phases)):
        yield f"there is no phase called '{state.phase}'"
    if min(state.turn, state.decisions, state.dice.position) < 0:
        yield "its turn, decisions and dice cannot count below zero"
    for unit_id in setup.entries:
        if unit_id not in state.units:
            yield f"the unit {unit_id} is missing"
    for unit_id, unit in state.units.items():
        if unit.id != unit_id or unit.side not in sides or not _is_sound(unit, state):
            yield f"the unit {unit_id} is impossible"


def _is_sound(unit: Unit, state: State) -> bool:
    return (
        unit.files > 0
        and unit.size > 0
        and (bool(unit.models) or not unit.is_on_table)
        and all(model.home in state.units and model.wounds_lost >= 0 for model in unit.models)
    )
