"""The orders that put a party to work: fell a log, lash a bridge, join in, and keep at it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.api import (
    MOVES,
    Game,
    Module,
    Order,
    Party,
    Pick,
    Point,
    Preview,
    Shape,
    Unit,
    counted,
    inches,
    spiral,
)
from engine.api.skirmish import Briefing, Halted, is_beside

from .labour import (
    CHAIN,
    Job,
    chain_at,
    excuse_for,
    forecast,
    jobs,
    labour_on,
    set_job,
    touches,
    woods,
    workers_on,
)
from .timber import Bearing, KindId, Working, builder, loads, members, river_of, spans, unfit
from .work_phase import DIE, give_up_untouched_jobs

felling = Module("felling")

RULE = "gap.work-party"
NOT_YOURS = "Select only your own models."
NEAR_A_WOOD = 3.0
"""A model this near is shown the orders to work, and why it cannot yet be given them."""


def _party(units: Sequence[Unit]) -> Party:
    return Party(tuple(unit.id for unit in units))


def _unemployed(game: Game) -> list[Unit]:
    return [unit for unit in game.units(builder(game)) if not unit.has(Working, Bearing)]


def _hands_full(unit: Unit) -> str | None:
    return f"{unit.name} is carrying." if unit.has(Bearing) else None


def _by_a_wood(game: Game, units: Sequence[Unit]) -> list[Unit]:
    free, trees = (unit for unit in units if not unit.has(Bearing)), woods(game)
    return [u for u in free if any(is_beside(u, wood, NEAR_A_WOOD) for wood in trees)]


class StartWork(Pick):
    """Ruling: a model that starts a new job leaves his old one."""

    def __init__(self, game: Game, kind: KindId) -> None:
        self.game, self.kind = game, kind

    def job_for(self, party: Party) -> Job | None:
        game, workers = self.game, members(self.game, party)
        for index, wood in enumerate(woods(game)):
            if len(chain_at(wood, workers)) == len(party.units):
                number = jobs(game).ever_begun + 1
                return Job(number, self.kind, index, game.state.turn, workers[0].centre)
        return None

    def concerns(self, value: Party) -> bool:
        return bool(_by_a_wood(self.game, members(self.game, value)))

    def check(self, value: Party) -> str | None:
        game, workers = self.game, members(self.game, value)
        if len(workers) < len(value.units):
            return NOT_YOURS
        for unit in workers:
            excuse = excuse_for(game, unit, starting=True)
            if reason := _hands_full(unit) or (excuse and excuse.reason):
                return reason
        if not any(touches(unit, wood) for unit in workers for wood in woods(game)):
            return "One of them must touch a wood."
        if self.job_for(value) is None:
            return f"They must form a chain, with gaps of at most {inches(CHAIN)}."
        return None

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        """All who are free at a wood. A random player leaves some out about half the time."""
        game = self.game
        free = [unit for unit in _unemployed(game) if not excuse_for(game, unit, starting=True)]
        chains = [chain for wood in woods(game) if (chain := chain_at(wood, free))]
        if random is not None:
            random.shuffle(chains)
            chains = [chain[: random.randint(1, 2 * len(chain))] for chain in chains]
        yield from map(_party, chains)

    def preview(self, value: Party) -> Preview:
        job = self.job_for(value)
        return Preview() if job is None else Preview(forecast(job, len(value.units)))


class JoinWork(Pick):
    """Ruling: they take up the nearest job that they can reach."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def _together(self, job: Job, party: Party) -> list[Unit]:
        there = [unit for unit in workers_on(self.game, job) if unit.id not in party.units]
        return there + members(self.game, party)

    def job_for(self, party: Party) -> Job | None:
        game, joining = self.game, members(self.game, party)

        def is_in_reach(job: Job) -> bool:
            chain = chain_at(woods(game)[job.wood], self._together(job, party))
            return all(unit in chain for unit in joining)

        def is_news(job: Job) -> bool:
            return any(unit.status(Working) != Working(job.number) for unit in joining)

        return min(
            (job for job in jobs(game).open if is_news(job) and is_in_reach(job)),
            key=lambda job: min(unit.centre.distance(job.die) for unit in joining),
            default=None,
        )

    def concerns(self, value: Party) -> bool:
        near = _by_a_wood(self.game, members(self.game, value))
        return self.job_for(value) is not None or any(not unit.has(Working) for unit in near)

    def check(self, value: Party) -> str | None:
        joining = members(self.game, value)
        if len(joining) < len(value.units):
            return NOT_YOURS
        for unit in joining:
            if reason := unfit(self.game, unit) or _hands_full(unit):
                return reason
        if self.job_for(value) is not None:
            return None
        if all(unit.has(Working) for unit in joining):
            return "They are at work already."
        return f"They must be in a chain with a job's wood, with gaps of at most {inches(CHAIN)}."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        idle = _unemployed(self.game)
        for unit in idle if random is None else random.sample(idle, len(idle)):
            yield _party([unit])

    def preview(self, value: Party) -> Preview:
        if (job := self.job_for(value)) is None:
            return Preview()
        return Preview(forecast(job, len(labour_on(self.game, job, self._together(job, value)))))


class KeepWorking(Pick):
    """The workers among those selected stay put for the turn, whoever else is dragged away."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.free_to_go = [
            unit
            for job in jobs(game).open
            for unit in labour_on(game, job, workers_on(game, job))
            if not unit.has(Halted)
        ]

    def stayers(self, party: Party) -> list[Unit]:
        return [unit for unit in self.free_to_go if unit.id in party.units]

    def concerns(self, value: Party) -> bool:
        return bool(self.stayers(value))

    def check(self, value: Party) -> str | None:
        return None if self.stayers(value) else "None of them is a worker who might move."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        if self.free_to_go:
            yield _party(self.free_to_go)

    def preview(self, value: Party) -> Preview:
        return Preview(f"{counted(len(self.stayers(value)), 'worker')} will stay put")


@felling.commands(MOVES)
def work_orders(game: Game) -> Iterator[Order]:
    if game.state.side != builder(game):
        return
    hint = "Quick to make and to carry, but tricky to cross, and only for small bases."
    ask = StartWork(game, "log")
    yield Order("fell", "Fell a log", ask, hint=hint, weight=50, step=start_work, args=("log",))
    hint = "Slow to make and heavy, but safe for anyone."
    ask = StartWork(game, "bridge")
    yield Order(
        "lash", "Lash a bridge", ask, hint=hint, weight=50, step=start_work, args=("bridge",)
    )
    if jobs(game).open:
        hint = "After a job's first turn, a model that has moved starts to count next turn."
        yield Order("join-work", "Join the work", JoinWork(game), hint=hint, weight=5, step=join)
        hint = "They cannot be moved this turn, even as part of a group."
        yield Order("stay", "Keep working", KeepWorking(game), hint=hint, weight=150, step=stay)


@felling.adjusts(Briefing)
def suggest_work(game: Game, briefing: Briefing) -> Briefing:
    if briefing.side != builder(game):
        return briefing
    workers = tuple(unit.id for unit in game.units(briefing.side) if unit.has(Working))
    briefing = replace(briefing, busy=(*briefing.busy, *workers))
    if workers or loads(game) or spans(game) or not _by_a_wood(game, _unemployed(game)):
        return briefing
    return replace(briefing, prompt="Move, or select models at a wood to fell trees.")


def _spot_for_the_die(game: Game, workers: Sequence[Unit]) -> Point:
    river = river_of(game)
    start = min(workers, key=lambda unit: unit.outline.gap(river)).centre
    taken = [unit.outline for unit in game.units()] + woods(game)
    taken += [Shape.spot(job.die) for job in jobs(game).open]
    spots = ((spot, Shape.spot(spot)) for spot in spiral(start, 6))
    free = (s for s, at in spots if not any(at.is_near(t, DIE) and at.gap(t) <= DIE for t in taken))
    return next((spot for spot in free if game.table.holds(Shape.disc(spot, DIE))), start)


@felling.step
async def start_work(game: Game, kind: KindId, party: Party) -> None:
    if (job := StartWork(game, kind).job_for(party)) is None:
        return
    workers = members(game, party)
    for unit in workers:
        game.mark(unit.id, Working(job.number))
    give_up_untouched_jobs(game)
    set_job(game, job.number, job._replace(die=_spot_for_the_die(game, workers)))
    detail = forecast(job, len(workers))
    game.record(RULE, f"Work begins on a {kind}", about=builder(game), detail=detail)


@felling.step
async def join(game: Game, party: Party) -> None:
    if (job := JoinWork(game).job_for(party)) is not None:
        for unit_id in party.units:
            game.mark(unit_id, Working(job.number))
        give_up_untouched_jobs(game)
        text = f"The party at the {job.kind} grows to {len(workers_on(game, job))}"
        game.record(RULE, text, about=builder(game))


@felling.step
async def stay(game: Game, party: Party) -> None:
    stayers = KeepWorking(game).stayers(party)
    for unit in stayers:
        game.mark(unit.id, Halted("It is staying at its work this turn."))
    text = f"{counted(len(stayers), 'worker stays', 'workers stay')} at the job"
    game.record("gap.stay-put", text, about=builder(game))
