"""The commands that sign players up, and take them out, in any kind of campaign."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.campaigns.computers import rival
from engine.campaigns.entries import Amend, Join, Retire
from engine.campaigns.signup import sign_up
from engine.cli.campaigns.desk import (
    File,
    PlayerName,
    TypedDice,
    carry_on,
    open_campaign,
    tell,
    write_in,
)

MOST_RIVALS = 32

roll = Typer(rich_markup_mode=None)

Email = Annotated[str | None, Option(metavar="ADDRESS", help="Never exported.")]
Phone = Annotated[str | None, Option(metavar="NUMBER", help="Never exported.")]


@roll.command()
def join(
    file: File,
    name: PlayerName,
    army: Annotated[str, Argument(metavar="ARMY", help="Such as Skaven.")],
    variant: Annotated[str, Option(metavar="LIST", help="If not the book's own list.")] = "",
    team: Annotated[str, Option("--team", metavar="TEAM", help="In a campaign of teams.")] = "",
    email: Email = None,
    phone: Phone = None,
    computer: Annotated[bool, Option("--computer", help="The computer plays it.")] = False,
    dice: TypedDice = None,
) -> None:
    """Sign a player up, at the start or late."""
    entry = Join(
        name=name,
        army=army,
        variant=variant,
        team=team,
        email=email or "",
        phone=phone or "",
        computer=computer,
    )
    write_in(open_campaign(file), entry, dice)


@roll.command("sign-up")
def sign_up_from(
    file: File,
    sheet: Annotated[Path, Argument(metavar="CSV", help="With Name and Army among its headings.")],
) -> None:
    """Sign up everyone on a spreadsheet."""
    ledger = open_campaign(file)
    signed = sign_up(ledger.campaign, sheet)
    tell([ledger.keep(signed.campaign)])
    for remark in signed.remarks:
        echo(remark, err=True)
    carry_on(ledger)


@roll.command()
def rivals(
    file: File, count: Annotated[int, Argument(metavar="N", min=1, max=MOST_RIVALS)]
) -> None:
    """Sign up some computer players."""
    ledger = open_campaign(file)
    tell(ledger.enter(rival(ledger.campaign)) for _ in range(count))
    carry_on(ledger)


@roll.command()
def amend(
    file: File,
    player: PlayerName,
    email: Email = None,
    phone: Phone = None,
    computer: Annotated[bool | None, Option("--computer/--human", help="Who plays.")] = None,
) -> None:
    """Change a player's contact details, or hand over to the computer or back."""
    write_in(open_campaign(file), Amend(player=player, email=email, phone=phone, computer=computer))


@roll.command()
def retire(file: File, player: PlayerName, dice: TypedDice = None) -> None:
    """Take a player out of the campaign."""
    write_in(open_campaign(file), Retire(player=player), dice)
