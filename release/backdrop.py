"""Paints the picture behind the menu, which would take too long at each start.

Run it when the table's art changes: uv run python -m release.backdrop
"""

from dataclasses import replace

import pygame

from engine.core.game import Game
from engine.reports.scene import Scene, scene_of
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.board.camera import Camera
from engine.ui.board.overlay import Overlay
from engine.ui.board.painter import Board
from engine.ui.screens.backdrop import PICTURE
from engine.ui.widgets.canvas import scale_for

SIZE = (2560, 1440)
SEED = 3
TURN_SHOWN = 2
BLEED = 0.06
"""Of the height: what is cropped from each side, to lose the rulers."""
CLOSENESS = 1.05
"""How far the table reaches past the picture."""


def paint(game: Game) -> pygame.Surface:
    bleed = round(SIZE[1] * BLEED)
    whole = pygame.Surface((SIZE[0] + 2 * bleed, SIZE[1] + 2 * bleed), depth=32)
    camera = Camera(game.table, whole.get_rect())
    covering = max(SIZE[0] / game.table.width, SIZE[1] / game.table.depth) * CLOSENESS
    camera.zoom_at(camera.viewport.center, covering / camera.pixels_per_inch)
    unlabelled = Scene(tuple(replace(piece, caption="") for piece in scene_of(game).pieces))
    board = Board(game.setup)
    board.settling = True
    while board.settling:
        board.draw(whole, camera, unlabelled, Overlay(), scale_for(SIZE))
    return whole.subsurface((bleed, bleed), SIZE)


def game_under_way() -> Game:
    match = start_sitting(find_scenario("jengen"), SEED).match
    while match.decision is not None and match.state.turn < TURN_SHOWN:
        match.answer(match.decision.default)
    return match.game


if __name__ == "__main__":
    pygame.font.init()
    pygame.image.save(paint(game_under_way()), PICTURE)
