"""Deploying each side in the zone that its scenario names."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Step
from engine.core.turns import turn_order
from engine.core.units import SideId, Unit, Whereabouts
from engine.rules.common.deployment import LooseDeployment, send_home
from engine.rules.common.phases import DEPLOYMENT
from engine.table.geometry import Inches, Point, Pose
from engine.table.shapes import Shape

RULE = "deploy.zone"
HINT = "Every model must stand wholly inside the marked zone."
AFTER_SCRIPTS = 1
"""An order within the deployment phase."""
SET_BACK: Inches = 0.1
"""From the front of the zone."""


def zone_of(game: Game, side: SideId) -> Shape | None:
    name = game.setup.scenario.sides[side].deploys
    return game.table.zone(name).shared(game.table.shape) if name else None


def sides_to_deploy(game: Game) -> list[SideId]:
    """In the order of play. One that a script has set out already is left as it is."""
    first, sides = turn_order(game).first, game.setup.scenario.sides
    return [s for s in (first, game.opponent(first)) if sides[s].deploys and not game.units(s)]


def post_in(game: Game, zone: Shape, unit: Unit, widest_gap: Inches) -> Point:
    """Its place in a line along the front of the zone, with the dearest units in the middle."""
    middle = Pose(*zone.centre, game.setup.scenario.sides[unit.side].facing)
    troops = [other for other in game.setup.mustered(unit.side) if not other.is_character]
    troops.sort(key=lambda other: -other.points)
    line = {other.id: other.block.width for other in (*troops[1::2][::-1], *troops[::2])}
    if unit.id not in line:
        return zone.centre
    across, ahead = zip(*map(middle.local, zone.corners), strict=True)
    room = max(across) - min(across)
    gap = min(widest_gap, (room - sum(line.values())) / len(line))
    spans, place = [width + gap for width in line.values()], list(line).index(unit.id)
    along = sum(spans[:place]) + (spans[place] - sum(spans)) / 2 + min(across) + room / 2
    post = middle.point(along, max(ahead) - unit.block.depth / 2 - SET_BACK)
    return zone.nearest(Shape.spot(post))[0]


def loose_in_zones(
    query: type[LooseDeployment], deploy: Step[[SideId, str, str, bool]], widest_gap: Inches
) -> Module:
    """The module for a rule set of loose models, given its own query and its step for a side."""
    in_zones = Module("terms_zones")

    @in_zones.adjusts(query)
    def its_own_zone(game: Game, ground: LooseDeployment) -> LooseDeployment:
        if (zone := zone_of(game, ground.unit.side)) is None:
            return ground
        return replace(ground, area=zone, post=post_in(game, zone, ground.unit, widest_gap))

    @in_zones.during(DEPLOYMENT, order=AFTER_SCRIPTS)
    async def take_the_field(game: Game) -> None:
        for side in sides_to_deploy(game):
            game.then(deploy, side, RULE, HINT, False)
            game.then(leave_out_the_rest, side)

    @in_zones.step
    async def leave_out_the_rest(game: Game, side: SideId) -> None:
        send_home(game, game.units(side, Whereabouts.RESERVE))

    return in_zones
