"""How a realm comes by territories, Campaign Points and grudges."""

from collections.abc import Iterable
from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.territory.state import League, Territory

POINTS_FOR_A_TERRITORY = 3


def roll_territory(league: League, clerk: Clerk, purpose: str) -> Territory:
    tens, units = clerk.throw(purpose, dice=2)
    return Territory(league.chart.at(10 * tens + units))


def gain(
    league: League,
    player: str,
    gained: Iterable[Territory],
    clerk: Clerk,
    battle: str | None = None,
) -> League:
    for territory in gained:
        while territory.land.is_spy_ring and league.realms[player].spy_ring is not None:
            ring = territory.name
            territory = roll_territory(league, clerk, f"the territory in place of {player}'s spies")
            text = f"{player} may hold only one {ring}, and rolls {territory.name} instead"
            clerk.note("territory.spy-ring", text, battle)
        league = league.holding(player, (*league.realms[player].territories, territory))
    return league


def gain_by_roll(
    league: League, player: str, clerk: Clerk, rule: str, why: str, battle: str | None = None
) -> League:
    territory = roll_territory(league, clerk, f"{player}'s new territory")
    clerk.note(rule, f"{player} rolls {territory.name} {why}", battle)
    return gain(league, player, [territory], clerk, battle)


def gain_points(
    league: League, player: str, points: int, clerk: Clerk, battle: str | None = None
) -> League:
    realm = league.realms[player]
    earned, left = divmod(realm.points + points, POINTS_FOR_A_TERRITORY)
    league = league.with_realm(player, replace(realm, points=left))
    for _ in range(earned):
        why = f"for {POINTS_FOR_A_TERRITORY} Campaign Points"
        league = gain_by_roll(league, player, clerk, "territory.points", why, battle)
    return league


def with_grudge(league: League, player: str, against: str, points: int) -> League:
    realm = league.realms[player]
    grudges = {name: held for name, held in {**realm.grudges, against: points}.items() if held}
    return league.with_realm(player, replace(realm, grudges=grudges))
