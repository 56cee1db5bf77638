"""Each army's card: its honours, its won items and its list."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.armies.lists import Entry
from engine.campaigns.map.entries import Disband
from engine.campaigns.map.fielding import Fielded, fielded
from engine.campaigns.map.questions import muster_of
from engine.campaigns.map.state import Banner, Team, War
from engine.campaigns.questions import Muster
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import Tab, draw_scrolling
from engine.ui.screens.campaigns.map import choosing, forms
from engine.ui.screens.campaigns.map.cards import WON, draw_flag, draw_head, draw_winnings
from engine.ui.screens.campaigns.map.words import fortunes
from engine.ui.screens.campaigns.mustering import build_list, choose_list, have_it_picked
from engine.ui.screens.campaigns.parts import draw_card, small
from engine.ui.screens.dialog import Dialog
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action, Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC, SMALL
from engine.ui.widgets.rows import draw_plate

ROLL_WIDTH, TALLEST_ROW, ROWS_DOWN = 340, 46, 12
FIGURE, POINTS = 34, 60
PROFILE = {
    "WS": "weapon_skill",
    "BS": "ballistic_skill",
    "S": "strength",
    "T": "toughness",
    "W": "wounds",
    "I": "initiative",
    "A": "attacks",
    "Ld": "leadership",
}


class ArmiesTab(Tab[War]):
    title = "Armies"

    def __init__(self, desk: Desk[War]) -> None:
        super().__init__(desk)
        self.army: str | None = None

    def draw(self, canvas: Canvas, room: FRect, focus: Focus) -> None:
        war = self.desk.state
        if not war.banners:
            Column(canvas, focus, room.left, room.width, room.top).note("No army yet.", QUIET)
            return
        banner = war.banners.get(self.army or "") or next(iter(war.banners.values()))
        self._draw_roll(canvas, room.move_to(width=ROLL_WIDTH), banner)
        card = partial(draw_card, draw=partial(self._draw_army, banner, fielded(banner)))
        draw_scrolling(canvas, room.move(ROLL_WIDTH + 12, 0).clip(room), focus, self.scroll, card)

    def _draw_roll(self, canvas: Canvas, room: FRect, chosen: Banner) -> None:
        """A team to a file, if one file would be too long."""
        war = self.desk.state
        files = [war.armies_of(team) for team in Team]
        if len(war.banners) <= ROWS_DOWN:
            files = [[banner for file in files for banner in file]]
        width, step = room.width / len(files), min(TALLEST_ROW, room.height / max(map(len, files)))
        for across, file in enumerate(files):
            for down, banner in enumerate(file):
                rect = FRect(
                    room.left + across * width, room.top + down * step, width - 4, step - 4
                )
                draw_plate(canvas, rect, banner is chosen)
                canvas.add(Control(f"Army: {banner.name}", rect, partial(self._show, banner.name)))
                canvas.text(
                    banner.name, BODY, draw_flag(canvas, war, banner.name, rect.inflate(-16, -2))
                )

    def _show(self, army: str) -> None:
        self.army, self.scroll.offset = army, 0

    def _draw_army(self, banner: Banner, ready: Fielded | None, column: Column) -> None:
        war = self.desk.state
        draw_head(column.canvas, war, banner, column.take(60, 4))
        column.note(f"For {banner.team} · {fortunes(war, banner)}", QUIET)
        column.rubric("Honours and won items")
        draw_winnings(column, banner)
        if not (banner.honours or banner.prizes or banner.honour_due or banner.prize_due):
            column.note("None. A win gives an honour, and a win at a ruin a magic item too.")
        if gone := war.fallen.get(banner.player):
            column.note(f"Gone for good: {', '.join(gone)}", WON.coloured(theme.ILLEGAL))
        if banner.prize_due is not None:
            own = partial(self._open, forms.ItemForm(self.desk, banner, is_prize=True))
            column.buttons("", small([Button("Claim an item from your own book…", own)]))
        self._draw_list(column, banner, ready)
        if not war.is_over:
            column.buttons("", small(self._list_tools(banner)))
            column.rubric("The umpire")
            column.buttons("", small(self._umpire_tools(banner)))

    def _draw_list(self, column: Column, banner: Banner, ready: Fielded | None) -> None:
        if ready is None or banner.army is None:
            column.rubric("List")
            column.note("None has been handed in. One is needed only to play a battle here.")
            return
        column.top += 8
        heading = f"List: {banner.army.points:,g} points".upper()
        self._draw_line(column, heading, [(name, False) for name in PROFILE], "PTS")
        written = {unit.name: unit for unit in banner.army.units}
        for unit in ready.army.units:
            name = unit.name if len(unit.troops) == 1 else f"{len(unit.troops)} {unit.name}"
            self._draw_line(
                column, name, _figures(unit, written.get(unit.name, unit)), f"{unit.points:g}"
            )
        column.top += 6
        column.note("It keeps this list until it loses." * banner.keeps_its_list)

    def _draw_line(
        self, column: Column, name: str, figures: list[tuple[str, bool]], points: str
    ) -> None:
        canvas, line = column.canvas, column.take(22, 1)
        is_heading = not points[0].isdigit()
        style = RUBRIC if is_heading else WON
        canvas.text(points, RUBRIC if is_heading else SMALL, line, "right")
        cell = FRect(line.right - POINTS - FIGURE * len(figures), line.top, FIGURE, line.height)
        canvas.text(name, style, line.move_to(width=cell.left - line.left - 8))
        for figure, is_raised in figures:
            raised = style._replace(face="bold", colour=theme.ACCENT)
            canvas.text(figure, raised if is_raised else style, cell, "centre")
            cell.left += FIGURE

    def _list_tools(self, banner: Banner) -> list[Button]:
        desk = self.desk
        if banner.army is not None and banner.keeps_its_list and not banner.spare_points:
            return []

        def by(way: Callable[[Desk[War], Muster], object]) -> Action:
            return lambda: way(desk, muster_of(desk.state, banner))

        tools = [
            Button("Write its list…", by(build_list)),
            Button("Use a saved army…", by(choose_list)),
        ]
        return tools + [Button("Have one picked", by(have_it_picked))] * bool(banner.people.book)

    def _umpire_tools(self, banner: Banner) -> list[Button]:
        desk = self.desk
        take = partial(choosing.choose_what_to_take, desk, banner)
        return [
            Button("Give an honour…", partial(self._open, forms.HonourForm(desk, banner))),
            Button(
                "Give an item…", partial(self._open, forms.ItemForm(desk, banner, is_prize=False))
            ),
            *[Button("Take away…", take)] * bool(banner.honours or banner.prizes),
            Button("Put it anywhere…", partial(self._open, forms.PlaceForm(desk, banner))),
            Button(
                "Special characters…", partial(self._open, forms.FallenForm(desk, banner.player))
            ),
            Button("Hand it over…", partial(choosing.choose_commander, desk, banner)),
            Button("Disband…", partial(self._ask_to_disband, banner)),
        ]

    def _open(self, form: forms.MapForm) -> None:
        self.desk.shell.open(form)

    def _ask_to_disband(self, banner: Banner) -> None:
        disband = Button("Disband", partial(self.desk.enter, Disband(army=banner.name)))
        text = f"{banner.name} leaves the map, and any battle in hand is called off."
        self.desk.shell.open(Dialog(self.desk.shell, "Disband this army?", text, [disband]))


def _figures(unit: Entry, as_written: Entry) -> list[tuple[str, bool]]:
    """Each characteristic, and whether an honour has raised it."""
    now, before = unit.troop.profile, as_written.troop.profile
    return [(str(getattr(now, c)), getattr(now, c) != getattr(before, c)) for c in PROFILE.values()]
