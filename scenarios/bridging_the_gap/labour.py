"""Who counts as labour on a job, and how long the job then takes."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.api import (
    Game,
    MayFireAtWill,
    Memory,
    Module,
    Point,
    Shape,
    Status,
    Terrain,
    Unit,
    counted,
    inches,
    movement_of,
)
from engine.api.skirmish import (
    Charged,
    Crews,
    HasShot,
    HitByMissile,
    Moved,
    crew_of,
    disc_of,
    is_beside,
)

from .timber import KINDS, LEEWAY, KindId, Working, builder, unfit

labour = Module("labour")

CHAIN = 1.0
"""The widest gap between neighbours in a party."""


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


class Jobs(Memory, of=labour):
    open: tuple[Job, ...] = ()
    ever_begun: int = 0


class Disturbed(Status, of=labour):
    """It has been hit by a missile since its last work phase."""


class Excuse(NamedTuple):
    """Why a model is not labour this turn."""

    rule: str
    reason: str


def jobs(game: Game) -> Jobs:
    return game.recall(Jobs) or Jobs()


def set_job(game: Game, number: int, job: Job | None) -> None:
    others = tuple(other for other in jobs(game).open if other.number != number)
    ever_begun = max(jobs(game).ever_begun, number)
    game.remember(Jobs(others if job is None else (*others, job), ever_begun))


def job_of(game: Game, unit: Unit) -> Job | None:
    return next((j for j in jobs(game).open if unit.status(Working) == Working(j.number)), None)


def workers_on(game: Game, job: Job) -> list[Unit]:
    return [u for u in game.units(builder(game)) if u.status(Working) == Working(job.number)]


def woods(game: Game) -> list[Shape]:
    return [wood.shape for wood in game.table.of(Terrain.WOOD)]


def build_time(kind: KindId, workers: int) -> int:
    """Each worker after the first takes a turn off, down to one."""
    return max(1, KINDS[kind].turns - (workers - 1))


def forecast(job: Job, workers: int) -> str:
    if not workers:
        return "no work this turn"
    turns = max(1, build_time(job.kind, workers) - job.worked)
    return f"{counted(workers, 'worker')}: {'ready this turn' if turns == 1 else f'{turns} turns'}"


def touches(unit: Unit, wood: Shape) -> bool:
    centre, radius = disc_of(unit)
    return is_beside(unit, wood, 2 * LEEWAY) and Shape.spot(centre).is_within(radius + LEEWAY, wood)


def chain_at(wood: Shape, models: Iterable[Unit]) -> list[Unit]:
    """The longest chain that begins with a model touching the wood, and has gaps of an inch."""
    loose, longest = {unit.id: unit for unit in models}, list[Unit]()
    while first := next((unit for unit in loose.values() if touches(unit, wood)), None):
        chain = [loose.pop(first.id)]
        for link in chain:
            near = [u for u in loose.values() if disc_of(u).gap(disc_of(link)) <= CHAIN + LEEWAY]
            chain += [loose.pop(unit.id) for unit in near]
        longest = max(longest, chain, key=len)
    return longest


def excuse_for(game: Game, unit: Unit, starting: bool) -> Excuse | None:
    """`starting` is for the turn in which the job begins."""
    if reason := unfit(game, unit):
        return Excuse("gap.disturbed", reason)
    if unit.has(Disturbed):
        return Excuse("gap.disturbed", f"{unit.name} was hit by a missile.")
    if _has_shot(game, unit):
        return Excuse("gap.stay-put", f"{unit.name} has shot.")
    if starting:
        return _came_too_far(game, unit)
    return Excuse("gap.stay-put", f"{unit.name} has moved.") if unit.has(Moved, Charged) else None


def _has_shot(game: Game, unit: Unit) -> bool:
    """Ruling: to serve a machine that fires is to shoot."""
    if (crews := unit.status(Crews)) is None:
        return unit.has(HasShot)
    machine = game.any_unit(crews.machine)
    return unit.has(HasShot) or (machine.has(HasShot) and unit in crew_of(game, machine))


def move_before_work(game: Game, unit: Unit) -> float:
    full = movement_of(unit.troop)
    return full / 2 if game.option("start_move", "half") == "half" else full


def _came_too_far(game: Game, unit: Unit) -> Excuse | None:
    moved, allowed = unit.status(Moved) or Moved(), move_before_work(game, unit)
    if moved.ran or unit.has(Charged):
        return Excuse("gap.start-work", f"{unit.name} has {'run' if moved.ran else 'charged'}.")
    if moved.spent > allowed + LEEWAY:
        return Excuse("gap.start-work", f"{unit.name} has moved more than {inches(allowed)}.")
    return None


def labour_on(game: Game, job: Job, workers: Iterable[Unit]) -> list[Unit]:
    """Ruling: a worker who does not count is no link in the chain."""
    starting = job.begun == game.state.turn
    able = (unit for unit in workers if excuse_for(game, unit, starting) is None)
    return chain_at(woods(game)[job.wood], able)


@labour.forbids(MayFireAtWill)
def workers_hold_their_fire(game: Game, query: MayFireAtWill) -> str | None:
    """Nor does a machine fire if a worker would have to serve it."""
    hands = query.unit, *crew_of(game, query.unit)
    is_at_work = any(unit.has(Working) for unit in hands)
    return "Workers hold their fire, so that the work goes on." if is_at_work else None


@labour.on(HitByMissile)
async def put_off_work(game: Game, hit: HitByMissile) -> None:
    if game.unit(hit.unit).side == builder(game):
        game.mark(hit.unit, Disturbed())
