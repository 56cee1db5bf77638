"""How much a unit likes a place, in points: its progress, its prospects and its peril there."""

from math import radians

from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fire import must_stand_to_shoot
from engine.bots.regiments.objectives import Objective
from engine.bots.regiments.steps import Step
from engine.bots.regiments.survey import Piece
from engine.bots.regiments.ways import Way, bad_going
from engine.rules.regiments.hazards import OBSTACLES
from engine.rules.regiments.queries import Pace
from engine.table.geometry import Inches, turn_between
from engine.table.lazy import cached_property
from engine.table.terrain import Terrain

URGE = 0.02
"""The share of its worth that a unit gives for an inch of progress."""
HEED = 0.06
"""The same, for a radian less to turn."""
SQUARE_ENOUGH = 0.12
"""Radians."""
NEAR_ENOUGH: Inches = 1
ARRIVING: Inches = 3
"""Over these last inches a unit thinks less of its way, and more of how it will face."""
A_REFORM = 1.5
"""The effort of the worst turn that can be left until it arrives."""
CAUTION, DARING = 0.5, 0.33
"""What a threat counts for, when ahead and when not. The enemy may have a better charge to make."""
WORST_LOSS = 0.7
"""The share of its worth that a unit fears to lose, since it might flee instead."""
HOPE = 0.45
"""The enemy moves before a charge can be made."""
ENEMIES_IN_MIND = 4
LONG_ODDS: Inches = 2
"""The last inches of a charge's reach, which are too seldom made to plan for."""
MOVED_AND_FIRED = 0.65
ROUGH_RIDE = 0.12
"""The share of its worth that a unit loses by marching over dangerous ground."""
LANE: Inches = 9
IN_THE_WAY = 0.04
"""The share of a friend's worth that is lost by standing before it."""
SHUFFLING: Inches = 2.5
"""The progress that a step back or sideways must be worth, for the turn that it takes."""
OUT_OF_LINE = 1.5
"""Times the urge, for each inch that a unit is ahead of the line."""


class Outlook:
    """One unit's view of the places that it could go to."""

    def __init__(
        self, piece: Piece, objective: Objective, way: Way, pace: Pace, urge: float
    ) -> None:
        self.survey = survey = piece.survey
        self.piece, self.objective, self.way, self.pace = piece, objective, way, pace
        self.urge = urge * URGE * piece.worth
        self.within = objective.within if way.end == objective.at else 0.0
        self.keep_back: Inches = 0.0
        """From the enemy that it faces, so as not to outrun its army."""
        near, stride = piece.enemies, 2 * pace.inches - LONG_ODDS
        self._threats = [e for gap, e in near if e.reach and gap < stride + e.reach]
        self._prey = [e for gap, e in near if gap < stride + piece.reach and e.may_be_charged]
        self._threats = self._threats[: ENEMIES_IN_MIND * (survey.rounds_left > 1)]
        self._prey = self._prey[: ENEMIES_IN_MIND * (survey.rounds_left > 2 and bool(piece.reach))]
        in_range = (e for gap, e in near if gap < piece.range + stride and not e.is_engaged)
        self._marks = list(in_range)[:2] if piece.range else []
        self._lanes = self._lanes_to_leave_open()
        hazards = bad_going(survey.game, piece.unit)
        hazards += OBSTACLES * (Terrain.WOOD in hazards)
        rough = survey.boxes_near(piece.unit.outline, 2 * pace.inches, *hazards)
        self._hazards = [box for box in rough if box.gap(piece.box) < 2 * pace.inches]

    def _lanes_to_leave_open(self) -> list[tuple[Box, float]]:
        """The ground before shooters, and before friends whose way it is not in already."""
        piece, here, lanes = self.piece, self.piece.box, []
        for friend in self.survey.near(piece.unit.outline, 2 * (LANE + self.pace.inches)):
            is_free = not friend.is_engaged and not friend.is_fleeing
            if friend.unit.side == piece.unit.side and friend is not piece and is_free:
                gap = here.gap(lane := friend.box.reaching(LANE))
                if gap < self.pace.inches and (gap > 0 or friend.range):
                    lanes.append((lane, IN_THE_WAY * friend.worth))
        return lanes

    def _peril(self, box: Box) -> float:
        """The worst charge that it would face, and a little for each of the others."""
        worst = total = 0.0
        for enemy in self._threats:
            if enemy.box.faces(box) and (gap := box.gap(enemy.box)) < enemy.reach - LONG_ODDS / 2:
                loss = self.survey.gain(enemy, self.piece, box.side_towards(enemy.box))
                if loss > 0:
                    loss = min(loss, WORST_LOSS * self.piece.worth) * enemy.chance_to_reach(gap)
                    worst, total = max(worst, loss), total + loss
        return (DARING if self.survey.must_press else CAUTION) * (3 * worst + total) / 4

    def _hope(self, box: Box) -> float:
        best, piece = 0.0, self.piece
        for enemy in self._prey:
            if box.faces(enemy.box) and (gap := box.gap(enemy.box)) < piece.reach - LONG_ODDS:
                gain = self.survey.gain(piece, enemy, enemy.box.side_towards(box))
                if enemy.reach and enemy.box.faces(box) and self.survey.gain(enemy, piece) > 0:
                    gain *= 1 - enemy.chance_to_reach(gap)
                best = max(best, gain * piece.chance_to_reach(gap))
        return HOPE * best

    def _fire(self, step: Step, has_moved: bool) -> float:
        is_too_fast = step.is_march and not self.pace.shoots_on_the_march
        if not self._marks or is_too_fast or step.order == "reform":
            return 0.0
        if has_moved and must_stand_to_shoot(self.piece.unit):
            return 0.0
        seen = (e for e in self._marks if step.box.faces(e.box))
        gains = (
            g for e in seen for g, _ in self.survey.volleys(self.piece, e, step.box.gap(e.box))
        )
        return max(gains, default=0.0) * (MOVED_AND_FIRED if has_moved else 1.0)

    def _awkwardness(self, box: Box, to_go: Inches) -> float:
        """Of the turns still to make: on to its way, and at the end of that to face the enemy."""
        watch = self.objective.watch
        on_the_way = min(to_go / ARRIVING, 1) if self.way.end == self.objective.at else 1
        facing = 0.0 if watch is None or on_the_way == 1 else _effort(box.turn_to(watch))
        going = _effort(box.turn_to(self.way.next_point(box))) + self._last_turn
        return on_the_way * going + (1 - on_the_way) * facing

    @cached_property
    def _last_turn(self) -> float:
        at, watch = self.objective.at, self.objective.watch
        if watch is None or at == watch:
            return 0.0
        turn = turn_between(self.piece.box.centre.bearing(at), at.bearing(watch))
        return min(_effort(radians(abs(turn))), A_REFORM)

    def _drive(self, box: Box, shuffles: bool = False) -> float:
        """Less than nothing: the way still to go, and the turns, of which a shuffle makes none."""
        to_go = max(self.way.length_from(box) - self.within, 0.0)
        turned = self.piece.box if shuffles else box
        awkwardness = self._awkwardness(turned, max(to_go - NEAR_ENOUGH, 0.0))
        if self.keep_back and (enemy := self.objective.enemy) is not None:
            to_go += OUT_OF_LINE * max(self.keep_back - box.gap(enemy.box), 0.0)
        return -self.urge * to_go - HEED * self.piece.worth * awkwardness

    def score(self, step: Step, has_moved: bool = True) -> float:
        box = step.box
        score = self._drive(box, step.shuffles) - SHUFFLING * self.urge * step.shuffles
        score += self._hope(box) + self._fire(step, has_moved) - self._peril(box)
        if step.is_march and any(not hazard.gap(step.lane) for hazard in self._hazards):
            score -= ROUGH_RIDE * self.piece.worth
        return score - sum(cost for lane, cost in self._lanes if lane.gap(box) < 1)


def _effort(turn: float) -> float:
    """Of a turn in radians. A small one costs nothing, and a large one more than its share."""
    turn = max(turn - SQUARE_ENOUGH, 0.0)
    return turn * (1 + turn)
