"""Heads down: the troops on a barge may give up their shooting to shelter behind the cargo."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import SHOOTING, Advice, Answer, Decision, Game, Module, Order, Status, Unit, UnitId
from engine.api.regiments import START, Concealment, Cover, HasShot, MayShoot, volley_points

bales = Module("bales")


class HeadsDown(Status, of=bales):
    tag = "Heads down"
    badge = "heads down"


@bales.orders(SHOOTING)
def offer_shelter(game: Game, unit: Unit) -> Iterator[Order]:
    if unit.platform is not None and not unit.has(HeadsDown, HasShot):
        hint = "Hard cover until your next turn, instead of shooting."
        yield Order("duck", "Heads down", unit=unit.id, hint=hint, step=duck)


@bales.step
async def duck(game: Game, unit_id: UnitId) -> None:
    unit = game.mark(unit_id, HeadsDown())
    game.record("convoy.heads-down", f"{unit.does('duck')} behind the bales", about=unit)


@bales.each(START, of=lambda game, unit: unit.has(HeadsDown))
async def look_up(game: Game, unit_id: UnitId) -> None:
    game.unmark(unit_id, HeadsDown)


@bales.forbids(MayShoot)
def hold_fire(game: Game, query: MayShoot) -> str | None:
    return "Their heads are down." if query.unit.has(HeadsDown) else None


@bales.adjusts(Cover)
def shelter(game: Game, query: Cover) -> Cover:
    if query.unit.has(HeadsDown) and query.unit.platform is not None:
        return replace(query, cover=Concealment.HARD)
    return query


@bales.advises("regiments.who-shoots")
def duck_when_outgunned(game: Game, decision: Decision) -> Advice:
    for unit in game.units(decision.side):
        enemies = game.enemies(unit)
        gain = max((volley_points(game, unit, enemy) for enemy in enemies), default=0)
        risk = max((volley_points(game, enemy, unit) for enemy in enemies), default=0)
        if decision.offer("shoot", unit.id) is None or risk > 2 * gain:
            yield Answer("duck", unit.id)
