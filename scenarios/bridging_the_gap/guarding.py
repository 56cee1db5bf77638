"""Advice for those who hold the far bank: meet each crossing with its share of the force."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from engine.api import Game, Goal, Goals, Module, Point
from engine.api.skirmish import Crews, disc_of, has_fallen

from .reckoning import Crossing, Reckoning, reckoning_of, run_of
from .timber import builder

guarding = Module("guarding")

AT_A_SPAN, AT_A_BANK, IN_THE_OPEN = 1.3, 2.5, 2.0
"""How near to his post a guard must stand."""
A_PARTY = 6.0
"""Those who are over, and this near to one another, are headed off together."""
OVER_ALREADY = 2
"""How much more those matter than those who have yet to cross."""


def _at_the_crossings(reckoning: Reckoning) -> Iterator[Goal]:
    expected: dict[Crossing, float] = defaultdict(float)
    for unit in reckoning.waiting:
        if not unit.has(Crews) and (crossing := reckoning.choice(unit)):
            expected[crossing] += unit.points * crossing.chance
    for crossing, points in expected.items():
        is_laid = crossing.kind != "ford" and crossing.meet_at is None
        yield Goal(crossing.far, AT_A_SPAN if is_laid else AT_A_BANK, points)


def _in_the_way(reckoning: Reckoning) -> list[Goal]:
    """Where each party that is over will be after half its next run."""
    table, waiting = reckoning.game.table, {unit.id for unit in reckoning.waiting}
    goals: list[Goal] = []
    for unit in (u for u in reckoning.men if u.id not in waiting and not has_fallen(u)):
        x, y = disc_of(unit).centre.towards(reckoning.ahead, run_of(unit) / 2)
        at = Point(min(max(x, 1), table.width - 1), min(max(y, 1), table.depth - 1))
        party = next((goal for goal in goals if goal.at.distance(at) <= A_PARTY), None)
        if party is None:
            goals.append(Goal(at, IN_THE_OPEN, OVER_ALREADY * unit.points))
        else:
            goals[goals.index(party)] = replace(
                party, worth=party.worth + OVER_ALREADY * unit.points
            )
    return goals


@guarding.adjusts(Goals)
def cover_the_crossings(game: Game, goals: Goals) -> Goals:
    if goals.side == builder(game):
        return goals
    reckoning = reckoning_of(game)
    posts = [*_at_the_crossings(reckoning), *_in_the_way(reckoning)] if game.state.turn else []
    return replace(goals, goals=(*goals.goals, *posts))
