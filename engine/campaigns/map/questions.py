"""What the war is waiting for, and what a sensible player would answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from engine.campaigns.entries import Entry, HandIn, Result
from engine.campaigns.map import entries
from engine.campaigns.map.attendance import FRIENDLY, friendly_of, objection_to_friendly
from engine.campaigns.map.camps import LOSER
from engine.campaigns.map.claims import honour_choices, honour_entry, prize_choices, prize_entry
from engine.campaigns.map.fielding import HONOURS, RUIN_PRIZE
from engine.campaigns.map.hexes import Hex
from engine.campaigns.map.honours import describe
from engine.campaigns.map.judgement import best_hex, pairing_worth
from engine.campaigns.map.lists import NAMED, limits_of, needs_a_list
from engine.campaigns.map.marching import BATTLE, TURN, hexes_to_pair, pairings_at
from engine.campaigns.map.mustering import battle_setup, computers_list, lots_for
from engine.campaigns.map.opening_questions import button, opening_questions
from engine.campaigns.map.prizes import MOST_POINTS
from engine.campaigns.map.reach import DEPLOY, MOVE, MOVEMENT, Route, reach
from engine.campaigns.map.redrafting import file_of
from engine.campaigns.map.state import Banner, Meeting, Stage, War
from engine.campaigns.map.turns import objection_to_ending
from engine.campaigns.questions import Choice, Choose, Fight, Muster, Question
from engine.campaigns.refusals import Refused
from engine.campaigns.register import DRAW
from engine.campaigns.terms import plain
from engine.core.orders import counted
from engine.core.words import listed

HOLD = "hold"


@dataclass(frozen=True, kw_only=True)
class ArmyChoice(Choose):
    """For one banner. For a player's second army, its topic ends in "-2"."""

    army: str


@dataclass(frozen=True, kw_only=True)
class ArmyMuster(Muster):
    army: str


def questions(war: War) -> Iterator[Question]:
    yield from opening_questions(war)
    for banner in war.banners.values():
        yield from _claims(war, banner)
    for banner in sorted(war.banners.values(), key=lambda each: each.hex is not None):
        yield from _orders(war, banner)
    for place in hexes_to_pair(war):
        yield _pairing(war, place)
    for banner in war.banners.values():
        yield from _lists(war, banner)
    for meeting in war.unfought:
        yield _battle(war, meeting)
    if war.stage is Stage.BATTLES:
        yield from _friendlies(war)
    yield from _closing(war)


def _about(war: War, banner: Banner, topic: str) -> dict[str, Any]:
    number = [each.name for each in war.led_by(banner.player)].index(banner.name) + 1
    topic = topic if number == 1 else f"{topic}-{number}"
    return {"who": banner.player, "army": banner.name, "topic": topic}


def _claims(war: War, banner: Banner) -> Iterator[Question]:
    typed = "" if banner.army else " Name its bearer too."
    if (due := banner.honour_due) is not None:
        choices, default = honour_choices(banner, due)
        yield ArmyChoice(
            **_about(war, banner, "honour"),
            rule=HONOURS,
            prompt=f"Place {banner.name}'s honour: {describe(due)}.{typed}",
            choices=choices,
            most=2,
            default=default,
            entry_for=lambda keys: honour_entry(banner, keys),
        )
    elif banner.prize_due is not None:
        choices, default = prize_choices(banner)
        yield ArmyChoice(
            **_about(war, banner, "prize"),
            rule=RUIN_PRIZE,
            prompt=f"Give {banner.name} a magic item of up to {MOST_POINTS} points.{typed}",
            choices=choices,
            most=2,
            default=default,
            entry_for=lambda keys: prize_entry(banner, keys),
        )


def route_hint(war: War, route: Route) -> str:
    place = route.path[-1]
    parts = [f"{war.island.ground[place]}{' with a ruin' * (place in war.island.ruins)}"]
    parts += [f"by way of {step}" for step in route.path[:-1]]
    parts += [f"burns the camp at {camp}" for camp in route.burns]
    parts += [counted(route.enemies, "enemy", "enemies")] if route.enemies else []
    return ", ".join(parts)


def _orders(war: War, banner: Banner) -> Iterator[Question]:
    is_marching, name = banner.hex is not None, banner.name
    is_due = war.stage is Stage.MOVES and banner.team is war.mover and not banner.trail
    if not (routes := reach(war, banner)) and not (is_marching and is_due):
        return
    best = best_hex(war, banner, routes)
    choices = [Choice(str(place), route_hint(war, route)) for place, route in routes.items()]
    if is_marching:
        topic, rule, prompt = "move", MOVE, f"Move {name} from {banner.hex}."
        choices.insert(0, Choice(HOLD, f"stay at {banner.hex}"))
    elif war.turn:
        topic, rule, prompt = "return", LOSER, f"Choose a camp for {name}."
    else:
        topic, rule, prompt = "deploy", DEPLOY, f"Deploy {name}."

    def entry_for(keys: tuple[str, ...]) -> Entry:
        if is_marching:
            return entries.Move(army=name, path=() if list(map(plain, keys)) == [HOLD] else keys)
        if war.turn:
            return entries.Return(army=name, camp=keys[0])
        return entries.Deploy(army=name, hex=keys[0])

    yield ArmyChoice(
        **_about(war, banner, topic),
        rule=rule,
        prompt=prompt,
        choices=tuple(choices),
        most=MOVEMENT if is_marching else 1,
        default=(HOLD if best == banner.hex else str(best),),
        entry_for=entry_for,
    )


def _pairing(war: War, place: Hex) -> Question:
    """An army that must fight picks its own enemy, and the captain pairs the rest."""
    pairings = pairings_at(war, place)
    bound = next((ours for ours, _ in pairings if ours.must_fight), None)
    offered = {f"{a.name} v {b.name}": (a, b) for a, b in pairings if bound is None or a is bound}

    def entry_for(keys: tuple[str, ...]) -> Entry:
        for key, (ours, theirs) in offered.items():
            if plain(keys[0]) == plain(key) or (bound and plain(keys[0]) == plain(theirs.name)):
                return entries.Pair(army=ours.name, enemy=theirs.name)
        raise Refused(BATTLE, f"Choose {listed(offered, 'or')}, not '{keys[0]}'.")

    return Choose(
        who=bound.player if bound else war.captains.get(war.mover),
        topic=f"pair-{place}".lower(),
        rule=BATTLE,
        prompt=f"Choose who fights whom at {place}.",
        choices=tuple(
            Choice(key, f"{a.people.name} v {b.people.name}") for key, (a, b) in offered.items()
        ),
        default=(max(offered, key=lambda key: pairing_worth(*offered[key])),),
        entry_for=entry_for,
    )


def muster_of(war: War, banner: Banner) -> ArmyMuster:
    """It can be answered at any time."""
    rule, prompt = BATTLE, f"Hand in {war.points:,} points for {banner.name}, to play it here."
    if banner.army is not None and not banner.keeps_its_list:
        rule, prompt = LOSER, f"{banner.name} may write a new list."
    elif banner.army is not None and banner.spare_points:
        rule, prompt = NAMED, f"{banner.name} may respend {banner.spare_points:g} points."
    elif banner.army is not None:
        rule, prompt = "map.winner", f"{banner.name} keeps the same list until it loses."
    kept = banner.army if banner.keeps_its_list else None
    return ArmyMuster(
        **_about(war, banner, "list"),
        rule=rule,
        prompt=prompt,
        is_optional=True,
        people=banner.people,
        points=war.points,
        limits=limits_of(war, banner),
        name=f"{banner.name}'s army",
        lots=lots_for(war, banner),
        draft=None if kept is None else lambda: file_of(kept, banner.source),
        picks=lambda: computers_list(war, banner),
        entry_for=lambda army: HandIn(player=banner.name, army=army),
    )


def _lists(war: War, banner: Banner) -> Iterator[Question]:
    """Only a list that a battle cannot do without is tied to it.

    The computer writes no other once it has a battle, which a new list would start again. So it
    replaces a special character at once.
    """
    battles = [m.id for m in war.unfought if banner.name in m.armies and _is_playable(m)]
    may_change = banner.may_rewrite or banner.spare_points
    is_computer = war.players[banner.player].is_computer
    if battles and needs_a_list(war, banner):
        yield from (replace(muster_of(war, banner), battle=battle) for battle in battles)
    elif banner.army is not None and may_change and not (battles and is_computer):
        is_short = is_computer and banner.spare_points and banner.people.book
        yield replace(muster_of(war, banner), is_optional=not is_short)


def _is_playable(meeting: Meeting) -> bool:
    return len(meeting.armies) == 2 and not meeting.absent


def _battle(war: War, meeting: Meeting) -> Question:
    battle = war.battles[meeting.id]
    if meeting.absent:
        prompt = f"Nobody came for {listed(meeting.absent)}. If they do, the battle goes ahead."
        late = button(None, "turn-up", "map.no-show", prompt, entries.TurnUp(battle=battle.id))
        return replace(late, battle=battle.id, default=None)
    if not _is_playable(meeting):
        return Choose(
            who=None,
            topic="result",
            rule=FRIENDLY,
            prompt=f"{battle.heading}. A visitor plays on a real table, so enter the result.",
            battle=battle.id,
            choices=tuple(map(Choice, (*battle.sides, DRAW))),
            default=None,
            entry_for=lambda keys: Result(
                battle=battle.id, winner=None if plain(keys[0]) == DRAW else keys[0]
            ),
        )
    first, second = (meeting.stand_ins.get(a, war.banners[a].player) for a in battle.sides)
    return Fight(
        who=None,
        topic="result",
        rule=BATTLE,
        prompt=f"{battle.heading}. Play it, or enter its result.",
        battle=battle.id,
        commanders=(first, second),
        setup=lambda: battle_setup(war, meeting),
    )


def _friendlies(war: War) -> Iterator[Question]:
    """The computer arranges none, but plays any that it is asked to."""

    def offer(banner: Banner) -> Question:
        others = (each for each in war.banners.values() if each.player != banner.player)
        return ArmyChoice(
            **_about(war, banner, "friendly"),
            rule=FRIENDLY,
            prompt=f"{banner.name} may play a friendly, for an honour.",
            is_optional=True,
            choices=tuple(Choice(other.name, other.people.name) for other in others),
            default=None,
            entry_for=lambda keys: entries.Friendly(army=banner.name, opponent=keys[0]),
        )

    for name in (player.name for player in war.active if not player.is_computer):
        if objection_to_friendly(war, name) is None and friendly_of(war, name) is None:
            yield from map(offer, war.led_by(name))


def _closing(war: War) -> Iterator[Question]:
    if war.stage is Stage.MOVES:
        prompt = f"End {war.mover}'s moves. Any army that has not moved holds its ground."
        yield replace(button(None, "end-moves", TURN, prompt, entries.EndMoves()), default=None)
    elif war.stage is Stage.BATTLES and objection_to_ending(war) is None:
        prompt = f"End turn {war.turn}."
        prompt += f" {listed(m.id for m in war.unfought)} will lapse." if war.unfought else ""
        prompt += " That ends the campaign." if war.turn == war.turn_cap else ""
        yield button(None, "end-turn", TURN, prompt, entries.EndTurn())
