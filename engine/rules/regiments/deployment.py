"""Setting an army out. The scenario says who deploys when, and adjusts `DeploymentArea`."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from engine.core.asks import Place, Preview
from engine.core.decisions import Menus, Offer
from engine.core.game import Game
from engine.core.marks import Area, Mark
from engine.core.modules import Module, Order, Permission
from engine.core.orders import counted, give_order, menus_for, menus_of
from engine.core.records import Lasts, Status
from engine.core.turns import hand_over
from engine.core.units import Placement, SideId, Unit, UnitId, Whereabouts
from engine.rules.common.deployment import (
    FINISH,
    OUT_OF_BOUNDS,
    deploy_all_label,
    random_spot_round,
)
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.buildings import (
    MayGarrison,
    house_at,
    house_name,
    house_of,
    indoors,
    outdoors,
)
from engine.rules.regiments.characters import (
    as_mover,
    companions,
    detached,
    host_under,
    join,
    narrow_front,
    put_down,
    with_character,
)
from engine.rules.regiments.ground import lack_of_room, obstacles
from engine.rules.regiments.queries import DeploymentArea, MayDeploy, MayJoin
from engine.rules.regiments.status import Joined
from engine.table.geometry import TOUCH, Inches, turn_between
from engine.table.lazy import cached_property
from engine.table.paths import Barrier, either_side, run_to_edge, spiral
from engine.table.terrain import Feature

deployment = Module("deployment")

SNAP: Inches = 4
"""How far a refused drop is nudged in search of room."""
SEARCH_STEP: Inches = 0.5
RANDOM_TRIES = 12
HOUSE_OUT_OF_BOUNDS = "It can only hold a building that is wholly inside its deployment zone."


class NoRoom(Status, of=deployment):
    lasts = Lasts.PHASE
    tag = "No room to deploy"


class MayLineUp(Permission):
    """When its army is deployed. One that is refused stays in reserve for a rule to bring on."""


class Deploy(Place):
    def __init__(self, game: Game, unit: Unit) -> None:
        self.game = game
        self.ground = game.adjusted(DeploymentArea(unit, game.table.shape))
        self.unit = outdoors(unit).changed(platform=self.ground.platform)

    @property
    def turns(self) -> bool:
        return not self.ground.backs_on_edge

    @property
    def reshapes(self) -> bool:
        return self.unit.block.models > 1

    @cached_property
    def _barriers(self) -> Sequence[Barrier]:
        return obstacles(self.game, self.unit, "deploy").at_the_end

    def propose(self, wish: Placement) -> Placement:
        if not self.ground.backs_on_edge or self.host_at(wish) is not None:
            return wish
        facing = self.game.setup.scenario.sides[self.unit.side].facing
        unit = self.unit.placed(
            self.unit.centred(self.unit.placed(wish).centre, facing, wish.files)
        )
        behind = run_to_edge(unit.hull, facing + 180, self.game.table)
        return Placement(unit.pose.stepped(0, -behind), wish.files)

    def host_at(self, placement: Placement) -> Unit | None:
        if not self.unit.is_character:
            return None
        return host_under(self.game, self.unit.placed(placement))

    def house_at(self, placement: Placement) -> Feature | None:
        """The building that the unit has been put down on."""
        return house_at(self.game, self.unit.placed(placement).centre)

    def _standing(self, placement: Placement) -> Unit:
        unit, over = self.unit.placed(placement), self.ground.platform_over
        needs_none = over is not None and not unit.outline.overlaps(over)
        return unit.changed(platform=None) if needs_none else unit

    def result(self, value: Placement) -> Unit:
        unit, house = self._standing(value), self.house_at(value)
        moves_in = house is not None and self.game.allows(MayGarrison(unit, house))
        return indoors(unit, house) if house is not None and moves_in else unit

    def check(self, value: Placement) -> str | None:
        game, unit = self.game, self.unit.placed(value)
        if (host := self.host_at(value)) is not None:
            if unit.models[0] in host.models:
                return f"{unit.name} is with {host.name} already."
            if host.is_indoors:
                return game.refusal(MayJoin(unit, host)) or self._trespass(
                    with_character(host, unit)
                )
            together = Deploy(game, with_character(host, unit))
            placement = together.propose(host.placement)
            return game.refusal(MayJoin(unit, host)) or together._refusal(placement, unit.id)
        if (house := self.house_at(value)) is not None:
            reason = narrow_front(unit) or game.refusal(MayGarrison(unit, house))
            return reason or self._trespass(indoors(unit, house))
        return narrow_front(unit) or self._refusal(value)

    def _trespass(self, garrison: Unit) -> str | None:
        inside = self.ground.area.contains(garrison.hull)
        return self.game.refusal(MayDeploy(garrison)) or (None if inside else HOUSE_OUT_OF_BOUNDS)

    def _refusal(self, placement: Placement, ignoring: UnitId | None = None) -> str | None:
        unit, proper = self._standing(placement), self.propose(placement).pose
        if (
            proper.position.distance(unit.pose.position) > TOUCH
            or abs(turn_between(proper.facing, unit.pose.facing)) > TOUCH
        ):
            return "It must touch its own table edge, facing straight in."
        barriers = (barrier for barrier in self._barriers if barrier.key != ignoring)
        if reason := self.game.refusal(MayDeploy(unit)) or lack_of_room(
            self.game, unit.hull, barriers
        ):
            return reason
        return None if self.ground.area.contains(unit.hull) else OUT_OF_BOUNDS

    def _around(self, wish: Placement, reach: Inches) -> Iterator[Placement]:
        centre = self.unit.placed(wish).centre
        if self.ground.backs_on_edge:
            spots = (
                centre.towards(wish.pose.facing + 90, along)
                for along in either_side(reach, SEARCH_STEP / 2)
            )
        else:
            spots = (
                spot for spot in spiral(centre, reach, SEARCH_STEP) if self.ground.area.holds(spot)
            )
        for spot in spots:
            yield self.propose(self.unit.centred(spot, wish.pose.facing, wish.files))

    def _is_free(self, placement: Placement) -> bool:
        in_the_open = self.host_at(placement) is None and self.house_at(placement) is None
        return in_the_open and self.check(placement) is None

    def nearest(self, wish: Placement) -> Placement | None:
        return next(filter(self._is_free, self._around(self.propose(wish), SNAP)), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        area = self.ground.area
        if random is None:
            posts = [
                self.propose(self.unit.centred(post)) for post in (*self.ground.posts, area.centre)
            ]
            yield from filter(self._is_free, posts)
            yield from filter(self._is_free, self._around(posts[0], self.game.table.width))
            return
        for _ in range(RANDOM_TRIES):
            spot = random_spot_round(area, random)
            yield self.propose(self.unit.centred(spot))

    def preview(self, value: Placement) -> Preview:
        if (host := self.host_at(value)) is not None:
            return Preview(f"Joins {host.name}")
        house = self.house_at(value)
        return Preview("" if house is None else f"Holds {house_name(house)}")

    def marks(self) -> tuple[Mark, ...]:
        return (Area(self.ground.area.corners, "legal"),)


def still_to_deploy(game: Game, side: SideId) -> list[Unit]:
    return [unit for unit in game.units(side, Whereabouts.RESERVE) if game.allows(MayLineUp(unit))]


def placing_orders(game: Game, unit: Unit, rule: str) -> Iterator[Order]:
    """To place a unit, and to take out each character who is in it."""
    how = "Drag it into place." + " Drop him on a unit to join it." * unit.is_character
    ask = Deploy(game, unit)
    yield Order("place", "Place", ask, unit.id, hint=how, step=deploy_unit, args=(unit.id, rule))
    for model in companions(unit):
        guest = detached(game, unit, model)
        key, label, ask = f"place {guest.id}", f"Take out {guest.name}", Deploy(game, guest)
        yield Order(key, label, ask, unit.id, step=deploy_unit, args=(guest.id, rule))


@deployment.step
async def deploy_army(game: Game, side: SideId, rule: str, hint: str) -> None:
    """Let a side place and adjust its units until it is content."""
    hand_over(game, side)
    waiting = still_to_deploy(game, side)
    offers: list[Offer | Menus[Order]] = [Offer("done", FINISH)]
    if any(not unit.has(NoRoom) for unit in waiting):
        everyone = deploy_all_label(game, side)
        offers = [Order("deploy-all", everyone, step=deploy_all, args=(side, rule))]
    offers.append(menus_of(game, (*waiting, *game.units(side)), partial(placing_orders, rule=rule)))
    offers.append(menus_for(game, DEPLOYMENT, game.units(side)))
    name = game.side_name(side)
    prompt = f"Deploy the {name} army." if waiting else f"Adjust the {name} line, or finish."
    progress = f"{counted(len(waiting), 'unit')} to place" if waiting else ""
    if await give_order(game, side, prompt, offers, rule=rule, hint=hint, progress=progress):
        game.then(deploy_army, side, rule, hint)
        return
    left_out = (
        f", but has no room for {', '.join(unit.name for unit in waiting)}" if waiting else ""
    )
    game.record(rule, f"{name} has deployed{left_out}", about=side)


def place_unit(game: Game, unit: Unit, placement: Placement) -> Unit:
    """Put a unit down or, if a character is put on a unit, into that. Returns where he ends up."""
    deploy = Deploy(game, unit)
    game.unmark(unit.id, NoRoom)
    if (host := deploy.host_at(placement)) is None:
        return put_down(game, deploy.result(placement))
    host = join(game, unit, host.id)
    game.announce(Joined(unit.id, host.id))
    return game.change(host.id, pose=Deploy(game, host).propose(host.placement).pose)


@deployment.step
async def deploy_unit(
    game: Game, holder: UnitId, unit_id: UnitId, rule: str, placement: Placement
) -> None:
    unit = as_mover(game, unit_id)
    placed = place_unit(game, unit, placement)
    if holder != unit_id:
        host = game.unit(holder)
        game.change(holder, pose=Deploy(game, host).propose(host.placement).pose)
    if placed.id != unit_id:
        game.record("regiments.join-unit", f"{unit.name} joins {placed.name}", about=unit)
    elif (house := house_of(game, placed)) is not None:
        game.record("regiments.garrison", f"{unit.does('hold')} {house_name(house)}", about=unit)
    elif not unit.is_on_table:
        game.record(rule, f"{unit.does('take')} the field", about=unit)


@deployment.step
async def deploy_all(game: Game, side: SideId, rule: str) -> None:
    """Troops first, each followed by the characters who belong with it, then lone characters."""
    waiting = still_to_deploy(game, side)
    troops = [unit for unit in game.units(side) if not unit.is_character]
    for unit in (*troops, *sorted(waiting, key=lambda unit: unit.is_character)):
        if game.any_unit(unit.id).whereabouts is Whereabouts.RESERVE:
            if (spot := next(Deploy(game, unit).suggestions(None), None)) is None:
                game.mark(unit.id, NoRoom())
                continue
            place_unit(game, unit, spot)
        for character in still_to_deploy(game, side):
            if game.setup.joins(character.id) == unit.name:
                on_the_unit = character.centred(game.unit(unit.id).centre)
                if Deploy(game, character).check(on_the_unit) is None:
                    place_unit(game, character, on_the_unit)
    game.record(rule, f"The {game.side_name(side)} army takes the field", about=side)
