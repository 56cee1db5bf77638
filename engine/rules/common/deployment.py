"""What setting an army out has in common, whether it stands in ranks or loose."""

from collections.abc import Iterable
from random import Random

from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import SideId, Unit, Whereabouts
from engine.table.geometry import Point
from engine.table.shapes import Shape

OUT_OF_BOUNDS = "That is outside its deployment zone."
FINISH = "Finish deploying"


class LooseDeployment(Query):
    """Where loose models may be set out. Each rule set asks with a class of its own."""

    unit: Unit
    area: Shape
    post: Point | None = None
    """Where to try first when it is deployed automatically."""


def deploy_all_label(game: Game, side: SideId) -> str:
    return "Deploy the rest" if game.units(side) else "Deploy all"


def deploy_all_or_finish(game: Game, side: SideId, tried_all: bool) -> Offer:
    """A side may finish with units in reserve only once it has tried to find them room."""
    if game.units(side, Whereabouts.RESERVE) and not tried_all:
        return Offer("deploy-all", deploy_all_label(game, side), weight=8)
    return Offer("done", FINISH, weight=8)


def random_spot_round(area: Shape, random: Random) -> Point:
    """Anywhere in the box that holds it."""
    west, south, east, north = area.bounds
    return Point(random.uniform(west, east), random.uniform(south, north))


def send_home(game: Game, unplaced: Iterable[Unit]) -> None:
    """Those that found no room take no part, so that they do not keep a beaten army alive."""
    for unit in unplaced:
        game.change(unit.id, whereabouts=Whereabouts.GONE)
