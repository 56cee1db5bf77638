"""Signing up, evening the teams, second armies and captains."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Join
from engine.campaigns.map.entries import Appoint, RaiseArmy, Transfer
from engine.campaigns.map.state import Banner, Stage, Team, War, check_stage, team_named
from engine.campaigns.refusals import PLAYERS, Refused
from engine.campaigns.register import admit, playing
from engine.campaigns.terms import People, plain

TEAMS, ALLEGIANCE = "map.teams", "map.allegiance"
NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def smaller_team(war: War) -> Team:
    return min(Team, key=lambda team: len(war.armies_of(team)))


def check_allegiance(war: War, people: People, team: Team) -> None:
    if war.terms.sworn_to(people) is team.enemy:
        raise Refused(ALLEGIANCE, f"{people.name} can fight only for {team.enemy}.")


def join(war: War, entry: Join, clerk: Clerk) -> War:
    war = admit(war, entry, clerk, TEAMS)
    player = war.players[entry.name]
    if plain(player.name) in map(plain, (*war.colours, *Team)):
        raise Refused(PLAYERS, f"An army or a team is already called {player.name}.")
    team = war.terms.sworn_to(player.people) or smaller_team(war)
    if entry.team and plain(entry.team) != "either":
        check_allegiance(war, player.people, team := team_named(entry.team))
    clerk.note(ALLEGIANCE, f"{player.name} fights for {team}")
    war = replace(war, teams={**war.teams, player.name: team})
    return with_captains(
        war.with_banner(Banner(player.name, player.name, player.people, team)), clerk
    )


def with_captains(war: War, clerk: Clerk) -> War:
    """A team without one takes its longest-serving player: a person, if it has one."""
    captains = {}
    for team in Team:
        members = sorted(war.members(team), key=lambda name: war.players[name].is_computer)
        if war.captains.get(team) in members:
            captains[team] = war.captains[team]
        elif members:
            captains[team] = members[0]
            clerk.note(TEAMS, f"{members[0]} is captain of {team}")
    return replace(war, captains=captains)


def appoint(war: War, entry: Appoint, clerk: Clerk) -> War:
    player = playing(war, entry.player)
    if war.captains[team := war.teams[player]] == player:
        raise Refused(TEAMS, f"{player} is already captain of {team}.")
    clerk.note(TEAMS, f"{player} is captain of {team}")
    return replace(war, captains={**war.captains, team: player})


def _switched(war: War, player: str) -> War:
    team = war.teams[player].enemy
    for banner in war.led_by(player):
        war = war.with_banner(replace(banner, team=team))
    return replace(war, teams={**war.teams, player: team})


def transfer(war: War, entry: Transfer, clerk: Clerk) -> War:
    check_stage(war, TEAMS, Stage.SIGN_UP)
    player, team = playing(war, entry.player), team_named(entry.team)
    if war.teams[player] is team:
        raise Refused(TEAMS, f"{player} already fights for {team}.")
    for people in (war.players[player].people, *(b.people for b in war.led_by(player))):
        check_allegiance(war, people, team)
    clerk.note(TEAMS, f"{player} goes over to {team}")
    return with_captains(_switched(war, player), clerk)


def _with_another_army(war: War, player: str, people: People) -> tuple[War, str]:
    taken = [plain(name) for name in (*war.colours, *war.players)]
    names = (f"{player} {NUMERALS[n] if n < len(NUMERALS) else n + 2}" for n in count())
    name = next(name for name in names if plain(name) not in taken)
    return war.with_banner(Banner(name, player, people, war.teams[player])), name


def raise_army(war: War, entry: RaiseArmy, clerk: Clerk) -> War:
    player = war.players[playing(war, entry.player)]
    people = war.terms.people(entry.people) if entry.people else player.people
    check_allegiance(war, people, war.teams[player.name])
    if player.is_computer and not people.book:
        raise Refused(PLAYERS, f"The computer has no troops for {people.name}.")
    war, name = _with_another_army(war, player.name, people)
    clerk.note(TEAMS, f"{player.name} takes another army, of {people.name}: {name}")
    return war


class Balance(NamedTuple):
    """What beginning now would do to the teams."""

    moved: tuple[str, ...]
    second_armies: tuple[str, ...]
    """The players who would get one."""
    war: War


def can_change_teams(war: War, player: str) -> bool:
    peoples = (war.players[player].people, *(banner.people for banner in war.led_by(player)))
    return all(war.terms.sworn_to(people) is None for people in peoples)


def _shortfall(war: War) -> int:
    return abs(len(war.armies_of(Team.ORDER)) - len(war.armies_of(Team.DISORDER)))


def balance(war: War) -> Balance:
    """The last to sign up are the first to be moved, and the first to sign up get second armies."""
    moved, doubled = [], []
    for player in reversed(war.members(smaller_team(war).enemy)):
        if can_change_teams(war, player) and _shortfall(_switched(war, player)) < _shortfall(war):
            war = _switched(war, player)
            moved.append(player)
    while _shortfall(war) and (members := war.members(smaller_team(war))):
        loads = {member: len(war.led_by(member)) for member in members}
        player = min(loads, key=loads.__getitem__)
        war, _ = _with_another_army(war, player, war.players[player].people)
        doubled.append(player)
    return Balance(tuple(moved), tuple(doubled), war)


def even_the_teams(war: War, clerk: Clerk) -> War:
    moved, doubled, war = balance(war)
    for team in Team:
        if not war.armies_of(team):
            raise Refused(TEAMS, f"{team} has no army, and nobody who could be moved to it.")
    for player in moved:
        clerk.note(TEAMS, f"{player} is moved to {war.teams[player]}, to even the teams")
    for player in doubled:
        clerk.note(TEAMS, f"{player} takes another army, to even the teams")
    return with_captains(war, clerk)
