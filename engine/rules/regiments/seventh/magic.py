"""Magic works as in a skirmish, by `fixed_dice`. This gives its rules their 7th edition names."""

from engine.core.modules import Module

magic = Module("seventh_magic")

magic.supersedes("regiments.winds", by="seventh.magic-dice")
magic.supersedes("regiments.cast", "regiments.dispel", by="seventh.casting")
