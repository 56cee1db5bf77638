"""Joining the league: a list, three territories and a Capital."""

from dataclasses import replace

from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import Join
from engine.campaigns.refusals import Refused
from engine.campaigns.register import admit, playing
from engine.campaigns.terms import plain
from engine.campaigns.territory.chart import STARTING_TERRITORIES, Custom
from engine.campaigns.territory.entries import Crown, Discard, Found
from engine.campaigns.territory.gains import gain, gain_by_roll
from engine.campaigns.territory.state import (
    League,
    Realm,
    Territories,
    Territory,
    find,
    listed,
    without,
)
from engine.errors import UnknownName

ENTRY, LISTS = "territory.entry", "territory.lists"
START, START_LIMITS = "territory.start", "territory.start-limits"
CAPITAL = "territory.capital"


def join(league: League, entry: Join, clerk: Clerk) -> League:
    if league.is_closed:
        raise Refused("territory.final", "The closing date has passed, so nobody else can join.")
    variants = league.terms.variants
    if plain(entry.variant) in map(plain, variants.ordinary):
        entry = entry.model_copy(update={"variant": ""})
    league = admit(league, entry, clerk, ENTRY).with_realm(entry.name, Realm())
    if league.is_guest(entry.name):
        clerk.note(LISTS, f"With that list, {entry.name} may play but cannot win the campaign")
    elif entry.variant:
        raise Refused(
            LISTS,
            f"{entry.name}'s list, '{entry.variant}', is a variant, and those from the back of an "
            f"army book are barred. Leave it blank for the book's own list, or put "
            f"'{variants.guests[0]}' in its name.",
        )
    return league


def named_on_chart(league: League, name: str, rule: str) -> Territory:
    if (land := league.chart.named(name)) is None:
        names = (land.name for land in league.chart.territory)
        raise Refused(rule, str(UnknownName("territory", name, names)))
    return Territory(land)


def found(league: League, entry: Found, clerk: Clerk) -> League:
    player = playing(league, entry.player)
    if league.realms[player].territories:
        raise Refused(START, f"{player} already has starting territories.")
    if len(entry.chosen) != (chooses := league.custom(player).chooses):
        people = league.players[player].people.name
        raise Refused(START, f"{people} choose {chooses or 'none'} of their starting territories.")
    chosen = [named_on_chart(league, name, START) for name in entry.chosen]
    for territory in chosen:
        if territory.land.is_spy_ring:
            raise Refused(START_LIMITS, f"A {territory.name} may be rolled, but not chosen.")
    if chosen:
        clerk.note(START, f"{player} chooses {listed(chosen)}")
    league = gain(league, player, chosen, clerk)
    for _ in range(STARTING_TERRITORIES - chooses):
        league = gain_by_roll(league, player, clerk, START, "to start with")
    return league


def is_useless(territory: Territory, custom: Custom, others: Territories) -> bool:
    """To an army that holds the `others`. Nobody has a use for a second battle standard."""
    has_a_standard = sum((each.bonus for each in others), custom.always).battle_standards
    spare = (*custom.cannot_use, *["battle_standards"] * has_a_standard)
    gives = territory.bonus.model_dump(exclude_defaults=True)
    return bool(gives) and all(key in spare for key in gives)


def _unsettled(league: League, player: str, rule: str) -> Realm:
    realm = league.realms[player]
    if not realm.territories:
        raise Refused(START, f"{player} has yet to take starting territories.")
    if realm.capital is not None:
        raise Refused(rule, f"{player}'s realm is settled: its Capital is {realm.capital.name}.")
    return realm


def discard(league: League, entry: Discard, clerk: Clerk) -> League:
    player = playing(league, entry.player)
    held = _unsettled(league, player, START_LIMITS).territories
    (territory,) = find([entry.territory], held, START_LIMITS, f"in {player}'s realm")
    if not is_useless(territory, league.custom(player), without(held, [territory])):
        people = league.players[player].people.name
        raise Refused(START_LIMITS, f"{people} have a use for {territory.name}, so it stays.")
    league = league.holding(player, without(held, [territory]))
    return gain_by_roll(league, player, clerk, START_LIMITS, f"in place of {territory.name}")


def crown(league: League, entry: Crown, clerk: Clerk) -> League:
    player = playing(league, entry.player)
    _unsettled(league, player, CAPITAL)
    return with_capital(league, player, entry.territory, clerk)


def with_capital(league: League, player: str, label: str, clerk: Clerk) -> League:
    held = tuple(replace(each, is_capital=False) for each in league.realms[player].territories)
    (seat,) = find([label], held, CAPITAL, f"in {player}'s realm")
    if seat.land.is_spy_ring:
        raise Refused("territory.spy-ring", f"A {seat.name} cannot be the Capital.")
    clerk.note(CAPITAL, f"{player}'s Capital is {seat.name}")
    return league.holding(player, (replace(seat, is_capital=True), *without(held, [seat])))
