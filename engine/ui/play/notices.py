"""Words that float over the table for a moment: a reason, or whose go it has become."""

from pygame import Color, FRect

from engine.core.game import Game
from engine.core.marks import Tone
from engine.core.scenario import Side
from engine.core.units import SideId
from engine.ui import theme
from engine.ui.widgets.buttons import RADIUS, side_colour, side_wash
from engine.ui.widgets.canvas import Canvas, Spot
from engine.ui.widgets.lettering import Style

BANNER_SECONDS = 1.5
NOTE_SECONDS = 2.5
LETTERS_A_SECOND = 20
NOTE_WIDTH = 760
FRAME = 4
BANNER_HEIGHT = 34
"""It lies along the top ruler, clear of the table."""
_BANNER = Style("title", 25)
_NOTE = Style("medium", 17)


class Notices:
    def __init__(self) -> None:
        self._note: tuple[str, Tone] = "", "plain"
        self._note_left = 0.0
        self._banner: tuple[str, Side] | None = None
        self._banner_left = 0.0
        self._announced: tuple[int, SideId, SideId] | None = None

    def tell(self, text: str, tone: Tone = "illegal") -> None:
        self._note, self._note_left = (text, tone), NOTE_SECONDS + len(text) / LETTERS_A_SECOND

    def announce(self, game: Game, decider: SideId) -> None:
        """Raise a banner if the turn, or the right to answer, has passed."""
        state, earlier = game.state, self._announced
        self._announced = state.turn, state.side, decider
        if self._announced == earlier:
            return
        side = game.setup.scenario.sides[decider]
        if decider != state.side:
            text = f"{side.name} must answer"
        elif earlier is not None and earlier[:2] == (state.turn, state.side):
            text = f"Back to {side.name}"
        else:
            whose = f"{side.name}’" if side.name.endswith("s") else f"{side.name}’s"
            is_opening = any(phase.id == state.phase for phase in game.rules.rule_set.opening)
            text = f"{side.name} to play" if is_opening else f"{whose} turn"
        self._banner, self._banner_left = (text, side), BANNER_SECONDS

    def clear(self) -> None:
        self._note_left = self._banner_left = 0.0

    def tick(self, seconds: float) -> bool:
        """Returns whether one has just gone."""
        before = self._note_left > 0, self._banner_left > 0
        self._note_left -= seconds
        self._banner_left -= seconds
        return before != (self._note_left > 0, self._banner_left > 0)

    def draw(self, canvas: Canvas, room: FRect, is_covered: bool) -> None:
        """There is no banner over a table that `is_covered` by something to read."""
        if not is_covered and self._banner is not None and self._banner_left > 0:
            text, side = self._banner
            rect = FRect(0, 0, min(room.width, canvas.width(text, _BANNER) + 200), BANNER_HEIGHT)
            rect.midtop = room.midtop
            canvas.box(rect, side_wash(side), RADIUS, side_colour(side))
            canvas.text(text, _BANNER, rect.inflate(-40, 0), "centre")
        if self._note_left > 0:
            draw_note(canvas, (room.centerx, room.bottom - 14), *self._note)


def draw_note(canvas: Canvas, foot: Spot, text: str, tone: Tone) -> None:
    lines = canvas.wrap(text, _NOTE, NOTE_WIDTH)
    width = max((canvas.width(line, _NOTE) for line in lines), default=0)
    rect = FRect(0, 0, width + 40, len(lines) * _NOTE.line + 22)
    rect.midbottom = foot
    canvas.box(rect, theme.GROUND, RADIUS, theme.TONES[tone])
    style = _NOTE.coloured(theme.TONES[tone])
    canvas.paragraph(text, style, (rect.left + 20, rect.top + 11), NOTE_WIDTH)


def draw_frame(canvas: Canvas, room: FRect, colour: Color) -> None:
    """Ring the table in the colour of the umpire, or of a side that must answer out of turn."""
    across, down = (room.width, FRAME), (FRAME, room.height)
    for edge in (
        FRect(room.topleft, across),
        FRect(room.topleft, down),
        FRect((room.left, room.bottom - FRAME), across),
        FRect((room.right - FRAME, room.top), down),
    ):
        canvas.box(edge, colour)
