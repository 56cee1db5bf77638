"""Where a unit that holds ground would best stand: for its fire, its cover and its safety."""

import numpy as np
import shapely

from engine.bots.squads.errands import is_brawler, pace_of
from engine.bots.squads.odds import Odds
from engine.core.advice import Goal
from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.squads.charge_reach import TERRAIN_PENALTY
from engine.rules.squads.contact import is_locked, nearest_first
from engine.rules.squads.ground import danger_to, ground_of, lies_on
from engine.rules.squads.sight import BEHIND_A_WALL
from engine.table.crowds import Crowd, Mask, Numbers, Spots, distances, point_of, rings
from engine.table.geometry import Inches, Point

ENEMIES_CONSIDERED = 5
CHARGES = (2, 7, 12), (1.0, 0.58, 0.0)
"""Inches to go, and the chance of a charge covering them."""
DREAD = 0.4
"""How much a loss in the enemy's next charge counts, against harm done by fire now."""
# Each of these is a share of the unit's own worth.
IN_COVER = 0.05
IN_DANGER = 0.15
ASTRIDE_A_WALL = 0.08
FOR_EACH_INCH_ASTRAY = 0.05
FOR_EACH_INCH_OF_CROWDING = 0.05
FOR_EACH_INCH_OUT_OF_THE_FIGHT = 0.02
WORTH_THE_BOTHER = 0.03


def girth(unit: Unit) -> Inches:
    """From its middle to the outside of a usual model."""
    return float(distances(unit.crowd.centres, unit.centre).mean()) + unit.models[-1].disc.radius


def in_cover(game: Game, spots: Spots, room: Inches, threat: Point) -> Mask:
    """Whether a squad on each spot would be among ruins or trees, or close behind a wall."""
    ground = ground_of(game)
    ahead = (np.array(threat) - spots) / np.maximum(distances(spots, threat), 1)[:, None]
    looks = shapely.linestrings(np.stack((spots, spots + ahead * (room + BEHIND_A_WALL)), axis=1))
    return np.asarray(shapely.intersects(ground.difficult.geometry, looks))


def open_lines(game: Game, eyes: Spots, marks: Spots) -> Mask:
    """For each eye and each mark, whether no ruin stands between them."""
    ends = np.stack(np.broadcast_arrays(eyes[:, None], marks[None]), axis=2)
    lines, seen = shapely.linestrings(ends), np.ones(ends.shape[:2], dtype=bool)
    for ruin in (ruin.geometry for ruin in ground_of(game).ruins):
        near, far = (np.asarray(shapely.intersects_xy(ruin, *spots.T)) for spots in (eyes, marks))
        seen &= near[:, None] | far | ~shapely.intersects(ruin, lines)
    return seen


def comfort(game: Game, unit: Unit, spots: Spots, goal: Goal | None, room: Inches) -> Numbers:
    """What counts against each spot, whoever attacks, as a share of the unit's worth."""
    friends = Crowd.joined([friend.crowd for friend in game.friends(unit)])
    corner = np.array((game.table.width, game.table.depth))
    space = np.minimum(friends.clearance(spots, 0), np.minimum(spots, corner - spots).min(axis=1))
    score: Numbers = np.zeros(len(spots))
    score -= ASTRIDE_A_WALL * lies_on(ground_of(game).barriers, spots, room)
    score -= FOR_EACH_INCH_OF_CROWDING * np.maximum(room - space, 0)
    for area in danger_to(game, unit):
        score -= IN_DANGER * lies_on(area, spots, room)
    if goal is not None:
        score -= FOR_EACH_INCH_ASTRAY * np.maximum(distances(spots, goal.at) - goal.within, 0)
    return score


def _fire(odds: Odds, unit: Unit, enemy: Unit, gaps: Numbers) -> Numbers:
    """The points that it would destroy from each spot. The first is where it stands."""
    wounds = np.zeros(len(gaps))
    for number, guns in (*odds.gunners(unit, enemy), *odds.witchfires(unit, enemy)):
        gun = max(guns, key=lambda gun: (gun.reach, odds.shot(gun, enemy)))
        far, near = gun.shots(gun.reach), gun.shots(0)
        shots = far * (gaps <= gun.reach) + (near - far) * (gaps <= gun.reach / 2)
        wounds[0] += number * shots[0] * odds.shot(gun, enemy)
        wounds[1:] += number * shots[1:] * odds.shot(gun, enemy, has_moved=True)
    hide = odds.hide(enemy)
    return np.minimum(wounds / hide.wounds, 1) * hide.worth


def _peril(odds: Odds, unit: Unit, enemy: Unit, gaps: Numbers) -> Numbers:
    """The points that it would lose on each spot to the enemy's next charge."""
    game = odds.game
    chances = np.interp(gaps - pace_of(game, enemy), *CHARGES)
    if not (chances.any() and is_brawler(game, enemy)):
        return np.zeros(len(gaps))
    return np.asarray(chances * odds.hide(unit).cost_of(odds.blows(enemy, unit, charges=True)))


def better_places(odds: Odds, unit: Unit, goal: Goal | None, reach: Inches) -> list[Point]:
    """Those within reach that are worth moving to, the best first."""
    game, room, worth = odds.game, girth(unit), max(odds.hide(unit).worth, 1)
    spots = np.concatenate(([unit.centre], rings(unit.centre, (reach / 2, reach), 8)))
    if goal is not None:
        away = distances(spots, goal.at)
        spots = spots[away <= max(away[0], goal.within)]
    scores = worth * comfort(game, unit, spots, goal, room)
    free = (e for e in nearest_first(unit, game.enemies(unit)) if not is_locked(game, e))
    if enemies := [enemy for _, enemy in zip(range(ENEMIES_CONSIDERED), free, strict=False)]:
        seen = open_lines(game, spots, np.array([enemy.centre for enemy in enemies])).T
        gaps = [enemy.crowd.clearance(spots, 0) for enemy in enemies]
        covered = in_cover(game, spots, room, enemies[0].centre)
        hindrance = TERRAIN_PENALTY * covered - room
        pairs = list(zip(enemies, gaps, strict=True))
        fire = (seen * [_fire(odds, unit, enemy, gap) for enemy, gap in pairs]).max(axis=0)
        peril = np.sum([_peril(odds, unit, enemy, gap + hindrance) for enemy, gap in pairs], axis=0)
        scores += fire + worth * IN_COVER * covered - DREAD * np.minimum(peril, worth)
        if goal is None and not fire.any() and any(odds.can_hurt(unit, e) for e in enemies):
            scores -= worth * FOR_EACH_INCH_OUT_OF_THE_FIGHT * gaps[0]
    order = np.argsort(-scores, kind="stable")
    return [point_of(spots[i]) for i in order if scores[i] > scores[0] + worth * WORTH_THE_BOTHER]
