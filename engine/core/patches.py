"""The difference between two JSON documents. Neither is ever changed, so they share their parts.

A patch is `[value]` to replace a whole, `[start, stop, items]` to replace part of a list, or an
object of patches by key or index. `{}` changes nothing.
"""

from typing import Any


def difference(old: Any, new: Any) -> Any:
    if old is new or old == new:
        return {}
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        return {
            key: difference(old[key], value) if key in old else [value]
            for key, value in new.items()
            if key not in old or (old[key] is not value and old[key] != value)
        }
    if isinstance(old, list) and isinstance(new, list):
        return _list_difference(old, new)
    return [new]


def _list_difference(old: list[Any], new: list[Any]) -> Any:
    if len(old) == len(new) and all(isinstance(item, dict) for item in new):
        return difference(*({str(i): item for i, item in enumerate(each)} for each in (old, new)))
    shorter = min(len(old), len(new))
    head = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    tail = next((i for i in range(shorter - head) if old[-1 - i] != new[-1 - i]), shorter - head)
    return [head, len(old) - tail, new[head : len(new) - tail]] if head or tail else [new]


def patched(old: Any, patch: Any) -> Any:
    """Raises `ValueError` for a patch that does not fit."""
    match patch, old:
        case dict(), _ if not patch:
            return old
        case [value], _:
            return value
        case [int(start), int(stop), list(items)], list() if 0 <= start <= stop <= len(old):
            return [*old[:start], *items, *old[stop:]]
        case dict(), dict():
            return old | {key: patched(old.get(key), inner) for key, inner in patch.items()}
        case dict(), list() if patch.keys() <= set(map(str, range(len(old)))):
            return [patched(item, patch.get(str(index), {})) for index, item in enumerate(old)]
    raise ValueError("a change does not fit what came before it")
