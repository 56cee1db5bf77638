"""What a kind of campaign adds to the shared screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import pygame
from pygame import FRect

from engine.campaigns.questions import Choice, Choose, Question
from engine.campaigns.state import Battle, CampaignState, Player
from engine.ui.screens.campaigns.agenda import asked_of
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.scroll import Scroll

S = TypeVar("S", bound=CampaignState)
Answer = Callable[[Sequence[str]], object]
ERRANDS = {"list": "hand in a list", "result": "fight the battle"}


class Tab(ABC, Generic[S]):
    title: str

    def __init__(self, desk: Desk[S]) -> None:
        self.desk = desk
        self.scroll = Scroll()
        """The screen works it by the wheel and the page keys."""

    def shows_the_log(self) -> bool:
        """If so, the screen leaves out its own strip of the latest notes."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas, room: FRect, focus: Focus) -> None: ...

    def handle(self, event: pygame.Event) -> bool:
        """It is offered each event before the controls are. Returns whether that is spent."""
        return False

    def tick(self, seconds: float) -> bool:
        """Returns whether there is something new to draw."""
        return False


class Page(Tab[S]):
    """A tab that is laid out downwards, and scrolls."""

    @abstractmethod
    def draw_page(self, column: Column) -> None: ...

    def draw(self, canvas: Canvas, room: FRect, focus: Focus) -> None:
        draw_scrolling(canvas, room, focus, self.scroll, self.draw_page)


def draw_scrolling(
    canvas: Canvas, room: FRect, focus: Focus, scroll: Scroll, draw: Callable[[Column], object]
) -> None:
    def contents(top: float) -> float:
        draw(column := Column(canvas, focus, room.left, room.width, top))
        return column.top

    scroll.draw(canvas, room, contents)


class Face(Generic[S]):
    """Used as it is, it gives a kind the shared tabs and nothing more."""

    teams: Sequence[str] = ()
    variant_hint = ""
    """What a player may put as a list variant. Without it, none is asked for."""
    errands: Mapping[str, str] = ERRANDS
    """What each topic asks to be done."""

    def __init__(self, desk: Desk[S]) -> None:
        self.desk = desk
        self.marked: Callable[[Choose], Sequence[str]] = lambda question: question.default or ()
        """The choices that are marked in the panel, which sets this."""

    def tabs(self) -> Sequence[Tab[S]]:
        """Its own, which stand first. It is asked once."""
        return ()

    def tab_for(self, question: Question | None) -> str | None:
        """The title of the tab to turn to when this question comes up, or when none is left."""
        return None

    def umpire_tools(self) -> Sequence[Button]:
        return ()

    def player_tools(self, player: Player) -> Sequence[Button]:
        return ()

    def battle_tools(self, battle: Battle) -> Sequence[Button]:
        return ()

    def retirement(self, player: Player) -> Action | None:
        """The kind's own way to retire a player, if it has more to ask."""
        return None

    def player_of(self, name: str) -> str:
        """Who is behind a name in the standings."""
        return name

    def errand(self, question: Question) -> tuple[str, str]:
        """Who is to do what, in a few words."""
        return asked_of(question), self.errands.get(question.topic, question.topic)

    def choice_label(self, question: Choose, choice: Choice) -> str:
        is_name = choice.key in self.desk.state.players
        return choice.key if is_name else choice.key[:1].upper() + choice.key[1:]

    def other_answers(self, question: Choose, answer: Answer) -> Sequence[Button]:
        """For what the question allows but does not list."""
        return ()

    def emblem(self, question: Choose, choice: Choice, pixels: int) -> pygame.Surface | None:
        return None

    def may_repeat(self, question: Choose) -> bool:
        """Whether one choice can be taken several times."""
        return False

    def most(self, question: Choose) -> int:
        """How many choices can be marked at once."""
        return question.most

    def answer(self, question: Choose, keys: Sequence[str], then: Action) -> None:
        """A kind may first ask for more. It may raise `Refused`."""
        self.desk.enter(question.answer(keys), then)

    def answer_label(self, question: Choose, keys: Sequence[str]) -> str:
        """For the button that gives this answer."""
        topic = question.topic.replace("-", " ").capitalize()
        return f"{topic}: {', '.join(keys)}" if keys else topic


AnyFace = Face[Any]
AnyTab = Tab[Any]
