"""What a result does to the winner, the loser and the hex."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Result
from engine.campaigns.map.attendance import (
    FRIENDLY,
    ONE_A_WEEK,
    has_had_a_game,
    objection_to_friendly,
    players_in,
    strike_friendlies,
    unfought,
)
from engine.campaigns.map.camps import LOSER, burn_camps
from engine.campaigns.map.fielding import HONOURS, RUIN_PRIZE, fielded, unit_named
from engine.campaigns.map.honours import roll_honour
from engine.campaigns.map.lists import NAMED, WINNER, bury, is_among, special_characters_among
from engine.campaigns.map.reach import CONTESTED, free_camps
from engine.campaigns.map.state import Banner, Meeting, War
from engine.campaigns.refusals import Refused
from engine.campaigns.register import take_result
from engine.campaigns.state import Battle
from engine.campaigns.terms import plain
from engine.rules.regiments.honours import WINNING_LEAD

MARGIN = "map.margin"


def report(war: War, entry: Result, clerk: Clerk) -> War:
    meeting = replace(unfought(war, entry.battle), absent=())
    if meeting.is_friendly:
        counted = [p for p in players_in(war, meeting) if objection_to_friendly(war, p) is None]
    else:
        war = strike_friendlies(war, meeting, clerk)
        counted = [p for p in players_in(war, meeting) if not has_had_a_game(war, p)]
    meeting = replace(meeting, counts_for=tuple(counted))
    war = take_result(war.with_meeting(meeting), entry, clerk, MARGIN)
    battle = war.battles[meeting.id]
    if entry.how == "entered" and not meeting.scenario:
        _check_the_margin(battle)
    if meeting.is_friendly:
        clerk.note(FRIENDLY, "It was a friendly, so nobody loses anything", meeting.id)
        has_won = battle.winner is not None and battle.winner in meeting.armies
        return _honour(war, meeting, battle.winner or "", clerk) if has_won else war
    war = _bury_the_dead(war, battle, clerk)
    if battle.winner is None:
        clerk.note(MARGIN, f"Both armies stay at {meeting.hex}", meeting.id)
        return war
    war = _rout(war, meeting, war.banners[battle.opponent(battle.winner)], clerk)
    return war if war.is_over else _reward(war, meeting, war.banners[battle.winner], clerk)


def _check_the_margin(battle: Battle) -> None:
    if battle.result is None or not (scores := battle.result.scores):
        return
    behind, ahead = sorted(scores, key=scores.__getitem__)
    winner = ahead if scores[ahead] - scores[behind] >= WINNING_LEAD else None
    if battle.winner != winner:
        outcome = f"a win for {winner}" if winner else "a draw"
        tally = f"{scores[ahead]:g} to {scores[behind]:g}"
        raise Refused(MARGIN, f"One victory point is enough, so {tally} is {outcome}.")


def _bury_the_dead(war: War, battle: Battle, clerk: Clerk) -> War:
    result = battle.result
    for army, lost in result.lost.items() if result else ():
        banner, lost = war.banners[army], tuple({plain(name): name for name in lost}.values())
        if result and result.how == "entered" and (ready := fielded(banner)) is not None:
            for name in lost:
                is_known = any(is_among(unit, (name,)) for unit in ready.army.units)
                if not is_known and unit_named(ready.army, name) is None:
                    raise Refused(NAMED, f"There is no '{name}' on the list of {army}.")
        for name in dict.fromkeys(special_characters_among(banner, lost)):
            war = bury(war, banner.player, name, clerk, battle.id)
    return war


def _rout(war: War, meeting: Meeting, loser: Banner, clerk: Clerk) -> War:
    stripped = ", and loses its honours and won items" if loser.honours or loser.prizes else ""
    clerk.note(LOSER, f"{loser.name} is driven from {meeting.hex}{stripped}", meeting.id)
    loser = replace(loser, honours=(), prizes=(), honour_due=None, prize_due=None)
    loser = replace(loser, hex=None, driven_from=meeting.hex, has_won=False, may_rewrite=True)
    war = burn_camps(war.with_banner(loser), clerk, meeting.id)
    if not war.is_over and not free_camps(war, loser):
        clerk.note(CONTESTED, f"No camp is free, so {loser.name} waits off the map", meeting.id)
    return war


def _reward(war: War, meeting: Meeting, winner: Banner, clerk: Clerk) -> War:
    clerk.note(WINNER, f"{winner.name} holds {meeting.hex}, and keeps its list", meeting.id)
    winner = replace(winner, has_won=True, may_rewrite=False)
    if meeting.hex in war.island.ruins:
        clerk.note(RUIN_PRIZE, f"{winner.name} finds a magic item in the ruin", meeting.id)
        winner = replace(winner, prize_due=meeting.id)
    return _honour(war.with_banner(winner), meeting, winner.name, clerk)


def _honour(war: War, meeting: Meeting, army: str, clerk: Clerk) -> War:
    if (banner := war.banners[army]).player not in meeting.counts_for:
        text = f"{banner.player} has another game this week, so this one gives no honour"
        clerk.note(ONE_A_WEEK, text, meeting.id)
        return war
    if banner.honour_due is not None:
        raise Refused(HONOURS, f"{army} must first place the honour that it has already won.")
    return war.with_banner(roll_honour(banner, meeting.id, clerk))
