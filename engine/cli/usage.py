"""What the parser has to say about a command line, in the words of our other messages."""

import re

from typer import TyperException

_REWORDINGS = (
    (r"^Invalid value for '(.+?)': (Value error, |Input )?", r"\1: "),
    (r"a valid integer.*", "a whole number"),
    (r"a valid number.*", "a number"),
    (r"greater than or equal to", "at least"),
    (r"less than or equal to", "at most"),
)


def misuse(error: TyperException) -> str:
    text = error.format_message().rstrip(".")
    for theirs, ours in _REWORDINGS:
        text = re.sub(theirs, ours, text)
    return f"{text}{'' if text.endswith('?') else '.'} See --help."
