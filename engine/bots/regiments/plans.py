"""Where each unit would like to go, as things stood when the side's moves began."""

from statistics import median

from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fire import must_stand_to_shoot
from engine.bots.regiments.objectives import (
    FAST,
    Objective,
    holding_ground,
    objective_of,
    posts_of,
    would_rather_shoot,
)
from engine.bots.regiments.positions import Outlook
from engine.bots.regiments.steps import Step, shuffles, steps_at_will, steps_in_ranks
from engine.bots.regiments.survey import HORIZON, Piece, Survey
from engine.bots.regiments.ways import Way, bad_going, by_land, round_the_corner
from engine.core.advice import Goal
from engine.core.game import Game
from engine.core.units import SideId, UnitId
from engine.rules.regiments.ground import pace_of
from engine.rules.regiments.movement import immobility
from engine.rules.regiments.queries import MayMarch
from engine.rules.regiments.sight import files_that_see, sees_spot
from engine.rules.regiments.special.mobility import FLY, all_have
from engine.table.formations import Arc
from engine.table.geometry import Inches
from engine.table.lazy import cached_property
from engine.table.terrain import Terrain

OUTGUNS = 1.6
"""A side with this many times the enemy's firepower lets him come to it, for a while."""
FIRE_THAT_TELLS = 0.04
"""The share of the enemy's worth that it must shoot down in a turn, for that to be worth while."""
ROUNDS_TO_CLOSE = 8
PATIENCE = 2
"""Turns."""
LOOK_AHEAD: Inches = 8
FAR_OFF: Inches = 19
SHARP_TURN = 0.9
"""Radians."""
DRESSED = 0.5
"""Far from the enemy, a unit whose prey is within this many radians keeps straight on in line."""
GOAL_URGE = 2.0
URGE_UNDER_FIRE = 1.6
LEAD_ON_THE_LINE: Inches = 3
OUTRIDES = 0.25
"""A fight that gains this share of a unit's worth is one to ride ahead of the line for."""
MARKS_IN_MIND = 3
WORTH_MOVING = 0.015
WORTH_MAKING_ROOM = 0.1
"""Shares of a unit's worth that a step must gain."""


class Plans:
    def __init__(self, game: Game, side: SideId) -> None:
        self.game, self.survey = game, Survey(game, side)
        self._steps: dict[UnitId, list[Step]] = {}
        self._eager: dict[UnitId, Outlook] = {}

    @cached_property
    def posts(self) -> dict[UnitId, Goal]:
        return posts_of(self.survey)

    @cached_property
    def order_of_march(self) -> list[Piece]:
        """Those nearest the enemy make room for the rest. Characters go last, to join a unit."""
        free = (p for p in self.survey.ours if not p.is_engaged and not p.is_fleeing)
        return sorted(free, key=lambda piece: (piece.unit.is_character, self._room(piece)))

    def _room(self, piece: Piece) -> Inches:
        return next((gap for gap, _ in piece.enemies), 0.0)

    def _firepower(self, shooters: list[Piece], targets: list[Piece]) -> float:
        marks = sorted(targets, key=lambda piece: -piece.worth)[:2]
        return sum(
            max((g for m in marks for g, _ in self.survey.volleys(s, m, s.range * 0.6)), default=0)
            for s in shooters
            if s.range
        )

    def _outguns(self, shooters: list[Piece], targets: list[Piece]) -> bool:
        fire = self._firepower(shooters, targets)
        tells = fire > FIRE_THAT_TELLS * sum(piece.worth for piece in targets)
        return tells and fire > OUTGUNS * self._firepower(targets, shooters)

    @cached_property
    def _is_outgunned(self) -> bool:
        return self._outguns(self.survey.theirs, self.survey.ours)

    @cached_property
    def holds_back(self) -> bool:
        """While its shooting is the better, and again once it has made its last charges."""
        survey = self.survey
        if survey.rounds_left <= 2:
            return True
        if survey.rounds_left <= ROUNDS_TO_CLOSE or self.game.state.turn > PATIENCE:
            return False
        return self._outguns(survey.ours, survey.theirs)

    def _is_raider(self, piece: Piece) -> bool:
        """It shoots on the move, so it has no need to wait for the enemy."""
        return bool(piece.range) and not must_stand_to_shoot(piece.unit)

    @cached_property
    def _line(self) -> Inches:
        """How far from the enemy the foot will be, when they have marched."""
        foot = (p for p in self.order_of_march if not p.range and p.charge.movement < FAST)
        gaps = [self._room(piece) - 2 * piece.charge.movement for piece in foot]
        return median(gaps) if gaps else 0.0

    def houses_near(self, piece: Piece, inches: Inches) -> list[Box]:
        return self.survey.boxes_near(piece.unit.outline, inches, Terrain.BUILDING)

    def has_a_target(self, piece: Piece) -> bool:
        """In range and in view, be it ever so dark."""
        game, unit = self.game, piece.unit
        least = unit.troop.artillery.minimum_range if unit.troop.artillery else 0.0
        marks = [
            enemy
            for gap, enemy in piece.enemies
            if least <= gap <= piece.range and not enemy.is_engaged
        ]
        if least or unit.is_indoors:
            return bool(marks)
        if piece.is_machine:
            return any(sees_spot(game, unit, mark.box.centre) for mark in marks)
        ahead = [mark for mark in marks if piece.box.faces(mark.box)][:MARKS_IN_MIND]
        return any(any(files_that_see(game, unit, mark.unit)) for mark in ahead)

    def _stands_to_shoot(self, piece: Piece) -> bool:
        if not piece.range or not would_rather_shoot(self.survey, piece):
            return False
        post = self.posts.get(piece.unit.id)
        if post is not None and post.presses(piece.unit) and not piece.is_machine:
            return False
        if piece.is_machine:
            is_out_of_range = self._room(piece) > piece.range + 2 * piece.charge.movement
            is_busy = any(enemy.is_engaged for enemy in self.survey.theirs)
            return is_busy or (bool(self.posts) and not is_out_of_range) or self.has_a_target(piece)
        if pace_of(self.game, piece.unit).shoots_on_the_march or self._is_outflanked(piece):
            return False
        return self.has_a_target(piece)

    def _is_outflanked(self, piece: Piece) -> bool:
        if (threat := self.survey.threat_to(piece)) is None:
            return False
        side = piece.box.side_towards(threat.box)
        return side is not Arc.FRONT and self.survey.gain(threat, piece, side) > piece.worth / 2

    def _in_the_way(self, piece: Piece, prey: Piece | None) -> list[Box]:
        """What will not move aside: buildings, combats, its prey and any shooters just ahead."""
        box, lane = piece.box, piece.box.reaching(LOOK_AHEAD)
        near, side = self.survey.near(piece.unit.outline, HORIZON), piece.unit.side
        rooted = [p.box for p in near if p.is_engaged or p is prey]
        shooters = (p for p in near if p.unit.side == side and p.range and p is not piece)
        ahead = (p for p in shooters if box.is_short_of(p.box) and lane.gap(p.box) < 1)
        rooted += [p.box for p in ahead if not self._is_raider(p) or self._stands_to_shoot(p)]
        return [*self.houses_near(piece, HORIZON), *rooted]

    def way(self, piece: Piece, objective: Objective) -> Way:
        """Bad ground is skirted only if that takes no sharp turn."""
        box, table = piece.box, self.game.table
        is_there = box.centre.distance(objective.at) < objective.within
        if is_there or all_have(self.game, piece.unit, FLY):
            return Way(objective.at, objective.at)
        onward = by_land(table, box, objective.at)
        is_far_off = not objective.is_goal and self._room(piece) > FAR_OFF
        if is_far_off and onward == objective.at and box.turn_to(onward) < DRESSED:
            onward = box.point(0, FAR_OFF)
        solids = self._in_the_way(piece, objective.enemy)
        kinds = bad_going(self.game, piece.unit)
        rough = [
            b for b in self.survey.boxes_near(piece.unit.outline, HORIZON, *kinds) if b.gap(box)
        ]
        skirting = round_the_corner(table, box, onward, (*solids, *rough))
        if not rough or box.turn_to(skirting.corner) < SHARP_TURN:
            return skirting
        return round_the_corner(table, box, onward, solids)

    def _outlook(self, piece: Piece, objective: Objective) -> Outlook:
        survey, enemy = self.survey, objective.enemy
        urge = GOAL_URGE if objective.is_goal else URGE_UNDER_FIRE if self._is_outgunned else 1.0
        way, pace = self.way(piece, objective), pace_of(self.game, piece.unit)
        outlook = Outlook(piece, objective, way, pace, urge)
        if enemy is not None and not objective.is_goal and not piece.range:
            is_easy = survey.gain(piece, enemy) > OUTRIDES * piece.worth
            outlook.keep_back = 0.0 if is_easy else max(self._line - LEAD_ON_THE_LINE, 0.0)
        return outlook

    def _candidates(self, piece: Piece, outlook: Outlook) -> list[Step]:
        unit, pace, towards = piece.unit, outlook.pace, outlook.way.corner
        may_march, watch = self.game.allows(MayMarch(unit)), outlook.objective.watch
        wanted = unit.centre.distance(outlook.objective.at) - outlook.objective.within
        if pace.pivots:
            return list(steps_at_will(unit, pace, may_march, towards, wanted, watch))
        facing = unit.centre.bearing(watch or towards)
        return list(steps_in_ranks(unit, pace, may_march, towards, wanted, facing))

    def steps_for(self, piece: Piece) -> list[Step]:
        """Those that it likes better than standing still, the best first."""
        if (steps := self._steps.get(piece.unit.id)) is None:
            steps = self._steps[piece.unit.id] = self._ranked(piece)
        return steps

    def shuffles_for(self, piece: Piece) -> list[Step]:
        """The best first, if it has a step in mind that is worth losing a turn to make room for."""
        if (outlook := self._eager.get(piece.unit.id)) is None or outlook.pace.pivots:
            return []
        return sorted(shuffles(piece.unit, outlook.pace), key=outlook.score, reverse=True)

    def _ranked(self, piece: Piece) -> list[Step]:
        unit = piece.unit
        if immobility(self.game, unit) is not None or self._stands_to_shoot(piece):
            return []
        if (objective := objective_of(self.survey, piece, self.posts.get(unit.id))) is None:
            return []
        if self.holds_back and not objective.is_goal and not self._is_raider(piece):
            if self.survey.rounds_left <= 1 and not piece.range:
                return []
            objective = holding_ground(piece)
        outlook = self._outlook(piece, objective)
        if outlook.pace.inches <= 0:
            return []
        staying = Step("", unit.placement, piece.box, piece.box)
        bar = outlook.score(staying, has_moved=not piece.range or not self.has_a_target(piece))
        bar += WORTH_MOVING * piece.worth
        scored = ((outlook.score(step), step) for step in self._candidates(piece, outlook))
        better = sorted((pair for pair in scored if pair[0] > bar), key=lambda pair: -pair[0])
        if better and better[0][0] > bar + WORTH_MAKING_ROOM * piece.worth:
            self._eager[unit.id] = outlook
        return [step for _, step in better]
