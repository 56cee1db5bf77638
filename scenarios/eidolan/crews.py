"""The crew of a wreck, who go on as riflemen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine.api import Category, Form, Game, Model, ModelId, Row, Troop, UnitId
from engine.api.squads import WALKER, damage_of

from .books import Soldier, garrison, men, write_down
from .names import name_for

WALKER_CREW, OTHER_CREW = 1, 2


def crew_size(game: Game, vehicle: Model) -> int:
    """Those who get out of it."""
    if vehicle.wounds or damage_of(vehicle).end == "exploded":
        return 0
    return WALKER_CREW if game.has_rule(vehicle, WALKER) else OTHER_CREW


def _rifleman(game: Game) -> Troop | None:
    """Ruling: the commonest kind among the garrison's Troops or, with none, among all its men."""
    troops = [soldier.model.troop for soldier in men(game)]
    line = [troop for troop in troops if troop.category is Category.TROOPS] or troops
    return max(line, key=line.count, default=None)


def _squads(game: Game) -> dict[str, UnitId]:
    """Those that can take a rifleman, the largest first. A man by himself is no squad."""
    sizes = Counter(soldier.model.home for soldier in men(game) if not soldier.is_unposted)
    squads = [squad for squad, size in sizes.most_common() if size > 1] or list(sizes)
    return {game.any_unit(squad).name: squad for squad in squads}


def bail_out(game: Game, vehicle: Model) -> Iterator[Soldier]:
    """Put its crew on the roster. They have yet to roll as casualties."""
    if (troop := _rifleman(game)) is None:
        return
    for number in range(1, crew_size(game, vehicle) + 1):
        identity, name = ModelId(f"{vehicle.id}-crew-{number}"), name_for(game, troop)
        crewman = Soldier(Model(identity, vehicle.home, troop, name=name), is_unposted=True)
        write_down(game, crewman)
        yield crewman


def _unposted(game: Game) -> list[Model]:
    return [soldier.model for soldier in men(game, "fit") if soldier.is_unposted]


def offer_postings(game: Game, form: Form) -> Iterator[Row]:
    for man in _unposted(game):
        form.add(f"post {man.id}", list(_squads(game)))
        yield Row((man.title, "joins as a rifleman"), offers=form.keys(f"post {man.id}"))


def make_postings(game: Game, form: Form) -> None:
    squads = _squads(game)
    for man in _unposted(game):
        squad = form.chosen[f"post {man.id}"]
        write_down(game, Soldier(replace(man, home=squads[squad])))
        game.record("eidolan.crew", f"{man.title} joins {squad}", about=garrison(game))
