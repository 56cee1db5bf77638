"""Models coming and going, in ways that hold under any rule set."""

from dataclasses import replace
from itertools import count

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.units import Model, ModelId, Unit, UnitId, Whereabouts, in_rank_order
from engine.table.crowds import Crowd
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.paths import spiral

ELBOW_ROOM: Inches = 0.2
SEARCH: Inches = 30


def holding(unit: Unit, models: tuple[Model, ...]) -> Unit:
    """The unit with these models. A loose unit's pose stays in their middle."""
    unit = unit.changed(models=models)
    return unit.changed(pose=Pose(*unit.crowd.centre, unit.pose.facing)) if unit.is_loose else unit


def standing(game: Game, unit: Unit, centre: Point, facing: Degrees) -> Unit:
    """The unit as it would stand round a point, with its models as they are among themselves."""
    if not game.rules.rule_set.uses_squads:
        unit = unit.changed(platform=None) if unit.is_indoors else unit
        return unit.placed(unit.centred(centre, facing))
    if not unit.is_on_table and (len(unit.models) > 1 or not unit.is_loose):
        unit = holding(unit, _huddled(unit.models, centre))
    old, new = Pose(*unit.centre, unit.pose.facing), Pose(*centre, facing % 360)
    models = tuple(replace(m, at=new.point(*old.local(m.disc.centre))) for m in unit.models)
    return unit.changed(models=models, pose=new)


def _huddled(models: tuple[Model, ...], centre: Point) -> tuple[Model, ...]:
    placed: list[Model] = []
    for model in models:
        placed.append(_beside(model, centre, placed))
    return tuple(placed)


def _beside(model: Model, centre: Point, others: list[Model]) -> Model:
    places = (replace(model, at=spot) for spot in spiral(centre, SEARCH))
    if not others:
        return next(places)
    crowd = Crowd.of([other.disc for other in others])
    clear = (p for p in places if crowd.gaps(Crowd.of([p.disc])).min() >= ELBOW_ROOM)
    return next(clear, replace(model, at=centre))


def host_of(game: Game, character: UnitId) -> Unit | None:
    units = game.state.units.values()
    return next((u for u in units if any(m.home == character for m in u.guests)), None)


def on_his_own(game: Game, host: Unit, character: UnitId) -> Unit:
    """A character who has joined a unit, as he would be by himself on the same spot."""
    models = tuple(model for model in host.models if model.home == character)
    pose = host.pose if host.is_loose else host.block.pose_of(host.stand_of(models[0]).slot)
    alone = game.any_unit(character).changed(pose=pose, whereabouts=host.whereabouts, statuses=())
    return holding(alone, models)


def as_it_would_come(game: Game, unit: Unit) -> Unit:
    """A unit with the models that it would bring to the table: all of them, if it was destroyed."""
    if (host := host_of(game, unit.id)) is not None:
        return on_his_own(game, host, unit.id)
    if unit.models and unit.whereabouts is not Whereabouts.GONE:
        return unit
    unit = unit.changed(models=(), statuses=(), platform=None, spacing=0.0)
    while len(unit.models) < unit.size:
        unit = with_one_more(game, unit)
    return unit


def with_one_more(game: Game, unit: Unit) -> Unit:
    """Its latest casualty comes back. With none to come, it has a new trooper."""
    units = (game.state.units | {unit.id: unit}).values()
    living = {model.id for other in units for model in other.models}
    mustered = game.setup.muster(unit.id).models if unit.id in game.setup.entries else ()
    missing = (m for m in (*reversed(unit.fallen), *mustered) if m.id not in living)
    ids = (ModelId(f"{unit.id}#+{number}") for number in count(1))
    role = Role.CHARACTER if unit.is_character else Role.TROOPER
    recruit = Model(next(id_ for id_ in ids if id_ not in living), unit.id, unit.troop, role)
    model = replace(next(missing, recruit), wounds_lost=0, statuses=(), at=None)
    if unit.is_loose:
        near = (m for other in game.units() if other.id != unit.id for m in other.models)
        model = _beside(model, unit.centre, [*unit.models, *near])
    models = (*unit.models, model)
    unit = holding(unit, models if unit.is_loose else in_rank_order(models))
    fallen = tuple(other for other in unit.fallen if other.id != model.id)
    return unit.changed(fallen=fallen, size=max(unit.size, len(unit.troopers)))


def leave_host(game: Game, character: UnitId) -> None:
    if (host := host_of(game, character)) is not None:
        game.enlist(on_his_own(game, host, character))
        game.enlist(holding(host, tuple(m for m in host.models if m.home != character)))


def lose(game: Game, unit_id: UnitId, model: Model) -> None:
    """One casualty. Characters who outlive their unit stand alone."""
    unit = game.any_unit(unit_id)
    if unit.troopers == (model,):
        for guest in unit.guests:
            leave_host(game, guest.home)
        unit = game.any_unit(unit_id)
    game.enlist(holding(unit, tuple(other for other in unit.models if other.id != model.id)))
    home = game.any_unit(model.home)
    game.change(home.id, fallen=(*home.fallen, replace(model, wounds_lost=model.profile.wounds)))
    if not home.models:
        game.change(home.id, whereabouts=Whereabouts.GONE)
