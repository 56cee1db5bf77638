"""A scenario's terms in a player's words, for the log, the rulebook and the hand-out."""

from collections.abc import Iterator

from engine.core.orders import counted
from engine.core.scenario import Scenario
from engine.core.terms import Objective, Victory
from engine.table.terrain import Table


def terms_in_words(scenario: Scenario, table: Table) -> list[str]:
    """Nothing, if scripts do it all."""
    zones = (
        f"{side.name} deploys in the zone “{table.zones[side.deploys].name or side.deploys}”."
        for side in scenario.sides.values()
        if side.deploys
    )
    return [*zones, *victory_in_words(scenario)]


def victory_in_words(scenario: Scenario) -> Iterator[str]:
    if scenario.victory is None and not scenario.objectives:
        return
    victory = scenario.victory or Victory()
    yield from (_objective(scenario, objective) for objective in scenario.objectives.values())
    if victory.kills:
        yield "Each side scores the points of the enemy models that it destroys."
    yield what_wins(scenario)
    if victory.wipe_out:
        yield "A side that wipes out the enemy wins, whatever the score."


def what_wins(scenario: Scenario) -> str:
    victory = scenario.victory or Victory()
    lead = "The higher score" if victory.lead == 1 else f"A lead of {victory.lead} points"
    short = "A tie" if victory.lead == 1 else "Anything less"
    outcome = "is a draw" if victory.tie is None else f"goes to {scenario.sides[victory.tie].name}"
    return f"{lead} wins. {short} {outcome}."


def _objective(scenario: Scenario, objective: Objective) -> str:
    who = "a side" if objective.side is None else scenario.sides[objective.side].name
    if objective.points is None:
        return f"{objective.title}: {who} scores the points of each unit that leaves by it."
    when = {
        "hold": "if it holds this at the end",
        "keep": "after each game turn in which it holds this",
        "escape": "for each unit that leaves by it",
    }[objective.kind]
    return f"{objective.title}: {who} scores {counted(objective.points, 'point')} {when}."
