"""A failed validation as one plain sentence: the place, and the cause."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

Keys = tuple[str | int, ...]
LONGEST_QUOTE = 40
MOST_PROBLEMS = 8
_UNKNOWN = ("extra_forbidden", "unexpected_keyword_argument")
_TABLES = ("model_type", "dict_type", "dataclass_type")
_LISTS = ("tuple_type", "list_type", "arguments_type", "named_tuple_type")


class Problem(NamedTuple):
    keys: Keys
    """The way to it through the document."""
    text: str


class Flaw(NamedTuple):
    """Something wrong at a place in a file."""

    file: Path | str
    line: int | None
    text: str
    source: str = ""
    """What that line says."""

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else str(self.file)

    def __str__(self) -> str:
        return f"{self.place}: {self.text}"


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to follow another, or "" if no known name is near."""
    spellings = {each.lower(): each for each in known if each != name}
    nearest = get_close_matches(name.lower(), spellings, 1)
    return f" Did you mean '{spellings[nearest[0]]}'?" if nearest else ""


def sentences(error: ValidationError, document: object, kind: type[BaseModel]) -> list[Problem]:
    """Each unknown key, with the nearest that `kind` has there. Or else the first problem."""
    unknown = [each for each in error.errors() if each["type"] in _UNKNOWN][:MOST_PROBLEMS]
    problems = []
    for found in unknown or error.errors()[:1]:
        keys, text = _problem(found, document)
        hint = did_you_mean(str(keys[-1]), _keys_at(kind, keys[:-1])) if unknown and keys else ""
        problems.append(Problem(keys, f"{text}{'' if text.endswith(('.', '?')) else '.'}{hint}"))
    return problems


def _keys_at(kind: type[BaseModel], keys: Keys) -> list[str]:
    kinds = [kind]
    for key in keys:
        fields = [each.model_fields[str(key)] for each in kinds if key in each.model_fields]
        kinds = [inner for field in fields for inner in _models_in(field.annotation)] or kinds
    return [field.alias or name for each in kinds for name, field in each.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation


def first_problem(error: ValidationError, document: object) -> Problem:
    """A misspelt key is also a missing one, so unknown keys are told first."""
    errors = error.errors()
    return _problem(min(errors, key=lambda each: each["type"] not in _UNKNOWN), document)


def _problem(found: ErrorDetails, document: object) -> Problem:
    keys = _present(found["loc"], document)
    if found["type"] in _UNKNOWN:
        place, cause = keys[:-1], f"unknown key '{found['loc'][-1]}'"
    else:
        place, cause = keys, _cause(found)
    return Problem(keys, f"{_name(place)}: {cause}" if place else cause)


def holds(document: object, keys: Keys) -> bool:
    return _present(keys, document) == keys


def _present(keys: Sequence[str | int], document: object) -> Keys:
    """Those keys that the document has: pydantic also names the members of a union."""
    present: list[str | int] = []
    for key in keys:
        match document, key:
            case dict(table), _ if key in table:
                document = table[key]
            case list(items), int(index) if index < len(items):
                document = items[index]
            case _:
                break
        present.append(key)
    return tuple(present)


def _name(keys: Keys) -> str:
    parts = (f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys)
    return "".join(parts).lstrip(", ")


def _cause(found: ErrorDetails) -> str:
    kind, given = found["type"], found["input"]
    if kind.startswith("missing"):
        last = found["loc"][-1]
        return f"'{last}' is missing" if isinstance(last, str) else "too few values"
    if kind == "value_error":
        return found["msg"].removeprefix("Value error, ")
    if kind == "too_short":
        return f"should have at least {found['ctx']['min_length']}"
    if kind == "too_long":
        return f"should have at most {found['ctx']['max_length']}"
    if kind in _TABLES:
        wanted = "should be a table of keys and values"
    elif kind in _LISTS:
        wanted = "should be a list in square brackets"
    elif found["loc"][-1:] == ("bool",):
        wanted = "should be true, false, a whole number or text"
    elif kind.startswith("int_"):
        wanted = "should be a whole number"
    elif kind.startswith("float_"):
        wanted = "should be a number"
    elif kind == "string_type":
        wanted = "should be text in quotes"
    else:
        wanted = found["msg"].removeprefix("Input ").removeprefix("String ")
    if isinstance(given, dict | list):
        return wanted
    return f"{wanted}, not {repr(given)[:LONGEST_QUOTE]}"
