"""The set-up screen's choice of an army for each side."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import FRect

from engine.armies.lists import Army
from engine.armies.sizes import FULL_SIZE, percent_for, resized_as_a_whole, size_option
from engine.core.options import OptionValue
from engine.core.orders import counted
from engine.core.setup import Setup
from engine.core.units import SideId
from engine.errors import BadInput
from engine.reports.army_list import listed_units, points_text
from engine.rules.rule_sets import RULE_SETS
from engine.storage.army_limits import Terms, limits_in
from engine.storage.army_shelf import shelved_armies
from engine.storage.scenarios import ScenarioFolder, make_setup
from engine.ui import theme
from engine.ui.screens.armies.army_panel import faults_of
from engine.ui.screens.armies.shelf import ShelfScreen, Vacancy
from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import GAP, Button, button_row
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.lettering import SMALL

NOTE_HEIGHT = 30
_WARNING = SMALL._replace(size=13, colour=theme.ILLEGAL)


class LineUp:
    """The armies as they stand. One that cannot be read says why when the game is started."""

    def __init__(
        self,
        shell: Shell,
        folder: ScenarioFolder,
        options: Mapping[str, OptionValue],
        chosen: Mapping[str, str],
        pick: Callable[[SideId, str], object],
    ) -> None:
        self._shell, self._pick = shell, pick
        self._scenario = scenario = folder.scenario
        self._usual = scenario.armies(options)
        self._keys = {side: chosen.get(side, usual) for side, usual in self._usual.items()}
        objection_to = RULE_SETS[scenario.rules].objection_to
        self._known = {
            each.key: each.army
            for each in shelved_armies()
            if each.army is None or not objection_to(each.army)
        }
        self._usual_armies: Mapping[SideId, Army] = {}
        self._terms = {side: Terms(scenario.title, ()) for side in scenario.sides}
        self._is_resized = {side: percent_for(side, options) != FULL_SIZE for side in self._keys}
        self._strengths: dict[SideId, str] = {}
        self._faults: dict[SideId, list[str]] = {}
        with suppress(BadInput):
            as_listed = {k: v for k, v in options.items() if k not in map(size_option, self._keys)}
            setup = make_setup(folder, 0, as_listed)
            self._usual_armies = setup.armies
            for side, limits in limits_in(folder, setup).items():
                self._terms[side] = Terms(f"{scenario.title}: {scenario.sides[side].name}", limits)
        with suppress(BadInput):
            setup = make_setup(folder, 0, options, chosen)
            for side in setup.armies:
                self._strengths[side] = _strength(setup, side)
                self._faults[side] = faults_of(self._judged(setup, side), self._terms[side])

    def _judged(self, setup: Setup, side: SideId) -> Army:
        """As the game will judge it: a list as it was picked, but a warband at its size."""
        if (army := self._known.get(self._keys[side])) is None:
            return setup.armies[side]
        if RULE_SETS[self._scenario.rules].field_army is None:
            return army
        return resized_as_a_whole(army, percent_for(side, setup.options))

    def draw(self, canvas: Canvas, side: SideId, room: FRect) -> None:
        """The chooser fills the room, and a line about the army goes under it."""
        keys = dict.fromkeys((self._usual[side], *self._known, self._keys[side]))
        names = [(self._title_of(side, key), key) for key in keys]
        draw_chooser(canvas, room, names, self._keys[side], partial(self._pick, side))
        line = room.move(0, room.height + 6).move_to(height=NOTE_HEIGHT)
        tip = "See them all, or build, edit or import one."
        browse = Button("Armies…", partial(self._browse, side), tip=tip, size=14)
        line.width = button_row(canvas, [browse], line) - line.left - GAP
        if faults := self._faults.get(side):
            more = f"{len(faults)} warnings. " * (len(faults) > 1)
            size = f"{self._strengths[side]}. " * self._is_resized[side]
            text = size + more + " ".join(faults)
            canvas.paragraph(text, _WARNING, (line.left, line.top - 2), line.width, most=2)
        elif side in self._strengths:
            canvas.text(self._strengths[side], SMALL, line)
        else:
            canvas.text("An army cannot be read.", _WARNING, line)

    def offer(self, path: Path) -> None:
        """Ask which side a newly imported army is for."""
        sides = self._scenario.sides.items() if path.stem in self._known else ()
        choices = [Button(side.name, partial(self._pick, id_, path.stem)) for id_, side in sides]
        text = "Which side does it play?" if choices else "It is for other rules than these."
        self._shell.open(Dialog(self._shell, "The army is saved", text, choices, "Neither"))

    def _title_of(self, side: SideId, key: str) -> str:
        """An army that cannot be read goes by the name of its file."""
        army = self._usual_armies.get(side) if key == self._usual[side] else self._known.get(key)
        if army is None:
            return key
        return army.name + f" · {army.points:,g} points" * bool(army.units)

    def _browse(self, side: SideId) -> None:
        fill = partial(self._pick, side)
        vacancy = Vacancy(self._scenario.rules, self._terms[side], self._keys[side], fill)
        self._shell.open(ShelfScreen(self._shell, vacancy))


def _strength(setup: Setup, side: SideId) -> str:
    army, units = setup.armies[side], setup.mustered(side)
    if not units:
        return f"Raised in play, from {len(army.pool)} kinds"
    counts = [counted(sum(unit.size for unit in units), "model")]
    if any(unit.size > 1 for unit in units):
        counts.insert(0, counted(len(listed_units(army.units)), "unit"))
    if percent_for(side, setup.options) != FULL_SIZE:
        counts.append(
            f"{points_text(round(sum(unit.points for unit in units)))} points at this size"
        )
    return " · ".join(counts)
