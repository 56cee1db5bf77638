"""Mending a vehicle."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.asks import Preview, Target
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.units import Model, Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.queries import MayShoot
from engine.rules.squads.status import Fired
from engine.rules.squads.traits import damage_of, has, is_vehicle
from engine.table.geometry import Inches

repairs = Module("repairs")

REPAIR = repairs.enforces("Repair")
SERVITOR = repairs.enforces("Servitor")
ARMS_LENGTH: Inches = 0.25
"""Ruling: this near counts as touching, so that nobody need be placed to a hair."""


def mended(model: Model) -> dict[str, Model]:
    """Each repair that a vehicle needs, the most useful first, and the vehicle after it."""
    damage, options = damage_of(model), {}
    for gun in damage.weapons_lost:
        left = tuple(other for other in damage.weapons_lost if other != gun)
        options[f"its {gun.lower()}"] = model.marked(replace(damage, weapons_lost=left))
    if model.wounds_lost:
        options["a hull point"] = replace(model, wounds_lost=model.wounds_lost - 1)
    if damage.is_immobile:
        options["its drive"] = model.marked(replace(damage, is_immobile=False))
    return options


def repair_score(game: Game, models: tuple[Model, ...]) -> int:
    return max(2, 5 - sum(game.has_rule(model, SERVITOR) for model in models))


@repairs.orders(SHOOTING)
def repair_orders(game: Game, unit: Unit) -> Iterator[Order]:
    damaged = [u for u in game.friends(unit) if is_vehicle(u) and mended(u.models[0])]
    if not damaged or not has(game, unit, REPAIR):
        return
    menders = [model for model in unit.models if game.has_rule(model, REPAIR)]

    def refuse(vehicle: UnitId) -> str | None:
        hull = game.unit(vehicle).models[0].disc
        near = any(model.disc.gap(hull) <= ARMS_LENGTH for model in menders)
        return None if near else "He must stand against it."

    chance = Preview(f"Repairs it on {repair_score(game, unit.models)}+")
    ask = Target([vehicle.id for vehicle in damaged], refuse, lambda _: chance)
    refusal = game.refusal(MayShoot(unit)) or (None if ask.best else refuse(damaged[0].id))
    yield Order("repair", "Repair", ask, unit.id, refusal, "In place of shooting.", step=repair)


@repairs.step
async def repair(game: Game, unit_id: UnitId, vehicle_id: UnitId) -> None:
    unit, vehicle = game.mark(unit_id, Fired(None)), game.unit(vehicle_id)
    if not game.successes(1, repair_score(game, unit.models), "repair"):
        game.record("squads.repair", f"{unit.does('fail')} to repair {vehicle.name}", about=unit)
        return
    options = mended(vehicle.models[0])
    offers = [Offer(part, f"Mend {part}") for part in options]
    part = (await game.choose(unit_id, "The repair works.", offers, rule="squads.repair")).offer
    game.change_model(vehicle_id, options[part])
    game.record("squads.repair", f"{unit.does('mend')} {part} for {vehicle.name}", about=unit)
