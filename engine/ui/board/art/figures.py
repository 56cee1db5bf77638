"""The parts of a unit, in inches, each drawn round its own middle."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.armies.lists import Role
from engine.reports.kits import Body, Kit
from engine.reports.pieces import Figure, Livery
from engine.table.geometry import Inches
from engine.ui.board.art import beasts, fiends, folk, machines, troopers
from engine.ui.board.art.outlines import arc, box, disc, grown, oval, symmetric
from engine.ui.board.art.paints import (
    BLOOD,
    BONE,
    FOAM,
    GOLD,
    INK,
    Uniform,
    darker,
    faint,
    lighter,
    uniform_of,
)
from engine.ui.board.art.sketch import Sketch

GAP: Inches = 0.03
"""Left bare round each base, so that the ranks can be counted."""
PIP: Inches = 0.3
WINGSPAN = 0.85
KEPT = 256


class Design(NamedTuple):
    draw: Callable[[Kit, Role, Uniform], Sketch]
    depth: float
    """In widths."""
    has_own_wings: bool = False


DESIGNS = {
    Body.SOLDIER: Design(folk.soldier, 1),
    Body.DAEMON: Design(folk.daemon, 1),
    Body.BRUTE: Design(folk.brute, 1),
    Body.GIANT: Design(folk.giant, 1.5),
    Body.RIDER: Design(beasts.rider, 2),
    Body.BEAST_RIDER: Design(beasts.beast_rider, 1.5),
    Body.HOUND: Design(beasts.hound, 2),
    Body.SPAWN: Design(beasts.spawn, 1),
    Body.GREAT_BEAST: Design(beasts.great_beast, 1.4),
    Body.MONSTER: Design(beasts.monster, 2),
    Body.CHARIOT: Design(machines.chariot, 2),
    Body.GUN_BEAST: Design(machines.gun_beast, 1.5),
    Body.CANNON: Design(machines.cannon, 1.5),
    Body.MORTAR: Design(machines.mortar, 1.5),
    Body.CATAPULT: Design(machines.catapult, 1.5),
    Body.BOLT_THROWER: Design(machines.bolt_thrower, 1),
    Body.TROOPER: Design(troopers.trooper, 1),
    Body.OFFICER: Design(troopers.officer, 1),
    Body.ENFORCER: Design(troopers.enforcer, 1),
    Body.SEER: Design(troopers.seer, 1),
    Body.ENGINEER: Design(troopers.engineer, 1),
    Body.SHARPSHOOTER: Design(troopers.sharpshooter, 1),
    Body.HULKING_TROOPER: Design(troopers.hulking_trooper, 1),
    Body.GUN_TEAM: Design(troopers.gun_team, 1),
    Body.WALKER: Design(troopers.walker, 1),
    Body.TRUCK: Design(troopers.truck, 1),
    Body.FIEND: Design(fiends.fiend, 1, has_own_wings=True),
    Body.SWARM: Design(fiends.swarm, 1),
    Body.PROWLER: Design(fiends.prowler, 1),
    Body.FIEND_RIDER: Design(fiends.fiend_rider, 1, has_own_wings=True),
    Body.GLIDER: Design(fiends.glider, 1),
    Body.ARCHFIEND: Design(fiends.archfiend, 1, has_own_wings=True),
}


@lru_cache(maxsize=KEPT)
def model(kit: Kit, role: Role, livery: Livery, width: Inches, depth: Inches) -> Sketch:
    """A figure, as large as its base allows."""
    design, uniform, sketch = DESIGNS[kit.body], uniform_of(livery), Sketch()
    size = min(width, depth / design.depth)
    if kit.wings and not design.has_own_wings:
        span = sqrt(design.depth) * WINGSPAN
        sketch.add(folk.wings(uniform), y=size * (design.depth - 1) / 5, size=size * span)
        size *= 0.85
    sketch.add(design.draw(kit, role, uniform), size=size)
    return sketch


@lru_cache(maxsize=KEPT)
def base(role: Role, livery: Livery, width: Inches, depth: Inches) -> Sketch:
    """A light base is square. A dark one has its rear corners cut, in the side's colour."""
    uniform, sketch = uniform_of(livery), Sketch()
    x, y = width / 2, depth / 2
    sketch.flat(uniform.tray, box(-x, -y, x, y))
    x, y = x - GAP, y - GAP
    sketch.flat(GOLD if role in folk.GILDED else uniform.base, box(-x, -y, x, y))
    if uniform.is_dark:
        cut = width * 0.17
        for edge, inner in ((x, x - cut), (-x, cut - x)):
            sketch.flat(darker(uniform.cloth, 0.45), [(edge, -y), (edge, cut - y), (inner, -y)])
    return sketch


@lru_cache(maxsize=KEPT)
def rim(width: Inches, depth: Inches) -> Sketch:
    """The dark edge that shows round the outside of the ranks."""
    sketch = Sketch()
    sketch.flat(INK, *grown(box(-width / 2, -depth / 2, width / 2, depth / 2), GAP))
    return sketch


@lru_cache(maxsize=KEPT)
def pointer(livery: Livery) -> Sketch:
    """Stands on the front edge: a wedge for the light side, an arrowhead for the dark."""
    uniform, sketch = uniform_of(livery), Sketch(edge=0.045)
    if uniform.is_dark:
        sketch.inked(uniform.cloth, symmetric((0, 0.66), (0.46, 0.08), (0.2, 0.08), (0, 0.27)))
    else:
        sketch.inked(BONE, symmetric((0, 0.62), (0.46, 0.04)))
        sketch.flat(uniform.cloth, symmetric((0, 0.5), (0.32, 0.1)))
    return sketch


@lru_cache(maxsize=KEPT)
def wound_pips(wounds: int, lost: int, width: Inches) -> Sketch:
    """A pip for each wound: pale while it is left, and red once it is lost."""
    sketch, step = Sketch(), min(PIP, width / wounds)
    half = step * (wounds - 1) / 2
    sketch.flat(INK, *grown(box(-half - 0.01, -0.01, half + 0.01, 0.01), step * 0.55))
    for pip in range(wounds):
        sketch.flat(BONE if pip < wounds - lost else BLOOD, disc(pip * step - half, 0, step * 0.38))
    return sketch


@lru_cache(maxsize=KEPT)
def swimmer(figure: Figure, livery: Livery, width: Inches) -> Sketch:
    uniform, bust, sketch = uniform_of(livery), Sketch(), Sketch()
    bust.flat(faint(FOAM, 0.16), disc(0, -0.06, 0.5))
    bust.flat(faint(FOAM, 0.85), arc(0, -0.06, 0.45, -30, 210, 0.08))
    bust.flat(faint(FOAM, 0.45), arc(0, -0.1, 0.62, 200, 340, 0.06), arc(0, 0, 0.6, 45, 135, 0.05))
    bust.flat(lighter(uniform.cloth, 0.05), oval(0, -0.11, 0.35, 0.21))
    folk.head(bust, figure.kit, figure.role, uniform)
    sketch.add(bust, size=width)
    return sketch
