"""Each unit shoots where it should do most harm."""

from engine.armies.troops import TroopType
from engine.bots.regiments.fire import range_of
from engine.bots.regiments.survey import CORNERS, Piece, Survey
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.regiments.queries import MayShoot
from engine.rules.regiments.status import HasShot
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

shooting = Module("shooting_tactics")

SCREENED = 0.4
"""What is left of a volley at a target whose middle is hidden."""
FUGITIVES = 0.5
MENACE = 1.3
"""For a target that shoots back, or is near enough to charge."""


def _appeal(target: Piece, gap: float) -> float:
    if target.is_fleeing:
        return FUGITIVES
    return MENACE if target.range or gap < target.reach else 1.0


def _is_screened(survey: Survey, shooter: Piece, target: Piece) -> bool:
    start, end = shooter.unit.pose.position, target.box.centre
    line = Shape.line(start, end)
    others = (p.box for p in survey.near(line, 1) if p is not shooter and p is not target)
    screens = (*others, *survey.boxes_near(line, 0, Terrain.BUILDING, Terrain.WOOD))
    return any(box.is_across(start, end) for box in screens)


def _is_armed(game: Game, unit: Unit) -> bool:
    return range_of(game, unit) > 0 or any(model.troop.missile for model in unit.characters)


def _longest_shot(shooter: Piece) -> float:
    weapons = (model.troop.missile for model in shooter.unit.characters)
    return max((shooter.range, *(weapon.range for weapon in weapons if weapon is not None)))


def shots_for(survey: Survey, shooter: Piece) -> list[Answer]:
    """The best first. Some may prove to be out of sight."""
    unit, shots = shooter.unit, []
    turns_to_shoot = shooter.is_machine or unit.is_indoors or unit.troop.artillery is not None
    for target in shooter.enemies_within(_longest_shot(shooter) + CORNERS):
        if target.is_engaged or not (turns_to_shoot or shooter.box.faces(target.box)):
            continue
        gap = shooter.box.gap(target.box)
        if volleys := survey.volleys(shooter, target, gap):
            appeal = _appeal(target, gap)
            if not turns_to_shoot and _is_screened(survey, shooter, target):
                appeal *= SCREENED
            shots += [
                (appeal * gain, Answer(key, unit.id, target.unit.id)) for gain, key in volleys
            ]
    return [answer for _, answer in sorted(shots, key=lambda shot: -shot[0])]


@shooting.advises("regiments.who-shoots")
def shoot_for_most_points(game: Game, decision: Decision) -> Advice:
    """Machines go first, so that hand-held missiles can finish what they leave."""
    survey = Survey(game, decision.side)
    armed = (unit for unit in game.units(decision.side) if _is_armed(game, unit))
    for unit in sorted(armed, key=lambda unit: unit.troop.type is not TroopType.WAR_MACHINE):
        if not unit.has(HasShot) and game.allows(MayShoot(unit)):
            for answer in shots_for(survey, survey.piece(unit.id)):
                if decision.offer(answer.offer, unit.id) is not None:
                    yield answer
