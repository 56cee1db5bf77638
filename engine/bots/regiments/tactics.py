"""The modules of advice for the regiment rules, in the order that they are asked."""

from engine.core.modules import Module

REGIMENT_TACTICS: tuple[Module, ...] = ()
