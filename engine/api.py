"""The public names: all that a scenario imports. Everything else in `engine` is internal."""

from engine.armies.troops import Category, TroopType
from engine.core.asks import Place, Preview
from engine.core.cards import Appearance, Card, Meter, Note
from engine.core.decisions import Offer
from engine.core.dice import D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.marks import Caption, Line, Mark, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import counted, give_order
from engine.core.records import Event, Lasts, Memory, Status
from engine.core.state import Verdict
from engine.core.units import Placement, Platform, SideId, Unit, UnitId, Whereabouts
from engine.rules.common.charts import NO_SAVE, to_wound
from engine.rules.common.rolls import characteristic_tests, saves
from engine.rules.regiments.casualties import Harm, defence_of, destroy
from engine.rules.regiments.characters import detached, join, put_down, with_character
from engine.rules.regiments.charges import charge_targets, declare_charge, roll_charge
from engine.rules.regiments.deployment import Deploy, deploy_army, place_unit
from engine.rules.regiments.engagement import disengage
from engine.rules.regiments.ground import lack_of_room, obstacles
from engine.rules.regiments.hazards import dangerous_terrain_test
from engine.rules.regiments.phases import COMPULSORY_MOVES, DEPLOYMENT, START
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
)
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
from engine.table.current import drift
from engine.table.geometry import Point
from engine.table.paths import Barrier, either_side, free_run, spiral
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

__all__ = [
    "COMPULSORY_MOVES",
    "D6",
    "DEPLOYMENT",
    "NO_SAVE",
    "START",
    "TWO_D6",
    "Appearance",
    "ArtilleryHit",
    "BallLanded",
    "Barrier",
    "Bounce",
    "Caption",
    "Card",
    "Category",
    "ChargeRange",
    "Concealment",
    "Cover",
    "Deploy",
    "DeploymentArea",
    "Destroyed",
    "Dice",
    "Engaged",
    "Event",
    "Fleeing",
    "Flight",
    "Game",
    "Halted",
    "Harm",
    "Lasts",
    "Line",
    "Mark",
    "MayBeCharged",
    "MayBeSeen",
    "MayCharge",
    "MayChooseToFlee",
    "MayDeploy",
    "MayJoin",
    "MayMarch",
    "MayMove",
    "MayPursue",
    "MaySee",
    "MayShoot",
    "Memory",
    "Meter",
    "Module",
    "Moved",
    "Nerve",
    "Note",
    "Obstacles",
    "Offer",
    "Order",
    "Permission",
    "Place",
    "Placement",
    "Platform",
    "Point",
    "Preview",
    "Ring",
    "Shape",
    "SideId",
    "Status",
    "Terrain",
    "TroopType",
    "Unit",
    "UnitId",
    "UnitMoved",
    "Verdict",
    "VolleyFired",
    "Whereabouts",
    "characteristic_tests",
    "charge_targets",
    "counted",
    "dangerous_terrain_test",
    "declare_charge",
    "defence_of",
    "deploy_army",
    "destroy",
    "detached",
    "disengage",
    "drift",
    "either_side",
    "free_run",
    "give_order",
    "inches",
    "join",
    "lack_of_room",
    "obstacles",
    "place_unit",
    "put_down",
    "roll_charge",
    "saves",
    "spiral",
    "to_wound",
    "with_character",
]
