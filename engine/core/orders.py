"""Phases in which a player gives orders to his units, one at a time, until he is done."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from engine.core.asks import Press
from engine.core.decisions import Menus, Offer, Offers
from engine.core.game import Game
from engine.core.modules import Order, Phase
from engine.core.units import SideId, Unit

AnOffer = TypeVar("AnOffer", bound=Offer)


def orders_for(game: Game, phase: Phase, units: Iterable[Unit]) -> list[Order]:
    """All that the modules put on these units' menus in a phase."""
    sources = [source for during, source in game.rules.order_sources if during == phase]
    return [order for unit in units for source in sources for order in source(game, unit)]


def menus_of(
    game: Game, units: Iterable[Unit], orders: Callable[[Game, Unit], Iterable[AnOffer]]
) -> Menus[AnOffer]:
    """These units' orders, each unit's made only when its menu is looked at.

    A computer player looks at one menu for each order that it gives, so this is far quicker than
    a list. Put it among the offers whole, without a star, and count only when the count is read:

        menus = menus_for(game, MOVES, game.units(side))
        await give_order(
            game, side, "Move your units.", [Offer("done", "End moves"), menus], rule=RULE,
            progress=lambda: f"{able_units(menus.open())} can move",
        )

    `orders` is shown the game as it stands now, however late it is called. It should read that
    game and no other, and every order that it gives must carry the unit's id.
    """
    now = game.snapshot()
    return Menus(units, lambda unit: orders(now, unit))


def menus_for(game: Game, phase: Phase, units: Iterable[Unit]) -> Menus[Order]:
    """`orders_for`, made only when looked at. See `menus_of`."""
    return menus_of(game, units, lambda now, unit: orders_for(now, phase, [unit]))


def commands_for(game: Game, phase: Phase) -> list[Order]:
    sources = (source for during, source in game.rules.command_sources if during == phase)
    return [order for source in sources for order in source(game)]


def able_units(orders: Iterable[Offer]) -> int:
    return len({order.unit for order in orders if order.unit is not None and order.refusal is None})


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


async def give_order(
    game: Game,
    side: SideId,
    prompt: str,
    offers: Sequence[Offer | Menus[Offer]],
    *,
    rule: str,
    **details: Any,
) -> bool:
    """Ask for one of the offers, and queue its step. False if the one taken is a plain `Offer`.

    The first offer that can be taken is the default. `details` are fields of the `Decision`.
    """
    answer = await game.ask_side(side, prompt, offers, rule=rule, **details)
    order = next(o for o in Offers(offers).menu(answer.unit) if o.key == answer.offer)
    if not isinstance(order, Order):
        return False
    unit = () if order.unit is None else (order.unit,)
    value = () if isinstance(order.ask, Press) else (answer.value,)
    game.then(order.step, *unit, *order.args, *value)
    return True
