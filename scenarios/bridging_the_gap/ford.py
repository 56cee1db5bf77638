"""A ford that takes half of those who try it.

To borrow it, lay "river" features over deep water: each is a ford. If the table has a zone called
"ford", only that is. The option `ford_target` is optional.
"""

from dataclasses import replace
from functools import lru_cache

from engine.api import Event, Game, Module, Shape, Terrain, UnitId
from engine.api.skirmish import Ground, Trigger, disc_of, remove_model

ford = Module("ford")

RULE = "gap.ford"
WORTH_A_DETOUR = 14
"""Inches that a model will go out of its way to use a bridge."""
BRINK = 0.013
"""An odd sliver, so that a move of round inches never ends on the very line of the ford."""


class FordCrossing(Event, of=ford):
    unit: UnitId
    lost: bool


def _target(game: Game) -> int:
    return int(game.option("ford_target", 4))


def _fords(game: Game) -> list[Shape]:
    if "ford" in game.table.zones:
        return [game.table.zone("ford")]
    return [feature.shape for feature in game.table.of(Terrain.RIVER)]


@lru_cache(maxsize=8)
def _past_the_brink(zone: Shape) -> Shape:
    return zone.grown(-BRINK)


@ford.adjusts(Ground)
def one_roll_on_entering(game: Game, ground: Ground) -> Ground:
    """Ruling: a model enters the ford when the middle of its base does."""
    worst, here = _target(game) - 1, disc_of(ground.unit).centre
    warning = f"ford: lost on {'a 1' if worst == 1 else f'1–{worst}'}"
    risks = (
        Trigger("ford" + "+" * number, water, wade_in, warning, WORTH_A_DETOUR, risk=worst / 6)
        for number, water in enumerate(map(_past_the_brink, _fords(game)))
        if not water.holds(here)
    )
    return replace(ground, triggers=(*ground.triggers, *risks))


@ford.step
async def wade_in(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, _target(game), "gets over on"):
        text = f"{unit.name} keeps his feet in the ford"
        game.record(RULE, text, FordCrossing(unit_id, lost=False), about=unit)
    else:
        text = f"{unit.name} is swept away in the ford"
        remove_model(game, unit, RULE, text, FordCrossing(unit_id, lost=True))
