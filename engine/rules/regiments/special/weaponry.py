"""Special rules that change blows and saves."""

from dataclasses import replace
from functools import partial

from engine.core.dice import D6, Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Model, Unit
from engine.rules.common.equipment import ARMOUR_PIERCING, SCALY_SKIN, UNDERFOOT, WARD
from engine.rules.regiments.blows import Speed, Strike, Strikes, holder_of
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import share_hits
from engine.rules.regiments.duels import is_duelling, name_of, note_overkill
from engine.rules.regiments.fighters import Fighters
from engine.rules.regiments.queries import Blow, Hit, Shot
from engine.rules.regiments.status import Charged
from engine.table.formations import Arc

weaponry = Module("weaponry")

STRIKES_FIRST = weaponry.enforces("Always Strikes First")
STRIKES_LAST = weaponry.enforces("Always Strikes Last")
KILLING_BLOW = weaponry.enforces("Killing Blow")
POISON = weaponry.enforces("Poisoned Attacks")
RANDOM_ATTACKS = weaponry.enforces("Random Attacks")
IMPACT_HITS = weaponry.enforces("Impact Hits")
STOMP = weaponry.enforces("Stomp")
THUNDERSTOMP = weaponry.enforces("Thunderstomp")
weaponry.enforces(SCALY_SKIN)
weaponry.enforces(WARD)
weaponry.enforces(ARMOUR_PIERCING)


def _wields(game: Game, model: Model, rule: str) -> bool:
    weapon = model.troop.melee
    return game.has_rule(model, rule) or (weapon is not None and rule in weapon.rules)


@weaponry.adjusts(Blow)
def special_blows(game: Game, blow: Blow) -> Blow:
    """Ruling: these belong to the rider or crew, and never to a steed."""
    if blow.is_mount:
        return blow
    has = partial(_wields, game, blow.model)
    first, last = has(STRIKES_FIRST), has(STRIKES_LAST)
    matched = _wields(game, blow.victim, STRIKES_FIRST) and not _wields(
        game, blow.victim, STRIKES_LAST
    )
    quicker = (
        first and not last and not matched and blow.initiative >= blow.victim.profile.initiative
    )
    attacks = blow.attacks
    if blow.part is None and (dice := game.trait(blow.model, RANDOM_ATTACKS)):
        attacks = Dice.parse(dice) + attacks.bonus
    return replace(
        blow,
        attacks=attacks,
        strikes_first=first,
        strikes_last=last,
        rerolls_misses=blow.rerolls_misses or quicker,
        poisoned=has(POISON),
        hit=replace(blow.hit, killing_blow=has(KILLING_BLOW), piercing=has(ARMOUR_PIERCING)),
    )


@weaponry.adjusts(Shot)
def poisoned_shots(game: Game, shot: Shot) -> Shot:
    return replace(shot, poisoned=True) if game.has_rule(shot.model, POISON) else shot


def crush(game: Game, unit: Unit, fighters: Fighters, hits: int, rule: str, text: str) -> int:
    """Automatic hits at a model's Strength, shared out like shooting. Returns the wounds."""
    if (enemy := holder_of(game, fighters.victim)) is None:
        game.record(rule, f"{text} nobody", about=unit)
        return 0
    harm = Harm(game, enemy, unit)
    hit, victim = Hit("crush", fighters.model.profile.strength), fighters.victim
    if is_duelling(victim):
        harm.hit(victim, hits, hit)
        note_overkill(game, unit.side, victim, harm.excess)
        outcome = f"{name_of(game, victim)}: {'slain' if harm.slain else harm.toll}"
    else:
        share_hits(harm, enemy, hits, hit)
        outcome = f"{enemy.name}: {harm.toll}"
    harm.report(rule, f"{text} {outcome}", [counted(hits, "hit")])
    return harm.wounds


@weaponry.adjusts(Strikes)
def impacts_and_stomps(game: Game, query: Strikes) -> Strikes:
    unit, extra = query.unit, []

    def add(fighters: Fighters, speed: Speed, dice: Dice, rule: str, verb: str) -> None:
        def deliver() -> int:
            hits = sum(game.roll(dice, "hits") for _ in range(fighters.in_contact))
            return crush(
                game, unit, fighters, hits, rule, game.any_unit(fighters.model.home).does(verb)
            )

        extra.append(Strike((speed, 0), (fighters.model.home, rule), deliver))

    for fighters in (group for group in query.fighters if group.in_contact):
        model = fighters.model
        if (
            (impact := game.trait(model, IMPACT_HITS))
            and unit.has(Charged)
            and fighters.side is Arc.FRONT
        ):
            add(fighters, Speed.IMPACT, Dice.parse(impact), "regiments.impact-hits", "crash into")
        thunders = game.has_rule(model, THUNDERSTOMP)
        if (thunders or game.has_rule(model, STOMP)) and fighters.enemy.troop.type in UNDERFOOT:
            add(fighters, Speed.LAST, D6 if thunders else Dice(0, 1), "regiments.stomp", "trample")
    return replace(query, strikes=(*query.strikes, *extra))
