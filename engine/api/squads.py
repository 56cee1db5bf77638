"""The public names of the squad rules."""

from engine.bots.squads.odds import Odds, OnArrival
from engine.bots.squads.psychic import ConjuredWorth
from engine.rules.squads.cards import sketch_of
from engine.rules.squads.casualties import Toll, destroy, injured, injuries_of
from engine.rules.squads.command import OFFICER, Signals
from engine.rules.squads.daemons import NURGLE, SLAANESH
from engine.rules.squads.deployment import deploy_all, deploy_army, set_down
from engine.rules.squads.fights import Melee
from engine.rules.squads.forming import form_up
from engine.rules.squads.instability import take_instability_test
from engine.rules.squads.nerve import NO_FEAR, nerve_of, roll_leadership
from engine.rules.squads.opening import seize_initiative
from engine.rules.squads.perils import PERILS, WarpCharge
from engine.rules.squads.phases import MOVEMENT, MUSTER
from engine.rules.squads.powers import (
    BROTHERHOOD,
    MALEFIC,
    PSYKER,
    SANCTIC,
    Knows,
    fellows,
    mastery,
)
from engine.rules.squads.queries import (
    Characteristics,
    DeploymentArea,
    Grants,
    MayInfiltrate,
    Night,
    PerilsRisk,
    Refuge,
    Saves,
    Snares,
)
from engine.rules.squads.repairs import REPAIR, mended, repair_score
from engine.rules.squads.status import Advanced, Damage, Injuries, Injury, Suffered, Swooping
from engine.rules.squads.swooping import crash
from engine.rules.squads.traits import (
    DAEMON,
    FLYING,
    INDEPENDENT,
    SWARMS,
    WALKER,
    damage_of,
    weapons_of,
)
from engine.rules.squads.traits import has as unit_has_rule
from engine.rules.squads.wounds import INSTANT_DEATH

__all__ = [
    "BROTHERHOOD",
    "DAEMON",
    "FLYING",
    "INDEPENDENT",
    "INSTANT_DEATH",
    "MALEFIC",
    "MOVEMENT",
    "MUSTER",
    "NO_FEAR",
    "NURGLE",
    "OFFICER",
    "PERILS",
    "PSYKER",
    "REPAIR",
    "SANCTIC",
    "SLAANESH",
    "SWARMS",
    "WALKER",
    "Advanced",
    "Characteristics",
    "ConjuredWorth",
    "Damage",
    "DeploymentArea",
    "Grants",
    "Injuries",
    "Injury",
    "Knows",
    "MayInfiltrate",
    "Melee",
    "Night",
    "Odds",
    "OnArrival",
    "PerilsRisk",
    "Refuge",
    "Saves",
    "Signals",
    "Snares",
    "Suffered",
    "Swooping",
    "Toll",
    "WarpCharge",
    "crash",
    "damage_of",
    "deploy_all",
    "deploy_army",
    "destroy",
    "fellows",
    "form_up",
    "injured",
    "injuries_of",
    "mastery",
    "mended",
    "nerve_of",
    "repair_score",
    "roll_leadership",
    "seize_initiative",
    "set_down",
    "sketch_of",
    "take_instability_test",
    "unit_has_rule",
    "weapons_of",
]
