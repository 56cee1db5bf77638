"""Reporting a battle that was fought on a real table."""

from engine.campaigns.entries import Result
from engine.campaigns.state import Battle
from engine.errors import BadInput
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.widgets.column import Column, read_number
from engine.ui.widgets.lettering import BODY

LONGEST_STORY = 1000
SCORE_WIDTH = 140


class ResultForm(SheetForm):
    def __init__(self, desk: AnyDesk, battle: Battle) -> None:
        super().__init__(desk.shell, "Enter a result", "Report it")
        self._desk, self._battle = desk, battle
        self._outcomes = {f"{side} won": side for side in battle.sides} | {"A draw": None}
        self._outcome = ""

    def draw_fields(self, column: Column) -> None:
        column.note(self._battle.heading, BODY)
        column.choices("Result", [(o, o) for o in self._outcomes], self._outcome, self._choose)
        for side in self._battle.sides:
            column.rubric(side)
            column.text("Victory points", self.box(f"{side}'s points", "Optional"), SCORE_WIDTH)
            hint = "Optional: characters and units, with commas between"
            column.text("Lost", self.box(f"{side}'s losses", hint, LONGEST_STORY))
        column.rubric("For the club's page")
        column.text("Story", self.box("Story", "Optional", LONGEST_STORY))

    def submit(self) -> None:
        if not self._outcome:
            raise BadInput("Say who won, or that it was a draw.")
        scores, lost = {}, {}
        for side in self._battle.sides:
            if points := self.text(f"{side}'s points"):
                scores[side] = read_number(points, f"{side}'s victory points")
            names = map(str.strip, self.text(f"{side}'s losses").split(","))
            if losses := tuple(filter(None, names)):
                lost[side] = losses
        result = Result(
            battle=self._battle.id,
            winner=self._outcomes[self._outcome],
            scores=scores,
            lost=lost,
            story=self.text("Story"),
        )
        self._desk.enter(result, self.back)

    def _choose(self, outcome: str) -> None:
        self._outcome = outcome
