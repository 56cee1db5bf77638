"""The modules that make up the squad rules, in the order that their hooks run."""

from engine.core.rules import RuleSet
from engine.core.terms import DEPLOYING, SCORING
from engine.core.turns import turns
from engine.rules.common.inspection import inspection
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.common.shooting_phase import shooting_phase
from engine.rules.common.terms.victory import victory_modules
from engine.rules.squads.advancing import advancing
from engine.rules.squads.aftermath import aftermath
from engine.rules.squads.arrivals import arrivals
from engine.rules.squads.assault_odds import assault_odds
from engine.rules.squads.cards import cards
from engine.rules.squads.charges import charges
from engine.rules.squads.clock import clock
from engine.rules.squads.command import command
from engine.rules.squads.conjuring import conjuring
from engine.rules.squads.daemons import daemons
from engine.rules.squads.deployment import deployment
from engine.rules.squads.fights import combat
from engine.rules.squads.instability import instability
from engine.rules.squads.joining import joining
from engine.rules.squads.keywords import keywords
from engine.rules.squads.learning import learning
from engine.rules.squads.morale import morale
from engine.rules.squads.movement import movement
from engine.rules.squads.nerve import nerve
from engine.rules.squads.opening import opening
from engine.rules.squads.perils import warp
from engine.rules.squads.phases import MOVEMENT, MUSTER, TURN
from engine.rules.squads.psychic import psychic
from engine.rules.squads.repairs import repairs
from engine.rules.squads.running import running
from engine.rules.squads.shooting import shooting
from engine.rules.squads.sorcery import sorcery
from engine.rules.squads.status import squads
from engine.rules.squads.swooping import swooping
from engine.rules.squads.terms import at_objectives, in_zones
from engine.rules.squads.tricks import tricks
from engine.rules.squads.umpiring import umpiring
from engine.rules.squads.vehicles import vehicles
from engine.rules.squads.volleys import volleys
from engine.rules.squads.warlords import warlords

SQUADS = RuleSet(
    "squads",
    opening=(MUSTER, DEPLOYMENT),
    phases=TURN,
    modules=(
        *(turns, squads, clock, cards, inspection, deployment, opening, warlords),
        *(advancing, movement, swooping, joining, arrivals),
        *(shooting_phase, shooting, volleys, running, repairs, vehicles),
        *(charges, combat, aftermath, nerve, morale, assault_odds),
        *(keywords, daemons, instability, tricks, command),
        *(learning, psychic, warp, sorcery, conjuring),
        umpiring,
    ),
    uses_squads=True,
    variants={DEPLOYING: (in_zones,), SCORING: victory_modules(at_objectives, TURN, MOVEMENT)},
)
