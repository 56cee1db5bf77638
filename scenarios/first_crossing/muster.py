"""Everyone starts in place, so that a learner has nothing to deploy."""

from dataclasses import replace

from engine.api import DEPLOYMENT, ArmyLimits, Game, Module, Point, Unit, Whereabouts
from engine.api.regiments import DeploymentArea, put_down

muster = Module("lesson_muster")

POSTS = {
    "Knights": (Point(6, 22), 25),
    "Greatswords": (Point(38, 6.5), 90),
    "Swordsmen": (Point(47, 6.5), 90),
    "Crossbowmen": (Point(24, 2), 90),
    "Marauders": (Point(30, 22), 180),
    "Looters": (Point(44, 26), 270),
}
"""The middle of each unit, and its facing."""


@muster.adjusts(ArmyLimits)
def too_small_for_limits(game: Game, query: ArmyLimits) -> ArmyLimits:
    return replace(query, limits=())


@muster.during(DEPLOYMENT)
async def take_posts(game: Game) -> None:
    """A unit of any other army is left for its player to deploy."""
    for side in game.setup.scenario.sides:
        for unit in game.units(side, Whereabouts.RESERVE):
            if unit.name in POSTS:
                put_down(game, _at_its_post(game, unit))


def _at_its_post(game: Game, unit: Unit) -> Unit:
    """Only a unit that starts on the water has a raft."""
    posted = unit.placed(unit.centred(*POSTS[unit.name]))
    if not posted.hull.overlaps(game.table.water):
        return posted
    return replace(posted, platform=game.adjusted(DeploymentArea(unit, game.table.shape)).platform)
