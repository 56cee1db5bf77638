"""How a campaign stands, in words that any page or screen can lay out. No contact details."""

from typing import NamedTuple


class Item(NamedTuple):
    name: str
    detail: str = ""
    mark: str = ""
    """A word that sets it apart, such as "Capital"."""


class Panel(NamedTuple):
    """One realm, or one army."""

    title: str
    subtitle: str
    items: tuple[Item, ...]
    footer: str = ""


class Bulletin(NamedTuple):
    stage: str
    """Such as "Week 3 of 9"."""
    columns: tuple[str, ...]
    standings: tuple[tuple[str | int, ...], ...]
    """The leader first. Each row begins with a name of its own."""
    panels_title: str
    panels: tuple[Panel, ...]
    drawing: str = ""
    """An SVG element, with its text already escaped."""
    footnote: str = ""
