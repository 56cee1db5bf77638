"""Deep Strike, and its mishaps."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np

from engine.core.asks import Aim, Preview
from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.marks import Mark, Ring, inches
from engine.core.modules import Module
from engine.core.records import Status
from engine.core.units import SideId, Unit, UnitId, Whereabouts
from engine.rules.squads.casualties import destroy
from engine.rules.squads.deployment import set_down
from engine.rules.squads.footwork import Footwork, Plan
from engine.rules.squads.forming import ring_round
from engine.rules.squads.gaits import at_risk, risk_terrain
from engine.rules.squads.learning import learn, untaught
from engine.rules.squads.phases import MOVEMENT
from engine.rules.squads.queries import SureFooted
from engine.rules.squads.status import Arrived, Moved, Swooping
from engine.rules.squads.templates import scatter
from engine.rules.squads.traits import FLYING, has
from engine.table.crowds import Crowd, point_of, rings
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches, Point

arrivals = Module("arrivals")

arrivals.enforces("Deep Strike")
CLEAR_AIR: Inches = 4
"""Room round a landing that makes a mishap unlikely."""


class Delayed(Status, of=arrivals):
    tag = "Delayed in the Warp"


def fits(game: Game, unit: Unit) -> bool:
    feet = Footwork(game, unit)
    return all(len(feet.room(np.array([m.disc.centre]), m.disc.radius, ())) for m in unit.models)


class Landing(Aim):
    """Anywhere on the table, or else within a circle."""

    def __init__(self, game: Game, unit: Unit, circle: Disc | None, must_fit: bool) -> None:
        self.game, self.unit, self.circle, self.must_fit = game, unit, circle, must_fit

    def check(self, value: Point) -> str | None:
        if self.circle and value.distance(self.circle.centre) > self.circle.radius + TOUCH:
            return "That is beyond the power's range."
        if not self.game.table.shape.holds(value):
            return "That is off the table."
        is_blocked = self.must_fit and not fits(self.game, ring_round(self.unit, value))
        return "There is no room for it there." if is_blocked else None

    def suggestions(self, random: Random | None) -> Iterator[Point]:
        """With room to scatter, and near the enemy; or far from them, if the enemy is choosing."""
        game, table = self.game, self.game.table
        centre, radius = self.circle or Disc(table.shape.centre, max(table.width, table.depth) / 2)
        spots = rings(centre, [radius * share for share in (0.99, 0.75, 0.5, 0.25)], 16)
        everyone = Crowd.joined([unit.crowd for unit in game.units()])
        enemy = Crowd.joined([unit.crowd for unit in game.enemies(self.unit)])
        edges = np.minimum(spots, np.array((table.width, table.depth)) - spots).min(axis=1)
        room = np.minimum(np.minimum(everyone.clearance(spots, 0), edges), CLEAR_AIR)
        away = np.minimum(enemy.clearance(spots, 0), table.width)
        order = np.argsort((-away if self.must_fit else away) - 100 * room, kind="stable").tolist()
        if random is not None:
            order[:24] = random.sample(order[:24], 24)
        return (point_of(spots[index]) for index in order)

    def preview(self, value: Point) -> Preview:
        unit = ring_round(self.unit, value)
        if not fits(self.game, unit):
            return Preview("A mishap, unless it scatters clear", tone="accent", ghosts=(unit,))
        return Preview("" if self.must_fit else "It may scatter 2D6 inches", ghosts=(unit,))

    def marks(self) -> tuple[Mark, ...]:
        return () if self.circle is None else (Ring(*self.circle, "legal"),)


async def _pick_spot(
    game: Game, side: SideId, ask: Landing, prompt: str, rule: str
) -> Point | None:
    offer = Offer("land", "Arrive", ask)
    if offer.suggest() is None:
        return None
    answer = await game.ask_side(side, prompt, [offer], rule=rule, default_label="Choose for me")
    return answer.value if isinstance(answer.value, Point) else None


@arrivals.step
async def deep_strike(game: Game, unit_id: UnitId, circle: Disc | None) -> None:
    unit = game.unmark(unit_id, Delayed)
    prompt, ask = f"Click where {unit.name} should arrive.", Landing(game, unit, circle, False)
    aim = await _pick_spot(game, unit.side, ask, prompt, "squads.deep-strike") or unit.centre
    is_sure = any(
        aim.distance(at) <= reach for at, reach in game.adjusted(SureFooted(unit)).circles
    )
    spot = aim if is_sure else scatter(game, aim)
    detail = f"scatters {inches(aim.distance(spot))}" if spot != aim else "on the spot"
    if fits(game, landed := ring_round(unit, spot)):
        _arrive(game, landed, "squads.deep-strike", detail)
        return
    result = game.roll(D6, "mishap")
    if result == 1:
        destroy(game, unit, "squads.mishap", unit.does("are lost in the Warp"), "a mishap", detail)
        return
    if result <= 3:
        game.record("squads.mishap", unit.does("go astray"), about=unit, detail=detail)
        prompt = f"Click where the enemy's {unit.does('arrive')}."
        ask = Landing(game, unit, None, True)
        if at := await _pick_spot(game, game.opponent(unit.side), ask, prompt, "squads.mishap"):
            _arrive(game, ring_round(unit, at), "squads.mishap", "placed by the enemy")
            return
    game.mark(unit_id, Delayed())
    game.record("squads.mishap", unit.does("are delayed"), about=unit, detail=detail)


def _arrive(game: Game, unit: Unit, rule: str, detail: str) -> None:
    facing = unit.centre.bearing(game.table.shape.centre)
    set_down(game, replace(unit, pose=unit.pose._replace(facing=facing)))
    ids = tuple(model.id for model in unit.models)
    for status in (Arrived(), Moved(ids, 0, "arrive"), *[Swooping()] * has(game, unit, FLYING)):
        unit = game.mark(unit.id, status)
    game.record(rule, unit.does("arrive"), about=unit, detail=detail)
    plan = Plan(unit, unit, dict.fromkeys(ids, 0.0))
    game.announce(plan.event("arrive"))
    risk_terrain(game, unit, at_risk(game, plan, "lands"))
    for psyker in untaught(game, game.any_unit(unit.id)):
        game.then(learn, unit.id, psyker.id)


@arrivals.during(MOVEMENT, order=-10)
async def bring_on_the_delayed(game: Game) -> None:
    for unit in game.units(game.state.side, Whereabouts.RESERVE):
        if unit.has(Delayed):
            game.then(deep_strike, unit.id, None)
