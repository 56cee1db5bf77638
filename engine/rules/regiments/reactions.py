"""What a charged unit does: hold, stand and shoot, or flee."""

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import Line
from engine.core.modules import Module
from engine.core.units import Unit, UnitId
from engine.rules.regiments.contact import side_struck
from engine.rules.regiments.flight import flee_from
from engine.rules.regiments.ground import pace_of
from engine.rules.regiments.queries import MayChooseToFlee, MayShoot
from engine.rules.regiments.shooting import has_missiles, loose_volley
from engine.rules.regiments.status import Declared, Engaged, Fleeing, JustFled
from engine.rules.regiments.volleys import volley_at
from engine.table.formations import Arc
from engine.table.geometry import TOUCH

reactions = Module("reactions")

RULE = "regiments.charge-reactions"


def _cannot_stand_and_shoot(game: Game, unit: Unit, charger: Unit) -> str | None:
    """Ruling: a flyer is too close to shoot at within its flying move."""
    if reason := game.refusal(MayShoot(unit, reacting=True)):
        return reason
    if not unit.is_indoors and side_struck(charger, unit) is not Arc.FRONT:
        return "The charge does not come from its front."
    if unit.gap(charger) <= pace_of(game, charger).inches + TOUCH:
        return "The chargers are too close."
    return None if volley_at(game, unit, charger, reacting=True) else "It cannot see the chargers."


@reactions.step
async def react(game: Game, unit_id: UnitId, charger_id: UnitId) -> None:
    unit, charger = game.unit(unit_id), game.unit(charger_id)
    if unit.has(Engaged) or unit.status(JustFled) == JustFled(charger_id):
        return
    if (declared := charger.status(Declared)) is not None and declared.rolled:
        return  # Some rule has called the charge off.
    offers = [Offer("flee", "Flee")]
    if not unit.has(Fleeing):
        offers = [
            Offer("hold", "Hold"),
            Offer("flee", "Flee", refusal=game.refusal(MayChooseToFlee(unit))),
        ]
        if has_missiles(unit):
            refusal = _cannot_stand_and_shoot(game, unit, charger)
            offers.insert(0, Offer("shoot", "Stand and shoot", refusal=refusal))
    arrow = Line((charger.pose.position, unit.centre), "illegal")
    prompt = f"{charger.does('charge')} your {unit.name}."
    answer = await game.choose(
        unit_id, prompt, offers, rule=RULE, hint="How do you react?", marks=(arrow,)
    )
    if answer.offer == "shoot":
        loose_volley(game, unit, charger, reacting=True)
    elif answer.offer == "flee":
        game.record("regiments.flee-reaction", f"{unit.does('run')} from the charge", about=unit)
        flee_from(game, unit, charger, "charge")
    else:
        game.record(RULE, unit.does("hold"), about=unit)
