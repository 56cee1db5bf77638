"""The roll for the first turn."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Memory, Module, SideId, TurnOrder
from engine.api.regiments import Precedence

from .roll_off import roll_off

first_turn = Module("first_turn")


class FinishesFirst(Memory, of=first_turn):
    side: SideId
    why: str = "it would finish deploying first, a unit at a time"


class MovesFirst(Memory, of=first_turn):
    side: SideId


@first_turn.during(DEPLOYMENT, order=60)
async def roll_for_the_first_turn(game: Game) -> None:
    side, detail = game.adjusted(Precedence()).moves_first, ""
    if side is None and (quicker := game.recall(FinishesFirst)) is not None:
        side = roll_off(game, quicker.side)
        detail = f"{game.side_name(quicker.side)} adds 1: {quicker.why}"
    if side is not None:
        game.remember(MovesFirst(side))
        text = f"{game.side_name(side)} has the first turn"
        game.record("regiments.first-turn", text, about=side, detail=detail)


@first_turn.adjusts(TurnOrder)
def the_winner_moves_first(game: Game, order: TurnOrder) -> TurnOrder:
    return order if (first := game.recall(MovesFirst)) is None else replace(order, first=first.side)
