"""Going on from a point in a replay: as a new game, or as a playtest."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from secrets import randbelow

import pygame
from pygame import FRect

from engine.bots.players import BOTS, HUMAN, PEOPLE, PLAYER_KINDS, PLAYER_SUMMARIES, TACTICIAN
from engine.playtest.outset import Outset
from engine.storage.autosaves import autosave
from engine.storage.recording import Recording
from engine.storage.sitting import FRESH_SEEDS, Sitting
from engine.ui.screens.playtest.screen import PlaytestScreen
from engine.ui.screens.setup.seed import LONGEST_SEED, read_seed
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, main_button, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import BODY, QUIET, STRONG
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 840
NAME_WIDTH = 200
CHOOSER_HEIGHT = 38
HEAD = 78
ROW = 86
SEED_WIDTH = 190
GAME_COUNTS = (10, 20, 50, 100, 400, 1000)
USUAL_GAMES = 100


class _Fork(Screen):
    title: str
    promise: str
    kinds: Sequence[str]
    own_rows: int

    def __init__(self, shell: Shell, recording: Recording, decision: int) -> None:
        super().__init__(shell)
        self._recording, self._decision = recording, decision
        self._players = dict(recording.players)

    def draw(self, canvas: Canvas) -> None:
        sides = self._recording.setup.scenario.sides
        height = HEAD + (len(sides) + self.own_rows) * ROW - 16
        buttons = [Button("Cancel", self.close), main_button("Start", self._start)]
        room = draw_sheet(canvas, self.title, WIDTH, height, buttons)
        line = FRect(room.topleft, (room.width, 26))
        when = self._recording.when_asked(self._decision)
        canvas.text(f"{when} · decision {self._decision}", STRONG, line)
        canvas.text(self.promise, QUIET, line.move(0, line.height))
        row = FRect(room.left, room.top + HEAD, room.width, CHOOSER_HEIGHT)
        kinds = [(kind.capitalize(), kind) for kind in self.kinds]
        for side_id, side in sides.items():
            side_pill(canvas, side, side.name, FRect(row.topleft, (NAME_WIDTH - 16, row.height)))
            kind = self._players[side_id]
            slot = _slot(canvas, row, "", PLAYER_SUMMARIES[kind])
            draw_chooser(canvas, slot, kinds, kind, partial(self._players.__setitem__, side_id))
            row = row.move(0, ROW)
        self._draw_own_rows(canvas, row)

    @abstractmethod
    def _draw_own_rows(self, canvas: Canvas, row: FRect) -> None: ...

    @abstractmethod
    def _start(self) -> None: ...


class BranchScreen(_Fork):
    title = "Branch from here"
    promise = "A new game begins at this point, with its own autosave. The original stays as it is."
    kinds = PLAYER_KINDS
    own_rows = 1

    def __init__(self, shell: Shell, recording: Recording, decision: int) -> None:
        super().__init__(shell, recording, decision)
        self._has_fresh_dice = False
        asked = recording.history[decision].side
        if asked is not None and HUMAN not in self._players.values():
            self._players[asked] = HUMAN

    def _draw_own_rows(self, canvas: Canvas, row: FRect) -> None:
        note = "The same answers would lead to the same rolls."
        if self._has_fresh_dice:
            note = "Every roll to come is new, and any secret is chosen again."
        choices = [("The same dice", False), ("Fresh dice", True)]
        pick = partial(setattr, self, "_has_fresh_dice")
        draw_chooser(canvas, _slot(canvas, row, "Dice", note), choices, self._has_fresh_dice, pick)

    def _start(self) -> None:
        seed = randbelow(FRESH_SEEDS) if self._has_fresh_dice else None
        branch = self._recording.branch(self._decision, self._players, seed)
        self.shell.leave(partial(self._sit_down, branch))

    def _sit_down(self, branch: Sitting) -> None:
        self.shell.play(branch)
        autosave(branch)


class PlaytestFromScreen(_Fork):
    title = "Playtest from here"
    promise = (
        "The computer plays on from this point many times, each with its own dice and secrets."
    )
    kinds = tuple(BOTS)
    own_rows = 2

    def __init__(self, shell: Shell, recording: Recording, decision: int) -> None:
        super().__init__(shell, recording, decision)
        self._players = {s: TACTICIAN if k in PEOPLE else k for s, k in self._players.items()}
        self._games = USUAL_GAMES
        self._seed = Field("Any", longest=LONGEST_SEED)

    def handle(self, event: pygame.Event) -> bool:
        self._seed.handle(event)
        return False

    def _draw_own_rows(self, canvas: Canvas, row: FRect) -> None:
        slot = _slot(canvas, row, "Games", "More games give a narrower range.")
        counts = [(str(count), count) for count in GAME_COUNTS]
        draw_chooser(canvas, slot, counts, self._games, partial(setattr, self, "_games"))
        note = "The same seed plays the same games, and carries on a playtest that was stopped."
        slot = _slot(canvas, row.move(0, ROW), "Seed", note)
        self._seed.draw(canvas, FRect(slot.topleft, (SEED_WIDTH, slot.height)))

    def _start(self) -> None:
        seed, outset = read_seed(self._seed.text), Outset(self._recording, self._decision)
        batch = outset.plan(self._games, seed, {str(s): k for s, k in self._players.items()})
        self.close()
        self.shell.open(PlaytestScreen(self.shell, outset.folder, batch, outset))


def _slot(canvas: Canvas, row: FRect, name: str, note: str) -> FRect:
    """Names a row and explains it. Returns the room for its control."""
    canvas.text(name, BODY, FRect(row.topleft, (NAME_WIDTH, row.height)))
    slot = row.move(NAME_WIDTH, 0).clip(row)
    canvas.text(note, QUIET, slot.move(0, CHOOSER_HEIGHT))
    return slot
