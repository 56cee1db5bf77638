"""The number of the format that every kind of file shares, and the way in for all of them."""

from typing import Any

FORMAT = 1


class NewerFormat(Exception):
    """Worded to follow the file's name."""

    def __init__(self, number: int) -> None:
        super().__init__(
            f"is from a newer Bridgehead, in format {number}, and this one reads format {FORMAT}. "
            "Update the game to open it"
        )


def up_to_date(document: dict[str, Any]) -> dict[str, Any]:
    """Every file passes here before it is checked, so this is where to convert an older format."""
    number = document.get("format")
    if isinstance(number, int) and number > FORMAT:
        raise NewerFormat(number)
    return document
