"""How a campaign stands, in words that any page or screen can lay out. No contact details."""

from collections import Counter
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

    @property
    def tallied(self) -> list[Item]:
        """With items that are alike made one, as in "Road ×3"."""
        counts = Counter(self.items).items()
        return [item._replace(name=f"{item.name} ×{n}") if n > 1 else item for item, n in counts]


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
    sketch: str = ""
    """The drawing, in plain text."""
