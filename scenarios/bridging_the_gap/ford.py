"""A ford that takes half of those who try it.

To borrow it, lay a "river" feature over deep water, and give the table a zone called "ford" in the
same place. The option `ford_target` is optional.
"""

from dataclasses import replace

from engine.api import Event, Game, Module, UnitId
from engine.api.skirmish import Ground, Trigger, remove

ford = Module("ford")

RULE = "gap.ford"
WORTH_A_DETOUR = 14
"""Inches that a model will go out of its way to use a bridge."""


class FordCrossing(Event, of=ford):
    unit: UnitId
    lost: bool


def _target(game: Game) -> int:
    return int(game.option("ford_target", 4))


@ford.adjusts(Ground)
def one_roll_on_entering(game: Game, ground: Ground) -> Ground:
    """Ruling: a model enters the ford when the middle of its base does."""
    water, worst = game.table.zone("ford"), _target(game) - 1
    if water.holds(ground.unit.centre):
        return ground
    warning = f"ford: lost on {'a 1' if worst == 1 else f'1–{worst}'}"
    return replace(
        ground,
        triggers=(*ground.triggers, Trigger("ford", water, wade_in, warning, WORTH_A_DETOUR)),
    )


@ford.step
async def wade_in(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, _target(game), "gets over on"):
        game.record(
            RULE,
            f"{unit.name} keeps his feet in the ford",
            FordCrossing(unit_id, False),
            about=unit,
        )
    else:
        remove(
            game, unit, RULE, f"{unit.name} is swept away in the ford", FordCrossing(unit_id, True)
        )
