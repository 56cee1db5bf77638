"""Showing each objective on the table: its ground, and a flag that says who holds it."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.marks import Area
from engine.core.modules import Module
from engine.core.props import Ambience, Prop, Props
from engine.core.terms import Objective
from engine.rules.common.terms.ground import ground_of, heart_of
from engine.rules.common.terms.score import holder_of
from engine.table.geometry import Inches, Pose

markers = Module("terms_markers")

FLAG: Inches = 1.6


@markers.adjusts(Ambience)
def outline_the_ground(game: Game, ambience: Ambience) -> Ambience:
    areas = (
        Area(ground_of(game, objective).corners, "accent", filled=objective.kind == "escape")
        for objective in game.setup.scenario.objectives.values()
    )
    return replace(ambience, marks=(*ambience.marks, *areas))


@markers.adjusts(Props)
def plant_the_flags(game: Game, query: Props) -> Props:
    scenario, flags = game.setup.scenario, []
    for key, objective in scenario.objectives.items():
        side = objective.side if objective.kind == "escape" else holder_of(game, key)
        front = Pose(*heart_of(ground_of(game, objective)).centre, 90).stepped(0, FLAG / 2)
        colour = "" if side is None else scenario.sides[side].colour
        whose = () if side is None else (game.side_name(side),)
        caption = " · ".join((objective.title, _prize(objective), *whose))
        flags.append(Prop("flag", front, FLAG, FLAG, caption, colour=colour))
    return replace(query, props=(*query.props, *flags))


def _prize(objective: Objective) -> str:
    if objective.kind == "escape":
        return "way out"
    return f"{objective.points} {'a turn' if objective.kind == 'keep' else 'at the end'}"
