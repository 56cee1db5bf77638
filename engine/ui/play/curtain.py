"""What covers the table while one of two players at a screen has a secret to settle."""

from pygame import FRect

from engine.core.game import Game
from engine.ui import theme
from engine.ui.play.flow import Flow, HandOver
from engine.ui.widgets.buttons import main_button, side_colour, side_wash
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import RUBRIC, Style

SIZE = (820, 300)
BUTTON = (300, 52)
_TITLE = Style("title", 46)
_TEXT = Style("regular", 19)


def _words(game: Game, hand_over: HandOver) -> tuple[str, str, str]:
    """A title, a sentence and a button."""
    keeper, other = map(game.side_name, (hand_over.keeper, game.opponent(hand_over.keeper)))
    if hand_over.is_done:
        return "The secret is kept", f"{other} may look at the screen again.", "Play on"
    return f"Hand over to {keeper}", f"{other} must look away from the screen.", "Show me"


def draw_curtain(canvas: Canvas, room: FRect, flow: Flow, hand_over: HandOver) -> None:
    game = flow.match.game
    title, text, label = _words(game, hand_over)
    side = game.setup.scenario.sides[hand_over.keeper]
    canvas.box(room, theme.GROUND)
    card = FRect((0, 0), SIZE).move_to(center=room.center)
    canvas.box(card, side_wash(side).lerp(theme.GROUND, 0.4), 18, side_colour(side))
    line = FRect(card.left + 30, card.top + 34, card.width - 60, 24)
    canvas.text("A SECRET CHOICE", RUBRIC, line, "centre")
    canvas.text(title, _TITLE, line.move(0, 52), "centre")
    canvas.text(text, _TEXT, line.move(0, 108), "centre")
    place = FRect((0, 0), BUTTON).move_to(midbottom=(card.centerx, card.bottom - 40))
    main_button(label, flow.hand_on).draw(canvas, place)
