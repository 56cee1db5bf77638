"""Where the general looks ahead in a skirmish."""

from engine.bots.foresight import Foresight, Study
from engine.rules.common.phases import MAGIC, MOVES, SHOOTING

ONLY_BLOWS = (MOVES.id, MAGIC.id, SHOOTING.id)
"""The phases that are left out, for speed."""

SKIRMISH_FORESIGHT = Foresight(
    {"skirmish.charge": Study((ONLY_BLOWS, ONLY_BLOWS), 600)}, usual_size=250, doubt=2
)
