"""After a great success at the river, the `attacker` may send two units round the enemy."""

from engine.api import (
    DEPLOYMENT,
    MOVES,
    Game,
    Module,
    Offer,
    SideId,
    UnitId,
    Whereabouts,
    hand_over,
)

from .latecomers import Late, come_on, latecomers, still_to_come

__all__ = ["flank_march", "latecomers"]

flank_march = Module("flank_march")

RULE = "gap.link-attacker-big"
MOST_UNITS = 2
FLANK_TURN, REAR_TURN = 2, 4


@flank_march.during(DEPLOYMENT, order=-5)
async def choose_flankers(game: Game) -> None:
    side = SideId(game.role("attacker"))
    hand_over(game, side)
    for chosen in range(MOST_UNITS):
        units = [unit for unit in game.units(side, Whereabouts.RESERVE) if not unit.has(Late)]
        answer = await game.ask_side(
            side,
            "Send a second unit round the flank?" if chosen else "Send a unit round the flank?",
            [
                Offer("done", "Send no more" if chosen else "Send none"),
                *(Offer("hold", "Send it round", unit=unit.id) for unit in units),
            ],
            rule=RULE,
            hint=f"It comes on at a flank in turn {FLANK_TURN}, or the rear in turn {REAR_TURN}.",
        )
        if answer.unit is None:
            return
        unit = game.mark(answer.unit, Late())
        game.record(RULE, f"{unit.does('set')} off round the flank", about=unit)


@flank_march.during(MOVES, order=-5)
async def flankers_arrive(game: Game) -> None:
    if game.state.turn == FLANK_TURN or game.state.turn >= REAR_TURN:
        for unit in still_to_come(game):
            game.then(appear, unit.id)


@flank_march.step
async def appear(game: Game, unit_id: UnitId) -> None:
    unit = game.any_unit(unit_id)
    ahead = game.setup.scenario.sides[unit.side].facing
    if game.state.turn == FLANK_TURN:
        wait = Offer("wait", f"Wait for turn {REAR_TURN}", hint="It comes on behind the enemy.")
        await come_on(game, unit, [ahead - 90, ahead + 90], "a flank", RULE, wait)
    else:
        await come_on(game, unit, [ahead + 180], "the enemy's edge", RULE)
