"""What follows by itself from any entry, and the end of a turn."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.attendance import NO_SHOW
from engine.campaigns.map.camps import (
    LOSER,
    VICTORY,
    burn_camps,
    return_those_with_no_choice,
    won_by,
)
from engine.campaigns.map.entries import EndTurn
from engine.campaigns.map.fielding import HONOURS, RUIN_PRIZE
from engine.campaigns.map.marching import (
    BATTLE,
    TURN,
    close_the_moves,
    hexes_to_pair,
    pair_those_with_no_choice,
)
from engine.campaigns.map.opening import roll_off
from engine.campaigns.map.reach import free_camps
from engine.campaigns.map.state import Stage, Team, War, check_stage
from engine.campaigns.refusals import Refused


def settle(war: War, clerk: Clerk) -> War:
    if (war := burn_camps(war, clerk)).is_over:
        return war
    if war.stage is Stage.DEPLOYMENT and all(b.hex is not None for b in war.banners.values()):
        war = _next_turn(war, clerk)
    war = return_those_with_no_choice(war, clerk)
    if war.stage is Stage.MOVES and not _is_anyone_to_move(war):
        war = close_the_moves(war, clerk)
    return pair_those_with_no_choice(war, clerk)


def _is_anyone_to_move(war: War) -> bool:
    movers = war.armies_of(war.mover)
    return any(free_camps(war, b) if b.hex is None else not b.trail for b in movers)


def objection_to_ending(war: War) -> Refused | None:
    for place in hexes_to_pair(war):
        return Refused(BATTLE, f"{war.mover} must first pair off the armies at {place}.")
    for banner in war.banners.values():
        if banner.honour_due is not None:
            return Refused(HONOURS, f"{banner.name} must first place its honour.")
        if banner.prize_due is not None:
            return Refused(
                RUIN_PRIZE, f"{banner.name} must first take its magic item, or leave it."
            )
        if banner.hex is None and free_camps(war, banner):
            return Refused(LOSER, f"{banner.name} must first go to a camp.")
    return None


def end_turn(war: War, _: EndTurn, clerk: Clerk) -> War:
    check_stage(war, TURN, Stage.MOVES, Stage.BATTLES)
    if war.stage is Stage.MOVES and hexes_to_pair(war := close_the_moves(war, clerk)):
        raise Refused(BATTLE, "Armies have met. End the moves first, so that they can fight.")
    if objection := objection_to_ending(war):
        raise objection
    for meeting in war.unfought:
        stays = "" if meeting.is_friendly else ", and both armies stay where they are"
        clerk.note(NO_SHOW, f"{war.battles[meeting.id].heading} is not fought{stays}")
        war = war.without_meeting(meeting.id)
    clerk.note(TURN, f"Turn {war.turn} ends")
    return _next_turn(war, clerk) if war.turn < war.turn_cap else _count_up(war, clerk)


def _next_turn(war: War, clerk: Clerk) -> War:
    past = (*war.past, replace(war, past=()))
    banners = {
        name: replace(banner, trail=(), must_fight=False, driven_from=None)
        for name, banner in war.banners.items()
    }
    war = replace(war, stage=Stage.MOVES, turn=war.turn + 1, banners=banners, past=past)
    clerk.note(TURN, f"Turn {war.turn} begins, and {war.mover} moves")
    return war


def _count_up(war: War, clerk: Clerk) -> War:
    for how, tally in (
        ("camps", {team: len(war.camps_of(team)) for team in Team}),
        ("victories", {team: war.victories(team) for team in Team}),
    ):
        behind, ahead = sorted(tally, key=tally.__getitem__)
        if tally[ahead] > tally[behind]:
            return won_by(war, ahead, f"on {how}, {tally[ahead]} to {tally[behind]}", clerk)
    return won_by(war, roll_off(clerk, VICTORY), "on a roll-off", clerk)
