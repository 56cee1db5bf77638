"""Writes docs/api.md from the outline in reference.toml, and the code's signatures and docstrings.

uv run python -m tests.docs.reference
"""

import ast
import dataclasses
import inspect
import re
import sys
import tomllib
from collections.abc import Iterator
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from engine import api
from engine.core.asks import Ask
from engine.core.log import LogEntry
from engine.core.modules import Step
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import State
from engine.table.courses import Course
from engine.table.formations import Block

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
OUTLINE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
NOT_IMPORTED = {kind.__name__: kind for kind in (Ask, Block, Course, LogEntry, Rules, Setup, State)}
"""A script meets these, but has no need of their names."""
FIELDS_ARE_INTERNAL = (*NOT_IMPORTED.values(), api.Feature, api.Module, api.Table)
SORTS = (api.Permission, api.Query, api.Status, api.Secret, api.Memory, api.Event)

OPENING = """\
# The scripting API

<!-- Written by `python -m tests.docs.reference`. Edit tests/docs/reference.toml, not this. -->

These are all the names that a script may rely on, and they will not change. Everything else in
`engine` is internal, and so is any member of a class that is not listed here.
[The tutorial](tutorial.md) shows them at work, and [Writing a scenario](scenarios.md#scripts)
explains the hooks.

| Marked | Use it with |
|---|---|
| *query* | `@module.adjusts`. Return it, or a copy from `dataclasses.replace` |
| *permission* | `@module.forbids`. Return the reason, or `None` |
| *event* | `@module.on` |
| *status* | `unit.has`, `game.mark` and `game.unmark` |
| *memory* | `game.recall` and `game.remember` |
| *step* | `game.then`, with the arguments after `game` |
| *not imported* | The object that you are given. Its class is not in `engine.api` |

The brackets after a class hold its fields. `Inches` and `Degrees` are floats.
"""


@cache
def _declarations(kind: type) -> dict[str, tuple[str, str]]:
    """The type and docstring of each attribute that a class, or its `__init__`, assigns."""
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("engine."):
            body = _classes_in(base.__module__)[base.__name__].body
            opening = (each.body for each in body if getattr(each, "name", "") == "__init__")
            for line, after in pairwise([*body, *next(opening, ()), None]):
                if isinstance(line, ast.AnnAssign | ast.Assign):
                    name = ast.unparse(getattr(line, "target", None) or line.targets[0])
                    hint = ast.unparse(line.annotation) if hasattr(line, "annotation") else ""
                    text = getattr(after.value, "value", "") if isinstance(after, ast.Expr) else ""
                    found[name.removeprefix("self.")] = hint, text if isinstance(text, str) else ""
    return found


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


@cache
def _source_of(function: object) -> ast.FunctionDef:
    """Annotations are shown as they were written, which no version of Python changes."""
    return (
        ast.parse("if True:\n" + re.sub("(?m)^", " ", inspect.getsource(function))).body[0].body[0]
    )


def _plain(hint: str) -> str:
    hint = re.sub(r"(?:Annotated|ClassVar|_WhenRead)\[([\w.]+)(, [^\]]*)?\]", r"\1", hint)
    return hint if "Literal" in hint else re.sub(r"(?<!=)'([A-Z]\w+)'", r"\1", hint)


def _call(name: str, function: object, is_property: bool = False) -> str:
    source = _source_of(inspect.unwrap(function))
    result = _plain(ast.unparse(source.returns))
    if is_property:
        return f"{name}: {result}"
    arguments = re.sub(r"^(self|cls)(, )?", "", _plain(ast.unparse(source.args)))
    is_hook = result.startswith("Callable") or result == "None"
    return f"{name}({arguments})" + ("" if is_hook else f" -> {result}")


def fields_of(kind: type) -> list[str]:
    if kind in FIELDS_ARE_INTERNAL:
        return []
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.name != "refusal"]
    return list(getattr(kind, "_fields", None) or getattr(kind, "model_fields", ()))


def _first_paragraph(text: str | None) -> str:
    return " ".join((text or "").strip().split("\n\n")[0].split())


def _class_entry(name: str, kind: type) -> tuple[str, str, str]:
    text = ast.get_docstring(_classes_in(kind.__module__)[kind.__name__])
    if issubclass(kind, Enum):
        return f"{name}: {', '.join(kind.__members__)}", "", text
    sort = next(
        (s.__name__.lower() for s in SORTS if issubclass(kind, s) and kind not in SORTS), ""
    )
    fields = ", ".join(
        f"{each}: {_plain(_declarations(kind)[each][0])}" for each in fields_of(kind)
    )
    return (
        f"{name}({fields})" if fields else name,
        "not imported" * (name in NOT_IMPORTED) or sort,
        text,
    )


def _entry(name: str, thing: object) -> tuple[str, str, str]:
    """Its signature, what sort of thing it is, and its docstring."""
    if inspect.isclass(thing) and thing.__module__.startswith("engine."):
        return _class_entry(name, thing)
    if isinstance(thing, Step):
        return _call(name, thing.run), "step", thing.run.__doc__
    if inspect.isfunction(inspect.unwrap(thing)):
        awaited = "await " * inspect.iscoroutinefunction(thing)
        return awaited + _call(name, thing), "", thing.__doc__
    return name, "", ""


def _member_entry(kind: type, name: str) -> tuple[str, str, str]:
    member = inspect.getattr_static(kind, name, None)
    if isinstance(member, staticmethod | classmethod) or inspect.isfunction(member):
        return _entry(name, getattr(member, "__func__", member))
    parts = (
        (member.fget,) if isinstance(member, property) else getattr(member, "__dict__", {}).values()
    )
    if (getter := next(filter(inspect.isfunction, parts), None)) is not None:
        return _call(name, getter, is_property=True), "", getter.__doc__
    hint, text = _declarations(kind)[name]
    return f"{name}: {_plain(hint)}" if hint else name, "", text


def _lines(module: str, key: str, given: str) -> Iterator[str]:
    name, _, member = key.partition(".")
    thing = NOT_IMPORTED.get(name) or getattr(import_module(module), name)
    signature, sort, docstring = _member_entry(thing, member) if member else _entry(name, thing)
    if not (text := given or _first_paragraph(docstring)):
        raise ValueError(f"{module}.{key} needs a docstring, or a line in reference.toml")
    mark = f" *{sort}*" if sort else ""
    yield f"  - `{signature}`: {text}" if member else f"- **`{signature}`**{mark}: {text}"
    for field in fields_of(thing) if inspect.isclass(thing) and not member else ():
        if note := _first_paragraph(_declarations(thing)[field][1]):
            yield f"  - `{field}`: {note}"


def page() -> str:
    lines = [OPENING]
    for module, topics in OUTLINE.items():
        links = (f"[{topic}](#{_anchor(module, topic)})" for topic in topics)
        lines.append(f"- `{module}`: {' · '.join(links)}")
    for module, topics in OUTLINE.items():
        lines += ["", f"## {module}"]
        for topic, names in topics.items():
            lines += ["", f"### {_heading(module, topic)}", ""]
            lines += (line for key, given in names.items() for line in _lines(module, key, given))
    return "\n".join(lines) + "\n"


def _heading(module: str, topic: str) -> str:
    is_one_of_many = module != "engine.api" and len(OUTLINE[module]) > 1
    return f"{module.rpartition('.')[2].title()}: {topic.lower()}" if is_one_of_many else topic


def _anchor(module: str, topic: str) -> str:
    return "-".join(re.findall(r"\w+", _heading(module, topic).lower()))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
