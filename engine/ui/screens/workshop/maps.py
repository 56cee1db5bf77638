"""A picture of a scenario's table, with its deployment zones and objectives."""

from dataclasses import dataclass, field
from pathlib import Path

import pygame

from engine.core.scenario import Scenario
from engine.storage.home import saves_folder
from engine.table.terrain import Table
from engine.ui import theme
from engine.ui.screens.grounds import FOLDER, camera_for, ground_of

ZONE_WASH, ZONE_EDGE = 60, 3


@dataclass(frozen=True)
class Map:
    """Equal to another that shows the same, so that its picture follows any edit."""

    shown: str
    table: Table = field(compare=False)
    scenario: Scenario = field(compare=False)
    kept_in: Path


def map_of(table: Table, scenario: Scenario) -> Map:
    shown = table.model_dump_json() + scenario.model_dump_json()
    return Map(shown, table, scenario, saves_folder() / FOLDER)


def picture_of(map_: Map) -> pygame.Surface:
    table, scenario = map_.table, map_.scenario
    whole, camera = ground_of(table, map_.kept_in), camera_for(table)
    sides = {side.deploys or side_id: side.colour for side_id, side in scenario.sides.items()}
    for name, zone in table.zones.items():
        outline = [camera.to_screen(corner) for corner in zone.shape.corners]
        if name in sides:
            wash, colour = pygame.Surface(whole.size, pygame.SRCALPHA), pygame.Color(sides[name])
            pygame.draw.polygon(wash, (colour.r, colour.g, colour.b, ZONE_WASH), outline)
            pygame.draw.polygon(wash, colour, outline, ZONE_EDGE)
            whole.blit(wash)
        elif any(objective.zone == name for objective in scenario.objectives.values()):
            pygame.draw.polygon(whole, theme.ACCENT, outline, ZONE_EDGE)
    return whole.subsurface(camera.table_rect.clip(whole.get_rect())).copy()
