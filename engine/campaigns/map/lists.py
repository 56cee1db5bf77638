"""What an army may field, and the lists that are handed in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.armies.limits import Limit, broken_limits, standard_limits
from engine.armies.lists import Army, Entry
from engine.campaigns.clerk import Clerk
from engine.campaigns.entries import HandIn
from engine.campaigns.map.fielding import (
    HONOURS,
    RUIN_PRIZE,
    fielded,
    objection_to_honour,
    unit_named,
)
from engine.campaigns.map.honours import candidates, unused_name
from engine.campaigns.map.marching import BATTLE
from engine.campaigns.map.prizes import bearers_for
from engine.campaigns.map.state import Banner, Boon, War
from engine.campaigns.refusals import LISTS, Refused
from engine.campaigns.register import check_the_troops
from engine.campaigns.terms import plain
from engine.campaigns.words import units_of
from engine.storage.armies import listings

WINNER, NAMED = "map.winner", "map.named-characters"
FORMATION = {"files", "joins"}
"""These may change from battle to battle, even in a list that is kept."""


@dataclass(frozen=True, slots=True)
class SameList:
    """Nothing is taken from the list, and nothing is added but with `spare` points."""

    kept: Army
    spare: float = 0

    def __call__(self, army: Army) -> Iterator[str]:
        for old in self.kept.units:
            if (new := unit_named(army, old.name)) is None:
                yield f"A winner keeps the same list, and {old.name} is missing."
            elif not (_is_same(old, new) or (self.spare and _has_grown(old, new))):
                yield f"A winner keeps the same list, and {old.name} has changed."
        if not self.spare:
            for new in (u for u in army.units if unit_named(self.kept, u.name) is None):
                yield f"A winner keeps the same list, and {new.name} is new."
        elif (added := round(army.points - self.kept.points, 2)) > self.spare:
            yield f"The list adds {added:g} points, and only {self.spare:g} are free to respend."


def _is_same(old: Entry, new: Entry) -> bool:
    return old.model_dump(exclude=FORMATION) == new.model_dump(exclude=FORMATION)


def _has_grown(old: Entry, new: Entry) -> bool:
    def kit(unit: Entry) -> list[str]:
        return [*unit.command, *(item.name for item in unit.troop.items)]

    is_no_less = new.models >= old.models and new.troop.points >= old.troop.points
    is_dearer = new.troop.name == old.troop.name and new.points > old.points
    return is_no_less and is_dearer and all(thing in kit(new) for thing in kit(old))


@dataclass(frozen=True, slots=True)
class NoneOf:
    """Special characters who are gone."""

    names: tuple[str, ...]

    def __call__(self, army: Army) -> Iterator[str]:
        return (
            f"{unit.name} is gone for good." for unit in army.units if is_among(unit, self.names)
        )


def is_among(unit: Entry, names: tuple[str, ...]) -> bool:
    """A special character is known by his profile's name too, whatever the list calls him."""
    own = unit.name, _true_name(unit)
    return unit.troop.is_character and any(plain(name) in map(plain, own) for name in names)


def _true_name(unit: Entry) -> str:
    listing = listings().get(unit.troop.name)
    is_unique = unit.troop.is_named and (listing is None or listing.is_named)
    return unit.troop.name if is_unique else unit.name


@dataclass(frozen=True, slots=True)
class NotBought:
    """Magic items that the army has won, and so cannot have twice."""

    items: tuple[str, ...]

    def __call__(self, army: Army) -> Iterator[str]:
        for unit in army.units:
            for item in (item for item in unit.troop.items if item.name in self.items):
                yield f"The army has won {item.name}, so {unit.name} cannot buy another."


def limits_by_rule(war: War, banner: Banner) -> dict[str, tuple[Limit, ...]]:
    kept = banner.army if banner.keeps_its_list else None
    return {
        NAMED: (NoneOf(war.fallen.get(banner.player, ())),),
        WINNER: () if kept is None else (SameList(kept, banner.spare_points),),
        RUIN_PRIZE: (NotBought(tuple(prize.item for prize in banner.prizes)),),
        BATTLE: standard_limits(war.points),
    }


def limits_of(war: War, banner: Banner) -> tuple[Limit, ...]:
    return tuple(limit for limits in limits_by_rule(war, banner).values() for limit in limits)


def needs_a_list(war: War, banner: Banner) -> bool:
    """To be played here. A list that has lost a special character may no longer be legal."""
    if banner.army is None:
        return True
    return bool(banner.spare_points and broken_limits(banner.army, standard_limits(war.points)))


def hand_in(war: War, entry: HandIn, clerk: Clerk) -> War:
    banner, army = war.banner(entry.player), entry.army
    check_the_troops(army, banner.people, LISTS)
    for rule, limits in limits_by_rule(war, banner).items():
        if faults := broken_limits(army, limits):
            raise Refused(rule, f"{army.name} is not legal for {banner.name}. {' '.join(faults)}")
    meeting = next((m.id for m in war.unfought if banner.name in m.armies), None)
    is_respent = banner.keeps_its_list and banner.spare_points
    text = f"{banner.name} fields {army.points:,g} points"
    clerk.note(NAMED if is_respent else BATTLE, text, meeting, units_of(army))
    source = entry.source or banner.source
    banner = replace(banner, army=army, source=source, may_rewrite=False, spare_points=0)
    return war.with_banner(_with_prizes_placed(_with_honours_placed(banner, clerk), clerk))


def _with_honours_placed(banner: Banner, clerk: Clerk) -> Banner:
    """Ruling: an honour whose typed bearer is not on the list passes to the dearest who is fit."""
    for index, honour in enumerate(banner.honours):
        unit = None if banner.army is None else unit_named(banner.army, honour.bearer)
        if honour.boon is Boon.WIZARD:
            heirs = [] if unit is None else [unused_name(banner, honour.bearer)]
        elif unit is None or objection_to_honour(unit, honour.kind, honour.boon):
            heirs = [heir.name for heir, _ in candidates(banner, honour.kind, (honour.boon,))]
            if not heirs:
                clerk.note(HONOURS, f"Nobody on this list can bear the honour of {honour.bearer}")
        else:
            heirs = []
        for heir in heirs[:1]:
            clerk.note(HONOURS, f"The honour of {honour.bearer} passes to {heir}")
            honours = list(banner.honours)
            honours[index] = honour._replace(bearer=heir)
            banner = replace(banner, honours=tuple(honours))
    return banner


def _with_prizes_placed(banner: Banner, clerk: Clerk) -> Banner:
    prizes, banner = banner.prizes, replace(banner, prizes=())
    for prize in prizes:
        fit = [unit.name for unit in bearers_for(banner, prize.item)]
        if not fit:
            clerk.note(RUIN_PRIZE, f"Nobody on this list can bear {prize.item}")
        elif plain(prize.bearer) not in map(plain, fit):
            clerk.note(RUIN_PRIZE, f"{prize.item} passes from {prize.bearer} to {fit[0]}")
            prize = prize._replace(bearer=fit[0])
        banner = replace(banner, prizes=(*banner.prizes, prize))
    return banner


def special_characters_among(banner: Banner, lost: tuple[str, ...]) -> list[str]:
    """Without a list, every name is taken for one."""
    if (ready := fielded(banner)) is None:
        return [name for name in lost if name]
    return [_true_name(u) for u in ready.army.units if u.troop.is_named and is_among(u, lost)]


def bury(war: War, player: str, name: str, clerk: Clerk, battle: str | None = None) -> War:
    gone = war.fallen.get(player, ())
    if plain(name) in map(plain, gone):
        raise Refused(NAMED, f"{player} has already lost {name}.")
    clerk.note(NAMED, f"{player} loses {name} for good", battle)
    war = replace(war, fallen={**war.fallen, player: (*gone, name)})
    for banner in war.led_by(player):
        war = war.with_banner(without_characters(banner, (name,)))
    return war


def without_characters(banner: Banner, names: tuple[str, ...]) -> Banner:
    """Their mounts, honours and won items go with them."""
    if (army := banner.army) is not None:
        dead = [unit for unit in army.units if is_among(unit, names)]
        steeds = [u for u in army.units if u.troop.is_steed and u.name in [d.joins for d in dead]]
        names = (*names, *(gone := [unit.name for unit in (*dead, *steeds)]))
        army = army.model_copy(update={"units": tuple(u for u in army.units if u.name not in gone)})
        spare = banner.spare_points + sum(unit.points for unit in (*dead, *steeds))
        banner = replace(banner, army=army, spare_points=spare)
    lost = [plain(name) for name in names]
    return replace(
        banner,
        honours=tuple(each for each in banner.honours if plain(each.bearer) not in lost),
        prizes=tuple(each for each in banner.prizes if plain(each.bearer) not in lost),
    )
