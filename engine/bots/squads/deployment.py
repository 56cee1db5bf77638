"""Coming onto the table: setting up in cover with a field of fire, and arriving by Deep Strike."""

from itertools import islice

import numpy as np

from engine.bots.squads.errands import is_brawler, postings
from engine.bots.squads.positions import IN_COVER, comfort, in_cover, open_lines
from engine.core.advice import Advice, Goal
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, Whereabouts
from engine.rules.squads.arrivals import Landing
from engine.rules.squads.deployment import Deploy
from engine.rules.squads.ground import ground_of
from engine.rules.squads.joining import is_lone_character
from engine.rules.squads.queries import Snares
from engine.rules.squads.shooting import longest_reach
from engine.rules.squads.traits import FLYING, has
from engine.table.crowds import distances, point_of, rings
from engine.table.geometry import Inches, Point

setting_up = Module("squad_setting_up")

SEARCH = (1.5, 3, 5, 8, 12)
"""Inches from its post, at which a unit looks for a better place."""
CHOICES = 3
LANDINGS_CONSIDERED = 12
APPROACHES: Inches = 20
"""From the middle of the table: the ring of ground that guns should cover."""
# Each of these is a share of the unit's own worth.
FOR_A_CLEAR_VIEW = 0.1
FOR_EACH_INCH_FROM_ITS_POST = 0.008


def _places(game: Game, unit: Unit, ask: Deploy, goal: Goal | None) -> list[Point]:
    post, radius = ask.zone.post or ask.zone.area.centre, unit.models[-1].disc.radius
    spots = np.concatenate(([post], rings(post, SEARCH, 8)))
    spots = spots[ask.allows(spots, radius)]
    room, facing = radius * len(unit.models) ** 0.5, ask.zone.facing
    threat = post.towards(unit.pose.facing if facing is None else facing, APPROACHES)
    scores = comfort(game, unit, spots, goal, room) + IN_COVER * in_cover(game, spots, room, threat)
    scores -= FOR_EACH_INCH_FROM_ITS_POST * distances(spots, post)
    if len(spots) and longest_reach(unit) and not is_brawler(game, unit):
        marks = rings(game.table.shape.centre, [APPROACHES], 12)
        scores += FOR_A_CLEAR_VIEW * open_lines(game, spots, marks).mean(axis=1)
    return [point_of(spots[index]) for index in np.argsort(-scores, kind="stable")[:CHOICES]]


@setting_up.advises()
def deploy(game: Game, decision: Decision) -> Advice:
    """The largest squads are placed first. Characters then go where their army list puts them."""
    if decision.default.offer != "deploy-all":
        return
    waiting = game.units(decision.side, Whereabouts.RESERVE)
    goals = postings(game, decision.side, [*game.units(decision.side), *waiting])
    for unit in sorted(waiting, key=lambda unit: -unit.size):
        offer = decision.offer("place", unit.id)
        if offer and isinstance(offer.ask, Deploy) and not is_lone_character(game, unit):
            for place in _places(game, unit, offer.ask, goals.get(unit.id)):
                yield offer.answer(unit.centred(place, offer.ask.zone.facing))
    yield Answer("deploy-all")


@setting_up.advises("squads.deep-strike")
def deep_strike(game: Game, decision: Decision) -> Advice:
    """With room to scatter and near the enemy, but not on ground that would hurt it."""
    offer = decision.offer("land")
    if offer is None or not isinstance(offer.ask, Landing):
        return
    unit = offer.ask.unit
    snares = game.adjusted(Snares(unit)).circles if has(game, unit, FLYING) else ()

    def is_risky(spot: Point) -> bool:
        is_snared = any(spot.distance(at) <= reach for at, reach in snares)
        return is_snared or ground_of(game).difficult.holds(spot)

    spots = islice(offer.ask.suggestions(None), LANDINGS_CONSIDERED)
    yield from map(offer.answer, sorted(spots, key=is_risky)[:CHOICES])
