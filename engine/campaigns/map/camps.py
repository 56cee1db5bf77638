"""Camps that fall, the victory that follows, and armies that return to those that stand."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.entries import Return
from engine.campaigns.map.hexes import Hex, hex_named
from engine.campaigns.map.reach import DEPLOY, free_camps, objection_to_returning
from engine.campaigns.map.state import Banner, Team, War
from engine.core.words import listed

CAMP_FALLS, VICTORY, LOSER = "map.camp-falls", "map.victory", "map.loser"
FEWEST_CAMPS = 2
"""With fewer, a team has lost three of its four."""


def burn_camps(war: War, clerk: Clerk, battle: str | None = None) -> War:
    """Each that has only enemies in it."""
    for place, team in war.camps.items():
        raiders = war.armies_at(place, team.enemy)
        if raiders and not war.armies_at(place, team) and not war.is_over:
            names = listed(banner.name for banner in raiders)
            clerk.note(CAMP_FALLS, f"{team}'s camp at {place} falls to {names}", battle)
            war = without_camp(war, place, clerk)
    return war


def without_camp(war: War, place: Hex, clerk: Clerk) -> War:
    team, camps = war.camps[place], {p: owner for p, owner in war.camps.items() if p != place}
    war = replace(war, camps=camps, burnt={**war.burnt, place: team})
    if len(war.camps_of(team)) < FEWEST_CAMPS:
        return won_by(war, team.enemy, f"as {team} has lost three camps", clerk)
    return war


def won_by(war: War, team: Team, how: str, clerk: Clerk) -> War:
    clerk.note(VICTORY, f"{team} wins the campaign, {how}")
    for meeting in war.unfought:
        war = war.without_meeting(meeting.id)
    return replace(war, is_over=True, winner=team.value)


def return_to_camp(war: War, entry: Return, clerk: Clerk) -> War:
    banner, place = war.banner(entry.army), hex_named(entry.camp, DEPLOY)
    if objection := objection_to_returning(war, banner, place):
        raise objection
    return _encamped(war, banner, place, clerk)


def return_those_with_no_choice(war: War, clerk: Clerk) -> War:
    for banner in war.banners.values():
        if banner.hex is None and len(camps := free_camps(war, banner)) == 1:
            war = _encamped(war, banner, camps[0], clerk)
    return war


def _encamped(war: War, banner: Banner, place: Hex, clerk: Clerk) -> War:
    if banner.driven_from is not None and (lost := war.battle_of(banner.name)) is not None:
        clerk.note(LOSER, f"{banner.name} falls back to the camp at {place}", lost.id)
    else:
        clerk.note(DEPLOY, f"{banner.name} takes the field from the camp at {place}")
    return war.with_banner(replace(banner, hex=place))
