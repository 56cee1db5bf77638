"""Learning, casting and denying psychic powers."""

from collections.abc import Iterator
from functools import partial

from engine.armies.lists import Entry
from engine.armies.troops import Troop
from engine.bots.squads.errands import is_brawler, pace_of
from engine.bots.squads.odds import WITCHFIRE_SHOTS, Odds, chance
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Query
from engine.core.units import Model, SideId, Unit, UnitId
from engine.rules.squads.attacks import wound_chart
from engine.rules.squads.charge_reach import USUAL_CHARGE
from engine.rules.squads.conjuring import choices
from engine.rules.squads.contact import gap_between, is_locked, is_within, nearest_first
from engine.rules.squads.denial import Denial
from engine.rules.squads.learning import untaught
from engine.rules.squads.perils import dice_left
from engine.rules.squads.powers import (
    DIVINATION,
    POWERS,
    Power,
    fellows,
    powers_of,
    psykers_in,
    within_range,
)
from engine.rules.squads.psychic import HARNESS, POSSESSION, Harnessing, Tried
from engine.rules.squads.psychic_odds import chance_of, chance_of_perils
from engine.rules.squads.queries import PerilsRisk
from engine.rules.squads.shooting import longest_reach
from engine.rules.squads.sorcery import CLEANSING, WORST_WARD
from engine.rules.squads.traits import DAEMON, granted, has

witchcraft = Module("squad_witchcraft")

LEAST_WORTH_CASTING = 4
"""In points."""
FAIR_CHANCE = 0.25
NOVA_HITS = 7
DREAD_OF_PERILS = 0.9
"""What Perils cost, as a share of the gain from a power."""
FOR_A_DIE = 0.08
"""What a die is worth for other powers, as a share of the gain from one."""
# What each boon adds, as a share of the harm that a unit does, or else of its worth.
REROLLS, STRENGTH, WARD = 0.5, 0.6, 0.1
RAISED = 0.5
"""What summoned Daemons count for, arriving late and scattered."""

Casting = tuple[float, UnitId | None]
"""The gain in points, and the target if it takes one."""


class ConjuredWorth(Query):
    """What a side gains by conjuring some Daemons: at first, their points."""

    side: SideId
    troop: Troop
    points: float


def _foes_at_hand(game: Game, unit: Unit) -> list[Unit]:
    """Those that it may be fighting within a turn."""
    return [e for e in game.enemies(unit) if is_within(unit, pace_of(game, e) + USUAL_CHARGE, e)]


def _blows(odds: Odds, unit: Unit) -> float:
    foes = nearest_first(unit, _foes_at_hand(odds.game, unit))[:1]
    return sum(odds.hide(foe).cost_of(odds.blows(unit, foe)) for foe in foes)


def _output(odds: Odds, unit: Unit) -> float:
    """About the points that it will destroy in this turn."""
    game = odds.game
    if is_locked(game, unit) or is_brawler(game, unit):
        return _blows(odds, unit)
    near = (e for e in game.enemies(unit) if is_within(unit, longest_reach(unit), e))
    foes = nearest_first(unit, list(near))[:1]
    return sum(odds.hide(e).cost_of(odds.volley(unit, e, gap_between(unit, e))) for e in foes)


def _boon(game: Game, side: SideId, entry: Entry) -> float:
    return game.adjusted(ConjuredWorth(side, entry.troop, entry.models * entry.troop.points)).points


def _conjuration(game: Game, unit: Unit, psyker: Model, power: Power) -> float:
    called = max(
        (_boon(game, unit.side, e) for e in choices(game, unit.side, power.name)), default=0.0
    )
    price = sum(m.troop.points for m in fellows(game, unit, psyker)) * (power.name == POSSESSION)
    return RAISED * called - price


def _at_others(odds: Odds, unit: Unit, power: Power) -> Iterator[Casting]:
    game = odds.game
    pool = game.units(unit.side) if power.kind == "blessing" else game.enemies(unit)
    for other in (other for other in pool if is_within(unit, power.range, other)):
        hide = odds.hide(other)
        if power.name in granted(game, other):
            continue
        if power.kind == "blessing":
            yield REROLLS * _output(odds, other), other.id
        elif power.kind == "malediction":
            yield WARD * hide.worth * (hide.invulnerable < WORST_WARD), other.id
        elif not is_locked(game, other):
            for _, (gun,) in odds.witchfires(unit, other):
                yield hide.cost_of(2 * WITCHFIRE_SHOTS * odds.shot(gun, other)), other.id


def _at_hand(odds: Odds, unit: Unit, psyker: Model, power: Power) -> float:
    game = odds.game
    if power.kind == "conjuration":
        return _conjuration(game, unit, psyker, power)
    if power.kind == "nova":
        hides = map(odds.hide, within_range(game, unit, psyker, power))
        return sum(
            h.cost_of(NOVA_HITS * chance(wound_chart(CLEANSING.strength, h.toughness)))
            for h in hides
        )
    if not power.range:
        return STRENGTH * _blows(odds, unit)
    near = (other for other in game.units() if is_within(unit, power.range + USUAL_CHARGE, other))
    return WARD * sum(odds.hide(other).worth for other in near if has(game, other, DAEMON))


def _castings(odds: Odds, side_units: list[Unit], dice: int) -> Iterator[tuple[float, Answer]]:
    game = odds.game
    for unit in side_units:
        tried = (unit.status(Tried) or Tried(())).powers
        known = {name: psyker for psyker in psykers_in(game, unit) for name in powers_of(psyker)}
        for power in (POWERS[name] for name in known if name not in tried):
            works = float(chance_of(min(dice, 2 * power.cost + 1), power.cost, HARNESS))
            if works < FAIR_CHANCE:
                continue
            psyker, key = known[power.name], f"{power.name} {power.cost}"
            if power.takes_target:
                options = list(_at_others(odds, unit, power))
            else:
                options = [(_at_hand(odds, unit, psyker, power), None)]
            for gain, target in options:
                if works * gain >= LEAST_WORTH_CASTING:
                    yield works * gain / power.cost, Answer(key, unit.id, target)


def _dice_to_throw(game: Game, unit: Unit, ask: Harnessing) -> list[int]:
    """By the chance that it works, less that of Perils and the worth of dice that others need."""
    others = any(psykers_in(game, u) and not u.has(Tried) for u in game.friends(unit))

    def merit(dice: int) -> float:
        works, perils = chance_of(dice, ask.least, HARNESS), chance_of_perils(dice, ask.peril)
        return float(works - DREAD_OF_PERILS * perils) - FOR_A_DIE * others * dice / ask.least

    return sorted(range(ask.least, ask.most + 1), key=merit, reverse=True)[:2]


@witchcraft.advises("squads.manifest")
def manifest(game: Game, decision: Decision) -> Advice:
    if decision.subject is not None:
        if (offer := decision.offer("spend")) and isinstance(offer.ask, Harnessing):
            yield from map(
                offer.answer, _dice_to_throw(game, game.unit(decision.subject), offer.ask)
            )
        return
    castings = _castings(Odds(game), game.units(decision.side), dice_left(game, decision.side))
    yield from (answer for _, answer in sorted(castings, key=lambda casting: -casting[0]))
    yield Answer("done")


@witchcraft.advises("squads.deny")
def deny(game: Game, decision: Decision) -> Advice:
    """Dice are not thrown away on a hopeless try while the caster has more to come."""
    if (offer := decision.offer("deny")) and isinstance(ask := offer.ask, Denial):
        answers = [offer.answer(ask.best), Answer("allow")]
        is_last = dice_left(game, game.opponent(decision.side)) < 2
        is_fair = chance_of(ask.best, ask.least, ask.score) >= FAIR_CHANCE
        yield from answers if is_fair or is_last else reversed(answers)


@witchcraft.advises(*(power.rule for power in POWERS.values() if power.kind == "conjuration"))
def conjure(game: Game, decision: Decision) -> Advice:
    name = next(power.name for power in POWERS.values() if power.rule == decision.rule)
    entries = sorted(
        choices(game, decision.side, name), key=partial(_boon, game, decision.side), reverse=True
    )
    yield from (Answer(entry.name) for entry in entries[:3])


@witchcraft.advises("squads.power-choice")
def learn(game: Game, decision: Decision) -> Advice:
    """Foresight if the army has none, and otherwise a discipline with no added risk of Perils."""
    if decision.subject is None:
        return
    unit = game.any_unit(decision.subject)
    known = (name for u in game.units(unit.side) for m in u.models for name in powers_of(m))
    if not any(POWERS[name].discipline == DIVINATION for name in known):
        yield Answer(DIVINATION)
    for psyker in untaught(game, unit)[:1]:
        disciplines = [
            o.key for o in decision.menu() if o.key not in POWERS and o.key != DIVINATION
        ]
        risks = (game.adjusted(PerilsRisk(unit, psyker, name)) for name in disciplines)
        yield from (Answer(risk.discipline) for risk in risks if risk.on == "sixes")
        yield Answer(DIVINATION)
