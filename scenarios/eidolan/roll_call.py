"""Between rounds: the fallen, the hospital, the hurt and the vehicles, on one sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    D6,
    Category,
    Form,
    Game,
    Model,
    ModelId,
    Module,
    Report,
    Row,
    Section,
    Tone,
    UnitId,
    Verdict,
    counted,
    finish,
)
from engine.api.squads import (
    MUSTER,
    REPAIR,
    WALKER,
    Knows,
    damage_of,
    mended,
    repair_score,
)

from .books import Roster, Soldier, Ward, garrison, is_machine, soldiers, this_round
from .casualty_roll import Fate, modifiers, recent, ward_for
from .names import name_for
from .walking_wounded import squad_id

calls = Module("roll_call")

RECOVERS_ON = 3
VERDICTS: dict[Ward, tuple[str, Tone]] = {
    "fit": ("Back on duty", "legal"),
    "hospital": ("In hospital", "accent"),
    "dead": ("Dead", "illegal"),
}
CASUALTY_COLUMNS = ("Soldier", "Unit", "Cause", "Modifiers", "Total", "Result")


class RollCall:
    def __init__(self, game: Game) -> None:
        self.game, self.form = game, Form()
        self.roster = {soldier.model.id: soldier for soldier in soldiers(game)}
        self.fallen: list[Row] = []
        self.hospital: list[Row] = []
        self.hurt: list[Row] = []
        self.vehicles: list[Row] = []
        self._repairs: dict[str, tuple[ModelId, str]] = {}

    def call(self) -> None:
        units = [
            unit for unit in self.game.state.units.values() if unit.side == garrison(self.game)
        ]
        now = {model.id: model for unit in units for model in (*unit.models, *unit.fallen)}
        for soldier in soldiers(self.game, "fit", "hospital"):
            model = now.get(soldier.model.id)
            if model is None:
                if soldier.ward == "hospital":
                    self._casualty(soldier, soldier.model, "rested")
            elif model.home == squad_id(self.game):
                self._casualty(soldier, model, "walked" if model.wounds else "walked and fell")
            elif is_machine(model):
                self._vehicle(soldier, model)
            elif not model.wounds:
                self._casualty(soldier, model, "fell")
            else:
                self._recovery(soldier, model)
        self.vehicles += [*self._repair_rows(), *self._posting_rows()]

    def _unit_name(self, model: Model) -> str:
        return self.game.any_unit(model.home).name

    def _casualty(self, soldier: Soldier, model: Model, fate: Fate) -> None:
        game, face = self.game, self.game.roll(D6, "casualty")
        changes = list(modifiers(game, model, fate))
        ward = ward_for(total := face + sum(change.amount for change in changes))
        (verdict, tone), spelt = VERDICTS[ward], ", ".join(map(str, changes))
        if model.status(Knows) == Knows(()) and (knew := soldier.model.status(Knows)) is not None:
            model = model.marked(knew)
        healed = replace(model, home=soldier.model.home, wounds_lost=0, at=None)
        self.roster[model.id] = replace(soldier, model=healed, ward=ward)
        cause = next((injury.source for injury in reversed(recent(game, model))), "")
        unit = "Crew" if soldier.is_unposted else self._unit_name(healed)
        cells = (model.title, unit, cause, spelt or "none", str(total).replace("-", "−"), verdict)
        (self.fallen if fate == "fell" else self.hospital).append(Row(cells, (face,), tone))
        rule = "eidolan.hospital" if fate == "rested" else "eidolan.casualty-roll"
        rule = "eidolan.casualty-modifiers" if changes and fate != "rested" else rule
        game.record(rule, f"{model.title}: {verdict.lower()}", about=garrison(game), detail=spelt)

    def _recovery(self, soldier: Soldier, model: Model) -> None:
        game = self.game
        faces = game.throw(model.wounds_lost, f"recover {RECOVERS_ON}+", lambda f: f >= RECOVERS_ON)
        regained = sum(face >= RECOVERS_ON for face in faces)
        model = replace(model, wounds_lost=model.wounds_lost - regained, at=None)
        self.roster[model.id] = replace(soldier, model=model)
        if faces:
            outcome = f"regains {counted(regained, 'wound')}"
            left = f"{model.wounds} of {model.profile.wounds} wounds"
            tone: Tone = "accent" if model.wounds_lost else "legal"
            self.hurt.append(Row((model.title, self._unit_name(model), outcome, left), faces, tone))
            game.record("eidolan.recovery", f"{model.title} {outcome}", about=garrison(game))

    def _vehicle(self, soldier: Soldier, model: Model) -> None:
        game, damage, name = self.game, damage_of(model), self._unit_name(model)
        self.roster[model.id] = Soldier(replace(model, at=None), "fit" if model.wounds else "dead")
        if model.wounds and mended(model):
            harm = f"Needs {' and '.join(mended(model))} mended"
            self.vehicles.append(Row((name, harm), tone="accent"))
            game.record("eidolan.vehicles", f"{name} keeps its damage", about=garrison(game))
        elif not model.wounds:
            fate = "exploded, and its crew are dead" if damage.end == "exploded" else "is a wreck"
            self.vehicles.append(Row((name, f"It {fate}"), tone="illegal"))
            game.record("eidolan.crew", f"{name} {fate}", about=garrison(game))
            crew = 0 if damage.end == "exploded" else 1 if game.has_rule(model, WALKER) else 2
            for number in range(crew):
                self._crewman(model, number)

    def _squads(self) -> list[UnitId]:
        """Those that can take a rifleman, the largest first."""
        men = [
            s.model for s in self.roster.values() if not is_machine(s.model) and not s.is_unposted
        ]
        line = [model for model in men if model.troop.category is Category.TROOPS] or men
        return [squad for squad, _ in Counter(model.home for model in line).most_common()]

    def _crewman(self, vehicle: Model, number: int) -> None:
        """Ruling: a rifleman is whatever the garrison has most of."""
        men = [s.model for s in self.roster.values() if not is_machine(s.model)]
        for troop, _ in Counter(model.troop for model in men).most_common(1):
            name = name_for(self.game, troop, [model.name for model in men])
            identity, squad = ModelId(f"{vehicle.id} crew {number}"), self._squads()[0]
            man = Model(identity, squad, troop, name=name)
            self._casualty(Soldier(man, is_unposted=True), man, "fell")

    def _fit(self) -> list[Soldier]:
        return [soldier for soldier in self.roster.values() if soldier.ward == "fit"]

    def _repair_rows(self) -> Iterator[Row]:
        game, fit = self.game, [soldier.model for soldier in self._fit()]
        for model in filter(is_machine, fit):
            self._repairs |= {
                f"{self._unit_name(model)}: {part}": (model.id, part) for part in mended(model)
            }
        priests = [model for model in fit if game.has_rule(model, REPAIR)] if self._repairs else []
        for index, priest in enumerate(priests):
            needed = repair_score(game, tuple(model for model in fit if model.home == priest.home))
            faces = game.throw(1, f"repair {needed}+", needed.__le__)
            outcome = "makes a repair" if faces[0] >= needed else "fails to make a repair"
            game.record("eidolan.vehicles", f"{priest.title} {outcome}", about=garrison(game))
            if faces[0] >= needed:
                options = list(self._repairs)
                self.form.add(f"repair {priest.id}", options, options[index % len(options)])
            offers = self.form.keys(f"repair {priest.id}")
            yield Row((priest.title, outcome), faces, "legal" if offers else "illegal", offers)

    def _posting_rows(self) -> Iterator[Row]:
        for man in (soldier.model for soldier in self._fit() if soldier.is_unposted):
            self.form.add(f"post {man.id}", [self.game.any_unit(s).name for s in self._squads()])
            yield Row((man.title, "joins as a rifleman"), offers=self.form.keys(f"post {man.id}"))

    def report(self) -> Report:
        count = Counter(s.ward for s in self.roster.values() if not is_machine(s.model))
        sections = (
            Section("The fallen", tuple(self.fallen), CASUALTY_COLUMNS),
            Section("The hospital", tuple(self.hospital), CASUALTY_COLUMNS),
            Section("The hurt", tuple(self.hurt)),
            Section("Vehicles", tuple(self.vehicles)),
        )
        summary = f"{count['fit']} fit, {count['hospital']} in hospital, {count['dead']} dead."
        if self.fallen or self.hospital:
            summary += " A total of 2 or less is death, and 5 or more a return to duty."
        title = f"Roll call after round {this_round(self.game).number}"
        return Report(title, summary, tuple(section for section in sections if section.rows))

    def close(self) -> None:
        """Carry out the repairs and the postings that were chosen."""
        game, chosen = self.game, self.form.chosen
        for option in (option for field, option in chosen.items() if field.startswith("repair ")):
            vehicle, part = self._repairs[option]
            model = self.roster[vehicle].model
            self.roster[vehicle] = Soldier(mended(model).get(part, model))
            game.record("eidolan.vehicles", f"Mended for {option}", about=garrison(game))
        squads = {game.any_unit(squad).name: squad for squad in self._squads()}
        for man in (soldier.model for soldier in self._fit() if soldier.is_unposted):
            squad = chosen[f"post {man.id}"]
            self.roster[man.id] = Soldier(replace(man, home=squads[squad]))
            game.record("eidolan.crew", f"{man.title} joins {squad}", about=garrison(game))
        game.remember(Roster(tuple(self.roster.values())))


@calls.during(MUSTER, order=-90)
async def call_the_roll(game: Game) -> None:
    if not (now := this_round(game)).is_over:
        return
    roll, side = RollCall(game), garrison(game)
    roll.call()
    done = "To the verdict" if now.is_last else "On to the next round"
    await roll.form.fill_in(
        game, side, "Read the roll.", done, roll.report, rule="eidolan.casualty-roll"
    )
    roll.close()
    if now.is_last:
        living = [s for s in soldiers(game, "fit", "hospital") if not is_machine(s.model)]
        reason = (
            f"the temple has outlasted {now.number} waves, and {len(living)} of its garrison live"
        )
        finish(game, Verdict(side, reason, "eidolan.victory"))
