"""Keeping the books for a game on a real table: the page for one unit of the garrison."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.api import (
    Game,
    Model,
    ModelId,
    Module,
    Offer,
    Order,
    Report,
    Row,
    Section,
    UnitId,
    give_order,
)
from engine.api.squads import (
    INSTANT_DEATH,
    NURGLE,
    PERILS,
    Injury,
    Toll,
    damage_of,
    injured,
    mastery,
    weapons_of,
)

from .books import is_machine, soldiers
from .casualty_roll import FLAME

pages = Module("real_casualties")

RULE = "eidolan.real-table"
CAUSES = {"Nurgle": NURGLE, "Flame": FLAME, "Perils": PERILS, "Instant Death": INSTANT_DEATH}
WOUND, PERILS_ALONE = "Wound", "Perils, unhurt"
HULL_POINT, IMMOBILISED, LOST, EXPLODES = "Hull point", "Immobilised", "Lost ", "Explodes"

Causes = tuple[str, ...]
"""Those that are lit, and so go with each wound that is ticked."""


class Line(NamedTuple):
    """A row of a page, and its buttons."""

    cells: tuple[str, ...]
    ticks: tuple[Order, ...]

    @property
    def row(self) -> Row:
        return Row(self.cells, offers=tuple(tick.key for tick in self.ticks))

    def shut_if(self, is_gone: bool) -> "Line":
        ticks = (replace(tick, refusal="Out of action.") for tick in self.ticks)
        return self._replace(ticks=tuple(ticks)) if is_gone else self


@pages.step
async def tick_off(game: Game, unit_id: UnitId, lit: Causes) -> None:
    if not (unit := game.any_unit(unit_id)).models:
        return
    roll = [soldier.model.id for soldier in soldiers(game)]
    everyone = sorted((*unit.models, *unit.fallen), key=lambda model: roll.index(model.id))
    sections = {
        "Cause": [] if is_machine(unit.models[0]) else [_cause_line(unit_id, lit)],
        "Soldiers": [_soldier_line(game, unit_id, model, lit) for model in everyone],
    }
    report = Report(
        unit.name,
        "Light any causes that apply, then tick each wound."
        if sections["Cause"]
        else "Tick each hull point that it loses, and any other damage.",
        tuple(Section(t, tuple(x.row for x in lines)) for t, lines in sections.items() if lines),
    )
    ticks = (tick for lines in sections.values() for line in lines for tick in line.ticks)
    offers = [Offer("back", "Back to the round", weight=6), *ticks]
    prompt = f"Tick off the wounds of {unit.name}."
    await give_order(game, unit.side, prompt, offers, rule=RULE, report=report)


def _cause_line(unit_id: UnitId, lit: Causes) -> Line:
    def switch(cause: str) -> Order:
        after = tuple(other for other in CAUSES if (other in lit) != (other == cause))
        key, args = f"cause {cause}", (unit_id, after)
        return Order(key, cause, weight=0.3, is_chosen=cause in lit, step=tick_off, args=args)

    return Line(("The next wound is from",), tuple(map(switch, CAUSES)))


def _soldier_line(game: Game, unit_id: UnitId, model: Model, lit: Causes) -> Line:
    ticks = (
        Order(f"{harm} {model.id}", harm, step=suffer, args=(unit_id, model.id, harm, lit))
        for harm in _harms(game, model)
    )
    left = f"{model.wounds} of {model.profile.wounds}"
    return Line((model.title, model.troop.name, left), tuple(ticks)).shut_if(not model.wounds)


def _harms(game: Game, model: Model) -> Iterator[str]:
    if not is_machine(model):
        yield from (WOUND, PERILS_ALONE) if mastery(game, model) else (WOUND,)
        return
    yield HULL_POINT
    if not damage_of(model).is_immobile:
        yield IMMOBILISED
    yield from dict.fromkeys(LOST + weapon.item for weapon in weapons_of(model))
    yield EXPLODES


@pages.step
async def suffer(game: Game, unit_id: UnitId, model_id: ModelId, harm: str, lit: Causes) -> None:
    unit, toll = game.any_unit(unit_id), Toll(game)
    if (model := unit.model(model_id)) is None:
        return
    model, kinds = _marked_by(game, model, harm), tuple(CAUSES[cause] for cause in lit)
    game.change_model(unit_id, model)
    if harm in (WOUND, HULL_POINT, EXPLODES):
        wounds = model.wounds if harm == EXPLODES or INSTANT_DEATH in kinds else 1
        toll.wound(unit_id, model, wounds, ", ".join(lit) or "the Daemons", kinds)
    outcome = toll.outcome if harm in (WOUND, HULL_POINT) else harm
    toll.tell(RULE, f"{unit.name}: {outcome}", unit)
    game.then(tick_off, unit_id, lit)


def _marked_by(game: Game, model: Model, harm: str) -> Model:
    """What a harm does besides taking wounds."""
    damage = damage_of(model)
    if harm == PERILS_ALONE:
        return injured(model, Injury(PERILS, (PERILS,), 0, game.state.turn))
    if harm == IMMOBILISED:
        return model.marked(replace(damage, is_immobile=True))
    if harm == EXPLODES:
        return model.marked(replace(damage, end="exploded"))
    if harm.startswith(LOST):
        lost = (*damage.weapons_lost, harm.removeprefix(LOST))
        return model.marked(replace(damage, weapons_lost=lost))
    return model
