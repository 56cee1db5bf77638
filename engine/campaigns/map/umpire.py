"""Players who leave, and all that the umpire may give or take by hand."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Retire
from engine.campaigns.map import entries
from engine.campaigns.map.camps import without_camp
from engine.campaigns.map.fielding import unit_named
from engine.campaigns.map.hexes import hex_named
from engine.campaigns.map.honours import boon_named, honoured
from engine.campaigns.map.island import Ground
from engine.campaigns.map.lists import NAMED, bury, without_characters
from engine.campaigns.map.prizes import prize_in, with_prize
from engine.campaigns.map.state import (
    Banner,
    Bearer,
    Boon,
    Honour,
    Stage,
    War,
    check_stage,
    team_named,
)
from engine.campaigns.map.teams import with_captains
from engine.campaigns.refusals import UMPIRE, Refused
from engine.campaigns.register import playing, retire
from engine.campaigns.terms import plain

DROP_OUT = "map.drop-out"
ON_THE_ISLAND = (Stage.DEPLOYMENT, Stage.MOVES, Stage.BATTLES)


def retire_player(war: War, entry: Retire, clerk: Clerk) -> War:
    """Each army goes to the team-mate who has fewest. Before the start, it just leaves."""
    player = war.player(entry.player).name
    war = retire(war, entry, clerk)
    for banner in war.led_by(player):
        mates = [mate for mate in war.members(banner.team) if _can_lead(war, mate, banner)]
        loads = {mate: len(war.led_by(mate)) for mate in mates}
        if war.stage is Stage.SIGN_UP or not mates:
            war = _disbanded(war, banner, clerk)
        else:
            war = _handed_over(war, banner, min(loads, key=loads.__getitem__), clerk)
    for meeting in war.unfought:
        stand_ins = {army: mate for army, mate in meeting.stand_ins.items() if mate != player}
        war = war.with_meeting(replace(meeting, stand_ins=stand_ins))
    return with_captains(war, clerk)


def _can_lead(war: War, player: str, banner: Banner) -> bool:
    return bool(banner.people.book or banner.army or not war.players[player].is_computer)


def drop_out(war: War, entry: entries.DropOut, clerk: Clerk) -> War:
    for banner in war.led_by(playing(war, entry.player)):
        war = _handed_over(war, banner, playing(war, entry.heir), clerk)
    return retire_player(war, Retire(player=entry.player), clerk)


def hand_over(war: War, entry: entries.HandOver, clerk: Clerk) -> War:
    check_stage(war, DROP_OUT, Stage.ROLL_OFF, Stage.CAMPS, *ON_THE_ISLAND)
    return _handed_over(war, war.banner(entry.army), playing(war, entry.player), clerk)


def _handed_over(war: War, banner: Banner, heir: str, clerk: Clerk) -> War:
    if war.teams[heir] is not banner.team or heir == banner.player:
        raise Refused(DROP_OUT, f"Only a team-mate of {banner.player} may take over the army.")
    if not _can_lead(war, heir, banner):
        raise Refused(DROP_OUT, f"The computer has no troops for {banner.people.name}.")
    clerk.note(DROP_OUT, f"{heir} takes over the army of {banner.name}")
    banner = without_characters(banner, war.fallen.get(heir, ()))
    return war.with_banner(replace(banner, player=heir))


def _called_away(war: War, banner: Banner, clerk: Clerk) -> War:
    for meeting in war.unfought:
        if banner.name in meeting.armies:
            clerk.note(UMPIRE, f"{war.battles[meeting.id].heading} is called off")
            war = war.without_meeting(meeting.id)
    return war


def disband(war: War, entry: entries.Disband, clerk: Clerk) -> War:
    return _disbanded(war, war.banner(entry.army), clerk)


def _disbanded(war: War, banner: Banner, clerk: Clerk) -> War:
    clerk.note(UMPIRE, f"The army of {banner.name} is disbanded")
    war = _called_away(war, banner, clerk)
    return replace(war, banners={n: each for n, each in war.banners.items() if n != banner.name})


def place(war: War, entry: entries.Place, clerk: Clerk) -> War:
    check_stage(war, UMPIRE, *ON_THE_ISLAND)
    banner, goal = war.banner(entry.army), hex_named(entry.hex, UMPIRE) if entry.hex else None
    where = f"at {goal}" if goal else "off the map"
    if goal == banner.hex:
        raise Refused(UMPIRE, f"{banner.name} is already {where}.")
    clerk.note(UMPIRE, f"The umpire puts {banner.name} {where}")
    trail = (goal,) if goal and banner.trail else ()
    war = _called_away(war, banner, clerk)
    return war.with_banner(replace(banner, hex=goal, trail=trail, must_fight=False))


def set_camp(war: War, entry: entries.SetCamp, clerk: Clerk) -> War:
    check_stage(war, UMPIRE, *ON_THE_ISLAND)
    site = hex_named(entry.hex, UMPIRE)
    if not entry.team:
        if site not in war.camps:
            raise Refused(UMPIRE, f"There is no camp at {site}.")
        clerk.note(UMPIRE, f"The umpire removes {war.camps[site]}'s camp at {site}")
        return without_camp(war, site, clerk)
    if site in war.camps:
        raise Refused(UMPIRE, f"{war.camps[site]} has a camp at {site}. Remove it first.")
    if war.island.ground[site] is Ground.MOUNTAIN:
        raise Refused("map.board", f"No camp stands on a mountain, and {site} is one.")
    clerk.note(UMPIRE, f"The umpire gives {(team := team_named(entry.team))} a camp at {site}")
    burnt = {each: owner for each, owner in war.burnt.items() if each != site}
    return replace(war, camps={**war.camps, site: team}, burnt=burnt)


def grant_honour(war: War, entry: entries.GrantHonour, clerk: Clerk) -> War:
    banner, boon = war.banner(entry.army), boon_named(entry.boon)
    unit = None if banner.army is None else unit_named(banner.army, entry.bearer)
    kind = Bearer.INFANTRY if unit and not unit.troop.is_character else Bearer.CHARACTER
    kind = Bearer.WIZARD if boon in (Boon.LEVEL, Boon.WIZARD) else kind
    return war.with_banner(honoured(banner, Honour(entry.bearer, boon, kind), clerk, UMPIRE))


def grant_item(war: War, entry: entries.GrantItem, clerk: Clerk) -> War:
    return war.with_banner(with_prize(war.banner(entry.army), prize_in(entry), clerk, UMPIRE, None))


def take_away(war: War, entry: entries.TakeAway, clerk: Clerk) -> War:
    banner, name = war.banner(entry.army), plain(entry.name)
    for prize in (each for each in banner.prizes if plain(each.item) == name):
        clerk.note(UMPIRE, f"The umpire takes {prize.item} from {banner.name}")
        return war.with_banner(
            replace(banner, prizes=tuple(p for p in banner.prizes if p != prize))
        )
    for honour in (each for each in banner.honours if plain(each.bearer) == name):
        clerk.note(UMPIRE, f"The umpire takes the honour of {honour.bearer} from {banner.name}")
        gone = name if honour.boon is Boon.WIZARD else None
        honours = tuple(each for each in banner.honours if each != honour)
        prizes = tuple(each for each in banner.prizes if plain(each.bearer) != gone)
        return war.with_banner(replace(banner, honours=honours, prizes=prizes))
    held = ", ".join((*(h.bearer for h in banner.honours), *(p.item for p in banner.prizes)))
    raise Refused(UMPIRE, f"{banner.name} has won no '{entry.name}'. It has: {held or 'nothing'}.")


def set_fallen(war: War, entry: entries.SetFallen, clerk: Clerk) -> War:
    player = war.player(entry.player).name
    if not entry.character:
        raise Refused(NAMED, "Name the special character.")
    if entry.is_gone:
        return bury(war, player, entry.character, clerk)
    gone = war.fallen.get(player, ())
    if (left := tuple(name for name in gone if plain(name) != plain(entry.character))) == gone:
        raise Refused(NAMED, f"{player} has not lost anyone called '{entry.character}'.")
    clerk.note(UMPIRE, f"{player} may field {entry.character} again")
    return replace(war, fallen={**war.fallen, player: left})
