"""Counting a wave's losses, and banishing it at half."""

from dataclasses import replace
from typing import NamedTuple

from engine.api import Ambience, Game, Memory, Meter, Module, Troop
from engine.api.squads import MUSTER, Suffered

from .books import every_unit, horde, in_play, this_round
from .rounds import end_if_butchered, end_round
from .wave_table import ELITE, FAST, HEAVY_HQ, INFANTRY, LIGHT_HQ, kind_of

hallowed = Module("hallowed_ground")

VALUES = {INFANTRY: 1, FAST: 2, ELITE: 2, LIGHT_HQ: 5, HEAVY_HQ: 5}


class Hallowed(Memory, of=hallowed):
    total: int
    unlisted: int = 0
    """Losses among Daemons that were summoned at a real table."""


class Tally(NamedTuple):
    lost: int
    limit: int


def value_of(troop: Troop) -> int:
    return VALUES[kind_of(troop)]


def banished_at(total: int) -> int:
    """Half, rounded up."""
    return (total + 1) // 2


def open_the_count(game: Game) -> None:
    """Call this when the wave has been raised, before anything can be summoned."""
    total = sum(value_of(m.troop) for unit in in_play(game, horde(game)) for m in unit.models)
    game.remember(Hallowed(total))
    text = f"The wave is worth {total}, and will be banished at {banished_at(total)}"
    game.record("eidolan.hallowed-ground", text, about=horde(game))


def tally(game: Game) -> Tally | None:
    """None between waves."""
    if (wave := game.recall(Hallowed)) is None or this_round(game).is_over:
        return None
    lost = sum(value_of(m.troop) for unit in every_unit(game, horde(game)) for m in unit.fallen)
    return Tally(lost + wave.unlisted, banished_at(wave.total))


def end_if_decided(game: Game) -> bool:
    """End the round or the game, if either is over."""
    if (count := tally(game)) is None:
        return False
    if count.lost < count.limit and in_play(game, horde(game)):
        return end_if_butchered(game)
    why = f"The Daemons' losses come to {count.lost}, against a limit of {count.limit}"
    end_round(game, "eidolan.hallowed-ground", why)
    return True


@hallowed.on(Suffered)
async def count_losses(game: Game, event: Suffered) -> None:
    end_if_decided(game)


@hallowed.during(MUSTER, order=-95)
async def clear_the_count(game: Game) -> None:
    game.forget(Hallowed)


@hallowed.adjusts(Ambience)
def show_the_count(game: Game, ambience: Ambience) -> Ambience:
    if (count := tally(game)) is None:
        return ambience
    lost, limit = count
    meter = Meter("Banishment", min(lost, limit), limit, f"{lost} of {limit}")
    return replace(ambience, meters=(*ambience.meters, meter))
