"""The magic items that are won at ruins."""

from dataclasses import replace

from engine.armies.lists import Entry
from engine.armies.magic import MagicItem
from engine.campaigns.clerk import Clerk
from engine.campaigns.map.entries import GrantItem, TakePrize
from engine.campaigns.map.fielding import RUIN_PRIZE, fielded, item_named, objection_to_prize
from engine.campaigns.map.honours import bearer_named
from engine.campaigns.map.state import Banner, Prize, War
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import plain
from engine.storage.armies import armoury

MOST_POINTS = 50


def items_to_win(banner: Banner) -> list[MagicItem]:
    """Of those that come with the game, the dearest first."""
    held = [prize.item for prize in banner.prizes]
    items = (i for i in armoury().arcana.items if i.points <= MOST_POINTS and i.name not in held)
    return sorted(items, key=lambda item: -item.points)


def bearers_for(banner: Banner, item: str) -> list[Entry]:
    """Those of its list who could take it, the dearest first."""
    if (ready := fielded(banner)) is None:
        return []
    fit = (unit for unit in ready.army.units if not objection_to_prize(ready.army, unit, item))
    return sorted(fit, key=lambda unit: -unit.points)


def prize_in(entry: TakePrize | GrantItem) -> Prize:
    if (item := item_named(entry.item)) is not None:
        return Prize(entry.bearer, item.name, item.points)
    if entry.points is None or not entry.item:
        raise Refused(
            RUIN_PRIZE, f"'{entry.item}' does not come with the game, so give its points."
        )
    return Prize(entry.bearer, entry.item, entry.points)


def with_prize(banner: Banner, prize: Prize, clerk: Clerk, rule: str, battle: str | None) -> Banner:
    kind = (item := item_named(prize.item)) and item.kind
    for held in banner.prizes:
        if plain(held.item) == plain(prize.item):
            raise Refused(
                RUIN_PRIZE, f"An army has only one {held.item}, and {held.bearer} has it."
            )
        other = item_named(held.item)
        if other and other.kind == kind and plain(held.bearer) == plain(prize.bearer):
            raise Refused(RUIN_PRIZE, f"{held.bearer} may have one {kind}, and has {held.item}.")
    unit, ready = bearer_named(banner, prize.bearer, RUIN_PRIZE), fielded(banner)
    if unit is not None and ready is not None:
        if reason := objection_to_prize(ready.army, unit, prize.item):
            raise Refused(RUIN_PRIZE, reason)
        prize = prize._replace(bearer=unit.name)
    text = f"{banner.name} gives {prize.item} ({prize.points:g} points) to {prize.bearer}"
    clerk.note(rule, text, battle)
    return replace(banner, prizes=(*banner.prizes, prize))


def take_prize(war: War, entry: TakePrize, clerk: Clerk) -> War:
    if (battle := (banner := war.banner(entry.army)).prize_due) is None:
        raise Refused(RUIN_PRIZE, f"{banner.name} has no win at a ruin to claim an item for.")
    if not entry.item:
        clerk.note(RUIN_PRIZE, f"{banner.name} takes nothing from the ruin", battle)
    elif (prize := prize_in(entry)).points > MOST_POINTS:
        cost = f"{prize.item} costs {prize.points:g} points"
        raise Refused(RUIN_PRIZE, f"{cost}, and a ruin gives up to {MOST_POINTS}.")
    else:
        banner = with_prize(banner, prize, clerk, RUIN_PRIZE, battle)
    return war.with_banner(replace(banner, prize_due=None))
