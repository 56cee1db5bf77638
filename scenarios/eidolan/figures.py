"""What a playtest reports about the siege."""

from engine.api import Figures, Game, Module

from .books import every_unit, horde, men, this_round

figures = Module("siege_figures")


@figures.adjusts(Figures)
def call_the_last_roll(game: Game, told: Figures) -> Figures:
    return told.adding(
        {
            "Rounds fought": this_round(game).number,
            "Men fit at the end": len(men(game, "fit")),
            "Men in hospital at the end": len(men(game, "hospital")),
            "Men dead": len(men(game, "dead")),
            "Daemons raised": sum(unit.size for unit in every_unit(game, horde(game))),
            "Daemons banished with their wave": told.lost_to("eidolan.hallowed-ground"),
        }
    )
