"""The calendar, the closing date and the final."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from engine.campaigns.clerk import Clerk
from engine.campaigns.refusals import Refused
from engine.campaigns.register import with_battle, without_battle
from engine.campaigns.state import Battle
from engine.campaigns.territory.challenges import call_the_spies
from engine.campaigns.territory.entries import EndWeek
from engine.campaigns.territory.state import Clash, Contest, League, Stage

FINAL = Clash.FINAL.rule
FINALISTS = 2


def standing(league: League, player: str) -> tuple[int, int]:
    """Territories, and then wins."""
    return len(league.realms[player].territories), league.wins(player)


def end_week(league: League, _: EndWeek, clerk: Clerk) -> League:
    if league.is_closed:
        raise Refused(FINAL, "The closing date has passed: only the final is left.")
    if league.week < league.weeks:
        clerk.note(FINAL, f"Week {league.week} of {league.weeks} ends")
        return replace(league, week=league.week + 1)
    clerk.note(FINAL, "The closing date comes")
    for contest in league.contests.values():
        league = drop(league, contest, clerk, "territory.report", "lapses, unreported")
    return hold_the_final(replace(league, is_closed=True), clerk)


def drop(league: League, contest: Contest, clerk: Clerk, rule: str, fate: str) -> League:
    """End a challenge that has no result. Spies who were caught stay lost."""
    battle = league.battles[contest.id]
    if battle.result is not None:
        raise Refused(rule, f"{battle.winner} must first share the spoils of {battle.id}.")
    clerk.note(rule, f"{battle.id} ({battle.heading}) {fate}")
    return without_battle(league.without_contest(contest.id), battle.id)


def hold_the_final(league: League, clerk: Clerk) -> League:
    entrants = (player.name for player in league.active if league.realms[player.name].capital)
    eligible = [player for player in entrants if not league.is_guest(player)]
    if not eligible:
        clerk.note(FINAL, "No player is eligible, so the campaign has no winner")
        return replace(league, is_over=True)
    if len(eligible) == 1:
        return _won(league, eligible[0], "as the only eligible player", clerk)
    finalists: list[str] = []
    ranked = sorted(eligible, key=lambda player: standing(league, player), reverse=True)
    for _, level in groupby(ranked, key=lambda player: standing(league, player)):
        finalists += _roll_off(list(level), FINALISTS - len(finalists), clerk)
    players = finalists[0], finalists[1]
    contest = Contest(f"B{clerk.number}", players, Clash.FINAL, Stage.SPIES)
    clerk.note(FINAL, f"{players[0]} and {players[1]} reach the final", contest.id)
    league = with_battle(league, Battle(contest.id, Clash.FINAL.value, league.when, players))
    return call_the_spies(league, contest)


def _roll_off(players: Sequence[str], places: int, clerk: Clerk) -> list[str]:
    """Those who take the places. Dice are rolled only among those whom they must part."""
    if len(players) <= places or not places:
        return list(players[:places])
    rolls = {player: clerk.roll(f"{player}'s roll-off") for player in players}
    clerk.note(FINAL, f"A roll-off: {', '.join(f'{p} {roll}' for p, roll in rolls.items())}")
    through: list[str] = []
    for face in sorted(set(rolls.values()), reverse=True):
        level = [player for player in players if rolls[player] == face]
        through += _roll_off(level, places - len(through), clerk)
    return through


def decide_the_final(league: League, contest: Contest, clerk: Clerk) -> League:
    result = league.battles[contest.id].result
    league = league.without_contest(contest.id)
    if result is not None and result.winner is not None:
        return _won(league, result.winner, "by winning the final", clerk, contest.id)
    if result is None or not result.scores:
        raise Refused(FINAL, "A drawn final goes to victory points, so give both sides' scores.")
    for how, tally in (
        ("on victory points", result.scores),
        ("on territories", {p: standing(league, p)[0] for p in contest.players}),
        ("on wins", {p: standing(league, p)[1] for p in contest.players}),
    ):
        if len(set(tally.values())) > 1:
            return _won(league, max(tally, key=tally.__getitem__), how, clerk, contest.id)
    return _won(league, _roll_off(contest.players, 1, clerk)[0], "on a roll-off", clerk, contest.id)


def _won(league: League, player: str, how: str, clerk: Clerk, battle: str | None = None) -> League:
    clerk.note(FINAL, f"{player} takes the campaign {how}", battle)
    return replace(league, is_over=True, winner=player)
