"""The public names of the Magic phase, which regiments and skirmishes share."""

from engine.armies.magic import SpellKind
from engine.rules.common.magic.queries import MayCast, MayDispel, MayTarget, Winds
from engine.rules.common.magic.status import SpellCast, SpellHits, spell_of
from engine.rules.common.phases import MAGIC

__all__ = [
    "MAGIC",
    "MayCast",
    "MayDispel",
    "MayTarget",
    "SpellCast",
    "SpellHits",
    "SpellKind",
    "Winds",
    "spell_of",
]
