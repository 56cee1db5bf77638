"""Choosing, casting and dispelling spells, under any rule set that has the common Magic phase."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.armies.magic import Casting, Spell, SpellKind
from engine.bots.harm import (
    average,
    chance_unsaved,
    models_under,
    share_lost,
    wounds_left,
    wounds_per_hit,
)
from engine.core.advice import Advice, worth_of
from engine.core.asks import Spend
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.magic.casting import Attempt, attempts_of
from engine.rules.common.magic.hits import HARMFUL, barrage_of
from engine.rules.common.magic.lasting import cast_on
from engine.rules.common.magic.pools import pools_of
from engine.rules.common.magic.queries import WorthCasting
from engine.rules.common.magic.wizards import wizards_of
from engine.rules.common.phases import MAGIC
from engine.table.geometry import TOUCH, Inches

magic = Module("magic_tactics")

RULE_SETS = "regiments", "skirmish"
LEAST_CHANCE = 0.3
MISCAST_COST = 0.2
"""The share of the worth of a wizard, and of those round him, that a miscast is likely to cost."""
CHARM_PER_POINT = 0.014
"""The share of a fighting unit's worth that a charm brings, for each point of casting value."""
ABOUT_TO_FIGHT: Inches = 12
SAFE_DICE = 3
"""More than this are thrown only when the spell needs them."""
GRAVE_SPELL = 8
"""A casting value from which a spell is worth a scroll."""
SLIGHT_SPELL = 6
APPEAL = {
    SpellKind.MISSILE: 5,
    SpellKind.DAMAGE: 4,
    SpellKind.VORTEX: 3,
    SpellKind.AUGMENT: 2,
    SpellKind.HEX: 2,
}
HARD_TO_CAST = 12


def _rules(name: str) -> list[str]:
    return [f"{rule_set}.{name}" for rule_set in RULE_SETS]


class Plan(NamedTuple):
    gain: float
    """In points."""
    attempt: Attempt
    target: Unit


def _wounds_per_hit(game: Game, spell: Spell, casting: Casting, target: Unit) -> float:
    troop = target.troop
    if spell.test is not None:
        failing = max(6 - getattr(troop.profile, spell.test), 1) / 6
        return float(failing * chance_unsaved(game.rules, troop, None))
    strength = round(average(casting.strength))
    return wounds_per_hit(game.rules, troop, strength, ignores_armour=spell.ignores_armour)


def _harm(game: Game, attempt: Attempt, target: Unit) -> float:
    casting = attempt.spell.castings[attempt.cast.boost]
    if casting.template:
        hits = models_under(target, casting.template)
    else:
        hits = average(str(barrage_of(game, attempt.cast, target).hits))
    wounds = hits * _wounds_per_hit(game, attempt.spell, casting, target)
    return share_lost(wounds, wounds_left(target)) * worth_of(game, target)


def _charm(game: Game, attempt: Attempt, target: Unit) -> float:
    """An augment or a hex counts most on a unit that is fighting, and little on one far from it."""
    spell, foes = attempt.spell, game.enemies(target)
    if not foes or cast_on(target, spell.id) or not game.allows(WorthCasting(target, spell)):
        return 0.0
    gap = target.gap(min(foes, key=lambda foe: foe.centre.distance(target.centre)))
    is_costly = spell.kind is SpellKind.AUGMENT and spell.ignores_armour
    need = 1.0 if gap <= TOUCH else 0.0 if is_costly else 0.4 if gap < ABOUT_TO_FIGHT else 0.1
    basic, casting = spell.castings[0], spell.castings[attempt.cast.boost]
    power = basic.value if casting.amount == basic.amount else casting.value
    return need * power * CHARM_PER_POINT * worth_of(game, target)


def _plans_for(game: Game, attempt: Attempt) -> list[Plan]:
    spell, wizard = attempt.spell, attempt.wizard
    if not attempt.most or attempt.bar is not None:
        return []
    odds = attempt.odds(attempt.usual_dice)
    if (chance := float(odds.cast)) < LEAST_CHANCE:
        return []
    risk = float(odds.miscast) * MISCAST_COST * worth_of(game, wizard.unit)
    reach, here = spell.castings[attempt.cast.boost].range, wizard.unit
    side = here.side if spell.kind is SpellKind.AUGMENT else game.opponent(here.side)
    units = (unit for unit in game.units_near(here.outline, reach + TOUCH) if unit.side == side)
    weigh = _harm if spell.kind in (*HARMFUL, SpellKind.VORTEX) else _charm
    near = (unit for unit in units if here.outline.is_within(reach, unit.outline))
    plans = (Plan(chance * weigh(game, attempt, unit) - risk, attempt, unit) for unit in near)
    return [plan for plan in plans if plan.gain > 0]


def _answer(plan: Plan) -> Answer:
    attempt = plan.attempt
    key = f"cast {attempt.wizard.id} {attempt.spell.id} {attempt.need}"
    is_vortex = attempt.spell.kind is SpellKind.VORTEX
    return Answer(key, attempt.wizard.unit.id, plan.target.centre if is_vortex else plan.target.id)


def _attempts(game: Game) -> Iterator[Attempt]:
    for wizard in wizards_of(game, game.state.side):
        yield from attempts_of(game, wizard)


def _dice_in_hand(game: Game) -> int:
    pools = pools_of(game)
    return pools.power + sum(pools.own.values())


@magic.advises(*_rules("spell-target"))
def cast_the_best_spell(game: Game, decision: Decision) -> Advice:
    """Dice are weighed against gain only as far as other spells could use them."""
    plans = [plan for attempt in _attempts(game) for plan in _plans_for(game, attempt)]
    spells = {(plan.attempt.wizard.id, plan.attempt.spell.id) for plan in plans}
    spare = _dice_in_hand(game) / max(len(spells), 1)
    plans.sort(key=lambda plan: -plan.gain / max(plan.attempt.usual_dice, spare) ** 0.5)
    for wizard in wizards_of(game, decision.side) if len(spells) > 1 else ():
        if decision.offer("jar", wizard.unit.id) is not None:
            yield Answer("jar", wizard.unit.id)
    yield from map(_answer, plans)
    for offer in decision.menu():
        if offer.key.startswith("unravel"):
            yield offer.answer()
    yield Answer("done")


def _spend(decision: Decision, key: str) -> Spend | None:
    offer = decision.offer(key)
    return offer.ask if offer is not None and isinstance(offer.ask, Spend) else None


def _casting_dice(game: Game, ask: Spend) -> int:
    """Enough for a fair chance, and a share of any that the other spells will not need."""
    pools = pools_of(game)
    wizards = (w for w in wizards_of(game, game.state.side) if w.id not in pools.spent)
    untried = sum((w.id, spell.id) not in pools.tried for w in wizards for spell in w.spells)
    left = _dice_in_hand(game) - ask.best
    extra = left if untried <= 1 or left == 1 else int(left > ask.best)
    return min(
        ask.best + extra, max(ask.best + (extra > 0 and ask.best <= SAFE_DICE), SAFE_DICE), ask.most
    )


def _spell_in_the_air(game: Game) -> Spell | None:
    if not (tried := pools_of(game).tried):
        return None
    wizard, spell = tried[-1]
    wizardry = game.any_unit(wizard).troop.wizard
    return None if wizardry is None else wizardry.lore.spell(spell)


def _opposition(game: Game, decision: Decision, ask: Spend | None) -> Iterator[Answer]:
    """Keep dice back while worse may follow, and a scroll for what dice are unlikely to stop."""
    spell, more_to_come = _spell_in_the_air(game), _dice_in_hand(game) > 1
    if spell is not None and decision.offer("allow") is not None:
        value, is_harmful = spell.castings[0].value, APPEAL[spell.kind] > APPEAL[SpellKind.HEX]
        if (ask is None or ask.best == ask.most) and (is_harmful or value >= GRAVE_SPELL):
            yield Answer("scroll")
        if more_to_come and not is_harmful and value < SLIGHT_SPELL:
            yield Answer("allow")
    if ask is not None:
        is_one_over = ask.most - ask.best == 1
        yield Answer("dispel", value=ask.best if more_to_come and not is_one_over else ask.most)
    yield Answer("allow")


@magic.advises()
def spend_dice(game: Game, decision: Decision) -> Advice:
    """A variant may ask for casting dice under a rule of its own."""
    if game.state.phase != MAGIC.id:
        return
    if decision.rule in _rules("dispel"):
        yield from _opposition(game, decision, _spend(decision, "dispel"))
    elif (ask := _spend(decision, "spend")) is not None:
        for dice in dict.fromkeys((_casting_dice(game, ask), ask.best, ask.most)):
            yield Answer("spend", value=dice)


def _appeal(spell: Spell) -> int:
    return APPEAL[spell.kind] - 2 * (spell.castings[0].value >= HARD_TO_CAST)


@magic.advises(*_rules("spell-choice"))
def learn_spells_that_hurt(game: Game, decision: Decision) -> Advice:
    wizardries = (unit.troop.wizard for unit in game.state.units.values())
    for lore in (wizardry.lore for wizardry in wizardries if wizardry is not None):
        for spell in sorted(lore.spells, key=_appeal, reverse=True):
            if decision.offer(f"learn {spell.id}") is not None:
                yield Answer(f"learn {spell.id}")
        for spell in sorted(lore.spells, key=_appeal):
            if _appeal(spell) < _appeal(lore.spells[0]) and decision.offer(f"swap {spell.id}"):
                yield Answer(f"swap {spell.id}")
