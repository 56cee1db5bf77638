"""Rolls that every rule set makes in the same way."""

from engine.core.game import Game
from engine.rules.common.charts import BEST_SAVE, IMPOSSIBLE_SHOT, NO_SAVE, second_roll
from engine.table.geometry import Degrees

MISFIRE_FACE = 6
LOWEST_SCATTER_HIT = 5


def most_to_pass(value: int) -> int:
    """A characteristic test passes on its value or less. A 1 always passes, and a 6 never."""
    return min(max(value, 1), 5)


def characteristic_tests(game: Game, count: int, value: int, name: str) -> list[bool]:
    most = most_to_pass(value)
    return [
        face <= most for face in game.throw(count, f"{name} {most} or less", lambda f: f <= most)
    ]


def saves(game: Game, count: int, needed: int, name: str) -> int:
    """How many saves are made. A natural 1 fails, however good the save."""
    return 0 if needed >= NO_SAVE else game.successes(count, max(needed, BEST_SAVE), name)


def shots_that_hit(game: Game, count: int, needed: int) -> tuple[int, int]:
    """The hits, and how many of them were natural sixes that needed no second roll."""
    if needed >= IMPOSSIBLE_SHOT:
        return 0, 0
    if needed > 6:
        return game.successes(game.successes(count, 6, "hit"), second_roll(needed), "then"), 0
    faces = game.throw(count, f"hit {needed}+", lambda face: face >= needed)
    return sum(face >= needed for face in faces), faces.count(6)


def artillery_die(game: Game, label: str) -> int | None:
    """2, 4, 6, 8 or 10; None is a misfire."""
    (face,) = game.throw(1, label, lambda face: face != MISFIRE_FACE, "artillery")
    return None if face == MISFIRE_FACE else 2 * face


def scatter_die(game: Game) -> tuple[bool, Degrees]:
    """Whether it shows Hit, and the way that it points."""
    (face,) = game.throw(1, "scatter", lambda face: face >= LOWEST_SCATTER_HIT, "scatter")
    return face >= LOWEST_SCATTER_HIT, game.random_direction()


def blows_that_hit(game: Game, count: int, needed: int, rerolls_misses: bool) -> tuple[int, int]:
    """The hits, and how many of them were sixes."""
    faces = game.throw(count, f"hit {needed}+", lambda face: face >= needed)
    if rerolls_misses:
        faces += game.throw(sum(face < needed for face in faces), "reroll", lambda f: f >= needed)
    return sum(face >= needed for face in faces), faces.count(6)
