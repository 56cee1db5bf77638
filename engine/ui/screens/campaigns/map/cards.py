"""An army's heading and its winnings, as several tabs show them."""

import pygame
from pygame import FRect

from engine.campaigns.map.honours import describe
from engine.campaigns.map.picture import initials
from engine.campaigns.map.state import Banner, Team, War
from engine.ui import theme
from engine.ui.screens.campaigns.map.art.heraldry import (
    BANNER_SPAN,
    LIVERIES,
    banner_picture,
    camp_picture,
)
from engine.ui.screens.campaigns.map.words import about_army
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, SMALL, STRONG

HEAD = 50
CAMP_STEP = 38
WON = BODY._replace(size=15)


def flag_of(war: War, army: str, pixels: float) -> pygame.Surface:
    """The army may since have been disbanded."""
    honours = len(war.banners[army].honours) if army in war.banners else 0
    zoom = round(1.15 * pixels / BANNER_SPAN)
    return banner_picture(war.colours[army], initials(war)[army], zoom, honours)


def draw_flag(canvas: Canvas, war: War, army: str, line: FRect) -> FRect:
    """At the left of a line. Returns the rest of the line."""
    width = 0.8 * line.height
    flag = flag_of(war, army, line.height * canvas.scale)
    canvas.picture(flag, (line.left + width / 2 - 2, line.centery))
    return line.move(width + 8, 0).clip(line)


def draw_head(canvas: Canvas, war: War, banner: Banner, line: FRect, about: str = "") -> None:
    line = draw_flag(canvas, war, banner.name, line)
    canvas.text(banner.name, STRONG, line.move(0, -11))
    canvas.text(about or about_army(war, banner), SMALL, line.move(0, 11))


def draw_winnings(column: Column, banner: Banner) -> None:
    lines = [(f"{each.bearer}: {each.boon.effect}", theme.ACCENT) for each in banner.honours]
    lines += [(f"{each.bearer}: {each.item}", theme.LEGAL) for each in banner.prizes]
    if banner.honour_due is not None:
        lines.append((f"To place: {describe(banner.honour_due)}", theme.DIM))
    if banner.prize_due is not None:
        lines.append(("To claim: a magic item from the ruin", theme.DIM))
    for text, colour in lines:
        if column.canvas.shows(pip := FRect(column.left, column.top + 7, 8, 8)):
            column.canvas.box(pip, colour, 4 if colour is theme.ACCENT else 0)
        at = column.left + 16, column.top
        column.top = column.canvas.paragraph(text, WON, at, column.width - 16) + 2
    column.top += 6 * bool(lines)


def draw_score(canvas: Canvas, war: War, team: Team, line: FRect, about: str) -> None:
    """A team's name, and its camps as they stand or lie."""
    fates = [False] * len(war.camps_of(team)) + [True for t in war.burnt.values() if t is team]
    step = min(CAMP_STEP, line.width / 2 / max(1, len(fates)))
    for index, is_burnt in enumerate(fates[::-1]):
        camp = camp_picture(team, round(0.6 * CAMP_STEP * canvas.scale), is_burnt)
        canvas.picture(camp, (line.right - step * (index + 0.5), line.centery))
    line = line.move_to(width=line.width - step * len(fates))
    canvas.text(team.value, STRONG.coloured(LIVERIES[team].bright), line.move(0, -10))
    canvas.text(about, SMALL, line.move(0, 11))
