"""The book-keeping of players and results that every kind's rules begin with."""

from dataclasses import replace
from typing import TypeVar

from engine.armies.lists import Army
from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Amend, Join, Result, Retire
from engine.campaigns.refusals import LISTS, PLAYERS, RESULTS, UMPIRE, Refused
from engine.campaigns.state import Battle, CampaignState, Player
from engine.campaigns.terms import People, plain
from engine.storage.armies import listings

S = TypeVar("S", bound=CampaignState)
LONGEST_NAME = 40
DRAW = "draw"
"""Typed in place of a winner's name."""


def with_player(state: S, player: Player) -> S:
    return replace(state, players={**state.players, player.name: player})


def with_battle(state: S, battle: Battle) -> S:
    return replace(state, battles={**state.battles, battle.id: battle})


def without_battle(state: S, battle_id: str) -> S:
    return replace(state, battles={k: b for k, b in state.battles.items() if k != battle_id})


def playing(state: CampaignState, name: str) -> str:
    """The name of a player who has not retired."""
    if (player := state.player(name)).is_retired:
        raise Refused(PLAYERS, f"{player.name} has retired.")
    return player.name


def admit(state: S, entry: Join, clerk: Clerk, rule: str) -> S:
    """The player is then `state.players[entry.name]`."""
    if not 0 < len(entry.name) <= LONGEST_NAME:
        raise Refused(rule, f"A player needs a name of 1 to {LONGEST_NAME} letters.")
    if plain(entry.name) == DRAW:
        raise Refused(rule, f"'{entry.name}' would read as a drawn battle. Choose another name.")
    for other in state.players.values():
        if plain(other.name) == plain(entry.name):
            raise Refused(rule, f"{other.name} has already joined, with {other.people.name}.")
    people = state.charter.terms.people(entry.army)
    if entry.computer:
        _check_a_computer_can_play(state, people)
    variant = f" ({entry.variant})" if entry.variant else ""
    played = ", played by the computer" if entry.computer else ""
    clerk.note(rule, f"{entry.name} joins with {people.name}{variant}{played}")
    player = Player(entry.name, people, entry.variant, entry.email, entry.phone, entry.computer)
    return with_player(state, player)


def _check_a_computer_can_play(state: CampaignState, people: People) -> None:
    if not people.book:
        known = ", ".join(each.name for each in state.charter.terms.peoples if each.book)
        raise Refused(PLAYERS, f"The computer has no troops for {people.name}. It plays: {known}.")


def check_the_troops(army: Army, people: People, rule: str) -> None:
    """An army whose book does not come with the game may borrow from any."""
    if army.is_for_squads:
        raise Refused(LISTS, f"{army.name} is an army of squads.")
    for troop in (t for unit in army.units for t in unit.troops) if people.book else ():
        listing = listings().get(troop.name)
        if listing is not None and listing.book not in ("", people.book):
            raise Refused(rule, f"{people.name} have no {troop.name}.")


def amend(state: S, entry: Amend, clerk: Clerk) -> S:
    player = state.player(entry.player)
    if entry.computer:
        _check_a_computer_can_play(state, player.people)
    amended = replace(
        player,
        email=player.email if entry.email is None else entry.email,
        phone=player.phone if entry.phone is None else entry.phone,
        is_computer=player.is_computer if entry.computer is None else entry.computer,
    )
    if amended == player:
        raise Refused(PLAYERS, f"That changes nothing about {player.name}.")
    if amended.is_computer != player.is_computer:
        who = "The computer" if amended.is_computer else "A person"
        clerk.note(PLAYERS, f"{who} now plays for {player.name}")
    else:
        clerk.note(PLAYERS, f"{player.name} has new contact details")
    return with_player(state, amended)


def retire(state: S, entry: Retire, clerk: Clerk) -> S:
    player = state.player(entry.player)
    if player.is_retired:
        raise Refused(UMPIRE, f"{player.name} has already retired.")
    clerk.note(UMPIRE, f"{player.name} retires from the campaign")
    return with_player(state, replace(player, is_retired=True))


def unreported(state: CampaignState, battle_id: str, rule: str = RESULTS) -> Battle:
    if (battle := state.battle(battle_id)).result is not None:
        raise Refused(rule, f"{battle.id} ({battle.heading}) has already been reported.")
    return battle


def take_result(state: S, entry: Result, clerk: Clerk, rule: str) -> S:
    """Once only. The battle's `result` then spells each name as its `sides` do."""
    battle = unreported(state, entry.battle, rule)
    result = entry.model_copy(
        update={
            "battle": battle.id,
            "winner": None if entry.winner is None else battle.side(entry.winner),
            "scores": {battle.side(name): score for name, score in entry.scores.items()},
            "lost": {battle.side(name): units for name, units in entry.lost.items()},
        }
    )
    if len(result.scores) == 1:
        raise Refused(RESULTS, "Give the victory points of both sides, or of neither.")
    battle = replace(battle, result=result)
    clerk.note(rule, outcome_of(battle), battle.id)
    return with_battle(state, battle)


def outcome_of(battle: Battle) -> str:
    """Such as "Anna beats Ben, 950 to 400"."""
    if battle.result is None:
        return "Not yet fought"
    first = battle.winner or battle.sides[0]
    second, scores = battle.opponent(first), battle.result.scores
    tally = f", {scores[first]:g} to {scores[second]:g}" if any(scores.values()) else ""
    return f"{first} {'beats' if battle.winner else 'draws with'} {second}{tally}"
