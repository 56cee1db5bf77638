"""Limits on what is imported, far above any real list."""

from engine.errors import BadInput

MEGABYTE = 2**20
LARGEST_FILE = 10 * MEGABYTE
LARGEST_UNPACKED = 20 * MEGABYTE
DEEPEST_NESTING = 100
MOST_ELEMENTS = 200_000
MOST_CHARACTERS = 300_000
"""Of a text list, a spreadsheet or an army file."""
MOST_LINES = 3000
LONGEST_LINE = 2000
MOST_CHOICES = 500
"""Of one unit."""
MOST_MODELS_IN_ALL = 5000
MOST_POINTS = 1_000_000
LONGEST_NAME = 120
TOO_DEEP = f"it is nested more than {DEEPEST_NESTING} levels deep, which is the limit."


def check_most(what: str, count: float, most: int) -> None:
    if count > most:
        raise BadInput(f"it has more than {most:,} {what}, which is the limit.")


def check_lines(text: str) -> None:
    lines = text.split("\n")
    check_most("lines", len(lines), MOST_LINES)
    check_most("characters in one line", max(map(len, lines)), LONGEST_LINE)


def check_size(size: int, most: int, verb: str = "is") -> None:
    if size > most:
        raise BadInput(f"it {verb} more than {most // MEGABYTE} MB, which is the limit.")
