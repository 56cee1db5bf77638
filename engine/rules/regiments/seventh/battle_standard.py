"""The battle standard, which helps only with break tests."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.regiments.leadership import nerve_of
from engine.rules.regiments.queries import Nerve
from engine.rules.regiments.seventh.fear import dreaded
from engine.rules.regiments.status import CombatLost

battle_standard = Module("seventh_battle_standard")


@battle_standard.adjusts(Nerve)
def break_tests_only(game: Game, nerve: Nerve) -> Nerve:
    return replace(nerve, rerolls=False) if nerve.rerolls and nerve.kind != "break" else nerve


@battle_standard.on(CombatLost)
async def look_to_the_standard(game: Game, event: CombatLost) -> None:
    unit = game.unit(event.unit)
    nerve = nerve_of(game, unit, "break")
    if nerve.rerolls and not nerve.passes and not dreaded(game, unit):
        text = f"{unit.does('are')} near the battle standard, and may reroll a break test"
        game.record("seventh.battle-standard", text, about=unit)
