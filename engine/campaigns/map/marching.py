"""A team's moves, and the pairing of the armies that meet."""

from dataclasses import replace
from itertools import count

from engine.campaigns.clerk import Clerk
from engine.campaigns.map.camps import burn_camps
from engine.campaigns.map.entries import EndMoves, Move, Pair
from engine.campaigns.map.hexes import BOARD, Hex, hex_named
from engine.campaigns.map.reach import BLOCKED, MOVE, objection_to_moving, route_along, route_to
from engine.campaigns.map.state import Banner, Meeting, Stage, Team, War, check_stage
from engine.campaigns.refusals import Refused
from engine.campaigns.register import with_battle
from engine.campaigns.state import Battle

TURN, BATTLE = "map.turn", "map.battle"


def move(war: War, entry: Move, clerk: Clerk) -> War:
    banner, path = war.banner(entry.army), [hex_named(name, MOVE) for name in entry.path]
    if objection := objection_to_moving(war, banner):
        raise objection
    start = () if banner.hex is None else (banner.hex,)
    if tuple(path) in ((), start):
        clerk.note(MOVE, f"{banner.name} holds {banner.hex}")
        return war.with_banner(replace(banner, trail=start))
    route = route_along(war, banner, path) if path[1:] else route_to(war, banner, path[0])
    via = "".join(f", by way of {step}" for step in route.path[:-1])
    clerk.note(MOVE, f"{banner.name} marches from {banner.hex} to {route.path[-1]}{via}")
    if route.must_fight:
        clerk.note(BLOCKED, f"{banner.name} is halted by the enemy, and must fight")
    banner = replace(banner, trail=(*start, *route.path), must_fight=route.must_fight)
    for step in route.path:
        war = war if war.is_over else burn_camps(war.with_banner(replace(banner, hex=step)), clerk)
    return war.with_banner(replace(banner, hex=route.path[-1]))


def end_moves(war: War, _: EndMoves, clerk: Clerk) -> War:
    check_stage(war, TURN, Stage.MOVES)
    return close_the_moves(war, clerk)


def close_the_moves(war: War, clerk: Clerk) -> War:
    clerk.note(TURN, f"{war.mover} has made its moves")
    return replace(war, stage=Stage.BATTLES)


def _unpaired(war: War, place: Hex | None, team: Team) -> list[Banner]:
    return [b for b in war.armies_at(place, team) if war.battle_of(b.name) is None]


def pairings_at(war: War, place: Hex | None) -> list[tuple[Banner, Banner]]:
    """Each of the moving team's armies that may be paired next, with each enemy open to it."""
    if war.stage is not Stage.BATTLES or place is None:
        return []
    ours, theirs = _unpaired(war, place, war.mover), _unpaired(war, place, war.mover.enemy)
    bound = [banner for banner in ours if banner.must_fight]
    return [(a, b) for a in (bound if len(bound) >= len(theirs) else ours) for b in theirs]


def hexes_to_pair(war: War) -> list[Hex]:
    held = [banner.hex for banner in war.armies_of(war.mover)]
    return [place for place in BOARD if place in held and pairings_at(war, place)]


def pair(war: War, entry: Pair, clerk: Clerk) -> War:
    check_stage(war, BATTLE, Stage.BATTLES)
    named = war.banner(entry.army), war.banner(entry.enemy)
    ours, theirs = sorted(named, key=lambda banner: banner.team is not war.mover)
    if ours.team is theirs.team:
        raise Refused(BATTLE, f"{ours.name} and {theirs.name} both fight for {ours.team}.")
    if ours.hex is None or ours.hex != theirs.hex:
        raise Refused(BATTLE, f"{ours.name} and {theirs.name} are not in one hex.")
    for banner in named:
        if (meeting := war.battle_of(banner.name)) is not None:
            raise Refused(
                BATTLE, f"{banner.name} fights once a turn, and is in battle {meeting.id}."
            )
    if ours.name not in (open_to := [each.name for each, _ in pairings_at(war, ours.hex)]):
        raise Refused(BATTLE, f"{open_to[0]} stopped where it was outnumbered, and must fight.")
    return _paired(war, ours, theirs, clerk)


def pair_those_with_no_choice(war: War, clerk: Clerk) -> War:
    for place in hexes_to_pair(war):
        if len(pairings := pairings_at(war, place)) == 1:
            war = _paired(war, *pairings[0], clerk)
    return war


def new_battle_id(war: War, clerk: Clerk) -> str:
    ids = (f"B{clerk.number}-{n}" if n > 1 else f"B{clerk.number}" for n in count(1))
    return next(each for each in ids if each not in war.battles)


def _paired(war: War, attacker: Banner, defender: Banner, clerk: Clerk) -> War:
    place, sides = attacker.hex, (attacker.name, defender.name)
    site = "the camp at " if place in war.camps else "the ruin at " * (place in war.island.ruins)
    title = f"Battle for {site}{place}" if site else f"Battle at {place}"
    battle = Battle(new_battle_id(war, clerk), title, war.when, sides)
    clerk.note(
        BATTLE, f"{sides[0]} attacks {sides[1]} at {place}, in battle {battle.id}", battle.id
    )
    return with_battle(war, battle).with_meeting(Meeting(battle.id, war.turn, place, sides))
