"""How the computer leads the Daemons."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.api import (
    Advice,
    Answer,
    Decision,
    Entry,
    Game,
    Module,
    Offer,
    Troop,
    TroopType,
    UnitId,
)
from engine.api.squads import BROTHERHOOD, NURGLE, PSYKER, SLAANESH, ConjuredWorth, Odds

from .books import defenders, horde
from .edges import EDGE_PAIRS, middle_of
from .hallowed_ground import value_of
from .rounds import SHUFFLES
from .wave_table import KINDS, pool_of
from .waves import SURVIVES_A_PULSE
from .weakening import Weakened

attacking = Module("horde_advice")

LENGTH_BY_LOT = (4, 5, 5, 6, 6, 6)
"""More waves wear the garrison down further than a bigger last one does."""
SWIFT = (TroopType.WAR_BEAST, TroopType.CAVALRY, TroopType.JETBIKE)
GIFTS = {NURGLE: 1.4, SLAANESH: 1.3, PSYKER: 1.2}
"""What cover, speed and powers each do for a Daemon."""
FOR_SPEED = 1.5
FOR_ANOTHER = 0.6
"""What a kind counts for each time that the wave already has it."""
MOST_OF_A_KIND = 0.5
"""Of the rolls that could bring it. Swarms alone would do better, and make a dull game."""
FOR_AN_ANSWER = 3
"""What a kind counts for if it can hurt a unit that nothing else in the wave can."""
FOR_A_COVEN = 3
"""The merit of a brotherhood's powers, which are the same however few share them."""
WORTH_SUMMONING = 10
"""The least merit for which a Daemon is called up, since its death will count against the wave."""


@attacking.advises("eidolan.secret-length")
def keep_them_guessing(game: Game, decision: Decision) -> Advice:
    """The shuffle of the choices is its secret die. A reasoned choice could be reasoned out."""
    shuffle = tuple(int(offer.key) for offer in decision.menu())
    yield Answer(str(LENGTH_BY_LOT[SHUFFLES.index(shuffle)]))


def merit_of(game: Game, troop: Troop) -> float:
    """Its blows and its staying power, for each point that its death adds to the banishment."""
    profile, traits = troop.profile, game.rules.traits(troop)
    merit = (profile.attacks * profile.strength * profile.wounds * profile.toughness) ** 0.5
    merit *= FOR_SPEED if troop.type in SWIFT else 1
    for gift, gain in GIFTS.items():
        merit *= gain if gift in traits else 1
    return float(merit * min(profile.leadership / SURVIVES_A_PULSE, 1) ** 2 / value_of(troop))


@attacking.adjusts(ConjuredWorth)
def only_the_sturdy(game: Game, boon: ConjuredWorth) -> ConjuredWorth:
    is_a_liability = boon.side == horde(game) and merit_of(game, boon.troop) < WORTH_SUMMONING
    return replace(boon, points=0) if is_a_liability else boon


def _weakest_edges(game: Game) -> str:
    """The two that face least of the garrison."""
    guard = dict.fromkeys((edge for pair in EDGE_PAIRS.values() for edge in pair), 0.0)
    for unit in defenders(game):
        for edge in guard:
            points = sum(model.troop.points for model in unit.models)
            guard[edge] += points / max(unit.centre.distance(middle_of(game, edge)), 1) ** 2
    return min(EDGE_PAIRS, key=lambda pair: sum(guard[edge] for edge in EDGE_PAIRS[pair]))


class Recruit(NamedTuple):
    merit: float
    prey: tuple[UnitId, ...]
    """The defenders that it can hurt, even in reach of the nexus."""
    is_coven: bool


def _recruit(game: Game, entry: Entry) -> Recruit:
    """Its merit counts only against the share of the garrison that it can hurt."""
    one = game.setup.raise_unit(UnitId(entry.name), horde(game), entry)
    one, odds, foes = one.changed(statuses=(Weakened(),)), Odds(game), defenders(game)
    prey = [foe for foe in foes if odds.can_hurt(one, foe)]
    share = sum(len(foe.models) for foe in prey) / max(sum(len(foe.models) for foe in foes), 1)
    merit = merit_of(game, entry.troop) * share
    return Recruit(merit, tuple(foe.id for foe in prey), game.has_rule(one, BROTHERHOOD))


def _recruits(game: Game) -> dict[str, Recruit]:
    return {name: _recruit(game, e) for kind in KINDS for name, e in pool_of(game, kind).items()}


def _mixed_wave(game: Game, rolls: list[tuple[int, list[Offer]]]) -> list[Offer]:
    """One of the choices for each roll, in turn. Each comes with the total of its dice."""
    recruits, wave = game.worked_out(_recruits), list[Offer]()
    chances = Counter(offer.label for _, choices in rolls for offer in choices)

    def appeal(size: int, offer: Offer) -> tuple[bool, float]:
        merit, prey, is_coven = recruits[offer.label]
        merit += FOR_A_COVEN * is_coven / max(size, 1)
        times = sum(other.label == offer.label for other in wave)
        answered = {foe for other in wave for foe in recruits[other.label].prey}
        merit *= FOR_AN_ANSWER if wave and not answered.issuperset(prey) else 1
        has_room = times < MOST_OF_A_KIND * chances[offer.label]
        return has_room and merit > 0, merit * FOR_ANOTHER**times

    for size, choices in rolls:
        wave.append(max(choices, key=partial(appeal, size)))
    return wave


@attacking.advises("eidolan.wave")
def choose_the_wave(game: Game, decision: Decision) -> Advice:
    """The largest rolls get the best Daemons."""
    if decision.report is None:
        return
    rows, (edges,) = (section.rows for section in decision.report.sections)
    buttons, pair = {offer.key: offer for offer in decision.menu()}, _weakest_edges(game)
    wanted = [buttons[key] for key in edges.offers if buttons[key].label == pair]
    rolls = [(sum(row.dice), [buttons[key] for key in row.offers]) for row in rows]
    wanted += _mixed_wave(game, sorted(rolls, key=lambda roll: -roll[0]))
    yield next((offer.answer() for offer in wanted if not offer.is_chosen), Answer("done"))
