"""After a heavy defeat at the river, some of the `attacker`'s units are late for the battle."""

from engine.api import DEPLOYMENT, MOVES, Game, Module, SideId, UnitId, Whereabouts

from .latecomers import Late, come_on, latecomers, still_to_come

__all__ = ["latecomers", "stragglers"]

stragglers = Module("stragglers")

RULE = "gap.link-defender-big"
ON_TIME = 3
ARRIVAL_TURN = 2


@stragglers.during(DEPLOYMENT, order=-5)
async def roll_for_stragglers(game: Game) -> None:
    for unit in game.units(SideId(game.role("attacker")), Whereabouts.RESERVE):
        if game.successes(1, ON_TIME, "on time"):
            game.record(RULE, unit.does("are on time"), about=unit)
        else:
            game.mark(unit.id, Late())
            game.record(RULE, f"{unit.name} will not arrive until turn {ARRIVAL_TURN}", about=unit)


@stragglers.during(MOVES, order=-5)
async def stragglers_arrive(game: Game) -> None:
    for unit in still_to_come(game) if game.state.turn >= ARRIVAL_TURN else ():
        game.then(catch_up, unit.id)


@stragglers.step
async def catch_up(game: Game, unit_id: UnitId) -> None:
    unit = game.any_unit(unit_id)
    facing = game.setup.scenario.sides[unit.side].facing
    await come_on(game, unit, [facing], "the army's own edge", RULE)
