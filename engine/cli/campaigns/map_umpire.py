"""What the umpire of a map campaign may do by hand."""

from typing import Annotated

from typer import Argument, Option, Typer

from engine.campaigns.map import entries
from engine.cli.campaigns.desk import File, PlayerName, open_campaign, write_in
from engine.cli.campaigns.map import ArmyName, BearerName, HexName, ItemPoints, TeamMate

rulings = Typer(rich_markup_mode=None)


@rulings.command("drop-out")
def drop_out(file: File, player: PlayerName, heir: TeamMate) -> None:
    """Retire a player, and name the team-mate who takes over."""
    write_in(open_campaign(file), entries.DropOut(player=player, heir=heir))


@rulings.command("hand-over")
def hand_over(file: File, army: ArmyName, player: TeamMate) -> None:
    """Pass an army to a team-mate."""
    write_in(open_campaign(file), entries.HandOver(army=army, player=player))


@rulings.command()
def disband(file: File, army: ArmyName) -> None:
    """Take an army out of the campaign."""
    write_in(open_campaign(file), entries.Disband(army=army))


@rulings.command()
def place(file: File, army: ArmyName, goal: Annotated[str, Argument(metavar="[HEX]")] = "") -> None:
    """Put an army in any hex or, with none, send it back to a camp."""
    write_in(open_campaign(file), entries.Place(army=army, hex=goal))


@rulings.command()
def camp(file: File, site: HexName, team: Annotated[str, Argument(metavar="[TEAM]")] = "") -> None:
    """Give a team a camp or, with no team, remove one."""
    write_in(open_campaign(file), entries.SetCamp(hex=site, team=team))


@rulings.command("grant-honour")
def grant_honour(
    file: File,
    army: ArmyName,
    boon: Annotated[str, Argument(metavar="BOON")],
    bearer: BearerName = "",
) -> None:
    """Give an honour by hand."""
    write_in(open_campaign(file), entries.GrantHonour(army=army, boon=boon, bearer=bearer))


@rulings.command("grant-item")
def grant_item(
    file: File,
    army: ArmyName,
    item: Annotated[str, Argument(metavar="ITEM")],
    bearer: Annotated[str, Argument(metavar="BEARER")],
    points: ItemPoints = None,
) -> None:
    """Give a magic item by hand."""
    entry = entries.GrantItem(army=army, item=item, bearer=bearer, points=points)
    write_in(open_campaign(file), entry)


@rulings.command("take-away")
def take_away(
    file: File, army: ArmyName, name: Annotated[str, Argument(metavar="ITEM_OR_BEARER")]
) -> None:
    """Remove a won item, or a bearer's honour."""
    write_in(open_campaign(file), entries.TakeAway(army=army, name=name))


@rulings.command()
def fallen(
    file: File,
    player: PlayerName,
    character: Annotated[str, Argument(metavar="CHARACTER")],
    back: Annotated[bool, Option("--back", help="Lets him be fielded again.")] = False,
) -> None:
    """Mark a special character as gone."""
    entry = entries.SetFallen(player=player, character=character, is_gone=not back)
    write_in(open_campaign(file), entry)
