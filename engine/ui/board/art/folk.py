"""Figures on two legs, seen from above. Each is one unit wide and looks up the y axis."""

from pygame import Color

from engine.armies.lists import BEARERS, Role
from engine.reports.kits import Folk, Kit, Weapon
from engine.ui.board.art.outlines import arc, box, disc, limb, oval, pair, rod, star, symmetric
from engine.ui.board.art.paints import (
    BONE,
    BRONZE,
    FIRE,
    GOLD,
    INK,
    IRON,
    LEATHER,
    SKIN,
    TIMBER,
    WOOD,
    Uniform,
    darker,
    lighter,
)
from engine.ui.board.art.sketch import Sketch
from engine.ui.board.art.weapons import AT_EASE, GRIPS, draw_shield, draw_weapon

GILDED = (Role.GENERAL, Role.BATTLE_STANDARD, Role.CHARACTER)
_CLOAK = symmetric((0.3, -0.1), (0.42, -0.42), (0.2, -0.47), (0, -0.43))
FUR = Color("#9a6a40")
BEARD = Color("#d9822b")
ROBE = Color("#6b3fb0")
WITCHLIGHT = Color("#9ff3ff")
SKINS = {Folk.BEAST: FUR, Folk.UNDEAD: BONE}


def soldier(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    if kit.is_wizard:
        return _wizard(kit, role, uniform)
    sketch = Sketch()
    if role in GILDED:
        sketch.rounded(darker(uniform.cloth, 0.3), _CLOAK)
    _arms(sketch, kit, role, uniform.cloth, SKINS.get(kit.folk, SKIN))
    sketch.rounded(uniform.cloth, oval(0, -0.13, 0.41, 0.26))
    if kit.plate:
        sketch.rounded(uniform.metal, *pair(oval(0.33, -0.1, 0.08, 0.12)))
    _carried(sketch, kit, role, uniform)
    if kit.plate and uniform.is_dark:
        sketch.inked(
            BONE, *pair(limb((0.1, -0.06, 0.045), (0.21, 0.02, 0.03), (0.17, 0.17, 0.008)))
        )
    head(sketch, kit, role, uniform)
    _insignia(sketch, role, uniform)
    return sketch


def _wizard(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    """A wide robe, a pointed hat, and a staff that shines."""
    sketch, skin = Sketch(), SKINS.get(kit.folk, SKIN)
    sketch.rounded(ROBE, _CLOAK, oval(0, -0.13, 0.42, 0.28))
    sketch.inked(uniform.cloth, *pair(limb((0.29, -0.08, 0.1), (0.3, 0.18, 0.07))))
    sketch.flat(skin, *pair(disc(0.3, 0.22, 0.055)))
    sketch.inked(TIMBER, rod(0.05, (0.38, -0.25), (0.27, 0.36)))
    sketch.inked(WITCHLIGHT, star(0.27, 0.36, 0.21, 0.1, 6))
    sketch.inked(skin, oval(0, 0.1, 0.1, 0.09))
    sketch.inked(darker(ROBE, 0.3), disc(0, -0.09, 0.23))
    sketch.rounded(lighter(ROBE, 0.3), limb((0, -0.07, 0.13), (-0.07, -0.42, 0.015)))
    _insignia(sketch, role, uniform)
    return sketch


def head(sketch: Sketch, kit: Kit, role: Role, uniform: Uniform) -> None:
    """Those who fight wear helmets, and those who shoot wear hats."""
    if kit.folk is not Folk.HUMAN:
        _strange_head(sketch, kit.folk, role, uniform)
        return
    sketch.inked(SKIN, oval(0, 0.0, 0.1, 0.09))
    if role in GILDED:
        sketch.rounded(GOLD, disc(0, -0.09, 0.17))
    elif kit.weapon in (Weapon.HANDGUN, Weapon.CROSSBOW, Weapon.BOW):
        sketch.inked(LEATHER, disc(0, -0.1, 0.15))
        sketch.flat(lighter(LEATHER, 0.3), disc(0, -0.1, 0.09))
        sketch.flat(BONE, limb((-0.08, -0.05, 0.02), (-0.15, -0.18, 0.04), (-0.1, -0.32, 0.01)))
    elif uniform.is_dark and not kit.plate:
        sketch.rounded(SKIN, disc(0, -0.08, 0.14))
        sketch.inked(LEATHER, limb((0, -0.03, 0.04), (0, -0.18, 0.055), (0.03, -0.36, 0.012)))
    else:
        sketch.rounded(uniform.metal, disc(0, -0.08, 0.14))
        sketch.flat(lighter(uniform.metal, 0.8), oval(0, -0.08, 0.022, 0.12))


def _strange_head(sketch: Sketch, folk: Folk, role: Role, uniform: Uniform) -> None:
    crown = GOLD if role in GILDED else SKINS.get(folk, uniform.metal)
    if folk is Folk.BEAST:
        horn = limb((0.08, -0.08, 0.055), (0.25, -0.12, 0.045), (0.27, -0.32, 0.012))
        sketch.inked(BONE, *pair(horn))
        sketch.rounded(crown, limb((0, -0.1, 0.14), (0, 0.1, 0.07)))
    elif folk is Folk.UNDEAD:
        sketch.rounded(crown, limb((0, -0.1, 0.16), (0, 0.06, 0.09)))
        sketch.flat(INK, *pair(disc(0.065, -0.01, 0.045)))
    elif folk is Folk.DWARF:
        sketch.inked(BEARD, symmetric((0, 0.26), (0.15, 0.1), (0.18, -0.06)))
        sketch.rounded(crown, disc(0, -0.1, 0.16))
        sketch.flat(GOLD, disc(0, -0.1, 0.05))
    else:
        sketch.inked(SKIN, oval(0, 0.0, 0.09, 0.09))
        sketch.rounded(crown, limb((0, -0.06, 0.13), (0, -0.3, 0.03)))
        sketch.inked(BONE, limb((0, -0.16, 0.025), (0, -0.32, 0.055), (0, -0.48, 0.012)))


def daemon(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(), uniform.cloth.lerp("#c2185b", 0.45)
    sketch.inked(hide, limb((0, -0.2, 0.06), (0.12, -0.4, 0.04), (0.36, -0.42, 0.01)))
    _arms(sketch, kit, role, hide, hide)
    sketch.inked(BONE, star(0, -0.13, 0.3, 0.14, 7))
    sketch.rounded(hide, oval(0, -0.08, 0.34, 0.16))
    _carried(sketch, kit, role, uniform)
    horn = limb((0.07, 0.04, 0.045), (0.2, 0.12, 0.035), (0.15, 0.33, 0.008))
    sketch.inked(BONE, *pair(horn))
    sketch.rounded(GOLD if role in GILDED else hide, limb((0, 0.07, 0.12), (0, -0.22, 0.06)))
    sketch.flat(FIRE, *pair(disc(0.05, 0.13, 0.028)))
    _insignia(sketch, role, uniform)
    return sketch


def brute(kit: Kit, role: Role, uniform: Uniform) -> Sketch:
    sketch, hide = Sketch(), SKINS.get(kit.folk, SKIN.lerp("#7d8a62", 0.45))
    sketch.rounded(uniform.cloth, oval(0, 0.02, 0.28, 0.26))
    _arms(sketch, kit, role, hide, hide)
    sketch.rounded(hide, oval(0, -0.14, 0.42, 0.25))
    sketch.inked(uniform.cloth, rod(0.1, (-0.22, 0.03), (0.16, -0.33)))
    _carried(sketch, kit, role, uniform)
    if kit.folk is Folk.BEAST:
        horn = limb((0.08, 0, 0.05), (0.25, 0.04, 0.04), (0.23, 0.27, 0.008))
        sketch.inked(BONE, *pair(horn))
        sketch.rounded(darker(hide, 0.35), limb((0, 0, 0.12), (0, 0.2, 0.075)))
        sketch.flat(GOLD, arc(0, 0.26, 0.05, 0, 180, 0.03))
    sketch.rounded(GOLD if role in GILDED else hide, disc(0, 0, 0.125))
    _insignia(sketch, role, uniform)
    return sketch


def giant(_kit: Kit, _role: Role, uniform: Uniform) -> Sketch:
    sketch = Sketch(edge=0.014)
    feet = limb((-0.16, 0, 0.1), (-0.19, 0.42, 0.08)), limb((0.15, -0.1, 0.1), (0.17, -0.55, 0.075))
    sketch.rounded(darker(SKIN, 0.25), *feet)
    sketch.rounded(uniform.cloth, star(0, -0.1, 0.36, 0.29, 11))
    sketch.rounded(SKIN, limb((-0.3, -0.08, 0.12), (-0.41, 0.1, 0.08), (-0.37, 0.28, 0.07)))
    sketch.rounded(SKIN, limb((0.3, -0.08, 0.12), (0.42, 0.08, 0.08), (0.36, 0.26, 0.07)))
    sketch.inked(BONE, star(0.08, 0.58, 0.17, 0.08, 7))
    sketch.rounded(WOOD, limb((0.42, 0.18, 0.035), (0.08, 0.58, 0.105)))
    sketch.rounded(SKIN, disc(0.36, 0.26, 0.075), oval(0, -0.08, 0.38, 0.2))
    sketch.inked(uniform.cloth, rod(0.1, (-0.2, 0.05), (-0.17, -0.1), (0.02, -0.25)))
    sketch.rounded(IRON, oval(-0.3, -0.08, 0.11, 0.14))
    sketch.rounded(SKIN, oval(0, 0.18, 0.035, 0.05), disc(0, 0.03, 0.14))
    sketch.flat(LEATHER, star(0, -0.01, 0.14, 0.11, 9))
    return sketch


def wings(uniform: Uniform) -> Sketch:
    sketch, wrist = Sketch(edge=0.018), (0.4, 0.2)
    tips = (0.68, 0.02), (0.58, -0.3), (0.34, -0.46)
    web = [(0.08, 0), wrist, tips[0], (0.54, -0.08), tips[1], (0.42, -0.24), tips[2], (0.08, -0.2)]
    sketch.inked(darker(uniform.cloth, 0.2), *pair(web))
    for x, y in ((0.08, 0), *tips):
        sketch.flat(lighter(uniform.cloth, 0.45), *pair(limb((*wrist, 0.022), (x, y, 0.008))))
    return sketch


def _arms(sketch: Sketch, kit: Kit, role: Role, sleeve: Color, hand: Color) -> None:
    busy = role in BEARERS or role is Role.MUSICIAN
    grip = AT_EASE if busy else GRIPS.get(kit.weapon, AT_EASE)
    for shoulder, (x, y) in zip((-0.27, 0.27), grip, strict=True):
        sketch.inked(darker(sleeve, 0.15), limb((shoulder, -0.08, 0.09), (x, y, 0.055)))
        sketch.flat(hand, disc(x, y, 0.055))


def _carried(sketch: Sketch, kit: Kit, role: Role, uniform: Uniform) -> None:
    if role is Role.MUSICIAN and uniform.is_dark:
        sketch.rounded(BONE, limb((0, 0.06, 0.025), (0.05, 0.26, 0.06), (0.26, 0.33, 0.12)))
        sketch.inked(BRONZE, oval(0.3, 0.34, 0.07, 0.13, 15))
        sketch.flat(INK, oval(0.31, 0.34, 0.035, 0.09, 15))
    elif role is Role.MUSICIAN:
        sketch.inked(BRONZE, disc(0, 0.25, 0.21))
        sketch.flat(lighter(BONE, 0.5), disc(0, 0.25, 0.155))
        sketch.flat(LEATHER, *pair(rod(0.04, (0.27, 0.1), (0.05, 0.3))))
    elif role not in BEARERS:
        draw_weapon(sketch, kit.weapon, uniform)
        if kit.shield:
            draw_shield(sketch, uniform)


def _insignia(sketch: Sketch, role: Role, uniform: Uniform) -> None:
    if role is Role.GENERAL:
        sketch.inked(lighter(GOLD, 0.6), star(0, -0.09, 0.2, 0.09, 5))
    elif role is Role.CHAMPION:
        sketch.inked(GOLD, arc(0, -0.09, 0.21, 170, 370, 0.09))
        sketch.inked(GOLD, limb((0, 0.02, 0.025), (0, -0.14, 0.06), (0, -0.42, 0.02)))
    elif role in BEARERS:
        fly = [(0.3, 0.52), (-0.05, 0.57), (-0.48, 0.5), (-0.32, 0.31), (-0.48, 0.1), (0.3, 0.12)]
        sketch.inked(GOLD, fly)
        field = [(0.3, 0.46), (-0.05, 0.51), (-0.35, 0.46), (-0.24, 0.31), (-0.35, 0.16)]
        sketch.flat(uniform.cloth, [*field, (0.3, 0.18)])
        sketch.flat(uniform.trim, star(0.02, 0.33, 0.14, 0.055, 4))
        sketch.inked(TIMBER, box(0.28, -0.12, 0.33, 0.56))
        sketch.inked(GOLD, disc(0.305, 0.58, 0.05))
