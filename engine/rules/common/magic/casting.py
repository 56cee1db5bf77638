"""Choosing spells to cast, and rolling for them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from engine.armies.magic import Casting, SpellKind
from engine.core.asks import Ask, Spend, Target
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import commands_for, counted, give_order, orders_for
from engine.core.units import Unit, UnitId
from engine.rules.common.magic.dispelling import enough_dice, oppose
from engine.rules.common.magic.miscasts import miscast
from engine.rules.common.magic.odds import CastOdds, Throw, cast_odds, outcome_of
from engine.rules.common.magic.pools import dice_for, exhaust, pools_of, spend
from engine.rules.common.magic.queries import CastingRoll, MayCast, WorthCasting
from engine.rules.common.magic.status import (
    Cast,
    CastingTried,
    Pools,
    SpellCast,
    casting_of,
    rule_id,
    spell_of,
)
from engine.rules.common.magic.targets import Conjure, targets_for
from engine.rules.common.magic.wizards import Wizard, find_wizard, wizards_in
from engine.rules.common.odds.wording import percent
from engine.rules.common.phases import MAGIC
from engine.table.geometry import Point

casting = Module("casting")

WORTH_SUGGESTING = Fraction(1, 3)
BY_APPEAL = (SpellKind.MISSILE, SpellKind.DAMAGE, SpellKind.HEX, SpellKind.AUGMENT)


class Attempt:
    """A wizard's prospects with one casting of a spell."""

    def __init__(self, game: Game, wizard: Wizard, cast: Cast) -> None:
        self.game, self.wizard, self.cast = game, wizard, cast
        self.spell, self.need = spell_of(game, cast), casting_of(game, cast).value
        self.roll = game.adjusted(CastingRoll(wizard, rule_id(game, "cast"), wizard.level))
        self.most = min(self.roll.most_dice, dice_for(game, wizard.unit.side, wizard))

    def odds(self, dice: int) -> CastOdds:
        return cast_odds(dice, self.need, self.roll.bonus, self.roll.miscast_face)

    def forecast(self, dice: int) -> str:
        odds = self.odds(dice)
        return f"{percent(odds.cast)} to cast, {percent(odds.miscast)} to miscast"

    @property
    def usual_dice(self) -> int:
        return enough_dice(self.most, lambda dice: self.odds(dice).cast)

    @property
    def bar(self) -> str | None:
        """Why he cannot try it, however many dice there are."""
        pools, wizard = pools_of(self.game), self.wizard
        if wizard.id in pools.spent:
            return f"{wizard.name} can cast no more in this phase."
        if (wizard.id, self.spell.id) in pools.tried:
            return f"{wizard.name} has tried it in this phase."
        return self.game.refusal(MayCast(wizard.unit, wizard, self.spell))

    def ask(self) -> Ask[UnitId] | Ask[Point]:
        odds = f"{counted(self.usual_dice, 'die', 'dice')}: {self.forecast(self.usual_dice)}"
        kind: Callable[[Game, Wizard, Cast, str], Ask[UnitId] | Ask[Point]]
        kind = Conjure if self.spell.kind is SpellKind.VORTEX else targets_for
        return kind(self.game, self.wizard, self.cast, odds)


def attempts_of(game: Game, wizard: Wizard) -> Iterator[Attempt]:
    for spell in wizard.spells:
        for boost in range(len(spell.castings)):
            yield Attempt(game, wizard, Cast(wizard.id, spell.id, boost))


def _gain(basic: Casting, boosted: Casting) -> str:
    """What the higher casting value buys."""
    gains = (
        (f'{boosted.range:g}" range', boosted.range != basic.range),
        (f"{boosted.hits} hits", boosted.hits != basic.hits),
        (f'{boosted.template:g}" template', boosted.template != basic.template),
        ("stronger", (boosted.amount, boosted.strength) != (basic.amount, basic.strength)),
    )
    words = ", ".join(text for text, differs in gains if differs)
    return f" ({words})" if words else ""


def _order(game: Game, attempt: Attempt, is_only_wizard: bool) -> Order:
    wizard, cast, spell, ask = attempt.wizard, attempt.cast, attempt.spell, attempt.ask()
    numbers = casting_of(game, cast)
    order = Order(
        f"cast {wizard.id} {spell.id} {numbers.value}",
        f"{'' if is_only_wizard else wizard.name + ': '}{spell.name} {numbers.value}+"
        + _gain(spell.castings[0], numbers),
        ask,
        wizard.unit.id,
        attempt.bar or (None if attempt.odds(attempt.most).cast else "Too few dice are left."),
        f'{spell.kind.capitalize()}, {numbers.range:g}". {spell.effect(numbers)}',
        weight=1 if cast.boost else 3,
        step=cast_at_unit if isinstance(ask, Target) else cast_at_spot,
        args=(cast,),
    )
    if order.refusal is None and order.suggest() is None:
        return replace(order, refusal="There is nothing that it can be cast at.")
    return order


@casting.orders(MAGIC)
def spell_orders(game: Game, unit: Unit) -> Iterator[Order]:
    wizards = wizards_in(game, unit)
    for wizard in wizards:
        for attempt in attempts_of(game, wizard):
            yield _order(game, attempt, len(wizards) == 1)


def _appeal(game: Game, cast: Cast) -> tuple[int, int]:
    return BY_APPEAL.index(spell_of(game, cast).kind), casting_of(game, cast).value


def _useful_target(game: Game, cast: Cast, ask: Target) -> UnitId | None:
    spell = spell_of(game, cast)
    useful = (unit for unit in ask.hopeful if game.allows(WorthCasting(game.unit(unit), spell)))
    return next((unit for unit in useful if ask.check(unit) is None), None)


def _suggestion(game: Game, orders: Sequence[Order]) -> Iterator[Order]:
    """A button for a useful spell that has a fair chance: the most direct, then cheapest."""
    ready = []
    for order in orders:
        if order.step is cast_at_unit and order.refusal is None:
            (cast,) = order.args
            assert isinstance(cast, Cast) and isinstance(order.ask, Target)
            if (target := _useful_target(game, cast, order.ask)) is not None:
                ready.append(replace(cast, target=target))
    for cast in sorted(ready, key=lambda cast: _appeal(game, cast)):
        if (wizard := find_wizard(game, cast.wizard)) is not None:
            attempt = Attempt(game, wizard, cast)
            if attempt.odds(attempt.most).cast >= WORTH_SUGGESTING:
                label = f"Cast {attempt.spell.name}{_at(game, cast)}"
                hint = attempt.spell.effect(casting_of(game, cast))
                yield Order("suggested", label, hint=hint, step=roll_to_cast, args=(cast,))
                return


@casting.during(MAGIC)
async def choose_spells(game: Game) -> None:
    if (pools := game.recall(Pools)) is None:
        return
    side = game.state.side
    orders = orders_for(game, MAGIC, game.units(side))
    done, power = Offer("done", "End magic", weight=0.3), pools.power + sum(pools.own.values())
    if await give_order(
        game,
        side,
        "Cast your spells.",
        [*_suggestion(game, orders), done, *commands_for(game, MAGIC), *orders],
        rule=rule_id(game, "spell-target"),
        hint="Click a wizard, pick a spell, then click its target.",
        progress=f"{counted(power, 'power die', 'power dice')} against {pools.dispel}",
    ):
        game.then(choose_spells)


@casting.step
async def cast_at_unit(game: Game, _: UnitId, cast: Cast, target: UnitId) -> None:
    game.then(roll_to_cast, replace(cast, target=target))


@casting.step
async def cast_at_spot(game: Game, _: UnitId, cast: Cast, spot: Point) -> None:
    game.then(roll_to_cast, replace(cast, spot=spot))


def _at(game: Game, cast: Cast) -> str:
    if cast.target is None:
        return ""
    if cast.target == cast.wizard:
        return " on himself"
    word = "at" if spell_of(game, cast).kind is SpellKind.MISSILE else "on"
    return f" {word} {game.any_unit(cast.target).name}"


async def _choose_dice(game: Game, attempt: Attempt) -> int:
    """Too few dice to have any chance are not on offer."""
    least = next(dice for dice in range(1, attempt.most + 1) if attempt.odds(dice).cast)
    if least == attempt.most:
        return least
    bonus = f", and {attempt.wizard.name} adds {attempt.roll.bonus}" * bool(attempt.roll.bonus)
    answer = await game.choose(
        attempt.wizard.unit.id,
        f"How many dice for {attempt.spell.name}{_at(game, attempt.cast)}?",
        [Offer("spend", "Roll", Spend(least, attempt.most, attempt.usual_dice, attempt.forecast))],
        rule=attempt.roll.rule,
        hint=f"It needs {attempt.need}{bonus}.",
        default_label=f"Roll {counted(attempt.usual_dice, 'die', 'dice')}",
    )
    assert isinstance(answer.value, int)
    return answer.value


@casting.step
async def roll_to_cast(game: Game, cast: Cast) -> None:
    if (wizard := find_wizard(game, cast.wizard)) is None:
        return
    attempt = Attempt(game, wizard, cast)
    dice, roll = await _choose_dice(game, attempt), attempt.roll
    spend(game, wizard.unit.side, wizard, dice)
    game.remember(replace(pools_of(game), tried=(*pools_of(game).tried, (wizard.id, cast.spell))))
    throw = Throw.of(game.throw(dice, "cast"))
    outcome, total = outcome_of(throw, attempt.need, roll.bonus, roll.miscast_face), throw.total
    detail = f"{total}{f' + {roll.bonus}' * bool(roll.bonus)}, needing {attempt.need}"
    if outcome.irresistible or outcome.miscast:
        detail = "two sixes" if outcome.irresistible else "two ones"
    elif not outcome.cast and total + roll.bonus >= attempt.need:
        detail = f"a natural {total} always fails"
    if not outcome.cast:
        exhaust(game, wizard)
    verb = "casts" if outcome.cast else "fails to cast"
    text = f"{wizard.name} {verb} {attempt.spell.name}{_at(game, cast)}"
    text += " irresistibly" * outcome.irresistible
    game.record(roll.rule, text, CastingTried(wizard.id), about=wizard.unit, detail=detail)
    if outcome.irresistible:
        game.announce(SpellCast(cast))
    elif outcome.cast:
        game.then(oppose, cast, total + roll.bonus)
    if outcome.miscast:
        game.then(miscast, cast)
