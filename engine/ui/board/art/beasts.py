"""Figures on four legs or more, seen from above. Each is one unit wide."""

from pygame import Color

from engine.armies.lists import Role
from engine.reports.kits import Kit
from engine.ui.board.art.folk import soldier
from engine.ui.board.art.outlines import box, disc, limb, oval, pair, placed, star, symmetric
from engine.ui.board.art.paints import BONE, FIRE, INK, LEATHER, Uniform, darker, lighter
from engine.ui.board.art.sketch import Sketch


def horse(barded: bool, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(), uniform.hide
    mane = darker(hide, 0.7)
    sketch.inked(mane, limb((0, -0.66, 0.04), (0.03, -0.82, 0.075), (-0.03, -0.96, 0.015)))
    sketch.inked(mane, oval(0.17, 0.42, 0.055, 0.11), oval(-0.18, -0.72, 0.055, 0.11))
    sketch.rounded(hide, limb((0, -0.48, 0.26), (0, -0.15, 0.22), (0, 0.17, 0.23)))
    if barded:
        skirt = symmetric((0.16, 0.42), (0.3, 0.26), (0.27, -0.15), (0.33, -0.62), (0.14, -0.76))
        sketch.rounded(uniform.cloth, skirt)
        sketch.flat(uniform.trim, box(-0.04, -0.75, 0.04, -0.3), box(-0.29, -0.56, 0.29, -0.49))
    else:
        sketch.inked(uniform.cloth, box(-0.27, -0.38, 0.27, 0.06))
    sketch.rounded(hide, limb((0, 0.22, 0.14), (0, 0.56, 0.085)))
    sketch.inked(hide, *pair([(0.04, 0.66), (0.15, 0.54), (0.04, 0.56)]))
    sketch.rounded(uniform.metal if barded else hide, limb((0, 0.66, 0.1), (0, 0.89, 0.06)))
    sketch.flat(mane, limb((0, 0.2, 0.03), (0.015, 0.42, 0.05), (0, 0.66, 0.02)))
    return sketch


def rider(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch = horse(kit.barding, uniform)
    sketch.add(soldier(kit, role, uniform), y=-0.08, size=0.9)
    return sketch


def beast_rider(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch = great_beast(kit, role, uniform)
    sketch.add(soldier(kit, role, uniform), y=-0.08, size=0.55)
    return sketch


def hound(_kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(), uniform.hide
    sketch.inked(hide, limb((0, -0.5, 0.05), (0.08, -0.72, 0.06), (0.22, -0.88, 0.012)))
    sketch.inked(darker(hide, 0.25), *pair(limb((0.14, 0.2, 0.08), (0.27, 0.52, 0.05))))
    sketch.inked(darker(hide, 0.25), *pair(limb((0.12, -0.38, 0.1), (0.27, -0.62, 0.045))))
    sketch.rounded(hide, limb((0, -0.42, 0.16), (0, -0.18, 0.13), (0, 0.18, 0.23)))
    sketch.flat(darker(hide, 0.55), limb((0, -0.45, 0.02), (0, 0.15, 0.07)))
    sketch.inked(uniform.cloth, star(0, 0.38, 0.23, 0.16, 8))
    sketch.inked(darker(hide, 0.4), *pair([(0.05, 0.58), (0.21, 0.4), (0.04, 0.44)]))
    sketch.rounded(hide, limb((0, 0.53, 0.135), (0, 0.68, 0.075), (0, 0.82, 0.05)))
    sketch.flat(INK, disc(0, 0.84, 0.035), *pair(disc(0.06, 0.63, 0.022)))
    return sketch


def great_beast(_kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(edge=0.016), uniform.hide
    sketch.inked(hide, limb((0, -0.4, 0.06), (0.1, -0.6, 0.04), (0.28, -0.64, 0.01)))
    for x, y in ((0.33, 0.3), (0.33, -0.42)):
        _legs(sketch, hide, x, y)
    sketch.rounded(hide, limb((0, -0.28, 0.22), (0, 0.12, 0.28)))
    sketch.rounded(uniform.cloth, star(0, 0.26, 0.27, 0.2, 10))
    sketch.inked(BONE, *pair(limb((0.08, 0.52, 0.035), (0.18, 0.6, 0.025), (0.14, 0.72, 0.005))))
    sketch.rounded(hide, limb((0, 0.4, 0.14), (0, 0.57, 0.08)))
    return sketch


def spawn(_kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, flesh = Sketch(edge=0.018), uniform.cloth.lerp("#b06ab3", 0.55)
    tentacle = limb((0, 0.1, 0.09), (0.07, 0.3, 0.055), (0, 0.43, 0.035), (-0.12, 0.46, 0.008))
    for turn, size in ((20, 1.1), (72, 0.9), (128, 1.1), (178, 0.9), (228, 1.1), (300, 1.05)):
        sketch.rounded(lighter(flesh, 0.15), placed(tentacle, 0, 0, turn, size))
    sketch.inked(BONE, star(0.03, -0.1, 0.31, 0.16, 6))
    sketch.rounded(flesh, limb((-0.1, -0.1, 0.16), (0.09, -0.06, 0.18), (0, 0.1, 0.2)))
    sketch.inked(BONE, disc(0, 0.13, 0.11))
    sketch.flat(darker(flesh, 0.85), star(0, 0.13, 0.115, 0.06, 8))
    for x, y, radius in ((-0.12, -0.08, 0.05), (0.12, -0.06, 0.04), (0.02, -0.15, 0.03)):
        sketch.inked(FIRE, disc(x, y, radius))
        sketch.flat(INK, oval(x, y, radius / 3, radius))
    return sketch


def monster(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(edge=0.014), uniform.hide.lerp(uniform.cloth, 0.35)
    sketch.rounded(hide, limb((0, -0.3, 0.13), (0.1, -0.66, 0.07), (-0.05, -0.86, 0.035)))
    sketch.inked(BONE, [(-0.03, -0.78), (-0.26, -0.94), (0.02, -0.93)])
    for x, y in ((0.32, 0.48), (0.32, -0.52)):
        _legs(sketch, hide, x, y)
    sketch.rounded(hide, limb((0, -0.3, 0.18), (0, 0.18, 0.24), (0, 0.5, 0.11)))
    sketch.rounded(LEATHER, star(0, 0.52, 0.22, 0.16, 11))
    sketch.inked(BONE, *pair(limb((0.07, 0.66, 0.04), (0.2, 0.6, 0.03), (0.27, 0.72, 0.005))))
    sketch.rounded(hide, limb((0, 0.65, 0.125), (0, 0.86, 0.065)))
    sketch.flat(FIRE, *pair(oval(0.06, 0.75, 0.018, 0.035, 20)))
    spine = symmetric((0, 0.07), (0.035, 0), (0, -0.05))
    sketch.inked(BONE, *(placed(spine, 0, 0.26 - 0.15 * bone) for bone in range(5)))
    if role is not Role.TROOPER:
        sketch.add(soldier(kit, role, uniform), y=0.05, size=0.5)
    return sketch


def _legs(sketch: Sketch, hide: Color, x: float, y: float) -> None:
    sketch.inked(BONE, *pair(star(x, y * 1.08, 0.11, 0.045, 5)))
    sketch.rounded(darker(hide, 0.15), *pair(limb((0.12, y / 2, 0.12), (x, y, 0.07))))
