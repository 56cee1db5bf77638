"""Spells that stay in play: how they are laid, looked up and ended."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.magic import Casting, SpellKind
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import SideId, Unit
from engine.rules.common.magic.status import (
    Cast,
    Enchanted,
    SpellCast,
    Vortex,
    Vortexes,
    casting_of,
    rule_id,
    spell_of,
)
from engine.rules.common.magic.wizards import find_wizard
from engine.rules.common.phases import MAGIC

lasting = Module("lasting_spells")


def casts_on(unit: Unit) -> tuple[Cast, ...]:
    """Characters who outlive their unit inherit its spells, so each names the unit as it is now."""
    enchanted = unit.status(Enchanted)
    return () if enchanted is None else tuple(replace(c, target=unit.id) for c in enchanted.casts)


def cast_on(unit: Unit, spell_id: str) -> Cast | None:
    if not unit.has(Enchanted):
        return None
    return next((cast for cast in casts_on(unit) if cast.spell == spell_id), None)


def in_force(game: Game, unit: Unit, spell_id: str) -> Casting | None:
    """A spell's numbers, if it is on this unit."""
    return None if (cast := cast_on(unit, spell_id)) is None else casting_of(game, cast)


def vortexes_of(game: Game) -> tuple[Vortex, ...]:
    return (game.recall(Vortexes) or Vortexes()).all


def in_play(game: Game) -> Iterator[Cast]:
    for unit in game.units():
        if unit.statuses:
            yield from casts_on(unit)
    yield from (vortex.cast for vortex in vortexes_of(game))


def _sustained(game: Game) -> list[Cast]:
    return [cast for cast in in_play(game) if spell_of(game, cast).lasts == "until dispelled"]


def open_to_dispel(game: Game, side: SideId) -> list[Cast]:
    return [cast for cast in _sustained(game) if game.any_unit(cast.wizard).side != side]


def title_of(game: Game, cast: Cast) -> str:
    """Such as "Creeping Rust on Greatswords"."""
    name = spell_of(game, cast).name
    return name if cast.target is None else f"{name} on {game.any_unit(cast.target).name}"


def lift(game: Game, cast: Cast) -> None:
    if cast.target is None:
        game.remember(Vortexes(tuple(v for v in vortexes_of(game) if v.cast != cast)))
    elif left := tuple(c for c in casts_on(game.any_unit(cast.target)) if c != cast):
        game.mark(cast.target, Enchanted(left))
    else:
        game.unmark(cast.target, Enchanted)


def end_spell(game: Game, cast: Cast, why: str = "") -> None:
    lift(game, cast)
    text, side = f"{title_of(game, cast)} ends", game.any_unit(cast.wizard).side
    game.record(rule_id(game, "spell-types"), text, about=side, detail=why)


def end_earlier_casting(game: Game, cast: Cast) -> None:
    for earlier in _sustained(game):
        if (earlier.wizard, earlier.spell) == (cast.wizard, cast.spell):
            end_spell(game, earlier, "it is cast anew")


def _is_enchantment(game: Game, event: SpellCast) -> bool:
    spell = spell_of(game, event.cast)
    return spell.lasts != "instant" and spell.kind is not SpellKind.VORTEX


@lasting.on(SpellCast, when=_is_enchantment)
async def enchant(game: Game, event: SpellCast) -> None:
    cast, spell = event.cast, spell_of(game, event.cast)
    assert cast.target is not None
    end_earlier_casting(game, cast)
    unit = game.unit(cast.target)
    game.mark(unit.id, Enchanted((*casts_on(unit), cast)))
    text = f"{unit.does('are')} under {spell.name}"
    text += " for a turn" if spell.lasts == "a turn" else " until it is dispelled"
    side, effect = game.any_unit(cast.wizard).side, spell.effect(casting_of(game, cast))
    game.record(rule_id(game, spell.id), text, about=side, detail=effect)


def orphans(game: Game) -> list[Cast]:
    """Lasting spells whose wizard has gone, or has forgotten them."""
    return [
        cast
        for cast in _sustained(game)
        if (wizard := find_wizard(game, cast.wizard)) is None
        or spell_of(game, cast) not in wizard.spells
    ]


@lasting.during(MAGIC, order=-30)
async def end_orphans(game: Game) -> None:
    for cast in orphans(game):
        end_spell(game, cast, f"{game.any_unit(cast.wizard).name} no longer sustains it")


@lasting.during(MAGIC, order=-20)
async def a_turn_has_passed(game: Game) -> None:
    for cast in list(in_play(game)):
        is_own = game.any_unit(cast.wizard).side == game.state.side
        if is_own and spell_of(game, cast).lasts == "a turn":
            end_spell(game, cast)
