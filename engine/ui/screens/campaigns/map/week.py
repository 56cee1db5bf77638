"""The turn's battles: pairing, who came, and friendlies."""

from functools import partial

from engine.campaigns.map.attendance import friendly_of, objection_to_friendly
from engine.campaigns.map.entries import NoShow, Pair, TurnUp
from engine.campaigns.map.hexes import Hex
from engine.campaigns.map.marching import hexes_to_pair, pairings_at
from engine.campaigns.map.state import Meeting, Stage, War
from engine.campaigns.questions import Fight
from engine.ui import theme
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import Page
from engine.ui.screens.campaigns.map import choosing
from engine.ui.screens.campaigns.map.cards import HEAD, draw_head
from engine.ui.screens.campaigns.map.words import state_of
from engine.ui.screens.campaigns.parts import INSET, draw_card, draw_cards, small
from engine.ui.screens.campaigns.result_form import ResultForm
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import QUIET, RUBRIC, SMALL, STRONG

WAITING = theme.ACCENT.lerp(theme.CARD, 0.5)
VERSUS = 30


def attendance_tools(desk: Desk[War], meeting: Meeting) -> list[Button]:
    if meeting not in desk.state.unfought:
        return []
    if meeting.is_friendly:
        return [Button("Call it off", partial(desk.enter, NoShow(battle=meeting.id)))]
    stand_in = Button("Stand-in…", partial(choosing.choose_stand_in, desk, meeting))
    if meeting.absent:
        return [stand_in, Button("They have come", partial(desk.enter, TurnUp(battle=meeting.id)))]
    return [stand_in, Button("No-show…", partial(choosing.choose_no_show, desk, meeting))]


class WeekTab(Page[War]):
    title = "This week"

    def draw_page(self, column: Column) -> None:
        war = self.desk.state
        for place in hexes_to_pair(war):
            draw_card(column, partial(self._draw_pairing, place), theme.ACCENT)
        cards = [
            (partial(self._draw_meeting, meeting), WAITING if meeting in war.unfought else None)
            for meeting in war.this_week
        ]
        for first in range(0, len(cards), 2):
            pair = cards[first : first + 2]
            width = (column.width + INSET) * len(pair) / 2 - INSET
            draw_cards(
                row := Column(column.canvas, column.focus, column.left, width, column.top), pair
            )
            column.top = row.top
        if war.stage is not Stage.BATTLES:
            column.note("The week's battles are drawn up once the moves are over.", QUIET)
        elif not war.is_over:
            column.note("" if cards or hexes_to_pair(war) else "No armies have met.", QUIET)
            self._draw_friendlies(column)

    def _draw_pairing(self, place: Hex, column: Column) -> None:
        war = self.desk.state
        column.canvas.text(f"{war.mover} pairs the armies at {place}", STRONG, column.take(28))
        choices: dict[str, list[Button]] = {}
        for ours, theirs in pairings_at(war, place):
            pair = partial(self.desk.enter, Pair(army=ours.name, enemy=theirs.name))
            choices.setdefault(ours.name, []).append(Button(f"against {theirs.name}", pair))
        for army, buttons in choices.items():
            column.buttons(army, small(buttons))

    def _draw_meeting(self, meeting: Meeting, column: Column) -> None:
        canvas, war = column.canvas, self.desk.state
        battle = war.battles[meeting.id]
        title = " · ".join(filter(None, (battle.title, meeting.scenario)))
        canvas.text(title.upper(), RUBRIC, column.take(20, 6))
        line = column.take(HEAD, 6)
        half = line.move_to(width=(line.width - VERSUS) / 2)
        canvas.text("v", QUIET, line, "centre")
        for side, room in zip(battle.sides, (half, half.move_to(right=line.right)), strict=True):
            if side in meeting.armies and side in war.banners:
                draw_head(canvas, war, war.banners[side], room, war.banners[side].people.name)
            else:
                canvas.text(side, STRONG, room)
        is_fought = battle.result is not None
        column.note(state_of(war, meeting), SMALL.coloured(theme.LEGAL) if is_fought else SMALL)
        column.buttons("", small([] if is_fought else self._tools(meeting)))

    def _tools(self, meeting: Meeting) -> list[Button]:
        desk, battle = self.desk, self.desk.state.battles[meeting.id]
        fights = (q for q in desk.agenda.for_people if isinstance(q, Fight))
        tip = "Play it here, or let the computer fight it."
        tools = [
            Button("Fight it", partial(desk.agenda.turn_to, fight), tip=tip)
            for fight in fights
            if fight.battle == meeting.id
        ]
        tools.append(Button("Result…", lambda: desk.shell.open(ResultForm(desk, battle))))
        tools += attendance_tools(desk, meeting)
        if len(meeting.armies) > 1 and not meeting.absent:
            tools.append(Button("Scenario…", partial(choosing.choose_scenario, desk, meeting)))
        return tools

    def _draw_friendlies(self, column: Column) -> None:
        war = self.desk.state
        free = [
            Button(f"{banner.name}…", partial(choosing.choose_friendly, self.desk, banner))
            for player in war.active
            if not player.is_computer
            and objection_to_friendly(war, player.name) is None
            and friendly_of(war, player.name) is None
            for banner in war.led_by(player.name)
        ]
        if free:
            column.rubric("Free for a friendly")
            column.note("A win gives an honour, and a loss costs nothing.")
            column.buttons("", small(free))
