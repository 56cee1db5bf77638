"""The umpire's gifts to a realm, and what is taken from it."""

from functools import partial

from engine.campaigns.territory.entries import Grant
from engine.campaigns.territory.state import League
from engine.campaigns.territory.umpire import MOST_POINTS_GIVEN
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.screens.campaigns.territory.cards import in_order
from engine.ui.widgets.column import Column, chip
from engine.ui.widgets.lettering import SMALL

GRUDGES = range(100)
GROWTH = range(1000)


class GrantForm(SheetForm):
    width = 940

    def __init__(self, desk: Desk[League], player: str) -> None:
        super().__init__(desk.shell, f"Give to {player}, or take away", "Do it")
        self._desk, self._player = desk, player
        self._realm = realm = desk.state.realms[player]
        self._held = in_order(realm.territories)
        self._relic = next((each for each in realm.territories if each.land.kind == "relic"), None)
        self._given: list[str] = []
        self._taken: set[int] = set()
        self._capital: str | None = None
        self._points = realm.points
        self._growth = 0 if self._relic is None else self._relic.growth
        self._grudges = dict(realm.grudges)
        self._opponent = next((name for name in desk.state.players if name != player), None)

    def draw_fields(self, column: Column) -> None:
        lands = [land.name for land in self._desk.state.chart.territory]
        column.buttons("Give", [chip(n, False, partial(self._given.append, n)) for n in lands])
        undo = "Click to leave it out."
        gifts = [chip(f"+ {n}", True, partial(self._given.remove, n), undo) for n in self._given]
        column.buttons("To be given", gifts)
        held = list(enumerate(self._held))
        column.buttons(
            "Take",
            [chip(f"− {t.label}", at in self._taken, partial(self._take, at)) for at, t in held],
        )
        seats = dict.fromkeys(
            each.name for each in self._realm.provinces if not each.land.is_spy_ring
        )
        column.choices("New Capital", [(f"At {n}", n) for n in seats], self._capital, self._crown)
        most = self._realm.points + MOST_POINTS_GIVEN
        beside = column.number(
            "Points", "Campaign Points", self._points, range(most + 1), self._set_points
        )
        column.canvas.text("Campaign Points", SMALL, beside)
        if self._relic is not None:
            column.number(
                "Relic's gain", "The relic's gain", self._growth, GROWTH, self._set_growth
            )
        if (opponent := self._opponent) is not None:
            others = (name for name in self._desk.state.players if name != self._player)
            column.choices("A grudge on", [(name, name) for name in others], opponent, self._face)
            grudge, accept = (
                self._grudges.get(opponent, 0),
                partial(self._grudges.__setitem__, opponent),
            )
            column.number("Its size", "The grudge", grudge, GRUDGES, accept)

    def submit(self) -> None:
        realm, taken = self._realm, [self._held[at] for at in sorted(self._taken)]
        grudges = {name: to - realm.grudges.get(name, 0) for name, to in self._grudges.items()}
        entry = Grant(
            player=self._player,
            give=tuple(self._given),
            capital=self._capital,
            take=tuple(each.name if self._capital else each.label for each in taken),
            points=self._points - realm.points,
            grudges={name: change for name, change in grudges.items() if change},
            relic=0 if self._relic is None else self._growth - self._relic.growth,
        )
        self._desk.enter(entry, self.back)

    def _take(self, at: int) -> None:
        self._taken ^= {at}

    def _crown(self, name: str) -> None:
        self._capital = None if name == self._capital else name

    def _face(self, opponent: str) -> None:
        self._opponent = opponent

    def _set_points(self, points: int) -> None:
        self._points = points

    def _set_growth(self, growth: int) -> None:
        self._growth = growth
