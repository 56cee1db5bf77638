"""Handing out a pool of wounds, model by model, with each model's saves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from engine.armies.datasheets import NO_VALUE
from engine.core.game import Game
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.squads.casualties import Toll
from engine.rules.squads.queries import Saves
from engine.rules.squads.sight import cover_of
from engine.rules.squads.traits import (
    CHARACTER,
    INDEPENDENT,
    SWARMS,
    datasheet,
    model_has,
    profile_of,
    worth,
)
from engine.table.geometry import TOUCH, Inches, Point

INSTANT_DEATH = "Instant Death"
LOOK_OUT_RANGE: Inches = 6
BEST_SAVE = 2
UNSAVEABLE = 0
"""As an AP: not even an invulnerable save may be taken."""


@dataclass(frozen=True, slots=True)
class Wound:
    source: str
    strength: int = 0
    ap: int = NO_VALUE
    kinds: tuple[str, ...] = ()
    allows_cover: bool = False
    kills: bool = False
    is_area: bool = False
    """From a blast or a template."""
    is_precise: bool = False


@dataclass(frozen=True, slots=True)
class Exposure:
    """Which models a pool of wounds can fall on, and from where."""

    order: Sequence[ModelId]
    """The nearest first."""
    eye: Point | None = None
    firer: Unit | None = None


def nearest_to(unit: Unit, point: Point, among: Collection[ModelId] | None = None) -> list[ModelId]:
    order = unit.crowd.gaps_to(point).round(3).argsort(kind="stable")
    ids = (unit.models[index].id for index in order)
    return [model for model in ids if among is None or model in among]


def weakest_first(game: Game, unit: Unit) -> Exposure:
    """For wounds that a player hands out among his own models."""
    models = sorted(unit.models, key=lambda model: (worth(game, model), model.wounds))
    return Exposure([model.id for model in models])


def saves_of(game: Game, unit: Unit, model: Model) -> Saves:
    sheet = datasheet(model)
    return game.adjusted(Saves(unit, model, sheet.save, sheet.invulnerable))


def best_save(game: Game, saves: Saves, wound: Wound, exposure: Exposure) -> tuple[int, str]:
    """The score that a model needs, and the name of the save."""
    if wound.ap == UNSAVEABLE:
        return NO_VALUE, ""
    options = [
        (saves.armour if wound.ap > saves.armour else NO_VALUE, "armour"),
        (saves.invulnerable, "invulnerable"),
    ]
    if wound.allows_cover and exposure.eye is not None:
        cover = cover_of(game, saves.unit, saves.model, exposure.eye, exposure.firer)
        options.append((cover - saves.cover_bonus, "cover"))
    needed, name = min(options, key=lambda option: option[0])
    return max(needed, BEST_SAVE), name


def failed_saves(game: Game, count: int, save: tuple[int, str], rerolls_ones: bool) -> int:
    needed, name = save
    if needed >= NO_VALUE:
        return count
    faces = game.throw(count, f"{name} {needed}+", lambda face: face >= needed)
    if rerolls_ones:
        faces += game.throw(faces.count(1), "reroll ones", lambda face: face >= needed)
    return count - sum(face >= needed for face in faces)


class Defence(NamedTuple):
    """How one model stands against one kind of wound."""

    save: tuple[int, str]
    rerolls_ones: bool
    feel_no_pain: int
    dies_outright: bool
    is_doubled: bool
    """Each unsaved wound counts as two."""

    def blows_to_fell(self, model: Model) -> int:
        return 1 if self.dies_outright else model.wounds

    def unsaved(self, game: Game, count: int) -> int:
        count = failed_saves(game, count, self.save, self.rerolls_ones)
        if self.dies_outright or self.feel_no_pain >= NO_VALUE:
            return count
        return count - game.successes(count, max(self.feel_no_pain, BEST_SAVE), "Feel No Pain")


def defence_of(game: Game, unit: Unit, model: Model, wound: Wound, exposure: Exposure) -> Defence:
    saves = saves_of(game, unit, model)
    return Defence(
        best_save(game, saves, wound, exposure),
        saves.rerolls_ones,
        saves.feel_no_pain,
        wound.kills or wound.strength >= 2 * profile_of(game, unit, model).toughness > 0,
        wound.is_area and model_has(game, unit, model, SWARMS),
    )


def allocate(toll: Toll, unit_id: UnitId, wounds: Sequence[Wound], exposure: Exposure) -> None:
    """Wounds that are alike are saved together for as long as the models that they face are."""
    game, pool = toll.game, list(wounds)
    while pool:
        unit, wound = game.any_unit(unit_id), pool[0]
        if not (line := [m for m in map(unit.model, exposure.order) if m is not None]):
            return
        if wound.is_precise:
            line = [max(line, key=lambda model: worth(game, model))]
        alike = len(list(takewhile(wound.__eq__, pool)))
        if game.has_rule(line[0], CHARACTER) and len(unit.models) > 1:
            line, alike = [_look_out_sir(toll, unit, line[0])], 1
        defence = defence_of(game, unit, line[0], wound, exposure)
        each = 2 if defence.is_doubled else 1
        victims: list[ModelId] = []
        for model in line:
            if victims and (
                len(victims) >= alike * each
                or game.has_rule(model, CHARACTER)
                or defence_of(game, unit, model, wound, exposure) != defence
            ):
                break
            victims += [model.id] * defence.blows_to_fell(model)
        del pool[: (count := min(alike, ceil(len(victims) / each)))]
        for victim in victims[: defence.unsaved(game, count) * each]:
            _lose(toll, unit_id, victim, wound, defence)


def wound_model(toll: Toll, unit: Unit, model: Model, wound: Wound) -> None:
    """A wound that can fall on only one model, with nobody to take it for him."""
    if toll.game.any_unit(unit.id).model(model.id) is not None:
        defence = defence_of(toll.game, unit, model, wound, Exposure(()))
        if defence.unsaved(toll.game, 1):
            _lose(toll, unit.id, model.id, wound, defence)


def _lose(toll: Toll, unit_id: UnitId, model_id: ModelId, wound: Wound, defence: Defence) -> None:
    unit = toll.game.any_unit(unit_id)
    if (model := unit.model(model_id)) is None:
        return
    if defence.dies_outright and model.wounds > 1:
        is_nameless = not model.name and model.home == unit_id and unit.size > 1
        who = f"One of {unit.name}" if is_nameless else model.title
        toll.notes.append(("squads.instant-death", f"{who} is killed outright"))
    kinds = wound.kinds + (INSTANT_DEATH,) * defence.dies_outright
    toll.wound(unit_id, model, model.wounds if defence.dies_outright else 1, wound.source, kinds)


def _look_out_sir(toll: Toll, unit: Unit, character: Model) -> Model:
    """Ruling: he always tries, if a comrade who is no character is near enough."""
    game = toll.game
    mates = [m for m in unit.models if not game.has_rule(m, CHARACTER)]
    mate = min(mates, key=lambda model: model.disc.gap(character.disc), default=None)
    if mate is None or mate.disc.gap(character.disc) > LOOK_OUT_RANGE + TOUCH:
        return character
    needed = 2 if game.has_rule(character, INDEPENDENT) else 4
    if not game.successes(1, needed, "Look Out, Sir"):
        return character
    toll.notes.append(("squads.look-out-sir", f"A comrade takes a hit for {character.title}"))
    return mate
