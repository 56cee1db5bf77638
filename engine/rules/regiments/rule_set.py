"""The modules that make up the regiment rules, in the order that their hooks run."""

from engine.core.rules import RuleSet
from engine.core.turns import turns
from engine.rules.regiments import phases

REGIMENTS = RuleSet(
    "regiments",
    opening=(phases.DEPLOYMENT, phases.VANGUARD),
    phases=(
        phases.START,
        phases.CHARGES,
        phases.COMPULSORY_MOVES,
        phases.MOVES,
        phases.SHOOTING,
        phases.COMBAT,
    ),
    modules=(turns,),
)
