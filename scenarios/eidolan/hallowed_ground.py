"""Counting a wave's losses, and banishing it at half."""

from dataclasses import replace

from engine.api import Ambience, Category, Game, Memory, Meter, Module, Troop
from engine.api.squads import MUSTER, Suffered

from .books import horde, in_play, this_round
from .rounds import end_round, is_butchered

hallowed = Module("hallowed_ground")

VALUES = {Category.HQ: 5, Category.FAST_ATTACK: 2, Category.ELITES: 2}


class Hallowed(Memory, of=hallowed):
    total: int
    unlisted: int = 0
    """Losses among Daemons that were summoned at a real table."""


def value_of(troop: Troop) -> int:
    return VALUES.get(troop.category, 1)


def banished_at(total: int) -> int:
    return -(-total // 2)


def tally(game: Game) -> tuple[int, int] | None:
    """The wave's losses, and those that will banish it. None between waves."""
    if (wave := game.recall(Hallowed)) is None or this_round(game).is_over:
        return None
    units = (unit for unit in game.state.units.values() if unit.side == horde(game))
    lost = sum(value_of(model.troop) for unit in units for model in unit.fallen)
    return lost + wave.unlisted, banished_at(wave.total)


def is_decided(game: Game) -> bool:
    """End the round or the game, if either is over."""
    if (count := tally(game)) is None:
        return False
    if count[0] < count[1] and in_play(game, horde(game)):
        return is_butchered(game)
    end_round(game, "eidolan.hallowed-ground", f"The Daemons have lost {count[0]} of {count[1]}")
    return True


@hallowed.on(Suffered)
async def count_losses(game: Game, event: Suffered) -> None:
    is_decided(game)


@hallowed.during(MUSTER, order=-75)
async def clear_the_count(game: Game) -> None:
    game.forget(Hallowed)


@hallowed.adjusts(Ambience)
def show_the_count(game: Game, ambience: Ambience) -> Ambience:
    if (count := tally(game)) is None:
        return ambience
    lost, most = count
    meter = Meter("Banishment", min(lost, most), most, f"{lost} of {most}")
    return replace(ambience, meters=(*ambience.meters, meter))
