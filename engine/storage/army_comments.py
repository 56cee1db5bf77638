"""Carrying a person's comments over to an army file that has been written afresh."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from engine.armies.spelling import loosely

_TOKENS = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:\\.|[^"\\])*"' r"|'[^']*'|#[^\n]*|.", re.S
)
_DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}
HEADER = ""
"""The key of a block's first line."""


@dataclass
class _Statement:
    """A header, or a key and its value."""

    code: str = ""
    above: list[str] = field(default_factory=list)
    beside: str = ""

    def __str__(self) -> str:
        line = "  ".join(filter(None, (self.code, self.beside)))
        return "".join(f"{each}\n" for each in (*self.above, line) if each)

    @property
    def comments(self) -> list[str]:
        return [*self.above, *filter(None, [self.beside])]


@dataclass
class _Block:
    """The top of the file, a unit or a troop."""

    kind: str
    table: dict[str, Any]
    statements: list[tuple[str, _Statement]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return loosely(str(self.table.get("name") or self.table.get("troop")))

    @property
    def troops(self) -> str:
        return loosely(str(self.table.get("troop") or self.table.get("models")))


def with_comments_of(old: str, new: str) -> str:
    """Each stays with its unit and key. Those of a unit that has gone move to the end."""
    try:
        was, last_words = _blocks(old)
    except tomllib.TOMLDecodeError:
        return new
    now, _ = _blocks(new)
    free = list(now)
    likenesses: tuple[Callable[[_Block], str], ...] = (lambda b: b.title, lambda b: b.troops)
    for likeness in likenesses:
        for block in list(was):
            twins = (b for b in free if b.kind == block.kind and likeness(b) == likeness(block))
            if (twin := next(twins, None)) is not None:
                _hand_on(block, twin)
                was = [each for each in was if each is not block]
                free = [each for each in free if each is not twin]
    left = [comment for b in was for _, each in b.statements for comment in each.comments]
    texts = ["".join(str(each) for _, each in block.statements) for block in now]
    return "\n".join(filter(None, (*texts, str(_Statement(above=left + last_words)))))


def _hand_on(old: _Block, new: _Block) -> None:
    """A comment on a key that has gone moves to the head of its block."""
    places, (_, head) = dict(new.statements), new.statements[0]
    for key, statement in old.statements:
        if (place := places.pop(key, None)) is None:
            head.above += statement.comments
        else:
            place.above += statement.above
            place.beside = statement.beside


def _blocks(text: str) -> tuple[list[_Block], list[str]]:
    """And any comments after the last."""
    document = tomllib.loads(text)
    units = {kind: iter(document.get(kind, ())) for kind in ("unit", "pool")}
    *statements, end = _statements(text)
    blocks = [_Block("army", {})]
    for statement in statements:
        is_header = statement.code.startswith("[")
        ((key, value),) = tomllib.loads(statement.code).items()
        if is_header and key in units and value == [{}]:
            blocks.append(_Block("unit", next(units[key])))
        elif is_header and key == "troops" and value:
            (name,) = value
            blocks.append(_Block("troop", {"name": name, "troop": document[key][name]}))
        blocks[-1].statements.append((HEADER if is_header else key, statement))
    return blocks, end.above


def _statements(text: str) -> Iterator[_Statement]:
    """The last has no code. A comment inside a long list counts as being above it."""
    statement, depth = _Statement(), 0
    for token in _TOKENS.findall(text.replace("\r\n", "\n") + "\n"):
        if token.startswith("#"):
            if statement.code.strip() and not depth:
                statement.beside = token.rstrip()
            else:
                statement.above.append(token.rstrip())
        elif token == "\n" and not depth and statement.code.strip():
            statement.code = statement.code.strip()
            yield statement
            statement = _Statement()
        else:
            statement.code += token
            depth += _DEPTHS.get(token, 0)
    yield statement
