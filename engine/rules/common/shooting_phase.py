"""The shooting phase: the same in every rule set but for the orders on the menus."""

from collections.abc import Iterator

from engine.core.asks import Place, Target
from engine.core.decisions import Menus, Offer
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, menus_for, orders_for
from engine.core.units import UnitId
from engine.rules.common.phases import SHOOTING

shooting_phase = Module("shooting_phase")


class MayFireAtWill(Permission):
    """A unit that is refused holds its fire, unless it is given a target of its own."""


@shooting_phase.during(SHOOTING)
async def choose_targets(game: Game) -> None:
    side = game.state.side
    menus = menus_for(game, SHOOTING, game.units(side))
    noun = "unit" if any(unit.size > 1 for unit in game.state.units.values()) else "model"

    def shots() -> Iterator[Order]:
        return (order for order in menus.open() if not isinstance(order.ask, Place))

    if await give_order(
        game,
        side,
        "Choose your targets." if any(shots()) else "Nothing can shoot. Drag a unit to run.",
        [*_fire_at_will(game, menus, noun), Offer("done", "End shooting"), menus],
        rule=f"{game.rules.rule_set.id}.who-shoots",
        hint=f"Click a {noun}, then the enemy that it shoots at.",
        progress=lambda: f"{counted(able_units(shots()), noun)} can shoot",
    ):
        game.then(choose_targets)


def _fire_at_will(game: Game, menus: Menus[Order], noun: str) -> Iterator[Order]:
    """The button, if any unit would obey it. Its hint gives the excuses of those that would not."""

    def aims(unit_id: UnitId) -> bool:
        return any(isinstance(o.ask, Target) and o.refusal is None for o in menus.of(unit_id))

    excuses = {unit.id: game.refusal(MayFireAtWill(unit)) for unit in game.units(game.state.side)}
    if any(excuse is None and aims(unit_id) for unit_id, excuse in excuses.items()):
        given = (excuse for unit_id, excuse in excuses.items() if excuse and aims(unit_id))
        hints = f"Every {noun} that can shoots at the nearest target.", *given
        hint = " ".join(dict.fromkeys(hints))
        yield Order("fire-at-will", "Fire at will", hint=hint, step=fire_at_will)


@shooting_phase.step
async def fire_at_will(game: Game) -> None:
    for unit in game.units(game.state.side):
        if game.allows(MayFireAtWill(unit)):
            game.then(fire_at_nearest, unit.id)


@shooting_phase.step
async def fire_at_nearest(game: Game, unit_id: UnitId) -> None:
    for order in orders_for(game, SHOOTING, [game.unit(unit_id)]):
        if isinstance(order.ask, Target) and (answer := order.suggest()) is not None:
            game.then(order.step, unit_id, *order.args, answer.value)
            return
