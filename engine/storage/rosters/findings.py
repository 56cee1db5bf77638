"""What an import tells the player, so that nothing is lost in silence."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.storage.rosters.words import tidy


class Doubt(StrEnum):
    NOT_UNDERSTOOD = "line not understood"
    NOT_ENFORCED = "rule not enforced"
    GUESSED_NAME = "guessed name"
    NEEDS_PROFILE = "needs a profile"
    DOUBTFUL_SIZE = "doubtful size"
    POINTS_DIFFER = "points differ"


@dataclass(frozen=True)
class Finding:
    kind: Doubt
    unit: str | None
    """Its name in the army file, or None for the list as a whole."""
    text: str

    def __str__(self) -> str:
        return self.text if self.unit is None else f"{self.unit}: {self.text}"


def unread_line(number: int, text: str) -> Finding:
    return Finding(Doubt.NOT_UNDERSTOOD, None, f"Line {number} was not understood: {tidy(text)}")


class Remarks:
    """What there is to say about one unit, gathered before it has its final name."""

    def __init__(self) -> None:
        self.doubts: list[tuple[Doubt, str]] = []
        self.kept: list[str] = []
        """Rules and equipment that stay as notes."""

    def doubt(self, kind: Doubt, text: str) -> None:
        if (kind, text) not in self.doubts:
            self.doubts.append((kind, text))

    def keep(self, name: str) -> None:
        if name and name.casefold() not in map(str.casefold, self.kept):
            self.kept.append(name)

    def about(self, unit: str | None) -> Iterable[Finding]:
        yield from (Finding(kind, unit, text) for kind, text in self.doubts)
        if self.kept:
            text = f"Kept as notes, but not enforced: {'; '.join(self.kept)}."
            yield Finding(Doubt.NOT_ENFORCED, unit, text)
