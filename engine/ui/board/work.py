"""Making a picture in steps, so that it can be spread over several frames."""

from collections.abc import Generator
from math import inf
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = perf_counter() + seconds

    @property
    def is_past(self) -> bool:
        return perf_counter() >= self._end

    def leave(self, seconds: float) -> None:
        """Put it off, if less than this is left."""
        self._end = max(self._end, perf_counter() + seconds)


NEVER = Deadline(inf)


def advance(work: Work[T], deadline: Deadline) -> T | None:
    """At least one step, and more until the deadline. The last step gives the result."""
    try:
        next(work)
        while not deadline.is_past:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
    return None


def finish(work: Work[T]) -> T:
    result = advance(work, NEVER)
    assert result is not None
    return result
