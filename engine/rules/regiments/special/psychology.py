"""Fear, Terror, Frenzy, Hatred, and troops who are hard or impossible to shake."""

from dataclasses import replace

from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.records import Lasts, Status
from engine.core.units import Model, Unit, UnitId
from engine.rules.common.phases import CHARGES
from engine.rules.regiments.charge_reach import charge_bar, charge_targets
from engine.rules.regiments.charges import declare_charge
from engine.rules.regiments.engagement import foes, is_first_round
from engine.rules.regiments.flight import flee_from
from engine.rules.regiments.leadership import leadership_test, nerve_of
from engine.rules.regiments.queries import (
    Blow,
    Footing,
    MayChooseToFlee,
    MayHoldBack,
    MayParry,
    Nerve,
)
from engine.rules.regiments.status import ChargeDeclared, CombatLost, Engaged, Fleeing, RoundBegins

psychology = Module("psychology")

FEAR = psychology.enforces("Fear")
TERROR = psychology.enforces("Terror", implies=(FEAR,))
IMMUNE = psychology.enforces("Immune to Psychology")
UNBREAKABLE = psychology.enforces("Unbreakable", implies=(IMMUNE,))
FRENZY = psychology.enforces("Frenzy")
HATRED = psychology.enforces("Hatred")
STUBBORN = psychology.enforces("Stubborn")
HOLD_THE_LINE = psychology.enforces("Hold the Line")

LOWEST_TWO_OF_THREE = Dice(3, keep=-2)


class Afraid(Status, of=psychology):
    lasts = Lasts.PHASE
    tag = "Afraid"


class Sobered(Status, of=psychology):
    tag = "Frenzy lost"


class Frenzied(Status, of=psychology):
    """It has been driven to a frenzy that is not in its nature."""

    tag = "Frenzied"


def any_has(game: Game, unit: Unit, rule: str) -> bool:
    return game.has_rule(unit, rule) or any(game.has_rule(model, rule) for model in unit.characters)


def is_frenzied(game: Game, unit: Unit, model: Model | None = None) -> bool:
    holder = unit if model is None else model
    if unit.has(Frenzied) and holder.troop is unit.troop:
        return True
    return game.has_rule(holder, FRENZY) and not unit.has(Sobered)


def is_immune(game: Game, unit: Unit) -> bool:
    return game.has_rule(unit, IMMUNE) or is_frenzied(game, unit)


@psychology.adjusts(Nerve)
def steady_nerves(game: Game, nerve: Nerve) -> Nerve:
    unit = nerve.unit
    if nerve.kind in ("panic", "fear", "terror") and is_immune(game, unit):
        return replace(nerve, passes=True)
    if nerve.kind == "break" and game.has_rule(unit, UNBREAKABLE):
        return replace(nerve, passes=True)
    if nerve.kind == "break" and any_has(game, unit, HOLD_THE_LINE):
        return replace(nerve, dice=LOWEST_TWO_OF_THREE)
    return nerve


@psychology.adjusts(Footing)
def stubborn(game: Game, footing: Footing) -> Footing:
    return replace(footing, stubborn=True) if any_has(game, footing.unit, STUBBORN) else footing


@psychology.forbids(MayChooseToFlee)
def too_proud_to_flee(game: Game, query: MayChooseToFlee) -> str | None:
    return "It is Immune to Psychology, and will not flee." if is_immune(game, query.unit) else None


def frightens(game: Game, enemy: Unit, unit: Unit) -> bool:
    if any_has(game, unit, FEAR):
        return any_has(game, enemy, TERROR) and not any_has(game, unit, TERROR)
    return any_has(game, enemy, FEAR)


@psychology.on(RoundBegins)
async def fear_test(game: Game, event: RoundBegins) -> None:
    unit = game.unmark(game.unit(event.unit).id, Afraid)
    dreaded = next((enemy for enemy in foes(game, unit) if frightens(game, enemy, unit)), None)
    if dreaded is None or nerve_of(game, unit, "fear").passes:
        return
    test = leadership_test(game, unit, "fear")
    if not test.passed:
        game.mark(unit.id, Afraid())
    text = f"{unit.does('are not afraid of' if test.passed else 'quail before')} {dreaded.name}"
    game.record(
        "regiments.fear",
        text + ": Weapon Skill 1" * (not test.passed),
        about=unit,
        detail=test.detail,
    )


@psychology.adjusts(Blow)
def moods_in_combat(game: Game, blow: Blow) -> Blow:
    if blow.unit.has(Afraid):
        blow = replace(blow, weapon_skill=1)
    if blow.enemy.has(Afraid):
        blow = replace(blow, enemy_skill=1)
    if not blow.is_mount and blow.attacks.most and is_frenzied(game, blow.unit, blow.model):
        blow = replace(blow, attacks=blow.attacks + 1)
    if game.has_rule(blow.model, HATRED) and is_first_round(blow.unit):
        blow = replace(blow, rerolls_misses=True)
    return blow


def terrifies(game: Game, charger: Unit, unit: Unit) -> bool:
    """Whether a charge calls for a test for Terror."""
    is_free = not unit.has(Engaged, Fleeing)
    return is_free and any_has(game, charger, TERROR) and not any_has(game, unit, FEAR)


@psychology.on(ChargeDeclared)
async def terror_test(game: Game, event: ChargeDeclared) -> None:
    charger, unit = game.unit(event.unit), game.unit(event.target)
    if terrifies(game, charger, unit) and not nerve_of(game, unit, "terror").passes:
        test = leadership_test(game, unit, "terror")
        outcome = "stand firm against" if test.passed else "are terrified of"
        text = f"{unit.does(outcome)} {charger.name}"
        game.record("regiments.terror", text, about=unit, detail=test.detail)
        if not test.passed:
            flee_from(game, unit, charger, "terror")


@psychology.each(CHARGES, of=is_frenzied, order=5)
async def berserk_rage(game: Game, unit_id: UnitId) -> None:
    """Ruling: frenzied troops who cannot be held back charge the nearest enemy that they can."""
    unit = game.unit(unit_id)
    if charge_bar(game, unit) is None and (target := charge_targets(game, unit).best) is not None:
        test = leadership_test(game, unit)
        text = f"{unit.does('are')} held in check" if test.passed else f"{unit.name} must charge"
        game.record("regiments.frenzy", text, about=unit, detail=test.detail)
        if not test.passed:
            game.then(declare_charge, unit_id, target)


@psychology.forbids(MayHoldBack, MayParry)
def beyond_caution(game: Game, query: Permission) -> str | None:
    return "It is frenzied." if is_frenzied(game, query.unit) else None


@psychology.on(CombatLost)
async def frenzy_ends(game: Game, event: CombatLost) -> None:
    unit = game.unit(event.unit)
    if any(is_frenzied(game, unit, model) for model in unit.models):
        game.unmark(unit.id, Frenzied)
        game.mark(unit.id, Sobered())
        game.record("regiments.frenzy", f"Defeat ends {unit.possessive} frenzy", about=unit)
