"""The modules of advice for the skirmish rules, in the order that they are asked."""

from engine.bots.magic import magic
from engine.bots.skirmish.charging import charging
from engine.bots.skirmish.deploying import deploying
from engine.bots.skirmish.gunnery import gunnery
from engine.bots.skirmish.marching import marching
from engine.core.modules import Module

SKIRMISH_TACTICS: tuple[Module, ...] = (deploying, charging, marching, gunnery, magic)
