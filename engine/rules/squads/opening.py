"""Between deployment and the first turn: infiltrators, scouts, the initiative, and the night."""

from dataclasses import replace

import numpy as np

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.orders import give_order
from engine.core.props import Ambience
from engine.core.records import Memory, Status
from engine.core.turns import TurnOrder, hand_over, turn_order
from engine.core.units import Placement, SideId, Unit, UnitId
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.squads.advancing import move_order
from engine.rules.squads.clock import battle_turn
from engine.rules.squads.deployment import Deploy, set_down
from engine.rules.squads.gaits import WALK, on_foot
from engine.rules.squads.keywords import STEALTH
from engine.rules.squads.queries import Grants, MayCharge, MayInfiltrate, Night
from engine.rules.squads.sight import sees
from engine.rules.squads.status import Advanced
from engine.rules.squads.traits import all_have, has
from engine.table.geometry import Inches

opening = Module("opening")

SCOUT, INFILTRATE = opening.enforces("Scout"), opening.enforces("Infiltrate")
IN_SIGHT: Inches = 18
UNSEEN: Inches = 12
SCOUTS_ORDER = 50
"""A scenario deploys its armies before this."""


class WentAhead(Status, of=opening):
    pass


class Seized(Memory, of=opening):
    side: SideId


class Infiltrate(Deploy):
    def __init__(self, game: Game, unit: Unit) -> None:
        super().__init__(game, unit)
        self.zone, self.singly = replace(self.zone, area=game.table.shape, edge=None), False

    def check(self, value: Placement) -> str | None:
        if (unit := self.outcome(value)) is None:
            return "There is no room for it there."
        for enemy in self.game.enemies(unit):
            gaps = enemy.crowd.gaps(unit.crowd)
            if (gaps <= np.where(sees(self.game, enemy, unit), IN_SIGHT, UNSEEN)).any():
                return 'It must be more than 18" from the enemy, or 12" if they cannot see it.'
        return None


@opening.during(DEPLOYMENT, order=SCOUTS_ORDER)
async def call_scouts(game: Game) -> None:
    first = turn_order(game).first
    for side in (first, game.opponent(first)):
        game.then(go_ahead, side)


@opening.step
async def go_ahead(game: Game, side: SideId) -> None:
    hand_over(game, side)
    offers = [Offer("done", "Begin")]
    for unit in game.units(side):
        if all_have(game, unit, INFILTRATE) and game.allows(MayInfiltrate(unit)):
            ask = Infiltrate(game, unit)
            weight = 0.1 if unit.has(WentAhead) else 1
            offers.append(
                Order("infiltrate", "Infiltrate", ask, unit.id, weight=weight, step=infiltrate)
            )
        elif has(game, unit, SCOUT):
            far = 6 if on_foot(game, unit).inches <= WALK.inches else 12
            gait = replace(WALK, key="scout", label="Scout", rule="squads.rare-keywords")
            offers.append(move_order(game, unit, replace(gait, inches=far, footing="free"), None))
    prompt = "Move your scouts and infiltrators, if you wish."
    hint = "Those that move cannot charge in the first turn."
    if await give_order(game, side, prompt, offers, rule="squads.rare-keywords", hint=hint):
        game.then(go_ahead, side)


@opening.step
async def infiltrate(game: Game, unit_id: UnitId, placement: Placement) -> None:
    set_down(game, Infiltrate(game, game.unit(unit_id)).result(placement))
    unit = game.mark(unit_id, WentAhead())
    game.record("squads.rare-keywords", unit.does("infiltrate"), about=unit)


@opening.on(Advanced, when=lambda game, event: event.gait == "scout")
async def note_scout(game: Game, event: Advanced) -> None:
    game.mark(event.unit, WentAhead())


@opening.forbids(MayCharge)
def no_first_turn_charge(game: Game, query: Permission) -> str | None:
    is_early = query.unit.has(WentAhead) and battle_turn(game) == 1
    return "It went ahead of the army, and cannot charge in the first turn." if is_early else None


@opening.step
async def seize_initiative(game: Game) -> None:
    """A scenario queues this after deployment, if the second player may try."""
    side = game.opponent(turn_order(game).first)
    offers = [Offer("seize", "Try to seize it"), Offer("wait", "Go second")]
    prompt, hint = "Try to seize the initiative?", "On a 6 you take the first turn."
    if (await game.ask_side(side, prompt, offers, rule="squads.seize", hint=hint)).offer == "wait":
        return
    if seized := game.successes(1, 6, "seize"):
        game.remember(Seized(side))
    outcome = "seized" if seized else "not seized"
    game.record("squads.seize", f"The initiative is {outcome}", about=side)


@opening.during(DEPLOYMENT, order=-100)
async def forget_initiative(game: Game) -> None:
    game.forget(Seized)


@opening.adjusts(TurnOrder)
def seizer_goes_first(game: Game, order: TurnOrder) -> TurnOrder:
    seized = game.recall(Seized)
    return order if seized is None else replace(order, first=seized.side)


def is_night(game: Game) -> bool:
    night = game.adjusted(Night())
    return night.is_dark and (night.lasts_all_game or battle_turn(game) <= 1)


@opening.adjusts(Grants)
def cover_of_darkness(game: Game, query: Grants) -> Grants:
    return replace(query, rules=(*query.rules, STEALTH)) if game.worked_out(is_night) else query


@opening.adjusts(Ambience)
def darken(game: Game, ambience: Ambience) -> Ambience:
    return replace(ambience, is_night=is_night(game))
