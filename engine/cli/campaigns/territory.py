"""The orders that only a territory campaign has."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from engine.campaigns.territory.chart import read_chart
from engine.campaigns.territory.entries import CallOff, Challenge, EndWeek, Grant, LoadChart
from engine.cli.campaigns.desk import BattleId, File, PlayerName, TypedDice, open_campaign, write_in
from engine.errors import BadInput

territory = Typer(rich_markup_mode=None, help="Orders for a territory campaign.")


@territory.command()
def challenge(
    file: File, player: PlayerName, opponent: Annotated[str, Argument(metavar="OPPONENT")]
) -> None:
    """One player challenges another."""
    write_in(open_campaign(file), Challenge(player=player, opponent=opponent))


@territory.command("end-week")
def end_week(file: File, dice: TypedDice = None) -> None:
    """End the week. The last one closes the season."""
    write_in(open_campaign(file), EndWeek(), dice)


@territory.command("call-off")
def call_off(file: File, battle: BattleId) -> None:
    """Drop a challenge that will not be fought."""
    write_in(open_campaign(file), CallOff(battle=battle))


def _grudge(text: str) -> tuple[str, int]:
    if (found := re.fullmatch(r"(.+)=\s*([+-]?[0-9]{1,3})", text.strip())) is None:
        raise BadInput(f"--grudge takes OPPONENT=N, not '{text}'.")
    return found[1], int(found[2])


@territory.command()
def grant(
    file: File,
    player: PlayerName,
    give: Annotated[list[str] | None, Option(metavar="TERRITORY", help="Adds one.")] = None,
    take: Annotated[list[str] | None, Option(metavar="TERRITORY", help="Removes one.")] = None,
    capital: Annotated[str | None, Option(metavar="TERRITORY", help="Moves the Capital.")] = None,
    points: Annotated[int, Option(metavar="N", help="Adds Campaign Points.")] = 0,
    grudge: Annotated[
        list[str] | None, Option(metavar="OPPONENT=N", help="Adds Grudge Points.")
    ] = None,
    relic: Annotated[int, Option(metavar="N", help="Adds to a relic's value.")] = 0,
    dice: TypedDice = None,
) -> None:
    """Give or take by hand. A negative number takes away."""
    entry = Grant(
        player=player,
        give=tuple(give or ()),
        take=tuple(take or ()),
        capital=capital,
        points=points,
        grudges=dict(map(_grudge, grudge or ())),
        relic=relic,
    )
    write_in(open_campaign(file), entry, dice)


@territory.command("chart")
def load_chart(file: File, chart: Annotated[Path, Argument(metavar="CHART")]) -> None:
    """Roll territories on another chart from now on."""
    write_in(open_campaign(file), LoadChart(chart=read_chart(chart)))
