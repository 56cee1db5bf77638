"""Changing who plays each side, in mid-game."""

from functools import partial

import pygame
from pygame import FRect

from engine.bots.players import PLAYER_KINDS, PLAYER_SUMMARIES
from engine.ui.play.flow import Flow
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import Button, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.lettering import QUIET
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 900
NAME_WIDTH = 200
CHOOSER_HEIGHT = 38
ROW = 92


class PlayersScreen(Screen):
    def __init__(self, shell: Shell, flow: Flow) -> None:
        super().__init__(shell)
        self._flow = flow

    def draw(self, canvas: Canvas) -> None:
        flow, players = self._flow, self._flow.sitting.players
        can_swap = len(set(players.values())) > 1
        buttons = [
            Button(
                "Swap sides",
                flow.swap_sides if can_swap else None,
                tip="" if can_swap else "Both sides have the same kind of player.",
            ),
            Button("Play on", self.close, "accent", pygame.K_RETURN),
        ]
        room = draw_sheet(canvas, "Players", WIDTH, len(players) * ROW - 24, buttons)
        kinds = [(kind.capitalize(), kind) for kind in PLAYER_KINDS]
        for index, (side_id, side) in enumerate(flow.match.setup.scenario.sides.items()):
            name = FRect(room.left, room.top + index * ROW, NAME_WIDTH - 16, CHOOSER_HEIGHT)
            side_pill(canvas, side, side.name, name)
            row = FRect(room.left + NAME_WIDTH, name.top, room.width - NAME_WIDTH, name.height)
            draw_chooser(canvas, row, kinds, players[side_id], partial(flow.seat, side_id))
            canvas.text(PLAYER_SUMMARIES[players[side_id]], QUIET, row.move(0, CHOOSER_HEIGHT))
