"""The shooting phase: the same in every rule set but for the orders on the menus."""

from engine.core.asks import Place, Target
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.orders import able_units, counted, give_order, orders_for
from engine.core.units import UnitId
from engine.rules.common.phases import SHOOTING

shooting_phase = Module("shooting_phase")


class MayFireAtWill(Permission):
    """A unit that is refused holds its fire, unless it is given a target of its own."""


@shooting_phase.during(SHOOTING)
async def choose_targets(game: Game) -> None:
    side = game.state.side
    orders = orders_for(game, SHOOTING, game.units(side))
    noun = "unit" if any(unit.size > 1 for unit in game.state.units.values()) else "model"
    offers: list[Offer] = [Offer("done", "End shooting"), *orders]
    aimed = [order for order in orders if isinstance(order.ask, Target) and order.refusal is None]
    shots = [order for order in orders if not isinstance(order.ask, Place)]
    excuses = [game.refusal(MayFireAtWill(game.unit(o.unit))) for o in aimed if o.unit is not None]
    if None in excuses:
        hints = f"Every {noun} that can shoots at the nearest target.", *filter(None, excuses)
        hint = " ".join(dict.fromkeys(hints))
        offers.insert(0, Order("fire-at-will", "Fire at will", hint=hint, step=fire_at_will))
    if await give_order(
        game,
        side,
        "Choose your targets." if able_units(shots) else "Nothing can shoot. Drag a unit to run.",
        offers,
        rule=f"{game.rules.rule_set.id}.who-shoots",
        hint=f"Click a {noun}, then the enemy that it shoots at.",
        progress=f"{counted(able_units(shots), noun)} can shoot",
    ):
        game.then(choose_targets)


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
