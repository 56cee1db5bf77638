"""The phases that only squad rules have."""

from engine.core.modules import Phase
from engine.rules.common.phases import SHOOTING

MUSTER = Phase("muster", "Muster")
MOVEMENT = Phase("movement", "Movement")
PSYCHIC = Phase("psychic", "Psychic")
ASSAULT = Phase("assault", "Assault")
TURN = (MOVEMENT, PSYCHIC, SHOOTING, ASSAULT)

FIRST, LAST = -100, 100
"""Orders for hooks that open and close a phase."""
