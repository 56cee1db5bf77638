"""The modules that turn the 8th edition into the 7th. Their hooks run after all of its own."""

from engine.rules.common.magic.fixed_dice import fixed_dice
from engine.rules.regiments.seventh.artillery import artillery
from engine.rules.regiments.seventh.blows import blows
from engine.rules.regiments.seventh.charges import charges
from engine.rules.regiments.seventh.combat_result import combat_result
from engine.rules.regiments.seventh.damage import damage
from engine.rules.regiments.seventh.flight import flight
from engine.rules.regiments.seventh.going import going
from engine.rules.regiments.seventh.magic import magic
from engine.rules.regiments.seventh.psychology import psychology
from engine.rules.regiments.seventh.shooting import shooting
from engine.rules.regiments.seventh.slots import slots
from engine.rules.regiments.seventh.unit_strength import strength
from engine.rules.regiments.seventh.victory_points import victory_points

SEVENTH_EDITION = (
    *(strength, slots, going, charges, flight, fixed_dice, magic, shooting, artillery),
    *(blows, damage, combat_result, psychology, victory_points),
)
