"""The commands that enter players, answers, lists and results in any kind of campaign."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from engine.campaigns.computers import play_computers, rival
from engine.campaigns.entries import Amend, HandIn, Join, Result, Retire
from engine.campaigns.journal import Campaign
from engine.campaigns.picker import list_from, pick_for
from engine.campaigns.questions import Choose, Muster, Question
from engine.campaigns.register import DRAW, outcome_of
from engine.campaigns.signup import sign_up
from engine.campaigns.table import fight_by_computer, result_from, sit_down
from engine.campaigns.terms import plain
from engine.cli.arguments import Change
from engine.cli.campaign_desk import (
    BattleId,
    File,
    PlayerName,
    TypedDice,
    carry_on,
    open_campaign,
    tell,
    write_in,
)
from engine.cli.campaign_telling import UMPIRE
from engine.cli.window import if_trusted, open_window
from engine.errors import BadInput
from engine.storage.consent import asking_first

entries = Typer(rich_markup_mode=None)

Email = Annotated[str | None, Option(metavar="ADDRESS", help="Never exported.")]
Phone = Annotated[str | None, Option(metavar="NUMBER", help="Never exported.")]
InBattle = Annotated[
    str | None, Option("--battle", metavar="BATTLE", help="If there is more than one.")
]


@entries.command()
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


@entries.command("sign-up")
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


@entries.command()
def rivals(file: File, count: Annotated[int, Argument(metavar="N", min=1, max=32)]) -> None:
    """Sign up some computer players."""
    ledger = open_campaign(file)
    tell(ledger.enter(rival(ledger.campaign)) for _ in range(count))
    carry_on(ledger)


@entries.command()
def amend(
    file: File,
    player: PlayerName,
    email: Email = None,
    phone: Phone = None,
    computer: Annotated[bool | None, Option("--computer/--human", help="Who plays.")] = None,
) -> None:
    """Change a player's contact details, or hand over to the computer or back."""
    write_in(open_campaign(file), Amend(player=player, email=email, phone=phone, computer=computer))


@entries.command()
def retire(file: File, player: PlayerName, dice: TypedDice = None) -> None:
    """Take a player out of the campaign."""
    write_in(open_campaign(file), Retire(player=player), dice)


def _asked_of(campaign: Campaign[Any], who: str, battle: str | None) -> list[Question]:
    is_umpire = plain(who) == UMPIRE and UMPIRE not in map(plain, campaign.state.players)
    name = None if is_umpire else campaign.state.player(who).name
    battle_id = None if battle is None else campaign.state.battle(battle).id
    asked = (q for q in campaign.questions if plain(q.who or UMPIRE) == plain(name or UMPIRE))
    return [question for question in asked if battle_id in (None, question.battle)]


@entries.command()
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


@entries.command("list")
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


@entries.command()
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


@entries.command()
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


@entries.command()
def fight(file: File, battle: BattleId, dice: TypedDice = None) -> None:
    """Have the computer fight a battle for both sides, from wherever it was left."""
    ledger = open_campaign(file)
    write_in(ledger, fight_by_computer(ledger, battle), dice)


@entries.command()
def computers(file: File) -> None:
    """Let the computer players take their turn, and fight their battles with each other."""
    ledger = open_campaign(file)
    before = ledger.campaign
    tell(play_computers(ledger))
    if ledger.campaign is before:
        echo("The computer players have nothing to do.")
    carry_on(ledger)
