"""The choices for an honour or a ruin's prize.

With a list, a choice is such as "Strength for Captain". Without one it is "Strength", and the
bearer's name is typed after it.
"""

from engine.armies.catalogue import numbered
from engine.campaigns.entries import Entry
from engine.campaigns.map.entries import Bestow, RollAgain, TakePrize
from engine.campaigns.map.fielding import boon_for, fielded, objection_to_prize
from engine.campaigns.map.honours import candidates
from engine.campaigns.map.judgement import honour_worth
from engine.campaigns.map.prizes import items_to_win
from engine.campaigns.map.state import Banner, Bearer, Boon, HonourDue
from engine.campaigns.questions import Choice
from engine.campaigns.terms import plain

FOR, AGAIN, NOTHING = " for ", "roll again", "nothing"
USUAL_BEARERS = {Bearer.CHARACTER: "Hero", Bearer.INFANTRY: "Regiment"}
"""What the computer calls them, in an army with no list."""

Offer = tuple[tuple[Choice, ...], tuple[str, ...]]
"""The choices, and the default."""


def _spare_name(title: str, taken: list[str]) -> str:
    names = numbered([title] * (len(taken) + 1))
    return next(name for name in names if plain(name) not in map(plain, taken))


def honour_choices(banner: Banner, due: HonourDue) -> Offer:
    """The best first."""
    fit = sorted(candidates(banner, due.kind, due.boons), key=lambda each: -honour_worth(*each))
    choices = [Choice(f"{b}{FOR}{u.name}", boon_for(u.troop, b).effect) for u, b in fit]
    if banner.army is None:
        choices = [Choice(boon.value, boon.effect) for boon in due.boons if boon is not Boon.WIZARD]
        if Boon.LEADERSHIP in due.boons:
            choices.append(Choice(Boon.IMMUNITY.value, "if its Leadership is already 10"))
    if due.kind is Bearer.WIZARD:
        return (Choice(Boon.WIZARD.value, Boon.WIZARD.effect), *choices), (Boon.WIZARD.value,)
    if not fit:
        choices.append(Choice(AGAIN, "if nobody can take it"))
    if banner.army is not None:
        return tuple(choices), (choices[0].key,)
    bearer = _spare_name(USUAL_BEARERS[due.kind], [honour.bearer for honour in banner.honours])
    return tuple(choices), (choices[0].key, bearer)


def _what_and_who(keys: tuple[str, ...]) -> tuple[str, str]:
    what, _, who = keys[0].partition(FOR)
    return (keys[0], keys[1]) if keys[1:] else (what, who)


def honour_entry(banner: Banner, keys: tuple[str, ...]) -> Entry:
    if plain(keys[0]) == AGAIN:
        return RollAgain(army=banner.name)
    boon, bearer = _what_and_who(keys)
    return Bestow(army=banner.name, bearer=bearer, boon=boon)


def prize_choices(banner: Banner) -> Offer:
    """The dearest items first, and the bearers with most Attacks."""
    items, leave = items_to_win(banner), Choice(NOTHING, "leave it")
    if (ready := fielded(banner)) is None:
        choices = [Choice(item.name, item.effect) for item in items]
        bearer = _spare_name(USUAL_BEARERS[Bearer.CHARACTER], [p.bearer for p in banner.prizes])
        personal = (item.name for item in items if item.kind in ("weapon", "talisman"))
        return (*choices, leave), next(((name, bearer) for name in personal), (NOTHING,))
    choices = [
        Choice(f"{item.name}{FOR}{unit.name}", item.effect)
        for item in items
        for unit in sorted(ready.army.units, key=lambda unit: -unit.troop.profile.attacks)
        if objection_to_prize(ready.army, unit, item.name) is None
    ]
    return (*choices, leave), ((*choices, leave)[0].key,)


def prize_entry(banner: Banner, keys: tuple[str, ...]) -> Entry:
    if plain(keys[0]) == NOTHING:
        return TakePrize(army=banner.name)
    item, bearer = _what_and_who(keys)
    return TakePrize(army=banner.name, item=item, bearer=bearer)
