"""Setting an army out: troops in their places, machines on hills, and characters in units."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.armies.troops import TroopType
from engine.bots.regiments.battle_line import NARROWEST_GAP, at_goals, drawn_up, in_line
from engine.bots.regiments.boxes import Box
from engine.bots.regiments.survey import outline_box
from engine.core.advice import Advice, goals_of
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Placement, Unit, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.deployment import Deploy, NoRoom
from engine.rules.regiments.special.scouts import KEEP_AWAY, SCOUTS, Infiltrate
from engine.table.geometry import Inches, Point
from engine.table.paths import spiral
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

deployment = Module("deployment_tactics")

SEARCH: Inches = 15
SEARCH_STEP: Inches = 1.0
TRIES = 8
HILLTOP: Inches = 3
WAY_OUT: Inches = 8
BEHIND_THE_LINE: Inches = 5
SCOUTING: Inches = 6
"""How much further off than they must that scouts keep."""


class Site(NamedTuple):
    """Somewhere to look for room."""

    centre: Point
    reach: Inches
    """How far from there will do."""
    reserved: Sequence[Box] = ()
    """The places of friends who are still to come."""
    lane: Inches = 0
    """How much clear ground it wants ahead."""


def _room_at(game: Game, ask: Deploy, site: Site) -> Iterator[Placement]:
    """Places that seem to be free, the nearest first."""
    unit, area = drawn_up(ask.unit), ask.ground.area
    facing = game.setup.scenario.sides[unit.side].facing
    taken = [*map(Box.of, game.units()), *site.reserved]
    taken += [outline_box(house.shape) for house in game.table.of(Terrain.BUILDING)]
    for spot in spiral(site.centre, site.reach, SEARCH_STEP):
        placement = unit.centred(spot, facing)
        box = Box.behind(placement.pose, unit.block.width, unit.block.depth)
        needed = box.reaching(site.lane)
        is_free = all(needed.gap(other) > NARROWEST_GAP - 0.05 for other in taken)
        if is_free and all(map(area.holds, box.corners())):
            yield placement


def _sites(game: Game, ask: Deploy) -> Iterator[Site]:
    """The best first. One that cannot have its own place keeps out of others', with a way out."""
    unit, area = drawn_up(ask.unit), ask.ground.area
    facing = game.setup.scenario.sides[unit.side].facing
    ours = (u for u in game.state.units.values() if u.side == unit.side)
    army = [drawn_up(u) for u in ours if not u.is_character]
    if (goal := at_goals(army, goals_of(game, unit.side)).get(unit.id)) is not None:
        yield Site(area.nearest(Shape.spot(goal))[0], SEARCH)
    if isinstance(ask, Infiltrate):
        wings = sorted(game.enemies(unit), key=lambda enemy: enemy.troop.artillery is None)
        out = KEEP_AWAY + SCOUTING
        yield from (Site(enemy.centre.towards(facing, -out), SCOUTING / 2) for enemy in wings[:3])
        return
    line = [u for u in army if u.id == unit.id or not game.has_rule(u, SCOUTS)]
    fronts = in_line(game, line, area, facing)
    to_come = (u for u in line if u.id != unit.id and not u.is_on_table)
    reserved = [Box.behind(fronts[u.id], u.block.width, u.block.depth) for u in to_come]
    front = fronts[unit.id]
    for hill in game.table.of(Terrain.HILL) if unit.troop.type is TroopType.WAR_MACHINE else ():
        if area.holds(top := hill.shape.centre) and front.local(top).y < -BEHIND_THE_LINE:
            yield Site(top, HILLTOP, reserved)
    place = front.point(0, -unit.block.depth / 2)
    yield Site(place, 0)
    yield Site(place, SEARCH, reserved, WAY_OUT)
    yield Site(place, SEARCH, reserved)
    yield Site(place, SEARCH)


def _in_the_field(game: Game, ask: Deploy) -> Iterator[Placement]:
    """A unit that is tied to a platform or an edge goes where the scenario suggests."""
    if ask.ground.platform is None and not ask.ground.backs_on_edge:
        for site in _sites(game, ask):
            yield from islice(_room_at(game, ask, site), TRIES)
    yield from islice(ask.suggestions(None), 1)


def _with_troops(game: Game, ask: Deploy) -> Iterator[Placement]:
    """With his own unit if he has one, or else with the stoutest that keeps his pace."""
    hero = ask.unit

    def appeal(host: Unit) -> tuple[bool, bool, float]:
        is_his = game.setup.joins(hero.id) == host.name
        is_alike = host.troop.is_mounted == hero.troop.is_mounted
        return is_his, is_alike, host.points / (1 + len(host.characters))

    hosts = sorted((u for u in game.units(hero.side) if not u.is_character), key=appeal)
    yield from (hero.centred(host.centre) for host in reversed(hosts))
    yield from islice(ask.suggestions(None), 1)


@deployment.advises()
def draw_up_the_army(game: Game, decision: Decision) -> Advice:
    """The cheapest go down first, which tells the enemy least. Each scenario has its own rule."""
    if game.state.phase != DEPLOYMENT.id:
        return
    waiting = [u for u in game.units(decision.side, Whereabouts.RESERVE) if not u.has(NoRoom)]
    has_goals = bool(waiting and goals_of(game, decision.side))
    for unit in sorted(
        waiting, key=lambda u: (u.is_character, -u.points if has_goals else u.points)
    ):
        offer = decision.offer("place", unit.id)
        if offer is not None and isinstance(offer.ask, Deploy):
            places = (_with_troops if unit.is_character else _in_the_field)(game, offer.ask)
            yield from (Answer("place", unit.id, place) for place in places)
