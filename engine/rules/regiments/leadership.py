"""Leadership tests, and the general and battle standard who help with them."""

from dataclasses import replace
from typing import NamedTuple

from engine.armies.lists import Role
from engine.armies.troops import HIGHEST_VALUE
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, Unit
from engine.rules.regiments.duels import is_skulking
from engine.rules.regiments.queries import Nerve, TestKind
from engine.rules.regiments.sight import LARGE_TARGET
from engine.rules.regiments.status import Fleeing
from engine.table.geometry import Inches

leadership = Module("leadership")

COMMAND_REACH: Inches = 12
LARGE_COMMAND_REACH: Inches = 18
DOUBLE_ONE = 2


class Test(NamedTuple):
    passed: bool
    detail: str


def nerve_of(game: Game, unit: Unit, kind: TestKind) -> Nerve:
    crews = (
        part.profile for model in unit.models for part in model.troop.parts if not part.is_mount
    )
    leaders = [model for model in unit.models if not is_skulking(model)] or unit.models
    best = max(profile.leadership for profile in (*(m.profile for m in leaders), *crews))
    return game.adjusted(Nerve(unit, kind, best))


def most_to_hold(leadership: int) -> int:
    """The highest roll that passes a test."""
    return min(max(leadership, DOUBLE_ONE), HIGHEST_VALUE)


def leadership_test(game: Game, unit: Unit, kind: TestKind = "other", modifier: int = 0) -> Test:
    nerve = nerve_of(game, unit, kind)
    if nerve.passes:
        return Test(True, "passes without rolling")
    needed = most_to_hold(nerve.leadership + modifier)
    detail = f"Leadership, {needed} or less"
    passed = game.roll(nerve.dice, "Leadership") <= needed
    if not passed and nerve.rerolls:
        passed = game.roll(nerve.dice, "reroll") <= needed
        detail += ", rerolled for the battle standard"
    return Test(passed, detail)


def leader_near(game: Game, unit: Unit, role: Role) -> Model | None:
    """Ruling: reach is measured from the leader's own base, not from his unit."""
    for friend in game.units(unit.side):
        if friend.includes(role) and not friend.has(Fleeing):
            model, _, base = friend.stand_of(next(m for m in friend.models if m.role is role))
            towers = game.has_rule(friend if friend.is_ridden else model, LARGE_TARGET)
            reach = LARGE_COMMAND_REACH if towers else COMMAND_REACH
            return model if base.is_within(reach, unit.outline) else None
    return None


@leadership.adjusts(Nerve)
def general_and_standard(game: Game, nerve: Nerve) -> Nerve:
    general = leader_near(game, nerve.unit, Role.GENERAL)
    if general is not None and not is_skulking(general):
        nerve = replace(nerve, leadership=max(nerve.leadership, general.profile.leadership))
    if leader_near(game, nerve.unit, Role.BATTLE_STANDARD) is not None:
        nerve = replace(nerve, rerolls=True)
    return nerve
