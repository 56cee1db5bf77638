"""Between rounds: the fallen, the hospital, the hurt and the vehicles, on one sheet."""

from dataclasses import dataclass, field, replace

from engine.api import (
    Form,
    Game,
    Model,
    Module,
    Report,
    Row,
    Section,
    Survivors,
    Verdict,
    counted,
    finish,
    hand_over,
)
from engine.api.squads import MUSTER

from .books import (
    Soldier,
    every_unit,
    garrison,
    horde,
    is_machine,
    men,
    soldiers,
    this_round,
    write_down,
)
from .casualty_roll import COLUMNS, DIES_ON, RETURNS_ON, roll_as_casualty, roll_to_recover
from .crews import bail_out, make_postings, offer_postings
from .vehicles import inspect, make_repairs, try_repairs

calls = Module("roll_call")


@dataclass
class Sheet:
    fallen: list[Row] = field(default_factory=list)
    hospital: list[Row] = field(default_factory=list)
    hurt: list[Row] = field(default_factory=list)
    vehicles: list[Row] = field(default_factory=list)


@calls.during(MUSTER, order=-90)
async def call_the_roll(game: Game) -> None:
    if not (now := this_round(game)).is_over:
        return
    sheet, form = _call_every_name(game), Form()
    if now.is_last:
        await _read_out(game, sheet, form, "To the verdict")
        _win(game)
        return
    sheet.vehicles += [*try_repairs(game, form), *offer_postings(game, form)]
    await _read_out(game, sheet, form, "On to the next round")
    make_repairs(game, form)
    make_postings(game, form)
    if not soldiers(game, "fit", "hospital"):
        finish(game, Verdict(horde(game), "nobody is left to hold the temple", "eidolan.butchered"))


@calls.adjusts(Survivors)
def count_the_living(game: Game, survivors: Survivors) -> Survivors:
    """Once a round is over, the roll says who lives. A crew on foot does not save its vehicle."""
    if survivors.side != garrison(game) or not this_round(game).is_over:
        return survivors
    living = (s.model for s in soldiers(game, "fit", "hospital") if not s.is_unposted)
    return replace(survivors, models=tuple(living))


def _call_every_name(game: Game) -> Sheet:
    sheet, units = Sheet(), every_unit(game, garrison(game))
    fighters = {model.id: model for unit in units for model in (*unit.models, *unit.fallen)}
    for soldier in soldiers(game, "fit", "hospital"):
        if (fighter := fighters.get(soldier.model.id)) is not None:
            _call_fighter(game, sheet, soldier, fighter)
        elif soldier.ward == "hospital":
            sheet.hospital.append(roll_as_casualty(game, soldier, "rested"))
    return sheet


def _call_fighter(game: Game, sheet: Sheet, soldier: Soldier, fighter: Model) -> None:
    soldier = soldier.after_battle(fighter)
    write_down(game, soldier)
    if soldier.ward == "hospital":
        row = roll_as_casualty(game, soldier, "walked" if fighter.wounds else "walked and fell")
        sheet.hospital.append(row)
    elif is_machine(fighter):
        sheet.vehicles += inspect(game, soldier)
        sheet.fallen += (roll_as_casualty(game, man, "fell") for man in bail_out(game, fighter))
    elif not fighter.wounds:
        sheet.fallen.append(roll_as_casualty(game, soldier, "fell"))
    elif fighter.wounds_lost:
        sheet.hurt.append(roll_to_recover(game, soldier))


def _report(game: Game, sheet: Sheet) -> Report:
    sections = (
        Section("The fallen", tuple(sheet.fallen), COLUMNS),
        Section("The hospital", tuple(sheet.hospital), COLUMNS),
        Section("The hurt", tuple(sheet.hurt)),
        Section("Vehicles", tuple(sheet.vehicles)),
    )
    fit, abed, dead = len(men(game, "fit")), len(men(game, "hospital")), len(men(game, "dead"))
    summary = f"{this_round(game).ending}. {fit} fit, {abed} in hospital, {dead} dead."
    if not any(section.rows for section in sections):
        summary += " Nobody has so much as a scratch."
    if sheet.fallen or sheet.hospital:
        summary += f" A total of {DIES_ON} or less is death,"
        summary += f" and {RETURNS_ON} or more a return to duty."
    title = f"Roll call after round {this_round(game).number}"
    return Report(title, summary, tuple(section for section in sections if section.rows))


async def _read_out(game: Game, sheet: Sheet, form: Form, done: str) -> None:
    hand_over(game, garrison(game))
    await form.fill_in(
        game,
        garrison(game),
        "Read the roll.",
        done,
        lambda: _report(game, sheet),
        rule="eidolan.casualty-roll",
    )


def _win(game: Game) -> None:
    living = counted(len(men(game, "fit", "hospital")), "survivor")
    reason = f"the temple has outlasted {this_round(game).number} waves, with {living}"
    finish(game, Verdict(garrison(game), reason, "eidolan.victory"))
