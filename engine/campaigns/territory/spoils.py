"""After a battle: the report, the spoils, Campaign Points and grudges."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Result
from engine.campaigns.refusals import Refused
from engine.campaigns.register import take_result
from engine.campaigns.state import Battle
from engine.campaigns.territory.challenges import ESCALATE, contest_at
from engine.campaigns.territory.entries import Swap, TakeSpoils
from engine.campaigns.territory.founding import CAPITAL
from engine.campaigns.territory.gains import (
    gain,
    gain_by_roll,
    gain_points,
    roll_territory,
    with_grudge,
)
from engine.campaigns.territory.season import decide_the_final
from engine.campaigns.territory.state import (
    Clash,
    Contest,
    League,
    Spying,
    Stage,
    Territories,
    find,
    listed,
    without,
)
from engine.core.orders import counted

REPORT = "territory.report"
POINTS_FOR_A_DRAW, POINTS_FOR_A_LOSS, WAR_POINTS = 2, 1, 2
GRUDGE_FOR_A_DRAW, GRUDGE_FOR_A_LOSS = 1, 2
RELIC_GROWTH = 10


def report(league: League, entry: Result, clerk: Clerk) -> League:
    league = take_result(league, entry, clerk, REPORT)
    contest = contest_at(league, entry.battle, Stage.BATTLE)
    _check_the_scores(league.battles[contest.id])
    if contest.clash is Clash.FINAL:
        return decide_the_final(league, contest, clerk)
    if (winner := league.battles[contest.id].winner) is None:
        return _settle_a_draw(league, contest, clerk)
    league, contest = _grow_relics(league, contest, winner, clerk)
    count = contest.clash.stakes
    rolled = tuple(roll_territory(league, clerk, "the spoils") for _ in range(count))
    clerk.note(contest.clash.rule, f"The dice add {listed(rolled)} to the spoils", contest.id)
    contest = replace(contest, rolled=rolled)
    if contest.spying.get(winner) is Spying.MAPS and unstaked(league, contest):
        return league.with_contest(replace(contest, stage=Stage.SWAP))
    return _offer_the_spoils(league, contest, clerk)


def _check_the_scores(battle: Battle) -> None:
    result, winner = battle.result, battle.winner
    if result is None or winner is None or result.how != "entered" or not result.scores:
        return
    loser = battle.opponent(winner)
    if result.scores[winner] < result.scores[loser]:
        advice = f"If {loser} conceded, leave the scores out."
        raise Refused(REPORT, f"{winner} cannot win with fewer victory points. {advice}")


def winner_of(league: League, contest: Contest) -> str:
    return league.battles[contest.id].winner or ""


def _grow_relics(
    league: League, contest: Contest, winner: str, clerk: Clerk
) -> tuple[League, Contest]:
    staked = list(contest.stakes[winner])
    for index, relic in enumerate(staked):
        if relic.land.kind == "relic":
            growth = RELIC_GROWTH * clerk.roll(f"{winner}'s relic")
            staked[index] = grown = replace(relic, growth=relic.growth + growth)
            held = list(league.realms[winner].territories)
            held[held.index(relic)] = grown
            league = league.holding(winner, held)
            text = f"{winner}'s {relic.land.name} gains {growth} points, and gives {grown.effect}"
            clerk.note("territory.relic", text, contest.id)
    return league, replace(contest, stakes={**contest.stakes, winner: tuple(staked)})


def unstaked(league: League, contest: Contest) -> Territories:
    """What stolen maps lead to: the loser's other territories, but for the Capital."""
    loser = contest.opponent(winner_of(league, contest))
    others = without(league.realms[loser].territories, contest.stakes[loser])
    return tuple(territory for territory in others if not territory.is_capital)


def swap(league: League, entry: Swap, clerk: Clerk) -> League:
    contest, rule = contest_at(league, entry.battle, Stage.SWAP), Spying.MAPS.rule
    winner = winner_of(league, contest)
    loser = contest.opponent(winner)
    if entry.stake is None or entry.other is None:
        clerk.note(rule, f"{winner} leaves {loser}'s stake as it is", contest.id)
        return _offer_the_spoils(league, contest, clerk)
    staked = contest.stakes[loser]
    rest = without(league.realms[loser].territories, staked)
    (out,) = find([entry.stake], staked, rule, f"in {loser}'s stake")
    (other,) = find([entry.other], rest, rule, f"in {loser}'s realm")
    if other.is_capital:
        raise Refused(rule, "Stolen maps do not lead to the Capital.")
    clerk.note(rule, f"{winner}'s maps put {other.name} at stake, not {out.name}", contest.id)
    stakes = {**contest.stakes, loser: (*without(staked, [out]), other)}
    return _offer_the_spoils(league, replace(contest, stakes=stakes), clerk)


def _pool(contest: Contest) -> Territories:
    return (*(each for name in contest.players for each in contest.stakes[name]), *contest.rolled)


def prizes(contest: Contest) -> Territories:
    """What the winner chooses from. A staked Capital stays with its owner."""
    return tuple(territory for territory in _pool(contest) if not territory.is_capital)


def share_of(contest: Contest, winner: str) -> int:
    """How many prizes the winner takes. A staked Capital is part of its owner's share."""
    return 2 * contest.clash.stakes - sum(each.is_capital for each in contest.stakes[winner])


def _offer_the_spoils(league: League, contest: Contest, clerk: Clerk) -> League:
    if len(prizes(contest)) == share_of(contest, winner_of(league, contest)):
        return _share_out(league, contest, prizes(contest), clerk)
    return league.with_contest(replace(contest, stage=Stage.SPOILS))


def take_spoils(league: League, entry: TakeSpoils, clerk: Clerk) -> League:
    contest = contest_at(league, entry.battle, Stage.SPOILS)
    winner, rule = winner_of(league, contest), contest.clash.rule
    taken = find(entry.territories, _pool(contest), rule, "in the spoils")
    if any(territory.is_capital for territory in taken):
        raise Refused(CAPITAL, f"A Capital stays put. Choose from {listed(prizes(contest))}.")
    if len(taken) != (share := share_of(contest, winner)):
        raise Refused(rule, f"{winner} takes {share} of {listed(prizes(contest))}.")
    return _share_out(league, contest, taken, clerk)


def _share_out(league: League, contest: Contest, taken: Territories, clerk: Clerk) -> League:
    winner = winner_of(league, contest)
    shares = {winner: taken, contest.opponent(winner): without(prizes(contest), taken)}
    for player, share in shares.items():
        capital = tuple(each for each in contest.stakes[player] if each.is_capital)
        verb = "takes" if player == winner else "is left with"
        clerk.note(REPORT, f"{player} {verb} {listed((*capital, *share))}", contest.id)
        given_up = without(contest.stakes[player], capital)
        league = league.holding(player, without(league.realms[player].territories, given_up))
        league = gain(league, player, share, clerk, contest.id)
    return _close(_console(league, contest, contest.opponent(winner), clerk), contest, clerk)


def _settle_a_draw(league: League, contest: Contest, clerk: Clerk) -> League:
    kept = (f"{player} keeps {listed(contest.stakes[player])}" for player in contest.players)
    clerk.note(REPORT, ", and ".join(kept), contest.id)
    for player in contest.players:
        if contest.clash is Clash.WAR:
            why = "for the drawn war"
            league = gain_by_roll(league, player, clerk, Clash.WAR.rule, why, contest.id)
        league = _console(league, contest, player, clerk)
    return _close(league, contest, clerk)


def _console(league: League, contest: Contest, player: str, clerk: Clerk) -> League:
    """Campaign Points and a grudge, for a player who did not win."""
    is_draw, opponent = not winner_of(league, contest), contest.opponent(player)
    points, rule = POINTS_FOR_A_DRAW if is_draw else POINTS_FOR_A_LOSS, "territory.points"
    if contest.clash is Clash.WAR:
        usual = points if league.charter.options["war_points"] == "extra" else 0
        points, rule = usual + WAR_POINTS, "territory.war-points"
    else:
        grudge = GRUDGE_FOR_A_DRAW if is_draw else GRUDGE_FOR_A_LOSS
        held = league.realms[player].grudges.get(opponent, 0)
        league = with_grudge(league, player, opponent, held + grudge)
        text = f"{player} gains {counted(grudge, 'Grudge Point')} against {opponent}"
        clerk.note("territory.grudge", text, contest.id)
    clerk.note(rule, f"{player} gains {counted(points, 'Campaign Point')}", contest.id)
    return gain_points(league, player, points, clerk, contest.id)


def _close(league: League, contest: Contest, clerk: Clerk) -> League:
    if contest.clash is Clash.WAR:
        for player in contest.players:
            league = with_grudge(league, player, contest.opponent(player), 0)
        text = f"The war clears the grudges between {' and '.join(contest.players)}"
        clerk.note(ESCALATE, text, contest.id)
    return league.without_contest(contest.id)
