"""Tidying up after the umpire: combats, garrisons, characters and spells."""

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.umpire.edit import Overruled
from engine.core.umpire.states import StateChoice, StateChoices
from engine.core.units import Unit, UnitId
from engine.rules.common.magic.lasting import end_orphans
from engine.rules.regiments.buildings import (
    MayGarrison,
    house_at,
    house_name,
    house_of,
    indoors,
    outdoors,
)
from engine.rules.regiments.characters import host_under, join
from engine.rules.regiments.contact import line_up, make_contact
from engine.rules.regiments.duels import Skulking
from engine.rules.regiments.engagement import close_up, contacts, disengage, part
from engine.rules.regiments.queries import MayJoin
from engine.rules.regiments.status import Charged, Engaged, Fleeing, Moved, Reformed
from engine.table.geometry import Inches

umpiring = Module("umpiring")

WITHIN_REACH: Inches = 3
"""How near an enemy must be for "In combat" to close the gap."""


@umpiring.adjusts(StateChoices)
def states_of_a_regiment(_: Game, query: StateChoices) -> StateChoices:
    here = query.unit.placement
    return query.without(Skulking).offering(
        StateChoice(Moved(here), ("spent", "marched")),
        StateChoice(Reformed(here), ("swiftly",)),
        StateChoice(Engaged(()), ("first_round",)),
    )


@umpiring.on(Overruled)
async def tidy_up(game: Game, news: Overruled) -> None:
    for unit_id in (*news.removed, *news.moved):
        disengage(game, unit_id)
    for unit in game.units():
        _part_from_the_absent(game, unit)
        if unit.is_indoors and house_of(game, unit) is None:
            game.enlist(outdoors(game.unit(unit.id)))
    for unit_id in news.moved:
        _settle(game, game.unit(unit_id))
    for unit_id in news.units:
        if game.any_unit(unit_id).is_on_table:
            _see_to_its_combat(game, unit_id)
    game.then(end_orphans)


def _part_from_the_absent(game: Game, unit: Unit) -> None:
    for contact in contacts(unit):
        if all(theirs.enemy != unit.id for theirs in contacts(game.any_unit(contact.enemy))):
            part(game, unit.id, contact.enemy)


def _settle(game: Game, unit: Unit) -> None:
    """A character joins the unit that he is put on, and troops hold the building, if they may."""
    host, house = host_under(game, unit), house_at(game, unit.centre)
    if host is not None and not unit.guests and game.allows(MayJoin(unit, host)):
        join(game, unit, host.id)
        game.record("umpire.move", f"{unit.name} joins {host.name}")
    elif house is not None and unit.platform is None and game.allows(MayGarrison(unit, house)):
        game.enlist(indoors(unit, house))
        game.record("umpire.move", f"{unit.does('hold')} {house_name(house)}")


def _see_to_its_combat(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if unit.has(Fleeing) and contacts(unit):
        disengage(game, unit_id)
    elif contacts(unit):
        close_up(game, unit_id)
    elif unit.has(Engaged):
        game.unmark(unit_id, Engaged)
        _engage_the_nearest(game, game.unit(unit_id))


def _engage_the_nearest(game: Game, unit: Unit) -> None:
    """It lines up as a charger would, but has not charged."""
    near = (enemy for enemy in game.enemies(unit) if unit.gap(enemy) <= WITHIN_REACH)
    for enemy in sorted(near, key=unit.gap):
        is_free = not (unit.is_indoors or enemy.is_indoors or enemy.has(Fleeing))
        if is_free and (berth := line_up(game, unit, enemy)) is not None:
            make_contact(game, unit, enemy, berth)
            game.unmark(unit.id, Fleeing, *([] if unit.has(Charged) else [Charged]))
            game.record("umpire.state", f"{unit.does('close')} with {enemy.name}")
            return
    text = f'{unit.does("have")} no enemy to close with, ahead and within {WITHIN_REACH}"'
    game.record("umpire.state", text)
