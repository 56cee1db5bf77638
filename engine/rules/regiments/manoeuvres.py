"""The moves that a player can drag a unit through: what each costs, and why one is refused."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.core.asks import Place, Preview
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.units import Placement, Unit
from engine.rules.regiments.buildings import OpenDoors, entry_label, house_at
from engine.rules.regiments.characters import host_of, host_under, narrow_front, with_character
from engine.rules.regiments.ground import (
    KEEP_APART,
    lack_of_room,
    longest_span,
    obstacles,
    pace_of,
    way_out,
)
from engine.rules.regiments.queries import Going, MarchTest, MayJoin, MayMarch, Obstacles
from engine.rules.regiments.status import Fleeing, Moved
from engine.table.geometry import TOUCH, Inches, Pose, turn_between
from engine.table.lazy import cached_property
from engine.table.paths import first_stop, furthest
from engine.table.routes import SAME_FACING
from engine.table.shapes import Shape
from engine.table.terrain import Feature

MARCH_BLOCK: Inches = 8
MARCH_NOTCH: Inches = 0.6
"""A drag this little past a unit's Movement stops there, so that nobody marches by accident."""
BACK_OFF: Inches = 0.1
RANDOM_TRIES = 4


class Leg(NamedTuple):
    """One drag's worth of movement."""

    cost: Inches
    ground: Callable[[], Sequence[Shape]]
    shuffles: bool = False
    going: Going | None = None
    """If the ground makes up some of the cost."""

    @property
    def length(self) -> Inches:
        return self.cost - (0 if self.going is None else self.going.toll)

    @property
    def hindrance(self) -> str:
        going = self.going
        return "" if going is None else f"{inches(going.toll)} lost to {going.cause}"


def is_watched(game: Game, unit: Unit) -> bool:
    """Whether an enemy was near enough, as a unit began to move, to hinder a march."""
    start = unit.placed((unit.status(Moved) or Moved(unit.placement)).start).outline
    near = game.units_near(start, MARCH_BLOCK + TOUCH)
    watchful = (other for other in near if other.side != unit.side and not other.has(Fleeing))
    watched = any(start.is_within(MARCH_BLOCK, enemy.outline) for enemy in watchful)
    return game.adjusted(MarchTest(unit, watched)).needed


class Manoeuvre(Place):
    """A unit may move in as many legs as its inches pay for. Past its Movement it is marching."""

    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit = game, unit
        self.pace = pace_of(game, unit)
        self.so_far = unit.status(Moved) or Moved(unit.placement)

    @abstractmethod
    def open_leg_to(self, placement: Placement) -> Leg | None:
        """Over open ground. None if this kind of movement cannot end there."""

    @abstractmethod
    def towards(self, wish: Placement, most: Inches) -> Placement:
        """As far towards a wish as these inches go over open ground."""

    @abstractmethod
    def path_to(self, placement: Placement) -> Sequence[Pose]: ...

    def leg_to(self, placement: Placement) -> Leg | None:
        if (leg := self.open_leg_to(placement)) is None:
            return None
        going = Going(self.unit, placement.pose, lambda: self.path_to(placement), leg.cost)
        going = self.game.adjusted(going)
        return leg._replace(cost=leg.cost + going.toll, going=going) if going.toll else leg

    def _paid_for(self, wish: Placement, most: Inches) -> Placement:
        """As far towards a wish as these inches go over the ground as it is."""

        def is_affordable(distance: Inches) -> bool:
            leg = self.leg_to(self.towards(wish, distance))
            return leg is None or leg.going is None or leg.cost <= most + TOUCH / 2

        return self.towards(wish, furthest(most, is_affordable))

    @cached_property
    def march_refusal(self) -> str | None:
        if self.so_far.held_back:
            return "It failed its test to march."
        if self.so_far.shuffled:
            return "It cannot march after going back or sideways."
        return self.game.refusal(MayMarch(self.unit))

    @property
    def walk_left(self) -> Inches:
        return max(0.0, self.pace.inches - self.so_far.spent)

    @property
    def inches_left(self) -> Inches:
        most = self.pace.inches if self.march_refusal else 2 * self.pace.inches
        return max(0.0, most - self.so_far.spent)

    @cached_property
    def must_test_to_march(self) -> bool:
        return not self.so_far.marched and is_watched(self.game, self.unit)

    @cached_property
    def _obstacles(self) -> Obstacles:
        """It cannot get further than its march, and then a swing of its longest rank and file."""
        block = self.unit.block
        swing = longest_span(self.unit) if self.pace.reshapes else block.width + block.depth
        return obstacles(self.game, self.unit, "move", within=self.inches_left + TOUCH + swing)

    def host_at(self, placement: Placement) -> Unit | None:
        if not self.unit.is_character:
            return None
        host = host_under(self.game, self.unit.placed(placement))
        return None if host is None or self.unit.models[0] in host.models else host

    def is_march(self, leg: Leg) -> bool:
        return leg.cost > self.walk_left + TOUCH

    def propose(self, wish: Placement) -> Placement:
        placement = self._paid_for(wish, self.inches_left)
        leg = self.leg_to(placement)
        just_over = (
            self.walk_left > TOUCH and leg is not None and leg.cost < self.walk_left + MARCH_NOTCH
        )
        if leg is not None and self.is_march(leg) and (leg.shuffles or just_over):
            return self._paid_for(wish, self.walk_left)
        return placement

    def check(self, value: Placement) -> str | None:
        if value.files != self.unit.files and not self.pace.reshapes:
            return "It must reform to change its frontage."
        if (leg := self.leg_to(value)) is None:
            return "A regiment can only advance, wheel, or step back or sideways."
        if leg.cost < TOUCH and keeps_formation(value, self.unit.placement):
            return (
                "It has no movement left."
                if self.inches_left < BACK_OFF
                else "That is where it stands."
            )
        if leg.shuffles and (self.so_far.marched or self.is_march(leg)):
            return "A unit cannot march back or sideways."
        if leg.cost > self.inches_left + TOUCH:
            too_far = f"That is {inches(leg.cost)}, and it has {inches(self.inches_left)} left."
            return f"{too_far} {self.march_refusal or ''}".strip()
        arrived = self.unit.placed(value).changed(statuses=(*self.unit.statuses, self.so_far))
        if self.is_march(leg) and (reason := self.game.refusal(MayMarch(arrived))):
            return reason
        if (reason := narrow_front(arrived) or self._obstruction(arrived, leg)) is None:
            return None
        door = next((h for h in self._doors if arrived.hull.is_within(KEEP_APART, h.shape)), None)
        return reason if door is None else f"To go inside, give the order '{entry_label(door)}'."

    @cached_property
    def _doors(self) -> tuple[Feature, ...]:
        return self.game.adjusted(OpenDoors(self.unit)).houses

    def _obstruction(self, arrived: Unit, leg: Leg) -> str | None:
        game, start = self.game, self.unit.outline
        host, leaving = self.host_at(arrived.placement), host_of(game, self.unit.id)
        passed = [unit.id for unit in (host, leaving) if unit is not None]
        on_the_way = way_out((b for b in self._obstacles.on_the_way if b.key not in passed), start)
        if host is not None:
            grown = with_character(host, self.unit)
            room = obstacles(game, host, "charge", None, [self.unit.id], longest_span(grown))
            reason = game.refusal(MayJoin(self.unit, host)) or lack_of_room(
                game, grown.outline, room.at_the_end
            )
        else:
            end = arrived.outline
            reason = lack_of_room(game, end, self._obstacles.at_the_end, None if leaving else start)
        for ground in leg.ground() if reason is None else ():
            if (barrier := first_stop(on_the_way, ground, start)) is not None:
                return f"It cannot get past {barrier.name}."
        return reason

    def nearest(self, wish: Placement) -> Placement | None:
        """A drop on a building that it could enter must not spend the move that entering needs."""
        house = house_at(self.game, self.unit.placed(wish).centre)
        if house is not None and house in self._doors:
            return None
        leg = self.leg_to(self.propose(wish))
        most = 0.0 if leg is None else leg.length
        shorter = (
            self.towards(wish, most - step * BACK_OFF) for step in range(int(most / BACK_OFF))
        )
        return next((placement for placement in shorter if self.check(placement) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        unit = self.unit
        if random is None:
            yield self.propose(Placement(unit.pose.stepped(0, self.walk_left), unit.files))
            return
        if unit.is_character and (friends := self.game.friends(unit)):
            yield self.propose(unit.centred(min(friends, key=unit.gap).centre))
        for _ in range(RANDOM_TRIES):
            direction = unit.pose.facing + random.gauss(0, 50)
            goal = unit.centre.towards(direction, random.uniform(0.3, 1.2) * self.inches_left)
            yield self.propose(unit.centred(goal))

    def preview(self, value: Placement) -> Preview:
        if (leg := self.leg_to(value)) is None:
            return Preview()
        trail: tuple[Mark, ...] = (
            Line(tuple(p.position for p in self.path_to(value)), "legal", dashed=True),
        )
        joins = "" if (host := self.host_at(value)) is None else f"joins {host.name}"
        used = " · ".join(filter(None, (inches(leg.length), leg.hindrance, joins)))
        if not (self.is_march(leg) or self.so_far.marched):
            return Preview(f"{used} · {inches(max(0, self.walk_left - leg.cost))} left", trail)
        march = "march, on a Leadership test" if self.must_test_to_march else "march"
        return Preview(
            f"{used} · {march} · {inches(max(0, self.inches_left - leg.cost))} left",
            trail,
            "accent",
        )

    def marks(self) -> tuple[Mark, ...]:
        origin = self.unit.centre if self.pace.pivots else self.unit.pose.position
        walk, march = (
            Ring(origin, self.walk_left, "legal"),
            Ring(origin, self.inches_left, "accent"),
        )
        return (walk,) * (self.walk_left > TOUCH) + (march,) * (self.inches_left > self.walk_left)


def keeps_formation(one: Placement, other: Placement) -> bool:
    return (
        one.files == other.files
        and abs(turn_between(one.pose.facing, other.pose.facing)) < SAME_FACING
    )
