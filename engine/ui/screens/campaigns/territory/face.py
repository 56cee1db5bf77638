"""What the territory campaign adds to the shared screen."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from engine.campaigns.questions import Choice, Choose, Question
from engine.campaigns.state import Battle, Player
from engine.campaigns.territory.chart import CHART_FILE, read_chart
from engine.campaigns.territory.entries import CallOff, LoadChart
from engine.campaigns.territory.state import League
from engine.campaigns.territory.steps import NO
from engine.ui.screens.campaigns.desk import Desk
from engine.ui.screens.campaigns.face import ERRANDS, Answer, Face, Tab
from engine.ui.screens.campaigns.territory.cards import emblem_of
from engine.ui.screens.campaigns.territory.challenge import ChallengeTab
from engine.ui.screens.campaigns.territory.grants import GrantForm
from engine.ui.screens.campaigns.territory.realms import RealmsTab
from engine.ui.screens.campaigns.territory.war_size import WarSizeForm
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.file_picker import FilePicker
from engine.ui.widgets.buttons import Button

ANSWERS = {
    "start": "Start with {}",
    "discard": "Discard {}",
    "capital": "Make {} the Capital",
    "challenge": "Challenge {}",
    "escalate": "Roll for a war of {} points",
    "stake": "Stake {}",
    "raid": "Raid {}",
    "bonuses": "Draw on {}",
    "swap": "Swap in {}",
    "spoils": "Take {}",
}
OWN_ERRANDS = {
    "start": "found a realm",
    "discard": "discard a territory",
    "capital": "name a Capital",
    "challenge": "make a challenge",
    "escalate": "roll for war",
    "spies": "roll for the spies",
    "stake": "name a stake",
    "raid": "choose what to raid",
    "bonuses": "choose bonuses",
    "swap": "use the stolen maps",
    "spoils": "take the spoils",
    "end-week": "end the week",
}
WITH_NONE = {
    "start": "Roll them",
    "spies": "Roll for the spies",
    "bonuses": "Draw on none",
    "end-week": "End the week",
}
DECLINED = {"escalate": "No war", "swap": "No swap"}
MOST_NAMED = 2


class TerritoryFace(Face[League]):
    variant_hint = "Blank for the army book's own list, or Storm of Chaos"
    errands = ERRANDS | OWN_ERRANDS

    def __init__(self, desk: Desk[League]) -> None:
        super().__init__(desk)
        self._realms = RealmsTab(desk)

    def tabs(self) -> Sequence[Tab[League]]:
        return self._realms, ChallengeTab(self.desk)

    def tab_for(self, question: Question | None) -> str | None:
        if question is None:
            return ChallengeTab.title if self.desk.state.is_over else None
        if question.battle is not None:
            return ChallengeTab.title
        if question.who is None:
            return None
        self._realms.player = question.who
        return RealmsTab.title

    def umpire_tools(self) -> Sequence[Button]:
        return [Button("Another chart…", self._pick_chart)]

    def player_tools(self, player: Player) -> Sequence[Button]:
        shell = self.desk.shell
        return [Button("Give or take…", lambda: shell.open(GrantForm(self.desk, player.name)))]

    def battle_tools(self, battle: Battle) -> Sequence[Button]:
        can_lapse = battle.result is None and not self.desk.state.is_closed
        return [Button("Call off…", partial(self._ask_to_call_off, battle))] * can_lapse

    def emblem(self, question: Choose, choice: Choice, pixels: int) -> pygame.Surface | None:
        """A choice begins with its territory's name, of which the longest that fits is meant."""
        league = self.desk.state
        if question.topic in ("challenge", "escalate"):
            return None
        held = (each.land for realm in league.realms.values() for each in realm.territories)
        lands = (
            land for land in (*league.chart.territory, *held) if choice.key.startswith(land.name)
        )
        land = max(lands, key=lambda land: len(land.name), default=None)
        return None if land is None else emblem_of(land, pixels)

    def other_answers(self, question: Choose, answer: Answer) -> Sequence[Button]:
        shell = self.desk.shell
        another = Button("Another size…", lambda: shell.open(WarSizeForm(shell, answer)))
        return [another] * (question.topic == "escalate")

    def may_repeat(self, question: Choose) -> bool:
        return question.topic == "start"

    def answer_label(self, question: Choose, keys: Sequence[str]) -> str:
        topic = question.topic
        if not keys:
            return "Choose first" if question.least else WITH_NONE[topic]
        if topic in DECLINED and keys[0] == NO:
            return DECLINED[topic]
        named = " and ".join(keys) if len(keys) <= MOST_NAMED else f"these {len(keys)}"
        return ANSWERS[topic].format(named)

    def _ask_to_call_off(self, battle: Battle) -> None:
        call_off = Button("Call it off", partial(self.desk.enter, CallOff(battle=battle.id)))
        text = f"{battle.heading}. Each player keeps what was staked."
        self.desk.shell.open(Dialog(self.desk.shell, "Call off the battle?", text, [call_off]))

    def _pick_chart(self) -> None:
        shell = self.desk.shell

        def load(path: Path) -> None:
            self.desk.enter(LoadChart(chart=read_chart(path)), partial(shell.close, picker))

        about = f"Territories are rolled on it from now on. To make one, copy {CHART_FILE}"
        shell.open(picker := FilePicker(shell, "Another chart", about, [".toml"], load))
