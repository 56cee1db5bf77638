"""The phases that only a skirmish has."""

from engine.core.modules import Phase

RECOVERY = Phase("recovery", "Recovery")
END_OF_TURN = Phase("end", "End")
