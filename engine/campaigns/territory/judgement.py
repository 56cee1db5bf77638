"""What a sensible player makes of a territory or an opponent. Defaults come from here."""

from collections.abc import Iterable

from engine.campaigns.territory.state import League, Territories, Territory

WORTH = {
    "points": 1,
    "wizards": 110,
    "hero_wizards": 100,
    "heroes": 80,
    "battle_standards": 90,
    "rare": 45,
    "special": 40,
    "machines": 60,
    "machines_or_skirmishers": 60,
    "monsters": 30,
    "skirmishers": 30,
}
"""Of one of each thing that a bonus gives, as points of army."""
ITEM_WORTH = 0.6
SPY_WORTH = 55


def worth(league: League, player: str, territory: Territory) -> float:
    bonus, custom = territory.bonus, league.custom(player)
    usable = (key for key in WORTH if key not in custom.cannot_use)
    total = sum(WORTH[key] * getattr(bonus, key) for key in usable)
    return float(total + ITEM_WORTH * sum(bonus.items) + SPY_WORTH * territory.land.is_spy_ring)


def best_first(league: League, player: str, territories: Iterable[Territory]) -> Territories:
    """Each further territory of one name is worth half the last."""
    seen: list[str] = []
    rated = []
    for territory in sorted(territories, key=lambda each: -worth(league, player, each)):
        rated.append(
            (worth(league, player, territory) / 2 ** seen.count(territory.name), territory)
        )
        seen.append(territory.name)
    return tuple(territory for _, territory in sorted(rated, key=lambda pair: -pair[0]))


def has_fought_this_week(league: League, player: str) -> bool:
    return any(battle.when == league.when for battle in league.games[player][-1:])


def likeliest_foe(league: League, player: str, opponents: Iterable[str]) -> str | None:
    """One game a week: against the least met, unless a grudge outweighs that, then the richest."""
    if has_fought_this_week(league, player):
        return None
    foes = [battle.opponent(player) for battle in league.games[player]]
    grudges = league.realms[player].grudges

    def appeal(opponent: str) -> tuple[float, int]:
        size = len(league.realms[opponent].territories)
        return 0.75 * grudges.get(opponent, 0) - foes.count(opponent), size

    fresh = (each for each in opponents if not has_fought_this_week(league, each))
    return max(fresh, key=appeal, default=None)
