"""The campaign screen: its bars, its tabs and the waiting question."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect

from engine.campaigns.export import export_page
from engine.campaigns.ledger import Ledger
from engine.campaigns.questions import Question
from engine.errors import BadInput
from engine.storage.army_writing import file_stem
from engine.storage.home import home
from engine.ui import theme
from engine.ui.browser import open_in_browser
from engine.ui.screens.campaigns.agenda import asked_of
from engine.ui.screens.campaigns.asking import Asking, Lull
from engine.ui.screens.campaigns.battles import BattlesTab
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import AnyTab, Face
from engine.ui.screens.campaigns.faces import FACES
from engine.ui.screens.campaigns.fighting import Fighting
from engine.ui.screens.campaigns.journal import JournalTab
from engine.ui.screens.campaigns.labours import Bout
from engine.ui.screens.campaigns.parts import INSET, draw_note, small
from engine.ui.screens.campaigns.players import PlayersTab
from engine.ui.screens.campaigns.standings import StandingsTab
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.forms import FormScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import PILL, RADIUS, Button, Look, button_row, main_button
from engine.ui.widgets.canvas import Action, Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import HEADING, QUIET, RUBRIC, SMALL, STRONG

TOP_BAR, TAB_BAR, BOTTOM_BAR = 58, 58, 70
SIDE_PANEL = 420
MARGIN = 22
LATEST_NOTES, LATEST_HEIGHT = 4, 124
BOUT_HEIGHT = 124
BUTTONS_SHARE = 0.58
SIGNING_UP = Lull(
    "Sign-up",
    "Add the club's players, or yourself and some computer rivals. A player may also join late.",
)
OVER = Lull("The campaign is over", "To reopen it, strike out an entry in the journal.")
WATCHING = Lull("The computer's turn", "What its players do is listed under Latest.")


class CampaignScreen(FormScreen):
    is_overlay = False

    def __init__(self, shell: Shell, ledger: Ledger[Any]) -> None:
        super().__init__(shell)
        self.desk = desk = Desk(shell, ledger)
        self.face = face = FACES.get(ledger.campaign.kind.id, Face)(desk)
        self.fighting = Fighting(desk)
        self._asking = Asking(desk, face, self.fighting)
        self._players, self._own = PlayersTab(face), tuple(face.tabs())
        shared = StandingsTab(face), BattlesTab(face), self._players, JournalTab(desk)
        self._tabs: list[AnyTab] = [*self._own, *shared]
        self.tab = self._tabs[0] if desk.state.players else self._players
        self._followed: object = ()

    def tick(self, seconds: float) -> bool:
        has_news = self.fighting.tick(seconds, may_begin=self.tab is not self._players)
        return self.tab.tick(seconds) or has_news

    def warns_before(self, leaving: Action) -> bool:
        with suppress(BadInput):
            self.fighting.put_down()
        return False

    @property
    def _lull(self) -> Lull:
        return (
            OVER if self.desk.state.is_over else WATCHING if self.desk.state.players else SIGNING_UP
        )

    def respond(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.tab = self._players
            self._players.read_sheet(Path(event.file))
            return True
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.focus.drop():
            return True
        return self.tab.handle(event) or self._asking.handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        window, question = canvas.rect, self.desk.agenda.current
        self._follow(question)
        self.panes = [self.tab.scroll, *self._asking.scrolls]
        middle = FRect(0, TOP_BAR, window.width, window.height - TOP_BAR - BOTTOM_BAR)
        panel = middle.move(window.width - SIDE_PANEL, 0).clip(middle)
        main = middle.move_to(width=panel.left).inflate(-2 * MARGIN, 0)
        room = FRect(main.left, main.top + TAB_BAR, main.width, main.height - TAB_BAR - 12)
        if self.desk.campaign.log and not self.tab.shows_the_log():
            self._draw_latest(canvas, room.move(0, room.height - LATEST_HEIGHT).clip(room))
            room.height -= LATEST_HEIGHT + 12
        self.tab.draw(canvas, room, self.focus)
        self._draw_tabs(canvas, main.move_to(height=TAB_BAR))
        canvas.box(panel.inflate(0, -2), theme.PANEL)
        room = panel.inflate(-2 * MARGIN, -MARGIN)
        if (bout := self.fighting.bout) is not None:
            self._draw_bout(canvas, room.move_to(height=BOUT_HEIGHT), bout)
            room = room.move(0, BOUT_HEIGHT + 12).clip(room)
        if self.tab is self._players:
            self._asking.draw(canvas, room, self.focus, SIGNING_UP)
        else:
            self._asking.draw(canvas, room, self.focus, question or self._lull)
        self._draw_top_bar(canvas, window.move_to(height=TOP_BAR))
        self._draw_bottom_bar(
            canvas, FRect(middle.bottomleft, (window.width, BOTTOM_BAR)), question
        )

    def _follow(self, question: Question | None) -> None:
        """Among the kind's own tabs, keep to the one that a new question is about."""
        key = self.desk.state.is_over if question is None else self.desk.agenda.key(question)
        if self.desk.agenda.is_newly_turned:
            self._go_on()
        elif key != self._followed and self.tab in self._own:
            self._turn_to_suit(question)
        self._followed, self.desk.agenda.is_newly_turned = key, False

    def _turn_to_suit(self, question: Question | None) -> None:
        title = self.face.tab_for(question)
        self.tab = next((tab for tab in self._tabs if tab.title == title), self.tab)

    def _show(self, tab: AnyTab) -> None:
        self.tab = tab

    def _draw_tabs(self, canvas: Canvas, bar: FRect) -> None:
        rect = bar.inflate(0, -22)
        for index, tab in enumerate(self._tabs):
            rect.width = canvas.width(tab.title, PILL) + 40
            is_open = tab is self.tab
            if is_open or canvas.hovers(rect):
                canvas.box(rect, theme.ACCENT if is_open else theme.CARD, rect.height / 2)
            canvas.text(
                tab.title, PILL.coloured(theme.GROUND if is_open else theme.DIM), rect, "centre"
            )
            control = Control(tab.title, rect.copy(), partial(self._show, tab), pygame.K_1 + index)
            canvas.add(control)
            rect.left += rect.width + 4

    def _draw_latest(self, canvas: Canvas, rect: FRect) -> None:
        canvas.box(rect, theme.PANEL, RADIUS)
        room = rect.inflate(-2 * INSET, -20)
        canvas.text("LATEST", RUBRIC, room.move_to(size=(70, 22)))
        column = Column(canvas, self.focus, room.left + 76, room.width - 76, room.top)
        for note in self.desk.campaign.log[-LATEST_NOTES:]:
            draw_note(column, self.desk, note, most=1)

    def _draw_bout(self, canvas: Canvas, rect: FRect, bout: Bout) -> None:
        canvas.box(rect, theme.CARD, RADIUS)
        column = Column(
            canvas, self.focus, rect.left + INSET, rect.width - 2 * INSET, rect.top + 12
        )
        battle = self.desk.state.battles.get(bout.battle)
        canvas.text(" against ".join(battle.sides) if battle else "", STRONG, column.take(28, 12))
        canvas.box(bar := column.take(8, 16), theme.GROUND, 4)
        canvas.box(bar.move_to(width=bar.width * bout.share_done), theme.ACCENT, 4)
        line = column.take(34)
        line.width = button_row(canvas, small(self.fighting.bout_buttons()), line) - line.left
        canvas.text(f"Turn {bout.turn}" if bout.turn else "Deploying", QUIET, line)

    def _draw_top_bar(self, canvas: Canvas, bar: FRect) -> None:
        desk = self.desk
        canvas.box(bar, theme.PANEL)
        line = bar.inflate(-2 * MARGIN, -20)
        dice = "Dice: typed in" if desk.habits.types_dice else "Dice: rolled here"
        buttons = [
            Button(dice, self._switch_dice, tip="Click to change who rolls the campaign's dice."),
            Button("Club page", self._export, tip="Export the standings and reports as one page."),
            Button("Rules", desk.read),
            Button(
                "Main menu",
                partial(self.shell.leave, self.shell.home),
                tip="Every entry is saved already.",
            ),
        ]
        if not desk.state.is_over and any(player.is_computer for player in desk.state.active):
            label = "Computers: paused" if desk.habits.is_paused else "Computers: playing"
            look: Look = "chosen" if desk.habits.is_paused else "plain"
            tip = "While they are paused, you may answer for them."
            buttons.insert(0, Button(label, self._switch_computers, look, tip=tip))
        line.width = button_row(canvas, buttons, line) - line.left - MARGIN
        title = canvas.text(
            desk.state.charter.title, HEADING, line.move_to(width=line.width * 0.65)
        )
        stage = line.move(title.width + MARGIN, 2).clip(line)
        canvas.text(desk.campaign.bulletin.stage, QUIET._replace(size=17), stage)

    def _draw_bottom_bar(self, canvas: Canvas, bar: FRect, question: Question | None) -> None:
        canvas.box(bar, theme.PANEL)
        line = bar.inflate(-2 * MARGIN, -28)
        who, what, buttons = self._prompt(question)
        room = line.move(line.width * (1 - BUTTONS_SHARE), 0).clip(line)
        line.width = button_row(canvas, buttons, room) - line.left - MARGIN
        canvas.text(who, SMALL.coloured(theme.ACCENT), line.move(0, -13))
        first, *_ = what.split(". ")
        is_long = canvas.width(what, STRONG) > line.width
        canvas.text(f"{first.rstrip('.')}." if is_long else what, STRONG, line.move(0, 9))

    def _prompt(self, question: Question | None) -> tuple[str, str, list[Button]]:
        """From whom something is awaited, what, and the buttons that answer."""
        desk, agenda = self.desk, self.desk.agenda
        if desk.state.is_over:
            export = main_button("Export the club's page", self._export)
            return "The campaign is over", f"{desk.campaign.bulletin.stage}.", [export]
        if self.tab is self._players:
            add = main_button("Add a player", self._players.add_player)
            go_on = main_button("On with the campaign", self._go_on)
            text = "Sign players up, or change their details."
            if any(player.is_computer for player in desk.state.active):
                text = "Sign players up. The computer begins nothing while this tab is open."
            return "Waiting for the umpire", text, [go_on if len(desk.state.active) > 1 else add]
        bout = self.fighting.bout
        if bout is not None and (question is None or question.battle == bout.battle):
            battle = desk.state.battles.get(bout.battle)
            return "The computer is fighting", battle.heading if battle else "", []
        if question is None:
            next_up = agenda.for_computers
            who = "the computer" if next_up is None else f"{asked_of(next_up)} (the computer)"
            return f"Waiting for {who}", "" if next_up is None else next_up.prompt, []
        buttons = self._asking.buttons(question)
        if agenda.holds_computers_up and question.is_optional:
            buttons.insert(0, Button("Let the computers go first", agenda.let_computers_go))
        who = (
            "the umpire" if question.who is None and question.battle is None else asked_of(question)
        )
        return f"Waiting for {who}", question.prompt, buttons

    def _go_on(self) -> None:
        self.tab = self._tabs[0]
        self._turn_to_suit(self.desk.agenda.current)

    def _switch_dice(self) -> None:
        self.desk.habits.types_dice = not self.desk.habits.types_dice

    def _switch_computers(self) -> None:
        self.desk.habits.is_paused = not self.desk.habits.is_paused

    def _export(self) -> None:
        desk = self.desk
        name = desk.state.charter.title if desk.ledger.path is None else desk.ledger.path.stem
        path = home() / "exports" / f"campaign-{file_stem(name)}.html"
        export_page(desk.campaign, path)
        show = Button("Open it", partial(open_in_browser, path), "accent")
        text = f"It is in {path}\nIt is one file, and holds no contact details."
        self.shell.open(Dialog(self.shell, "The club's page is saved", text, [show], "Close"))
