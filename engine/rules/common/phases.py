"""The phases that several rule sets have."""

from engine.core.modules import Phase

DEPLOYMENT = Phase("deployment", "Deployment")
CHARGES = Phase("charges", "Charges")
COMPULSORY_MOVES = Phase("compulsory", "Compulsory")
MOVES = Phase("moves", "Moves")
MAGIC = Phase("magic", "Magic")
SHOOTING = Phase("shooting", "Shooting")
COMBAT = Phase("combat", "Combat")
