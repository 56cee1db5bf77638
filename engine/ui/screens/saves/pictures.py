"""A picture of a save's table, with its units where they stand."""

from pathlib import Path

import pygame

from engine.errors import BadInput
from engine.storage.glancing import view_in
from engine.storage.save_format import Unusable
from engine.storage.save_list import SaveSummary
from engine.table.geometry import Point
from engine.ui.screens.grounds import FOLDER, camera_for, ground_of
from engine.ui.widgets.buttons import side_colour

LEAST_RADIUS = 4
"""Pixels, so that one model still shows in a thumbnail."""


def thumbnail_of(save: SaveSummary) -> pygame.Surface | None:
    try:
        return picture_of(save.path)
    except (Unusable, BadInput):
        return None  # Opening it will say why.


def picture_of(save: Path) -> pygame.Surface:
    view = view_in(save)
    table = view.setup.table.with_features(view.sketch.terrain)
    camera = camera_for(table)
    whole = ground_of(table, save.parent / FOLDER)
    for blot in view.sketch.blots:
        if (side := view.setup.scenario.sides.get(blot.side)) is None:
            continue
        fill = side_colour(side)
        edge = "white" if side.shade == "light" else "black"
        if len(corners := [camera.to_screen(Point(*corner)) for corner in blot.corners]) > 2:
            pygame.draw.polygon(whole, fill, corners)
            pygame.draw.polygon(whole, edge, corners, 2)
        for x, y, inches in blot.discs:
            centre = camera.to_screen(Point(x, y))
            radius = min(max(LEAST_RADIUS, inches * camera.pixels_per_inch), whole.height)
            pygame.draw.circle(whole, edge, centre, radius + 1)
            pygame.draw.circle(whole, fill, centre, radius)
    return whole.subsurface(camera.table_rect.clip(whole.get_rect())).copy()
