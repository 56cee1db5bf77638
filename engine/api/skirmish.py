"""The public names of the skirmish rules."""

from engine.rules.skirmish.crews import crew_of
from engine.rules.skirmish.deployment import deploy_force
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import (
    crowding,
    disc_of,
    going_for,
    ground_for,
    is_engaged,
    pose_at,
)
from engine.rules.skirmish.movement import move
from engine.rules.skirmish.phases import END_OF_TURN
from engine.rules.skirmish.plans import Walk
from engine.rules.skirmish.queries import (
    DeploymentArea,
    Ground,
    MayCharge,
    MayMove,
    MayRun,
    MayShoot,
    Pace,
    RoutTest,
    Trigger,
)
from engine.rules.skirmish.status import (
    ChargeArrived,
    Charged,
    Crews,
    Felled,
    Fleeing,
    Halted,
    HasShot,
    HitByMissile,
    Moved,
    Removed,
    has_fallen,
)
from engine.rules.skirmish.walking import Journey, set_out, spend
from engine.rules.skirmish.wounds import remove

__all__ = [
    "END_OF_TURN",
    "ChargeArrived",
    "Charged",
    "Crews",
    "DeploymentArea",
    "Felled",
    "Fleeing",
    "Ground",
    "Halted",
    "HasShot",
    "HitByMissile",
    "Journey",
    "MayCharge",
    "MayMove",
    "MayRun",
    "MayShoot",
    "Moved",
    "Pace",
    "Removed",
    "RoutTest",
    "Trigger",
    "Walk",
    "crew_of",
    "crowding",
    "deploy_force",
    "disc_of",
    "fighting_men",
    "going_for",
    "ground_for",
    "has_fallen",
    "is_engaged",
    "move",
    "pose_at",
    "remove",
    "set_out",
    "spend",
]
