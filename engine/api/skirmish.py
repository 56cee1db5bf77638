"""The public names of the skirmish rules."""

from engine.bots.skirmish.errands import serves_a_machine
from engine.bots.skirmish.expectations import firepower, melee_harm
from engine.rules.skirmish.crews import crew_of
from engine.rules.skirmish.deployment import deploy_force
from engine.rules.skirmish.forces import fighting_men, is_machine
from engine.rules.skirmish.ground import (
    crowding,
    disc_of,
    going_for,
    ground_for,
    is_beside,
    is_engaged,
    pose_at,
)
from engine.rules.skirmish.groups import plan_together, plans_of, preview_of
from engine.rules.skirmish.movement import Briefing, immobility
from engine.rules.skirmish.movement import follow as follow_plans
from engine.rules.skirmish.phases import END_OF_TURN
from engine.rules.skirmish.plans import distance_and_cost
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
from engine.rules.skirmish.walker import Plan, Walker
from engine.rules.skirmish.walking import Journey, set_out
from engine.rules.skirmish.walking import spend as spend_movement
from engine.rules.skirmish.wounds import remove as remove_model

__all__ = [
    "END_OF_TURN",
    "Briefing",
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
    "Plan",
    "Removed",
    "RoutTest",
    "Trigger",
    "Walker",
    "crew_of",
    "crowding",
    "deploy_force",
    "disc_of",
    "distance_and_cost",
    "fighting_men",
    "firepower",
    "follow_plans",
    "going_for",
    "ground_for",
    "has_fallen",
    "immobility",
    "is_beside",
    "is_engaged",
    "is_machine",
    "melee_harm",
    "plan_together",
    "plans_of",
    "pose_at",
    "preview_of",
    "remove_model",
    "serves_a_machine",
    "set_out",
    "spend_movement",
]
