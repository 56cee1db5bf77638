"""The public names of the regiment rules."""

from engine.armies.limits import Allowance, Limit
from engine.bots.regiments.survey import fight_points, volley_points
from engine.rules.common.inspection import ArmyLimits
from engine.rules.regiments.buildings import MayGarrison
from engine.rules.regiments.casualties import Harm, defence_of, destroy
from engine.rules.regiments.characters import detached, join, put_down, with_character
from engine.rules.regiments.charge_reach import charge_chance, charge_targets
from engine.rules.regiments.charges import declare_charge, roll_charge
from engine.rules.regiments.contest import Award, Precedence, VictoryPoints, WinningLead
from engine.rules.regiments.deployment import (
    Deploy,
    MayLineUp,
    NoRoom,
    deploy_all,
    deploy_army,
    place_unit,
    placing_orders,
    still_to_deploy,
)
from engine.rules.regiments.engagement import disengage
from engine.rules.regiments.ground import lack_of_room, obstacles
from engine.rules.regiments.hazards import dangerous_terrain_test
from engine.rules.regiments.phases import START
from engine.rules.regiments.queries import (
    Bounce,
    ChargeRange,
    Concealment,
    Cover,
    DeploymentArea,
    Flight,
    MayBeCharged,
    MayBeSeen,
    MayCharge,
    MayChooseToFlee,
    MayDeploy,
    MayJoin,
    MayMarch,
    MayMove,
    MayPursue,
    MaySee,
    MayShoot,
    Nerve,
    Obstacles,
    Pace,
)
from engine.rules.regiments.special.scouts import MayScout
from engine.rules.regiments.status import (
    ArtilleryHit,
    BallLanded,
    Destroyed,
    Engaged,
    Fleeing,
    Halted,
    Moved,
    UnitMoved,
    VolleyFired,
)
from engine.rules.regiments.trophies import Trophy, trophies_of

__all__ = [
    "START",
    "Allowance",
    "ArmyLimits",
    "ArtilleryHit",
    "Award",
    "BallLanded",
    "Bounce",
    "ChargeRange",
    "Concealment",
    "Cover",
    "Deploy",
    "DeploymentArea",
    "Destroyed",
    "Engaged",
    "Fleeing",
    "Flight",
    "Halted",
    "Harm",
    "Limit",
    "MayBeCharged",
    "MayBeSeen",
    "MayCharge",
    "MayChooseToFlee",
    "MayDeploy",
    "MayGarrison",
    "MayJoin",
    "MayLineUp",
    "MayMarch",
    "MayMove",
    "MayPursue",
    "MayScout",
    "MaySee",
    "MayShoot",
    "Moved",
    "Nerve",
    "NoRoom",
    "Obstacles",
    "Pace",
    "Precedence",
    "Trophy",
    "UnitMoved",
    "VictoryPoints",
    "VolleyFired",
    "WinningLead",
    "charge_chance",
    "charge_targets",
    "dangerous_terrain_test",
    "declare_charge",
    "defence_of",
    "deploy_all",
    "deploy_army",
    "destroy",
    "detached",
    "disengage",
    "fight_points",
    "join",
    "lack_of_room",
    "obstacles",
    "place_unit",
    "placing_orders",
    "put_down",
    "roll_charge",
    "still_to_deploy",
    "trophies_of",
    "volley_points",
    "with_character",
]
