"""Working out where a dragged group would get to."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from engine.core.asks import Lead, Party, Preview
from engine.core.game import Game
from engine.core.marks import Line
from engine.core.orders import counted
from engine.rules.skirmish.ground import disc_of, pose_at
from engine.rules.skirmish.plans import WORTH_MOVING, forewarned, random_goal
from engine.rules.skirmish.queries import MayMove
from engine.rules.skirmish.status import Moved
from engine.rules.skirmish.walker import LEEWAY, Plan, Walker
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.ways import Way

JOINS_A_RANDOM_GROUP = 0.7
ALONG_AN_EXIT: tuple[Inches, ...] = (0, 1.5, -1.5, 3, -3)
"""How far to either side a model tries, if an enemy keeps it from the nearest way out."""


def plan_together(
    game: Game, choices: Sequence[tuple[Walker, Sequence[Way]]], to_go: Callable[[Point], float]
) -> list[Plan]:
    """Each takes whichever of its ways leaves it least `to_go`, short of any who stand there.

    Those who get furthest go first, and leave room for the rest.
    """
    standing, plans = {unit.id: unit for unit in game.units()}, []
    able = (choice for choice in choices if choice[1])
    for walker, ways in sorted(able, key=lambda choice: min(to_go(w[-1]) for w in choice[1])):
        others = list(standing.values())
        free = filter(None, (walker.short_of_crowds(way, others) for way in ways))
        if (best := min(free, key=lambda way: to_go(way[-1]), default=None)) is not None:
            plans.append(walker.along(best))
            standing[walker.unit.id] = walker.unit.at(pose_at(walker.unit, best[-1]))
            if plans[-1].leaves:
                del standing[walker.unit.id]
    return plans


def preview_of(game: Game, plans: Sequence[Plan], text: str) -> Preview:
    running = sum(plan.runs for plan in plans)
    preview = Preview(
        text + f" · {running} running" * bool(running),
        tuple(Line(plan.way, "legal", dashed=True) for plan in plans),
        "accent" if running else "legal",
        tuple(plan.ghost for plan in plans),
    )
    return forewarned(game, plans, preview)


def _way_out(walker: Walker, area: Shape) -> Way:
    """To an exit, or as near to it as it gets."""
    edge = area.nearest(Shape.spot(walker.start))[0]
    outwards, ways = walker.start.bearing(edge), []
    for aside in ALONG_AN_EXIT:
        ways.append(walker.towards(edge.towards(outwards + 90, aside).towards(outwards, 1)))
        if walker.leaves_by(ways[-1]):
            return ways[-1]
        if walker.start.distance(edge) > walker.inches_left + LEEWAY:
            break
    return ways[0]


def plans_of(game: Game, party: Party) -> list[Plan]:
    """Each model makes for its own place in the group, and stops behind any that is in its way.

    If the first is dragged to an exit, all make for that exit.
    """
    return game.worked_out(_plans_of, party)


def _able(game: Game, party: Party) -> Iterator[Walker]:
    own = {unit.id: unit for unit in game.units(game.state.side)}
    walkers = (Walker(game, own[unit]) for unit in party.units if unit in own)
    return (walker for walker in walkers if walker.immobility is None)


def _plans_of(game: Game, party: Party) -> list[Plan]:
    if (first := game.state.units.get(party.units[0])) is None or party.goal is None:
        return []
    origin = disc_of(first).centre
    direction, distance = origin.bearing(party.goal), origin.distance(party.goal)
    walkers, leader = _able(game, party), Walker(game, first)
    goal = leader.going.nearest(party.goal)
    if (out := next((area for area in leader.exits if area.holds(goal)), None)) is not None:
        ways = [(walker, [_way_out(walker, out)]) for walker in walkers]
        return plan_together(game, ways, lambda end: Shape.spot(end).gap(out))
    ways = [(w, [w.towards(w.start.towards(direction, distance))]) for w in walkers]
    horizon = origin.towards(direction, game.table.width + game.table.depth)
    return plan_together(game, ways, horizon.distance)


class WalkTogether(Lead):
    def __init__(self, game: Game) -> None:
        self.game = game

    def plans_for(self, party: Party) -> list[Plan]:
        return plans_of(self.game, party)

    def check(self, value: Party) -> str | None:
        if not any(_able(self.game, value)):
            own = self.game.state.units.get(value.units[0])
            barred = own is not None and own.is_on_table and self.game.refusal(MayMove(own))
            return barred or "None of them can move."
        return None if self.plans_for(value) else "None of them can get any nearer to there."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        own = self.game.units(self.game.state.side)
        fresh = [
            unit.id
            for unit in own
            if not unit.has(Moved) and not Walker(self.game, unit).immobility
        ]
        if random is not None and fresh:
            first = Walker(self.game, self.game.unit(fresh.pop(random.randrange(len(fresh)))))
            others = [unit for unit in fresh if random.random() < JOINS_A_RANDOM_GROUP]
            party = Party((first.unit.id, *others), random_goal(first, random))
            if any(plan.cost >= WORTH_MOVING * first.pace for plan in self.plans_for(party)):
                yield party

    def preview(self, value: Party) -> Preview:
        plans = self.plans_for(value)
        staying = len(value.units) - len(plans)
        text = counted(len(plans), "model") + f" · {staying} staying" * bool(staying)
        return preview_of(self.game, plans, text)
