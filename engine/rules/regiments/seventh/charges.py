"""Charges of a fixed length, which move after the compulsory moves."""

from dataclasses import replace

from engine.core.cards import Card, Note
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Phase
from engine.core.orders import counted
from engine.core.units import Unit
from engine.rules.common.phases import COMPULSORY_MOVES
from engine.rules.regiments.charge_reach import charge_range, unrolled
from engine.rules.regiments.charges import roll_charges
from engine.rules.regiments.hazards import defended_obstacle
from engine.rules.regiments.magic.items import flown
from engine.rules.regiments.queries import ChargeRange, MayCharge
from engine.rules.regiments.seventh.rough_ground import hindrances, reach_through, stretches
from engine.rules.regiments.special.mobility import SWIFTSTRIDE
from engine.table.geometry import Inches

charges = Module("seventh_charges")

CHARGE_MOVES = Phase("chargers", "Chargers")
PENNANT_BONUS: Inches = 2
"""Ruling: what the Hunting Pennant adds, since there are no dice for it to better."""

charges.supersedes("regiments.charge-move", "regiments.failed-charge", by="seventh.charge")
charges.adds_phase(CHARGE_MOVES, after=COMPULSORY_MOVES)
charges.withdraws(roll_charges)


@charges.during(CHARGE_MOVES)
async def move_chargers(game: Game) -> None:
    if waiting := unrolled(game):
        side = game.state.side
        text = f"{game.side_name(side)} has {counted(len(waiting), 'charge')} to move"
        detail = "after rallying and compulsory moves"
        game.record("seventh.movement-order", text, about=side, detail=detail)
        game.then(roll_charges)


def _as_far_as(game: Game, unit: Unit, target: Unit, allowance: Inches) -> Inches:
    """Ruling: the ground counts along the shortest line. A wall that the target holds is free."""
    if target.id == unit.id or not (rough := hindrances(game, unit)):
        return allowance
    here, there = unit.outline.nearest(target.outline)
    held = defended_obstacle(game, unit, target)
    rough = [hindrance for hindrance in rough if hindrance.shape is not held]
    met = list(stretches(unit.outline, here.bearing(there), allowance, rough))
    return reach_through(met, allowance)


@charges.adjusts(ChargeRange)
def twice_its_movement(game: Game, charge: ChargeRange) -> ChargeRange:
    unit, target = charge.unit, charge.target
    reach = 2 * charge.movement + PENNANT_BONUS * (flown(unit, "hunting-pennant") is not None)
    return replace(
        charge,
        dice=Dice(0),
        movement=_as_far_as(game, unit, target, reach),
        failed_move=_as_far_as(game, unit, target, charge.movement),
    )


@charges.adjusts(Card)
def show_the_reach(game: Game, card: Card) -> Card:
    unit = card.unit
    card = replace(card, tags=tuple(tag for tag in card.tags if tag != SWIFTSTRIDE))
    if not unit.is_on_table or not game.allows(MayCharge(unit)):
        return card
    reach = inches(charge_range(game, unit, unit).movement)
    return replace(card, notes=(Note(f"Charges {reach} over open ground."), *card.notes))
