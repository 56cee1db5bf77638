"""Which models a spell strikes. What that does to them is the rule set's affair."""

from dataclasses import replace
from typing import NamedTuple

from engine.armies.magic import Spell, SpellKind
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.marks import Line, Mark
from engine.core.modules import Module
from engine.core.units import ModelId, Unit
from engine.rules.common.magic.queries import Barrage
from engine.rules.common.magic.status import (
    Cast,
    SpellCast,
    SpellHits,
    casting_of,
    rule_id,
    spell_of,
)
from engine.rules.common.magic.wizards import find_wizard
from engine.rules.common.templates import stands_under, units_beneath
from engine.table.shapes import Shape

spell_hits = Module("spell_hits")

HARMFUL = (SpellKind.MISSILE, SpellKind.DAMAGE)


class Source(NamedTuple):
    """What a rule set needs in order to roll some `SpellHits`, and to tell of them."""

    name: str
    rule: str
    by: Unit
    spell: Spell | None
    """None is a miscast."""
    marks: tuple[Mark, ...] = ()


def source_of(game: Game, hits: SpellHits) -> Source:
    wizard, spell = find_wizard(game, hits.cast.wizard), spell_of(game, hits.cast)
    by = game.any_unit(hits.cast.wizard) if wizard is None else wizard.unit
    if hits.is_miscast:
        return Source("The miscast", rule_id(game, "miscast"), by, None)
    source = Source(spell.name, rule_id(game, spell.id), by, spell)
    if wizard is None or spell.kind not in HARMFUL:
        return source
    bolt = Line((wizard.stand.base.centre, game.any_unit(hits.unit).centre), "accent")
    return source._replace(marks=(bolt,))


def caught_in(unit: Unit, area: Shape) -> tuple[ModelId, ...]:
    return tuple(stand.model.id for stand in stands_under(unit, area))


def hits_on(game: Game, cast: Cast, unit: Unit) -> SpellHits:
    """The casting's own number of hits, at its own Strength."""
    casting = casting_of(game, cast)
    return SpellHits(cast, unit.id, Dice.parse(casting.strength), Dice.parse(casting.hits))


def template_hits(game: Game, cast: Cast, unit: Unit, area: Shape) -> SpellHits:
    return replace(hits_on(game, cast, unit), caught=caught_in(unit, area), is_template=True)


def barrage_of(game: Game, cast: Cast, target: Unit) -> Barrage:
    return game.adjusted(Barrage(cast, target, Dice.parse(casting_of(game, cast).hits)))


def template_on(game: Game, cast: Cast, target: Unit) -> Shape | None:
    across = casting_of(game, cast).template
    return Shape.disc(target.centre, across / 2) if across else None


@spell_hits.on(SpellCast, when=lambda game, event: spell_of(game, event.cast).kind in HARMFUL)
async def strike(game: Game, event: SpellCast) -> None:
    cast = event.cast
    assert cast.target is not None
    target = game.unit(cast.target)
    if (area := template_on(game, cast, target)) is not None:
        for unit in units_beneath(game, area):
            game.announce(template_hits(game, cast, unit, area))
        return
    barrage = barrage_of(game, cast, target)
    picked = None if barrage.picked is None else barrage.picked.id
    game.announce(replace(hits_on(game, cast, target), hits=barrage.hits, picked=picked))
