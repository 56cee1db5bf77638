"""Tidying up after the umpire: whoever he adds to the garrison goes on its roster."""

from dataclasses import replace

from engine.api import Game, Module, Overruled
from engine.api.squads import DAEMON, unit_has_rule

from .books import Soldier, garrison, is_machine, soldiers, wounded_squad, write_down
from .names import name_for

umpiring = Module("roster_umpiring")


@umpiring.on(Overruled)
async def enrol_newcomers(game: Game, news: Overruled) -> None:
    """One who was dead or in hospital is fit again."""
    if not (wards := {soldier.model.id: soldier for soldier in soldiers(game)}):
        return
    for unit in map(game.any_unit, news.units):
        if (
            unit.side != garrison(game)
            or unit.id == wounded_squad(game)
            or unit_has_rule(game, unit, DAEMON)
        ):
            continue
        for model in unit.troopers:
            if (known := wards.get(model.id)) is None or known.ward != "fit":
                name = "" if is_machine(model) else name_for(game, model.troop)
                model = replace(model, name=name if known is None else known.model.name)
                game.change_model(unit.id, model)
                write_down(game, Soldier(replace(model, at=None)))
