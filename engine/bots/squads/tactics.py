"""The modules of advice for the squad rules, in the order that they are asked."""

from engine.core.modules import Module

SQUAD_TACTICS: tuple[Module, ...] = ()
