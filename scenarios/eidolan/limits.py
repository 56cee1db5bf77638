"""What each side may bring. An army that breaks the limits is refused before the game begins."""

from collections.abc import Iterator

from engine.api import Army, BadInput, Category, Game, Module, Troop
from engine.api.squads import DAEMON, FLYING, MUSTER

from .books import garrison, horde, this_round
from .wave_table import KINDS, pool_of

limits = Module("limits")

MOST_POINTS = 1000
FORBIDDEN = {"Tank": "a tank", "Flyer": "a flyer", FLYING: "a flyer", DAEMON: "a Daemon"}


def _objections(game: Game, troop: Troop) -> Iterator[str]:
    if troop.category is Category.HEAVY_SUPPORT:
        yield "Heavy Support"
    yield from (name for rule, name in FORBIDDEN.items() if rule in game.rules.traits(troop))


def garrison_faults(game: Game, army: Army) -> Iterator[str]:
    if not army.units:
        yield "it has no units"
    if army.points > MOST_POINTS:
        yield f"it costs {army.points:g} points, and the limit is {MOST_POINTS}"
    for troop in (troop for entry in army.units for troop in entry.troops):
        yield from (f"{troop.name} is {objection}" for objection in _objections(game, troop))


def horde_faults(game: Game, army: Army) -> Iterator[str]:
    if army.units:
        yield "waves come from a pool, so each [[unit]] must be a [[pool]]"
        return
    for entry in army.pool:
        if entry.others:
            yield f"{entry.name} has more than one kind of model"
        if DAEMON not in game.rules.traits(entry.troop):
            yield f"{entry.troop.name} is not a Daemon"
    yield from (f"its pool has no {kind}" for kind in KINDS if not pool_of(game, kind))


@limits.during(MUSTER, order=-120)
async def check_armies(game: Game) -> None:
    if this_round(game).number:
        return
    for side, role, find_faults in (
        (garrison(game), "the garrison", garrison_faults),
        (horde(game), "the Daemons", horde_faults),
    ):
        army = game.setup.armies[side]
        if faults := "; ".join(dict.fromkeys(find_faults(game, army))):
            raise BadInput(f"{army.name} cannot be {role}: {faults}.")
