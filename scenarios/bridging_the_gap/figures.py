"""What a playtest reports about the ways over the river."""

from engine.api import Figures, Game, Module

from .ford import FordCrossing
from .throwing import Thrown
from .work_phase import WorkFinished

figures = Module("gap_figures")


@figures.adjusts(Figures)
def count_the_crossings(game: Game, told: Figures) -> Figures:
    return told.adding(
        {
            "Logs felled": told.count(WorkFinished, made="log"),
            "Bridges built": told.count(WorkFinished, made="bridge"),
            "Thrown across": told.count(Thrown, spans=True),
            "Ruined by a short throw": told.count(Thrown, spans=False),
            "Models who tried the ford": told.count(FordCrossing),
            "Models lost in the ford": told.lost_to("gap.ford"),
            "Models lost off logs": told.lost_to("gap.log-footing"),
            "Models who got away": told.times("gap.attacker-points"),
        }
    )
