"""The modules of the Magic phase, in the order that their hooks run."""

from engine.rules.common.magic.casting import casting
from engine.rules.common.magic.dispelling import dispelling
from engine.rules.common.magic.display import display
from engine.rules.common.magic.hits import spell_hits
from engine.rules.common.magic.items import arcane_items
from engine.rules.common.magic.lasting import lasting
from engine.rules.common.magic.miscasts import miscasts
from engine.rules.common.magic.spell_choice import spell_choice
from engine.rules.common.magic.spells import spells
from engine.rules.common.magic.status import magic
from engine.rules.common.magic.vortexes import vortexes
from engine.rules.common.magic.winds import winds

MAGIC_MODULES = (
    *(magic, spell_choice, winds, casting, dispelling, miscasts),
    *(lasting, spell_hits, vortexes, spells, arcane_items, display),
)
