"""Grammar for the log's sentences."""

from collections.abc import Iterable

_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes", "were": "was"}


def listed(things: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def said_of_one(plural: str) -> str:
    """A phrase that begins with a verb: "fall short" becomes "falls short"."""
    first, space, rest = plural.partition(" ")
    if first.endswith("y") and first[-2] not in "aeiou":
        first = f"{first[:-1]}ie"
    ending = "es" if first.endswith(("s", "sh", "ch")) else "s"
    return _IRREGULAR.get(first, first + ending) + space + rest
