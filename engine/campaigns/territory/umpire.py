"""What the umpire may do by hand."""

from collections.abc import Mapping
from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Retire
from engine.campaigns.refusals import UMPIRE, Refused
from engine.campaigns.register import retire
from engine.campaigns.territory.entries import CallOff, Grant, LoadChart
from engine.campaigns.territory.founding import CAPITAL, START, named_on_chart, with_capital
from engine.campaigns.territory.gains import gain, gain_points, with_grudge
from engine.campaigns.territory.season import FINAL, drop, hold_the_final
from engine.campaigns.territory.state import Clash, League, Territories, find, listed, without
from engine.core.orders import counted

CHART = "territory.chart"
MOST_POINTS_GIVEN = 30


def retire_player(league: League, entry: Retire, clerk: Clerk) -> League:
    league = retire(league, entry, clerk)
    if (contest := league.contest_of(league.player(entry.player).name)) is None:
        return league
    league = drop(league, contest, clerk, UMPIRE, "is called off")
    return hold_the_final(league, clerk) if contest.clash is Clash.FINAL else league


def call_off(league: League, entry: CallOff, clerk: Clerk) -> League:
    battle = league.battle(entry.battle)
    if battle.result is not None:
        raise Refused(UMPIRE, f"{battle.id} has been fought. Strike out its result first.")
    if league.is_closed:
        raise Refused(FINAL, "The final must be fought, unless a finalist retires.")
    return drop(league, league.contests[battle.id], clerk, UMPIRE, "is called off")


def grant(league: League, entry: Grant, clerk: Clerk) -> League:
    player = league.player(entry.player).name
    if league.realms[player].capital is None:
        raise Refused(START, f"{player} must first take starting territories and name a Capital.")
    contest = league.contest_of(player)
    if contest is not None and (entry.take or entry.relic or entry.capital is not None):
        raise Refused(UMPIRE, f"{player}'s territories are in play until {contest.id} is over.")
    if given := [named_on_chart(league, name, CHART) for name in entry.give]:
        clerk.note(UMPIRE, f"The umpire gives {player} {listed(given)}")
        league = gain(league, player, given, clerk)
    if entry.capital is not None:
        league = with_capital(league, player, entry.capital, clerk)
    if entry.take:
        league = _take(league, player, entry.take, clerk)
    if entry.relic:
        league = _revalue_relic(league, player, entry.relic, clerk)
    if entry.points:
        league = _change_points(league, player, entry.points, clerk)
    for opponent, points in entry.grudges.items():
        league = _change_grudge(league, player, league.player(opponent).name, points, clerk)
    if not clerk.notes:
        raise Refused(UMPIRE, f"Say what {player} is to gain or lose.")
    return league


def _take(league: League, player: str, labels: tuple[str, ...], clerk: Clerk) -> League:
    held = league.realms[player].territories
    taken = find(labels, held, UMPIRE, f"in {player}'s realm")
    if any(territory.is_capital for territory in taken):
        raise Refused(CAPITAL, f"{player} needs a Capital. Name another before taking this one.")
    clerk.note(UMPIRE, f"The umpire takes {listed(taken)} from {player}")
    return league.holding(player, without(held, taken))


def _revalue_relic(league: League, player: str, points: int, clerk: Clerk) -> League:
    held = list(league.realms[player].territories)
    for index, relic in enumerate(held):
        if relic.land.kind == "relic":
            held[index] = replace(relic, growth=max(relic.growth + points, 0))
            clerk.note(UMPIRE, f"{player}'s {relic.land.name} now gives {held[index].effect}")
            return league.holding(player, held)
    raise Refused(UMPIRE, f"{player} has no relic.")


def _change_points(league: League, player: str, points: int, clerk: Clerk) -> League:
    held = league.realms[player].points
    if not -held <= points <= MOST_POINTS_GIVEN:
        span = f"{-held} to {MOST_POINTS_GIVEN}"
        raise Refused(UMPIRE, f"{player}'s Campaign Points can change by {span}, not {points}.")
    change = f"{'gains' if points > 0 else 'loses'} {counted(abs(points), 'Campaign Point')}"
    clerk.note(UMPIRE, f"By the umpire's hand, {player} {change}")
    return gain_points(league, player, points, clerk)


def _change_grudge(league: League, player: str, opponent: str, points: int, clerk: Clerk) -> League:
    if opponent == player:
        raise Refused("territory.grudge", "A grudge is held against another player.")
    grudge = max(league.realms[player].grudges.get(opponent, 0) + points, 0)
    clerk.note(UMPIRE, f"The umpire sets {player}'s grudge against {opponent} to {grudge}")
    return with_grudge(league, player, opponent, grudge)


def load_chart(league: League, entry: LoadChart, clerk: Clerk) -> League:
    """A held territory takes the bonus that the new chart gives one of its name and kind."""
    chart = entry.chart

    def redrawn(territories: Territories) -> Territories:
        rows = ((each, chart.named(each.land.name)) for each in territories)
        return tuple(
            replace(each, land=land) if land is not None and land.kind == each.land.kind else each
            for each, land in rows
        )

    def each_redrawn(held: Mapping[str, Territories]) -> dict[str, Territories]:
        return {player: redrawn(territories) for player, territories in held.items()}

    for player, realm in league.realms.items():
        league = league.holding(player, redrawn(realm.territories))
    for contest in league.contests.values():
        stakes, bonuses = each_redrawn(contest.stakes), each_redrawn(contest.bonuses)
        rolled = redrawn(contest.rolled)
        league = league.with_contest(
            replace(contest, stakes=stakes, bonuses=bonuses, rolled=rolled)
        )
    clerk.note(CHART, f"Territories are now rolled on another chart: {chart.title}")
    return replace(league, chart=chart)
