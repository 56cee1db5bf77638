"""Figures with wheels, seen from above. Each is one unit wide."""

from engine.armies.lists import Role
from engine.reports.kits import Body, Kit, Weapon
from engine.ui.board.art.beasts import horse
from engine.ui.board.art.folk import soldier
from engine.ui.board.art.outlines import arc, box, disc, limb, oval, pair, rod, star, symmetric
from engine.ui.board.art.paints import (
    BONE,
    BRONZE,
    FIRE,
    INK,
    IRON,
    LEATHER,
    ROPE,
    STEEL,
    TIMBER,
    WOOD,
    Uniform,
    darker,
    lighter,
)
from engine.ui.board.art.sketch import Sketch

FINE_EDGE = 0.014
_GUNNER = Kit(Body.SOLDIER, Weapon.SPEAR)


def chariot(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(FINE_EDGE)
    sketch.inked(TIMBER, rod(0.04, (0, -0.2), (0, 0.62)))
    for x in (-0.22, 0.22):
        sketch.add(horse(True, uniform), x, 0.44, size=0.56)
    sketch.inked(TIMBER, rod(0.04, (-0.34, 0.56), (0.34, 0.56)))
    sketch.inked(STEEL, *pair([(0.4, -0.52), (0.6, -0.68), (0.4, -0.62)]))
    _wheels(sketch, 0.39, -0.57, 0.29)
    sketch.inked(uniform.cloth, symmetric((0.16, -0.14), (0.32, -0.28), (0.32, -0.9)))
    sketch.flat(darker(WOOD, 0.2), symmetric((0.13, -0.22), (0.25, -0.32), (0.25, -0.9)))
    sketch.add(soldier(kit, role, uniform), 0.07, -0.68, size=0.46)
    sketch.add(soldier(kit._replace(weapon=Weapon.SWORD), role, uniform), -0.06, -0.38, size=0.46)
    return sketch


def cannon(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(FINE_EDGE)
    _wheels(sketch, 0.27, 0.2, 0.26)
    sketch.inked(WOOD, symmetric((0.16, 0.36), (0.15, -0.1), (0.08, -0.64)))
    sketch.flat(uniform.cloth, box(-0.11, -0.38, 0.11, -0.3), box(-0.09, -0.56, 0.09, -0.48))
    sketch.rounded(IRON, disc(0, -0.2, 0.04), limb((0, -0.06, 0.11), (0, 0.62, 0.07)))
    sketch.inked(BRONZE, box(-0.09, 0.62, 0.09, 0.69), box(-0.095, 0.3, 0.095, 0.335))
    sketch.inked(BRONZE, box(-0.11, 0.02, 0.11, 0.055))
    _crew(sketch, kit, uniform)
    return sketch


def mortar(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(FINE_EDGE)
    sketch.inked(WOOD, box(-0.3, -0.14, 0.3, 0.6))
    sketch.inked(uniform.cloth, *pair(box(0.22, -0.2, 0.33, 0.66)))
    sketch.inked(IRON, rod(0.07, (-0.33, 0.14), (0.33, 0.14)))
    sketch.rounded(BRONZE, limb((0, 0.1, 0.17), (0, 0.34, 0.21)))
    sketch.inked(lighter(BRONZE, 0.25), disc(0, 0.36, 0.2))
    sketch.flat(INK, disc(0, 0.365, 0.135))
    sketch.rounded(IRON, *pair(disc(0.06, -0.56, 0.055)), disc(0, -0.46, 0.055))
    _crew(sketch, kit, uniform)
    return sketch


def catapult(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(FINE_EDGE)
    _wheels(sketch, 0.33, 0.42, 0.15)
    sketch.inked(WOOD, *pair(box(0.17, -0.2, 0.26, 0.66)), box(-0.26, -0.14, 0.26, -0.05))
    sketch.inked(uniform.cloth, box(-0.28, 0.5, 0.28, 0.61))
    sketch.rounded(ROPE, oval(0, 0.25, 0.2, 0.07))
    sketch.inked(TIMBER, rod(0.07, (0, 0.34), (0, -0.45)), disc(0, -0.52, 0.12))
    sketch.rounded(STEEL, disc(0, -0.52, 0.08))
    _crew(sketch, kit, uniform)
    return sketch


def bolt_thrower(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(FINE_EDGE)
    sketch.inked(darker(WOOD, 0.25), *pair(rod(0.06, (0, 0), (0.27, -0.3))))
    sketch.inked(uniform.cloth, disc(0, 0, 0.15))
    sketch.inked(ROPE, rod(0.018, (-0.44, 0.12), (0, -0.24), (0.44, 0.12)))
    sketch.inked(WOOD, box(-0.06, -0.42, 0.06, 0.36), rod(0.05, (-0.14, -0.35), (0.14, -0.35)))
    sketch.inked(uniform.cloth, arc(0, -0.3, 0.61, 43, 137, 0.11))
    sketch.flat(BONE, box(-0.016, -0.24, 0.016, 0.38))
    sketch.inked(STEEL, symmetric((0, 0.52), (0.06, 0.35)))
    _crew(sketch, kit, uniform)
    return sketch


def gun_beast(_kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(edge=0.008)
    for y in (0.2, -0.26):
        sketch.inked(BONE, *pair([(0.33, y + 0.05), (0.48, y), (0.33, y - 0.05)]))
        _wheels(sketch, 0.3, y, 0.18)
    sketch.rounded(IRON, symmetric((0.14, 0.42), (0.23, 0.3), (0.24, -0.4), (0.12, -0.52)))
    sketch.rounded(uniform.cloth, limb((0, -0.28, 0.19), (0, 0, 0.15), (0, 0.42, 0.11)))
    for y in (-0.14, -0.02, 0.1, 0.22):
        sketch.inked(
            BONE, *pair(limb((0.02, y, 0.018), (0.12, y + 0.01, 0.02), (0.2, y + 0.07, 0.004)))
        )
    sketch.inked(BRONZE, star(0, -0.31, 0.13, 0.085, 8))
    sketch.rounded(FIRE, disc(0, -0.31, 0.065))
    sketch.inked(BONE, *pair(limb((0.1, 0.42, 0.035), (0.22, 0.5, 0.025), (0.2, 0.68, 0.004))))
    sketch.rounded(BRONZE, limb((0, 0.42, 0.125), (0, 0.54, 0.135)))
    sketch.inked(BONE, oval(0, 0.57, 0.1, 0.09))
    sketch.flat(darker(uniform.cloth, 0.3), star(0, 0.57, 0.1, 0.065, 9))
    sketch.flat(lighter(FIRE, 0.3), disc(0, 0.57, 0.045))
    for x, turn in ((-0.34, -25), (0, 0), (0.34, 25)):
        sketch.add(soldier(_GUNNER, Role.TROOPER, uniform), x, -0.62, turn, size=0.22)
    return sketch


def _wheels(sketch: Sketch, x: float, y: float, radius: float) -> None:
    sketch.inked(LEATHER, box(-x - 0.07, y - 0.03, x + 0.07, y + 0.03))
    sketch.inked(WOOD, *pair(rod(0.085, (x, y - radius + 0.04), (x, y + radius - 0.04))))
    sketch.flat(lighter(IRON, 0.2), *pair(box(x - 0.018, y - radius, x + 0.018, y + radius)))


def _crew(sketch: Sketch, kit: Kit, uniform: Uniform) -> None:
    if not kit.crewed:
        return
    gunner = soldier(_GUNNER, Role.TROOPER, uniform)
    sketch.add(gunner, -0.31, -0.42, -25, size=0.38)
    sketch.add(gunner, 0.31, -0.48, 20, size=0.38)
