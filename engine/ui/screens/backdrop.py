"""The picture behind the menu: a table some way into a game, fading into the dark."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

import pygame

from engine.core.game import Game
from engine.errors import BadInput, RuleFault
from engine.reports.scene import Scene, scene_of
from engine.storage.scenarios import list_scenarios
from engine.storage.shipped import is_shipped
from engine.storage.sitting import start_sitting
from engine.ui import theme
from engine.ui.board.camera import Camera
from engine.ui.board.overlay import Overlay
from engine.ui.board.painter import Board
from engine.ui.widgets.canvas import scale_for

SEED = 3
TURN_SHOWN = 3
MOST_DECISIONS = 200
BLEED = 0.06
"""Of the height: what is cropped from each side, to lose the rulers."""
CLOSENESS = 1.05
"""How far the table reaches past the window."""
SHADE = (255, 250, 225, 150, 95, 70, 70, 90)
"""How dark the picture is, out of 255, from left to right."""


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int]) -> pygame.Surface:
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.GROUND)
    if (game := _game_under_way()) is None:
        return picture
    bleed = round(size[1] * BLEED)
    whole = pygame.Surface(picture.get_rect().inflate(2 * bleed, 2 * bleed).size, depth=32)
    camera = Camera(game.table, whole.get_rect())
    covering = max(size[0] / game.table.width, size[1] / game.table.depth) * CLOSENESS
    camera.zoom_at(camera.viewport.center, covering / camera.pixels_per_inch)
    unlabelled = Scene(tuple(replace(piece, caption="") for piece in scene_of(game).pieces))
    Board(game.setup).draw(whole, camera, unlabelled, Overlay(), scale_for(size))
    picture.blit(whole, (-bleed, -bleed))
    shade = pygame.Surface((len(SHADE), 2), pygame.SRCALPHA)
    for x, alpha in enumerate(SHADE):
        shade.fill((theme.GROUND.r, theme.GROUND.g, theme.GROUND.b, alpha), (x, 0, 1, 2))
    picture.blit(pygame.transform.smoothscale(shade, size))
    return picture


@cache
def _game_under_way() -> Game | None:
    """A scenario that will not start says why when it is played, and gives no picture here."""
    for folder in [each for each in list_scenarios() if is_shipped(each.path)][:1]:
        with suppress(BadInput, RuleFault):
            match = start_sitting(folder, SEED).match
            for _ in range(MOST_DECISIONS):
                if match.decision is None or match.state.turn >= TURN_SHOWN:
                    break
                match.answer(match.decision.default)
            return match.game
    return None
