"""The shield that goes with a hand weapon."""

from dataclasses import replace

from engine.core.cards import Card, Note
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.charts import NO_SAVE
from engine.rules.common.equipment import fights_with_sword_and_shield
from engine.rules.regiments.blows import PARRY, parry
from engine.rules.regiments.casualties import defence_of
from engine.rules.regiments.engagement import is_first_round
from engine.rules.regiments.queries import Defence, Hit, Parry
from engine.rules.regiments.status import RoundBegins

shields = Module("seventh_shields")

shields.withdraws(parry)


@shields.adjusts(Defence)
def hand_weapon_and_shield(game: Game, defence: Defence) -> Defence:
    """Ruling: a rule that betters a parry, such as Shieldwall, betters this save by as much."""
    in_combat = defence.hit is not None and defence.hit.kind in ("blow", "crush")
    troop, on_a_monster = defence.model.troop, defence.unit.is_ridden
    if not in_combat or not fights_with_sword_and_shield(troop, on_a_monster):
        return defence
    bonus = NO_SAVE - game.adjusted(Parry(defence.unit, defence.model, PARRY)).needed
    return replace(defence, armour=defence.armour - bonus)


def _shielded_save(game: Game, unit: Unit) -> str | None:
    if not unit.troopers or not fights_with_sword_and_shield(unit.troop):
        return None
    return f"{defence_of(game, unit, unit.troopers[-1], Hit('blow', 0)).armour}+"


@shields.on(RoundBegins, when=lambda game, event: is_first_round(game.any_unit(event.unit)))
async def raise_shields(game: Game, event: RoundBegins) -> None:
    unit = game.unit(event.unit)
    if (save := _shielded_save(game, unit)) is not None:
        text = f"{unit.does('fight')} with hand weapon and shield: armour {save}"
        game.record("seventh.shield", text, about=unit)


@shields.adjusts(Card)
def show_the_shield(game: Game, card: Card) -> Card:
    card = replace(card, tags=tuple(tag for tag in card.tags if tag != "Parry"))
    if (save := _shielded_save(game, card.unit)) is None:
        return card
    return replace(card, notes=(*card.notes, Note(f"Hand weapon and shield: Sv {save} in combat.")))
