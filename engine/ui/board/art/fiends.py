"""Daemons, by brood and by kind. Each is one unit wide and looks up the y axis."""

from pygame import Color

from engine.armies.lists import Role
from engine.reports.kits import Brood, Gun, Kit
from engine.ui.board.art.outlines import arc, disc, limb, oval, pair, placed, rod, star, symmetric
from engine.ui.board.art.paints import BONE, BRONZE, FIRE, GOLD, INK, Uniform, darker, lighter
from engine.ui.board.art.sketch import Sketch

COLOURS = {
    Brood.SHADOW: (Color("#8a8fa6"), Color("#ff5a3c")),
    Brood.BLOOD: (Color("#e5342a"), Color("#ffb23e")),
    Brood.CHANGE: (Color("#ff74c0"), Color("#45d4ff")),
    Brood.PLAGUE: (Color("#9db843"), Color("#a8552f")),
    Brood.EXCESS: (Color("#dcc6f5"), Color("#8f46d8")),
}
"""The hide, and what sets it off."""
AZURE = Color("#3f9df0")
"""The hide of the greater things of change."""


def fiend(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch = Sketch()
    if kit.leads:
        sketch.inked(GOLD, star(0, -0.04, 0.6, 0.42, 8))
    if kit.wings:
        _wings(sketch, kit.brood, 0.62)
    if kit.gun is Gun.FLAMER:
        _living_flame(sketch)
    else:
        sketch.add(_body(kit.brood, COLOURS[kit.brood][0]), size=0.75 if kit.wings else 1)
    return sketch


def archfiend(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, (hide, trim) = Sketch(edge=0.012), COLOURS[kit.brood]
    if kit.wings:
        _wings(sketch, kit.brood, 0.92)
    if kit.brood is Brood.EXCESS:
        sketch.rounded(trim, star(0, -0.2, 0.42, 0.26, 7))
        sketch.rounded(
            hide, *pair(limb((0.15, -0.1, 0.06), (0.44, -0.16, 0.04), (0.56, 0.02, 0.01)))
        )
    if kit.brood is not Brood.CHANGE:
        sketch.add(_body(kit.brood, hide, edge=0.012), size=0.95 if kit.wings else 1.15)
        return sketch
    sketch.inked(GOLD, rod(0.035, (0.36, -0.25), (0.3, 0.45)), star(0.3, 0.48, 0.12, 0.05, 6))
    sketch.rounded(AZURE, *pair(limb((0.16, -0.05, 0.07), (0.31, 0.18, 0.04))))
    sketch.rounded(hide, star(0, -0.08, 0.28, 0.2, 11))
    sketch.inked(GOLD, symmetric((0, 0.56), (0.065, 0.34)))
    sketch.rounded(AZURE, limb((0, -0.08, 0.17), (0, 0.14, 0.06), (0, 0.3, 0.095)))
    _eyes(sketch, FIRE, 0.05, 0.33)
    return sketch


def swarm(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, (hide, trim) = Sketch(), COLOURS[kit.brood]
    for index in range(7):
        mite = Sketch(edge=0.05)
        mite.inked(BONE, *pair(limb((0.15, 0.3, 0.1), (0.32, 0.62, 0.02))))
        mite.rounded(hide.lerp(trim, index % 3 * 0.2), disc(0, 0, 0.46))
        mite.flat(INK, arc(0, 0.3, 0.3, 200, 340, 0.14), *pair(disc(0.16, 0.24, 0.07)))
        (x, y), *_ = placed([(0, 0.34 * (index < 6))], 0, 0, index * 60)
        sketch.add(mite, x, y, turn=index * 37 % 70 - 35, size=0.36)
    return sketch


def prowler(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    return _beast(kit.brood, COLOURS[kit.brood][0])


def fiend_rider(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, (hide, trim) = Sketch(), COLOURS[kit.brood]
    if kit.wings:
        _wings(sketch, kit.brood, 0.66)
    sketch.add(_beast(kit.brood, BRONZE if kit.brood is Brood.BLOOD else trim))
    sketch.add(_body(kit.brood, hide, edge=0.03), y=-0.06, size=0.52)
    return sketch


def glider(kit: Kit, _role: Role, _uniform: Uniform) -> Sketch:
    sketch, (hide, trim) = Sketch(), COLOURS[kit.brood]
    sketch.inked(hide, *pair(limb((0.04, -0.2, 0.05), (0.14, -0.42, 0.03), (0.06, -0.6, 0.008))))
    sketch.inked(BONE, *pair(limb((0.12, 0.3, 0.05), (0.17, 0.45, 0.03), (0.08, 0.58, 0.008))))
    sketch.rounded(
        AZURE, symmetric((0.12, 0.38), (0.34, 0.2), (0.6, -0.16), (0.26, -0.1), (0, -0.32))
    )
    sketch.flat(trim, oval(0, 0.05, 0.08, 0.26), *pair(disc(0.26, 0.06, 0.045)))
    _eyes(sketch, FIRE, 0.1, 0.27)
    return sketch


def _body(brood: Brood, hide: Color, edge: float = 0.02) -> Sketch:
    """Each brood has its own outline, so that it does not go by colour alone."""
    sketch, trim = Sketch(edge), COLOURS[brood][1]
    arm = limb((0.22, -0.05, 0.1), (0.38, 0.06, 0.065), (0.32, 0.24, 0.05))
    if brood is Brood.CHANGE:
        for turn in (0, 62, 150, 215, 285):
            sketch.inked(trim, placed(star(0.4, 0.22, 0.14, 0.055, 5), 0, 0, turn))
            sketch.inked(
                hide, placed(limb((0.1, 0, 0.1), (0.34, 0.02, 0.06), (0.4, 0.2, 0.04)), 0, 0, turn)
            )
        sketch.rounded(hide, disc(0, 0, 0.3))
        sketch.flat(INK, oval(0, 0.13, 0.17, 0.09))
        sketch.flat(BONE, star(0, 0.13, 0.1, 0.035, 6))
        _eyes(sketch, FIRE, 0.1, -0.05)
    elif brood is Brood.PLAGUE:
        sketch.inked(trim, limb((0.34, 0.2, 0.04), (0.26, 0.5, 0.07), (0.2, 0.58, 0.02)))
        sketch.rounded(darker(hide, 0.15), *pair(arm))
        sketch.rounded(hide, limb((0, -0.12, 0.34), (0, 0.04, 0.3)))
        for x, y, radius in ((-0.18, -0.2, 0.08), (0.12, -0.3, 0.06), (0.22, -0.08, 0.045)):
            sketch.flat(trim, disc(x, y, radius))
            sketch.flat(FIRE, disc(x, y, radius * 0.4))
        sketch.inked(BONE, limb((0, 0.2, 0.05), (0, 0.48, 0.008)))
        sketch.rounded(lighter(hide, 0.15), disc(0, 0.12, 0.14))
        sketch.inked(FIRE, disc(0, 0.17, 0.04))
    elif brood is Brood.EXCESS:
        sketch.inked(hide, limb((0, -0.1, 0.05), (-0.14, -0.4, 0.03), (0.1, -0.54, 0.008)))
        sketch.rounded(hide, *pair(arm), oval(0, -0.06, 0.29, 0.17))
        sketch.inked(
            trim,
            *pair(arc(0.22, 0.38, 0.17, -70, 100, 0.13)),
            *pair(rod(0.05, (0.28, 0.24), (0.17, 0.42))),
        )
        sketch.rounded(trim, limb((0, -0.06, 0.11), (0.06, -0.36, 0.03)))
        sketch.rounded(hide, disc(0, 0.04, 0.125))
        _eyes(sketch, INK, 0.05, 0.1)
    else:
        sketch.inked(hide, limb((0, -0.2, 0.06), (0.1, -0.44, 0.04), (0.34, -0.44, 0.01)))
        if brood is Brood.BLOOD:
            sketch.inked(
                trim, placed(symmetric((0, 0.52), (0.08, 0.36), (0.045, -0.08)), 0.34, 0.16, 14)
            )
        sketch.rounded(hide, *pair(arm), oval(0, -0.1, 0.35, 0.23))
        sketch.flat(darker(hide, 0.5), star(0, -0.19, 0.15, 0.06, 5))
        sketch.inked(BONE, *pair(limb((0.07, 0.05, 0.05), (0.2, 0.15, 0.04), (0.13, 0.4, 0.008))))
        sketch.rounded(hide, limb((0, 0.09, 0.125), (0, -0.1, 0.07)))
        _eyes(sketch, trim, 0.05, 0.15)
    return sketch


def _living_flame(sketch: Sketch) -> None:
    tongue = limb((0, 0.1, 0.14), (0.08, 0.36, 0.08), (-0.02, 0.56, 0.01))
    sketch.inked(FIRE, *(placed(tongue, 0, 0, turn) for turn in range(0, 360, 45)))
    sketch.rounded(AZURE, star(0, 0, 0.34, 0.25, 8))
    sketch.flat(INK, oval(0, 0.08, 0.11, 0.07))
    _eyes(sketch, BONE, 0.08, -0.07)


def _beast(brood: Brood, hide: Color) -> Sketch:
    sketch, trim = Sketch(edge=0.014), COLOURS[brood][1]
    if brood is Brood.PLAGUE:
        feeler = limb((0, 0.25, 0.05), (0.03, 0.44, 0.035), (-0.03, 0.56, 0.01))
        sketch.inked(lighter(trim, 0.3), *(placed(feeler, 0, 0, t) for t in range(-40, 41, 20)))
        sketch.rounded(hide, limb((0.1, -0.5, 0.04), (0, -0.2, 0.24), (0, 0.12, 0.3)))
        for x, y in ((-0.1, -0.22), (0.12, -0.08), (-0.14, 0.06), (0.04, -0.34)):
            sketch.flat(darker(trim, 0.2), disc(x, y, 0.05))
        _eyes(sketch, FIRE, 0.1, 0.3)
        return sketch
    girth = 0.13 if brood is Brood.EXCESS else 0.19
    sketch.inked(hide, limb((0, -0.3, 0.06), (0.1, -0.5, 0.04), (0.3, -0.46, 0.01)))
    for y, reach in ((0.12, 0.3), (-0.2, -0.36)):
        sketch.inked(BONE, *pair(star(0.3, reach, 0.08, 0.035, 5)))
        sketch.rounded(darker(hide, 0.2), *pair(limb((0.08, y, 0.09), (0.29, reach, 0.045))))
    sketch.rounded(hide, limb((0, -0.22, girth * 0.8), (0, 0.1, girth)))
    if brood is Brood.EXCESS:
        sketch.inked(trim, *pair(arc(0.1, 0.42, 0.14, -80, 80, 0.09)))
    sketch.inked(trim, star(0, 0.24, girth + 0.04, girth * 0.7, 9))
    sketch.flat(darker(hide, 0.5), oval(0, -0.12, 0.035, 0.2))
    sketch.rounded(hide, limb((0, 0.32, girth * 0.6), (0, 0.52, 0.045)))
    _eyes(sketch, INK, 0.05, 0.39)
    return sketch


def _wings(sketch: Sketch, brood: Brood, span: float) -> None:
    """A fly's for plague, feathers for change, and a bat's for the rest."""
    wings, (hide, trim) = Sketch(edge=0.016), COLOURS[brood]
    if brood is Brood.PLAGUE:
        wings.inked(
            Color("#cfe0cf"),
            *pair(oval(0.5, -0.3, 0.4, 0.13, -35)),
            *pair(oval(0.52, 0.05, 0.45, 0.15, -5)),
        )
    elif brood is Brood.CHANGE:
        for index in range(7):
            feather = limb(
                (0, 0, 0.05), (0.5 - index * 0.02, 0, 0.075), (0.66 - index * 0.02, 0, 0.01)
            )
            wings.inked(
                trim.lerp(hide, index / 6),
                *pair(placed(feather, 0.32 - index * 0.03, 0.1, 12 - index * 15)),
            )
        wings.rounded(
            AZURE, *pair(limb((0.08, -0.05, 0.1), (0.38, 0.13, 0.09), (0.62, 0.16, 0.03)))
        )
    else:
        wrist, tips = (0.5, 0.26), ((1, 0.06), (0.84, -0.36), (0.46, -0.58))
        web = [
            (0.08, 0),
            wrist,
            tips[0],
            (0.78, -0.08),
            tips[1],
            (0.56, -0.3),
            tips[2],
            (0.08, -0.25),
        ]
        wings.inked(darker(hide, 0.45), *pair(web))
        for x, y in ((0.08, 0), *tips):
            wings.flat(lighter(hide, 0.15), *pair(limb((*wrist, 0.03), (x, y, 0.01))))
    sketch.add(wings, size=span)


def _eyes(sketch: Sketch, colour: Color, x: float, y: float) -> None:
    sketch.flat(colour, *pair(disc(x, y, 0.028)))
