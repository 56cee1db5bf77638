"""The last phase of the builders' turn, when work is counted, and the die that keeps the count."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api import (
    Ambience,
    Caption,
    Card,
    Event,
    Game,
    Module,
    Note,
    Party,
    Pose,
    Prop,
    Props,
    Unit,
    counted,
    spiral,
)
from engine.api.skirmish import END_OF_TURN, Moved

from .labour import (
    Disturbed,
    Excuse,
    Job,
    build_time,
    chain_at,
    excuse_for,
    job_of,
    jobs,
    labour_on,
    set_job,
    touches,
    woods,
    workers_on,
)
from .lifting import lift_at_once
from .timber import LOAD_LENGTH, Piece, Working, builder, no_room_for, river_of, set_load

work_phase = Module("work_phase")

RULE = "gap.build-time"
DIE = 0.9
"""Inches across."""


class WorkFinished(Event, of=work_phase):
    made: str


@work_phase.during(END_OF_TURN)
async def count_the_work(game: Game) -> None:
    if game.state.side != builder(game):
        return
    for job in jobs(game).open:
        _call_the_roll(game, job)
        if labour := labour_on(game, job, workers_on(game, job)):
            _turn_the_die(game, job, labour)
    give_up_untouched_jobs(game)
    for unit in game.units(builder(game)):
        if unit.has(Disturbed):
            game.unmark(unit.id, Disturbed)


def _idleness(game: Game, job: Job, unit: Unit) -> Excuse | None:
    if excuse := excuse_for(game, unit, starting=job.begun == game.state.turn):
        return excuse
    if unit not in labour_on(game, job, workers_on(game, job)):
        return Excuse("gap.work-party", f"{unit.name} is cut off from the chain.")
    return None


def _call_the_roll(game: Game, job: Job) -> None:
    """Ruling: a worker who walks out of the chain has left the job."""
    workers = workers_on(game, job)
    chain = chain_at(woods(game)[job.wood], workers)
    for unit in workers:
        if unit not in chain and unit.has(Moved):
            game.unmark(unit.id, Working)
            game.record("gap.stay-put", f"{unit.name} has left the job", about=unit)
        elif excuse := _idleness(game, job, unit):
            text = f"{unit.name} does no work this turn"
            game.record(excuse.rule, text, about=unit, detail=excuse.reason)


def _turn_the_die(game: Game, job: Job, labour: Sequence[Unit]) -> None:
    worked, needed = job.worked + 1, build_time(job.kind, len(labour))
    detail = f"{counted(len(labour), 'worker')}, {counted(needed, 'turn')} in all"
    if worked < needed:
        set_job(game, job.number, job._replace(worked=worked))
        text = f"The die at the {job.kind} goes up to {worked}"
        game.record(RULE, text, about=builder(game), detail=detail)
        return
    for unit in workers_on(game, job):
        game.unmark(unit.id, Working)
    set_job(game, job.number, None)
    set_load(game, job.number, _finished(game, job, labour))
    text = f"The {job.kind} is ready"
    game.record(RULE, text, WorkFinished(job.kind), about=builder(game), detail=detail)
    game.then(lift_at_once, job.number, Party(tuple(unit.id for unit in labour)))


def _finished(game: Game, job: Job, labour: Sequence[Unit]) -> Piece:
    """Ruling: it lies at the wood, by the worker there who is nearest the river."""
    river, wood = river_of(game), woods(game)[job.wood]
    feller = min((u for u in labour if touches(u, wood)), key=lambda u: u.outline.gap(river))
    here, bank = feller.outline.nearest(river)
    facing = here.bearing(bank) % 360
    places = [
        Piece(job.number, job.kind, Pose(*spot, facing).stepped(0, LOAD_LENGTH / 2))
        for spot in spiral(feller.centre, LOAD_LENGTH)
    ]
    return next((load for load in places if not no_room_for(game, load)), places[0])


def give_up_untouched_jobs(game: Game) -> None:
    """Ruling: a half-finished job waits for others, but one with nothing done is forgotten."""
    for job in jobs(game).open:
        if not job.worked and not workers_on(game, job):
            set_job(game, job.number, None)


@work_phase.adjusts(Props)
def the_work_dice(game: Game, table: Props) -> Props:
    dice = (
        Prop("die", Pose(*job.die, 90).stepped(0, DIE / 2), DIE, DIE, _state(game, job), job.worked)
        for job in jobs(game).open
        if job.worked
    )
    return replace(table, props=(*table.props, *dice))


@work_phase.adjusts(Ambience)
def jobs_with_no_die_yet(game: Game, ambience: Ambience) -> Ambience:
    begun = (Caption(job.die, _state(game, job)) for job in jobs(game).open if not job.worked)
    return replace(ambience, marks=(*ambience.marks, *begun))


def _state(game: Game, job: Job) -> str:
    time = "abandoned"
    if party := chain_at(woods(game)[job.wood], workers_on(game, job)):
        needed = max(build_time(job.kind, len(party)), job.worked + 1)
        time = f"{job.worked} of {counted(needed, 'turn')}"
    return f"{job.kind.capitalize()}: {time}"


@work_phase.adjusts(Card)
def say_if_he_is_idle(game: Game, card: Card) -> Card:
    if (job := job_of(game, card.unit)) is None or not card.unit.is_on_table:
        return card
    note = Note(f"Working on a {job.kind}. He does no work in a turn when he moves or shoots.")
    if excuse := _idleness(game, job, card.unit):
        note = Note(f"No work this turn: {excuse.reason}", "illegal")
    return replace(card, notes=(note, *card.notes))
