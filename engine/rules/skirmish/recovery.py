"""Getting up again."""

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.status import KnockedDown, StoodUp, Stunned
from engine.rules.skirmish.walking import does

recovery = Module("recovery")


@recovery.during(RECOVERY)
async def recover(game: Game) -> None:
    side = game.state.side
    down, stunned = (
        [u.id for u in game.units(side) if u.has(state)] for state in (KnockedDown, Stunned)
    )
    for units, was, now, rule, verb in (
        (down, KnockedDown, StoodUp(), "skirmish.stand-up", "stand up"),
        (stunned, Stunned, KnockedDown(), "skirmish.recovery", "come round, still knocked down"),
    ):
        for unit_id in units:
            game.unmark(unit_id, was)
            game.mark(unit_id, now)
        if units:
            game.record(rule, does(game, units, verb), about=side)
