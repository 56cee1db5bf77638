"""Setting an army out. The scenario says who deploys when, and adjusts `DeploymentArea`."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import numpy as np
import shapely

from engine.core.asks import Place
from engine.core.decisions import Decision, Offer, Offers
from engine.core.game import Game
from engine.core.marks import Area, Line, Mark
from engine.core.modules import Module
from engine.core.orders import counted, menus_of
from engine.core.turns import hand_over
from engine.core.units import Placement, SideId, Unit, Whereabouts
from engine.rules.common.deployment import deploy_all_or_finish, send_home
from engine.rules.squads.contact import is_coherent
from engine.rules.squads.footwork import Footwork, standing_at
from engine.rules.squads.forming import GRID, form_up
from engine.rules.squads.joining import hosts_for, is_lone_character, join
from engine.rules.squads.queries import DeploymentArea
from engine.table.crowds import SLACK, Mask, Spots
from engine.table.geometry import Inches
from engine.table.ways import nearest_on

deployment = Module("deployment")

NEAR, FAR = 6, 14
"""How far from the chosen point its models may have to stand."""
FLUSH: Inches = GRID
"""As near to an edge as a base of any size can be set."""


class Deploy(Place):
    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit = game, unit
        self.zone = game.adjusted(DeploymentArea(unit, game.table.shape))
        self.singly = unit.is_on_table and self.zone.edge is None
        self._results: dict[Placement, Unit | None] = {}

    @property
    def turns(self) -> bool:
        return self.unit.is_on_table and self.zone.edge is None

    def allows(self, spots: Spots, radius: Inches) -> Mask:
        inner = self.zone.area.grown(SLACK - radius).geometry
        return np.asarray(shapely.intersects_xy(inner, *spots.T))

    def outcome(self, value: Placement) -> Unit | None:
        if value not in self._results:
            self._results[value] = self._as_it_stands(value) or self._formed_afresh(value)
        return self._results[value]

    def _as_it_stands(self, value: Placement) -> Unit | None:
        """A squad that is already down keeps its shape, if that fits."""
        if not self.unit.is_loose or self.zone.edge is not None:
            return None
        unit, feet = self.unit.placed(value), Footwork(self.game, self.unit)
        for index, (centre, radius) in enumerate(discs := [model.disc for model in unit.models]):
            spot = feet.room(np.array([centre]), radius, discs[:index])
            if not self.allows(spot, radius).any():
                return None
        return standing_at(unit, {}, value.pose.facing) if is_coherent(unit) else None

    def _formed_afresh(self, value: Placement) -> Unit | None:
        if value.model is not None:
            return None
        centre, facing = self.unit.placed(value).centre, value.pose.facing
        if self.zone.edge is None:
            return form_up(self.game, self.unit, centre, facing, self.allows, NEAR)
        start, end = self.zone.edge
        facing = start.between(end).bearing(self.game.table.shape.centre)
        posts = [nearest_on(start, end, centre), *(start.between(end, n / 12) for n in range(13))]
        for post in sorted(posts, key=posts[0].distance):
            unit = form_up(self.game, self.unit, post, facing, self.allows, NEAR)
            if unit is not None and self._touches_edge(unit):
                return unit
        return form_up(self.game, self.unit, posts[0], facing, self.allows, FAR)

    def _touches_edge(self, unit: Unit) -> bool:
        start, end = self.zone.edge or (unit.centre, unit.centre)
        discs = (model.disc for model in unit.models)
        return any(
            nearest_on(start, end, at).distance(at) <= radius + FLUSH for at, radius in discs
        )

    def result(self, value: Placement) -> Unit:
        return self.outcome(value) or self.unit.placed(value)

    def check(self, value: Placement) -> str | None:
        if self.outcome(value) is not None:
            return None
        if value.model is not None:
            return 'He needs a free spot in the deployment zone, within 2" of a comrade.'
        return "There is no room for it there, inside its deployment zone."

    def nearest(self, wish: Placement) -> Placement | None:
        return None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        area, unit = self.zone.area, self.unit
        post = self.zone.post or area.centre
        if random is not None:
            post = post.towards(random.uniform(0, 360), random.uniform(0, 6))
        for away in range(0, 25, 4):
            for bearing in range(0, 360, 60) if away else (0,):
                yield unit.centred(post.towards(bearing, away), self.zone.facing)

    def marks(self) -> tuple[Mark, ...]:
        edge = () if self.zone.edge is None else (Line(self.zone.edge, "accent"),)
        return (Area(self.zone.area.corners, "legal"), *edge)


def set_down(game: Game, unit: Unit) -> Unit:
    return game.enlist(replace(unit, whereabouts=Whereabouts.TABLE))


def _host_of(game: Game, unit: Unit) -> Unit | None:
    """The squad that its army list puts a character with, if that is on the table."""
    return next((u for u in game.friends(unit) if u.name == game.setup.joins(unit.id)), None)


def deploy_all(game: Game, side: SideId) -> None:
    """The largest first, while there is most room. Characters stand by their squads."""
    waiting = game.units(side, Whereabouts.RESERVE)
    for unit in sorted(waiting, key=lambda unit: (is_lone_character(game, unit), -unit.size)):
        deploy, host = Deploy(game, unit), _host_of(game, unit)
        beside = () if host is None else (unit.centred(host.centre, host.pose.facing),)
        tried = (deploy.outcome(place) for place in (*beside, *deploy.suggestions(None)))
        if (placed := next(filter(None, tried), None)) is not None:
            set_down(game, placed)


def _placings(game: Game, unit: Unit) -> list[Offer]:
    return [Offer("place", "Place", Deploy(game, unit), unit.id)]


@deployment.step
async def deploy_army(game: Game, side: SideId, rule: str, hint: str, tried_all: bool) -> None:
    """Let a side place and adjust its units until it is content. Begin with `tried_all` false."""
    hand_over(game, side)
    waiting, placed = game.units(side, Whereabouts.RESERVE), game.units(side)
    name = game.side_name(side)
    first = deploy_all_or_finish(game, side, tried_all)
    menus = menus_of(game, (*waiting, *placed), _placings)
    prompt = f"Deploy the {name}." if waiting else f"Adjust the {name}, or finish."
    progress = f"{counted(len(waiting), 'unit')} to place" if waiting else ""
    default = first.answer()
    answer = await game.ask(
        Decision(side, rule, prompt, Offers((first, menus)), default, hint=hint, progress=progress)
    )
    if answer.offer == "done":
        _finish(game, side, rule, waiting)
        return
    ask = next((offer.ask for offer in menus.of(answer.unit)), None)
    if isinstance(answer.value, Placement) and isinstance(ask, Deploy):
        set_down(game, ask.result(answer.value))
    else:
        deploy_all(game, side)
    game.then(deploy_army, side, rule, hint, tried_all or answer.offer == "deploy-all")


def _finish(game: Game, side: SideId, rule: str, waiting: list[Unit]) -> None:
    send_home(game, waiting)
    left_out = f", with no room for {', '.join(unit.name for unit in waiting)}" * bool(waiting)
    game.record(rule, f"The {game.side_name(side)} take the field{left_out}", about=side)
    for unit in game.units(side):
        if is_lone_character(game, unit := game.unit(unit.id)):
            hosts, wanted = hosts_for(game, unit), _host_of(game, unit)
            for host in ([h for h in hosts if wanted and h.id == wanted.id] or hosts)[:1]:
                join(game, unit, host)
