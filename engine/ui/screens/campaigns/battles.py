"""Every battle: those still to fight, and the reports of the rest."""

from functools import partial

from engine.campaigns.export import HOW
from engine.campaigns.register import outcome_of
from engine.campaigns.state import Battle, CampaignState
from engine.ui import theme
from engine.ui.screens.campaigns.face import AnyFace, Page
from engine.ui.screens.campaigns.parts import Leaves, draw_card, draw_note, small
from engine.ui.widgets.buttons import Button, button_row
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, QUIET, STRONG

ON_A_LEAF = 20


class BattlesTab(Page[CampaignState]):
    title = "Battles"

    def __init__(self, face: AnyFace) -> None:
        super().__init__(face.desk)
        self._face = face
        self._leaves = Leaves(ON_A_LEAF, self.scroll)
        self._opened: str | None = None

    def draw_page(self, column: Column) -> None:
        latest = list(self.desk.state.battles.values())[::-1]
        battles = sorted(latest, key=lambda battle: battle.result is not None)
        if not battles:
            column.note("There has been no battle yet.", QUIET)
        for battle in self._leaves.of(battles):
            edge = theme.ACCENT.lerp(theme.CARD, 0.5) if battle.result is None else None
            draw_card(column, partial(self._draw_battle, battle), edge)
        column.buttons("", self._leaves.buttons(len(battles)))

    def _draw_battle(self, battle: Battle, column: Column) -> None:
        desk, canvas, result = self.desk, column.canvas, battle.result
        waiting = [question for question in desk.campaign.questions if question.battle == battle.id]
        awaited = next((q for q in waiting if not q.is_optional), None)
        is_open = self._opened == battle.id
        buttons = [
            *self._face.battle_tools(battle),
            Button("Story", partial(self._open, battle.id), "chosen" if is_open else "plain"),
        ]
        if awaited is not None and any(awaited is each for each in desk.agenda.for_people):
            buttons.append(Button("Go to it", partial(desk.agenda.turn_to, awaited)))
        line = column.take(30, 2)
        line.width = button_row(canvas, small(buttons), line) - line.left - 12
        canvas.text(battle.heading, STRONG, line)
        about = [f"Battle {battle.id}", battle.when]
        if result is not None:
            about += [outcome_of(battle), f"fought {HOW[result.how]}"]
        if awaited is not None:
            about.append("waiting for {}: {}".format(*self._face.errand(awaited)))
        column.note(" · ".join(filter(None, about)), QUIET)
        if is_open:
            column.note("" if result is None else result.story, BODY)
            for note in (note for note in desk.campaign.log if note.battle == battle.id):
                draw_note(column, desk, note)
                column.note(note.detail if result is not None else "")

    def _open(self, battle: str) -> None:
        self._opened = None if self._opened == battle else battle
