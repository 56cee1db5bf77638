"""What a playtest reports about the battle."""

from engine.api import Figures, Game, Module, Whereabouts
from engine.api.regiments import trophies_of

figures = Module("battle_figures")


@figures.adjusts(Figures)
def count_the_spoils(game: Game, told: Figures) -> Figures:
    for side in game.setup.scenario.sides:
        name, trophies = game.side_name(side), trophies_of(game, side)
        told = told.adding(
            {
                f"{name}: units lost": len(game.units(side, Whereabouts.GONE)),
                f"{name}: standards taken": sum(each.kind != "challenge" for each in trophies),
            }
        )
    return told
