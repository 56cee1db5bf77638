"""Filling the pools of power dice and dispel dice."""

from dataclasses import replace

from engine.core.cards import Meter
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.props import Ambience
from engine.core.units import SideId
from engine.rules.common.magic.lasting import open_to_dispel
from engine.rules.common.magic.queries import Winds
from engine.rules.common.magic.status import Pools, rule_id
from engine.rules.common.magic.wizards import wizards_of
from engine.rules.common.phases import MAGIC

winds = Module("winds")


def _channelled(game: Game, side: SideId, needed: int | None) -> int:
    wizards = len(wizards_of(game, side))
    return (
        0 if needed is None else game.successes(wizards, needed, f"{game.side_name(side)} channel")
    )


@winds.during(MAGIC, order=-10)
async def roll_the_winds(game: Game) -> None:
    """Ruling: a side with no wizard, and no lasting spell to dispel, skips its Magic phase."""
    side, enemy = game.state.side, game.opponent(game.state.side)
    if not (wizards := wizards_of(game, side)) and not open_to_dispel(game, side):
        return
    wind = game.adjusted(Winds(side, rule_id(game, "winds")))
    faces = game.roll_faces(wind.dice, "winds")
    channelled = {each: _channelled(game, each, wind.channels_on) for each in (side, enemy)}
    power = wind.power + sum(faces) + channelled[side]
    dispel = wind.dispel + max(faces, default=0) + channelled[enemy]
    if wind.most is not None:
        power, dispel = min(power, wind.most), min(dispel, wind.most)
    own = {w.id: w.level * wind.own_dice_per_level for w in wizards if wind.own_dice_per_level}
    game.remember(Pools(power, dispel, own, wind.most))
    text = (
        f"The winds give {game.side_name(side)} {counted(power, 'power die', 'power dice')}, "
        f"and {game.side_name(enemy)} {dispel} to dispel"
    )
    working = [f"{n} channelled for {game.side_name(each)}" for each, n in channelled.items() if n]
    working += [f"{game.any_unit(wizard).name} has {n} of his own" for wizard, n in own.items()]
    game.record(wind.rule, text, about=side, detail=", ".join(working))


@winds.during(MAGIC, order=90)
async def the_winds_drop(game: Game) -> None:
    game.forget(Pools)


@winds.adjusts(Ambience)
def show_the_pools(game: Game, ambience: Ambience) -> Ambience:
    if (pools := game.recall(Pools)) is None:
        return ambience
    left = {"Power": pools.power + sum(pools.own.values()), "Dispel": pools.dispel}
    most = pools.most or max(left.values())
    meters = (Meter(name, dice, most, counted(dice, "die", "dice")) for name, dice in left.items())
    return replace(ambience, meters=(*ambience.meters, *meters))
