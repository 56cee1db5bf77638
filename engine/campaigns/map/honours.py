"""Rolling an honour, and finding it a bearer."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.catalogue import numbered
from engine.armies.lists import Entry
from engine.campaigns.clerk import Clerk
from engine.campaigns.map.entries import Bestow, RollAgain
from engine.campaigns.map.fielding import (
    HONOURS,
    ONE_HONOUR,
    boon_for,
    fielded,
    objection_to_honour,
    unit_named,
)
from engine.campaigns.map.state import Banner, Bearer, Boon, Honour, HonourDue, War
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import plain
from engine.core.words import listed

SKILL = (Boon.WEAPON_SKILL, Boon.BALLISTIC_SKILL)
MIGHT = (Boon.STRENGTH, Boon.TOUGHNESS)
KINDS = (*[Bearer.CHARACTER] * 3, *[Bearer.INFANTRY] * 2, Bearer.WIZARD)
"""By the face of the first die."""
BOONS: dict[Bearer, Sequence[tuple[Boon, ...]]] = {
    Bearer.CHARACTER: (
        (Boon.LEADERSHIP,),
        SKILL,
        (Boon.STRENGTH,),
        (Boon.TOUGHNESS,),
        (Boon.INITIATIVE,),
        (Boon.WOUNDS,),
    ),
    Bearer.INFANTRY: ((Boon.LEADERSHIP,), (Boon.LEADERSHIP,), SKILL, SKILL, MIGHT, MIGHT),
}
"""By the face of the second."""
SHORT_NAMES = {
    **{"ld": Boon.LEADERSHIP, "ws": Boon.WEAPON_SKILL, "bs": Boon.BALLISTIC_SKILL},
    **{"s": Boon.STRENGTH, "t": Boon.TOUGHNESS, "i": Boon.INITIATIVE, "w": Boon.WOUNDS},
    **{"immune": Boon.IMMUNITY, "level": Boon.LEVEL, "wizard": Boon.WIZARD},
}
FREE_WIZARD = "Free wizard"


def boon_named(name: str) -> Boon:
    known = SHORT_NAMES | {plain(boon): boon for boon in Boon}
    if (boon := known.get(plain(name.removeprefix("+1")))) is None:
        raise Refused(HONOURS, f"There is no honour '{name}'. There are: {', '.join(Boon)}.")
    return boon


def describe(due: HonourDue) -> str:
    if due.kind is Bearer.WIZARD:
        return "a level for a wizard, or a free level 1 wizard"
    return f"+1 {listed(due.boons, 'or')} for {due.kind}"


def holds_an_honour(banner: Banner, name: str) -> bool:
    return any(plain(honour.bearer) == plain(name) for honour in banner.honours)


def candidates(banner: Banner, kind: Bearer, boons: Sequence[Boon]) -> list[tuple[Entry, Boon]]:
    """Those of its list who could take each boon, the dearest first. A free wizard needs nobody."""
    units = sorted(banner.army.units if banner.army else (), key=lambda unit: -unit.points)
    return [
        (unit, boon)
        for unit in units
        for boon in boons
        if boon is not Boon.WIZARD
        and not holds_an_honour(banner, unit.name)
        and objection_to_honour(unit, kind, boon) is None
    ]


def can_be_placed(banner: Banner, due: HonourDue) -> bool:
    is_open = banner.army is None or due.kind is Bearer.WIZARD
    return is_open or bool(candidates(banner, due.kind, due.boons))


def roll_honour(banner: Banner, battle: str | None, clerk: Clerk) -> Banner:
    while True:
        kind = KINDS[clerk.roll(f"{banner.name}'s honour") - 1]
        boons: tuple[Boon, ...] = (Boon.LEVEL, Boon.WIZARD)
        if kind in BOONS:
            boons = BOONS[kind][clerk.roll(f"what {banner.name}'s honour gives") - 1]
        if can_be_placed(banner, due := HonourDue(kind, boons, battle)):
            clerk.note(HONOURS, f"{banner.name} wins an honour: {describe(due)}", battle)
            return replace(banner, honour_due=due)
        clerk.note(ONE_HONOUR, f"Nobody can take {describe(due)}, so it is rolled again", battle)


def _due(banner: Banner) -> HonourDue:
    if banner.honour_due is None:
        raise Refused(HONOURS, f"{banner.name} has no honour to place.")
    return banner.honour_due


def roll_again(war: War, entry: RollAgain, clerk: Clerk) -> War:
    due = _due(banner := war.banner(entry.army))
    if due.kind is Bearer.WIZARD:
        raise Refused(ONE_HONOUR, "Any army can take a free wizard, so this is not rolled again.")
    for unit, _ in candidates(banner, due.kind, due.boons):
        raise Refused(ONE_HONOUR, f"{unit.name} can take it, so it is not rolled again.")
    clerk.note(ONE_HONOUR, f"Nobody can take {describe(due)}, so it is rolled again", due.battle)
    return war.with_banner(roll_honour(banner, due.battle, clerk))


def bestow(war: War, entry: Bestow, clerk: Clerk) -> War:
    due = _due(banner := war.banner(entry.army))
    if not entry.boon and len(due.boons) > 1:
        raise Refused(HONOURS, f"Say which it is to be: {listed(due.boons, 'or')}.")
    boon = boon_named(entry.boon) if entry.boon else due.boons[0]
    if boon is Boon.IMMUNITY and banner.army is not None:
        boon = Boon.LEADERSHIP
    if (Boon.LEADERSHIP if boon is Boon.IMMUNITY else boon) not in due.boons:
        raise Refused(HONOURS, f"The dice gave {describe(due)}.")
    banner = honoured(banner, Honour(entry.bearer, boon, due.kind, due.battle), clerk)
    return war.with_banner(replace(banner, honour_due=None))


def unused_name(banner: Banner, name: str) -> str:
    taken = [unit.name for unit in (banner.army.units if banner.army else ())]
    taken += [honour.bearer for honour in banner.honours]
    names = numbered([name] * (len(taken) + 1))
    return next(each for each in names if plain(each) not in map(plain, taken))


def bearer_named(banner: Banner, name: str, rule: str) -> Entry | None:
    """None in an army whose list is not kept here, where any name will do."""
    if not name:
        raise Refused(rule, "Name the character or unit that is to have it.")
    if (ready := fielded(banner)) is None:
        return None
    if (unit := unit_named(ready.army, name)) is None:
        known = ", ".join(unit.name for unit in ready.army.units)
        raise Refused(rule, f"{banner.name} has no '{name}'. It has: {known}.")
    return unit


def honoured(banner: Banner, honour: Honour, clerk: Clerk, rule: str = HONOURS) -> Banner:
    if honour.boon is Boon.WIZARD:
        honour = honour._replace(bearer=unused_name(banner, honour.bearer or FREE_WIZARD))
        text = f"{honour.bearer} joins {banner.name}, as {honour.boon.effect}"
    else:
        if holds_an_honour(banner, honour.bearer):
            raise Refused(ONE_HONOUR, f"{honour.bearer} already holds an honour.")
        if (unit := bearer_named(banner, honour.bearer, HONOURS)) is not None:
            if reason := objection_to_honour(unit, honour.kind, honour.boon):
                raise Refused(HONOURS, reason)
            honour = honour._replace(bearer=unit.name, boon=boon_for(unit.troop, honour.boon))
        text = f"{banner.name} honours {honour.bearer}: {honour.boon.effect}"
    clerk.note(rule, text, honour.battle)
    return replace(banner, honours=(*banner.honours, honour))
