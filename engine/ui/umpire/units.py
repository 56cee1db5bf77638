"""The tool for units: where they stand, their models and wounds, and their states."""

from collections import Counter
from functools import partial

from engine.core.game import Game
from engine.core.marks import Area
from engine.core.umpire.states import (
    LARGEST_VALUE,
    SetState,
    StateChoice,
    choices_for,
    in_words,
    label_of,
)
from engine.core.umpire.unit_edits import AddModel, ChangeWounds, RemoveModel, TakeOff
from engine.core.units import Model, ModelId, Unit, UnitId, Whereabouts
from engine.reports.pieces import Disc
from engine.table.geometry import Degrees, Point
from engine.ui.board.overlay import Overlay
from engine.ui.umpire.hand import UmpiresHand
from engine.ui.umpire.held import HeldModel, HeldUnit
from engine.ui.umpire.tool import STEPPER, Rows, Tool
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.lettering import HEADING

_AWAY = {Whereabouts.RESERVE: "In reserve", Whereabouts.GONE: "Destroyed"}
AT_ONCE = (2, 3, 4, 5, 10)
"""Models that one click can remove."""
_chip = partial(Button, size=14)


class UnitTool(Tool):
    name = "Units"
    hint = "Drag any unit. The wheel or Q and E turn it. Ctrl-drag moves one model of a squad."

    def __init__(self, hand: UmpiresHand, selected: UnitId | None) -> None:
        super().__init__(hand)
        self._selected = selected
        self._picked: ModelId | None = None
        self._shows_every_state = False

    @property
    def _unit(self) -> Unit | None:
        unit = None if self._selected is None else self.hand.game.state.units.get(self._selected)
        is_there = unit is not None and unit.models and unit.whereabouts is not Whereabouts.GONE
        return unit if is_there else None

    @property
    def _model(self) -> Model | None:
        unit = self._unit
        return None if unit is None or self._picked is None else unit.model(self._picked)

    def press(self, point: Point, singly: bool) -> None:
        self._selected, self._picked = self.hand.view.unit, None
        if (unit := self._unit) is not None:
            model = min(unit.stands, key=lambda stand: stand.base.centre.distance(point)).model
            self._picked = model.id
            is_alone = singly and unit.is_loose
            self.hand.grab(HeldModel(unit, model) if is_alone else HeldUnit(unit), point)

    def overlay(self) -> Overlay:
        unit, model, hovered = self._unit, self._model, self.hand.view.unit
        if unit is None or model is None or not unit.is_on_table or len(unit.models) == 1:
            return Overlay(self._selected, hovered=hovered)
        if unit.is_loose:
            return Overlay(unit.id, hovered=hovered, model=Disc(*model.disc))
        base = Area(unit.stand_of(model).base.corners, "accent")
        return Overlay(unit.id, hovered=hovered, marks=(base,))

    def turn(self, angle: Degrees) -> None:
        if (unit := self._unit) is not None and unit.is_on_table:
            self.hand.rule(HeldUnit(unit, turn=angle).ruling(unit.centre))

    def delete(self) -> None:
        if (unit := self._unit) is not None and (model := self._model) is not None:
            self.hand.rule(RemoveModel(unit=unit.id, model=model.id))

    def deselect(self) -> bool:
        had_one, self._selected = self._unit is not None, None
        return had_one

    def draw(self, rows: Rows) -> None:
        if (unit := self._unit) is None:
            rows.words("Click a unit to change its models, its wounds and its states.")
            self._draw_absent(rows)
            return
        rows.canvas.text(unit.name, HEADING, rows.row(30))
        self._draw_numbers(rows, unit)
        move = Button("To reserve", self.ruling(TakeOff(unit=unit.id, is_destroyed=False)), size=15)
        if not unit.is_on_table:
            move = Button("Put on the table", partial(self._take, unit), size=15)
        destroy = self.ruling(TakeOff(unit=unit.id, is_destroyed=True))
        rows.buttons(move, Button("Destroy", destroy, size=15))
        if guests := [self.hand.game.any_unit(model.home) for model in unit.guests]:
            rows.chips([_chip(f"Take out {g.name}", partial(self._take, g)) for g in guests])
        self._draw_states(rows, unit)

    def _take(self, unit: Unit) -> None:
        self._selected, self._picked = unit.id, None
        self.hand.take(HeldUnit(unit))

    def _draw_absent(self, rows: Rows) -> None:
        game, tip = self.hand.game, "Then click the table, to put it there."
        for where, title in _AWAY.items():
            for side in game.setup.scenario.sides:
                if units := game.units(side, where):
                    rows.heading(f"{title} · {game.side_name(side)}")
                    rows.chips([_chip(u.name, partial(self._take, u), tip=tip) for u in units])

    def _draw_numbers(self, rows: Rows, unit: Unit) -> None:
        """Ranks lose models from the back, and a squad loses the one that was clicked."""
        picked = self._model
        is_its_own = picked is not None and picked.home == unit.id and unit.is_loose
        own = picked if picked is not None and is_its_own else (unit.troopers or unit.models)[-1]
        remove = partial(RemoveModel, unit=unit.id, model=own.id)
        more = self.ruling(AddModel(unit=unit.id))
        rows.stepper("Models", str(len(unit.models)), self.ruling(remove()), more)
        if counts := [count for count in AT_ONCE if count < len(unit.troopers)]:
            rows.buttons(*(_chip(f"−{n}", self.ruling(remove(count=n))) for n in counts))
        for model in (own, *unit.guests) if own.profile.wounds > 1 else unit.guests:
            wound = partial(ChangeWounds, unit=unit.id, model=model.id)
            name = self.hand.game.any_unit(model.home).name if model.home != unit.id else model.name
            rows.stepper(
                f"Wounds: {name}" if name else "Wounds",
                f"{model.wounds} of {model.profile.wounds}",
                self.ruling(wound(by=-1)),
                self.ruling(wound(by=1)) if model.wounds_lost else None,
            )

    def _draw_states(self, rows: Rows, unit: Unit) -> None:
        choices = self.hand.game.worked_out(_choices, unit.id)
        twins = Counter(label_of(choice.status) for choice in choices)
        shown = [c for c in choices if c.status.tag or c.held_by(unit) or self._shows_every_state]
        chips = [self._state_chip(unit, c, twins[label_of(c.status)] > 1) for c in shown]
        if self._shows_every_state or len(shown) < len(choices):
            label = "Fewer…" if self._shows_every_state else "More…"
            chips.append(_chip(label, self._flip, tip="Those that no card shows."))
        rows.heading("States")
        rows.chips(chips)
        for choice in choices:
            for name in choice.fields if choice.held_by(unit) else ():
                self._draw_field(rows, unit, choice, name)

    def _flip(self) -> None:
        self._shows_every_state = not self._shows_every_state

    def _state_chip(self, unit: Unit, choice: StateChoice, has_twin: bool) -> Button:
        status, is_on = choice.status, choice.held_by(unit) is not None
        label, own_name = label_of(status), in_words(type(status).__name__)
        if has_twin and own_name != label:
            label = f"{label} ({own_name.lower()})"
        flip = self.ruling(SetState(unit=unit.id, status=status.saved_as, is_on=not is_on))
        return _chip(label, flip, "chosen" if is_on else "plain")

    def _draw_field(self, rows: Rows, unit: Unit, choice: StateChoice, name: str) -> None:
        value = getattr(choice.held_by(unit), name)
        label = f"{label_of(choice.status)}: {in_words(name.removeprefix('is_')).lower()}"

        def set_to(new: float) -> None:
            if new != value:
                status = choice.status.saved_as
                self.hand.rule(SetState(unit=unit.id, status=status, values={name: new}))

        if isinstance(value, bool):
            answers = ("No", False), ("Yes", True)
            draw_chooser(rows.canvas, rows.labelled(label, STEPPER), answers, value, set_to)
        else:
            less, more = max(0, value - 1), min(LARGEST_VALUE, value + 1)
            rows.stepper(
                label, f"{round(value, 1):g}", partial(set_to, less), partial(set_to, more)
            )


def _choices(game: Game, unit_id: UnitId) -> list[StateChoice]:
    return choices_for(game, game.any_unit(unit_id))
