"""The modules of advice for the skirmish rules, in the order that they are asked."""

from engine.core.modules import Module

SKIRMISH_TACTICS: tuple[Module, ...] = ()
