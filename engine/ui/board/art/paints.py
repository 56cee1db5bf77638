"""The colours of materials, and of each side's uniform."""

from functools import cache
from typing import NamedTuple

from pygame import Color

from engine.reports.pieces import Livery

INK = Color("#17130f")
WHITE = Color("#ffffff")
STEEL = Color("#c9d1d8")
IRON = Color("#59616b")
GOLD = Color("#f0c14e")
BRONZE = Color("#b98a3e")
WOOD = Color("#8f6438")
TIMBER = Color("#a87c4a")
LEATHER = Color("#6b4528")
ROPE = Color("#dcc795")
SKIN = Color("#e6b48c")
BONE = Color("#f1e8d0")
FIRE = Color("#ffb23e")
BLOOD = Color("#e02d2d")
FOAM = Color("#e2f3f5")
SHADOW = Color(8, 10, 14, 80)


def darker(colour: Color, share: float) -> Color:
    return colour.lerp(INK, share)


def lighter(colour: Color, share: float) -> Color:
    return colour.lerp(WHITE, share)


def toned(colour: Color, change: float) -> Color:
    """Lighter for a positive change, darker for a negative one."""
    return lighter(colour, change) if change > 0 else darker(colour, -change)


def faint(colour: Color, opacity: float) -> Color:
    return Color(colour.r, colour.g, colour.b, round(255 * opacity))


class Uniform(NamedTuple):
    cloth: Color
    trim: Color
    metal: Color
    hide: Color
    """Of horses and hounds, chosen to show against the base."""
    base: Color
    tray: Color
    is_dark: bool


@cache
def uniform_of(livery: Livery) -> Uniform:
    cloth = Color(livery.colour)
    if livery.shade == "dark":
        base, tray = darker(cloth, 0.8), darker(cloth, 0.95)
        return Uniform(cloth, INK, Color("#9ba1ab"), Color("#a8937c"), base, tray, is_dark=True)
    base, tray = Color("#efe8d4"), darker(cloth, 0.15)
    return Uniform(cloth, BONE, STEEL, Color("#87552f"), base, tray, is_dark=False)
