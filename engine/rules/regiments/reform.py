"""Reforming: a new facing and frontage about the same centre."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.armies.lists import Role
from engine.core.asks import Place, Preview
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module, Order
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.phases import MOVES
from engine.rules.regiments.characters import narrow_front
from engine.rules.regiments.ground import (
    lack_of_room,
    longest_span,
    nearest_enemy,
    obstacles,
    pace_of,
)
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.movement import immobility
from engine.rules.regiments.status import Engaged, Fleeing, Moved, Reformed
from engine.table.geometry import TOUCH, turn_between
from engine.table.lazy import cached_property
from engine.table.paths import Barrier, either_side
from engine.table.shapes import Shape

reforms = Module("reform")

HOW = "Drag it to face a new way; [ and ] change its frontage."
TURN_STEP = 5


class Reform(Place):
    slides = False

    def __init__(self, game: Game, unit: Unit, start: Placement) -> None:
        """`start` is how it stood before it began to reform: it may try several shapes."""
        self.game, self.unit, self.start = game, unit, unit.placed(start)

    @property
    def reshapes(self) -> bool:
        return self.unit.block.models > 1

    @cached_property
    def _barriers(self) -> Sequence[Barrier]:
        return obstacles(self.game, self.unit, "move", within=longest_span(self.unit)).at_the_end

    def propose(self, wish: Placement) -> Placement:
        return self.unit.centred(self.start.centre, wish.pose.facing, wish.files)

    def check(self, value: Placement) -> str | None:
        unit, most = self.unit.placed(value), 2 * pace_of(self.game, self.unit).inches
        if unit.centre.distance(self.start.centre) > TOUCH:
            return "A unit reforms about its centre."
        if reason := narrow_front(unit):
            return reason
        # Ruling: models may change places, so only the corners' travel is measured.
        pairs = ((unit.outline, self.start.outline), (self.start.outline, unit.outline))
        travel = max(
            Shape.spot(corner).gap(other) for one, other in pairs for corner in one.corners
        )
        if self.reshapes and travel > most:
            return f"No model may go further than {inches(most)} in a reform."
        return lack_of_room(self.game, unit.outline, self._barriers, self.start.outline)

    def nearest(self, wish: Placement) -> Placement | None:
        facings = (wish.pose.facing + turn for turn in either_side(180, TURN_STEP))
        tries = (self.unit.centred(self.start.centre, facing, wish.files) for facing in facings)
        return next((placement for placement in tries if self.check(placement) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        unit, enemy = self.unit, nearest_enemy(self.game, self.unit)
        facing = unit.pose.facing if enemy is None else unit.centre.bearing(enemy.centre)
        if random is None:
            yield unit.centred(self.start.centre, facing)
        else:
            files = min(max(1, unit.files + random.randint(-1, 1)), unit.block.models)
            yield unit.centred(self.start.centre, facing + random.gauss(0, 30), files)

    def preview(self, value: Placement) -> Preview:
        turn = abs(turn_between(self.start.pose.facing, value.pose.facing))
        return Preview(f"{self.result(value).block.files} wide · turned {turn:.0f}°")


@reforms.orders(MOVES)
def reform_orders(game: Game, unit: Unit) -> Iterator[Order]:
    pace = pace_of(game, unit)
    if unit.block.models == 1 or pace.reshapes:
        return
    refusal = immobility(game, unit) or ("It has moved." if unit.has(Moved) else None)
    reformed = unit.status(Reformed)
    ask = Reform(game, unit, unit.placement if reformed is None else reformed.start)
    yield Order(
        "reform",
        "Reform",
        ask,
        unit.id,
        refusal,
        f"In place of moving and shooting. {HOW}",
        step=reform,
    )
    if unit.includes(Role.MUSICIAN):
        refusal = refusal or (None if reformed is None else "It has reformed.")
        hint = "Pass a Leadership test to reform and then still move and shoot."
        yield Order(
            "swift-reform",
            "Swift reform",
            unit=unit.id,
            refusal=refusal,
            hint=hint,
            step=swift_reform,
        )


def _take_shape(game: Game, unit: Unit, placement: Placement) -> None:
    game.change(unit.id, pose=placement.pose, files=placement.files)
    shape = (
        unit.does("turn")
        if unit.block.models == 1
        else f"{unit.does('reform')} {unit.placed(placement).block.files} wide"
    )
    game.record("regiments.reform", shape, about=unit)


@reforms.step
async def reform(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.unit(unit_id)
    game.mark(unit_id, unit.status(Reformed) or Reformed(unit.placement))
    _take_shape(game, unit, placement)


@reforms.step
async def swift_reform(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    test = leadership_test(game, unit)
    game.mark(unit_id, Reformed(unit.placement, swiftly=test.passed))
    outcome = "may reform and still move" if test.passed else "can only make an ordinary reform"
    game.record("regiments.swift-reform", f"{unit.name} {outcome}", about=unit, detail=test.detail)
    game.then(free_reform, unit_id)


@reforms.step
async def free_reform(game: Game, unit_id: UnitId) -> None:
    """Offer a unit a reform now, as after a rally or a combat."""
    unit = game.unit(unit_id)
    start, untouched = unit.placement, True
    while not unit.has(Engaged, Fleeing):
        ask = Reform(game, unit, start)
        offers = [
            Offer("done", "Stay as it is" if untouched else "Done"),
            Offer("reform", "Reform", ask, unit_id),
        ]
        if untouched and (about_face := offers[1].suggest()) is not None:
            offers.insert(0, Offer("face", "Face the nearest enemy"))
        answer = await game.choose(
            unit_id, f"{unit.name} may reform.", offers, rule="regiments.reform", hint=HOW
        )
        chosen = (
            about_face.value if answer.offer == "face" and about_face is not None else answer.value
        )
        if isinstance(chosen, Placement):
            _take_shape(game, unit, chosen)
        if answer.offer != "reform":
            return
        unit, untouched = game.unit(unit_id), False
