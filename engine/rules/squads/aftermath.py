"""Who won a fight, who breaks, and what the winners do."""

from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import give_order
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.squads.advancing import move_order
from engine.rules.squads.casualties import destroy
from engine.rules.squads.contact import in_contact, is_locked
from engine.rules.squads.fights import BlowsStruck, fighters, pile_in
from engine.rules.squads.morale import fall_back
from engine.rules.squads.nerve import NO_FEAR, nerve_of, passes
from engine.rules.squads.queries import MayMove
from engine.rules.squads.status import FallingBack, Gait, LostCombat, Underway
from engine.rules.squads.traits import SLOW, fights, has, profiles_of

aftermath = Module("aftermath")

CONSOLIDATE = Gait("consolidate", "Consolidate", "squads.sweep", dice=D6)


class Broken(Status, of=aftermath):
    lasts = Lasts.PHASE


@aftermath.on(BlowsStruck)
async def count_wounds(game: Game, event: BlowsStruck) -> None:
    (low, loser), (high, winner) = sorted((score, side) for side, score in event.scores.items())
    standing = {unit.side for unit in fighters(game, event.units) if fights(game, unit)}
    if len(standing) == 2 and high == low:
        game.record("squads.combat-result", f"The fight is drawn, {high} all")
    elif len(standing) == 2:
        text = f"The fight goes to the {game.side_name(winner)}, {high} to {low}"
        game.record("squads.combat-result", text, about=winner)
        for unit in fighters(game, event.units, loser):
            game.announce(LostCombat(unit.id, high - low))
    game.then(sweep, event.units)
    game.then(close_up, event.units)


@aftermath.on(LostCombat)
async def check_morale(game: Game, event: LostCombat) -> None:
    unit = game.unit(event.unit)
    if nerve_of(game, unit, "morale").passes:
        return
    if not (held := passes(game, unit, "morale", -event.margin)):
        game.mark(unit.id, Broken())
    game.record("squads.morale", unit.does("hold" if held else "break"), about=unit)


def _dash(game: Game, unit: Unit) -> int:
    return game.roll(D6 + max(p.initiative for p in profiles_of(game, unit)), unit.name)


@aftermath.step
async def sweep(game: Game, units: tuple[UnitId, ...]) -> None:
    for unit in (unit for unit in fighters(game, units) if unit.has(Broken)):
        chasers = [
            enemy
            for enemy in fighters(game, units, game.opponent(unit.side))
            if fights(game, enemy)
            and not has(game, enemy, SLOW)
            and all(other.has(Broken) for other in in_contact(game, enemy))
        ]
        flight = _dash(game, unit) if chasers else 0
        catcher = next((enemy for enemy in chasers if _dash(game, enemy) >= flight), None)
        if catcher is None:
            game.record("squads.sweep", unit.does("get away"), about=unit)
            game.then(fall_back, unit.id)
        elif has(game, unit, NO_FEAR):
            text = f"{catcher.does('catch')} {unit.name}, and the fight goes on"
            game.record("squads.know-no-fear", text, about=unit)
        else:
            text = f"{catcher.does('sweep')} {unit.name} away"
            destroy(game, unit, "squads.sweep", text, f"run down ({catcher.name})")


@aftermath.step
async def close_up(game: Game, units: tuple[UnitId, ...]) -> None:
    """Those still fighting pile in. Whoever is then free of the enemy consolidates."""

    def still_fighting() -> list[Unit]:
        return [u for u in fighters(game, units) if fights(game, u) and not u.has(FallingBack)]

    for unit in sorted(still_fighting(), key=lambda unit: unit.side != game.state.side):
        foes = [other for other in still_fighting() if other.side != unit.side]
        pile_in(game, game.unit(unit.id), foes, [model.id for model in unit.models])
    had_a_fight = {u.side for u in map(game.any_unit, units) if fights(game, u)}
    for unit in still_fighting():
        if len(had_a_fight) == 2 and not is_locked(game, unit) and game.allows(MayMove(unit)):
            game.then(consolidate, unit.id)


@aftermath.step
async def consolidate(game: Game, unit_id: UnitId) -> None:
    unit = game.unmark(game.unit(unit_id).id, Underway)
    offers = [Offer("stay", "Stay"), move_order(game, unit, CONSOLIDATE, None)]
    prompt = f"{unit.does('are')} free of the fight. Drag to consolidate D6 inches, or stay."
    await give_order(
        game, unit.side, prompt, offers, rule="squads.sweep", subject=unit_id, repeats=True
    )
