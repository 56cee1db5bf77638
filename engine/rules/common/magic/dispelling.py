"""Dispelling a spell as it is cast, or a lasting one later."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from engine.core.asks import Spend
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import Area, Mark
from engine.core.modules import Module, Order
from engine.core.orders import counted, give_order
from engine.core.units import SideId
from engine.rules.common.magic.lasting import lift, open_to_dispel, title_of
from engine.rules.common.magic.odds import PAIR, Throw, dispel_chance
from engine.rules.common.magic.pools import dice_for, pools_of, spend
from engine.rules.common.magic.queries import Counters, DispelRoll, MayDispel
from engine.rules.common.magic.status import Cast, Pools, SpellCast, casting_of, rule_id, spell_of
from engine.rules.common.magic.vortexes import ring_of
from engine.rules.common.magic.wizards import Wizard, wizards_of
from engine.rules.common.odds.wording import percent
from engine.rules.common.phases import MAGIC

dispelling = Module("dispelling")

FAIR_CHANCE = Fraction(2, 3)


def enough_dice(most: int, chance: Callable[[int], Fraction]) -> int:
    """The fewest that give a fair chance, or else all of them."""
    return next((dice for dice in range(1, most) if chance(dice) >= FAIR_CHANCE), most)


class Dispeller(NamedTuple):
    wizard: Wizard | None
    """None is the army."""
    name: str
    bonus: int
    dice: int

    @property
    def key(self) -> str:
        return "by army" if self.wizard is None else f"by {self.wizard.id}"


def _dispellers(game: Game, side: SideId, need: int) -> list[Dispeller]:
    """Those who stand any chance, the best first. Of those who are as good as each other, one."""
    found = [Dispeller(None, game.side_name(side), 0, dice_for(game, side, None))]
    for wizard in wizards_of(game, side):
        if wizard.id not in pools_of(game).baffled and game.allows(MayDispel(wizard.unit, wizard)):
            bonus = game.adjusted(DispelRoll(wizard, wizard.level)).bonus
            found.append(Dispeller(wizard, wizard.name, bonus, dice_for(game, side, wizard)))
    unlike = {(each.bonus, each.dice): each for each in reversed(found)}
    best_first = (unlike[key] for key in sorted(unlike, reverse=True))
    return [each for each in best_first if dispel_chance(each.dice, need, each.bonus)]


def _spend(by: Dispeller, need: int) -> Spend:
    def chance(dice: int) -> Fraction:
        return dispel_chance(dice, need, by.bonus)

    least = next(dice for dice in range(1, by.dice + 1) if chance(dice))
    best = enough_dice(by.dice, chance)
    return Spend(least, by.dice, best, lambda dice: f"{percent(chance(dice))} to dispel")


def _whereabouts(game: Game, cast: Cast) -> tuple[Mark, ...]:
    if cast.target is None:
        return (ring_of(game, cast),)
    return (Area(game.any_unit(cast.target).hull.corners, "accent"),)


async def _try_to_dispel(
    game: Game, side: SideId, cast: Cast, need: int, others: Sequence[Offer]
) -> bool:
    """Ask who tries, and with how many dice. An `Order` among the `others` stops it too."""
    able, title = _dispellers(game, side, need), title_of(game, cast)
    by, effect = next(iter(able), None), spell_of(game, cast).effect(casting_of(game, cast))
    while True:
        offers, hint, label = list(others), "", ""
        if by is not None:
            ask = _spend(by, need)
            offers.insert(0, Offer("dispel", "Dispel", ask, weight=3))
            hint = (
                f"Dispelling takes {need}"
                + f", and {by.name} adds {by.bonus}" * bool(by.bonus)
                + "."
            )
            label = f"Dispel with {counted(ask.best, 'die', 'dice')}"
        offers += [
            Offer(d.key, f"Let {d.name if d.wizard else 'the army'} try", weight=0.3)
            for d in able
            if d is not by
        ]
        answer = await game.ask_side(
            side,
            f"Dispel {title}?",
            offers,
            rule=rule_id(game, "dispel"),
            hint=f"{effect} {hint}".strip(),
            marks=_whereabouts(game, cast),
            default_label=label,
        )
        if by is not None and isinstance(answer.value, int):
            return _roll(game, side, by, cast, need, answer.value)
        if (by := next((each for each in able if each.key == answer.offer), None)) is None:
            taken = next(offer for offer in others if offer.key == answer.offer)
            if isinstance(taken, Order):
                game.then(taken.step, *taken.args)
            return isinstance(taken, Order)


def _roll(game: Game, side: SideId, by: Dispeller, cast: Cast, need: int, dice: int) -> bool:
    spend(game, side, by.wizard, dice)
    throw = Throw.of(game.throw(dice, "dispel"))
    works = throw.reaches(need, by.bonus)
    if not works and by.wizard is not None:
        game.remember(replace(pools_of(game), baffled=(*pools_of(game).baffled, by.wizard.id)))
    detail = f"{throw.total}{f' + {by.bonus}' * bool(by.bonus)}, needing {need}"
    if works != (throw.total + by.bonus >= need):
        detail = "two sixes" if throw.sixes == PAIR else f"a natural {throw.total} always fails"
    text = f"{by.name} {'dispels' if works else 'fails to dispel'} {title_of(game, cast)}"
    game.record(rule_id(game, "dispel"), text, about=side, detail=detail)
    return works


@dispelling.step
async def oppose(game: Game, cast: Cast, total: int) -> None:
    side = game.opponent(game.any_unit(cast.wizard).side)
    others = [Offer("allow", "Let it pass"), *game.adjusted(Counters(side, cast)).orders]
    if not await _try_to_dispel(game, side, cast, total, others):
        game.announce(SpellCast(cast))


def _basic_value(game: Game, cast: Cast) -> int:
    return spell_of(game, cast).castings[0].value


def _unravel_orders(game: Game, side: SideId) -> Iterator[Order]:
    for cast in open_to_dispel(game, side):
        if _dispellers(game, side, need := _basic_value(game, cast)):
            label = f"Dispel {title_of(game, cast)} ({need}+)"
            key = f"unravel {cast.wizard} {cast.spell}"
            yield Order(key, label, weight=2, step=unravel, args=(side, cast))


@dispelling.commands(MAGIC)
def unravel_with_power_dice(game: Game) -> Iterator[Order]:
    return _unravel_orders(game, game.state.side)


@dispelling.during(MAGIC, order=10)
async def unravel_with_spare_dice(game: Game) -> None:
    side = game.opponent(game.state.side)
    if (pools := game.recall(Pools)) is not None and await give_order(
        game,
        side,
        "Use your last dice on a lasting spell.",
        [*_unravel_orders(game, side), Offer("done", "Leave them")],
        rule=rule_id(game, "spell-types"),
        progress=counted(pools.dispel, "dispel die", "dispel dice"),
    ):
        game.then(unravel_with_spare_dice)


@dispelling.step
async def unravel(game: Game, side: SideId, cast: Cast) -> None:
    if await _try_to_dispel(game, side, cast, _basic_value(game, cast), ()):
        lift(game, cast)
