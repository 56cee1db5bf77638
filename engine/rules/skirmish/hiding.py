"""Hiding, and being found."""

from collections.abc import Iterator
from random import Random

from engine.core.asks import Party, Pick, Preview
from engine.core.game import Game
from engine.core.modules import Module, Order, Permission
from engine.core.orders import counted
from engine.core.units import Unit
from engine.rules.common.phases import MOVES
from engine.rules.skirmish.forces import fighting_men, is_machine
from engine.rules.skirmish.ground import (
    ARMS_LENGTH,
    LOW_OBSTACLES,
    is_beside,
    is_engaged,
    is_within,
    stands_in,
)
from engine.rules.skirmish.phases import RECOVERY
from engine.rules.skirmish.queries import MayBeCharged, MayBeTargeted
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import (
    Charged,
    Felled,
    Fleeing,
    Halted,
    Hidden,
    ModelsMoved,
    Moved,
    Removed,
    Stunned,
)
from engine.rules.skirmish.walking import does
from engine.table.terrain import Terrain

hiding = Module("hiding")

RULE = "skirmish.hide"
COVER = (Terrain.WOOD, Terrain.BUILDING, *LOW_OBSTACLES)


def _is_in_cover(game: Game, unit: Unit) -> bool:
    return any(is_beside(unit, cover.shape, ARMS_LENGTH) for cover in game.table.of(*COVER))


def _exposure(game: Game, unit: Unit) -> str | None:
    """Ruling: a hider must be in or against cover, and an enemy's view means one with no cover."""
    if (unit.status(Moved) or Moved()).ran:
        return f"{unit.name} ran this turn"
    if unit.has(Charged, Fleeing):
        return f"{unit.name} {'is fleeing' if unit.has(Fleeing) else 'charged this turn'}"
    if not _is_in_cover(game, unit):
        return f"{unit.name} is not in cover"
    may_be_seen = not stands_in(game, unit, Terrain.WOOD)
    for enemy in fighting_men(game, game.opponent(unit.side)):
        if enemy.has(Stunned):
            continue
        if is_within(enemy.troop.profile.initiative, unit, enemy):
            return f"{enemy.name} is near enough to notice {unit.name}"
        if may_be_seen and view_of(game, enemy, unit) is View.CLEAR:
            return f"{enemy.name} has a clear view of {unit.name}"
    return None


def _cannot_hide(game: Game, unit: Unit) -> str | None:
    if unit.has(Hidden):
        return f"{unit.name} is hidden already."
    if unit.has(Stunned):
        return f"{unit.name} is stunned."
    if is_machine(unit.troop):
        return "A war machine cannot hide."
    if is_engaged(game, unit):
        return f"{unit.name} is in close combat."
    return None if (reason := _exposure(game, unit)) is None else f"{reason}."


class Hide(Pick):
    def __init__(self, game: Game) -> None:
        self.game = game

    def hiders(self, party: Party) -> list[Unit]:
        own = (unit for unit in self.game.units(self.game.state.side) if unit.id in party.units)
        return [unit for unit in own if _cannot_hide(self.game, unit) is None]

    def concerns(self, value: Party) -> bool:
        own = (unit for unit in self.game.units(self.game.state.side) if unit.id in value.units)
        return any(_is_in_cover(self.game, unit) for unit in own)

    def check(self, value: Party) -> str | None:
        own = [unit for unit in self.game.units(self.game.state.side) if unit.id in value.units]
        if not own:
            return "Select your own models."
        return None if self.hiders(value) else _cannot_hide(self.game, own[0])

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        own = self.game.units(self.game.state.side)
        for unit in own if random is None else random.sample(own, min(2, len(own))):
            yield Party((unit.id,))

    def preview(self, value: Party) -> Preview:
        return Preview(f"{counted(len(self.hiders(value)), 'model')} can hide")


@hiding.commands(MOVES)
def hide_command(game: Game) -> Iterator[Order]:
    hint = "Hidden models cannot be shot or charged. It ends their move."
    yield Order("hide", "Hide", Hide(game), hint=hint, step=hide)


@hiding.step
async def hide(game: Game, party: Party) -> None:
    hiders = Hide(game).hiders(party)
    for unit in hiders:
        game.mark(unit.id, Hidden())
        game.mark(unit.id, unit.status(Halted) or Halted("It has gone into hiding."))
    game.record(RULE, does(game, [unit.id for unit in hiders], "hide"), about=hiders[0])


def reveal(game: Game, unit: Unit, why: str) -> None:
    if unit.has(Hidden):
        game.unmark(unit.id, Hidden)
        game.record(RULE, f"{unit.name} is no longer hidden", about=unit, detail=why)


@hiding.during(RECOVERY, order=20)
async def find_hiders(game: Game) -> None:
    """Ruling: hiders are looked for after each move, each casualty and each recovery."""
    for unit in game.units():
        if unit.has(Hidden) and (reason := _exposure(game, unit)) is not None:
            reveal(game, unit, reason)


@hiding.on(ModelsMoved)
async def look_after_a_move(game: Game, _: ModelsMoved) -> None:
    game.then(find_hiders)


@hiding.on(Removed)
async def look_past_the_dead(game: Game, _: Removed) -> None:
    game.then(find_hiders)


@hiding.on(Felled)
async def look_past_the_fallen(game: Game, _: Felled) -> None:
    game.then(find_hiders)


@hiding.forbids(MayBeTargeted, MayBeCharged)
def out_of_sight(game: Game, query: Permission) -> str | None:
    return f"{query.unit.name} is hidden." if query.unit.has(Hidden) else None
