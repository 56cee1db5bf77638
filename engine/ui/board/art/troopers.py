"""Soldiers with guns, and their vehicles. Each is one unit wide and looks up the y axis."""

from pygame import Color

from engine.armies.lists import Role
from engine.reports.kits import Body, Gun, Kit
from engine.ui.board.art.guns import GUNMETAL, OLIVE, PLASMA, gun
from engine.ui.board.art.outlines import arc, box, disc, limb, oval, pair, rod, star, symmetric
from engine.ui.board.art.paints import (
    BLOOD,
    BONE,
    BRONZE,
    GOLD,
    INK,
    IRON,
    LEATHER,
    SKIN,
    STEEL,
    WHITE,
    Uniform,
    darker,
    faint,
    lighter,
)
from engine.ui.board.art.sketch import Sketch

VIOLET = Color("#7b4bc4")
RUST = Color("#b5372a")
SOOT = Color("#2c2a31")
MOSS = Color("#4f7d3a")
KHAKI = Color("#a8935f")
_COAT = symmetric((0.36, -0.08), (0.42, -0.4), (0.2, -0.52), (0, -0.47))


def trooper(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, cloth = Sketch(), darker(uniform.cloth, 0.12)
    sketch.inked(KHAKI, box(-0.19, -0.47, 0.19, -0.2))
    _armed(sketch, kit.gun, cloth)
    sketch.rounded(GOLD if kit.leads else darker(cloth, 0.3), *pair(oval(0.31, -0.08, 0.1, 0.13)))
    sketch.rounded(darker(cloth, 0.5), disc(0, -0.06, 0.185))
    sketch.flat(GOLD if kit.leads else lighter(cloth, 0.5), box(-0.025, -0.2, 0.025, 0.1))
    return sketch


def officer(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    return _in_a_peaked_cap(kit, darker(uniform.cloth, 0.4), WHITE)


def enforcer(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    return _in_a_peaked_cap(kit, SOOT, BLOOD)


def seer(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, robe = Sketch(), VIOLET if kit.leads else lighter(VIOLET, 0.2)
    sketch.flat(faint(PLASMA, 0.5), star(0, -0.06, 0.56, 0.36, 9))
    sketch.rounded(robe, _COAT if kit.leads else oval(0, -0.15, 0.3, 0.28))
    _torso(sketch, robe, (-0.3, 0.24), (0.3, 0.2))
    if kit.leads:
        sketch.inked(
            GOLD, rod(0.05, (0.38, -0.3), (0.27, 0.42)), arc(0, -0.06, 0.24, 160, 380, 0.1)
        )
    sketch.rounded(PLASMA, disc(0.27, 0.44, 0.11) if kit.leads else disc(0, 0.3, 0.09))
    sketch.rounded(SKIN, disc(0, -0.04, 0.15))
    return sketch


def engineer(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, robe = Sketch(), RUST if kit.leads else IRON
    sketch.rounded(robe, _COAT)
    _torso(sketch, robe, (-0.28, 0.16), (0.3, 0.14))
    sketch.inked(BRONZE, rod(0.05, (0.36, -0.2), (0.27, 0.4)))
    sketch.inked(STEEL, star(0.27, 0.38, 0.17, 0.11, 8), box(-0.17, -0.44, 0.17, -0.22))
    sketch.inked(GOLD, rod(0.08, (-0.1, -0.33), (-0.42, -0.1), (-0.3, 0.28)))
    sketch.inked(STEEL, arc(-0.28, 0.42, 0.12, 130, 410, 0.08))
    sketch.rounded(darker(robe, 0.2), limb((0, -0.02, 0.16), (0, -0.2, 0.06)))
    sketch.flat(Color("#7dff8a"), disc(0.05, 0.1, 0.04))
    return sketch


def sharpshooter(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    small, sketch = Sketch(), Sketch()
    small.rounded(MOSS, star(0, -0.2, 0.42, 0.33, 9))
    small.flat(KHAKI, disc(-0.18, -0.36, 0.06), disc(0.12, -0.42, 0.05))
    _armed(small, kit.gun, MOSS)
    small.rounded(Color("#b8642c"), disc(0, -0.05, 0.17))
    sketch.add(small, y=-0.04, size=0.84)
    return sketch


def hulking_trooper(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(edge=0.016), darker(SKIN, 0.1)
    sketch.rounded(hide, limb((-0.34, -0.08, 0.15), (-0.36, 0.16, 0.11), (-0.14, 0.32, 0.08)))
    sketch.rounded(hide, limb((0.34, -0.08, 0.15), (0.4, 0.08, 0.11), (0.24, 0.18, 0.08)))
    sketch.rounded(darker(uniform.cloth, 0.12), oval(0, -0.13, 0.36, 0.3))
    sketch.flat(LEATHER, *pair(rod(0.06, (0.18, 0.08), (0.14, -0.38))))
    sketch.rounded(GOLD if kit.leads else IRON, oval(-0.33, -0.1, 0.14, 0.17))
    sketch.add(gun(Gun.CANNON), 0.22, 0.17, turn=52, size=0.85)
    sketch.rounded(hide, disc(0, 0, 0.125))
    return sketch


def gun_team(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(edge=0.012)
    for turn in (-52, -26, 26, 52):
        bag = Sketch(edge=0.012)
        bag.rounded(KHAKI, rod(0.1, (-0.055, 0.47), (0.055, 0.47)))
        sketch.add(bag, turn=turn)
    sketch.inked(IRON, *pair(rod(0.03, (0, 0.12), (0.2, 0.27))), rod(0.03, (0, 0.1), (0, -0.2)))
    sketch.inked(OLIVE, box(-0.09, -0.5, 0.11, -0.37))
    sketch.flat(GOLD, box(-0.06, -0.45, 0.08, -0.42))
    sketch.add(gun(kit.gun), y=0.06, size=0.82)
    man = trooper(Kit(Body.TROOPER), role, uniform)
    sketch.add(man, -0.24, -0.16, turn=-35, size=0.46)
    sketch.add(man, 0.29, -0.12, turn=55, size=0.46)
    return sketch


def walker(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, plate = Sketch(edge=0.013), darker(uniform.cloth, 0.12)
    for x, y in ((-0.3, 0.26), (0.3, -0.26)):
        toes = ((x + dx, y + dy) for dx, dy in ((-0.1, 0.12), (0, 0.18), (0.1, 0.12), (0, -0.13)))
        sketch.inked(IRON, *(rod(0.06, (x, y), toe) for toe in toes))
        sketch.rounded(
            STEEL, limb((x * 0.8, -0.08, 0.08), (x * 1.2, y / 3 - 0.1, 0.06), (x, y, 0.05))
        )
    sketch.inked(GUNMETAL, box(-0.15, -0.4, 0.15, -0.2), *pair(disc(0.1, -0.42, 0.045)))
    sketch.add(gun(kit.gun), 0.29, 0.08, size=0.75)
    sketch.rounded(plate, symmetric((0.12, 0.32), (0.22, 0.14), (0.22, -0.2), (0.15, -0.27)))
    sketch.inked(darker(PLASMA, 0.45), symmetric((0.09, 0.26), (0.14, 0.16)))
    sketch.rounded(darker(plate, 0.3), disc(0, -0.05, 0.12))
    sketch.flat(BONE, star(0, -0.05, 0.08, 0.035, 5))
    return sketch


def truck(kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch, plate = Sketch(edge=0.01), darker(uniform.cloth, 0.12)
    for rear in (-0.42, 0.1):
        sketch.inked(SOOT, *pair(box(0.2, rear, 0.34, rear + 0.3)))
        for tread in range(5):
            y = rear + 0.03 + tread * 0.056
            sketch.flat(IRON, *pair(box(0.22, y, 0.33, y + 0.02)))
    sketch.rounded(darker(plate, 0.2), symmetric((0.13, 0.52), (0.19, 0.42), (0.19, 0.1)))
    sketch.flat(INK, *(box(-0.09, y, 0.09, y + 0.015) for y in (0.36, 0.4, 0.44)))
    sketch.rounded(plate, symmetric((0.18, 0.26), (0.25, 0.16), (0.25, -0.44), (0.18, -0.5)))
    sketch.inked(darker(PLASMA, 0.45), *pair(box(0.02, 0.17, 0.16, 0.22)))
    for x in (-0.06, 0.06):
        sketch.add(gun(kit.gun), x, -0.12, size=0.5)
    sketch.rounded(darker(plate, 0.3), disc(0, -0.2, 0.14))
    sketch.flat(BONE, star(0, -0.2, 0.09, 0.04, 5))
    return sketch


def _in_a_peaked_cap(kit: Kit, coat: Color, crown: Color) -> Sketch:
    sketch = Sketch()
    sketch.rounded(coat, _COAT)
    _armed(sketch, kit.gun, coat)
    sketch.rounded(GOLD, *pair(oval(0.31, -0.08, 0.11, 0.12)))
    sketch.inked(INK, oval(0, 0.09, 0.14, 0.12))
    sketch.rounded(crown, disc(0, -0.07, 0.19))
    sketch.flat(GOLD, arc(0, -0.07, 0.17, 30, 150, 0.07))
    return sketch


def _armed(sketch: Sketch, kind: Gun, cloth: Color) -> None:
    """One with a pistol has a blade in the other hand."""
    if kind is Gun.PISTOL:
        _torso(sketch, cloth, (-0.28, 0.18), (0.28, 0.22))
        sketch.inked(lighter(STEEL, 0.4), limb((-0.28, 0.2, 0.04), (-0.12, 0.56, 0.02)))
        sketch.add(gun(kind), 0.28, 0.22)
    else:
        _torso(sketch, cloth, (0.06, 0.3), (0.24, 0.1))
        sketch.add(gun(kind), 0.2, 0.08, turn=14)


def _torso(sketch: Sketch, cloth: Color, *hands: tuple[float, float]) -> None:
    for shoulder, hand in zip((-0.27, 0.27), hands, strict=True):
        sketch.inked(darker(cloth, 0.15), limb((shoulder, -0.06, 0.1), (*hand, 0.06)))
        sketch.flat(SKIN, disc(*hand, 0.055))
    sketch.rounded(cloth, oval(0, -0.1, 0.39, 0.23))
