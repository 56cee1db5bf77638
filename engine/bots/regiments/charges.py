"""Which charges to declare, and how to meet the enemy's."""

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from engine.bots.regiments.fights import chance_to_fail, chance_to_roll
from engine.bots.regiments.objectives import posts_of
from engine.bots.regiments.positions import ROUGH_RIDE
from engine.bots.regiments.survey import Piece, Survey
from engine.bots.regiments.ways import bad_going
from engine.core.advice import Advice, Goal, goals_of
from engine.core.asks import Target
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.regiments.charge_reach import LEEWAY, charge_bar, charge_range, roll_needed
from engine.rules.regiments.contact import side_struck
from engine.rules.regiments.queries import RunningDice
from engine.rules.regiments.status import Declared
from engine.table.formations import Arc
from engine.table.geometry import Inches
from engine.table.paths import run_to_edge

charges = Module("charge_tactics")

LEAST_CHANCE = 0.25
STUMBLE = 0.1
"""The share of its worth that a unit wastes by a failed charge."""
HURRIED = 0.67
"""What is left of a volley that is loosed at chargers."""
KEENNESS = 0.03
"""The share of its worth that a unit will risk to get to grips."""
DISORDER = 0.3
"""The share of its worth that a unit wastes by fleeing, even if it rallies."""
DESERTION = 0.3
"""The same, by giving up a goal."""
AT_ITS_POST = 3
USUAL_FLIGHT = 7
WING: Inches = 72
"""On a wider table than this, charges are weighed one such stretch at a time."""


class Charge(NamedTuple):
    unit: Piece
    target: Piece
    side: Arc
    chance: float


def _chance(game: Game, piece: Piece, target: Piece) -> float:
    charge = charge_range(game, piece.unit, target.unit)
    return chance_to_roll(charge.dice, max(roll_needed(charge), 0))


def _chance_of_a_clear_run(piece: Piece, target: Piece) -> float:
    """A friend who has declared a charge stays in the way if he falls short."""
    survey, box, chance = piece.survey, piece.box, 1.0
    for friend in survey.near(piece.unit.outline, piece.reach):
        if friend is not piece and (declared := friend.unit.status(Declared)) is not None:
            is_ahead = box.is_short_of(friend.box) and not declared.rolled
            if is_ahead and friend.box.is_across(box.centre, target.box.centre, box.half_width):
                chance *= _chance(survey.game, friend, survey.piece(declared.target))
    return chance


def _charges_of(survey: Survey, piece: Piece) -> Iterator[Charge]:
    for target in piece.enemies_within(piece.reach + LEEWAY):
        gap = piece.box.gap(target.box)
        if gap <= piece.reach and piece.box.faces(target.box) and target.may_be_charged:
            chance = _chance(survey.game, piece, target) * _chance_of_a_clear_run(piece, target)
            if chance >= (LEAST_CHANCE if survey.rounds_left > 2 else 0.01):
                yield Charge(piece, target, side_struck(piece.unit, target.unit), chance)


def _under_way(survey: Survey, targets: Collection[UnitId]) -> list[Charge]:
    found = []
    for unit in survey.game.units(survey.side):
        declared = unit.status(Declared)
        if declared and not declared.rolled and declared.target in targets:
            piece, target = survey.piece(unit.id), survey.piece(declared.target)
            chance = _chance(survey.game, piece, target)
            found.append(Charge(piece, target, side_struck(piece.unit, target.unit), chance))
    return found


def _met_with_fire(survey: Survey, charge: Charge) -> float:
    """The points that a volley at the chargers would take, if the target can give one."""
    piece, target = charge.unit, charge.target
    if not target.reach or not target.range or charge.side is not Arc.FRONT:
        return 0.0
    volleys = survey.volleys(target, piece, min(piece.box.gap(target.box), target.range))
    return HURRIED * max(volleys, default=(0.0,))[0]


def _forgone(survey: Survey, charge: Charge) -> float:
    """What a unit gives up by declaring: its shooting, its move if it falls short, and falls."""
    piece = charge.unit
    shots = survey.volleys(piece, charge.target, piece.box.gap(charge.target.box))
    stumble = STUMBLE * (1 - charge.chance) * (survey.rounds_left > 2)
    rough = survey.boxes_near(piece.unit.outline, piece.reach, *bad_going(survey.game, piece.unit))
    falls = ROUGH_RIDE * any(b.is_across(piece.box.centre, charge.target.box.centre) for b in rough)
    lost = max(shots, default=(0.0,))[0] + (1 - charge.chance) * _met_with_fire(survey, charge)
    return lost + (stumble + falls - KEENNESS) * piece.worth


def _gain(survey: Survey, charge: Charge, partner: Charge | None) -> float:
    """What it adds, if another has charged the same target."""
    alone = survey.gain(charge.unit, charge.target, charge.side)
    if partner is not None and charge.target.is_fleeing:
        alone *= 1 - partner.chance
    elif partner is not None:
        pair = [(partner.unit, partner.side), (charge.unit, charge.side)]
        added = survey.fight(pair, charge.target) - survey.fight(pair[:1], charge.target)
        alone += partner.chance * (added - alone)
    return charge.chance * alone - _forgone(survey, charge)


def _ranked(survey: Survey, open_charges: list[Charge]) -> list[tuple[float, Charge]]:
    """A charge that is poor alone counts for its half of a good pair."""
    targets = {charge.target.unit.id for charge in open_charges}
    partners = {charge.target: charge for charge in _under_way(survey, targets)}
    gains = {c: _gain(survey, c, partners.get(c.target)) for c in open_charges}
    best = dict(gains)
    for pair in combinations(open_charges, 2):
        if pair[0].target is pair[1].target and pair[0].target not in partners:
            first, second = sorted(pair, key=lambda charge: -gains[charge])
            added = _gain(survey, second, first)
            elsewhere = max(gain for c, gain in gains.items() if c.unit is second.unit)
            if added > max(elsewhere, 0):
                best[first] = max(best[first], (gains[first] + added) / 2)
    return sorted(((gain, charge) for charge, gain in best.items()), key=lambda each: -each[0])


def _wings(army: list[Unit]) -> list[list[Unit]]:
    """From west to east and round again, starting with the last in which a charge is declared."""
    wings: dict[float, list[Unit]] = {}
    for unit in army:
        wings.setdefault(unit.centre.x // WING, []).append(unit)
    begun = max((unit.centre.x // WING for unit in army if unit.has(Declared)), default=0)
    return [wings[wing] for wing in sorted(wings, key=lambda wing: (wing < begun, wing))]


def _is_on_its_way(charge: Charge, post: Goal | None) -> bool:
    """One that is in a hurry fights only those who stand between it and its goal."""
    if post is None or not post.presses(charge.unit.unit):
        return True
    here, there = charge.unit.box.centre, charge.target.box.centre
    detour = here.distance(there) + there.distance(post.at) - here.distance(post.at)
    return detour <= post.within + charge.target.box.half_width


def _open_charges(survey: Survey, wing: list[Unit]) -> list[Charge]:
    free = (survey.piece(unit.id) for unit in wing if not unit.has(Declared))
    posts = posts_of(survey)
    charges = (
        [c for c in _charges_of(survey, piece) if _is_on_its_way(c, posts.get(piece.unit.id))]
        for piece in free
        if piece.reach
    )
    allowed = (own for own in charges if own and charge_bar(survey.game, own[0].unit.unit) is None)
    return [charge for own in allowed for charge in own]


@charges.advises("regiments.declare-charge")
def charge_when_it_pays(game: Game, decision: Decision) -> Advice:
    survey, poor = Survey(game, decision.side), list[Answer]()
    for wing in _wings(game.units(decision.side)):
        possible = _open_charges(survey, wing)
        yield None
        for gain, charge in _ranked(survey, possible):
            answer = Answer("charge", charge.unit.unit.id, charge.target.unit.id)
            if gain > 0:
                yield answer
            else:
                poor.append(answer)
    yield from (Answer("done"), *poor)


@charges.advises("regiments.flee-reaction")
def turn_on_a_better_target(game: Game, decision: Decision) -> Advice:
    offer = decision.offer("redirect", decision.subject)
    if decision.subject is None or offer is None or not isinstance(offer.ask, Target):
        return
    survey = Survey(game, decision.side)
    options = _charges_of(survey, survey.piece(decision.subject))
    for charge in sorted(options, key=lambda charge: -_gain(survey, charge, None)):
        if charge.target.unit.id not in offer.ask.candidates or _gain(survey, charge, None) <= 0:
            break
        yield offer.answer(charge.target.unit.id)
    yield Answer("keep")


def _cost_of_flight(survey: Survey, piece: Piece, chargers: list[Charge]) -> float:
    game, unit = survey.game, piece.unit
    gaps = [(charge.unit, charge.unit.box.gap(piece.box)) for charge in chargers]
    caught = max(charger.chance_to_reach(gap + USUAL_FLIGHT - 1) for charger, gap in gaps)
    way = chargers[-1].unit.box.centre.bearing(unit.centre)
    room = round(run_to_edge(unit.outline, way, game.table))
    off_the_table = chance_to_roll(game.adjusted(RunningDice(unit)).dice, max(room, 0))
    runs_on = chance_to_fail(piece.fighter.leadership) * (survey.rounds_left > 1)
    lost = 1 - (1 - caught) * (1 - off_the_table) * (1 - runs_on) * (1 - DISORDER)
    goals = goals_of(game, unit.side)
    is_posted = any(goal.at.distance(unit.centre) <= goal.within + AT_ITS_POST for goal in goals)
    return piece.worth * (lost + DESERTION * is_posted)


@charges.advises("regiments.charge-reactions")
def flee_only_from_ruin(game: Game, decision: Decision) -> Advice:
    stand = Answer("shoot"), Answer("hold")
    if decision.subject is None or decision.offer("flee") is None:
        return
    survey = Survey(game, game.opponent(decision.side))
    piece = survey.piece(decision.subject)
    chargers = _under_way(survey, [decision.subject])
    if chargers:
        loss = survey.fight([(charge.unit, charge.side) for charge in chargers], piece)
        if max(c.chance for c in chargers) * loss > _cost_of_flight(survey, piece, chargers):
            yield Answer("flee")
    yield from (*stand, Answer("flee"))
