"""What the campaign commands share: their arguments, and how an entry is made and told."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from engine.campaigns.clerk import Note
from engine.campaigns.computers import answer_what_is_due
from engine.campaigns.dice import read_faces
from engine.campaigns.entries import Entry
from engine.campaigns.ledger import Ledger, open_ledger
from engine.cli.campaigns.telling import note_line, question_lines
from engine.errors import BadInput
from engine.storage.saves import DamagedSave

File = Annotated[Path, Argument(metavar="FILE", help="A campaign.")]
PlayerName = Annotated[str, Argument(metavar="PLAYER", help="A player's name.")]
BattleId = Annotated[str, Argument(metavar="BATTLE", help="A battle's id, such as B12.")]
TypedDice = Annotated[
    str | None,
    Option("--dice", metavar="FACES", help="Real dice, such as '3 5'. '?' asks what to roll."),
]


def open_campaign(file: Path) -> Ledger[Any]:
    try:
        return open_ledger(file)
    except DamagedSave as damage:
        if damage.backup is None:
            raise
        raise BadInput(f"{damage}. To go back to it, run: campaign restore {file}") from None


def write_in(ledger: Ledger[Any], entry: Entry, dice: str | None = None) -> None:
    """Make an entry, let computer players answer it, and say what is due next."""
    if dice is not None and dice.rstrip().endswith("?"):
        wanted = ledger.campaign.dice_wanted(entry, read_faces(dice.rstrip().rstrip("?")))
        echo("That is all the dice it needs." if wanted is None else f"Roll {wanted}.")
        return
    tell([ledger.enter(entry, None if dice is None else read_faces(dice))])
    carry_on(ledger)


def carry_on(ledger: Ledger[Any]) -> None:
    tell(answer_what_is_due(ledger))
    for question in ledger.campaign.questions:
        if not question.is_optional:
            echo(f"Next: {question_lines(question, with_hints=False)}")


def tell(entries: Iterable[list[Note]], err: bool = False) -> None:
    for notes in entries:
        for note in notes:
            echo(note_line(note), err=err)
