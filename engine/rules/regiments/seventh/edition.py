"""The modules that turn the 8th edition into the 7th. Their hooks run after all of its own."""

from engine.rules.common.magic.fixed_dice import fixed_dice
from engine.rules.regiments.seventh.artillery import artillery
from engine.rules.regiments.seventh.battle_standard import battle_standard
from engine.rules.regiments.seventh.blows import blows
from engine.rules.regiments.seventh.charges import charges
from engine.rules.regiments.seventh.combat_result import combat_result
from engine.rules.regiments.seventh.fear import fear
from engine.rules.regiments.seventh.flight import flight
from engine.rules.regiments.seventh.going import going
from engine.rules.regiments.seventh.magic import magic
from engine.rules.regiments.seventh.shields import shields
from engine.rules.regiments.seventh.shooting import shooting
from engine.rules.regiments.seventh.slots import slots
from engine.rules.regiments.seventh.toughness import toughness
from engine.rules.regiments.seventh.unit_strength import strength
from engine.rules.regiments.seventh.victory_points import victory_points

SEVENTH_EDITION = (
    *(strength, slots, going, charges, flight, fixed_dice, magic, shooting, artillery),
    *(blows, toughness, shields, combat_result, fear, battle_standard, victory_points),
)
