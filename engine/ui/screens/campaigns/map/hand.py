"""Picking a banner up and putting it down: by a drag, or by one click and another."""

from collections.abc import Mapping, Sequence
from math import dist

from engine.campaigns.map.entries import Deploy, Move, PickCamps, Return
from engine.campaigns.map.hexes import Hex, Point
from engine.campaigns.map.island import Edge
from engine.campaigns.map.picture import entry_for_drop, reach_of
from engine.campaigns.map.questions import ArmyChoice
from engine.campaigns.map.reach import DEPLOY, MOVE, Route
from engine.campaigns.map.state import Stage, War
from engine.campaigns.questions import Question
from engine.campaigns.refusals import PLAYERS, Refused
from engine.campaigns.striking import strike_out
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.map.chart import Standing, hex_under, standing_at
from engine.ui.screens.campaigns.map.words import PLACINGS, topic_of

SHORTEST_DRAG = 0.18
"""In sides of a hex."""


def army_to_place(question: Question | None) -> str | None:
    is_placing = isinstance(question, ArmyChoice) and topic_of(question) in PLACINGS
    return question.army if isinstance(question, ArmyChoice) and is_placing else None


class Hand:
    def __init__(self, desk: Desk[War]) -> None:
        self._desk = desk
        self._pressed: tuple[Standing, Point] | None = None
        self.dragged: str | None = None
        self.refusal: Refused | None = None
        """Why the last drop came to nothing."""
        self.refused = ""
        """The army that was dropped."""
        self._reaches: dict[str, Mapping[Hex, Route]] = {}
        self._reaches_in: War | None = None

    @property
    def orders(self) -> dict[str, Question]:
        """For each army that a person may place now."""
        waiting = self._desk.agenda.for_people
        return {army: question for question in waiting if (army := army_to_place(question))}

    @property
    def army(self) -> str | None:
        """The one whose reach is shown."""
        return self.dragged or army_to_place(self._desk.agenda.current)

    @property
    def reach(self) -> Mapping[Hex, Route]:
        war, army = self._desk.state, self.army
        if army is None or army not in self.orders:
            return {}
        if self._reaches_in is not war:
            self._reaches, self._reaches_in = {}, war
        if army not in self._reaches:
            self._reaches[army] = reach_of(war, army)
        return self._reaches[army]

    def objection(self, army: str, place: Hex | None) -> Refused | None:
        """The rules' own, so that what is shown during a drag is what a drop does."""
        war = self._desk.state
        if place is None:
            return Refused(
                MOVE if war.turn else DEPLOY, "That is the sea. Armies keep to the hexes."
            )
        try:
            self._desk.campaign.enter(entry_for_drop(war, army, place))
        except Refused as refusal:
            return refusal
        if army not in self.orders:
            return Refused(PLAYERS, f"The computer leads {army}. Pause the computers to move it.")
        return None

    def press(self, standings: Sequence[Standing], point: Point) -> None:
        self.let_go()
        if (standing := standing_at(standings, point)) is not None:
            self._pressed = standing, point
        elif (place := hex_under(point)) is not None:
            self._point_at(place)

    def move(self, point: Point | None) -> None:
        if self._pressed is None or self.dragged is not None:
            return
        if point is None or dist(point, self._pressed[1]) > SHORTEST_DRAG:
            self.dragged = self._pressed[0].banner.name
            self._take_up(self.dragged)

    def release(self, point: Point | None) -> None:
        pressed, dragged = self._pressed, self.dragged
        self._pressed = self.dragged = None
        if (
            pressed is None
            or (banner := self._desk.state.banners.get(pressed[0].banner.name)) is None
        ):
            return
        if dragged is None:
            if not self._take_up(banner.name) and banner.hex and banner.hex in self.reach:
                self._point_at(banner.hex)
        elif point is not None and hex_under(point) != banner.hex:
            self._put(dragged, hex_under(point))

    def hold(self, army: str) -> None:
        self._put(army, self._desk.state.banners[army].hex)

    @property
    def last_placing(self) -> int | None:
        """The number of the latest entry, if by it a person placed a banner."""
        campaign = self._desk.campaign
        line = next((line for line in reversed(campaign.lines) if line.struck is None), None)
        if campaign.state.is_over or not (line and isinstance(line.entry, Deploy | Move | Return)):
            return None
        player = campaign.state.players[campaign.state.banner(line.entry.army).player]
        return None if player.is_computer else line.number

    def take_back(self) -> None:
        """Nothing follows from it yet and it rolled no dice, so nobody is asked to agree."""
        if (number := self.last_placing) is not None:
            self._desk.ledger.agree_to(strike_out(self._desk.campaign, number, "Taken back."))

    def let_go(self) -> bool:
        """Returns whether there was anything to give up."""
        had_any = self._pressed is not None or self.refusal is not None
        self._pressed = self.dragged = self.refusal = None
        return had_any

    def _take_up(self, army: str) -> bool:
        if (order := self.orders.get(army)) is not None:
            self._desk.agenda.turn_to(order)
        return order is not None

    def _point_at(self, place: Hex) -> None:
        war, army = self._desk.state, self.army
        if army is not None and place != war.banners[army].hex:
            self._put(army, place)
        elif war.stage is Stage.CAMPS and self._desk.agenda.current is not None:
            for edge in (edge for edge in Edge if place in edge.camps):
                self._desk.enter(PickCamps(edge=edge.value))

    def _put(self, army: str, place: Hex | None) -> None:
        self.refusal, self.refused = self.objection(army, place), army
        if self.refusal is None and place is not None:
            self._desk.enter(entry_for_drop(self._desk.state, army, place))
