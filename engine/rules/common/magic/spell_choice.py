"""Which spells each wizard knows."""

from collections.abc import Sequence

from engine.armies.magic import Spell
from engine.core.decisions import Answer, Offer
from engine.core.game import Game
from engine.core.marks import Ring
from engine.core.modules import Module
from engine.core.turns import hand_over
from engine.core.units import Unit, UnitId
from engine.core.words import listed
from engine.rules.common.magic.queries import SpellCount
from engine.rules.common.magic.status import Spellbook, rule_id
from engine.rules.common.magic.wizards import write_spellbook
from engine.rules.common.phases import DEPLOYMENT

spell_choice = Module("spell_choice")

HALO = 1.0
"""Inches from a wizard's middle to the ring that points him out."""


def summary_of(spell: Spell) -> str:
    basic = spell.castings[0]
    return f'{spell.kind.capitalize()}, {basic.value}+, {basic.range:g}". {spell.effect(basic)}'


def _names(spells: Sequence[Spell]) -> str:
    return listed(spell.name for spell in spells)


@spell_choice.during(DEPLOYMENT, order=50)
async def open_the_books(game: Game) -> None:
    """Ruling: spells are rolled once the armies are deployed."""
    for unit in game.state.units.values():
        if unit.troop.wizard is not None:
            game.then(learn_spells, unit.id)


@spell_choice.step
async def learn_spells(game: Game, wizard_id: UnitId) -> None:
    unit, rule = game.any_unit(wizard_id), rule_id(game, "spell-choice")
    if (wizardry := unit.troop.wizard) is None:
        return
    hand_over(game, unit.side)
    signature, *numbered = wizardry.lore.spells
    count = min(game.adjusted(SpellCount(unit.troop, wizardry.level)).count, len(numbered))
    known = [numbered[face - 1] for face in dict.fromkeys(game.throw(count, "spells"))]
    game.record(rule, f"{unit.name} rolls {_names(known)}", about=unit, detail=wizardry.lore.name)
    rolled = list(known)
    while len(known) < count:
        known.append(await _free_choice(game, unit, [s for s in numbered if s not in known]))
    given_up = await _swap(game, unit, known, signature)
    known = [signature if spell is given_up else spell for spell in known]
    write_spellbook(game, wizard_id, Spellbook(wizardry.level, tuple(s.id for s in known)))
    if known != rolled:
        game.record(rule, f"{unit.name} knows {_names(known)}", about=unit)


async def _ask(
    game: Game, wizard: Unit, prompt: str, offers: Sequence[Offer], hint: str = ""
) -> Answer:
    """The wizard is pointed out, if he is on the table."""
    stands = ((unit, stand) for unit in game.units(wizard.side) for stand in unit.stands)
    host, stand = next((p for p in stands if p[1].model.home == wizard.id), (None, None))
    return await game.ask_side(
        wizard.side,
        prompt,
        offers,
        rule=rule_id(game, "spell-choice"),
        hint=hint,
        subject=None if host is None else host.id,
        marks=() if stand is None else (Ring(stand.base.centre, HALO, "accent", filled=True),),
    )


async def _free_choice(game: Game, unit: Unit, spells: Sequence[Spell]) -> Spell:
    answer = await _ask(
        game,
        unit,
        f"{unit.name} rolled a spell twice. Choose another.",
        [Offer(f"learn {spell.id}", spell.name, hint=summary_of(spell)) for spell in spells],
    )
    return next(spell for spell in spells if answer.offer == f"learn {spell.id}")


async def _swap(game: Game, unit: Unit, known: Sequence[Spell], signature: Spell) -> Spell | None:
    swaps = [Offer(f"swap {s.id}", f"Give up {s.name}", hint=summary_of(s)) for s in known]
    answer = await _ask(
        game,
        unit,
        f"{unit.name} may swap one spell for {signature.name}.",
        [Offer("keep", "No swap"), *swaps],
        hint=summary_of(signature),
    )
    return next((spell for spell in known if answer.offer == f"swap {spell.id}"), None)
