"""Python's collector of cyclic garbage, which by default takes a tenth of a computer's game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS = 30_000
"""Between collections. Python 3.11 allows 700."""


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For play with no window: the pauses are fewer, but could each hold a frame."""
    usual = gc.get_threshold()
    gc.set_threshold(NEW_OBJECTS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def passing_over_what_is_loaded() -> Iterator[None]:
    """For the window: a full collection that looked through the program itself would be felt."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def pass_over_more() -> None:
    """Within that, after loading a great deal. What was passed over before is looked at once."""
    if gc.get_freeze_count():
        gc.unfreeze()
        gc.collect()
        gc.freeze()
