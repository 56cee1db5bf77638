"""The public names that every scenario may use. Those of one rule set are in its own submodule.

Everything else in `engine` is internal.
"""

from engine.armies.limits import Points as PointsLimit
from engine.armies.limits import charging_for
from engine.armies.lists import Army, Entry
from engine.armies.troops import Category, Profile, Troop, TroopType
from engine.core.advice import Advice, Goal, Goals, Prospects, Worth, worth_of
from engine.core.asks import Aim, Party, Pick, Place, Preview, Target
from engine.core.battles import Aftermath, BattleResult, BattleSetup, Scores, Sequel, Survivors
from engine.core.cards import Appearance, Card, Meter, Note
from engine.core.coaching import Coaching, Tip
from engine.core.decisions import Answer, Decision, Offer
from engine.core.dice import D6, TWO_D6, Dice
from engine.core.figures import Figures
from engine.core.forms import Form
from engine.core.game import Game
from engine.core.marks import Area, Caption, Line, Mark, Ring, Tone, inches
from engine.core.modules import Module, Order, Permission, Phase
from engine.core.orders import counted, give_order, menus_for, menus_of
from engine.core.props import Ambience, Prop, Props, TurnName
from engine.core.records import Event, Lasts, Memory, Query, Secret, Status
from engine.core.reports import Report, Row, Section
from engine.core.state import Verdict
from engine.core.turns import TurnOrder, count_turn, finish, hand_over, start_afresh, turn_order
from engine.core.umpire.edit import Overruled
from engine.core.umpire.states import StateChoices
from engine.core.units import Model, ModelId, Placement, Platform, SideId, Unit, UnitId, Whereabouts
from engine.errors import BadInput
from engine.rules.common.charts import NO_SAVE, to_wound
from engine.rules.common.equipment import is_monstrous, movement_of
from engine.rules.common.inspection import ArmyLimits
from engine.rules.common.phases import (
    CHARGES,
    COMBAT,
    COMPULSORY_MOVES,
    DEPLOYMENT,
    MOVES,
    SHOOTING,
)
from engine.rules.common.rolls import characteristic_tests, scatter_die
from engine.rules.common.rolls import saves as roll_saves
from engine.rules.common.shooting_phase import MayFireAtWill
from engine.rules.common.terms.escapes import Escaped, MayEscape
from engine.rules.common.terms.score import MayHold
from engine.table.current import drift
from engine.table.discs import Disc
from engine.table.geometry import Point, Pose
from engine.table.outlines import spans_in
from engine.table.paths import Barrier, either_side, free_run, run_to_edge, spiral
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature, Table, Terrain
from engine.table.wayfinding import Going
from engine.table.ways import nearest_on

__all__ = [
    "CHARGES",
    "COMBAT",
    "COMPULSORY_MOVES",
    "D6",
    "DEPLOYMENT",
    "MOVES",
    "NO_SAVE",
    "SHOOTING",
    "TWO_D6",
    "Advice",
    "Aftermath",
    "Aim",
    "Ambience",
    "Answer",
    "Appearance",
    "Area",
    "Army",
    "ArmyLimits",
    "BadInput",
    "Barrier",
    "BattleResult",
    "BattleSetup",
    "Caption",
    "Card",
    "Category",
    "Coaching",
    "Decision",
    "Dice",
    "Disc",
    "Entry",
    "Escaped",
    "Event",
    "Feature",
    "Figures",
    "Form",
    "Game",
    "Goal",
    "Goals",
    "Going",
    "Lasts",
    "Line",
    "Mark",
    "MayEscape",
    "MayFireAtWill",
    "MayHold",
    "Memory",
    "Meter",
    "Model",
    "ModelId",
    "Module",
    "Note",
    "Offer",
    "Order",
    "Overruled",
    "Party",
    "Permission",
    "Phase",
    "Pick",
    "Place",
    "Placement",
    "Platform",
    "Point",
    "PointsLimit",
    "Pose",
    "Preview",
    "Profile",
    "Prop",
    "Props",
    "Prospects",
    "Query",
    "Report",
    "Ring",
    "Row",
    "Scores",
    "Secret",
    "Section",
    "Sequel",
    "Shape",
    "SideId",
    "StateChoices",
    "Status",
    "Survivors",
    "Table",
    "Target",
    "Terrain",
    "Tip",
    "Tone",
    "Troop",
    "TroopType",
    "TurnName",
    "TurnOrder",
    "Unit",
    "UnitId",
    "Verdict",
    "Whereabouts",
    "Worth",
    "characteristic_tests",
    "charging_for",
    "count_turn",
    "counted",
    "drift",
    "either_side",
    "finish",
    "free_run",
    "give_order",
    "hand_over",
    "inches",
    "is_monstrous",
    "menus_for",
    "menus_of",
    "movement_of",
    "nearest_on",
    "rectangle",
    "roll_saves",
    "run_to_edge",
    "scatter_die",
    "spans_in",
    "spiral",
    "start_afresh",
    "to_wound",
    "turn_order",
    "worth_of",
]
