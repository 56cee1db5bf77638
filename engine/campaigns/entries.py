"""What can be written in a journal. These entries serve every kind; each kind adds its own."""

import unicodedata
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field, NonNegativeFloat

from engine.armies.catalogue import ArmyFile
from engine.armies.lists import Army
from engine.table.data import Data


def one_line(text: str) -> str:
    composed = unicodedata.normalize("NFC", text)
    seen = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)
    return " ".join("".join(seen).split())


Text = Annotated[str, AfterValidator(one_line)]
"""Whatever a user typed, as one tidy line."""


class Entry(Data):
    """Something that a player or the umpire did. It holds choices, never dice or consequences."""

    kind: ClassVar[str]
    """Its name in the file."""


class Join(Entry):
    kind = "join"
    name: Text
    army: Text
    variant: Text = ""
    team: Text = ""
    email: Text = ""
    phone: Text = ""
    computer: bool = False


class Amend(Entry):
    """New contact details, or a change of who plays. None leaves a thing as it is."""

    kind = "amend"
    player: Text
    email: Text | None = None
    phone: Text | None = None
    computer: bool | None = None


class Retire(Entry):
    kind = "retire"
    player: Text


class HandIn(Entry):
    """An army list, in full."""

    kind = "list"
    player: Text
    army: Army
    source: ArmyFile | None = None
    """The file that it was built from, so that the army builder can open it again."""


class Result(Entry):
    """How a battle went. Its sides are named as in `Battle.sides`."""

    kind = "result"
    battle: Text
    winner: Text | None
    """None is a draw."""
    scores: dict[Text, NonNegativeFloat] = Field(default_factory=dict)
    lost: dict[Text, tuple[Text, ...]] = Field(default_factory=dict)
    """Each side's units and characters that were not on the table at the end."""
    how: Literal["entered", "played", "computer"] = "entered"
    story: Text = ""
    """For the battle's report."""
