"""Points for units that are fleeing or mauled, and for ground held."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import SideId, Unit, UnitId
from engine.rules.regiments.contest import Award, VictoryPoints
from engine.rules.regiments.seventh.unit_strength import TELLING_STRENGTH, unit_strength
from engine.rules.regiments.status import Fleeing

victory_points = Module("seventh_victory_points")

PRIZE = 100
"""For the general, a standard or a quarter of the table."""


def _is_mauled(host: Unit, home: Unit) -> bool:
    """Ruling: a regiment is measured in models, and a single model in Wounds."""
    models = [model for model in host.models if model.home == home.id]
    if home.size > 1:
        return 2 * len(models) <= home.size
    return 2 * models[0].wounds <= models[0].profile.wounds


def _survivors(game: Game, enemy: SideId) -> Iterator[Award]:
    homes: dict[UnitId, Unit] = {m.home: host for host in game.units(enemy) for m in host.models}
    for home_id, host in homes.items():
        if home_id not in game.setup.entries:
            continue
        home = game.any_unit(home_id)
        if host.has(Fleeing):
            yield Award("unit", f"{home.name}, fleeing", home.points, home_id)
            if game.setup.entries[home_id][1] is game.setup.armies[enemy].general:
                yield Award("general", "The enemy general, fleeing", PRIZE, home_id)
        elif _is_mauled(host, home):
            yield Award("unit", f"{home.name}, at half strength", ceil(home.points / 2), home_id)


def _quarter_of(game: Game, unit: Unit) -> str:
    row = "south" if unit.centre.y < game.table.depth / 2 else "north"
    return f"{row}-{'west' if unit.centre.x < game.table.width / 2 else 'east'}"


def _quarters(game: Game, side: SideId) -> list[str]:
    """Ruling: a steady unit of strength 5 or more claims the quarter that its centre is in."""
    steady = (unit for unit in game.units(side) if not unit.has(Fleeing))
    return sorted({_quarter_of(game, u) for u in steady if unit_strength(u) >= TELLING_STRENGTH})


def _ground(game: Game, side: SideId) -> Iterator[Award]:
    contested = _quarters(game, game.opponent(side))
    for quarter in _quarters(game, side) if game.state.turn else ():
        if quarter not in contested:
            yield Award("ground", f"The {quarter} quarter", PRIZE)


@victory_points.adjusts(VictoryPoints)
def the_older_reckoning(game: Game, score: VictoryPoints) -> VictoryPoints:
    kept = (
        award._replace(points=PRIZE) if award.kind == "standard" else award
        for award in score.awards
        if award.kind != "challenge"
    )
    survivors = _survivors(game, game.opponent(score.side))
    awards = (*kept, *survivors, *_ground(game, score.side))
    return replace(score, awards=awards, rule="seventh.victory-points")
