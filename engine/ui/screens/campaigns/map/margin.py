"""The column beside the island: the score, the slider, one army, and the turn's news."""

from functools import partial

from pygame import FRect

from engine.campaigns.map.state import Banner, Meeting, Team, War
from engine.core.orders import counted
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.map.art.heraldry import LIVERIES, swords_picture
from engine.ui.screens.campaigns.map.cards import HEAD, draw_head, draw_score, draw_winnings
from engine.ui.screens.campaigns.map.victory import verdict
from engine.ui.screens.campaigns.map.words import fortunes, state_of
from engine.ui.screens.campaigns.parts import INSET, draw_card
from engine.ui.widgets.buttons import RADIUS
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, HEADING, SMALL

SCORE = 50
MOST_NOTES = 24
NEWS = BODY._replace(size=14)


def draw_scores(column: Column, war: War) -> None:
    rect = column.take(2 * SCORE + 10, 12)
    column.canvas.box(rect, theme.CARD, RADIUS)
    line = FRect(rect.left + INSET, rect.top + 5, rect.width - INSET - 8, SCORE)
    for team in Team:
        victories = counted(war.victories(team), "victory", "victories")
        draw_score(column.canvas, war, team, line, victories)
        line.top += SCORE


def draw_news(desk: Desk[War], war: War, banner: Banner | None, column: Column) -> None:
    """`war` may be a past turn's."""
    if war.winner is not None:
        draw_card(column, partial(_draw_winner, desk, Team(war.winner)), theme.ACCENT)
    if banner is not None:
        draw_card(column, partial(_draw_army, war, banner))
    if war.this_week:
        column.rubric("Battles")
    for meeting in war.this_week:
        _draw_meeting(column, war, meeting)
    is_past = war.turn < desk.state.turn
    notes = [note for note in desk.campaign.log if not is_past or note.when == war.when]
    column.rubric(war.when if is_past else "Latest")
    for note in notes if is_past else notes[: -MOST_NOTES - 1 : -1]:
        is_fresh = is_past or note.number == notes[-1].number
        dice = f" (dice: {', '.join(map(str, note.dice))})" if note.dice else ""
        column.note(note.text + dice, NEWS if is_fresh else SMALL)
        column.top -= 3


def _draw_winner(desk: Desk[War], team: Team, column: Column) -> None:
    style = HEADING.coloured(LIVERIES[team].bright)
    column.canvas.text(f"{team} has won", style, column.take(34, 4))
    column.note(verdict(desk), NEWS)
    column.note(", ".join(desk.state.members(team)))


def _draw_army(war: War, banner: Banner, column: Column) -> None:
    draw_head(column.canvas, war, banner, column.take(HEAD, 4))
    column.note(fortunes(war, banner))
    draw_winnings(column, banner)


def _draw_meeting(column: Column, war: War, meeting: Meeting) -> None:
    canvas, battle = column.canvas, war.battles[meeting.id]
    if canvas.shows(mark := FRect(column.left, column.top + 2, 24, 24)):
        swords = swords_picture(round(mark.width * canvas.scale), battle.result is not None)
        canvas.picture(swords, mark.center)
    words = Column(canvas, column.focus, column.left + 32, column.width - 32, column.top)
    words.note(f"{meeting.hex or 'Friendly'}: {' against '.join(battle.sides)}", NEWS)
    words.top -= 8
    words.note(state_of(war, meeting))
    column.top = words.top
