"""The phases that only a regiment battle has."""

from engine.core.modules import Phase

VANGUARD = Phase("vanguard", "Vanguard")
START = Phase("start", "Start")
