"""The public names that every scenario may use. Those of one rule set are in its own submodule.

Everything else in `engine` is internal.
"""

from engine.armies.troops import Category, TroopType
from engine.core.asks import Party, Pick, Place, Preview
from engine.core.cards import Appearance, Card, Meter, Note
from engine.core.decisions import Decision, Offer
from engine.core.dice import D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.marks import Area, Caption, Line, Mark, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.orders import counted, give_order
from engine.core.props import Prop, Props
from engine.core.records import Event, Lasts, Memory, Status
from engine.core.state import Verdict
from engine.core.turns import finish
from engine.core.units import Placement, Platform, SideId, Unit, UnitId, Whereabouts
from engine.rules.common.charts import NO_SAVE, to_wound
from engine.rules.common.equipment import is_monstrous, movement_of
from engine.rules.common.phases import COMPULSORY_MOVES, DEPLOYMENT, MOVES
from engine.rules.common.rolls import characteristic_tests, saves
from engine.table.current import drift
from engine.table.geometry import Point, Pose
from engine.table.paths import Barrier, either_side, free_run, spiral
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Terrain
from engine.table.wayfinding import Disc, Going, spans_in

__all__ = [
    "COMPULSORY_MOVES",
    "D6",
    "DEPLOYMENT",
    "MOVES",
    "NO_SAVE",
    "TWO_D6",
    "Appearance",
    "Area",
    "Barrier",
    "Caption",
    "Card",
    "Category",
    "Decision",
    "Dice",
    "Disc",
    "Event",
    "Game",
    "Going",
    "Lasts",
    "Line",
    "Mark",
    "Memory",
    "Meter",
    "Module",
    "Note",
    "Offer",
    "Order",
    "Party",
    "Permission",
    "Pick",
    "Place",
    "Placement",
    "Platform",
    "Point",
    "Pose",
    "Preview",
    "Prop",
    "Props",
    "Ring",
    "Shape",
    "SideId",
    "Status",
    "Terrain",
    "TroopType",
    "Unit",
    "UnitId",
    "Verdict",
    "Whereabouts",
    "characteristic_tests",
    "counted",
    "drift",
    "either_side",
    "finish",
    "free_run",
    "give_order",
    "inches",
    "is_monstrous",
    "movement_of",
    "rectangle",
    "saves",
    "spans_in",
    "spiral",
    "to_wound",
]
