"""The numbers and permissions that the Magic phase asks for. Modules adjust them."""

from engine.armies.magic import Spell
from engine.armies.troops import Troop
from engine.core.dice import TWO_D6, Dice
from engine.core.modules import Order, Permission, Step
from engine.core.records import Query
from engine.core.units import Model, SideId, Unit
from engine.rules.common.magic.odds import MiscastFace
from engine.rules.common.magic.status import Cast
from engine.rules.common.magic.wizards import Wizard
from engine.table.shapes import Shape


class SpellCount(Query):
    troop: Troop
    count: int


class Winds(Query):
    """How the pools are filled for one side's Magic phase."""

    side: SideId
    rule: str
    dice: Dice = TWO_D6
    """Their sum goes to the power pool, and the highest to the dispel pool."""
    power: int = 0
    dispel: int = 0
    own_dice_per_level: int = 0
    channels_on: int | None = 6
    most: int | None = 12


class CastingRoll(Query):
    wizard: Wizard
    rule: str
    bonus: int
    most_dice: int = 6
    miscast_face: MiscastFace = 6
    """A pair of these is a miscast."""


class DispelRoll(Query):
    wizard: Wizard
    bonus: int


class MayCast(Permission):
    wizard: Wizard
    spell: Spell


class MayDispel(Permission):
    wizard: Wizard


class MayTarget(Permission):
    """Asked of a target that is in range. `unit` is the wizard's."""

    wizard: Wizard
    spell: Spell
    target: Unit


class WorthCasting(Permission):
    """Whether a legal target, the `unit`, is one to suggest. A player may still choose it."""

    spell: Spell


class MayConjure(Permission):
    """Whether a vortex may be put here, once it is in range. `unit` is the wizard's."""

    area: Shape


class Barrage(Query):
    """The hits that a spell deals to its target."""

    cast: Cast
    target: Unit
    hits: Dice
    picked: Model | None = None


class Counters(Query):
    """Ways to stop a spell without dice. Each order's step takes the place of the spell."""

    side: SideId
    cast: Cast
    orders: tuple[Order, ...] = ()


class Miscast(Query):
    """Name a step as `instead` to have that happen in place of the table."""

    wizard: Wizard
    instead: Step[[Cast]] | None = None
