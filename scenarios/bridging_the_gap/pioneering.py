"""Advice for the builders: whether to fell, where to throw, and which way each model crosses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.api import (
    Advice,
    Answer,
    Decision,
    Game,
    Goal,
    Goals,
    Module,
    Party,
    Point,
    Shape,
    Unit,
    Whereabouts,
    Worth,
)
from engine.api.skirmish import (
    Crews,
    Moved,
    Walker,
    disc_of,
    is_beside,
    is_machine,
    plans_of,
    serves_a_machine,
)

from .bearers import bearers_of
from .crossing import Cross, is_too_big
from .labour import (
    build_time,
    chain_at,
    excuse_for,
    job_of,
    jobs,
    move_before_work,
    touches,
    woods,
    workers_on,
)
from .porterage import bring_up, can_carry
from .reckoning import ASHORE, Crossing, Reckoning, reckoning_of, run_of
from .timber import LEEWAY, Bearing, Piece, Working, builder, loads, spans

pioneering = Module("pioneering")

ORDERS = {"log": "fell", "bridge": "lash"}
GANG = 10
"""About as many as carry a log at a run. A force has a gang for each so many."""
AWAY_FROM_THE_FORD = 1.4
"""A gang stands this many times further along than its wood's middle, to have a clear bank."""
ALONGSIDE = 3.5
"""How far from a load those who follow it keep, to be out of its bearers' way."""
WORTH_THE_TROUBLE = 1.1
"""Timber must promise this much more than the ways that there are already."""
A_STEP = 1.0
A_HAND = 3
"""The points that a worker or a bearer is worth beyond his own."""


def _mustering(reckoning: Reckoning) -> Iterator[Goal]:
    """Gangs deploy at the woods nearest to the ford, the dearest models together.

    Machines are left out, and so stand in the middle.
    """
    game = reckoning.game
    force = [u for u in game.state.units.values() if u.side == reckoning.side and not u.has(Crews)]
    force = [u for u in force if u.whereabouts is not Whereabouts.GONE and not is_machine(u.troop)]
    force.sort(key=lambda unit: (not is_too_big(unit, "log"), -unit.points))
    middle = reckoning.river.centre
    trees = sorted(woods(game), key=lambda wood: round(wood.centre.distance(middle), 2))
    trees = trees[: max(1, len(force) // GANG)]
    for place, wood in enumerate(trees):
        gang = force[place * len(force) // len(trees) : (place + 1) * len(force) // len(trees)]
        at = reckoning.edge_of(wood, middle.between(wood.centre, AWAY_FROM_THE_FORD))
        yield Goal(at, 0, sum(unit.points for unit in gang), tuple(unit.id for unit in gang))


def _unattached(reckoning: Reckoning) -> list[Unit]:
    """Those who choose their own way. Bearers go with their load, and a crew with its machine."""
    game = reckoning.game
    return [u for u in reckoning.waiting if not u.has(Bearing) and not serves_a_machine(game, u)]


def _free_hands(reckoning: Reckoning) -> list[Unit]:
    free = _unattached(reckoning)
    return [unit for unit in free if not unit.has(Working) and can_carry(unit)]


def _worth_making(
    reckoning: Reckoning, gang: Sequence[Unit], wood: Shape, walk: float = 0
) -> list[Crossing]:
    """The best first. Those who would have to walk to the wood count on any timber."""
    rivals = reckoning.crossings if walk else reckoning.rivals(gang)
    made = {
        c: reckoning.yield_of(gang, [c, *rivals]) for c in reckoning.fresh_timber(gang, wood, walk)
    }
    without = WORTH_THE_TROUBLE * reckoning.yield_of(gang, rivals)
    return sorted((c for c in made if made[c] > without), key=lambda c: -made[c])


def _step_up(reckoning: Reckoning, gang: Sequence[Unit], wood: Shape) -> Advice:
    """The move that is allowed before work brings the timber nearer, and out of the trees."""
    if any(unit.has(Moved) for unit in gang):
        return
    game, ids = reckoning.game, tuple(unit.id for unit in gang)
    step = min(move_before_work(game, unit) for unit in gang) / 2
    party = Party(ids, disc_of(gang[0]).centre.towards(reckoning.ahead, step))
    plans = plans_of(game, party)
    in_time = (p.ghost for p in plans if p.cost <= move_before_work(game, p.unit) + LEEWAY)
    if len(chain_at(wood, in_time)) == len(gang):
        yield Answer("move-group", None, party)


def _cross(reckoning: Reckoning, span: Piece, decision: Decision) -> Advice:
    """By the order that keeps them out of the ford."""
    game, offer = reckoning.game, decision.offer(f"cross-{span.kind}")
    users = (u for u in _unattached(reckoning) if _means_to_cross(reckoning, u, span))
    walkers = [Walker(game, unit) for unit in users]
    ids = tuple(w.unit.id for w in walkers if w.inches_left >= A_STEP and not w.immobility)
    if ids and offer is not None and isinstance(offer.ask, Cross):
        plans = offer.ask.plans_for(Party(ids))
        if any(plan.cost >= A_STEP for plan in plans):
            yield offer.answer(Party(ids))


def _means_to_cross(reckoning: Reckoning, unit: Unit, span: Piece) -> bool:
    choice = reckoning.choice(unit)
    if choice is None or unit.has(Working):
        return False
    return choice.number == span.number and not choice.is_barred


def _start_work(reckoning: Reckoning, decision: Decision) -> Advice:
    game, hands = reckoning.game, _free_hands(reckoning)
    for wood in woods(game):
        if not any(touches(unit, wood) for unit in hands):
            continue
        gang = chain_at(wood, [u for u in hands if excuse_for(game, u, starting=True) is None])
        party = Party(tuple(unit.id for unit in gang))
        for crossing in _worth_making(reckoning, gang, wood) if gang else ():
            yield from _step_up(reckoning, gang, wood)
            yield Answer(ORDERS[crossing.kind], None, party)
    if jobs(game).open and decision.offer("join-work"):
        for unit in (unit for unit in hands if not unit.has(Moved)):
            choice = reckoning.choice(unit)
            if choice and any(job.number == choice.number for job in jobs(game).open):
                yield Answer("join-work", None, Party((unit.id,)))


def _lie_low(reckoning: Reckoning) -> Advice:
    """Workers hide from shooters, unless they will be carrying by the time that those shoot."""
    game = reckoning.game
    for job in jobs(game).open:
        gang = workers_on(game, job)
        is_long = job.worked + 1 < build_time(job.kind, len(gang))
        is_shot_at = is_long and gang and reckoning.fire
        if is_shot_at and _is_worth_finishing(reckoning, job.number):
            yield Answer("hide", None, Party(tuple(unit.id for unit in gang)))


@pioneering.advises("skirmish.move")
def fell_carry_and_throw(game: Game, decision: Decision) -> Advice:
    if decision.side == builder(game):
        reckoning = reckoning_of(game)
        for load in loads(game):
            yield from bring_up(reckoning, load, decision)
        yield from _start_work(reckoning, decision)
        yield from _lie_low(reckoning)
        for span in spans(game):
            yield from _cross(reckoning, span, decision)
            yield None


def _back_to_the_woods(reckoning: Reckoning) -> Goal | None:
    """With no timber made or in the making, the wood that is worth the walk, if any is."""
    game, gang = reckoning.game, _free_hands(reckoning)
    if not gang or not woods(game) or any(c.kind != "ford" for c in reckoning.crossings):
        return None
    spots = [disc_of(unit).centre for unit in gang]
    middle = Shape.spot(Point(*(sum(axis) / len(spots) for axis in zip(*spots, strict=True))))
    wood = min(woods(game), key=middle.gap)
    walk = 1 + int(middle.gap(wood) / min(map(run_of, gang)))
    if not _worth_making(reckoning, gang[: 2 * GANG], wood, walk):
        return None
    edge = wood.nearest(middle)[0]
    return Goal(edge.towards(edge.bearing(wood.centre), 1), 1, 0, tuple(unit.id for unit in gang))


def _goal_for(reckoning: Reckoning, unit: Unit) -> Goal | None:
    """None if he stays at his work, or can find his own way over."""
    game, crossing = reckoning.game, reckoning.choice(unit)
    job, here = job_of(game, unit), disc_of(unit).centre
    if crossing is None or (job is not None and _is_worth_finishing(reckoning, job.number)):
        return None
    if crossing.meet_at is not None:
        if not any(
            bearers_of(game, load) for load in loads(game) if load.number == crossing.number
        ):
            return Goal(crossing.meet_at, 1.5, 0, (unit.id,))
        sides = (
            crossing.meet_at.towards(reckoning.ahead + turn, ALONGSIDE) for turn in (110, -110)
        )
        return Goal(min(sides, key=here.distance), 2, 0, (unit.id,))
    if crossing.kind != "ford":
        return Goal(crossing.near, 2 if game.table.land.holds(here) else 6, 0, (unit.id,))
    if job or any(not is_too_big(unit, span.kind) for span in spans(game)):
        return Goal(crossing.far.towards(reckoning.ahead, -2 * ASHORE), 0, unit.points, (unit.id,))
    return None


def _is_worth_finishing(reckoning: Reckoning, number: int) -> bool:
    """A job that is begun this turn, or whose gang has no better way."""
    game = reckoning.game
    if any(job.number == number and job.begun == game.state.turn for job in jobs(game).open):
        return True
    gang = [unit for unit in reckoning.waiting if unit.status(Working) == Working(number)]
    others = [crossing for crossing in reckoning.rivals(gang) if crossing.number != number]
    own = [crossing for crossing in reckoning.crossings if crossing.number == number]
    return reckoning.yield_of(gang, own + others) > reckoning.yield_of(gang, others)


@pioneering.adjusts(Goals)
def ways_to_the_far_bank(game: Game, goals: Goals) -> Goals:
    """Only for those who need steering. The scenario says where the rest are bound."""
    if goals.side != builder(game):
        return goals
    reckoning = reckoning_of(game)
    if not game.state.turn:
        steered = list(_mustering(reckoning))
    elif wood := _back_to_the_woods(reckoning):
        steered = [wood]
    else:
        free = _unattached(reckoning)
        steered = [goal for unit in free if (goal := _goal_for(reckoning, unit))]
    return replace(goals, goals=(*steered, *goals.goals))


@pioneering.adjusts(Worth)
def hands_and_guards(game: Game, worth: Worth) -> Worth:
    """A bearer slows all his team by falling, and a guard on a span holds up all who wait."""
    unit = worth.unit
    if unit.side == builder(game):
        return Worth(unit, worth.points + A_HAND * unit.has(Bearing, Working))
    if not any(is_beside(unit, span.shape, 1) for span in spans(game)):
        return worth
    reckoning = reckoning_of(game)
    held_up = sum(each.points for each in reckoning.waiting) * (1 - reckoning.patience)
    return Worth(unit, worth.points + held_up)
