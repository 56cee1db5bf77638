"""Where a sensible player would put an army."""

from random import Random

from engine.armies.lists import Entry
from engine.campaigns.map.camps import FEWEST_CAMPS
from engine.campaigns.map.hexes import Hex, neighbours
from engine.campaigns.map.island import Ground
from engine.campaigns.map.reach import MOVEMENT, Route, odds_at
from engine.campaigns.map.state import Banner, Boon, War

BURNING = 100
LAST_CAMP = 1000
"""The camp whose fall ends the campaign."""
LAST_STAND = 500
"""In an empty camp, when the enemy's next moves could end the campaign."""
LAST_SALLY = 250
"""Against a raider, when there are too few armies left to guard the camps."""
GUARDING = 45
STORMING = 25
OUTNUMBERED = 30
"""For each enemy too many."""
EACH_HONOUR = 3
RUIN = 6
EACH_HEX = 8
"""From the nearest camp that is worth marching on."""
PURSUIT = 12
"""For each hex from the nearest enemy, for a lone army. In a larger team it matters far less."""
CROWDING = 4
STRAYING = 20
"""For each hex that it deploys from a camp that no other army covers."""


def strength(banner: Banner) -> int:
    return len(banner.honours) + len(banner.prizes)


def best_hex(war: War, banner: Banner, routes: dict[Hex, Route]) -> Hex | None:
    """To deploy in, return to, march to or stay in."""
    if banner.hex is not None:
        routes = {banner.hex: Route((banner.hex,)), **routes}
    threats, lots = _threats(war, banner), Random(f"{war.charter.seed}/{war.turn}/{banner.name}")
    post = None if war.turn else _post(war, banner)

    def worth(place: Hex) -> float:
        straying = 0 if post is None else max(place.distance(post) - 1, 0)
        gain = _attack(war, banner, routes[place]) + _defence(war, banner, place, threats)
        return gain - STRAYING * straying + lots.random()

    return max(routes, key=worth, default=None)


def _post(war: War, banner: Banner) -> Hex | None:
    """The camp nearest to the enemy, if no team-mate covers it. A lone army cannot be spared."""
    foes = [foe.hex for foe in war.armies_of(banner.team.enemy) if foe.hex is not None]
    mates = [mate.hex for mate in war.armies_of(banner.team) if mate.name != banner.name]
    if not foes or not mates:
        return None
    gap, camp = min((foe.distance(c), c) for foe in foes for c in war.camps_of(banner.team))
    is_covered = any(mate is None or mate.distance(camp) < max(gap, MOVEMENT) for mate in mates)
    return None if is_covered else camp


def _threats(war: War, banner: Banner) -> dict[Hex, int]:
    """How many enemies are in each of its team's camps, or could march into it."""
    foes = [foe.hex for foe in war.armies_of(banner.team.enemy)]
    threats = {}
    for camp in war.camps_of(banner.team):
        passes = (p for p in neighbours(camp) if war.island.ground[p] is not Ground.MOUNTAIN)
        near = {*neighbours(camp), *(far for step in passes for far in neighbours(step)), camp}
        threats[camp] = sum(foe in near for foe in foes)
    return threats


def _defence(war: War, banner: Banner, place: Hex, threats: dict[Hex, int]) -> float:
    friends, enemies = odds_at(war, banner, place)
    is_desperate = len(threats) <= FEWEST_CAMPS
    if place == banner.hex and place in threats and enemies and not friends:
        return LAST_CAMP if is_desperate else BURNING + OUTNUMBERED * enemies
    if threats.get(place, 0) and not friends and _could_lose(war, banner, threats):
        guards = sum(not mate.trail for mate in war.armies_of(banner.team))
        if not _could_lose(war, banner, threats, guards):
            return LAST_STAND
    if threats.get(place, 0) > friends:
        return GUARDING * (1 + is_desperate) / (1 + friends)
    is_raider = enemies > friends and any(place.distance(camp) <= MOVEMENT for camp in threats)
    if is_raider and _could_lose(war, banner, threats):
        return LAST_SALLY
    return GUARDING * (1 + is_desperate) if is_raider else -PURSUIT * _chase(war, banner, place)


def _could_lose(war: War, banner: Banner, threats: dict[Hex, int], guards: int = 0) -> bool:
    """The campaign, to the enemy's next moves, if only so many more camps are guarded."""
    open_camps = sum(bool(foes) and not odds_at(war, banner, c)[0] for c, foes in threats.items())
    raiders = len(war.armies_of(banner.team.enemy))
    return len(threats) - min(open_camps - guards, raiders) < FEWEST_CAMPS


def _chase(war: War, banner: Banner, place: Hex) -> float:
    """A team that would lose a race for the camps must catch the raiders."""
    team, foes = banner.team, war.armies_of(banner.team.enemy)
    gaps = [place.distance(foe.hex) for foe in foes if foe.hex is not None]
    is_ahead = len(war.camps_of(team)) > len(war.camps_of(team.enemy))
    return 0 if is_ahead else min(gaps, default=0) / len(war.armies_of(team)) ** 2


def _attack(war: War, banner: Banner, route: Route) -> float:
    place, foe = route.path[-1], banner.team.enemy
    camps = [camp for camp in war.camps_of(foe) if camp not in route.burns]
    if len(camps) < FEWEST_CAMPS:
        return 2 * LAST_CAMP
    friends, enemies = odds_at(war, banner, place)
    way = min(place.distance(camp) + len(war.armies_at(camp, foe)) / 2 for camp in camps)
    worth = BURNING * len(route.burns) - EACH_HEX * way
    if enemies <= friends:
        return worth - CROWDING * (friends + (war.island.ground[place] is Ground.MOUNTAIN) / 4)
    edge = strength(banner) - min(map(strength, war.armies_at(place, foe)))
    worth += EACH_HONOUR * edge - OUTNUMBERED * (enemies - friends - 1)
    return worth + STORMING * (place in camps) + RUIN * (place in war.island.ruins)


def pairing_worth(ours: Banner, theirs: Banner) -> int:
    """Our most honoured against their least."""
    return strength(ours) - strength(theirs)


def honour_worth(unit: Entry, boon: Boon) -> float:
    """A dear unit gains most, and only those that shoot gain by Ballistic Skill."""
    if boon is Boon.BALLISTIC_SKILL:
        return unit.points * (1.1 if unit.troop.missile and not unit.troop.is_character else 0)
    return unit.points
