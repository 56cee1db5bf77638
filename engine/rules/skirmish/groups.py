"""Working out where a dragged group would get to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from engine.core.asks import Lead, Party, Preview
from engine.core.game import Game
from engine.core.marks import Line
from engine.core.orders import counted
from engine.core.units import UnitId
from engine.rules.skirmish.ground import disc_of, pose_at
from engine.rules.skirmish.plans import WORTH_MOVING, random_goal, risks_on
from engine.rules.skirmish.queries import MayMove
from engine.rules.skirmish.status import Moved
from engine.rules.skirmish.walker import Plan, Walker

JOINS_A_RANDOM_GROUP = 0.7


class WalkTogether(Lead):
    """Each model makes for its own place in the group, and stops behind any that is in its way."""

    def __init__(self, game: Game, able: Sequence[UnitId]) -> None:
        self.game, self.able = game, able
        self.plans_for = lru_cache(maxsize=1)(self._plan)

    def _plan(self, party: Party) -> list[Plan]:
        game, first = self.game, self.game.state.units.get(party.units[0])
        if first is None or party.goal is None:
            return []
        origin = disc_of(first).centre
        direction, distance = origin.bearing(party.goal), origin.distance(party.goal)
        walkers = (Walker(game, game.unit(unit)) for unit in party.units if unit in self.able)
        ways = [(w, w.towards(w.start.towards(direction, distance))) for w in walkers]
        standing = {unit.id: unit for unit in game.units()}
        # Those who get furthest go first, and leave room for the rest.
        horizon = origin.towards(direction, game.table.width + game.table.depth)
        ways.sort(key=lambda pair: pair[1][-1].distance(horizon))
        plans = []
        for walker, way in ways:
            if (free := walker.short_of_crowds(way, list(standing.values()))) is not None:
                plans.append(walker.along(free))
                standing[walker.unit.id] = walker.unit.at(pose_at(walker.unit, free[-1]))
        return plans

    def check(self, value: Party) -> str | None:
        if not any(unit in self.able for unit in value.units):
            own = self.game.state.units.get(value.units[0])
            barred = own is not None and own.is_on_table and self.game.refusal(MayMove(own))
            return barred or "None of them can move."
        return None if self.plans_for(value) else "None of them can get any nearer to there."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        fresh = [unit for unit in self.able if not self.game.unit(unit).has(Moved)]
        if random is not None and fresh:
            first = Walker(self.game, self.game.unit(fresh.pop(random.randrange(len(fresh)))))
            others = [unit for unit in fresh if random.random() < JOINS_A_RANDOM_GROUP]
            party = Party((first.unit.id, *others), random_goal(first, random))
            if any(plan.cost >= WORTH_MOVING * first.pace for plan in self.plans_for(party)):
                yield party

    def preview(self, value: Party) -> Preview:
        plans = self.plans_for(value)
        running, risks = sum(plan.runs for plan in plans), risks_on(self.game, plans)
        staying = len(value.units) - len(plans)
        text = counted(len(plans), "model") + f" · {running} running" * bool(running)
        return Preview(
            text + f" · {staying} staying" * bool(staying) + risks,
            tuple(Line(plan.way, "legal", dashed=True) for plan in plans),
            "accent" if risks or running else "legal",
            tuple(plan.ghost for plan in plans),
        )
