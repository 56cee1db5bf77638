"""What each side may bring. An illegal army plays with a warning, if it can play at all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.api import Army, ArmyLimits, BadInput, Category, Game, Module, Points, Troop
from engine.api.squads import DAEMON, FLYING, MUSTER

from .books import garrison, horde, this_round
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
    for entry in army.pool:
        if DAEMON not in game.rules.traits(entry.troop):
            yield f"{entry.troop.name} is not a Daemon."


def lack_of_a_garrison(army: Army) -> Iterator[str]:
    if not army.units:
        yield "It has no units."


def lack_of_waves(army: Army) -> Iterator[str]:
    if army.units:
        yield "Waves come from a pool, so each [[unit]] must be a [[pool]]."
        return
    yield from (f"{e.name} has more than one kind of model." for e in army.pool if e.others)
    kinds = [kind_of(entry.troop) for entry in army.pool]
    yield from (f"Its pool has no {kind}." for kind in KINDS if kind not in kinds)


@limits.adjusts(ArmyLimits)
def what_each_may_bring(game: Game, query: ArmyLimits) -> ArmyLimits:
    if query.side == horde(game):
        return replace(query, limits=(lack_of_waves, partial(horde_faults, game)))
    own = (lack_of_a_garrison, Points(MOST_POINTS), partial(garrison_faults, game))
    return replace(query, limits=own, rule="eidolan.garrison")


@limits.during(MUSTER, order=-120)
async def check_armies(game: Game) -> None:
    if this_round(game).number:
        return
    for side, role, find_faults in (
        (garrison(game), "the garrison", lack_of_a_garrison),
        (horde(game), "the Daemons", lack_of_waves),
    ):
        army = game.setup.armies[side]
        if faults := " ".join(find_faults(army)):
            raise BadInput(f"{army.name} cannot be {role}. {faults}")
