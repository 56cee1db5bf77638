"""The modules of advice for the regiment rules, in the order that they are asked."""

from engine.bots.magic import magic
from engine.bots.regiments.charges import charges
from engine.bots.regiments.combats import combats
from engine.bots.regiments.deployment import deployment
from engine.bots.regiments.moves import moves
from engine.bots.regiments.shooting import shooting
from engine.core.modules import Module

REGIMENT_TACTICS: tuple[Module, ...] = (deployment, charges, moves, shooting, combats, magic)
