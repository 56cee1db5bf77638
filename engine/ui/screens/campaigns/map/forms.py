"""The map campaign's sheets: those for players, and those for what the umpire does by hand."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.campaigns.entries import Entry
from engine.campaigns.map import entries
from engine.campaigns.map.fielding import fielded
from engine.campaigns.map.state import Banner, Boon, Team, War
from engine.errors import BadInput
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action
from engine.ui.widgets.column import Column, read_number
from engine.ui.widgets.lettering import BODY

SHORT_BOX = 140
A_HEX = "Such as C4"


class MapForm(SheetForm):
    def __init__(self, desk: Desk[War], title: str, verb: str) -> None:
        super().__init__(desk.shell, title, verb)
        self.desk = desk

    def chips(self, column: Column, label: str, names: Iterable[str]) -> None:
        """The one that is chosen is read as if it had been typed."""
        choose = partial(self.typed.__setitem__, label)
        chips = [(name[:1].upper() + name[1:], name) for name in names]
        column.choices(label, chips, self.text(label), choose)

    def bearers(self, column: Column, banner: Banner) -> None:
        if (ready := fielded(banner)) is None:
            column.text("Bearer", self.box("Bearer", "A character or a unit"))
        else:
            self.chips(column, "Bearer", (unit.name for unit in ready.army.units))

    def enter(self, entry: Entry) -> None:
        self.desk.enter(entry, self.back)


class BearerForm(MapForm):
    """For an army whose list is kept elsewhere."""

    has_one_box = True

    def __init__(
        self, desk: Desk[War], what: str, bearer: str, give: Callable[[str, Action], object]
    ) -> None:
        super().__init__(desk, "Who takes it?", "Give it")
        self._what, self._give, self.typed = what, give, {"Bearer": bearer}
        self.focus.begin_in(self.box("Bearer"))

    def draw_fields(self, column: Column) -> None:
        column.note(f"{self._what}. This army's list is not kept here, so any name will do.", BODY)
        column.text("Bearer", self.box("Bearer", "A character or a unit"))

    def submit(self) -> None:
        self._give(self.text("Bearer"), self.back)


class VisitorForm(MapForm):
    has_one_box = True

    def __init__(self, desk: Desk[War], banner: Banner) -> None:
        super().__init__(desk, "A friendly against a visitor", "Arrange it")
        self._army = banner.name
        self.focus.begin_in(self.box("Name"))

    def draw_fields(self, column: Column) -> None:
        column.text("Name", self.box("Name"))

    def submit(self) -> None:
        self.enter(entries.Friendly(army=self._army, opponent=self.text("Name"), is_visitor=True))


class ItemForm(MapForm):
    """A ruin's prize from a player's own book, or the umpire's gift."""

    def __init__(self, desk: Desk[War], banner: Banner, is_prize: bool) -> None:
        super().__init__(desk, "The ruin's prize" if is_prize else "Give an item", "Give it")
        self._banner, self._is_prize = banner, is_prize
        self.focus.begin_in(self.box("Item"))

    def draw_fields(self, column: Column) -> None:
        column.text("Item", self.box("Item"))
        after = "Needed for an item that does not come with the game"
        column.text("Points", self.box("Points"), SHORT_BOX, after)
        self.bearers(column, self._banner)

    def submit(self) -> None:
        army, item, bearer = self._banner.name, self.text("Item"), self.text("Bearer")
        if not item:
            raise BadInput("Name the item.")
        points = read_number(self.text("Points"), "Its points") if self.text("Points") else None
        kind = entries.TakePrize if self._is_prize else entries.GrantItem
        self.enter(kind(army=army, item=item, bearer=bearer, points=points))


class HonourForm(MapForm):
    def __init__(self, desk: Desk[War], banner: Banner) -> None:
        super().__init__(desk, "Give an honour", "Give it")
        self._banner, self.typed = banner, {"Honour": Boon.LEADERSHIP.value}

    def draw_fields(self, column: Column) -> None:
        self.chips(column, "Honour", (boon.value for boon in Boon))
        if self.text("Honour") != Boon.WIZARD:
            self.bearers(column, self._banner)

    def submit(self) -> None:
        boon = self.text("Honour")
        bearer = "" if boon == Boon.WIZARD else self.text("Bearer")
        self.enter(entries.GrantHonour(army=self._banner.name, boon=boon, bearer=bearer))


class PlaceForm(MapForm):
    has_one_box = True

    def __init__(self, desk: Desk[War], banner: Banner) -> None:
        super().__init__(desk, "Put the army anywhere", "Put it there")
        self._army = banner.name
        self.focus.begin_in(self.box("Hex", A_HEX))

    def draw_fields(self, column: Column) -> None:
        after = "Leave it blank to send the army back to a camp"
        column.text("Hex", self.box("Hex", A_HEX), SHORT_BOX, after)

    def submit(self) -> None:
        self.enter(entries.Place(army=self._army, hex=self.text("Hex")))


class CampForm(MapForm):
    NOBODY = "Remove the camp"

    def __init__(self, desk: Desk[War]) -> None:
        super().__init__(desk, "Pitch or remove a camp", "Do it")
        self.typed = {"For": Team.ORDER.value}
        self.focus.begin_in(self.box("Hex", A_HEX))

    def draw_fields(self, column: Column) -> None:
        column.text("Hex", self.box("Hex", A_HEX), SHORT_BOX)
        self.chips(column, "For", (*(team.value for team in Team), self.NOBODY))

    def submit(self) -> None:
        team = "" if self.text("For") == self.NOBODY else self.text("For")
        self.enter(entries.SetCamp(hex=self.text("Hex"), team=team))


class FallenForm(MapForm):
    has_one_box = True

    def __init__(self, desk: Desk[War], player: str) -> None:
        super().__init__(desk, "Special characters", "Mark as gone")
        self._player = player
        self.focus.begin_in(self.box("Name"))

    def draw_fields(self, column: Column) -> None:
        column.note(f"{self._player} may not field a special character who is gone.", BODY)
        column.text("Name", self.box("Name"))
        gone = self.desk.state.fallen.get(self._player, ())
        column.buttons(
            "Bring back", [Button(n, partial(self._mark, n, is_gone=False)) for n in gone]
        )

    def submit(self) -> None:
        self._mark(self.text("Name"), is_gone=True)

    def _mark(self, name: str, *, is_gone: bool) -> None:
        self.enter(entries.SetFallen(player=self._player, character=name, is_gone=is_gone))
