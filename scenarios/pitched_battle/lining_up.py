"""The roll for sides, and deployment by turns."""

from dataclasses import replace

from engine.api import (
    DEPLOYMENT,
    Game,
    Memory,
    Module,
    Offer,
    Order,
    SideId,
    TroopType,
    Unit,
    UnitId,
    counted,
    give_order,
    hand_over,
    menus_for,
    menus_of,
)
from engine.api.regiments import NoRoom, Precedence, deploy_all, placing_orders, still_to_deploy

from .first_turn import FinishesFirst, first_turn
from .pieces import turn_the_table
from .roll_off import roll_off

__all__ = ["first_turn", "lining_up"]

lining_up = Module("lining_up")

RULE = "regiments.pitched-battle"
MACHINES, CHARACTERS = "war machines", "characters"


class WonTheRoll(Memory, of=lining_up):
    side: SideId


def _batch(unit: Unit) -> str:
    """Units of one batch go down together."""
    if unit.is_character or unit.troop.is_steed:
        return CHARACTERS
    return MACHINES if unit.troop.type is TroopType.WAR_MACHINE else unit.id


def _waiting(game: Game, side: SideId) -> list[Unit]:
    return [unit for unit in still_to_deploy(game, side) if not unit.has(NoRoom)]


def _rest_of_a_batch(game: Game, side: SideId) -> list[Unit]:
    placed = (game.any_unit(model.home) for unit in game.units(side) for model in unit.models)
    begun = [_batch(unit) for unit in placed]
    return [unit for unit in _waiting(game, side) if _batch(unit) in begun]


@lining_up.during(DEPLOYMENT, order=-10)
async def roll_for_sides(game: Game) -> None:
    """Ruling: the armies keep their edges, so to take the other half is to turn the table."""
    winner = roll_off(game)
    hand_over(game, winner)
    game.remember(WonTheRoll(winner))
    game.record(RULE, f"{game.side_name(winner)} wins the roll for sides", about=winner)
    if game.state.terrain:
        offers = Offer("keep", "Keep this side"), Offer("swap", "Take the other side")
        prompt = "Choose your side of the table."
        hint = "If you take the other side, the terrain is turned round to face you."
        if (await game.ask_side(winner, prompt, offers, rule=RULE, hint=hint)).offer == "swap":
            turn_the_table(game)
            game.record(RULE, f"{game.side_name(winner)} takes the other side", about=winner)


@lining_up.during(DEPLOYMENT)
async def deploy_by_turns(game: Game) -> None:
    """Ruling: to deploy the rest at once does not count as finishing any sooner."""
    roll = game.recall(WonTheRoll) or WonTheRoll(game.state.side)
    first = game.adjusted(Precedence()).deploys_first or roll.side
    sides = first, game.opponent(first)
    goes = {side: len({_batch(unit) for unit in _waiting(game, side)}) for side in sides}
    fewer, more = sorted(goes.values())
    why = f"its army deploys in fewer goes, {fewer} to {more}"
    if fewer == more:
        why = f"each army deploys in {counted(fewer, 'go', 'goes')}, and it began"
    game.remember(FinishesFirst(min(goes, key=goes.__getitem__), why))
    game.record(RULE, f"{game.side_name(first)} places the first unit", about=first)
    game.then(take_a_go, first)


@lining_up.step
async def take_a_go(game: Game, side: SideId) -> None:
    if not _waiting(game, side):
        side = game.opponent(side)
    if not (waiting := _waiting(game, side)):
        return
    hand_over(game, side)
    begun = _rest_of_a_batch(game, side)
    units = begun or [unit for unit in waiting if _batch(unit) != CHARACTERS] or waiting
    label = "Deploy the rest" if game.units(side) else "Deploy all"
    hint = "They go down at once, and you may adjust them. Your opponent then sees them all."
    everyone = Order("deploy-all", label, hint=hint, step=deploy_the_rest, args=(side,))
    why_not = f"Your {_batch(begun[0])} go down together." if begun else "Characters go down last."

    def placing(now: Game, unit: Unit) -> list[Order]:
        refusal = None if unit.id in [other.id for other in units] else why_not
        return [replace(order, refusal=refusal) for order in placing_orders(now, unit, RULE)]

    batches = {_batch(unit) for unit in units}
    what = f"your {batches.pop()}" if batches in ({MACHINES}, {CHARACTERS}) else "one unit"
    await give_order(
        game,
        side,
        f"Place {what}.",
        [everyone, menus_of(game, waiting, placing), menus_for(game, DEPLOYMENT, game.units(side))],
        rule=RULE,
        hint="War machines go down together, and so do characters, last of all.",
        progress=f"{counted(len(waiting), 'unit')} to place",
    )
    game.then(pass_on, side, len(waiting))


@lining_up.step
async def pass_on(game: Game, side: SideId, were_waiting: int) -> None:
    goes_on = len(_waiting(game, side)) == were_waiting or _rest_of_a_batch(game, side)
    game.then(take_a_go, side if goes_on else game.opponent(side))


@lining_up.step
async def deploy_the_rest(game: Game, side: SideId) -> None:
    game.then(deploy_all, side, RULE)
    game.then(adjust, side, tuple(unit.id for unit in _waiting(game, side)))


@lining_up.step
async def adjust(game: Game, side: SideId, loose: tuple[UnitId, ...]) -> None:
    """Only the `loose` units can be moved: the opponent has deployed in answer to the others."""
    unplaced = still_to_deploy(game, side)

    def placing(now: Game, unit: Unit) -> list[Order]:
        return [order for order in placing_orders(now, unit, RULE) if order.args[0] in loose]

    offers = (
        Offer("done", "Finish deploying"),
        menus_of(game, (*unplaced, *game.units(side)), placing),
        menus_for(game, DEPLOYMENT, game.units(side)),
    )
    name = game.side_name(side)
    if await give_order(game, side, "Adjust these units, or finish.", offers, rule=RULE):
        game.then(adjust, side, loose)
        return
    left_out = f", but has no room for {', '.join(u.name for u in unplaced)}" * bool(unplaced)
    game.record(RULE, f"{name} has deployed{left_out}", about=side)
