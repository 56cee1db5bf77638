"""From hits to injuries: wounding, critical hits, saves and the injury table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.core.game import Game
from engine.core.marks import Mark
from engine.core.orders import counted
from engine.core.records import Event
from engine.core.units import Model, Unit, UnitId, Whereabouts
from engine.rules.common.charts import BEST_ARMOUR, NO_SAVE, modified_save, to_wound
from engine.rules.common.equipment import (
    MAN_SIZED,
    armour_save,
    fights_with_sword_and_shield,
    ward_save,
)
from engine.rules.common.rolls import saves
from engine.rules.skirmish.forces import is_machine
from engine.rules.skirmish.queries import Defence, Hit
from engine.rules.skirmish.status import Felled, Fleeing, KnockedDown, Removed, Stunned
from engine.table.geometry import Pose

BEYOND_HARM = 4
"""Toughness this far above Strength cannot be wounded."""
WORST_KNOCK_DOWN, WORST_STUN = 2, 4
CRITICAL_WOUNDS = 2


def armour_of(game: Game, unit: Unit, in_melee: bool = False) -> int:
    troop = unit.troop
    armour = armour_save(troop, game.rules.traits(troop), in_melee)
    return max(armour - (in_melee and fights_with_sword_and_shield(troop)), BEST_ARMOUR)


def defence_of(game: Game, unit: Unit, hit: Hit) -> Defence:
    armour, ward = armour_of(game, unit, hit.in_melee), ward_save(game.rules.traits(unit.troop))
    return game.adjusted(Defence(unit, hit, unit.troop.profile.toughness, armour, ward))


def wound_needed(defence: Defence) -> int:
    """Over 6 if it cannot be done."""
    strength, toughness = defence.hit.strength, defence.toughness
    return 7 if toughness - strength >= BEYOND_HARM else to_wound(strength, toughness)


def can_be_critical(needed_to_wound: int) -> bool:
    return needed_to_wound < 6


def armour_needed(defence: Defence) -> int:
    hit = defence.hit
    return (
        NO_SAVE if hit.ignores_armour else modified_save(defence.armour, hit.strength, hit.piercing)
    )


def injuries_from(model: Model, wounds: int) -> int:
    """Its last Wound, and each beyond that, is a roll on the injury table."""
    return max(0, wounds - max(model.wounds - 1, 0))


def remove(
    game: Game,
    unit: Unit,
    rule: str,
    text: str,
    event: Event | None = None,
    *,
    detail: str = "",
    paths: Mapping[UnitId, Sequence[Pose]] | None = None,
) -> None:
    """Take a model out of the game."""
    game.change(unit.id, models=(), whereabouts=Whereabouts.GONE)
    game.record(rule, text, event, about=unit, detail=detail, paths=paths)
    game.announce(Removed(unit.id))


def times(hits: int) -> str:
    """What follows "Gor hits Archer"."""
    return {1: "", 2: " twice"}.get(hits, f" {hits} times")


class Attack:
    """Hits on one model. Roll them with `wound`, then `report`."""

    def __init__(self, game: Game, target: Unit, hit: Hit, by: Unit) -> None:
        self._game, self._target, self._hit, self._by = game, target, hit, by
        self.wounds = self.criticals = 0
        self._foiled = "fails to wound"
        self._is_fatal = False

    def wound(self, hits: int, poisoned: int = 0, may_be_critical: bool = True) -> None:
        game, hit, troop = self._game, self._hit, self._target.troop
        defence = defence_of(game, self._target, hit)
        needed, ward = wound_needed(defence), defence.ward
        faces: tuple[int, ...] = ()
        if hits and needed > 6:
            self._foiled = "is too weak to wound"
        elif hits:
            faces = game.throw(hits, f"wound {needed}+", lambda face: face >= needed)
        # Ruling: a Killing Blow takes the place of a critical hit.
        killing = faces.count(6) if hit.killing_blow and troop.type in MAN_SIZED else 0
        if may_be_critical and can_be_critical(needed):
            sixes = faces.count(6) - killing
            self.criticals = min(sixes, 1) if hit.in_melee else sixes
        wounds = sum(face >= needed for face in faces) + poisoned - killing - self.criticals
        if wounds and not hit.ignores_armour:
            self._foiled = "armour stops it"
            wounds -= saves(game, wounds, armour_needed(defence), "save")
        # Ruling: a critical hit is two wounds, and a ward is rolled against each.
        wounds += CRITICAL_WOUNDS * self.criticals
        if wounds or killing:
            self._foiled = "a ward stops it"
        self._is_fatal = killing > saves(game, killing, ward, "ward")
        for _ in range(wounds - saves(game, wounds, ward, "ward")):
            self.wounds += 1 if hit.wounds is None else game.roll(hit.wounds, "wounds")

    def report(self, rule: str, text: str, working: str = "", marks: Sequence[Mark] = ()) -> None:
        game, target = self._game, self._target
        (model,) = target.models
        injuries = injuries_from(model, self.wounds)
        lost = min(model.wounds_lost + self.wounds, model.profile.wounds)
        game.change(target.id, models=(replace(model, wounds_lost=lost),))
        rule = "skirmish.critical-hit" if self.criticals else rule
        game.record(rule, text + self._outcome, about=self._by, detail=working, marks=marks)
        if self._is_fatal:
            remove(game, target, "skirmish.special-rules", f"{target.name} is out of action")
        elif self.wounds and self._hit.finishes:
            remove(game, target, "skirmish.fallen-enemy", f"{target.name} is out of action")
        elif injuries and is_machine(target.troop):
            # Ruling: a machine has no injuries. It is smashed when its Wounds are gone.
            remove(game, target, "skirmish.crew", f"{target.name} is smashed")
        elif injuries:
            _injure(game, target, injuries)

    @property
    def _outcome(self) -> str:
        """The end of a sentence that begins "Gor hits Archer"."""
        if self._is_fatal:
            return " with a killing blow"
        if not self.wounds:
            return f", but {self._foiled}"
        how = " with a critical hit" if self.criticals else ""
        return f", and causes {counted(self.wounds, 'wound')}{how}"


def _injure(game: Game, unit: Unit, rolls: int) -> None:
    """Ruling: an injury never makes a model better, and one that falls stops fleeing."""
    worst, rule = max(game.throw(rolls, "injury")), "skirmish.injury-table"
    if worst > WORST_STUN:
        remove(game, unit, rule, f"{unit.name} is out of action")
        return
    stunned = worst > WORST_KNOCK_DOWN or unit.has(Stunned)
    game.unmark(unit.id, KnockedDown, Fleeing)
    game.mark(unit.id, Stunned() if stunned else KnockedDown())
    still = "still " * unit.has(Stunned if stunned else KnockedDown)
    text = f"{unit.name} is {still}{'stunned' if stunned else 'knocked down'}"
    game.record(rule, text, Felled(unit.id), about=unit)
