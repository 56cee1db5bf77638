"""Magic items that work in the Magic phase."""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.decisions import Offer
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import counted
from engine.core.units import Unit, UnitId
from engine.rules.common.magic.belongings import item_of, unused_item, use_up
from engine.rules.common.magic.casting import attempts_of
from engine.rules.common.magic.lasting import title_of
from engine.rules.common.magic.pools import add_power, pools_of
from engine.rules.common.magic.queries import Counters, DispelRoll, MayDispel, Miscast, SpellCount
from engine.rules.common.magic.status import Cast, rule_id
from engine.rules.common.magic.wizards import wizards_in, wizards_of
from engine.rules.common.phases import MAGIC

arcane_items = Module("arcane_items")

SCROLL, JAR, ANKLET = "scroll-of-unsaying", "storm-jar", "copper-anklet"


@arcane_items.adjusts(Counters)
def scroll_of_unsaying(game: Game, counters: Counters) -> Counters:
    """Ruling: a wizard who has failed to dispel may still read it."""
    orders = (
        Order("scroll", item.name, hint=item.effect, step=read_scroll, args=(w.id, counters.cast))
        for w in wizards_of(game, counters.side)
        if (item := unused_item(game, w.model, SCROLL)) and game.allows(MayDispel(w.unit, w))
    )
    return replace(counters, orders=(*counters.orders, *orders))


@arcane_items.step
async def read_scroll(game: Game, wizard_id: UnitId, cast: Cast) -> None:
    use_up(game, wizard_id, SCROLL)
    unit = game.any_unit(wizard_id)
    text = f"{unit.name} reads his scroll, and dispels {title_of(game, cast)}"
    game.record(rule_id(game, SCROLL), text, about=unit)


def _has_a_use_for_dice(game: Game) -> bool:
    pools, wizards = pools_of(game), wizards_of(game, game.state.side)
    return pools.power != pools.most and any(
        attempt.bar is None and Offer("", "", attempt.ask()).suggest() is not None
        for wizard in wizards
        for attempt in attempts_of(game, wizard)
    )


@arcane_items.orders(MAGIC)
def storm_jar(game: Game, unit: Unit) -> Iterator[Order]:
    for wizard in wizards_in(game, unit):
        if (item := unused_item(game, wizard.model, JAR)) is not None:
            yield Order(
                "jar",
                f"Open the {item.name}",
                unit=unit.id,
                refusal=None if _has_a_use_for_dice(game) else "More dice would be of no use.",
                hint=item.effect,
                step=open_jar,
                args=(wizard.id, Dice.parse(item.dice)),
            )


@arcane_items.step
async def open_jar(game: Game, _: UnitId, wizard_id: UnitId, dice: Dice) -> None:
    use_up(game, wizard_id, JAR)
    unit, gained = game.any_unit(wizard_id), add_power(game, game.roll(dice, "dice"))
    text = f"{unit.name} opens his jar, and frees {counted(gained, 'power die', 'power dice')}"
    game.record(rule_id(game, JAR), text, about=unit)


@arcane_items.adjusts(DispelRoll)
def rowan_staff(game: Game, roll: DispelRoll) -> DispelRoll:
    staff = item_of(roll.wizard.model.troop, "rowan-staff")
    return roll if staff is None else replace(roll, bonus=roll.bonus + staff.amount)


@arcane_items.adjusts(Miscast)
def copper_anklet(game: Game, miscast: Miscast) -> Miscast:
    is_worn = unused_item(game, miscast.wizard.model, ANKLET) is not None
    return replace(miscast, instead=earth_the_miscast) if is_worn else miscast


@arcane_items.step
async def earth_the_miscast(game: Game, cast: Cast) -> None:
    use_up(game, cast.wizard, ANKLET)
    unit = game.any_unit(cast.wizard)
    game.record(rule_id(game, ANKLET), f"{unit.possessive} anklet earths the miscast", about=unit)


@arcane_items.adjusts(SpellCount)
def dog_eared_grimoire(game: Game, spells: SpellCount) -> SpellCount:
    book = item_of(spells.troop, "dog-eared-grimoire")
    return spells if book is None else replace(spells, count=spells.count + book.amount)


@arcane_items.during(MAGIC, order=-15)
async def stags_heart(game: Game) -> None:
    for unit in game.units(game.state.side):
        for model in unit.characters:
            if model.wounds_lost and (heart := item_of(model.troop, "stags-heart")):
                mended = game.successes(1, heart.amount, heart.name)
                game.change_model(unit.id, replace(model, wounds_lost=model.wounds_lost - mended))
                outcome = "regains a Wound" if mended else "does not mend"
                text = f"{game.any_unit(model.home).name} {outcome}"
                game.record(rule_id(game, heart.id), text, about=unit)
