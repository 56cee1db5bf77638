"""One page for the club's notice board. It is made only of what is public: no contact details."""

from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from engine.campaigns.clerk import Note
from engine.campaigns.journal import Campaign
from engine.campaigns.register import outcome_of
from engine.campaigns.state import Battle
from engine.reports.pages import write_page

HOW = {"entered": "on a real table", "played": "in Bridgehead", "computer": "by the computer"}


class Report(NamedTuple):
    battle: Battle
    outcome: str
    fought: str
    story: str
    notes: list[Note]


def reports_of(campaign: Campaign[Any]) -> list[Report]:
    """The latest first."""
    reports = []
    for battle in reversed(campaign.state.battles.values()):
        notes = [note for note in campaign.log if note.battle == battle.id]
        result = battle.result
        fought, story = (f"Fought {HOW[result.how]}", result.story) if result else ("", "")
        reports.append(Report(battle, outcome_of(battle), fought, story, notes))
    return reports


def export_page(campaign: Campaign[Any], path: Path) -> None:
    state, dated = campaign.state, groupby(reports_of(campaign), lambda each: each.battle.when)
    write_page(
        path,
        "campaign.html",
        state.charter.title,
        kind=state.charter.terms.title,
        bulletin=campaign.bulletin,
        winner=state.winner,
        battles=len(state.fought),
        reports=[(when, list(reports)) for when, reports in dated],
        others=[note for note in campaign.log if note.battle not in state.battles],
        struck=[line for line in campaign.lines if line.struck is not None],
    )
