"""Independent characters, who join and leave squads."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.records import Lasts, Query, Status
from engine.core.units import Model, Unit, UnitId, Whereabouts
from engine.rules.squads.casualties import part_from
from engine.rules.squads.contact import COHERENCY, is_locked, is_within, nearest_first
from engine.rules.squads.phases import MOVEMENT
from engine.rules.squads.queries import MayMove
from engine.rules.squads.status import Arrived, FallingBack, Moved, Underway
from engine.rules.squads.traits import INDEPENDENT, is_monster, is_vehicle

joining = Module("joining")


class MayJoin(Query):
    character: Unit
    host: Unit
    allowed: bool = True


class HasLeft(Status, of=joining):
    lasts = Lasts.PHASE
    host: UnitId


def is_lone_character(game: Game, unit: Unit) -> bool:
    return unit.size == len(unit.models) == 1 and game.has_rule(unit, INDEPENDENT)


def hosts_for(game: Game, character: Unit) -> list[Unit]:
    """Those that he is near enough to join, the nearest first. Ruling: never another character."""
    near = [
        unit
        for unit in game.friends(character)
        if is_within(character, COHERENCY, unit)
        and not (is_vehicle(unit) or is_monster(unit) or unit.has(FallingBack))
        and not (is_locked(game, unit) or is_lone_character(game, unit))
        and game.adjusted(MayJoin(character, unit)).allowed
    ]
    return nearest_first(character, near)


def join(game: Game, character: Unit, host: Unit) -> None:
    game.change(host.id, models=(*character.models, *host.models))
    game.change(character.id, models=(), statuses=(), whereabouts=Whereabouts.JOINED)
    if (moved := character.status(Moved)) is not None:
        before = host.status(Moved) or replace(moved, models=())
        game.mark(host.id, replace(before, models=(*before.models, *moved.models)))
    game.record("squads.join-unit", f"{character.name} joins {host.name}", about=host)


def _may_join(game: Game, unit: Unit) -> bool:
    return is_lone_character(game, unit) and not unit.has(FallingBack) and not is_locked(game, unit)


@joining.each(MOVEMENT, of=_may_join, order=20)
async def join_nearest(game: Game, unit_id: UnitId) -> None:
    """He joins if he moved there, or if he never got clear of the unit that he meant to leave."""
    unit = game.unit(unit_id)
    if is_lone_character(game, unit) and unit.has(Moved, HasLeft) and not unit.has(Arrived):
        for host in hosts_for(game, unit)[:1]:
            join(game, unit, host)


def _guests(unit: Unit) -> list[Model]:
    return [model for model in unit.models if model.home != unit.id]


@joining.orders(MOVEMENT)
def leave_orders(game: Game, unit: Unit) -> Iterator[Order]:
    for guest in _guests(unit):
        refusal = "The unit has moved." if unit.has(Underway) else game.refusal(MayMove(unit))
        yield Order(
            f"leave {guest.home}",
            f"{game.any_unit(guest.home).name} leaves",
            unit=unit.id,
            refusal=refusal,
            hint='Then move him more than 2" away, or he joins again.',
            weight=0.1,
            step=leave,
            args=(guest.home,),
        )


@joining.step
async def leave(game: Game, host_id: UnitId, character: UnitId) -> None:
    host = game.unit(host_id)
    for guest in (model for model in host.models if model.home == character):
        alone = part_from(game, host, guest)
        game.mark(character, HasLeft(host_id))
        game.record("squads.join-unit", f"{alone.name} leaves {host.name}", about=host)
