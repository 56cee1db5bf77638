"""Changing a TOML file's text in just the places where its values change."""

import re
import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from engine.errors import BadInput

Document = dict[str, Any]
"""A file's values as TOML has them, before any "$option" is filled in."""
INDENT = "    "
WIDEST_LIST = 80
LISTED_INLINE = ("zones",)
"""Tables whose entries are one line each."""


def rewritten(text: str, wanted: Document) -> str:
    """The text, made to hold these values. Comments, order and spelling stay as they are."""
    if (held := tomllib.loads(text)) == wanted:
        return text
    with suppress(TOMLKitError, tomllib.TOMLDecodeError):
        document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
        _amend_table(document, held, wanted, is_top=True)
        if tomllib.loads(result := document.as_string()) == wanted:
            return result if text.endswith("\n\n") else result.rstrip("\n") + "\n"
    raise BadInput("The file is laid out in a way that the editor cannot change at this place.")


def _amend_table(
    table: MutableMapping[str, Any], held: Document, wanted: Document, is_top: bool = False
) -> None:
    for key in held.keys() - wanted.keys():
        del table[key]
    for key, value in wanted.items():
        if key not in held:
            table[key] = _section(key, value) if is_top else _entry(table, value)
        elif not _same(held[key], value) and (new := _amended(table[key], held[key], value)):
            table[key] = tomlkit.value(new)


def _amended(item: Any, held: Any, wanted: Any) -> str:
    """The new text of a value, or "" for a section, which is changed where it stands."""
    if isinstance(item, InlineTable | Array) or not isinstance(held, dict | list):
        return _respelled(item, held, wanted)
    if isinstance(item, AoT):
        _amend_sections(item, list(held), wanted)
    else:
        _amend_table(item, dict(held), wanted)
    return ""


def _amend_sections(sections: AoT, held: list[Document], wanted: list[Document]) -> None:
    olds = list(sections)
    news = []
    for source, value in zip(_sources(held, wanted), wanted, strict=True):
        if source is None:
            _amend_table(section := tomlkit.table(), {}, value)
        else:
            _amend_table(section := olds[source], held[source], value)
        news.append(section)
    if len(news) != len(olds) or any(a is not b for a, b in zip(news, olds, strict=True)):
        del sections[:]
        sections.extend(news)


def _respelled(item: Any, held: Any, wanted: Any) -> str:
    if _same(held, wanted):
        return _text_of(item)
    if isinstance(item, InlineTable) and isinstance(wanted, dict):
        if held.keys() == wanted.keys():
            _amend_table(item, held, wanted)
            return item.as_string()
        return _braced(
            {
                k: _respelled(item[k], held[k], v) if k in held else spelled(v)
                for k, v in wanted.items()
            }
        )
    if isinstance(item, Array) and isinstance(wanted, list):
        return _respelled_list(item, held, wanted)
    return spelled(wanted)


def _respelled_list(array: Array, held: list[Any], wanted: list[Any]) -> str:
    sources, rows = _sources(held, wanted), _rows_of(array)
    texts = [
        spelled(value) if source is None else _respelled(array[source], held[source], value)
        for source, value in zip(sources, wanted, strict=True)
    ]
    if sources == list(range(len(held))):
        for index, text in enumerate(texts):
            if not _same(held[index], wanted[index]):
                array[index] = tomlkit.value(text)
        return array.as_string()
    if rows is None:
        return _listed(texts, wanted, "\n" in array.as_string())
    return rows.holding(sources, texts)


class _Rows(NamedTuple):
    """A list with each value on lines of its own."""

    above: list[str]
    """The blank lines and comments over each value, and lastly those over the closing bracket."""
    remarks: list[str]
    """What follows the opening bracket, and then each value's comma."""
    indent: str

    def holding(self, sources: list[int | None], texts: list[str]) -> str:
        """A remark goes with its value. What lies between values stays where it is."""
        lines, unwritten = [f"[{self.remarks[0]}\n"], 0
        places = iter(sorted(source for source in sources if source is not None))
        for source, text in zip(sources, texts, strict=True):
            if source is not None:
                place = next(places) + 1
                lines += self.above[unwritten:place]
                unwritten = place
            remark = "" if source is None else self.remarks[source + 1]
            lines.append(f"{self.indent}{text},{remark}\n")
        return re.sub(r"\n\s*\n\]$", "\n]", "".join((*lines, *self.above[unwritten:], "]")))


def _rows_of(array: Array) -> _Rows | None:
    remark, between = r"([ \t]*(?:#[^\n]*)?)\n", r"((?:[ \t]*(?:#[^\n]*)?\n)*)([ \t]*)"
    values = "".join(rf"{between}{re.escape(_text_of(item))}[ \t]*?,?{remark}" for item in array)
    if (found := re.fullmatch(rf"\[{remark}{values}{between}\]", array.as_string())) is None:
        return None
    parts = found.groups()
    return _Rows(list(parts[1::3]), list(parts[0::3]), parts[2] or INDENT)


def _sources(held: list[Any], wanted: list[Any]) -> list[int | None]:
    """For each value wanted, the one that it was: kept, moved or changed. None if it is new."""
    if len(held) == len(wanted) and not any(isinstance(value, dict | str) for value in held):
        return list(range(len(held)))
    olds, news = list(map(spelled, held)), list(map(spelled, wanted))
    edits = SequenceMatcher(None, olds, news, autojunk=False).get_opcodes()
    sources: list[int | None] = [None] * len(wanted)
    for tag, old, old_end, new, new_end in edits:
        if tag == "equal":
            sources[new:new_end] = range(old, old_end)
    for index, text in enumerate(news):
        if sources[index] is None:
            moved = (at for at, old in enumerate(olds) if old == text and at not in sources)
            sources[index] = next(moved, None)
    for _, old, old_end, new, new_end in edits:
        for source, index in zip(range(old, old_end), range(new, new_end), strict=False):
            if sources[index] is None and source not in sources:
                sources[index] = source
    return sources


def _section(key: str, value: Any) -> Item:
    if not isinstance(value, dict):
        item = tomlkit.value(text := spelled(value))
        item.trivia.indent = "\n" * text.startswith(f"[\n{INDENT}{{")
        return item
    is_nest = key not in LISTED_INLINE and any(isinstance(v, dict) for v in value.values())
    table = tomlkit.table(is_nest and all(isinstance(v, dict) for v in value.values()))
    _amend_table(table, {}, value)
    return table


def _entry(table: MutableMapping[str, Any], value: Any) -> Item:
    """Written as its neighbours are: under a heading of its own, or on one line."""
    if isinstance(value, dict) and isinstance(table, Table) and table.is_super_table():
        section = tomlkit.table()
        _amend_table(section, {}, value)
        if table and table.as_string().endswith("\n\n"):
            section.add(tomlkit.nl())
        return section
    return tomlkit.value(spelled(value))


def spelled(value: Any) -> str:
    if isinstance(value, dict):
        return _braced({key: spelled(each) for key, each in value.items()})
    if isinstance(value, list):
        return _listed(list(map(spelled, value)), value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(tomlkit.item(value).as_string())


def _braced(texts: dict[str, str]) -> str:
    pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {text}" for key, text in texts.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def _listed(texts: list[str], values: list[Any], is_tall: bool = False) -> str:
    line = f"[{', '.join(texts)}]"
    is_long = len(line) > WIDEST_LIST and all(isinstance(value, str) for value in values)
    if texts and (is_tall or is_long or isinstance(values[0], dict)):
        return "[\n" + "".join(f"{INDENT}{text},\n" for text in texts) + "]"
    return line


def _text_of(item: Any) -> str:
    return item.as_string() if isinstance(item, Item) else spelled(item)


def _same(held: Any, wanted: Any) -> bool:
    return bool(held == wanted) and isinstance(held, bool) == isinstance(wanted, bool)
