"""The lists that the computer writes, and the battle that two lists make."""

from collections.abc import Iterator
from random import Random

from engine.armies.limits import broken_limits
from engine.armies.lists import Army, Entry
from engine.armies.outfitting import equipped, schooled
from engine.campaigns.drafting import MOST_IN_A_REGIMENT
from engine.campaigns.map.fielding import fielded, item_named
from engine.campaigns.map.honours import unused_name
from engine.campaigns.map.lists import limits_of, needs_a_list
from engine.campaigns.map.marching import BATTLE
from engine.campaigns.map.state import Banner, Meeting, War
from engine.campaigns.picker import book_of, pick_army
from engine.campaigns.refusals import LISTS, Refused
from engine.campaigns.sides import sides_of, with_armies
from engine.core.battles import BattleSetup
from engine.errors import BadInput
from engine.rules.regiments.honours import HonoursBrief
from engine.storage.armies import armoury, listings
from engine.storage.scenarios import find_scenario

RULE_SET = "regiments"


def lots_for(war: War, banner: Banner) -> str:
    return f"{war.charter.seed}/{banner.name}/{war.turn}"


def computers_list(war: War, banner: Banner) -> Army:
    """A new one or, for a winner, the same with any spare points spent."""
    if banner.army is not None and (banner.keeps_its_list or not banner.people.book):
        return _respent(war, banner, banner.army)
    book = book_of(banner.people, banner.name)
    won = [item.kind for prize in banner.prizes if (item := item_named(prize.item))]

    def room_for_what_was_won(army: Army) -> Iterator[str]:
        return (item.name for unit in army.units for item in unit.troop.items if item.kind in won)

    limits, lots = (*limits_of(war, banner), room_for_what_was_won), Random(lots_for(war, banner))
    return pick_army(book, war.points, limits, lots, f"{banner.name}'s army")


def _respent(war: War, banner: Banner, army: Army) -> Army:
    """On the dearest character that fits, and then on more models."""
    limits = limits_of(war, banner)
    hired = (_with_units(army, (*army.units, leader)) for leader in _leaders(banner))
    army = next((each for each in hired if not broken_limits(each, limits)), army)
    for index, unit in enumerate(army.units):
        while 1 < unit.models < MOST_IN_A_REGIMENT and unit.stated_points is None:
            unit = unit.model_copy(update={"models": unit.models + 1})
            grown = _with_units(army, (*army.units[:index], unit, *army.units[index + 1 :]))
            if broken_limits(grown, limits):
                break
            army = grown
    return army


def _with_units(army: Army, units: tuple[Entry, ...]) -> Army:
    return army.model_copy(update={"units": units})


def _leaders(banner: Banner) -> Iterator[Entry]:
    book = banner.people.book
    leaders = {n: each for n, each in listings().items() if each.is_character and each.book == book}
    for name in sorted(leaders, key=lambda each: -leaders[each].points) if book else ():
        troop = equipped(name, leaders[name], (), armoury())
        troop = schooled(troop, leaders[name].wizard, None, None, armoury().arcana)
        yield Entry(name=unused_name(banner, name), troop=troop)


def check_scenario(name: str, advice: str) -> None:
    """That it can be played here. No entry asks, so that a campaign opens on any computer."""
    try:
        agreed = find_scenario(name).scenario
    except BadInput as error:
        raise Refused(BATTLE, f"{error} {advice}") from None
    if agreed.rules != RULE_SET:
        raise Refused(BATTLE, f"{agreed.title} is not a battle of {RULE_SET}. {advice}")


def battle_setup(war: War, meeting: Meeting) -> BattleSetup:
    armies = []
    for banner in map(war.banner, meeting.armies):
        if (ready := fielded(banner)) is None or needs_a_list(war, banner):
            raise Refused(LISTS, f"{banner.name} has yet to hand in a list for {meeting.id}.")
        armies.append(ready)
    terms = war.terms.battle
    if meeting.scenario:
        check_scenario(meeting.scenario, "Agree on another, or enter the result from a real table.")
        terms = BattleSetup(scenario=meeting.scenario)
    setup = with_armies(terms, war.battles[meeting.id], [each.army for each in armies])
    laurels = {side: each.laurels for side, each in zip(sides_of(setup), armies, strict=True)}
    return setup.briefed(HonoursBrief(points=war.points, laurels=laurels))
