"""What each side may bring. An illegal army plays with a warning, but a garrison needs units."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.api import (
    Army,
    ArmyLimits,
    BadInput,
    Category,
    Game,
    Module,
    PointsLimit,
    Troop,
    Whereabouts,
)
from engine.api.squads import DAEMON, FLYING, MUSTER

from .books import garrison, horde, in_play, this_round
from .wave_table import KINDS, kind_of

limits = Module("limits")

MOST_POINTS = 1000
FORBIDDEN = {"Tank": "a tank", "Flyer": "a flyer", FLYING: "a flyer", DAEMON: "a Daemon"}


def _objections(game: Game, troop: Troop) -> Iterator[str]:
    if troop.category is Category.HEAVY_SUPPORT:
        yield "Heavy Support"
    yield from (name for rule, name in FORBIDDEN.items() if rule in game.rules.traits(troop))


def garrison_faults(game: Game, army: Army) -> Iterator[str]:
    for troop in (troop for entry in army.units for troop in entry.troops):
        for objection in _objections(game, troop):
            yield f"{troop.name} is {objection}, which the garrison may not have."


def horde_faults(game: Game, army: Army) -> Iterator[str]:
    for entry in (*army.units, *army.pool):
        if DAEMON not in game.rules.traits(entry.troop):
            yield f"{entry.troop.name} is not a Daemon."


def lack_of_a_garrison(army: Army) -> Iterator[str]:
    if not army.units:
        yield "It has no units."


def lack_of_waves(army: Army) -> Iterator[str]:
    if army.units:
        yield "Its units serve as a pool for the waves, whatever their sizes and points."
    entries = (*army.units, *army.pool)
    if any(entry.others for entry in entries):
        yield "A mixed unit comes as its commonest kind of model."
    kinds = [kind_of(entry.troop) for entry in entries]
    if lacking := ", ".join(kind for kind in KINDS if kind not in kinds):
        yield f"It has no {lacking}, so the nearest kind that it has will come instead."


@limits.adjusts(ArmyLimits)
def what_each_may_bring(game: Game, query: ArmyLimits) -> ArmyLimits:
    if query.side == horde(game):
        return replace(query, limits=(lack_of_waves, partial(horde_faults, game)))
    own = (lack_of_a_garrison, PointsLimit(MOST_POINTS), partial(garrison_faults, game))
    return replace(query, limits=own, rule="eidolan.garrison")


@limits.during(MUSTER, order=-120)
async def check_armies(game: Game) -> None:
    """The horde has no units but those of its waves."""
    if this_round(game).number:
        return
    army = game.setup.armies[garrison(game)]
    if faults := " ".join(lack_of_a_garrison(army)):
        raise BadInput(f"{army.name} cannot be the garrison. {faults}")
    for listed in in_play(game, horde(game)):
        game.change(listed.id, models=(), whereabouts=Whereabouts.GONE)
