"""The modules of advice for the squad rules, in the order that they are asked."""

from engine.bots.squads.assault import assaults
from engine.bots.squads.deployment import setting_up
from engine.bots.squads.movement import manoeuvres
from engine.bots.squads.psychic import witchcraft
from engine.bots.squads.shooting import gunnery
from engine.core.modules import Module

SQUAD_TACTICS: tuple[Module, ...] = (manoeuvres, witchcraft, gunnery, assaults, setting_up)
