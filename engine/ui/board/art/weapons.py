"""Weapons in the hands of a figure one unit wide, who looks up the y axis."""

from engine.reports.kits import Weapon
from engine.ui.board.art.outlines import Spot, arc, box, disc, oval, placed, rod, star, symmetric
from engine.ui.board.art.paints import BONE, GOLD, IRON, STEEL, TIMBER, WOOD, Uniform, lighter
from engine.ui.board.art.sketch import Sketch

Grip = tuple[Spot, Spot]
"""Where the left and right hands are."""

AT_EASE: Grip = (-0.27, 0.1), (0.3, 0.08)
GRIPS: dict[Weapon, Grip] = {
    Weapon.TWO_BLADES: ((-0.3, 0.08), (0.3, 0.08)),
    Weapon.PISTOLS: ((-0.27, 0.16), (0.27, 0.16)),
    Weapon.HALBERD: ((0.08, 0.16), (0.28, -0.02)),
    Weapon.GREAT_WEAPON: ((0.1, 0.17), (0.24, 0.1)),
    Weapon.FLAIL: ((0.04, 0.2), (0.27, 0.08)),
    Weapon.HANDGUN: ((0.1, 0.26), (0.2, 0.08)),
    Weapon.CROSSBOW: ((-0.05, 0.24), (0.08, 0.14)),
    Weapon.BOW: ((-0.04, 0.36), (0.1, 0.1)),
}
_POINT = symmetric((0, 0.2), (0.065, 0.04), (0.02, -0.03))


def draw_weapon(sketch: Sketch, weapon: Weapon, uniform: Uniform) -> None:
    match weapon:
        case Weapon.SWORD:
            _blade(sketch, (0.3, 0.08), turn=8, length=0.46)
        case Weapon.TWO_BLADES:
            _blade(sketch, (0.3, 0.08), turn=18, length=0.44)
            _blade(sketch, (-0.3, 0.08), turn=-18, length=0.44)
        case Weapon.GREAT_WEAPON:
            _blade(sketch, (0.24, 0.1), turn=60, length=0.8, breadth=0.06)
        case Weapon.HALBERD:
            head = [(0, 0.1), (-0.24, 0.17), (-0.29, 0.03), (-0.24, -0.11), (0, -0.03), (0.13, 0)]
            sketch.inked(TIMBER, rod(0.05, (0.36, -0.4), (0.17, 0.46)))
            sketch.inked(STEEL, placed(head, 0.2, 0.33, 12), placed(_POINT, 0.17, 0.44, 12, 0.7))
        case Weapon.SPEAR:
            sketch.inked(TIMBER, rod(0.05, (0.32, -0.42), (0.29, 0.56)))
            sketch.inked(STEEL, placed(_POINT, 0.29, 0.56, 2))
        case Weapon.LANCE:
            sketch.inked(uniform.cloth, [(0.27, 1.05), (0.52, 0.86), (0.38, 0.86), (0.27, 0.74)])
            sketch.inked(BONE, [(0.26, -0.4), (0.34, -0.4), (0.36, 0.2), (0.26, 1.35), (0.24, 0.2)])
            sketch.inked(STEEL, oval(0.3, 0.2, 0.11, 0.045))
        case Weapon.JAVELINS:
            for x, turn in ((0.36, -8), (0.26, 8)):
                sketch.inked(TIMBER, placed(box(-0.018, -0.35, 0.018, 0.34), x, 0.08, turn))
                sketch.inked(STEEL, placed(placed(_POINT, 0, 0.34, size=0.7), x, 0.08, turn))
        case Weapon.FLAIL:
            sketch.inked(TIMBER, rod(0.06, (0.38, 0.02), (-0.06, 0.26)))
            sketch.inked(STEEL, rod(0.02, (-0.06, 0.26), (-0.1, 0.36), (-0.26, 0.36)))
            sketch.rounded(STEEL, star(-0.3, 0.33, 0.17, 0.1, 7))
        case Weapon.PISTOLS:
            for x in (-0.27, 0.27):
                sketch.inked(IRON, rod(0.07, (x, 0.16), (x * 1.2, 0.48)))
                sketch.flat(GOLD, disc(x * 1.2, 0.47, 0.035))
        case Weapon.HANDGUN:
            sketch.inked(WOOD, rod(0.1, (0.22, -0.12), (0.13, 0.3)))
            sketch.inked(IRON, rod(0.06, (0.17, 0.12), (0.07, 0.6)))
            sketch.flat(GOLD, disc(0.072, 0.59, 0.036))
        case Weapon.CROSSBOW:
            sketch.flat(IRON, rod(0.02, (-0.32, 0.27), (0, 0.14), (0.32, 0.27)))
            sketch.inked(WOOD, rod(0.08, (0, 0.05), (0, 0.5)))
            sketch.inked(IRON, arc(0, -0.02, 0.45, 40, 140, 0.08))
        case Weapon.BOW:
            sketch.flat(IRON, rod(0.02, (-0.41, 0.17), (0.04, 0.06), (0.41, 0.17)))
            sketch.inked(TIMBER, arc(0, -0.1, 0.5, 32, 148, 0.06))
            sketch.inked(BONE, rod(0.02, (0.04, 0.06), (0, 0.56)))


def draw_shield(sketch: Sketch, uniform: Uniform) -> None:
    """The light side's are pointed and striped; the dark side's are round, with a star."""
    x, y = -0.23, 0.2
    if uniform.is_dark:
        sketch.inked(uniform.metal, oval(x, y, 0.235, 0.19, 25))
        sketch.flat(uniform.cloth, oval(x, y, 0.19, 0.15, 25))
        sketch.flat(uniform.trim, star(x, y, 0.14, 0.055, 4))
    else:
        face = symmetric((0.19, 0.14), (0.19, -0.02), (0.11, -0.14), (0, -0.2))
        sketch.inked(lighter(uniform.cloth, 0.1), placed(face, x, y, 20))
        sketch.flat(uniform.trim, placed(box(-0.04, -0.16, 0.04, 0.14), x, y, 20))


def _blade(sketch: Sketch, hand: Spot, turn: float, length: float, breadth: float = 0.042) -> None:
    blade = symmetric((0, length), (breadth, length - 0.1), (breadth, 0.06))
    sketch.inked(lighter(STEEL, 0.5), placed(blade, *hand, turn))
    sketch.inked(GOLD, placed(box(-2.5 * breadth, 0.06, 2.5 * breadth, 0.095), *hand, turn))
