"""Scouts, who deploy after everyone else and well ahead of their army."""

from dataclasses import replace

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import Area, Mark, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import give_order
from engine.core.turns import hand_over
from engine.core.units import Placement, SideId, Unit, UnitId, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.deployment import Deploy, MayLineUp, place_unit
from engine.rules.regiments.special.mobility import WentAhead
from engine.table.geometry import Inches

scouts = Module("scouts")

SCOUTS = scouts.enforces("Scouts")
RULE = "regiments.scouts"
KEEP_AWAY: Inches = 12


class MayScout(Permission):
    """Scouts who are refused deploy with the rest of their army."""


def _scouts(game: Game, unit: Unit) -> bool:
    return game.has_rule(unit, SCOUTS) and game.allows(MayScout(unit))


class Infiltrate(Deploy):
    def __init__(self, game: Game, unit: Unit) -> None:
        super().__init__(game, unit)
        posts = (*self.ground.posts, self.ground.area.centre)
        self.ground = replace(self.ground, area=game.table.shape, posts=posts)

    def check(self, value: Placement) -> str | None:
        outline = self.result(value).outline
        for enemy in self.game.enemies(self.unit):
            if outline.is_within(KEEP_AWAY, enemy.outline):
                return f"Keep more than {inches(KEEP_AWAY)} from {enemy.name}."
        return super().check(value)

    def marks(self) -> tuple[Mark, ...]:
        watched = (enemy.outline.grown(KEEP_AWAY) for enemy in self.game.enemies(self.unit))
        return tuple(Area(area.corners, "illegal", filled=False) for area in watched)


@scouts.forbids(MayLineUp)
def scouts_come_last(game: Game, query: MayLineUp) -> str | None:
    return "Scouts deploy last." if _scouts(game, query.unit) else None


@scouts.during(DEPLOYMENT, order=5)
async def call_the_scouts(game: Game) -> None:
    """Ruling: one side places all its scouts, and then the other."""
    for side in game.setup.scenario.sides:
        game.then(place_scouts, side)


@scouts.step
async def place_scouts(game: Game, side: SideId) -> None:
    waiting = [unit for unit in game.units(side, Whereabouts.RESERVE) if _scouts(game, unit)]
    placed = [unit for unit in game.units(side) if _scouts(game, unit)]
    if not waiting and not placed:
        return
    hand_over(game, side)
    orders = [
        Order("place", "Place", Infiltrate(game, unit), unit.id, step=slip_in)
        for unit in (*waiting, *placed)
    ]
    due = next((order.unit for order in orders[: len(waiting)] if order.suggest()), None)
    if await give_order(
        game,
        side,
        "Deploy your scouts." if due else "Adjust your scouts, or finish.",
        orders if due else [Offer("done", "Finish deploying"), *orders],
        rule=RULE,
        hint=f"Anywhere more than {inches(KEEP_AWAY)} from the enemy.",
        default_label="Place them for me" if due else "",
        subject=due,
    ):
        game.then(place_scouts, side)
    elif waiting:
        names = ", ".join(unit.name for unit in waiting)
        game.record(RULE, f"There is no room for {names}", about=side)


@scouts.step
async def slip_in(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.any_unit(unit_id)
    place_unit(game, unit, placement)
    game.mark(unit_id, WentAhead())
    if not unit.is_on_table:
        game.record(RULE, f"{unit.does('come')} out of hiding", about=unit)
