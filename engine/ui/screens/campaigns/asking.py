"""The panel that puts the waiting question, and lists the others."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.campaigns.questions import Choice, Choose, Fight, Muster, Question
from engine.campaigns.refusals import Refused
from engine.ui import theme
from engine.ui.screens.campaigns.agenda import asked_of
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.face import AnyFace, draw_scrolling
from engine.ui.screens.campaigns.fighting import Fighting
from engine.ui.screens.campaigns.mustering import build_list, choose_list, have_it_picked
from engine.ui.screens.campaigns.parts import colour_of, draw_badge, draw_rule_link
from engine.ui.widgets.buttons import CHOSEN_INK, RAISED, Button, main_button
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, RUBRIC, SMALL, Style
from engine.ui.widgets.rows import draw_plate
from engine.ui.widgets.scroll import Scroll

CHOICE, CHOICE_GAP, EMBLEM = 52, 5, 40
WAITING, MOST_WAITING = 34, 6
RUBRIC_HEIGHT = 34
_NAME = Style("bold", 16)
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class Lull(NamedTuple):
    """What the panel says in place of a question."""

    title: str
    text: str


def _snap(scroll: Scroll, step: float) -> None:
    """To a whole number of rows, so that none is cut in half."""
    scroll.offset = round(scroll.offset / step) * step


class Asking:
    def __init__(self, desk: AnyDesk, face: AnyFace, fighting: Fighting) -> None:
        self._desk, self._face, self._fighting = desk, face, fighting
        self.scrolls = self._choices, self._others = Scroll(), Scroll()
        self._picks: list[int] = []
        self._picked_for: object = None
        self._wants_revealing = False
        face.marked = lambda question: [question.choices[at].key for at in self.picks(question)]

    def picks(self, question: Choose) -> list[int]:
        """The places of the choices that are marked. At first they are the default's."""
        identity = self._desk.agenda.key(question), question.choices
        if identity != self._picked_for:
            self._picked_for, self._picks = identity, []
            self._choices.offset, self._wants_revealing = 0, True
            for key in question.default or ():
                places = [at for at, choice in enumerate(question.choices) if choice.key == key]
                self._picks += ([at for at in places if at not in self._picks] or places)[:1]
        return self._picks

    def buttons(self, question: Question) -> list[Button]:
        """The default stands last."""
        desk = self._desk
        if isinstance(question, Fight):
            return self._fighting.buttons(question)
        buttons = []
        if question.is_optional and question.who is not None:
            label = "No list" if isinstance(question, Muster) else "Pass"
            buttons.append(Button(label, partial(desk.agenda.let_pass, question)))
        if isinstance(question, Muster):
            buttons.append(Button("A saved army…", partial(choose_list, desk, question)))
            build = "Build a list…", partial(build_list, desk, question)
            if not question.people.book:
                return [*buttons, main_button(*build)]
            pick = main_button("Pick a list for me", partial(have_it_picked, desk, question))
            buttons += [Button(*build), pick]
        elif isinstance(question, Choose):
            keys = self._face.marked(question)
            label = self._face.answer_label(question, keys)
            answer = partial(self._answer, question)
            buttons += self._face.other_answers(question, answer)
            buttons.append(main_button(label, partial(answer, keys)))
        return buttons

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in _STEPS:
            return False
        question = self._desk.agenda.current
        if isinstance(question, Choose) and self._face.most(question) == 1 and question.choices:
            at = next((at + _STEPS[event.key] for at in self.picks(question)), 0)
            self._picks, self._wants_revealing = [at % len(question.choices)], True
        return True

    def draw(self, canvas: Canvas, room: FRect, focus: Focus, question: Question | Lull) -> None:
        others = self._desk.agenda.others(None if isinstance(question, Lull) else question)
        if others:
            height = WAITING * min(len(others), MOST_WAITING)
            view = FRect(room.left, room.bottom - height, room.width, height)
            rubric = FRect(room.left, view.top - RUBRIC_HEIGHT, room.width, RUBRIC_HEIGHT)
            canvas.text(f"ALSO WAITING: {len(others)}", RUBRIC, rubric)
            _snap(self._others, WAITING)
            draw_scrolling(canvas, view, focus, self._others, partial(self._draw_others, others))
            room = room.move_to(height=rubric.top - room.top - 8)
        column = Column(canvas, focus, room.left, room.width, room.top)
        if isinstance(question, Lull):
            canvas.text(question.title, HEADING, column.take(36))
            column.note(question.text, QUIET)
            return
        self._draw_question(column, question)
        if isinstance(question, Choose):
            view = FRect(room.left, column.top, room.width, room.bottom - column.top)
            self._draw_choices(canvas, view, question)

    def _draw_question(self, column: Column, question: Question) -> None:
        canvas, state, line = column.canvas, self._desk.state, column.take(36, 6)
        if question.who is not None:
            line = draw_badge(canvas, state, question.who, line)
        canvas.text(
            "The battle" if isinstance(question, Fight) else asked_of(question), HEADING, line
        )
        if question.battle in state.battles and not isinstance(question, Fight):
            column.note(state.battles[question.battle or ""].heading)
        column.note(question.prompt, BODY)
        draw_rule_link(canvas, self._desk, question.rule, column.take(20, 12), "Rule: ")
        if isinstance(question, Fight):
            column.note(self._fighting.advice(question), QUIET)

    def _draw_choices(self, canvas: Canvas, view: FRect, question: Choose) -> None:
        picks, step = self.picks(question), CHOICE + CHOICE_GAP
        view = view.move_to(height=max(1, (view.height + CHOICE_GAP) // step) * step - CHOICE_GAP)
        _snap(self._choices, step)
        top = self._choices.show(canvas, view, len(question.choices) * step - CHOICE_GAP)
        if self._wants_revealing and picks:
            top -= self._choices.reveal(FRect(view.left, top + picks[0] * step, view.width, CHOICE))
        self._wants_revealing = False
        with canvas.within(view):
            for at, choice in enumerate(question.choices):
                rect = FRect(view.left, top + at * step, view.width, CHOICE)
                if canvas.shows(rect):
                    canvas.add(Control(choice.key, rect, partial(self._toggle, question, at)))
                    self._draw_choice(canvas, rect, question, choice, picks.count(at))

    def _draw_choice(
        self, canvas: Canvas, rect: FRect, question: Choose, choice: Choice, times: int
    ) -> None:
        draw_plate(canvas, rect, bool(times))
        line = rect.inflate(-24, 0)
        if emblem := self._face.emblem(question, choice, round(EMBLEM * canvas.scale)):
            canvas.picture(emblem, (rect.left + 6 + EMBLEM / 2, rect.centery))
            line = line.move(EMBLEM + 4, 0).clip(line)
        elif choice.key in self._desk.state.players:
            line = draw_badge(canvas, self._desk.state, choice.key, line)
        if choice.hint:
            line.top, line.height = rect.top + 5, 22
            canvas.text(choice.hint, SMALL, line.move(0, 20))
        name = self._face.choice_label(question, choice) + f" ×{times}" * (times > 1)
        canvas.text(name, _NAME.coloured(CHOSEN_INK) if times else _NAME, line)

    def _draw_others(self, others: Sequence[Question], column: Column) -> None:
        canvas = column.canvas
        for question in others:
            rect = column.take(WAITING - 4, 4)
            if not canvas.shows(rect):
                continue
            canvas.box(rect, RAISED if canvas.hovers(rect) else theme.CARD, 6)
            canvas.box(rect.move_to(width=4), colour_of(self._desk.state, question.who), 2)
            who, topic = self._face.errand(question)
            turn_to = partial(self._desk.agenda.turn_to, question)
            canvas.add(Control(f"{who}: {topic}", rect, turn_to), question.prompt)
            line = rect.inflate(-28, 0)
            style = SMALL if question.is_optional else SMALL.coloured(theme.ACCENT)
            line.width -= canvas.text(topic, style, line, "right").width + 12
            canvas.text(who, BODY._replace(size=15), line)

    def _toggle(self, question: Choose, at: int) -> None:
        """When enough are marked already, the one marked longest ago gives way."""
        picks, most = self.picks(question), self._face.most(question)
        if at in picks and not (question.least == most == 1 or self._face.may_repeat(question)):
            self._picks = [other for other in picks if other != at]
        else:
            self._picks = [*picks, at][-most:]

    def _answer(self, question: Choose, keys: Sequence[str]) -> None:
        desk, known = self._desk, set(self._desk.state.battles)

        def follow() -> None:
            begun = (battle for battle in desk.state.battles if battle not in known)
            desk.agenda.turn_to_battle(next(begun, question.battle))

        try:
            self._face.answer(question, keys, follow)
        except Refused as refusal:
            desk.refuse(refusal)
