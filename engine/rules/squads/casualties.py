"""Taking wounds and models off a unit, and telling what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from engine.core.game import Game
from engine.core.marks import Mark
from engine.core.orders import counted
from engine.core.records import Event
from engine.core.units import Model, Unit, UnitId, Whereabouts
from engine.rules.squads.footwork import standing_at
from engine.rules.squads.phases import LAST, TURN
from engine.rules.squads.status import Bloodied, Injuries, Injury, Suffered, squads
from engine.rules.squads.traits import is_vehicle, profiles_of

MOST_NAMED = 3


def injuries_of(model: Model) -> tuple[Injury, ...]:
    status = model.status(Injuries)
    return () if status is None else status.injuries


def injured(model: Model, injury: Injury) -> Model:
    hurt = replace(model, wounds_lost=model.wounds_lost + injury.wounds)
    return hurt.marked(Injuries((*injuries_of(model), injury)))


def part_from(game: Game, host: Unit, model: Model) -> Unit:
    """Make a character who had joined a unit a unit of his own again, with all that it had."""
    game.change(host.id, models=tuple(m for m in game.any_unit(host.id).models if m.id != model.id))
    alone = replace(game.any_unit(model.home), models=(model,), statuses=host.statuses)
    alone = standing_at(alone, {}, host.pose.facing)
    return game.enlist(replace(alone, whereabouts=Whereabouts.TABLE))


@dataclass
class Toll:
    """The losses from one roll of the dice. Nothing is logged, or reacted to, until `tell`."""

    game: Game
    is_whole: bool = False
    """The main entry will itself say that a whole unit has gone."""
    wounds: int = 0
    slain: list[Model] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """Each a rule and a sentence, for the log after the main entry."""
    events: list[Event] = field(default_factory=list)
    _hurt: dict[UnitId, dict[str, None]] = field(default_factory=dict)

    def wound(
        self, unit_id: UnitId, model: Model, wounds: int, source: str, kinds: tuple[str, ...] = ()
    ) -> None:
        game = self.game
        unit = game.any_unit(unit_id)
        if not unit.has(Bloodied):
            game.mark(unit_id, Bloodied(unit.models))
        self._hurt.setdefault(unit_id, {}).update(dict.fromkeys(kinds))
        self.wounds += (wounds := min(wounds, model.wounds))
        model = injured(model, Injury(source, kinds, wounds, game.state.turn))
        if model.wounds > 0:
            game.change_model(unit_id, model)
            return
        self.slain.append(model)
        game.change(unit_id, models=tuple(m for m in unit.models if m.id != model.id))
        game.change(model.home, fallen=(*game.any_unit(model.home).fallen, model))
        if model.home != unit_id:
            game.change(model.home, whereabouts=Whereabouts.GONE)
            self.notes.append(("squads.allocate", f"{game.any_unit(model.home).name} falls"))

    def remove(
        self, unit_id: UnitId, models: Sequence[Model], source: str, kinds: tuple[str, ...] = ()
    ) -> None:
        for model in models:
            self.wound(unit_id, model, model.wounds, source, kinds)

    @property
    def outcome(self) -> str:
        """Such as "2 slain" or "1 wound"."""
        if not self.wounds:
            return "no harm done"
        if all(is_vehicle(self.game.any_unit(unit)) for unit in self._hurt):
            return f"{counted(self.wounds, 'hull point')} lost"
        names = [model.name for model in self.slain if model.name]
        if 0 < len(names) == len(self.slain) <= MOST_NAMED:
            return f"{', '.join(names)} {'falls' if len(names) == 1 else 'fall'}"
        wounds = counted(self.wounds, "wound")
        if self.wounds == len(self.slain):
            return f"{self.wounds} slain"
        return f"{wounds}, {len(self.slain)} slain" if self.slain else wounds

    def tell(
        self, rule: str, text: str, about: Unit, detail: str = "", marks: Sequence[Mark] = ()
    ) -> None:
        game = self.game
        for unit_id in self._hurt:
            self._settle(game.any_unit(unit_id), text)
        game.record(rule, text, about=about, detail=detail, marks=marks)
        for note in dict.fromkeys(self.notes):
            game.record(*note, about=about)
        for unit_id, kinds in self._hurt.items():
            game.announce(Suffered(unit_id, tuple(kinds)))
        for event in self.events:
            game.announce(event)

    def _settle(self, unit: Unit, text: str) -> None:
        if unit.troopers:
            return
        for guest in unit.models:
            part_from(self.game, unit, guest)
        self.game.change(unit.id, whereabouts=Whereabouts.GONE)
        if not (is_vehicle(unit) or self.is_whole) and (unit.size > 1 or unit.name not in text):
            fate = "are wiped out" if unit.size > 1 else "falls"
            self.notes.append(("squads.allocate", f"{unit.name} {fate}"))


def destroy(game: Game, unit: Unit, rule: str, text: str, source: str, detail: str = "") -> None:
    """Remove a whole unit, with those who have joined it."""
    toll = Toll(game, is_whole=True)
    toll.remove(unit.id, unit.models, source)
    toll.tell(rule, text, unit, detail)


@squads.step
async def waste_away(game: Game) -> None:
    """A model whose Strength or Toughness has been brought to 0 dies as the phase ends."""
    for unit in (unit for unit in game.units() if not is_vehicle(unit)):
        profiles = zip(unit.models, profiles_of(game, unit), strict=True)
        if spent := [model for model, now in profiles if min(now.strength, now.toughness) <= 0]:
            toll = Toll(game)
            toll.remove(unit.id, spent, "wasted away")
            toll.tell("squads.profile", f"{unit.does('waste')} away: {toll.outcome}", unit)


squads.runs_in(TURN, waste_away, order=LAST - 1)
