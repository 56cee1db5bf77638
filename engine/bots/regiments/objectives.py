"""What each unit is about this turn: a goal to hold, or an enemy to go for."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.regiments.survey import HORIZON, Piece, Survey
from engine.core.advice import Goal, goals_of
from engine.core.units import Unit, UnitId
from engine.rules.regiments.engagement import contacts
from engine.table.formations import Arc
from engine.table.geometry import Degrees, Inches, Point
from engine.table.terrain import Terrain

PREY_IN_MIND = 4
HUNGER = 0.25
"""The share of its own worth by which any enemy draws a unit, whatever the odds."""
RUN_UP: Inches = 5
"""How far out from a flank a unit lines up to charge it."""
CLOSE: Inches = 4
FAST: Inches = 7
STRIDE: Inches = 6
TURNING = 4
"""A radian of turn is as bad as going this many times half a unit's width further."""
SPELL_RANGE: Inches = 18
IN_RANGE = 0.8
REMNANT = 0.25
"""A unit with no more than this share of its models left has more to lose than to give."""
SHELTER: Inches = 3
"""How far behind a friend the weak keep."""
OUT_OF_REACH = 0.3
"""What is left of the draw of an enemy that is fleeing, or may not be charged."""
SHOOTER = 0.04
"""A unit whose volley earns this share of its own worth would rather shoot than fight."""


class Objective(NamedTuple):
    at: Point
    within: Inches
    """From the unit's middle."""
    enemy: Piece | None
    """The one to face."""
    is_goal: bool = False
    facing: Degrees | None = None
    """The way to face, if not at that enemy."""

    @property
    def watch(self) -> Point | None:
        if self.facing is not None:
            return self.at.towards(self.facing, HORIZON)
        return None if self.enemy is None else self.enemy.box.centre


def share_out(
    goals: Sequence[Goal], units: Sequence[tuple[UnitId, Point, float]]
) -> dict[UnitId, Goal]:
    """Each goal takes those named for it, and then the nearest until it has its worth."""
    posts = {unit: goal for goal in reversed(goals) for unit in goal.units}
    wanted = {goal: goal.worth for goal in goals if not goal.units}
    pairs = (
        (at.distance(goal.at), unit, worth, goal) for unit, at, worth in units for goal in wanted
    )
    for _, unit, worth, goal in sorted(pairs, key=lambda pair: pair[0]):
        if unit not in posts and wanted[goal] > 0:
            posts[unit] = goal
            wanted[goal] -= worth
    return posts


def posts_of(survey: Survey) -> dict[UnitId, Goal]:
    """With no enemy on the table, those left over go to the nearest goal."""
    if not (goals := goals_of(survey.game, survey.side)):
        return {}
    free = [piece for piece in survey.ours if not piece.is_machine and not piece.is_fleeing]
    posts = share_out(goals, [(piece.unit.id, piece.box.centre, piece.worth) for piece in free])
    for piece in free if not survey.theirs else ():
        posts.setdefault(piece.unit.id, min(goals, key=lambda g: g.at.distance(piece.box.centre)))
    return posts


def would_rather_shoot(survey: Survey, piece: Piece) -> bool:
    if not piece.range or piece.is_machine:
        return piece.is_machine
    marks = (survey.piece(unit.id) for unit in survey.game.enemies(piece.unit)[:PREY_IN_MIND])
    shots = (gain for mark in marks for gain, _ in survey.volleys(piece, mark, piece.range / 2))
    return max(shots, default=0.0) >= SHOOTER * piece.worth


def _off_the_flank(piece: Piece, prey: Piece) -> tuple[Point, Arc]:
    out = prey.box.half_width + RUN_UP + piece.box.half_depth
    sides = (prey.box.point(-out, 0), Arc.LEFT), (prey.box.point(out, 0), Arc.RIGHT)
    return min(sides, key=lambda side: side[0].distance(piece.box.centre))


def _way_to(piece: Piece, gap: Inches, enemy: Piece) -> Inches:
    return gap + TURNING * piece.box.half_width * piece.box.turn_to(enemy.box.centre)


def _detour(piece: Piece, spot: Point) -> Inches:
    """Roughly what it adds to go round the buildings in between."""
    box, gap = piece.box, piece.box.centre.distance(spot)
    houses = piece.survey.boxes_near(piece.unit.outline, gap, Terrain.BUILDING)
    between = (house for house in houses if house.is_across(box.centre, spot, box.half_width / 2))
    return sum(house.half_width + house.half_depth + 2 * box.half_width for house in between)


def _hunt(survey: Survey, piece: Piece, gap: Inches, prey: Piece) -> tuple[float, Objective]:
    """How strongly an enemy draws a unit, and where it should go to get at it."""
    side, pace = prey.box.side_towards(piece.box), piece.charge.movement
    gain = survey.gain(piece, prey, side)
    objective = Objective(prey.box.centre, CLOSE + piece.box.half_depth + prey.box.half_depth, prey)
    is_pinned = any(contact.side is Arc.FRONT for contact in contacts(prey.unit))
    if side is Arc.FRONT and (is_pinned or (gain < 0 and pace >= FAST and gap < 2 * pace)):
        spot, flank = _off_the_flank(piece, prey)
        if survey.game.table.shape.holds(spot):
            gain, gap = survey.gain(piece, prey, flank), spot.distance(piece.box.centre) + RUN_UP
            objective = Objective(spot, 1.0, prey)
    gap = _way_to(piece, gap, prey) + _detour(piece, objective.at)
    hunger, is_elusive = HUNGER * piece.worth, prey.is_fleeing or not prey.may_be_charged
    draw = hunger + gain if gain > 0 else hunger * hunger / (hunger - gain + 1)
    return draw / (gap + STRIDE) ** 2 * (OUT_OF_REACH if is_elusive else 1.0), objective


def _is_remnant(unit: Unit) -> bool:
    return not unit.is_character and len(unit.models) <= REMNANT * unit.size


def _shelter(piece: Piece, foe: Piece) -> Objective | None:
    """Behind the nearest regiment that is still sound, and not fighting."""
    here, table = piece.box.centre, piece.game.table
    spots = (
        friend.box.centre.towards(
            foe.box.centre.bearing(friend.box.centre),
            friend.box.half_depth + SHELTER + piece.box.half_depth,
        )
        for friend in piece.survey.near(piece.unit.outline, SPELL_RANGE)
        if friend.unit.side == piece.unit.side and friend.reach and friend is not piece
        if friend.unit.size > 1 and not _is_remnant(friend.unit)
    )
    spot = min(filter(table.shape.holds, spots), key=here.distance, default=None)
    return None if spot is None else Objective(spot, SHELTER / 2, foe, is_goal=True)


def holding_ground(piece: Piece) -> Objective:
    standing = (enemy for _, enemy in piece.enemies if not enemy.is_fleeing)
    return Objective(piece.box.centre, CLOSE, next(standing, None))


def objective_of(survey: Survey, piece: Piece, post: Goal | None) -> Objective | None:
    enemies = piece.enemies
    standing = [pair for pair in enemies if not pair[1].is_fleeing] or enemies
    if post is not None:
        foe = min(standing, key=lambda e: e[0] + e[1].box.centre.distance(post.at), default=None)
        return Objective(post.at, post.within, None if foe is None else foe[1], True, post.facing)
    if not enemies:
        return None
    if would_rather_shoot(survey, piece):
        _, mark = min(standing, key=lambda pair: (pair[1].is_engaged, _way_to(piece, *pair)))
        return Objective(mark.box.centre, piece.range * IN_RANGE, mark)
    nearest = standing[0][1]
    if piece.unit.is_character and piece.unit.troop.wizard is not None:
        return _shelter(piece, nearest) or Objective(nearest.box.centre, SPELL_RANGE, nearest)
    hunts = (_hunt(survey, piece, gap, prey) for gap, prey in enemies[:PREY_IN_MIND])
    _, hunt = max(hunts, key=lambda hunt: hunt[0])
    if _is_remnant(piece.unit) and hunt.enemy and survey.gain(piece, hunt.enemy) <= 0:
        return _shelter(piece, nearest) or holding_ground(piece)
    return hunt
