"""What a step works with: it reads the table, rolls dice, asks players and records events."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, ParamSpec, TypeVar

from engine.armies.lists import Entry
from engine.core.decisions import Answer, Decision, Menus, Offer, Offers
from engine.core.dice import Dice, DieKind, Roll
from engine.core.log import LogEntry, Moment
from engine.core.marks import Mark
from engine.core.modules import Step
from engine.core.position import Position
from engine.core.records import Event, Memory, Status
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import Call, State
from engine.core.units import Model, SideId, Unit, UnitId, Whereabouts
from engine.core.watchdog import MOST_AT_ONCE, Endless
from engine.table.geometry import Degrees, Pose
from engine.table.terrain import Feature

P = ParamSpec("P")
T = TypeVar("T")


class _Question:
    def __init__(self, decision: Decision) -> None:
        self.decision = decision

    def __await__(self) -> Generator[Decision, Answer, Answer]:
        return (yield self.decision)


class Game(Position):
    def __init__(self, setup: Setup, rules: Rules, state: State) -> None:
        super().__init__(setup, rules, state)
        self.moments: list[Moment] = []
        self._rolls: list[Roll] = []
        self._reactions: list[Call] = []
        self._follow_ups: list[Call] = []

    def snapshot(self, setup: Setup | None = None, state: State | None = None) -> "Game":
        """A copy that stays as it is while this game goes on. The two share what they work out.

        A `setup` given in place of this one's may differ only in its seed.
        """
        copy = Game(setup or self.setup, self.rules, state or self.state)
        copy._table, copy._terrain = self.table, self._terrain
        copy._findings, copy._roll_call = self._known, self._roll
        return copy

    # Changing

    def change(self, unit_id: UnitId, **changes: Any) -> Unit:
        """Change some fields of a unit, and return it as it now is."""
        return self.enlist(self.state.units[unit_id].changed(**changes))

    def mark(self, unit_id: UnitId, status: Status) -> Unit:
        others = (s for s in self.any_unit(unit_id).statuses if type(s) is not type(status))
        return self.change(unit_id, statuses=(*others, status))

    def unmark(self, unit_id: UnitId, *kinds: type[Status]) -> Unit:
        kept = tuple(s for s in self.any_unit(unit_id).statuses if not isinstance(s, kinds))
        return self.change(unit_id, statuses=kept)

    def muster(self, unit_id: UnitId) -> Unit:
        """Put a unit in reserve, fresh and at full strength."""
        return self.enlist(self.at_full_strength(unit_id))

    def enlist(self, unit: Unit) -> Unit:
        """Add a unit to the game, or replace the one that has its id."""
        units = {**self.state.units, unit.id: unit}
        self._roll_call = self._roll.after(units, unit)
        self.state = self.state.changed(units=units)
        return unit

    def raise_unit(self, side: SideId, entry: Entry) -> Unit:
        """Put a new unit in reserve, numbered if its name is taken. Its troops are an army's."""
        unit_id = UnitId(f"{side}/{len(self.state.units)}")
        taken = [u.name for u in self.state.units.values() if u.whereabouts is not Whereabouts.GONE]
        names = (f"{entry.name} ({n})" if n > 1 else entry.name for n in range(1, len(taken) + 2))
        name = next(name for name in names if name not in taken)
        return self.enlist(replace(self.setup.raise_unit(unit_id, side, entry), name=name))

    def change_model(self, unit_id: UnitId, model: Model) -> Unit:
        """Replace the unit's model that has this one's id."""
        models = (model if m.id == model.id else m for m in self.any_unit(unit_id).models)
        return self.change(unit_id, models=tuple(models))

    def lay_terrain(self, features: Sequence[Feature]) -> None:
        """Put these on the scenario's table, in place of all that was laid before."""
        self.state = self.state.changed(terrain=tuple(features))

    def remember(self, memory: Memory) -> None:
        self.forget(type(memory))
        self.state = self.state.changed(memories=(*self.state.memories, memory))

    def forget(self, kind: type[Memory]) -> None:
        kept = tuple(memory for memory in self.state.memories if not isinstance(memory, kind))
        self.state = self.state.changed(memories=kept)

    def then(self, step: Step[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Queue a step to follow this one and the reactions to it."""
        if len(self._follow_ups) > MOST_AT_ONCE:
            raise Endless("queued a step", MOST_AT_ONCE)
        self._follow_ups.append(step.call(*args, **kwargs))

    # Dice

    def throw(
        self,
        count: int,
        label: str = "",
        good: Callable[[int], bool] | None = None,
        kind: DieKind = "d6",
    ) -> tuple[int, ...]:
        """Throw some D6 and return their faces. The log lights those that are `good`."""
        faces, fixed = self._cast(count)
        if faces:
            counted = tuple(good is None or good(face) for face in faces)
            self._rolls.append(Roll(label, faces, counted, kind, fixed))
        return faces

    def roll_faces(self, dice: Dice, label: str = "") -> tuple[int, ...]:
        """Roll, and return the faces that are kept."""
        faces, fixed = self._cast(dice.count)
        kept = dice.kept(faces)
        if faces:
            self._rolls.append(Roll(label, faces, kept, fixed=fixed))
        return tuple(face for face, keep in zip(faces, kept, strict=True) if keep)

    def roll(self, dice: Dice, label: str = "") -> int:
        return dice.total(self.roll_faces(dice, label))

    def successes(self, count: int, needed: int, label: str) -> int:
        """Throw some D6 and count those that show `needed` or more."""
        faces = self.throw(count, f"{label} {needed}+", lambda face: face >= needed)
        return sum(face >= needed for face in faces)

    def draw_lot(self, lots: Sequence[T]) -> T:
        """Pick at random, where players would not roll a die. The log does not show it."""
        return lots[(self._draw(1, len(lots))[0] - 1) % len(lots)]

    def random_direction(self) -> Degrees:
        return float(self._draw(1, 360)[0] % 360)

    def _cast(self, count: int) -> tuple[tuple[int, ...], int]:
        """The faces, and how many of them were the umpire's."""
        if count <= 0:
            return (), 0
        before = self.state.dice
        faces, cup = before.cast(count)
        self.state = self.state.changed(dice=cup)
        return faces, len(before.fixed) - len(cup.fixed)

    def _draw(self, count: int, sides: int) -> tuple[int, ...]:
        faces, cup = self.state.dice.draw(count, sides)
        self.state = self.state.changed(dice=cup)
        return faces

    # Asking

    async def ask(self, decision: Decision) -> Answer:
        return decision.default if decision.is_foregone else await _Question(decision)

    async def ask_side(
        self,
        side: SideId,
        prompt: str,
        offers: Sequence[Offer | Menus[Offer]],
        *,
        rule: str,
        **details: Any,
    ) -> Answer:
        """Ask a player to take one offer. The first that can be taken is the default.

        `details` are further fields of the `Decision`, such as `hint` and `dice`.
        """
        offered = Offers(offers)
        default = partial(self._as_of, self.state, offered.first_answer)
        return await self.ask(Decision(side, rule, prompt, offered, default, **details))

    def _as_of(self, state: State, read: Callable[[], T]) -> T:
        """Offers read this game, which may have gone on by the time that they are looked at."""
        now, self.state = self.state, state
        try:
            return read()
        finally:
            self.state = now

    async def choose(
        self, unit_id: UnitId, prompt: str, offers: Sequence[Offer], *, rule: str, **details: Any
    ) -> Answer:
        """The same, about one of his units."""
        side = self.any_unit(unit_id).side
        return await self.ask_side(side, prompt, offers, rule=rule, subject=unit_id, **details)

    async def confirm(
        self,
        unit_id: UnitId,
        prompt: str,
        yes: str,
        no: str,
        *,
        rule: str,
        default: bool = True,
        **details: Any,
    ) -> bool:
        offers = [Offer("yes", yes), Offer("no", no)]
        answer = await self.choose(
            unit_id, prompt, offers if default else offers[::-1], rule=rule, **details
        )
        return answer.offer == "yes"

    # Telling

    def record(
        self,
        rule: str,
        text: str,
        event: Event | None = None,
        *,
        about: Unit | SideId | None = None,
        detail: str = "",
        paths: Mapping[UnitId, Sequence[Pose]] | None = None,
        marks: Sequence[Mark] = (),
    ) -> None:
        """Log what has happened, with every die rolled since the last entry."""
        if len(self.moments) > MOST_AT_ONCE:
            raise Endless("written in the log", MOST_AT_ONCE)
        state = self.state
        entry = LogEntry(
            state.turn,
            state.side,
            state.phase,
            self.rules.citations.get(rule, rule),
            text,
            detail,
            about.side if isinstance(about, Unit) else about,
            tuple(self._rolls),
            {} if event is None else {f.name: getattr(event, f.name) for f in fields(event)},
            {unit: tuple(path) for unit, path in (paths or {}).items()},
            tuple(marks),
            "" if event is None else event.saved_as,
        )
        self._rolls.clear()
        self.moments.append(Moment(entry, state, about.id if isinstance(about, Unit) else None))
        if event is not None:
            self.announce(event)

    def announce(self, event: Event) -> None:
        """Let modules react to something that another entry in the log already tells of."""
        for kind, step, when in self.rules.reactions:
            if isinstance(event, kind) and (when is None or when(self, event)):
                self._reactions.append(step.call(event))

    def end_step(self) -> None:
        """For the engine: put what the step queued at the head of the agenda."""
        if self._rolls:
            raise RuntimeError(f"dice were rolled and never recorded: {self._rolls}")
        if self._reactions or self._follow_ups:
            agenda = (*self._reactions, *self._follow_ups, *self.state.agenda)
            self.state = self.state.changed(agenda=agenda)
            self._reactions.clear()
            self._follow_ups.clear()
