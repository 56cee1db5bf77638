"""Who comes to the club: stand-ins, no-shows, friendlies, and the one game a week."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.entries import Agree, Friendly, NoShow, StandIn, TurnUp
from engine.campaigns.map.marching import BATTLE, new_battle_id, pairings_at
from engine.campaigns.map.state import Banner, Meeting, Stage, War, check_stage
from engine.campaigns.refusals import Refused
from engine.campaigns.register import DRAW, LONGEST_NAME, playing, unreported, with_battle
from engine.campaigns.state import Battle
from engine.campaigns.terms import plain
from engine.core.words import listed

STAND_IN, NO_SHOW = "map.stand-in", "map.no-show"
FRIENDLY, ONE_A_WEEK = "map.friendly", "map.one-a-week"


def unfought(war: War, battle_id: str) -> Meeting:
    return war.meetings[unreported(war, battle_id).id]


def players_in(war: War, meeting: Meeting) -> list[str]:
    return [war.banners[army].player for army in meeting.armies if army in war.banners]


def has_had_a_game(war: War, player: str) -> bool:
    return any(player in meeting.counts_for for meeting in war.this_week)


def agree(war: War, entry: Agree, clerk: Clerk) -> War:
    meeting = unfought(war, entry.battle)
    scenario = "" if entry.scenario == war.terms.battle.scenario else entry.scenario
    if scenario == meeting.scenario:
        raise Refused(BATTLE, f"{meeting.id} is already to be played that way.")
    clerk.note(BATTLE, f"Both players agree on {scenario or 'the usual battle'}", meeting.id)
    return war.with_meeting(replace(meeting, scenario=scenario))


def stand_in(war: War, entry: StandIn, clerk: Clerk) -> War:
    banner, player = war.banner(entry.army), playing(war, entry.player)
    if (meeting := war.battle_of(banner.name)) is None:
        raise Refused(STAND_IN, f"{banner.name} has no battle this turn.")
    unfought(war, meeting.id)
    if war.teams[player] is not banner.team or player == banner.player:
        raise Refused(STAND_IN, f"Only a team-mate of {banner.player} may stand in.")
    clerk.note(STAND_IN, f"{player} stands in for {banner.name}", meeting.id)
    absent = tuple(army for army in meeting.absent if army != banner.name)
    meeting = replace(meeting, absent=absent, stand_ins={**meeting.stand_ins, banner.name: player})
    return strike_friendlies(war.with_meeting(meeting), meeting, clerk)


def no_show(war: War, entry: NoShow, clerk: Clerk) -> War:
    meeting = unfought(war, entry.battle)
    battle = war.battles[meeting.id]
    if meeting.is_friendly:
        clerk.note(NO_SHOW, f"{battle.heading} is called off")
        return war.without_meeting(meeting.id)
    absent = tuple(dict.fromkeys(map(battle.side, entry.absent))) or meeting.armies
    if absent == meeting.absent:
        raise Refused(NO_SHOW, f"That is already known of {meeting.id}.")
    stand_ins = {army: mate for army, mate in meeting.stand_ins.items() if army not in absent}
    clerk.note(NO_SHOW, f"Nobody comes for {listed(absent)}", meeting.id)
    return war.with_meeting(replace(meeting, absent=absent, stand_ins=stand_ins))


def turn_up(war: War, entry: TurnUp, clerk: Clerk) -> War:
    if not (meeting := unfought(war, entry.battle)).absent:
        raise Refused(NO_SHOW, f"Nobody is missing from {meeting.id}.")
    clerk.note(NO_SHOW, f"{meeting.id} goes ahead after all", meeting.id)
    meeting = replace(meeting, absent=())
    return strike_friendlies(war.with_meeting(meeting), meeting, clerk)


def strike_friendlies(war: War, real: Meeting, clerk: Clerk) -> War:
    """Those that were played in place of a battle that now goes ahead."""
    present = [war.banners[army].player for army in real.armies if army not in real.stand_ins]
    for game in () if real.absent else war.this_week:
        is_fought = war.battles[game.id].result is not None
        players = game.counts_for if is_fought else players_in(war, game)[:1]
        if game.is_friendly and any(player in present for player in players):
            heading = war.battles[game.id].heading
            clerk.note(ONE_A_WEEK, f"{heading} is struck out, with any honour from it", real.id)
            war = war.without_meeting(game.id)
            for banner in war.banners.values():
                war = war.with_banner(_without_honour_from(banner, game.id))
    return war


def _without_honour_from(banner: Banner, battle: str) -> Banner:
    honours = tuple(honour for honour in banner.honours if honour.battle != battle)
    due = banner.honour_due
    return replace(
        banner, honours=honours, honour_due=due if due and due.battle != battle else None
    )


def objection_to_friendly(war: War, player: str) -> Refused | None:
    """Why a friendly could not give this player an honour."""
    if has_had_a_game(war, player):
        return Refused(ONE_A_WEEK, f"{player} has had this week's game.")
    for banner in war.led_by(player):
        meeting = war.battle_of(banner.name)
        if meeting is not None and (not meeting.absent or banner.name in meeting.absent):
            return Refused(FRIENDLY, f"{banner.name} has a battle of its own, {meeting.id}.")
        if meeting is None and pairings_at(war, banner.hex):
            return Refused(FRIENDLY, f"{banner.name} has an enemy in contact.")
    return None


def friendly_of(war: War, player: str) -> Meeting | None:
    """One that is still to be fought."""
    return next((m for m in war.unfought if m.is_friendly and player in players_in(war, m)), None)


def friendly(war: War, entry: Friendly, clerk: Clerk) -> War:
    check_stage(war, FRIENDLY, Stage.BATTLES)
    banner = war.banner(entry.army)
    if objection := objection_to_friendly(war, banner.player):
        raise objection
    if (arranged := friendly_of(war, banner.player)) is not None:
        raise Refused(ONE_A_WEEK, f"{banner.player} already has a friendly, {arranged.id}.")
    armies: tuple[str, ...] = (banner.name,)
    if entry.is_visitor:
        opponent = entry.opponent
        if not 0 < len(opponent) <= LONGEST_NAME or plain(opponent) in (
            DRAW,
            *map(plain, war.banners),
        ):
            raise Refused(FRIENDLY, f"A visitor needs a name of his own, not '{opponent}'.")
    elif (other := war.banner(entry.opponent)).player == banner.player:
        raise Refused(FRIENDLY, f"{banner.player} needs another player to play against.")
    else:
        opponent, armies = other.name, (banner.name, other.name)
    battle = Battle(new_battle_id(war, clerk), "Friendly", war.when, (banner.name, opponent))
    clerk.note(FRIENDLY, f"{banner.name} plays {opponent} in a friendly, {battle.id}", battle.id)
    return with_battle(war, battle).with_meeting(Meeting(battle.id, war.turn, None, armies))
