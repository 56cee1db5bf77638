"""Troops who move whether their player likes it or not: Random Movement, Stupidity, Caged Fire."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from engine.core.asks import Aim, Preview
from engine.core.decisions import Offer
from engine.core.dice import D6, Dice
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring
from engine.core.modules import Module, Permission, Selector
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.common.phases import COMPULSORY_MOVES
from engine.rules.regiments.ground import nearest_enemy
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.phases import START
from engine.rules.regiments.queries import (
    MayCharge,
    MayJoin,
    MayManoeuvre,
    MayMove,
    MayShoot,
    RunningDice,
)
from engine.rules.regiments.rush import rush
from engine.rules.regiments.status import Halted, Rallied
from engine.table.geometry import Point

unruly = Module("unruly")

RANDOM_MOVEMENT = unruly.enforces("Random Movement")
STUPIDITY = unruly.enforces("Stupidity")
CAGED_FIRE = unruly.enforces("Caged Fire")
RAMPAGE = Dice(3)


class OutOfHand(Status, of=unruly):
    lasts = Lasts.TURN
    tag = "Out of hand"


class Heading(Aim):
    """The way that a unit sets off, before the dice say how far."""

    def __init__(self, game: Game, unit: Unit, dice: Dice) -> None:
        self.game, self.unit, self.dice = game, unit, dice

    def check(self, value: Point) -> str | None:
        return "Click beyond its base." if self.unit.outline.holds(value) else None

    def suggestions(self, random: Random | None) -> Iterator[Point]:
        unit, enemy = self.unit, nearest_enemy(self.game, self.unit)
        direction = unit.pose.facing if enemy is None else unit.centre.bearing(enemy.centre)
        reach = self.dice.most + unit.block.width + unit.block.depth
        yield unit.centre.towards(direction + (0 if random is None else random.gauss(0, 30)), reach)

    def preview(self, value: Point) -> Preview:
        end = self.unit.centre.towards(self.unit.centre.bearing(value), self.dice.most)
        reach, onward = Line((self.unit.centre, end), "accent"), Line((end, value), "accent", True)
        is_beyond = self.unit.centre.distance(value) > self.dice.most
        return Preview(
            f'{self.dice}" this way', (reach, onward) if is_beyond else (reach,), "accent"
        )

    def marks(self) -> tuple[Mark, ...]:
        return (Ring(self.unit.centre, self.dice.most, "legal"),)


def _free_with(rule: str) -> Selector:
    return lambda game, unit: game.has_rule(unit, rule) and game.allows(MayMove(unit))


@unruly.each(COMPULSORY_MOVES, of=_free_with(RANDOM_MOVEMENT), order=2)
async def move_at_random(game: Game, unit_id: UnitId) -> None:
    """Ruling: a unit that has just rallied stays where it is."""
    unit, rule = game.unit(unit_id), "regiments.random-movement"
    if unit.has(Rallied) or not game.allows(MayMove(unit)):
        return
    dice = Dice.parse(game.trait(unit, RANDOM_MOVEMENT) or "2D6")
    answer = await game.choose(
        unit_id,
        f"Point {unit.name} in a direction.",
        [Offer("head", "Set off", Heading(game, unit, dice), unit_id)],
        rule=rule,
        hint=f'Click the table. It then goes {dice}" straight on.',
        default_label="At the nearest enemy",
        repeats=True,
    )
    assert isinstance(answer.value, Point)
    direction = unit.centre.bearing(answer.value)
    rush(game, unit, direction, game.roll(dice, "move"), "stumble", rule, unit.does("lurch"))


@unruly.forbids(MayManoeuvre, MayCharge)
def only_at_random(game: Game, query: Permission) -> str | None:
    return "It moves only at random." if game.has_rule(query.unit, RANDOM_MOVEMENT) else None


@unruly.forbids(MayJoin)
def nobody_joins_them(game: Game, query: MayJoin) -> str | None:
    return (
        f"{query.host.name} cannot be joined."
        if game.has_rule(query.host, RANDOM_MOVEMENT)
        else None
    )


@unruly.adjusts(RunningDice)
def run_at_random(game: Game, running: RunningDice) -> RunningDice:
    dice = game.trait(running.unit, RANDOM_MOVEMENT)
    return running if dice is None else replace(running, dice=Dice.parse(dice or "2D6"))


def _keeps_its_head(game: Game, unit: Unit, rule: str, passed: str, failed: str) -> bool:
    test = leadership_test(game, unit)
    game.record(rule, unit.does(passed if test.passed else failed), about=unit, detail=test.detail)
    if not test.passed:
        game.mark(unit.id, OutOfHand())
        game.mark(unit.id, Halted("It is out of hand this turn."))
    return test.passed


@unruly.each(START, of=_free_with(STUPIDITY))
async def stupidity(game: Game, unit_id: UnitId) -> None:
    """Ruling: fleeing troops take no test for Stupidity."""
    unit, rule = game.unit(unit_id), "regiments.hatred-stupidity"
    if not _keeps_its_head(game, unit, rule, "remember the battle", "forget the battle"):
        distance = game.roll(D6, "stumble")
        rush(
            game,
            unit,
            unit.pose.facing,
            distance,
            "stumble",
            rule,
            unit.does("stumble"),
            charges=False,
        )


@unruly.each(START, of=_free_with(CAGED_FIRE))
async def caged_fire(game: Game, unit_id: UnitId) -> None:
    """Ruling: a rampage that meets an enemy is a charge, and a rampaging beast does not shoot."""
    unit, rule = game.unit(unit_id), "regiments.caged-fire"
    enemy = nearest_enemy(game, unit)
    if enemy is not None and not _keeps_its_head(
        game, unit, rule, "stay in its chains", "slip its chains"
    ):
        direction = unit.centre.bearing(enemy.centre)
        rush(
            game,
            unit,
            direction,
            game.roll(RAMPAGE, "rampage"),
            "stumble",
            rule,
            unit.does("rampage"),
        )


@unruly.forbids(MayShoot)
def no_shooting_out_of_hand(game: Game, query: MayShoot) -> str | None:
    return "It is out of hand this turn." if query.unit.has(OutOfHand) else None
