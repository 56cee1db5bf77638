"""The commands that answer what any kind of campaign asks."""

from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from engine.campaigns.computers import play_computers
from engine.campaigns.entries import HandIn
from engine.campaigns.journal import Campaign
from engine.campaigns.picker import list_from, pick_for
from engine.campaigns.questions import Choose, Muster, Question
from engine.campaigns.terms import plain
from engine.cli.campaigns.desk import (
    File,
    PlayerName,
    TypedDice,
    carry_on,
    open_campaign,
    tell,
    write_in,
)
from engine.cli.campaigns.telling import UMPIRE
from engine.errors import BadInput

answers = Typer(rich_markup_mode=None)

InBattle = Annotated[
    str | None, Option("--battle", metavar="BATTLE", help="If there is more than one.")
]


def _asked_of(campaign: Campaign[Any], who: str, battle: str | None) -> list[Question]:
    is_umpire = plain(who) == UMPIRE and UMPIRE not in map(plain, campaign.state.players)
    name = None if is_umpire else campaign.state.player(who).name
    battle_id = None if battle is None else campaign.state.battle(battle).id
    asked = (q for q in campaign.questions if plain(q.who or UMPIRE) == plain(name or UMPIRE))
    return [question for question in asked if battle_id in (None, question.battle)]


@answers.command()
def answer(
    file: File,
    who: Annotated[str, Argument(metavar="WHO", help=f"A player, or {UMPIRE}.")],
    topic: Annotated[str, Argument(metavar="TOPIC", help="As show gives it, such as stake.")],
    choices: Annotated[list[str] | None, Argument(metavar="[CHOICE]...")] = None,
    default: Annotated[bool, Option("--default", help="Takes the sensible choice.")] = False,
    battle: InBattle = None,
    dice: TypedDice = None,
) -> None:
    """Answer one of the questions that show lists."""
    ledger = open_campaign(file)
    asked = [q for q in _asked_of(ledger.campaign, who, battle) if isinstance(q, Choose)]
    match [question for question in asked if question.topic == plain(topic)]:
        case []:
            topics = ", ".join(dict.fromkeys(question.topic for question in asked)) or "none"
            raise BadInput(f"{who} has no '{topic}' to answer now. Open topics: {topics}.")
        case [question] if default and (choices or question.default is None):
            cause = "both choices and --default" if choices else "--default, and it has none"
            raise BadInput(f"'{topic}' was given {cause}.")
        case [question]:
            keys = question.default if default else choices
            write_in(ledger, question.answer(keys or ()), dice)
        case _:
            raise BadInput(f"{who} is asked '{topic}' in more than one battle. Add --battle.")


@answers.command("list")
def hand_in(
    file: File,
    player: PlayerName,
    army: Annotated[
        str | None, Argument(metavar="[NAME_OR_FILE]", help="Without it, the computer picks.")
    ] = None,
    battle: InBattle = None,
) -> None:
    """Hand in an army list."""
    ledger = open_campaign(file)
    musters = [q for q in _asked_of(ledger.campaign, player, battle) if isinstance(q, Muster)]
    if musters and army is not None:
        write_in(ledger, list_from(musters[0].entry_for, army))
    elif musters:
        write_in(ledger, musters[0].entry_for(pick_for(musters[0])))
    elif army is None:
        raise BadInput(f"No list is wanted from {player} now.")
    else:
        write_in(ledger, list_from(lambda built: HandIn(player=player, army=built), army))


@answers.command()
def computers(file: File) -> None:
    """Let the computer players take their turn, and fight their battles with each other."""
    ledger = open_campaign(file)
    before = ledger.campaign
    tell(play_computers(ledger))
    if ledger.campaign is before:
        echo("The computer players have nothing to do.")
    carry_on(ledger)
