"""Vehicles between rounds: their damage, and the tech-priests' repairs."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import Form, Game, Row
from engine.api.squads import REPAIR, damage_of, mended, repair_score

from .books import Soldier, garrison, is_machine, men, soldiers, squad_name, write_down


def inspect(game: Game, vehicle: Soldier) -> Iterator[Row]:
    """A vehicle that is whole has no line on the roll call."""
    model, name = vehicle.model, squad_name(game, vehicle)
    if not model.wounds:
        write_down(game, replace(vehicle, ward="dead"))
        has_exploded = damage_of(model).end == "exploded"
        fate = "exploded, and its crew are dead" if has_exploded else "is a wreck"
        game.record("eidolan.crew", f"{name} {fate}", about=garrison(game))
        yield Row((name, f"It {fate}"), tone="illegal")
    elif parts := " and ".join(mended(model)):
        game.record("eidolan.vehicles", f"{name} keeps its damage", about=garrison(game))
        yield Row((name, f"Needs {parts} mended"), tone="accent")


def repair_jobs(game: Game) -> dict[str, Soldier]:
    """Each repair that is needed, and the vehicle as it would leave it."""
    return {
        f"{squad_name(game, vehicle)}: {part}": replace(vehicle, model=model)
        for vehicle in soldiers(game, "fit")
        if is_machine(vehicle.model)
        for part, model in mended(vehicle.model).items()
    }


def _field(priest: Soldier) -> str:
    return f"repair {priest.model.id}"


def _priests(game: Game) -> list[Soldier]:
    return [soldier for soldier in men(game, "fit") if game.has_rule(soldier.model, REPAIR)]


def try_repairs(game: Game, form: Form) -> Iterator[Row]:
    """Each priest who makes his roll gets a field on the form, to say what he mends."""
    jobs = list(repair_jobs(game))
    needed = repair_score(game, tuple(soldier.model for soldier in men(game, "fit")))
    for priest in _priests(game) if jobs else ():
        faces = game.throw(1, f"repair {needed}+", lambda face: face >= needed)
        if works := faces[0] >= needed:
            untaken = [job for job in jobs if job not in form.chosen.values()]
            form.add(_field(priest), jobs, (untaken or jobs)[0])
        name, outcome = priest.model.title, "makes a repair" if works else "fails to make a repair"
        game.record("eidolan.vehicles", f"{name} {outcome}", about=garrison(game))
        yield Row(
            (name, outcome), faces, "legal" if works else "illegal", form.keys(_field(priest))
        )


def make_repairs(game: Game, form: Form) -> None:
    """A priest who picks what another has just mended has nothing to do."""
    for priest in _priests(game):
        if (job := form.chosen.get(_field(priest), "")) in (jobs := repair_jobs(game)):
            write_down(game, jobs[job])
            text = f"{priest.model.title} mends {job}"
            game.record("eidolan.vehicles", text, about=garrison(game))
