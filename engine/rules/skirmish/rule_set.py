"""The modules that make up the skirmish rules, in the order that their hooks run."""

from engine.core.rules import RuleSet
from engine.core.terms import DEPLOYING, SCORING
from engine.core.turns import turns
from engine.rules.common.inspection import inspection
from engine.rules.common.magic.fixed_dice import fixed_dice
from engine.rules.common.magic.phase import MAGIC_MODULES
from engine.rules.common.phases import (
    CHARGES,
    COMBAT,
    COMPULSORY_MOVES,
    DEPLOYMENT,
    MAGIC,
    MOVES,
    SHOOTING,
)
from engine.rules.common.shooting_phase import shooting_phase
from engine.rules.common.terms.victory import victory_modules
from engine.rules.skirmish.cards import cards
from engine.rules.skirmish.charges import charges
from engine.rules.skirmish.combat import combat
from engine.rules.skirmish.crews import crews
from engine.rules.skirmish.deployment import deployment
from engine.rules.skirmish.enchantments import enchantments
from engine.rules.skirmish.fear import fear
from engine.rules.skirmish.flight import flight
from engine.rules.skirmish.forces import as_force
from engine.rules.skirmish.hiding import hiding
from engine.rules.skirmish.machines import machines
from engine.rules.skirmish.morale import morale
from engine.rules.skirmish.movement import moves
from engine.rules.skirmish.odds import odds
from engine.rules.skirmish.phases import END_OF_TURN, RECOVERY
from engine.rules.skirmish.recovery import recovery
from engine.rules.skirmish.shooting import shooting
from engine.rules.skirmish.special import special
from engine.rules.skirmish.status import skirmish
from engine.rules.skirmish.terms import at_objectives, in_zones
from engine.rules.skirmish.umpiring import umpiring
from engine.rules.skirmish.walking import walking
from engine.rules.skirmish.wizards import wizards

TURN = (RECOVERY, CHARGES, COMPULSORY_MOVES, MOVES, MAGIC, SHOOTING, COMBAT, END_OF_TURN)
SKIRMISH = RuleSet(
    "skirmish",
    opening=(DEPLOYMENT,),
    phases=TURN,
    modules=(
        *(turns, skirmish, cards, inspection, deployment, walking, moves, hiding, charges),
        *(morale, recovery, flight),
        *(shooting_phase, shooting, crews, machines, combat, special, fear, odds),
        *(*MAGIC_MODULES, fixed_dice, wizards, enchantments),
        umpiring,
    ),
    field_army=as_force,
    variants={DEPLOYING: (in_zones,), SCORING: victory_modules(at_objectives, TURN, MOVES)},
)
