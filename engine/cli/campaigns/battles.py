"""The commands that settle a battle: on a real table, in the window or by computer."""

import re
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.campaigns.entries import Result
from engine.campaigns.register import DRAW, outcome_of
from engine.campaigns.table import fight_by_computer, result_from, sit_down
from engine.campaigns.terms import plain
from engine.cli.arguments import Change
from engine.cli.campaigns.desk import (
    BattleId,
    File,
    TypedDice,
    open_campaign,
    write_in,
)
from engine.cli.window import if_trusted, open_window
from engine.errors import BadInput
from engine.storage.consent import asking_first

battles = Typer(rich_markup_mode=None)


def _by_side(flag: str, form: str, given: list[str] | None) -> list[tuple[str, str]]:
    pairs = [
        (side.strip(), value.strip()) for side, _, value in (t.rpartition("=") for t in given or ())
    ]
    if not all(side and value for side, value in pairs):
        raise BadInput(f"{flag} takes {form}.")
    return pairs


def _score(text: str) -> float:
    if not re.fullmatch(r"([0-9]{1,6}|[0-9]{1,3},[0-9]{3})(\.[0-9]+)?", text):
        raise BadInput(f"--score takes a number of victory points, not '{text}'.")
    return float(text.replace(",", ""))


@battles.command()
def result(
    file: File,
    battle: BattleId,
    winner: Annotated[str, Argument(metavar="WINNER", help=f"A side's name, or {DRAW}.")],
    scores: Annotated[
        list[str] | None, Option("--score", metavar="SIDE=N", help="Its victory points.")
    ] = None,
    lost: Annotated[
        list[str] | None, Option(metavar="SIDE=NAME", help="A character that it lost.")
    ] = None,
    story: Annotated[str, Option(metavar="TEXT", help="For the battle's report.")] = "",
    dice: TypedDice = None,
) -> None:
    """Enter the result of a battle on a real table."""
    dead = _by_side("--lost", "SIDE=NAME", lost)
    entry = Result(
        battle=battle,
        winner=None if plain(winner) == DRAW else winner,
        scores={side: _score(text) for side, text in _by_side("--score", "SIDE=N", scores)},
        lost={
            side: tuple(name for owner, name in dead if plain(owner) == plain(side))
            for side, _ in dead
        },
        story=story,
    )
    write_in(open_campaign(file), entry, dice)


@battles.command()
def play(
    file: File,
    battle: BattleId,
    afresh: Annotated[bool, Option("--afresh", help="Starts the battle again.")] = False,
    on_change: Change = None,
    dice: TypedDice = None,
) -> None:
    """Play a battle here, or go on with it. If it is over when the window closes, it is entered."""
    ledger = open_campaign(file)
    sitting = if_trusted(lambda: sit_down(ledger, battle, afresh, on_change))
    if callable(sitting) or sitting.match.decision is not None:
        open_window(sitting)
        ledger = open_campaign(file)
        if (fought := ledger.campaign.state.battle(battle)).result is not None:
            echo(f"{outcome_of(fought)}.")
            return
        with asking_first():
            sitting = sit_down(ledger, battle)
    if sitting.match.decision is None:
        write_in(ledger, result_from(ledger.campaign, battle, sitting), dice)
    else:
        echo(f"The battle is not over. It is kept in {sitting.file}.")


@battles.command()
def fight(file: File, battle: BattleId, dice: TypedDice = None) -> None:
    """Have the computer fight a battle for both sides, from wherever it was left."""
    ledger = open_campaign(file)
    write_in(ledger, fight_by_computer(ledger, battle), dice)
