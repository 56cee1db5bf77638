"""Where the garrison sets up for each round."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Memory, Module, Point, Unit, UnitId
from engine.api.squads import (
    INDEPENDENT,
    OFFICER,
    DeploymentArea,
    deploy_all,
    deploy_army,
    mastery,
    unit_has_rule,
)

from .books import garrison, nexus_of

posts = Module("posts")

FROM_THE_EDGE = 6.01
WALLS, SANCTUM = 8.2, 2.2
"""How far from the nexus the squads and their leaders stand, until the player moves them."""


class Posts(Memory, of=posts):
    """Where each unit began the last round."""

    centres: dict[UnitId, Point]


def _last_posts(game: Game) -> dict[UnitId, Point]:
    return (game.recall(Posts) or Posts({})).centres


@posts.during(DEPLOYMENT, order=0)
async def take_posts(game: Game) -> None:
    """After the first round, each unit starts where it started the last."""
    if has_posts := bool(_last_posts(game)):
        deploy_all(game, garrison(game))
    hint = 'Anywhere more than 6" from the edges. The Daemons may come from any side.'
    game.then(deploy_army, garrison(game), "eidolan.garrison", hint, has_posts)
    game.then(note_posts)


@posts.step
async def note_posts(game: Game) -> None:
    centres = {unit.id: unit.centre for unit in game.units(garrison(game))}
    game.remember(Posts(_last_posts(game) | centres))


def _leads(game: Game, unit: Unit) -> bool:
    is_gifted = any(mastery(game, model) for model in unit.models)
    return is_gifted or unit_has_rule(game, unit, OFFICER) or unit_has_rule(game, unit, INDEPENDENT)


def _first_post(game: Game, unit: Unit) -> Point:
    """Leaders and psykers stand in the temple, and the rest round the walls, largest first."""
    setup, leads = game.setup, _leads(game, unit)
    army = [setup.muster(u) for u, (side, _) in setup.entries.items() if side == unit.side]
    alike = [u.id for u in sorted(army, key=lambda u: -u.size) if _leads(game, u) == leads]
    place = alike.index(unit.id) if unit.id in alike else 0
    bearing = 90 + 90 * place + 45 * (place // 4 % 2)
    return nexus_of(game).towards(bearing, SANCTUM if leads else WALLS)


@posts.adjusts(DeploymentArea)
def inside_the_edges(game: Game, query: DeploymentArea) -> DeploymentArea:
    unit = query.unit
    if unit.side != garrison(game):
        return query
    area = game.table.shape.grown(-FROM_THE_EDGE)
    if unit.is_on_table:
        return replace(query, area=area, post=unit.centre)
    post = _last_posts(game).get(unit.id) or _first_post(game, unit)
    return replace(query, area=area, post=post, facing=nexus_of(game).bearing(post))
