"""Reading the examples out of a page of the manual, and following those of the tutorial."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[2] / "docs"
BLANK_LINES_BETWEEN = {"toml": 1, "python": 2}


class Example(NamedTuple):
    language: str
    file: str
    """The word after the language, if it is part of a file."""
    text: str


def examples_in(page: str, language: str | None = None) -> list[Example]:
    found = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    return [Example(*each) for each in found if language in (None, each[0])]


def with_example(text: str, example: Example) -> str:
    """A file, after a reader has added an example to its end or made the change that it shows."""
    if example.language != "diff":
        return text + "\n" * BLANK_LINES_BETWEEN[example.language] * bool(text) + example.text
    lines = example.text.splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert text.count(before) == 1, f"{example.file} should have this once: {before}"
    return text.replace(before, after)
