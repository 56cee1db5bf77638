"""Work parties, and the turns that it takes them to fell a log or lash a bridge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.api import (
    MOVES,
    Card,
    Game,
    Memory,
    Module,
    Note,
    Order,
    Party,
    Pick,
    Point,
    Pose,
    Preview,
    Prop,
    Props,
    Shape,
    Status,
    Terrain,
    Unit,
    counted,
    inches,
    spiral,
)
from engine.api.skirmish import END_OF_TURN, Charged, HasShot, HitByMissile, Moved

from .lifting import shoulder
from .timber import (
    KINDS,
    LOAD_LENGTH,
    Bearing,
    KindId,
    Piece,
    Working,
    builder,
    chained_to,
    members,
    river_of,
    set_load,
    unfit,
)

felling = Module("felling")

DIE = 0.9
"""Inches across."""
LEEWAY = 0.05


class Job(NamedTuple):
    number: int
    kind: KindId
    wood: int
    """Its place among the table's woods."""
    begun: int
    """The turn."""
    die: Point
    """Where the die lies."""
    worked: int = 0
    """The turns that the die shows."""


class Jobs(Memory, of=felling):
    open: tuple[Job, ...] = ()
    ever_begun: int = 0


class Disturbed(Status, of=felling):
    """It has been hit by a missile since its last work phase."""


def build_time(kind: KindId, workers: int) -> int:
    """Each worker after the first takes a turn off, down to one."""
    return max(1, KINDS[kind].turns - (workers - 1))


def _jobs(game: Game) -> Jobs:
    return game.recall(Jobs) or Jobs()


def _set_job(game: Game, number: int, job: Job | None) -> None:
    jobs = _jobs(game)
    others = tuple(other for other in jobs.open if other.number != number)
    game.remember(Jobs(others if job is None else (*others, job), max(jobs.ever_begun, number)))


def _woods(game: Game) -> list[Shape]:
    return [wood.shape for wood in game.table.of(Terrain.WOOD)]


def _workers(game: Game, job: Job) -> list[Unit]:
    return [
        unit for unit in game.units(builder(game)) if unit.status(Working) == Working(job.number)
    ]


def _idleness(game: Game, unit: Unit, starting: bool) -> tuple[str, str] | None:
    """The rule by which a model is not labour this turn, and the reason."""
    moved = unit.status(Moved)
    allowed = unit.troop.profile.movement / (
        2 if game.option("start_move", "half") == "half" else 1
    )
    if reason := unfit(game, unit) or (
        unit.has(Disturbed) and f"{unit.name} was hit by a missile."
    ):
        return "gap.disturbed", reason
    if unit.has(HasShot):
        return "gap.stay-put", f"{unit.name} has shot."
    if unit.has(Charged) or (moved is not None and moved.ran):
        return (
            "gap.start-work" if starting else "gap.stay-put",
            f"{unit.name} has marched or charged.",
        )
    if moved is not None and not starting:
        return "gap.stay-put", f"{unit.name} has moved."
    if moved is not None and moved.spent > allowed + LEEWAY:
        return "gap.start-work", f"{unit.name} has moved more than {inches(allowed)}."
    return None


def _labour(game: Game, job: Job, workers: Sequence[Unit]) -> Sequence[Unit]:
    able = (unit for unit in workers if _idleness(game, unit, job.begun == game.state.turn) is None)
    return chained_to(_woods(game)[job.wood], 0, able)


def _forecast(job: Job, labour: int) -> str:
    if not labour:
        return "no work this turn"
    turns = max(1, build_time(job.kind, labour) - job.worked)
    return f"{counted(labour, 'worker')}: {'ready this turn' if turns == 1 else f'{turns} turns'}"


class StartWork(Pick):
    """Ruling: a model that starts a new job leaves his old one."""

    def __init__(self, game: Game, kind: KindId) -> None:
        self.game, self.kind = game, kind

    def job_for(self, party: Party) -> Job | None:
        game, workers = self.game, members(self.game, party)
        for index, wood in enumerate(_woods(game)):
            if workers and len(chained_to(wood, 0, workers)) == len(party.units):
                return Job(
                    _jobs(game).ever_begun + 1, self.kind, index, game.state.turn, workers[0].centre
                )
        return None

    def check(self, value: Party) -> str | None:
        workers = members(self.game, value)
        if len(workers) < len(value.units):
            return "Select only your own models."
        for unit in workers:
            if (idleness := _idleness(self.game, unit, starting=True)) is not None:
                return idleness[1]
            if unit.has(Bearing):
                return f"{unit.name} is carrying."
        if not any(unit.outline.touches(wood) for unit in workers for wood in _woods(self.game)):
            return "One of them must touch a wood."
        return (
            'They must form a chain, with gaps of at most 1".'
            if self.job_for(value) is None
            else None
        )

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        game, woods = self.game, _woods(self.game)
        free = [
            u
            for u in game.units(builder(game))
            if not u.has(Working, Bearing) and not _idleness(game, u, True)
        ]
        for wood in woods if random is None else random.sample(woods, len(woods)):
            if chain := chained_to(wood, 0, free):
                yield Party(tuple(unit.id for unit in chain))

    def preview(self, value: Party) -> Preview:
        job = self.job_for(value)
        return Preview("" if job is None else _forecast(job, len(value.units)))


class JoinWork(Pick):
    def __init__(self, game: Game) -> None:
        self.game = game

    def _together(self, job: Job, party: Party) -> list[Unit]:
        return [unit for unit in _workers(self.game, job) if unit.id not in party.units] + members(
            self.game, party
        )

    def job_for(self, party: Party) -> Job | None:
        for job in _jobs(self.game).open:
            chain = [
                unit.id
                for unit in chained_to(_woods(self.game)[job.wood], 0, self._together(job, party))
            ]
            is_news = any(
                unit.status(Working) != Working(job.number) for unit in members(self.game, party)
            )
            if is_news and all(unit in chain for unit in party.units):
                return job
        return None

    def check(self, value: Party) -> str | None:
        for unit in members(self.game, value):
            if reason := unfit(self.game, unit) or (
                unit.has(Bearing) and f"{unit.name} is carrying."
            ):
                return reason
        return (
            "They must be new to a job, and in a chain with its wood."
            if self.job_for(value) is None
            else None
        )

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        idle = [
            unit for unit in self.game.units(builder(self.game)) if not unit.has(Working, Bearing)
        ]
        for unit in idle if random is None else random.sample(idle, min(4, len(idle))):
            yield Party((unit.id,))

    def preview(self, value: Party) -> Preview:
        job = self.job_for(value)
        return Preview(
            ""
            if job is None
            else _forecast(job, len(_labour(self.game, job, self._together(job, value))))
        )


@felling.commands(MOVES)
def work_orders(game: Game) -> Iterator[Order]:
    if game.state.side != builder(game):
        return
    hint = "Quick to make and to carry, but tricky to cross, and only for small bases."
    yield Order(
        "fell",
        "Fell a log",
        StartWork(game, "log"),
        hint=hint,
        weight=6,
        step=start_work,
        args=("log",),
    )
    hint = "Slow to make and heavy, but safe for anyone."
    ask = StartWork(game, "bridge")
    yield Order(
        "lash", "Lash a bridge", ask, hint=hint, weight=6, step=start_work, args=("bridge",)
    )
    if _jobs(game).open:
        hint = "A model that has moved starts to count next turn."
        yield Order("join-work", "Join the work", JoinWork(game), hint=hint, step=join_work)


def _spot_for_the_die(game: Game, workers: Sequence[Unit]) -> Point:
    start = min(workers, key=lambda unit: unit.outline.gap(river_of(game))).centre
    taken = [*(unit.outline for unit in game.units()), *_woods(game)]
    free = (s for s in spiral(start, 6) if all(Shape.spot(s).gap(shape) > DIE for shape in taken))
    return next((spot for spot in free if game.table.holds(Shape.disc(spot, DIE))), start)


@felling.step
async def start_work(game: Game, kind: KindId, party: Party) -> None:
    if (job := StartWork(game, kind).job_for(party)) is None:
        return
    workers = members(game, party)
    for unit in workers:
        game.mark(unit.id, Working(job.number))
    for old in _jobs(game).open:
        if not old.worked and not _workers(game, old):
            _set_job(game, old.number, None)
    _set_job(game, job.number, job._replace(die=_spot_for_the_die(game, workers)))
    text = f"Work begins on a {kind}"
    game.record("gap.work-party", text, about=builder(game), detail=_forecast(job, len(workers)))


@felling.step
async def join_work(game: Game, party: Party) -> None:
    if (job := JoinWork(game).job_for(party)) is not None:
        for unit_id in party.units:
            game.mark(unit_id, Working(job.number))
        text = f"The party at the {job.kind} grows to {len(_workers(game, job))}"
        game.record("gap.work-party", text, about=builder(game))


@felling.on(HitByMissile)
async def put_off_work(game: Game, hit: HitByMissile) -> None:
    if game.unit(hit.unit).side == builder(game):
        game.mark(hit.unit, Disturbed())


@felling.during(END_OF_TURN)
async def count_the_work(game: Game) -> None:
    if game.state.side != builder(game):
        return
    for job in _jobs(game).open:
        _work_on(game, job)
    for unit in game.units(builder(game)):
        if unit.has(Disturbed):
            game.unmark(unit.id, Disturbed)


def _work_on(game: Game, job: Job) -> None:
    """Ruling: a worker who walks out of the chain has left the job, which waits for others."""
    workers = _workers(game, job)
    labour, chain = _labour(game, job, workers), chained_to(_woods(game)[job.wood], 0, workers)
    for unit in workers:
        if unit not in chain and unit.has(Moved):
            game.unmark(unit.id, Working)
        elif (idleness := _idleness(game, unit, job.begun == game.state.turn)) is not None:
            game.record(
                idleness[0], f"{unit.name} does no work this turn", about=unit, detail=idleness[1]
            )
    if not labour:
        return
    job, needed = job._replace(worked=job.worked + 1), build_time(job.kind, len(labour))
    detail = f"{counted(len(labour), 'worker')}, {counted(needed, 'turn')} in all"
    if job.worked < needed:
        _set_job(game, job.number, job)
        game.record(
            "gap.build-time",
            f"The die at the {job.kind} goes up to {job.worked}",
            about=builder(game),
            detail=detail,
        )
        return
    _set_job(game, job.number, None)
    for unit in workers:
        game.unmark(unit.id, Working)
    middle = Shape.union(unit.outline for unit in labour).centre
    facing = middle.bearing(Shape.spot(middle).nearest(river_of(game))[1])
    load = Piece(job.number, job.kind, Pose(*middle, facing % 360).stepped(0, LOAD_LENGTH / 2))
    while not game.table.holds(load.shape) and load.pose.position.distance(middle) < LOAD_LENGTH:
        load = load._replace(pose=load.pose.stepped(0, 0.25))
    set_load(game, load.number, load)
    game.record("gap.build-time", f"The {job.kind} is ready", about=builder(game), detail=detail)
    game.then(shoulder, load.number, Party(tuple(unit.id for unit in labour)))


@felling.adjusts(Props)
def the_work_die(game: Game, table: Props) -> Props:
    dice = []
    for job in _jobs(game).open:
        workers = len(chained_to(_woods(game)[job.wood], 0, _workers(game, job)))
        time = (
            f"{job.worked} of {counted(build_time(job.kind, workers), 'turn')}"
            if workers
            else "abandoned"
        )
        caption = f"{job.kind.capitalize()}: {time}"
        dice.append(
            Prop("die", Pose(*job.die, 90).stepped(0, DIE / 2), DIE, DIE, caption, job.worked)
        )
    return replace(table, props=(*table.props, *dice))


@felling.adjusts(Card)
def say_if_he_is_idle(game: Game, card: Card) -> Card:
    job = next(
        (j for j in _jobs(game).open if card.unit.status(Working) == Working(j.number)), None
    )
    if job is None or not card.unit.is_on_table:
        return card
    idleness = _idleness(game, card.unit, job.begun == game.state.turn)
    note = Note(f"Working on a {job.kind}. If he moves or shoots, he is not labour that turn.")
    return replace(
        card,
        notes=(
            note if idleness is None else Note(f"Not labour: {idleness[1]}", "illegal"),
            *card.notes,
        ),
    )
