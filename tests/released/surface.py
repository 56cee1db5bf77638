"""What programs and files rely on: `engine.api`, the commands with their flags, and stored names.

    uv run python -m tests.released.surface

That pins whatever is new in surface.txt. It refuses to drop or change what is pinned already.
"""

import dataclasses
import inspect
import sys
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path

import typer

from engine.cli.commands import app
from engine.core.modules import Step
from tests.docs import reference
from tests.released.stored import NEEDED, stored

PINS = Path(__file__).with_suffix(".txt")


def _parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name} takes {each.kind.description}"
        elif each.name != "self":
            where = "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
            yield f"{name} takes {each.name}{where}"
            if each.default is each.empty:
                yield f"{name} takes {each.name}{NEEDED}"


def _facts_of(name, thing):
    if isinstance(thing, Step):
        yield f"{name} is a step"
        yield from _parameters(name, thing.run)
    elif inspect.isclass(thing) and issubclass(thing, Enum):
        yield from (f"{name} has {member}" for member in thing.__members__)
    elif inspect.isclass(thing) and thing.__module__.startswith("engine."):
        yield from (f"{name} has {field}" for field in reference.fields_of(thing))
        is_made_by_scripts = thing not in reference.FIELDS_ARE_INTERNAL
        if is_made_by_scripts and (dataclasses.is_dataclass(thing) or hasattr(thing, "_fields")):
            yield from _parameters(name, thing)
    elif inspect.isfunction(inspect.unwrap(thing)):
        yield f"{name} is {'awaited' if inspect.iscoroutinefunction(thing) else 'called'}"
        yield from _parameters(name, thing)


def _api():
    for module, topics in reference.OUTLINE.items():
        for key in (key for names in topics.values() for key in names):
            name, _, member = key.partition(".")
            thing = reference.NOT_IMPORTED.get(name) or getattr(import_module(module), name)
            if member:
                thing = inspect.getattr_static(thing, member, None)
            yield f"{module}.{key}"
            yield from _facts_of(f"{module}.{key}", getattr(thing, "__func__", thing))


def _command(name, command):
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        is_argument = each in arguments
        spellings = [f"argument {arguments.index(each)}"] if is_argument else each.opts
        for spelling in (*spellings, *each.secondary_opts):
            said = f"{name} takes {spelling}"
            yield f"{said} {'alone' if getattr(each, 'is_flag', False) else 'with a value'}"
            yield from [f"{said} many times"] * (each.multiple or each.nargs == -1)
            yield from [f"{said}{NEEDED}"] * each.required
    for word, child in getattr(command, "commands", {}).items():
        yield from _command(f"{name} {word}", child)


@cache
def present():
    return {*_api(), *_command("bridgehead", typer.main.get_group(app)), *stored()}


def pinned():
    return set(PINS.read_text("utf-8").splitlines())


def breaks(old, new):
    """How a program that was written for `old` could fail with `new`."""
    lost = (f"no longer so: {fact}" for fact in old - new if not fact.endswith(NEEDED))
    demands = (fact for fact in new - old if fact.endswith(NEEDED))
    asked = (f"newly so: {fact}" for fact in demands if fact.partition(" takes ")[0] in old)
    return sorted((*lost, *asked))


if __name__ == "__main__":
    if faults := breaks(pinned(), present()):
        sys.exit("\n".join(faults))
    PINS.write_text("".join(f"{fact}\n" for fact in sorted(present())), "utf-8", newline="\n")
