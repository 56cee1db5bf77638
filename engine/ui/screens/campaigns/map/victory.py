"""The plaque that is laid over the island when a team has won."""

from pygame import FRect

from engine.campaigns.map.camps import VICTORY
from engine.campaigns.map.state import Team, War
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.map.art.heraldry import LIVERIES
from engine.ui.screens.campaigns.map.cards import flag_of
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, SMALL, TITLE

SIZE = 640, 290
FLAG = 110


def verdict(desk: Desk[War]) -> str:
    return next(f"{note.text}." for note in reversed(desk.campaign.log) if note.rule == VICTORY)


def draw_plaque(canvas: Canvas, sea: FRect, desk: Desk[War], team: Team) -> None:
    war, plaque = desk.state, FRect((0, 0), SIZE).move_to(center=sea.center)
    canvas.box(plaque, theme.PANEL, 14, theme.ACCENT)
    armies, room = war.armies_of(team), plaque.inflate(-48, -40)
    step = min(0.8 * FLAG, room.width / max(1, len(armies)))
    for index, banner in enumerate(armies):
        across = room.centerx + (index - (len(armies) - 1) / 2) * step
        flag = flag_of(war, banner.name, step / 0.8 * canvas.scale)
        canvas.picture(flag, (across, room.top + FLAG / 2))
    line = FRect(room.left, room.top + FLAG + 14, room.width, 50)
    canvas.text(f"Victory for {team}", TITLE.coloured(LIVERIES[team].bright), line, "centre")
    canvas.text(verdict(desk), BODY, line.move(0, 42), "centre")
    canvas.text("Click to see the island.", SMALL, line.move(0, 84), "centre")
