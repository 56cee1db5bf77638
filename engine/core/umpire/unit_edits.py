"""Moving units and models, taking them off, and changing their numbers and wounds."""

from dataclasses import replace
from itertools import count
from typing import Literal

from pydantic import PositiveInt

from engine.core.game import Game
from engine.core.marks import inches
from engine.core.umpire import roster
from engine.core.umpire.edit import Edit, known_model, known_unit, on_the_table, unit_in_play
from engine.core.units import Model, ModelId, Unit, UnitId, Whereabouts
from engine.errors import IllegalAnswer
from engine.table.geometry import Degrees, Inches, Point, turn_between
from engine.table.paths import spiral

MOVE, MODELS = "umpire.move", "umpire.models"
UNSEEN: Inches = 0.05


class MoveUnit(Edit):
    """From wherever it is: the table, the reserve, another unit's ranks or the casualties."""

    kind: Literal["move unit"] = "move unit"
    unit: UnitId
    centre: Point
    facing: Degrees
    files: PositiveInt | None = None

    def outcome(self, game: Game) -> Unit:
        unit = roster.as_it_would_come(game, known_unit(game, self.unit))
        unit = unit.changed(files=min(self.files or unit.files, max(unit.files, len(unit.models))))
        unit = roster.standing(game, unit, self.centre, self.facing)
        return unit.changed(whereabouts=Whereabouts.TABLE)

    def carry_out(self, game: Game) -> None:
        on_the_table(game, self.centre)
        before, after = known_unit(game, self.unit), self.outcome(game)
        roster.leave_host(game, self.unit)
        game.enlist(after)
        game.record(MOVE, _account_of_move(before, after))


def _account_of_move(before: Unit, after: Unit) -> str:
    if before.whereabouts is Whereabouts.GONE:
        return f"The umpire brings back {after.name}"
    if not before.is_on_table:
        return f"The umpire puts {after.name} on the table"
    if (distance := before.centre.distance(after.centre)) >= UNSEEN:
        return f"The umpire moves {after.name} {inches(distance)}"
    if before.files != after.files:
        return f"The umpire forms {after.name} {after.files} wide"
    angle = turn_between(before.pose.facing, after.pose.facing)
    return f"The umpire turns {after.name} {abs(angle):.0f}° {'left' if angle > 0 else 'right'}"


class MoveModel(Edit):
    kind: Literal["move model"] = "move model"
    unit: UnitId
    model: ModelId
    to: Point

    def outcome(self, game: Game) -> Unit:
        unit = unit_in_play(game, self.unit)
        model = known_model(unit, self.model)
        if not (unit.is_loose and unit.is_on_table):
            raise IllegalAnswer("Only a loose model on the table moves by itself.")
        moved = replace(model, at=self.to)
        return roster.holding(unit, tuple(moved if m is model else m for m in unit.models))

    def carry_out(self, game: Game) -> None:
        after, unit = self.outcome(game), game.any_unit(self.unit)
        model = known_model(unit, self.model)
        distance = model.disc.centre.distance(on_the_table(game, self.to))
        game.enlist(after)
        game.record(MOVE, f"The umpire moves {_name(game, unit, model)} {inches(distance)}")


class TakeOff(Edit):
    """With any characters who have joined it."""

    kind: Literal["take off"] = "take off"
    unit: UnitId
    is_destroyed: bool
    """Or else it goes into reserve, as it is."""

    def carry_out(self, game: Game) -> None:
        roster.leave_host(game, self.unit)
        unit = unit_in_play(game, self.unit)
        if self.is_destroyed:
            for model in (*unit.guests, *reversed(unit.troopers)):
                roster.lose(game, unit.id, model)
            game.record(MODELS, f"The umpire removes {unit.name} as destroyed")
        elif unit.is_on_table:
            game.change(unit.id, whereabouts=Whereabouts.RESERVE, platform=None, statuses=())
            game.record(MOVE, f"The umpire puts {unit.name} in reserve")
        else:
            raise IllegalAnswer(f"{unit.does('are')} in reserve already.")


class AddModel(Edit):
    """A single model is joined by another like it, as a unit of its own."""

    kind: Literal["add model"] = "add model"
    unit: UnitId

    def carry_out(self, game: Game) -> None:
        unit = unit_in_play(game, self.unit)
        if unit.size == 1:
            twin = game.enlist(_twin_of(game, unit))
            game.record(MODELS, f"The umpire adds {twin.name}")
        else:
            unit = game.enlist(roster.with_one_more(game, unit))
            game.record(MODELS, f"The umpire adds a model to {unit.name}: now {len(unit.models)}")


def _twin_of(game: Game, unit: Unit) -> Unit:
    """Deployment goes by the army lists, so it has no place for one."""
    opening = (phase.id for phase in game.rules.rule_set.opening)
    if game.state.phase in opening or not unit.is_on_table:
        raise IllegalAnswer("Another can be added only beside one on the table, after deployment.")
    names = {other.name for other in game.state.units.values()}
    name = next(name for n in count(2) if (name := f"{unit.name} ({n})") not in names)
    twin_id = UnitId(f"{unit.side}/{len(game.state.units)}")
    twin = unit.changed(id=twin_id, name=name, fallen=(), whereabouts=Whereabouts.GONE)
    twin = roster.as_it_would_come(game, twin)
    spots = spiral(unit.centre, roster.SEARCH, step=1)
    places = (roster.standing(game, twin, spot, unit.pose.facing) for spot in spots)
    for place in places:
        neighbours = game.units_near(place.outline, 1)
        if game.table.holds(place.outline) and not any(
            other.hull.is_within(roster.ELBOW_ROOM, place.outline) for other in neighbours
        ):
            return place.changed(whereabouts=Whereabouts.TABLE)
    raise IllegalAnswer(f"There is no room for another beside {unit.name}.")


class RemoveModel(Edit):
    kind: Literal["remove model"] = "remove model"
    unit: UnitId
    model: ModelId | None = None
    """The last of its own, unless another is named."""
    count: PositiveInt = 1
    """That one, and then the last of its troopers, as far as there are any."""

    def carry_out(self, game: Game) -> None:
        unit = unit_in_play(game, self.unit)
        first = _model_or_last(unit, self.model)
        rest = (model for model in reversed(unit.troopers) if model.id != first.id)
        models = [first, *rest][: self.count]
        for model in models:
            roster.lose(game, unit.id, model)
        whom = f"{len(models)} models from {unit.name}" if models[1:] else _name(game, unit, first)
        left = f": now {len(game.any_unit(unit.id).models)}" * (unit.size > 1)
        game.record(MODELS, f"The umpire removes {whom}{left}")


class ChangeWounds(Edit):
    """A model that loses its last is removed."""

    kind: Literal["wounds"] = "wounds"
    unit: UnitId
    model: ModelId | None = None
    by: Literal[-1, 1]

    def carry_out(self, game: Game) -> None:
        unit = unit_in_play(game, self.unit)
        model = _model_or_last(unit, self.model)
        name, left, most = _name(game, unit, model), model.wounds + self.by, model.profile.wounds
        if left > most:
            raise IllegalAnswer("That model has all of its wounds.")
        if left <= 0:
            RemoveModel(unit=unit.id, model=model.id).carry_out(game)
            return
        game.change_model(unit.id, replace(model, wounds_lost=most - left))
        deed = "gives a wound back to" if self.by > 0 else "takes a wound from"
        game.record(MODELS, f"The umpire {deed} {name}: now {left} of {most}")


def _model_or_last(unit: Unit, model_id: ModelId | None) -> Model:
    return (unit.troopers or unit.models)[-1] if model_id is None else known_model(unit, model_id)


def _name(game: Game, unit: Unit, model: Model) -> str:
    home = game.any_unit(model.home)
    return home.name if home.size == 1 else f"{model.name or 'a model'} of {unit.name}"
