"""The orders that only a map campaign has."""

from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from engine.campaigns.ledger import Ledger
from engine.campaigns.map import entries
from engine.campaigns.map.drawing import island_text
from engine.campaigns.map.mustering import check_scenario
from engine.campaigns.map.questions import muster_of
from engine.campaigns.map.state import Stage, War
from engine.campaigns.picker import list_from, pick_for
from engine.cli.campaigns.desk import BattleId, File, PlayerName, TypedDice, open_campaign, write_in
from engine.errors import BadInput

island = Typer(rich_markup_mode=None, help="Orders for a map campaign.")

ArmyName = Annotated[str, Argument(metavar="ARMY", help="Its name in the standings.")]
HexName = Annotated[str, Argument(metavar="HEX", help="Such as C4.")]
BearerName = Annotated[str, Argument(metavar="[BEARER]", help="A character or a unit.")]
TeamMate = Annotated[str, Argument(metavar="TEAM_MATE")]
ItemPoints = Annotated[
    float | None, Option(min=0, max=1000, metavar="N", help="For an item that the game lacks.")
]


def _war(ledger: Ledger[Any]) -> War:
    if not isinstance(state := ledger.campaign.state, War):
        raise BadInput(f"{ledger.path} is not a map campaign.")
    return state


@island.command("show")
def show_island(
    file: File,
    turn: Annotated[int | None, Option(metavar="N", help="As it ended. 0 is the set-up.")] = None,
) -> None:
    """Draw the island, now or at the end of a past turn."""
    war = _war(open_campaign(file))
    if war.stage is Stage.SIGN_UP:
        raise BadInput("The island is laid when the campaign begins.")
    if turn is not None and not 0 <= turn <= war.turn:
        raise BadInput(f"There is no turn {turn}: they run from 0 to {war.turn}.")
    echo(island_text(war if turn is None else war.at_end_of(turn)))


@island.command()
def transfer(
    file: File, player: PlayerName, team: Annotated[str, Argument(metavar="TEAM")]
) -> None:
    """Before the start, move a player to the other team."""
    write_in(open_campaign(file), entries.Transfer(player=player, team=team))


@island.command()
def captain(file: File, player: PlayerName) -> None:
    """Make a player the team's captain."""
    write_in(open_campaign(file), entries.Appoint(player=player))


@island.command("second-army")
def second_army(
    file: File, player: PlayerName, people: Annotated[str, Argument(metavar="[PEOPLE]")] = ""
) -> None:
    """Give a player another army."""
    write_in(open_campaign(file), entries.RaiseArmy(player=player, people=people))


@island.command()
def begin(file: File, dice: TypedDice = None) -> None:
    """Even the teams, lay the island and roll off."""
    write_in(open_campaign(file), entries.Begin(), dice)


@island.command()
def deploy(
    file: File,
    army: ArmyName,
    place: HexName,
    by: Annotated[str, Option(metavar="CAPTAIN", help="For a player who is absent.")] = "",
) -> None:
    """Place an army at the start."""
    write_in(open_campaign(file), entries.Deploy(army=army, hex=place, by=by))


@island.command()
def move(
    file: File,
    army: ArmyName,
    path: Annotated[list[str] | None, Argument(metavar="[HEX]...")] = None,
) -> None:
    """March to a hex, or along a path. With no hex, the army holds its ground."""
    write_in(open_campaign(file), entries.Move(army=army, path=tuple(path or ())))


@island.command("end-moves")
def end_moves(file: File) -> None:
    """Leave the armies that have not moved where they are."""
    write_in(open_campaign(file), entries.EndMoves())


@island.command()
def pair(file: File, army: ArmyName, enemy: Annotated[str, Argument(metavar="ENEMY")]) -> None:
    """Say who fights whom, where several armies meet."""
    write_in(open_campaign(file), entries.Pair(army=army, enemy=enemy))


@island.command("list")
def hand_in(
    file: File, army: ArmyName, name: Annotated[str, Argument(metavar="[NAME_OR_FILE]")] = ""
) -> None:
    """Hand in an army's list at any time, or have the computer pick it."""
    ledger = open_campaign(file)
    war = _war(ledger)
    muster = muster_of(war, war.banner(army))
    write_in(
        ledger, list_from(muster.entry_for, name) if name else muster.entry_for(pick_for(muster))
    )


@island.command()
def scenario(
    file: File,
    battle: BattleId,
    name: Annotated[str, Argument(metavar="[SCENARIO]")] = "",
    real_table: Annotated[bool, Option("--real-table", help="It need not be one of ours.")] = False,
) -> None:
    """Agree on another scenario for a battle, or go back to the usual one."""
    if name and not real_table:
        check_scenario(name, "If it is for a real table, add --real-table.")
    write_in(open_campaign(file), entries.Agree(battle=battle, scenario=name))


@island.command("stand-in")
def stand_in(file: File, army: ArmyName, player: TeamMate) -> None:
    """A team-mate fights an absent player's battle."""
    write_in(open_campaign(file), entries.StandIn(army=army, player=player))


@island.command("no-show")
def no_show(
    file: File,
    battle: BattleId,
    absent: Annotated[list[str] | None, Argument(metavar="[ARMY]...")] = None,
) -> None:
    """One player did not come or, with no army named, neither did."""
    write_in(open_campaign(file), entries.NoShow(battle=battle, absent=tuple(absent or ())))


@island.command("turn-up")
def turn_up(file: File, battle: BattleId) -> None:
    """The missing player has come after all."""
    write_in(open_campaign(file), entries.TurnUp(battle=battle))


@island.command()
def friendly(
    file: File,
    army: ArmyName,
    opponent: Annotated[str, Argument(metavar="OPPONENT")],
    visitor: Annotated[bool, Option("--visitor", help="He is not in the campaign.")] = False,
) -> None:
    """Arrange a friendly game."""
    write_in(
        open_campaign(file), entries.Friendly(army=army, opponent=opponent, is_visitor=visitor)
    )


@island.command("return")
def return_to_camp(file: File, army: ArmyName, camp: HexName) -> None:
    """Bring a beaten or a new army onto the map."""
    write_in(open_campaign(file), entries.Return(army=army, camp=camp))


@island.command()
def honour(
    file: File,
    army: ArmyName,
    bearer: BearerName = "",
    boon: Annotated[str, Option("--boon", metavar="BOON", help="Such as WS, or wizard.")] = "",
) -> None:
    """Place the honour that an army has rolled."""
    write_in(open_campaign(file), entries.Bestow(army=army, bearer=bearer, boon=boon))


@island.command("roll-again")
def roll_again(file: File, army: ArmyName, dice: TypedDice = None) -> None:
    """Roll again for an honour that nobody can take."""
    write_in(open_campaign(file), entries.RollAgain(army=army), dice)


@island.command()
def prize(
    file: File,
    army: ArmyName,
    item: Annotated[str, Argument(metavar="[ITEM]")] = "",
    bearer: BearerName = "",
    points: ItemPoints = None,
) -> None:
    """Take the magic item for a win at a ruin. With no item, it is left."""
    entry = entries.TakePrize(army=army, item=item, bearer=bearer, points=points)
    write_in(open_campaign(file), entry)


@island.command("end-turn")
def end_turn(file: File, dice: TypedDice = None) -> None:
    """End the turn. Battles with no result lapse."""
    write_in(open_campaign(file), entries.EndTurn(), dice)
