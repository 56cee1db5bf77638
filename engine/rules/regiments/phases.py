"""The phases of a regiment battle."""

from engine.core.modules import Phase

DEPLOYMENT = Phase("deployment", "Deployment")
VANGUARD = Phase("vanguard", "Vanguard")
START = Phase("start", "Start")
CHARGES = Phase("charges", "Charges")
COMPULSORY_MOVES = Phase("compulsory", "Compulsory")
MOVES = Phase("moves", "Moves")
SHOOTING = Phase("shooting", "Shooting")
COMBAT = Phase("combat", "Combat")
