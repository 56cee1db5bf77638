"""Setting a force out. The scenario says who deploys when, and adjusts `DeploymentArea`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from engine.core.asks import Lead, Party, Place, Preview
from engine.core.decisions import Menus, Offer
from engine.core.game import Game
from engine.core.marks import Area, Mark
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.turns import hand_over
from engine.core.units import Placement, SideId, Unit, Whereabouts
from engine.rules.common.deployment import OUT_OF_BOUNDS, deploy_all_or_finish, random_spot_round
from engine.rules.skirmish.forces import is_machine, leader_of
from engine.rules.skirmish.ground import crowding, disc_of, no_footing, pose_at
from engine.rules.skirmish.queries import DeploymentArea
from engine.rules.skirmish.status import Crews
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.paths import spiral
from engine.table.shapes import Shape

deployment = Module("deployment")

SNAP: Inches = 3
GRID: Inches = 0.25
ELBOW_ROOM: Inches = 0.1
RANDOM_TRIES = 8


@lru_cache(maxsize=32)
def _room_in(area: Shape, radius: Inches) -> Shape:
    return area.grown(TOUCH / 2 - radius)


class Deploy(Place):
    def __init__(self, game: Game, unit: Unit, others: Sequence[Unit] | None = None) -> None:
        self.game, self.unit = game, unit
        self._others = game.units() if others is None else others
        self._ground = game.adjusted(DeploymentArea(unit, game.table.shape))

    @property
    def turns(self) -> bool:
        return False

    def _at(self, centre: Point) -> Placement:
        return Placement(pose_at(self.unit, centre), 1)

    def check(self, value: Placement) -> str | None:
        return self._refusal(disc_of(self.unit.placed(value)).centre, self._others)

    def _refusal(self, centre: Point, others: Sequence[Unit]) -> str | None:
        game, unit = self.game, self.unit
        if not self.room.holds(centre):
            return OUT_OF_BOUNDS
        return crowding(game, unit, centre, others) or no_footing(game, unit, centre)

    @property
    def room(self) -> Shape:
        """Where the middle of its base may be."""
        return _room_in(self._ground.area, disc_of(self.unit).radius)

    def nearest(self, wish: Placement) -> Placement | None:
        disc = disc_of(self.unit.placed(wish))
        others = sorted(self._others, key=lambda other: disc.gap(disc_of(other)))
        spots = spiral(disc.centre, SNAP, GRID)
        return next((self._at(s) for s in spots if self._refusal(s, others) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        disc, area = disc_of(self.unit), self._ground.area
        inside = area.grown(-disc.radius)
        west, south, east, north = inside.bounds
        if not west <= east:
            return
        if random is not None:
            for _ in range(RANDOM_TRIES):
                yield self._at(random_spot_round(inside, random))
            return
        post = self._ground.post or area.centre
        if (crews := self.unit.status(Crews)) is not None and (
            gun := self.game.any_unit(crews.machine)
        ).is_on_table:
            post = disc_of(gun).centre
        columns, rows = (int(side / GRID) + 1 for side in (east - west, north - south))
        grid = (
            Point(west + column * GRID, south + row * GRID)
            for column in range(columns)
            for row in range(rows)
        )
        taken = [disc_of(other) for other in self._others]
        for spot in sorted(grid, key=post.distance):
            if all(other.gap(disc._replace(centre=spot)) >= ELBOW_ROOM for other in taken):
                yield self._at(spot)

    def marks(self) -> tuple[Mark, ...]:
        return (Area(self._ground.area.corners, "legal"),)


class DeployTogether(Lead):
    """Each model goes to its own place in the group, or to the nearest that is free."""

    def __init__(self, game: Game, side: SideId) -> None:
        self.game, self.side = game, side
        self.places_for = lru_cache(maxsize=1)(self._places_for)

    def _places_for(self, party: Party) -> list[Unit] | None:
        game = self.game
        own = {unit.id: unit for unit in game.units(self.side)}
        if party.goal is None or not all(unit in own for unit in party.units):
            return None
        origin = disc_of(own[party.units[0]]).centre
        others = [unit for unit in game.units() if unit.id not in party.units]
        placed: list[Unit] = []
        for unit in (own[unit_id] for unit_id in party.units):
            wish = unit.pose.slid(origin.bearing(party.goal), origin.distance(party.goal))
            if (
                place := Deploy(game, unit, [*others, *placed]).nearest(Placement(wish, 1))
            ) is None:
                return None
            placed.append(unit.placed(place))
        return placed

    def check(self, value: Party) -> str | None:
        fit = self.places_for(value) is not None
        return None if fit else "Their deployment zone has no room for them all there."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        if random is not None:
            unit = random.choice(self.game.units(self.side))
            yield Party((unit.id,), disc_of(unit).centre.towards(random.uniform(0, 360), 2))

    def preview(self, value: Party) -> Preview:
        return Preview(ghosts=tuple(self.places_for(value) or ()))


@deployment.step
async def deploy_force(game: Game, side: SideId, rule: str, hint: str, tried_all: bool) -> None:
    """Let a side place and adjust its models until it is content. Begin with `tried_all` false."""
    hand_over(game, side)
    waiting, placed, name = (
        game.units(side, Whereabouts.RESERVE),
        game.units(side),
        game.side_name(side),
    )
    first = deploy_all_or_finish(game, side, tried_all)
    now, together = game.snapshot(), DeployTogether(game, side)
    menus = Menus((*waiting, *placed), lambda u: [Offer("place", "Place", Deploy(now, u), u.id)])
    groups = [Offer("place-group", "Place together", together)] * bool(placed)
    prompt = f"Deploy the {name} force." if waiting else f"Adjust the {name} force, or finish."
    progress = f"{counted(len(waiting), 'model')} to place" if waiting else ""
    answer = await game.ask_side(
        side, prompt, [first, menus, *groups], rule=rule, hint=hint, progress=progress
    )
    if answer.offer == "done":
        leader = game.any_unit(leader_of(game, side)).name
        left_out = f", but has no room for {counted(len(waiting), 'model')}" * bool(waiting)
        game.record(rule, f"The {name} force has deployed{left_out}", about=side)
        game.record("skirmish.forces", f"{leader} leads the {name} force", about=side)
        return
    if isinstance(answer.value, Party):
        for unit in together.places_for(answer.value) or ():
            game.change(unit.id, pose=unit.pose)
    elif isinstance(answer.value, Placement) and answer.unit is not None:
        game.change(answer.unit, pose=answer.value.pose, whereabouts=Whereabouts.TABLE)
    else:
        _deploy_all(game, waiting)
    game.then(deploy_force, side, rule, hint, tried_all or answer.offer == "deploy-all")


def in_placing_order(waiting: Sequence[Unit]) -> list[Unit]:
    """Machines first, then their crews, then the largest bases while there is most room."""

    def urgency(unit: Unit) -> tuple[bool, bool, float]:
        return is_machine(unit.troop), unit.has(Crews), unit.troop.base_mm[0]

    return sorted(waiting, key=urgency, reverse=True)


def _deploy_all(game: Game, waiting: Sequence[Unit]) -> None:
    for unit in in_placing_order(waiting):
        deploy = Deploy(game, unit)
        if (
            place := next((p for p in deploy.suggestions(None) if deploy.check(p) is None), None)
        ) is not None:
            game.change(unit.id, pose=place.pose, whereabouts=Whereabouts.TABLE)
