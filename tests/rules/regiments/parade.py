"""Short ways to set out and move regiments in a test."""

from engine.core.units import Placement
from engine.table.geometry import Pose
from engine.table.routes import Route
from engine.table.terrain import Feature

PASS, FAIL = [1, 2], [6, 6]
"""Leadership tests."""


def swordsmen(field, at=(30, 10), side="south", **details):
    """Two ranks of five: M4, Ld7, 3.9" wide and 1.6" deep."""
    return field.add(side, "Swordsmen", at=at, **{"models": 10, **details})


def marauders(field, at=(30, 20), side="north", **details):
    """Two ranks of five: M4, Ld7, 4.9" wide and 2" deep."""
    return field.add(side, "Chaos Marauders", at=at, **{"models": 10, **details})


def knights(field, at=(30, 10), **details):
    """One rank of five: M7 in barding, Ld8."""
    return field.add("south", "Knightly Orders", at=at, **{"models": 5, **details})


def patch(kind, at, size):
    return Feature(kind=kind, at=at, size=size)


def mark(field, unit, status):
    field.stage(lambda game: game.mark(unit, status))


def cut_down(field, unit, left):
    field.stage(lambda game: game.change(unit, models=game.unit(unit).models[:left]))


def ahead(field, unit, inches, right=0):
    unit = field.unit(unit)
    return Placement(unit.pose.stepped(right, inches), unit.files)


def wheeled(field, unit, degrees, before=0, after=0):
    unit = field.unit(unit)
    return Placement(Route(unit.pose, unit.block.width, before, degrees, after).end, unit.files)


def about_centre(field, unit, facing, files=None):
    unit = field.unit(unit)
    return unit.centred(unit.centre, facing, files)


def spot(x, y, facing=90, files=1):
    return Placement(Pose(float(x), float(y), float(facing)), files)


def charge(field, unit, target, dice):
    """Declare one charge, hold against it, and roll it."""
    field.order("charge", unit, target)
    if field.decision.rule == "regiments.charge-reactions":
        field.order("hold", dice=dice if _is_last(field, unit) else ())
    if field.decision.rule == "regiments.declare-charge":
        field.order("done", dice=dice)


def _is_last(field, unit):
    """With nobody else to declare, the dice are rolled without a further question."""
    return len(field.game.units(field.unit(unit).side)) == 1
