"""What a playtest reports about the ways over the river."""

from engine.api import Figures, Game, Module

figures = Module("gap_figures")


@figures.adjusts(Figures)
def count_the_crossings(game: Game, told: Figures) -> Figures:
    return told.adding(
        {
            "Logs felled": told.times("gap.build-time", saying="log is ready"),
            "Bridges built": told.times("gap.build-time", saying="bridge is ready"),
            "Thrown across": told.times("gap.throw", saying="spans the river"),
            "Ruined by a short throw": told.times("gap.throw", saying="falls short"),
            "Models who tried the ford": told.times("gap.ford"),
            "Models lost in the ford": told.lost_to("gap.ford"),
            "Models lost off logs": told.lost_to("gap.log-footing"),
            "Models who got away": told.times("gap.attacker-points"),
        }
    )
