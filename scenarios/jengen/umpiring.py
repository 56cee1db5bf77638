"""Tidying up after the umpire: who is afloat follows from where a unit now stands."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Module, Overruled, StateChoices, Unit

from .rafts import RAFT, RAFT_WOUNDS, embark
from .river import (
    Anchored,
    Beached,
    Crossing,
    OnRaft,
    Overboard,
    Swims,
    Unnerved,
    Wading,
    attacker,
    crossing_of,
    is_afloat,
    is_over_water,
)

umpiring = Module("raft_umpiring")

RIVER_STATES = OnRaft, Swims, Wading, Overboard, Anchored, Beached, Unnerved


@umpiring.adjusts(StateChoices)
def states_on_the_river(game: Game, query: StateChoices) -> StateChoices:
    unit = query.unit
    if unit.side != attacker(game) or not unit.is_on_table or not is_over_water(game, unit):
        return query.without(*RIVER_STATES)
    return query.offering(OnRaft(RAFT_WOUNDS))


@umpiring.on(Overruled)
async def float_or_land(game: Game, news: Overruled) -> None:
    for unit in game.units(attacker(game)):
        if game.state.phase == DEPLOYMENT.id and not is_afloat(unit):
            if unit.id in news.moved and not unit.is_indoors:
                game.change(unit.id, platform=RAFT if _needs_a_raft(game, unit) else None)
        elif unit.id in news.moved:
            _launch_or_land(game, unit)
        elif unit.id in news.units:
            _match_its_raft(game, unit)


def _needs_a_raft(game: Game, unit: Unit) -> bool:
    return is_over_water(game, unit) and crossing_of(game, unit) is Crossing.RAFT


def _launch_or_land(game: Game, unit: Unit) -> None:
    if not is_over_water(game, unit):
        if is_afloat(unit):
            game.change(unit.id, spacing=0.0, platform=unit.platform if unit.is_indoors else None)
            game.unmark(unit.id, *RIVER_STATES)
            game.record("umpire.move", f"{unit.does('are')} ashore")
    elif is_afloat(unit):
        if unit.has(Beached) and not unit.hull.is_within(RAFT.margin, game.table.land):
            game.unmark(unit.id, Beached)
        _match_its_raft(game, game.unit(unit.id))
    else:
        unit = game.change(unit.id, platform=RAFT if _needs_a_raft(game, unit) else None)
        if is_afloat(embark(game, unit)):
            game.record("umpire.move", f"{unit.does('are')} afloat")


def _match_its_raft(game: Game, unit: Unit) -> None:
    """A raft grows to hold all who are on it. Those who lose theirs swim."""
    size = unit.block.width, unit.block.depth
    if (raft := unit.status(OnRaft)) is not None and raft.wounds > 0:
        width, depth = (unit.platform and unit.platform.size) or size
        size = max(width, size[0]), max(depth, size[1])
        game.change(unit.id, platform=replace(RAFT, size=size))
        game.unmark(unit.id, Swims, Wading, Overboard)
        game.mark(unit.id, OnRaft(min(raft.wounds, RAFT_WOUNDS)))
    elif unit.platform is not None and not unit.is_indoors:
        game.change(unit.id, platform=None)
        game.unmark(unit.id, *RIVER_STATES)
        game.mark(unit.id, Overboard())
