"""The campaign commands. A kind's own orders are a group of their own, named after it."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer, echo

from engine.campaigns.computers import play_out, rival
from engine.campaigns.export import export_page
from engine.campaigns.journal import begin_campaign
from engine.campaigns.kind import CampaignKind
from engine.campaigns.kinds import KINDS
from engine.campaigns.ledger import Ledger, create_ledger, restore_backup
from engine.campaigns.striking import strike_out
from engine.cli.arguments import AsJson, Seed, read_pairs
from engine.cli.campaigns.answers import answers
from engine.cli.campaigns.battles import battles
from engine.cli.campaigns.desk import File, open_campaign, tell
from engine.cli.campaigns.map import island
from engine.cli.campaigns.map_umpire import rulings
from engine.cli.campaigns.roll import MOST_RIVALS, roll
from engine.cli.campaigns.telling import (
    campaign_json,
    campaign_text,
    contacts_text,
    journal_lines,
    standings_text,
    striking_text,
)
from engine.cli.campaigns.territory import territory
from engine.cli.outputs import check_output
from engine.errors import UnknownName

campaign = Typer(rich_markup_mode=None, help="Run a season of battles.")
for group in (roll, answers, battles):
    campaign.add_typer(group)
island.add_typer(rulings)
campaign.add_typer(territory, name="territory")
campaign.add_typer(island, name="map")

Kind = Annotated[str, Argument(metavar="KIND", help=f"One of: {', '.join(KINDS)}.")]
Options = Annotated[
    list[str] | None, Option("--set", metavar="OPTION=VALUE", help="Sets a campaign option.")
]


def _kind(name: str) -> CampaignKind[Any]:
    if name not in KINDS:
        raise UnknownName("kind of campaign", name, KINDS)
    return KINDS[name]


@campaign.command()
def new(
    kind: Kind,
    file: File,
    title: Annotated[str, Option(metavar="TEXT", help="What the club calls it.")] = "",
    seed: Seed = None,
    options: Options = None,
) -> None:
    """Begin a campaign, in a new file."""
    begun = begin_campaign(_kind(kind), title, seed, read_pairs("--set", "OPTION=VALUE", options))
    create_ledger(begun, file)
    echo(f"{begun.state.charter.title} is kept in {file}. Add players with join or sign-up.")


@campaign.command()
def simulate(
    kind: Kind,
    seed: Seed = None,
    players: Annotated[
        int | None, Option(min=2, max=MOST_RIVALS, metavar="N", help="How many take part.")
    ] = None,
    length: Annotated[
        int | None, Option("--weeks", "--turns", metavar="N", help="How long it lasts.")
    ] = None,
    options: Options = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keeps it, and its battles.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have computer players run a short campaign, and fight all its battles."""
    rules = _kind(kind)
    chosen = {rules.length: str(rules.trial_length)} | read_pairs("--set", "OPTION=VALUE", options)
    chosen |= {} if length is None else {rules.length: str(length)}
    begun = begin_campaign(rules, "", seed, chosen)
    ledger = Ledger(begun) if save is None else create_ledger(begun, save)
    for _ in range(players or rules.trial_players):
        tell([ledger.enter(rival(ledger.campaign))], err=True)
    tell(play_out(ledger), err=True)
    charter, ended = begun.state.charter, ledger.campaign
    title = f"{charter.title}, seed {charter.seed}"
    echo(json.dumps(campaign_json(ended)) if as_json else standings_text(title, ended.bulletin))


@campaign.command()
def show(file: File, as_json: AsJson = False) -> None:
    """Show the standings, what each player holds, and what is awaited from whom."""
    shown = open_campaign(file).campaign
    echo(json.dumps(campaign_json(shown)) if as_json else campaign_text(shown))


@campaign.command()
def log(file: File) -> None:
    """List every entry by its number, with its rules and dice."""
    echo("\n".join(journal_lines(open_campaign(file).campaign)) or "There are no entries yet.")


@campaign.command()
def contacts(file: File) -> None:
    """List the players' contact details."""
    echo(contacts_text(open_campaign(file).campaign))


@campaign.command()
def export(
    file: File, out: Annotated[Path, Option(metavar="HTML", help="The page to write.")]
) -> None:
    """Write one web page for the club, without contact details."""
    exported = open_campaign(file).campaign
    check_output(out, "page")
    export_page(exported, out)
    echo(f"Wrote {out}")


@campaign.command()
def strike(
    file: File,
    number: Annotated[int, Argument(metavar="ENTRY", help="Its number in the log.")],
    why: Annotated[str, Option(metavar="TEXT", help="Kept beside the entry.")] = "",
    yes: Annotated[bool, Option("--yes", help="Does it. Without this, nothing changes.")] = False,
) -> None:
    """Show what would follow from striking out an entry, or strike it out."""
    ledger = open_campaign(file)
    striking = strike_out(ledger.campaign, number, why)
    if yes:
        ledger.agree_to(striking)
    ending = "It is struck out." if yes else "Nothing has changed. Add --yes to strike it out."
    echo(f"{striking_text(number, striking)}\n\n{ending}")


@campaign.command()
def restore(file: File) -> None:
    """Put a damaged campaign's backup in its place."""
    restored = restore_backup(file).campaign
    echo(f"{file} is back as it was after entry {len(restored.lines)}.")
