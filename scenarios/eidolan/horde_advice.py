"""How the computer leads the Daemons."""

from dataclasses import replace

from engine.api import Advice, Answer, Decision, Game, Module, Troop, TroopType
from engine.api.squads import NURGLE, PSYKER, SLAANESH, ConjuredWorth

from .books import defenders, horde
from .edges import EDGE_PAIRS, middle_of
from .hallowed_ground import value_of
from .rounds import SHUFFLES
from .wave_table import KINDS, pool_of
from .waves import SURVIVES_A_PULSE

attacking = Module("horde_advice")

LENGTH_BY_LOT = (4, 5, 5, 6, 6, 6)
"""More waves wear the garrison down further than a bigger last one does."""
SWIFT = (TroopType.WAR_BEAST, TroopType.CAVALRY, TroopType.JETBIKE)
GIFTS = {NURGLE: 1.4, SLAANESH: 1.3, PSYKER: 1.2}
"""What cover, speed and powers each do for a Daemon."""
FOR_SPEED = 1.5
FOR_ANOTHER = 0.8
"""What a kind counts for each time that the wave already has it. A mixed wave has more answers."""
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


@attacking.advises("eidolan.wave")
def choose_the_wave(game: Game, decision: Decision) -> Advice:
    """The largest rolls get the best Daemons."""
    if decision.report is None:
        return
    wave, (edges,) = (section.rows for section in decision.report.sections)
    pool = {name: e.troop for kind in KINDS for name, e in pool_of(game, kind).items()}
    merits = {name: merit_of(game, troop) for name, troop in pool.items()}
    buttons, pair = {offer.key: offer for offer in decision.menu()}, _weakest_edges(game)
    wanted = [buttons[key] for key in edges.offers if buttons[key].label == pair]
    for row in sorted(wave, key=lambda row: -sum(row.dice)):
        wanted.append(max((buttons[key] for key in row.offers), key=lambda o: merits[o.label]))
        merits[wanted[-1].label] *= FOR_ANOTHER
    yield next((offer.answer() for offer in wanted if not offer.is_chosen), Answer("done"))
