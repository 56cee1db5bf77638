"""Where an army may be deployed, may march, and may return. The rules and the drag both ask."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.campaigns.map.hexes import BOARD, Hex, neighbours
from engine.campaigns.map.state import AWAITED, Banner, Stage, War
from engine.campaigns.refusals import Refused

DEPLOY, MOVE, BLOCKED = "map.deploy", "map.move", "map.blocked"
CONTESTED = "map.contested-camp"
DEPLOYMENT_RANGE = 3
MOVEMENT = 2


class Route(NamedTuple):
    path: tuple[Hex, ...]
    """Each hex entered."""
    cost: int = 0
    burns: tuple[Hex, ...] = ()
    """The enemy camps that would fall on the way."""
    enemies: int = 0
    """In the last hex."""
    must_fight: bool = False
    """They outnumber the friends who are already there."""


def objection_to_deploying(war: War, banner: Banner, place: Hex) -> Refused | None:
    if war.stage is not Stage.DEPLOYMENT:
        return Refused(DEPLOY, f"No army can be deployed now. {AWAITED[war.stage]}.")
    if banner.hex is not None:
        return Refused(DEPLOY, f"{banner.name} is already deployed, at {banner.hex}.")
    if banner.team is not war.mover:
        return Refused("map.roll-off", f"{war.mover} must first place all its armies.")
    if all(place.distance(camp) > DEPLOYMENT_RANGE for camp in war.camps_of(banner.team)):
        far = f"more than {DEPLOYMENT_RANGE} hexes from every camp of {banner.team}"
        return Refused(DEPLOY, f"{place} is {far}.")
    if war.armies_at(place, banner.team.enemy):
        return Refused(DEPLOY, f"An enemy stands at {place}.")
    return None


def objection_to_returning(war: War, banner: Banner, place: Hex) -> Refused | None:
    if not war.turn or banner.hex is not None:
        return Refused("map.loser", f"{banner.name} is not waiting for a camp.")
    if war.camps.get(place) is not banner.team:
        return Refused(
            DEPLOY, f"Armies appear only at camps, and {banner.team} has none at {place}."
        )
    if place == banner.driven_from:
        return Refused(CONTESTED, f"{banner.name} has just been driven from {place}.")
    if war.armies_at(place, banner.team.enemy):
        return Refused(CONTESTED, f"The camp at {place} is being fought over.")
    return None


def free_camps(war: War, banner: Banner) -> list[Hex]:
    """Empty for an army that is on the map."""
    return [camp for camp in war.camps if objection_to_returning(war, banner, camp) is None]


def objection_to_moving(war: War, banner: Banner) -> Refused | None:
    if war.stage is not Stage.MOVES:
        return Refused("map.turn", f"No army can move now. {AWAITED[war.stage]}.")
    if banner.team is not war.mover:
        return Refused("map.turn", f"It is {war.mover}'s turn, and {banner.name} must wait.")
    if banner.hex is None:
        return Refused(MOVE, f"{banner.name} is off the map, and must first return to a camp.")
    if banner.trail:
        return Refused(MOVE, f"{banner.name} has already had its move this turn.")
    return None


def odds_at(war: War, banner: Banner, place: Hex) -> tuple[int, int]:
    """How many friends, and how many enemies, it would find there."""
    friends = [each for each in war.armies_at(place, banner.team) if each.name != banner.name]
    return len(friends), len(war.armies_at(place, banner.team.enemy))


def route_along(war: War, banner: Banner, path: Sequence[Hex]) -> Route:
    """A path of at least one hex, which is refused if the army cannot follow it."""
    here = banner.hex
    for step in path:
        if here is None or here.distance(step) != 1:
            raise Refused(MOVE, f"{step} is not next to {here}.")
        here = step
    costs = [war.island.ground[step].cost for step in path]
    if sum(costs) > MOVEMENT:
        way = " and then ".join(f"{step} ({war.island.ground[step]})" for step in path)
        price = " + ".join(map(str, costs))
        raise Refused(MOVE, f"{way} costs {price}, and an army has {MOVEMENT} points.")
    for step in path[:-1]:
        friends, enemies = odds_at(war, banner, step)
        if enemies > friends:
            count = f"enemies outnumber the friends there, {enemies} to {friends}"
            raise Refused(BLOCKED, f"{banner.name} must stop at {step}: {count}.")
    foe = banner.team.enemy
    burns = (step for step in path if war.camps.get(step) is foe and not war.armies_at(step, foe))
    friends, enemies = odds_at(war, banner, path[-1])
    return Route(tuple(path), sum(costs), tuple(burns), enemies, enemies > friends)


@cache
def _paths(start: Hex) -> tuple[tuple[Hex, ...], ...]:
    """The shorter first."""
    steps = [(step,) for step in neighbours(start)]
    return *steps, *((step, end) for (step,) in steps for end in neighbours(step) if end != start)


def marches(war: War, banner: Banner) -> dict[Hex, Route]:
    """As if it were its move. Of two ways to a hex, that which burns more, or else is cheaper."""
    best: dict[Hex, Route] = {}
    for path in () if banner.hex is None else _paths(banner.hex):
        try:
            route = route_along(war, banner, path)
        except Refused:
            continue
        if path[-1] not in best or len(route.burns) > len(best[path[-1]].burns):
            best[path[-1]] = route
    return dict(sorted(best.items()))


def route_to(war: War, banner: Banner, goal: Hex) -> Route:
    """A hex that is out of reach is refused with what stands in the cheapest way."""
    if (route := marches(war, banner).get(goal)) is not None:
        return route
    ways = [path for path in _paths(banner.hex) if path[-1] == goal] if banner.hex else []
    if not ways:
        raise Refused(MOVE, f"{goal} is too far from {banner.hex}: an army has {MOVEMENT} points.")
    cheapest = min(ways, key=lambda path: sum(war.island.ground[step].cost for step in path))
    return route_along(war, banner, cheapest)


def reach(war: War, banner: Banner) -> dict[Hex, Route]:
    """Every hex that the banner may be put in now, by deploying, returning or marching."""
    if war.is_over:
        return {}
    if banner.hex is not None:
        return {} if objection_to_moving(war, banner) else marches(war, banner)
    if war.turn:
        return {camp: Route((camp,)) for camp in free_camps(war, banner)}
    return {p: Route((p,)) for p in BOARD if objection_to_deploying(war, banner, p) is None}
