"""Who is locked in combat with whom."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.regiments.ground import lack_of_room, obstacles, way_out
from engine.rules.regiments.status import Charged, Contact, Engaged
from engine.table.formations import Arc
from engine.table.geometry import TOUCH


def contacts(unit: Unit) -> tuple[Contact, ...]:
    engaged = unit.status(Engaged)
    return () if engaged is None else engaged.contacts


def foes(game: Game, unit: Unit) -> list[Unit]:
    return [game.any_unit(contact.enemy) for contact in contacts(unit)]


def side_facing(unit: Unit, enemy: Unit) -> Arc:
    """The side of a unit that an enemy is fighting."""
    return next(
        (contact.side for contact in contacts(unit) if contact.enemy == enemy.id), Arc.FRONT
    )


def is_first_round(unit: Unit) -> bool:
    engaged = unit.status(Engaged)
    return engaged is not None and engaged.first_round


def set_contacts(game: Game, unit_id: UnitId, touching: tuple[Contact, ...]) -> None:
    if touching:
        engaged = game.any_unit(unit_id).status(Engaged) or Engaged(())
        game.mark(unit_id, replace(engaged, contacts=touching))
    else:
        game.unmark(unit_id, Engaged, Charged)


def engage(game: Game, charger: UnitId, target: UnitId, side: Arc) -> None:
    set_contacts(game, charger, (*contacts(game.unit(charger)), Contact(target, Arc.FRONT)))
    set_contacts(game, target, (*contacts(game.unit(target)), Contact(charger, side)))


def part(game: Game, one: UnitId, other: UnitId) -> None:
    for unit, enemy in ((one, other), (other, one)):
        set_contacts(
            game, unit, tuple(c for c in contacts(game.any_unit(unit)) if c.enemy != enemy)
        )


def disengage(game: Game, unit_id: UnitId) -> None:
    for contact in contacts(game.any_unit(unit_id)):
        part(game, unit_id, contact.enemy)


def combat_of(game: Game, unit: Unit) -> list[Unit]:
    """Every unit that a chain of contacts joins to this one."""
    found = [unit.id]
    for unit_id in found:
        found += [c.enemy for c in contacts(game.any_unit(unit_id)) if c.enemy not in found]
    return [other for other in game.units() if other.id in found]


def close_up(game: Game, unit_id: UnitId) -> None:
    """Ruling: when casualties open a gap one unit steps into it; if neither can, the two part."""
    for contact in contacts(game.any_unit(unit_id)):
        unit, enemy = game.unit(unit_id), game.unit(contact.enemy)
        pair = (unit, enemy) if contact.side is Arc.FRONT else (enemy, unit)
        if not (
            unit.outline.touches(enemy.outline)
            or _step_in(game, *pair)
            or _step_in(game, *pair[::-1])
        ):
            part(game, unit.id, enemy.id)
            text = f"{unit.does('lose')} touch with {enemy.name}"
            game.record("regiments.combat-order", text, about=unit)


def _step_in(game: Game, unit: Unit, enemy: Unit) -> bool:
    if unit.platform is not None:
        return False
    here, there = unit.outline.nearest(enemy.outline)
    moved = unit.at(unit.pose.slid(here.bearing(there), here.distance(there)))
    room = obstacles(game, unit, "charge", enemy, within=here.distance(there) + TOUCH).at_the_end
    barriers = way_out(room, unit.outline)
    held = (foe for foe in foes(game, unit) if unit.outline.touches(foe.outline))
    if lack_of_room(game, moved.outline, barriers) or not all(
        moved.outline.touches(f.outline) for f in held
    ):
        return False
    game.change(unit.id, pose=moved.pose)
    return True
