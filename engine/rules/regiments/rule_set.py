"""The modules that make up the regiment rules, in the order that their hooks run."""

from engine.core.rules import RuleSet
from engine.core.terms import DEPLOYING, SCORING
from engine.core.turns import turns
from engine.rules.common.inspection import inspection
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
from engine.rules.regiments.artillery import artillery
from engine.rules.regiments.assaults import assaults
from engine.rules.regiments.blows import blows
from engine.rules.regiments.brigades import brigades
from engine.rules.regiments.cards import cards
from engine.rules.regiments.challenges import challenges
from engine.rules.regiments.characters import characters
from engine.rules.regiments.charges import charges
from engine.rules.regiments.combat import combat
from engine.rules.regiments.combat_odds import combat_odds
from engine.rules.regiments.composition import composition
from engine.rules.regiments.deployment import deployment
from engine.rules.regiments.doorways import doorways
from engine.rules.regiments.duels import duels
from engine.rules.regiments.flight import flight
from engine.rules.regiments.garrisons import garrisons
from engine.rules.regiments.hazards import hazards
from engine.rules.regiments.honours import HonoursBrief, honours
from engine.rules.regiments.leadership import leadership
from engine.rules.regiments.league.brief import LeagueBrief, league
from engine.rules.regiments.league.spies import spies
from engine.rules.regiments.magic.casters import casters
from engine.rules.regiments.magic.damage import spell_damage
from engine.rules.regiments.magic.enchantments import enchantments
from engine.rules.regiments.magic.items import magic_items
from engine.rules.regiments.magic.wards import wards
from engine.rules.regiments.movement import moves
from engine.rules.regiments.panic import panic
from engine.rules.regiments.phases import START, VANGUARD
from engine.rules.regiments.pursuit import pursuit
from engine.rules.regiments.reactions import reactions
from engine.rules.regiments.reform import reforms
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.rules.regiments.shooting import shooting
from engine.rules.regiments.sight import sight
from engine.rules.regiments.special.bolt_throwers import bolt_throwers
from engine.rules.regiments.special.daemons import daemons
from engine.rules.regiments.special.giants import giants
from engine.rules.regiments.special.mobility import mobility
from engine.rules.regiments.special.peoples import peoples
from engine.rules.regiments.special.psychology import psychology
from engine.rules.regiments.special.ridden_monsters import ridden_monsters
from engine.rules.regiments.special.scouts import scouts
from engine.rules.regiments.special.undying import undying
from engine.rules.regiments.special.unruly import unruly
from engine.rules.regiments.special.war_machines import war_machines
from engine.rules.regiments.special.weaponry import weaponry
from engine.rules.regiments.status import regiments
from engine.rules.regiments.terms import at_objectives, in_zones
from engine.rules.regiments.troop_types import troop_types
from engine.rules.regiments.trophies import trophies
from engine.rules.regiments.umpiring import umpiring

TURN = (START, CHARGES, COMPULSORY_MOVES, MOVES, MAGIC, SHOOTING, COMBAT)
REGIMENTS = RuleSet(
    "regiments",
    opening=(DEPLOYMENT, VANGUARD),
    phases=TURN,
    modules=(
        *(turns, regiments, troop_types, cards, sight, leadership, characters, inspection),
        composition,
        *(deployment, moves, brigades, reforms, hazards, charges, reactions, flight, panic),
        *(shooting_phase, shooting, artillery, blows, combat, pursuit, challenges, duels, trophies),
        *(*MAGIC_MODULES, casters, spell_damage, wards),
        *(mobility, unruly, weaponry, psychology, war_machines, daemons, giants),
        *(bolt_throwers, scouts, undying, peoples, ridden_monsters),
        *(garrisons, doorways, assaults),
        combat_odds,
        *(magic_items, enchantments),
        umpiring,
    ),
    variants={
        "seventh": SEVENTH_EDITION,
        LeagueBrief.module: (league, spies),
        HonoursBrief.module: (honours,),
        DEPLOYING: (in_zones,),
        SCORING: victory_modules(at_objectives, TURN, MOVES),
    },
)
