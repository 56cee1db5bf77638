"""The miscast table."""

from dataclasses import replace

from engine.core.dice import D3, D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.marks import Mark, Ring
from engine.core.modules import Module
from engine.core.orders import counted
from engine.rules.common.magic.hits import caught_in
from engine.rules.common.magic.lasting import end_orphans
from engine.rules.common.magic.pools import dice_for, exhaust, spend
from engine.rules.common.magic.queries import Miscast
from engine.rules.common.magic.status import (
    Cast,
    Spellbook,
    SpellHits,
    WizardLost,
    rule_id,
    spell_of,
)
from engine.rules.common.magic.wizards import Wizard, find_wizard, wizards_of, write_spellbook
from engine.rules.common.templates import units_beneath
from engine.table.geometry import Inches
from engine.table.shapes import Shape

miscasts = Module("miscasts")

RIFT, BLAST, SHOCK, BACKLASH = 4, 6, 7, 9
"""The highest roll for each result. Above the last, he loses levels."""
RIFT_TEMPLATE: Inches = 5
BLAST_TEMPLATE: Inches = 3
BLAST_STRENGTH, BACKLASH_STRENGTH, ONE_HIT = Dice(0, 10), Dice(0, 6), Dice(0, 1)
ESCAPES_THE_RIFT = 4


def _tell(game: Game, wizard: Wizard, text: str, *marks: Mark) -> None:
    game.record(rule_id(game, "miscast"), f"{wizard.name} {text}", about=wizard.unit, marks=marks)


@miscasts.step
async def miscast(game: Game, cast: Cast) -> None:
    if (wizard := find_wizard(game, cast.wizard)) is None:
        return
    if (instead := game.adjusted(Miscast(wizard)).instead) is not None:
        game.then(instead, cast)
        return
    result = game.roll(TWO_D6, "miscast")
    if result > BACKLASH:
        _forget(game, wizard, cast)
        return
    if result <= BLAST:
        _explode(game, wizard, cast, RIFT_TEMPLATE if result <= RIFT else BLAST_TEMPLATE)
    elif result == SHOCK:
        _shock(game, wizard, cast)
    else:
        _backlash(game, wizard, cast)
    game.then(brink_of_the_rift if result <= RIFT else drain, cast)


def _explode(game: Game, wizard: Wizard, cast: Cast, across: Inches) -> None:
    """Ruling: nobody can take the wizard's own hit for him."""
    ring = Ring(wizard.stand.base.centre, across / 2, "illegal", filled=True)
    _tell(game, wizard, f'miscasts: a {across:g}" blast bursts from him', ring)
    area = Shape.disc(ring.centre, ring.radius)
    for unit in units_beneath(game, area):
        caught = tuple(model for model in caught_in(unit, area) if model != wizard.model.id)
        hits = SpellHits(
            cast, unit.id, BLAST_STRENGTH, caught=caught, is_template=True, is_miscast=True
        )
        is_his = unit.id == wizard.unit.id
        game.announce(replace(hits, hits=ONE_HIT, picked=wizard.model.id) if is_his else hits)


def _shock(game: Game, wizard: Wizard, cast: Cast) -> None:
    _tell(game, wizard, "miscasts: power leaps to anyone who touches him")
    base = wizard.stand.base
    for unit in units_beneath(game, base):
        if caught := tuple(model for model in caught_in(unit, base) if model != wizard.model.id):
            game.announce(SpellHits(cast, unit.id, BLAST_STRENGTH, caught=caught, is_miscast=True))


def _backlash(game: Game, wizard: Wizard, cast: Cast) -> None:
    _tell(game, wizard, "miscasts: it lashes every wizard on his side")
    for each in wizards_of(game, wizard.unit.side):
        game.announce(
            SpellHits(
                cast, each.unit.id, BACKLASH_STRENGTH, ONE_HIT, each.model.id, is_miscast=True
            )
        )


def _forget(game: Game, wizard: Wizard, cast: Cast) -> None:
    """Ruling: after the spell that he miscast, he forgets the others at random."""
    lost = min(game.roll(D3, "levels"), wizard.level)
    forgotten = [spell_of(game, cast)]
    while len(forgotten) < min(lost, len(wizard.spells)):
        forgotten.append(game.draw_lot([s for s in wizard.spells if s not in forgotten]))
    kept = tuple(spell.id for spell in wizard.spells if spell not in forgotten)
    write_spellbook(game, wizard.id, Spellbook(wizard.level - lost, kept))
    exhaust(game, wizard)
    names = " and ".join(spell.name for spell in forgotten)
    loss = "all his power" if lost == wizard.level else counted(lost, "level")
    _tell(game, wizard, f"miscasts: he loses {loss}, and forgets {names}")
    game.then(end_orphans)


@miscasts.step
async def brink_of_the_rift(game: Game, cast: Cast) -> None:
    """The die is rolled even if the blast has killed him, since it may still drain the pool."""
    unit, is_alive = game.any_unit(cast.wizard), find_wizard(game, cast.wizard) is not None
    if game.successes(1, ESCAPES_THE_RIFT, "rift"):
        game.record(rule_id(game, "miscast"), "The rift closes", about=unit)
        game.then(drain, cast)
    else:
        text = f"The rift reaches for {unit.name}" + ", too late" * (not is_alive)
        game.record(rule_id(game, "miscast"), text, about=unit)
        game.announce(WizardLost(unit.id))


@miscasts.step
async def drain(game: Game, cast: Cast) -> None:
    side, wizard = game.any_unit(cast.wizard).side, find_wizard(game, cast.wizard)
    if left := dice_for(game, side, wizard):
        lost = min(game.roll(D6, "dice lost"), left)
        spend(game, side, wizard, lost)
        text = f"The miscast drains {counted(lost, 'power die', 'power dice')}"
        game.record(rule_id(game, "miscast"), text, about=side)
