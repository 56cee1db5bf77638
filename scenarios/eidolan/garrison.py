"""The garrison: who is in it, and what each has been through."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Card, Game, Model, Module, Note, Whereabouts, counted
from engine.api.squads import MUSTER, injuries_of

from .books import (
    Roster,
    Soldier,
    every_unit,
    garrison,
    in_play,
    is_machine,
    men,
    soldiers,
    this_round,
    write_down,
)
from .names import name_for

defence = Module("garrison")

for kind in ("Ogryn", "Ratling"):
    defence.enforces(kind)


@defence.during(MUSTER, order=-110)
async def enrol(game: Game) -> None:
    if game.recall(Roster) is not None:
        return
    side = garrison(game)
    for model in (model for unit in in_play(game, side) for model in unit.models):
        name = "" if is_machine(model) else name_for(game, model.troop)
        write_down(game, Soldier(replace(model, name=name)))
    points = game.setup.armies[side].points
    machines = len(soldiers(game)) - len(men(game))
    force = counted(len(men(game)), "defender")
    force += f" and {counted(machines, 'machine')}" if machines else ""
    text = f"{force}, worth {points:g} points, hold the temple"
    game.record("eidolan.garrison", text, about=side)


@defence.during(MUSTER, order=-70)
async def fall_in(game: Game) -> None:
    """Each squad is made up afresh from those of its soldiers who are fit."""
    for unit in every_unit(game, garrison(game)):
        models = tuple(s.model for s in soldiers(game, "fit") if s.model.home == unit.id)
        game.change(unit.id, models=models, fallen=(), statuses=())
        if models:
            game.change(unit.id, size=len(models), whereabouts=Whereabouts.RESERVE)
            continue
        game.change(unit.id, whereabouts=Whereabouts.GONE)
        if unit.is_on_table:
            game.record("eidolan.hospital", unit.does("stand down"), about=unit)


@defence.during(DEPLOYMENT, order=45)
async def note_powers(game: Game) -> None:
    """The warlord's trait and the psykers' powers have been rolled by now, for the whole game."""
    on_table = {model.id: model for unit in game.units(garrison(game)) for model in unit.models}
    for soldier in soldiers(game, "fit"):
        if (model := on_table.get(soldier.model.id)) is not None:
            write_down(game, replace(soldier, model=replace(model, at=None)))


def service_record(game: Game, model: Model) -> str:
    """Such as "Flamers in round 1; Perils of the Warp in round 3"."""
    starts = this_round(game).starts
    lines = (
        f"{injury.source} in round {sum(start < injury.turn for start in starts)}"
        for injury in injuries_of(model)
    )
    return "; ".join(dict.fromkeys(lines))


@defence.adjusts(Card)
def show_records(game: Game, card: Card) -> Card:
    if card.unit.side != garrison(game):
        return card
    hurt = (model for model in card.unit.models if injuries_of(model))
    notes = (Note(f"{model.title}: {service_record(game, model)}.") for model in hurt)
    return replace(card, notes=(*card.notes, *notes))
