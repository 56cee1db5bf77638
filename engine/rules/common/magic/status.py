"""What the Magic phase remembers, and what can happen in it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.armies.magic import Casting, Spell
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Event, Memory, Status
from engine.core.units import ModelId, UnitId
from engine.table.geometry import Point

magic = Module("magic")

NO_DICE = Dice(0)


def rule_id(game: Game, name: str) -> str:
    """Each rule set has its own pages on magic, and on every spell and item."""
    return f"{game.rules.rule_set.id}.{name}"


@dataclass(frozen=True, slots=True)
class Cast:
    """One casting of a spell. A wizard goes by the id of his own unit, even within another."""

    wizard: UnitId
    spell: str
    boost: int = 0
    """Which of the spell's castings."""
    target: UnitId | None = None
    spot: Point | None = None
    """Where a vortex is."""


def spell_of(game: Game, cast: Cast) -> Spell:
    wizardry = game.any_unit(cast.wizard).troop.wizard
    assert wizardry is not None
    return wizardry.lore.spell(cast.spell)


def casting_of(game: Game, cast: Cast) -> Casting:
    return spell_of(game, cast).castings[cast.boost]


class Spellbook(NamedTuple):
    level: int
    spells: tuple[str, ...]


class Spellbooks(Memory, of=magic):
    books: dict[UnitId, Spellbook] = field(default_factory=dict)


class Pools(Memory, of=magic):
    """It lasts for one Magic phase."""

    power: int = 0
    dispel: int = 0
    own: dict[UnitId, int] = field(default_factory=dict)
    """Power dice that only one wizard may use."""
    most: int | None = None
    tried: tuple[tuple[UnitId, str], ...] = ()
    spent: tuple[UnitId, ...] = ()
    """Wizards who can cast no more in this phase."""
    baffled: tuple[UnitId, ...] = ()
    """Wizards who can dispel no more in this phase."""


class UsedUp(Memory, of=magic):
    items: tuple[tuple[UnitId, str], ...] = ()


class Enchanted(Status, of=magic):
    """The augments and hexes that are on a unit."""

    casts: tuple[Cast, ...] = ()


class Vortex(NamedTuple):
    cast: Cast
    is_new: bool = False
    """It stays put in the phase that it is cast."""


class Vortexes(Memory, of=magic):
    all: tuple[Vortex, ...] = ()


class CastingTried(Event, of=magic):
    wizard: UnitId


class SpellCast(Event, of=magic):
    """It was not dispelled, and now takes effect."""

    cast: Cast


class SpellHits(Event, of=magic):
    """A spell or a miscast strikes a unit. The rule set rolls for it, and logs it."""

    cast: Cast
    unit: UnitId
    strength: Dice
    hits: Dice = NO_DICE
    """Shared out like shooting, unless one model is `picked`."""
    picked: ModelId | None = None
    caught: tuple[ModelId, ...] = ()
    """Models that each take one more hit."""
    is_template: bool = False
    is_miscast: bool = False


class SpellHurt(Event, of=magic):
    """The rule set's answer to `SpellHits`."""

    cast: Cast
    wounds: int


class WizardLost(Event, of=magic):
    """A miscast has carried him off. The rule set removes him, and logs it."""

    wizard: UnitId
