"""Units that miss the start of the battle that follows, and come on at a table edge."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.api import (
    Game,
    Lasts,
    Line,
    Mark,
    Module,
    Offer,
    Permission,
    Placement,
    Point,
    Status,
    Unit,
    Whereabouts,
    either_side,
    run_to_edge,
)
from engine.api.regiments import (
    Deploy,
    DeploymentArea,
    MayLineUp,
    MayMarch,
    MayScout,
    Moved,
    put_down,
)

latecomers = Module("latecomers")

SEARCH_STEP = 1.0


class Late(Status, of=latecomers):
    tag = "Comes on later"


class Arrived(Status, of=latecomers):
    lasts = Lasts.TURN
    tag = "Just arrived"


@latecomers.forbids(MayLineUp, MayScout)
def not_here_yet(game: Game, query: Permission) -> str | None:
    return "It comes on later." if query.unit.has(Late) else None


@latecomers.forbids(MayMarch)
def no_march_on_arrival(game: Game, query: Permission) -> str | None:
    return "It has only just come on." if query.unit.has(Arrived) else None


@latecomers.adjusts(DeploymentArea)
def along_an_edge(game: Game, ground: DeploymentArea) -> DeploymentArea:
    if not ground.unit.has(Late):
        return ground
    return replace(ground, area=game.table.shape, posts=(), backs_on_edge=True)


def still_to_come(game: Game) -> list[Unit]:
    return [unit for unit in game.units(game.state.side, Whereabouts.RESERVE) if unit.has(Late)]


class ComeOn(Deploy):
    """With its back to whichever of some edges is nearest. Each is named by the way in from it."""

    def __init__(self, game: Game, unit: Unit, facings: Sequence[float]) -> None:
        super().__init__(game, unit)
        self._facings = facings

    def host_at(self, placement: Placement) -> None:
        return None

    def house_at(self, placement: Placement) -> None:
        return None

    def _backed(self, centre: Point, facing: float, files: int) -> Placement:
        unit = self.unit.placed(self.unit.centred(centre, facing, files))
        behind = run_to_edge(unit.hull, facing + 180, self.game.table)
        return Placement(unit.pose.stepped(0, -behind), files)

    def propose(self, wish: Placement) -> Placement:
        centre = self.unit.placed(wish).centre
        places = (self._backed(centre, facing, wish.files) for facing in self._facings)
        return min(places, key=lambda place: self.unit.placed(place).centre.distance(centre))

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        table = self.game.table
        steps = list(either_side(max(table.width, table.depth) / 2, SEARCH_STEP))
        spots = [(facing, along) for along in steps for facing in self._facings]
        for facing, along in spots if random is None else random.sample(spots, len(spots)):
            centre = table.shape.centre.towards(facing + 90, along)
            yield self._backed(centre, facing, self.unit.files)

    def marks(self) -> tuple[Mark, ...]:
        table = self.game.table
        inside = table.shape.grown(-SEARCH_STEP / 4).corners

        def ends(facing: float) -> tuple[Point, ...]:
            behind = table.shape.centre.towards(facing + 180, 1)
            return tuple(sorted(inside, key=behind.distance)[:2])

        return tuple(Line(ends(facing), "legal") for facing in self._facings)


async def come_on(
    game: Game, unit: Unit, facings: Sequence[float], where: str, rule: str, *otherwise: Offer
) -> None:
    """Ruling: it counts as having moved, and may move on but not march. Without room, it waits."""
    offer = Offer("arrive", "Come on", ComeOn(game, unit, facings), unit.id)
    if offer.suggest() is None:
        game.record(rule, f"{unit.does('find')} no room to come on", about=unit)
        return
    prompt, hint = f"Bring on {unit.name}.", f"Click where along {where}."
    answer = await game.choose(
        unit.id, prompt, (offer, *otherwise), rule=rule, hint=hint, repeats=True
    )
    if not isinstance(answer.value, Placement):
        game.record(rule, unit.does("keep marching"), about=unit)
        return
    put_down(game, unit.placed(answer.value))
    game.unmark(unit.id, Late)
    game.mark(unit.id, Arrived())
    game.mark(unit.id, Moved(answer.value))
    game.record(rule, f"{unit.does('come')} on at {where}", about=unit)
