"""Holding each army to its limits before the battle, and owning up to any stand-in profile."""

from collections.abc import Iterator

from engine.armies.limits import Limit, Points, broken_limits, magic_item_faults, size_of
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Memory, Query
from engine.core.units import SideId
from engine.rules.common.phases import DEPLOYMENT

inspection = Module("inspection")


class ArmyLimits(Query):
    """What a side's army is held to. An edition, a scenario or a campaign may supply others.

    An army builder asks too, so a limit judges the army that it is given, and not the game's.
    """

    side: SideId
    points: float
    limits: tuple[Limit, ...]
    rule: str = "game.army-limits"


class Warned(Memory, of=inspection):
    """A later round's deployment need not say it all again."""


def army_limits(game: Game, side: SideId, points: float) -> ArmyLimits:
    return game.adjusted(ArmyLimits(side, points, (Points(points), magic_item_faults)))


def faults_in_army(game: Game, side: SideId) -> list[str]:
    army = game.setup.armies[side]
    return broken_limits(army, army_limits(game, side, size_of(army)).limits)


def _findings(game: Game, side: SideId) -> Iterator[tuple[str, str, str]]:
    """Each is a rule, a sentence and its detail."""
    army, name = game.setup.armies[side], game.side_name(side)
    if faults := faults_in_army(game, side):
        rule = army_limits(game, side, size_of(army)).rule
        yield rule, f"The {name} army is not a legal one", " ".join(faults)
    if army.stand_ins:
        detail = f"Its list gives no profile for {', '.join(army.stand_ins)}."
        yield "game.stand-ins", f"The {name} army plays with stand-in profiles", detail


def army_warnings(game: Game) -> list[str]:
    findings = (found for side in game.setup.armies for found in _findings(game, side))
    return [f"{text}. {detail}" for _, text, detail in findings]


@inspection.during(DEPLOYMENT, order=-40)
async def inspect_armies(game: Game) -> None:
    """Ruling: an army that breaks a limit may still fight, but both players are told."""
    if game.recall(Warned):
        return
    for side in game.setup.armies:
        for rule, text, detail in _findings(game, side):
            game.remember(Warned())
            game.record(rule, text, about=side, detail=detail)
