"""What the map campaign adds to the shared screen."""

from collections.abc import Sequence
from functools import partial

import pygame

from engine.campaigns.map.claims import AGAIN, NOTHING
from engine.campaigns.map.questions import ArmyChoice, ArmyMuster
from engine.campaigns.map.state import Boon, Stage, Team, War
from engine.campaigns.questions import Choice, Choose, Question
from engine.campaigns.state import Battle, Player
from engine.ui.screens.campaigns.agenda import asked_of
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import Face, Tab
from engine.ui.screens.campaigns.map import words
from engine.ui.screens.campaigns.map.armies import ArmiesTab
from engine.ui.screens.campaigns.map.cards import flag_of
from engine.ui.screens.campaigns.map.choosing import choose_heir
from engine.ui.screens.campaigns.map.forms import BearerForm, CampForm
from engine.ui.screens.campaigns.map.island import IslandTab
from engine.ui.screens.campaigns.map.teams import TeamsTab
from engine.ui.screens.campaigns.map.week import WeekTab, attendance_tools
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Action

CLAIMS = ("honour", "prize")
NEED_NO_BEARER = (AGAIN, NOTHING, Boon.WIZARD.value)


class MapFace(Face[War]):
    teams = tuple(team.value for team in Team)

    def __init__(self, desk: Desk[War]) -> None:
        super().__init__(desk)
        self.island, self._armies = IslandTab(self), ArmiesTab(desk)

    def tabs(self) -> Sequence[Tab[War]]:
        return self.island, WeekTab(self.desk), self._armies, TeamsTab(self)

    def tab_for(self, question: Question | None) -> str | None:
        """A battle and what follows it can be dealt with from any tab."""
        war = self.desk.state
        if war.stage is Stage.SIGN_UP:
            return TeamsTab.title
        if question is not None:
            self.island.slider.go_to()
        if isinstance(question, ArmyChoice | ArmyMuster):
            self.island.army = self._armies.army = question.army
        is_placing = question is not None and words.topic_of(question) in words.PLACINGS
        return IslandTab.title if is_placing or war.is_over or war.stage < Stage.BATTLES else None

    def umpire_tools(self) -> Sequence[Button]:
        camps = Button("Camps…", lambda: self.desk.shell.open(CampForm(self.desk)))
        return [camps] * (self.desk.state.stage >= Stage.DEPLOYMENT)

    def retirement(self, player: Player) -> Action | None:
        war = self.desk.state
        is_at_war = war.stage is not Stage.SIGN_UP and not player.is_retired
        has_heirs = is_at_war and len(war.members(war.teams[player.name])) > 1
        return partial(choose_heir, self.desk, player.name) if has_heirs else None

    def player_of(self, name: str) -> str:
        banner = self.desk.state.banners.get(name)
        return name if banner is None else banner.player

    def errand(self, question: Question) -> tuple[str, str]:
        who = question.army if isinstance(question, ArmyChoice | ArmyMuster) else asked_of(question)
        return who, words.errand(question)

    def battle_tools(self, battle: Battle) -> Sequence[Button]:
        return attendance_tools(self.desk, self.desk.state.meetings[battle.id])

    def emblem(self, question: Choose, choice: Choice, pixels: int) -> pygame.Surface | None:
        war = self.desk.state
        is_army = words.topic_of(question) in ("friendly", "result") and choice.key in war.banners
        return flag_of(war, choice.key, pixels) if is_army else None

    def most(self, question: Choose) -> int:
        """A second key is a longer path or a bearer's name, which are given in other ways here."""
        return min(question.most, 1)

    def answer(self, question: Choose, keys: Sequence[str], then: Action) -> None:
        if not (keys and self._needs_a_bearer(question, keys[0])):
            super().answer(question, keys, then)
            return

        def give(bearer: str, close: Action) -> None:
            self.desk.enter(question.answer((keys[0], bearer)), lambda: (close(), then()))

        usual = (question.default or ())[1:]
        self.desk.shell.open(BearerForm(self.desk, keys[0], usual[0] if usual else "", give))

    def answer_label(self, question: Choose, keys: Sequence[str]) -> str:
        asks_more = bool(keys) and self._needs_a_bearer(question, keys[0])
        return words.answer_label(question, keys) + "…" * asks_more

    def _needs_a_bearer(self, question: Choose, key: str) -> bool:
        if not isinstance(question, ArmyChoice) or words.topic_of(question) not in CLAIMS:
            return False
        return self.desk.state.banners[question.army].army is None and key not in NEED_NO_BEARER
