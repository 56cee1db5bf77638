"""From the roll-off to the last army placed."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.entries import Begin, Deploy, PickCamps, TakeTurnOrder
from engine.campaigns.map.hexes import Hex, hex_named
from engine.campaigns.map.island import Edge, lay_island
from engine.campaigns.map.reach import DEPLOY, objection_to_deploying
from engine.campaigns.map.state import Stage, Team, War, check_stage
from engine.campaigns.map.teams import TEAMS, even_the_teams
from engine.campaigns.refusals import Refused
from engine.campaigns.register import playing
from engine.campaigns.terms import plain
from engine.core.words import listed

ROLL_OFF, CAMPS = "map.roll-off", "map.camps"


def roll_off(clerk: Clerk, rule: str) -> Team:
    while True:
        rolls = {team: clerk.roll(f"{team}'s roll-off") for team in Team}
        if len(set(rolls.values())) > 1:
            winner = max(rolls, key=rolls.__getitem__)
            clerk.note(rule, f"{winner} wins the roll-off")
            return winner
        clerk.note(rule, "The roll-off is tied")


def begin(war: War, _: Begin, clerk: Clerk) -> War:
    check_stage(war, TEAMS, Stage.SIGN_UP)
    war = replace(even_the_teams(war, clerk), island=lay_island(clerk))
    return replace(war, stage=Stage.ROLL_OFF, first=roll_off(clerk, ROLL_OFF))


def take_turn_order(war: War, entry: TakeTurnOrder, clerk: Clerk) -> War:
    check_stage(war, ROLL_OFF, Stage.ROLL_OFF)
    order = "first" if entry.goes_first else "second"
    clerk.note(ROLL_OFF, f"{war.first} chooses to deploy and move {order}")
    return replace(war, stage=Stage.CAMPS, first=war.first if entry.goes_first else war.first.enemy)


def pick_camps(war: War, entry: PickCamps, clerk: Clerk) -> War:
    check_stage(war, ROLL_OFF, Stage.CAMPS)
    if plain(entry.edge) not in tuple(Edge):
        raise Refused(ROLL_OFF, f"Pick the {listed(Edge, 'or')} camps, not '{entry.edge}'.")
    edge = Edge(plain(entry.edge))
    camps: dict[Hex, Team] = {}
    for team, side in ((war.first, edge), (war.first.enemy, edge.opposite)):
        clerk.note(CAMPS, f"{team} has the {side} camps, at {listed(side.camps)}")
        camps |= dict.fromkeys(side.camps, team)
    return replace(war, stage=Stage.DEPLOYMENT, camps=camps)


def deploy(war: War, entry: Deploy, clerk: Clerk) -> War:
    banner, place = war.banner(entry.army), hex_named(entry.hex, DEPLOY)
    if objection := objection_to_deploying(war, banner, place):
        raise objection
    placer = playing(war, entry.by) if entry.by else banner.player
    if placer not in (banner.player, captain := war.captains[banner.team]):
        raise Refused(
            DEPLOY, f"Only the captain, {captain}, may place an army for {banner.player}."
        )
    by = "" if placer == banner.player else f", placed by {placer} as captain"
    clerk.note(DEPLOY, f"{banner.name} deploys at {place}{by}")
    return war.with_banner(replace(banner, hex=place))
