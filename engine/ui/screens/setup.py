"""Choosing a scenario, its options, the armies and who plays them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from operator import setitem
from pathlib import Path
from typing import Self

import pygame
from pygame import FRect

from engine.armies.sizes import SIZES, size_option
from engine.bots.players import HUMAN, PLAYER_KINDS, PLAYER_SUMMARIES
from engine.core.battles import BattleSetup, Sequel
from engine.core.options import Option, OptionValue, spell
from engine.core.units import SideId
from engine.errors import BadInput
from engine.storage.lending import borrowed_by
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import ScenarioFolder, broken_scenarios, make_setup, title_among
from engine.storage.sitting import recast, start_battle
from engine.ui import theme
from engine.ui.screens.armies.importing import take_drop
from engine.ui.screens.armies.line_up import LineUp
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.printing import show_handout
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.screens.setup_terms import draw_terms
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, RADIUS, Button, flow, main_button, side_colour
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.chooser import draw_chooser, draw_stepper
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, RUBRIC, SMALL
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

WIDTH = 1240
COLUMN_GAP = 28
ROW = 48
CHOOSER_HEIGHT = 36
PLAYER_GAP = 4
OPTION_WIDTH = 230
LEAST_HEIGHT = 680
"""So that the row of scenarios stays under the pointer as they are tried."""
LABEL = 124
SIZE_WIDTH = 186
SIZE_STEP = 5
LONGEST_SEED = 18
_SUMMARY = BODY._replace(size=18)


class SetupScreen(Screen):
    title = "New game"
    player_kinds: Sequence[str] = PLAYER_KINDS

    def __init__(self, shell: Shell, folders: Sequence[ScenarioFolder]) -> None:
        super().__init__(shell)
        self._folders = folders
        self._broken = broken_scenarios()
        self._is_stale = False
        self._seed = Field("Any", longest=LONGEST_SEED)
        self._scroll = Scroll()
        self._pick(folders[0])

    @classmethod
    def open_for(cls, shell: Shell, folder: ScenarioFolder, last: Self | None = None) -> Self:
        """For this scenario alone. An author who tries it again keeps the `last` form's players."""
        screen = cls(shell, [folder])
        screen._folders = ()
        if last is not None and last._players.keys() == screen._players.keys():
            screen._players = dict(last._players)
        shell.open(screen)
        return screen

    def handle(self, event: pygame.Event) -> bool:
        self._seed.handle(event)
        is_drop = take_drop(self.shell, event, (), self._offer)
        return is_drop or self._scroll.handle(event, self.shell.pointer)

    def rest(self) -> None:
        self._is_stale = True

    def draw(self, canvas: Canvas) -> None:
        if self._is_stale and self.shell.screen is self:
            self._is_stale = False
            self._weigh_armies()
        height = canvas.measure(partial(self._draw_form, canvas, 0))
        title = self.title if self._folders else f"{self.title}: {self._folder.scenario.title}"
        room = draw_sheet(canvas, title, WIDTH, max(height, LEAST_HEIGHT), self._buttons())
        top = self._scroll.show(canvas, room, height)
        with canvas.within(room):
            self._draw_form(canvas, room.left, top)
        self._draw_foot(canvas, FRect(room.left, room.bottom + 28, 56, BUTTON_HEIGHT))

    def _buttons(self) -> list[Button]:
        return [
            Button("Back", self.close),
            Button("Hand-out", self._print, tip="This game's map, forces and rules, to print."),
            main_button("Start the game", self._start),
        ]

    def _draw_foot(self, canvas: Canvas, foot: FRect) -> None:
        canvas.text("Seed", BODY, foot)
        self._seed.draw(canvas, FRect(foot.topright, (230, foot.height)))
        note = FRect(foot.right + 246, foot.top, 500, foot.height)
        canvas.text("The same seed and the same moves give the same dice.", SMALL, note)

    def _pick(self, folder: ScenarioFolder) -> None:
        self._folder = folder
        self._borrowed = borrowed_by(folder.scenario)
        self._battle = BattleSetup(scenario=str(folder.path))
        self._options = folder.scenario.read_options({})
        self._players = dict.fromkeys(folder.scenario.sides, HUMAN)
        self._armies: dict[str, str] = {}
        """Only those that differ from the scenario's own."""
        self._pairings = {
            name: [(self._pairing(name, choice), choice) for choice in option.choices]
            for name, option in folder.scenario.options.items()
            if option.armies and not option.modules
        }
        """For each option that only chooses armies, its choices by the armies' names."""
        self._weigh_armies()

    def lead_into(self, sequel: Sequel, players: Mapping[str, str]) -> None:
        """Set up the battle that follows another. Its armies and options can still be changed."""
        self._battle = battle = sequel.battle
        scenario = recast(self._folder.scenario, battle)
        scenario = scenario.model_copy(update={"summary": f"{scenario.summary} {sequel.summary}"})
        self._folder = replace(self._folder, scenario=scenario)
        self._folders = ()
        self._options = scenario.read_options(battle.options)
        self._players |= {scenario.side(side): kind for side, kind in players.items()}
        self._armies = dict(battle.armies)
        self._weigh_armies()

    def _pairing(self, name: str, choice: OptionValue) -> str:
        with suppress(BadInput):
            armies = make_setup(self._folder, 0, {name: choice}).armies
            return " v ".join(army.name for army in armies.values())
        return _worded(choice)

    def _pick_pairing(self, name: str, choice: OptionValue) -> None:
        self._options[name], self._armies = choice, {}
        self._weigh_armies()

    def _pick_option(self, name: str, choice: OptionValue) -> None:
        self._options[name] = choice
        scenario = self._folder.scenario
        option = scenario.options[name]
        if option.armies or option.modules or name in map(size_option, scenario.sides):
            self._weigh_armies()

    def _usual_army(self, side: SideId) -> str:
        return self._folder.scenario.armies(self._options)[side]

    def _pick_army(self, side: SideId, name: str) -> None:
        self._armies[side] = name
        if name == self._usual_army(side):
            del self._armies[side]
        self._weigh_armies()

    def _weigh_armies(self) -> None:
        chosen, pick = self._armies, self._pick_army
        self._line_up = LineUp(self.shell, self._folder, self._options, chosen, pick)

    def _offer(self, path: Path) -> None:
        if self.shell.screen is self:
            self._weigh_armies()
            self._line_up.offer(path)

    def _start(self) -> None:
        number = read_seed(self._seed.text)
        battle = self._battle.model_copy(update={"options": self._options, "armies": self._armies})
        self.shell.play(start_battle(battle, number, self._players))

    def _print(self) -> None:
        setup = make_setup(self._folder, 0, self._options, self._armies)
        show_handout(self.shell, self._folder, setup)

    def _draw_form(self, canvas: Canvas, left: float, top: float) -> float:
        scenario, width = self._folder.scenario, (WIDTH - COLUMN_GAP) / 2
        if self._folders:
            top = self._draw_scenarios(canvas, left, top) + 18
        top = canvas.paragraph(scenario.summary, _SUMMARY, (left, top), WIDTH) + 22
        for name, choices in self._pairings.items():
            bar, pick = FRect(left, top, WIDTH, CHOOSER_HEIGHT), partial(self._pick_pairing, name)
            self._draw_title(canvas, scenario.options[name], FRect(left, top, LABEL, bar.height))
            draw_chooser(canvas, bar.move(LABEL, 0).clip(bar), choices, self._options[name], pick)
            top += ROW + 6
        goals = max(canvas.height(side.goal, BODY, width - 48) for side in scenario.sides.values())
        card = FRect(left, top, width, goals + 204)
        for index, side in enumerate(scenario.sides):
            self._draw_side(canvas, side, card.move(index * (width + COLUMN_GAP), 0))
        top = canvas.paragraph("OPTIONS", RUBRIC, (left, card.bottom + 24), width) + 4
        drawn = (*self._pairings, *map(size_option, scenario.sides))
        options = {name: o for name, o in scenario.options.items() if name not in drawn}
        for index, (name, option) in enumerate(options.items()):
            row, column = divmod(index, 2)
            rect = FRect(left + column * (width + COLUMN_GAP), top + row * ROW, width, ROW)
            self._draw_option(canvas, name, option, rect)
        top += ceil(len(options) / 2) * ROW
        return draw_terms(canvas, scenario, self._borrowed, (left, top), WIDTH)

    def _draw_scenarios(self, canvas: Canvas, left: float, top: float) -> float:
        buttons = [
            Button(
                title_among(f, self._folders),
                partial(self._pick, f),
                "chosen" if f is self._folder else "plain",
                size=18,
            )
            for f in self._folders
        ]
        buttons += [
            Button(f"{path.name} cannot be read", partial(self._explain, why), tip=why, size=18)
            for path, why in self._broken.items()
        ]
        rects = flow((b.width(canvas) for b in buttons), (left, top), WIDTH, BUTTON_HEIGHT, GAP)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(canvas, rect)
        return rects[-1].bottom

    def _draw_side(self, canvas: Canvas, side_id: SideId, card: FRect) -> None:
        side = self._folder.scenario.sides[side_id]
        canvas.box(card, theme.CARD, RADIUS)
        canvas.box(FRect(card.topleft, (5, card.height)), side_colour(side), 2)
        inner = card.inflate(-48, -32)
        canvas.text(side.name, HEADING, FRect(inner.topleft, (inner.width - SIZE_WIDTH - GAP, 34)))
        self._draw_size(canvas, side_id, FRect(inner.right - SIZE_WIDTH, inner.top, SIZE_WIDTH, 30))
        canvas.paragraph(side.goal, BODY, (inner.left, inner.top + 38), inner.width)
        label = FRect(inner.left, inner.bottom - 116, 76, CHOOSER_HEIGHT)
        chooser = FRect(label.topright, (inner.width - label.width, CHOOSER_HEIGHT))
        canvas.text("Played by", QUIET, label)
        self._draw_players(canvas, side_id, chooser)
        canvas.text("Army", QUIET, label.move(0, ROW))
        self._line_up.draw(canvas, side_id, chooser.move(0, ROW))

    def _draw_players(self, canvas: Canvas, side: SideId, row: FRect) -> None:
        """Each as wide as its name needs: in equal shares they would not all fit."""
        buttons = [
            Button(
                kind.capitalize(),
                partial(setitem, self._players, side, kind),
                "chosen" if kind == self._players[side] else "plain",
                tip=PLAYER_SUMMARIES[kind],
                size=14,
            )
            for kind in self.player_kinds
        ]
        widths, left = [button.width(canvas) for button in buttons], row.left
        spare = (row.width + PLAYER_GAP - sum(widths)) / len(buttons)
        for button, width in zip(buttons, widths, strict=True):
            button.draw(canvas, FRect(left, row.top, width + spare - PLAYER_GAP, row.height))
            left += width + spare

    def _draw_size(self, canvas: Canvas, side: SideId, rect: FRect) -> None:
        name = size_option(side)
        size, option = int(self._options[name]), self._folder.scenario.options[name]
        low, high = option.range or SIZES
        smaller, larger = (
            Button(sign, None if to == size else partial(self._pick_option, name, to), tip=tip)
            for sign, to, tip in (
                ("↓", max(low, size - SIZE_STEP), "Fewer models in each unit"),
                ("↑", min(high, size + SIZE_STEP), "More models in each unit"),
            )
        )
        draw_stepper(canvas, rect, f"Size {size}%", smaller, larger)

    def _draw_title(self, canvas: Canvas, option: Option, room: FRect) -> None:
        title = FRect(room)
        title.height = min(2 * BODY.line, canvas.height(option.title, BODY, room.width))
        title.width, title.centery = min(room.width, canvas.width(option.title, BODY)), room.centery
        canvas.paragraph(option.title, BODY, title.topleft, room.width, most=2)
        if option.rule:
            read = partial(self._read, option.rule)
            canvas.add(Control(option.title, title, read), "Click to read the rule.")

    def _draw_option(self, canvas: Canvas, name: str, option: Option, row: FRect) -> None:
        room = FRect(row.topleft, (row.width - OPTION_WIDTH - 12, row.height))
        self._draw_title(canvas, option, room)
        rect = FRect(0, 0, OPTION_WIDTH, CHOOSER_HEIGHT)
        rect.midright = row.midright
        pick, value = partial(self._pick_option, name), self._options[name]
        if option.range is None:
            draw_chooser(canvas, rect, [(_worded(c), c) for c in option.choices], value, pick)
        else:
            number, (low, high) = int(value), option.range
            fewer = partial(pick, number - 1) if number > low else None
            more = partial(pick, number + 1) if number < high else None
            draw_stepper(canvas, rect, str(number), Button("−", fewer), Button("+", more))

    def _explain(self, why: str) -> None:
        self.shell.open(Dialog(self.shell, "The scenario cannot be read", why))

    def _read(self, rule_id: str) -> None:
        self.shell.open(RulebookScreen(self.shell, load_rulebook(self._folder), rule_id))


def read_seed(text: str) -> int | None:
    seed = text.strip()
    if not re.fullmatch(r"(-?[0-9]+)?", seed):
        raise BadInput(f"The seed must be a whole number, or empty for any, not '{seed}'.")
    return int(seed) if seed else None


def _worded(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return re.sub(r"d(?=\d)", "D", spell(value).replace("_", " ").capitalize())
