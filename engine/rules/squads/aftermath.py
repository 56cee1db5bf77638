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
from engine.rules.squads.contact import in_contact, is_locked, parts_of
from engine.rules.squads.fights import BlowsStruck, Locked, can_move, fighters, pile_in
from engine.rules.squads.morale import fall_back
from engine.rules.squads.nerve import NO_FEAR, nerve_of, passes
from engine.rules.squads.queries import MayMove
from engine.rules.squads.status import FallingBack, Gait, LostCombat, Suffered, Underway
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
    text = unit.does("hold" if held else "break")
    game.record("squads.morale", text, about=unit, detail=f"lost the fight by {event.margin}")


def _gives_chase(game: Game, winner: Unit, quarry: Unit) -> bool:
    """It cannot while another enemy holds it, or if it was fighting only somebody else."""
    if not (fights(game, winner) and can_move(winner)) or has(game, winner, SLOW):
        return False
    held_by = [enemy for enemy in in_contact(game, winner) if fights(game, enemy)]
    return not held_by or (quarry in held_by and all(enemy.has(Broken) for enemy in held_by))


def _dash(game: Game, unit: Unit) -> int:
    return game.roll(D6 + max(p.initiative for p in profiles_of(game, unit)), unit.name)


@aftermath.step
async def sweep(game: Game, units: tuple[UnitId, ...]) -> None:
    """Each winner rolls once, however many run from it."""
    broken = [unit for unit in fighters(game, units) if unit.has(Broken)]
    winners = fighters(game, units, game.opponent(broken[0].side)) if broken else []
    chases = [(unit, [w for w in winners if _gives_chase(game, w, unit)]) for unit in broken]
    dashes: dict[UnitId, int] = {}
    for unit, chasers in chases:
        dashes |= {u.id: _dash(game, u) for u in (unit, *chasers) if chasers and u.id not in dashes}
        swiftest = max(chasers, key=lambda chaser: dashes[chaser.id], default=None)
        detail = "nobody can give chase"
        if swiftest is not None:
            detail = f"D6 + Initiative: {dashes[unit.id]} to flee, {dashes[swiftest.id]} to chase"
        if swiftest is None or dashes[swiftest.id] < dashes[unit.id]:
            game.record("squads.sweep", unit.does("get away"), about=unit, detail=detail)
            game.then(fall_back, unit.id)
        elif has(game, unit, NO_FEAR):
            text = f"{swiftest.does('catch')} {unit.name}, and the fight goes on"
            game.record("squads.know-no-fear", text, about=unit, detail=detail)
        else:
            text = f"{swiftest.does('run down')} {unit.name}"
            destroy(game, unit, "squads.sweep", text, f"run down ({swiftest.name})", detail)


def _close_gaps(game: Game, units: tuple[UnitId, ...]) -> list[Unit]:
    """Those still fighting pile in. Returns whoever is then free of the enemy."""
    standing = [u.id for u in fighters(game, units) if fights(game, u) and not u.has(FallingBack)]
    for side in (game.state.side, game.opponent(game.state.side)):
        for unit in fighters(game, standing, side):
            foes = fighters(game, standing, game.opponent(side))
            if pile_in(game, unit, foes, [model.id for model in unit.models]):
                game.record("squads.sweep", unit.does("pile in"), about=unit)
    locked = [unit for unit in fighters(game, standing) if is_locked(game, unit)]
    for unit_id in units:
        game.unmark(unit_id, Locked)
    for unit in locked:
        game.mark(unit.id, Locked(tuple(part for other in locked for part in parts_of(other))))
    return [unit for unit in fighters(game, standing) if not unit.has(Locked)]


@aftermath.step
async def close_up(game: Game, units: tuple[UnitId, ...]) -> None:
    """Nobody consolidates after a fight with nothing but a vehicle that cannot fight back."""
    sides = {unit.side for unit in map(game.any_unit, units) if fights(game, unit)}
    for unit in _close_gaps(game, units):
        if len(sides) == 2 and game.allows(MayMove(unit)):
            game.unmark(unit.id, Underway)
            game.then(consolidate, unit.id)


@aftermath.on(Suffered, when=lambda game, event: game.any_unit(event.unit).has(Locked))
async def stay_at_grips(game: Game, event: Suffered) -> None:
    """Ruling: if losses between fights break the contact, both sides pile in at once."""
    locked = game.any_unit(event.unit).status(Locked)
    if locked and not all(is_locked(game, unit) for unit in fighters(game, locked.units)):
        _close_gaps(game, locked.units)


@aftermath.step
async def consolidate(game: Game, unit_id: UnitId) -> None:
    """It is asked again only while some model has not moved, as when they go one by one."""
    unit = game.unit(unit_id)
    underway = unit.status(Underway)
    if underway is not None and len(underway.walked) in (0, len(unit.models)):
        return
    prompt = f"{unit.does('are')} free of the fight. Drag to consolidate D6 inches, or stay."
    offers = [Offer("stay", "Stay"), move_order(game, unit, CONSOLIDATE, None)]
    if await give_order(
        game,
        unit.side,
        prompt if underway is None else f"Consolidate the rest of {unit.name}, or stay.",
        offers,
        rule="squads.sweep",
        subject=unit_id,
        repeats=True,
    ):
        game.then(consolidate, unit_id)
