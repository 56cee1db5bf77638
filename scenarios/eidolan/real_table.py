"""Keeping the books for a game on a real table: the page for a round."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    Game,
    Module,
    Order,
    Report,
    Row,
    Section,
    SideId,
    Unit,
    UnitId,
    count_turn,
    counted,
    give_order,
    hand_over,
    inches,
)
from engine.api.squads import MUSTER, Toll

from .books import every_unit, garrison, horde, is_real, patients, this_round
from .edges import Enters
from .hallowed_ground import Hallowed, end_if_decided, tally
from .nexus import (
    PULSES,
    Reach,
    is_rolled_each_player_turn,
    new_game_turn,
    pulse_of,
    roll_nexus,
)
from .night import is_night
from .real_casualties import RULE, Line, tick_off
from .rounds import note_blood
from .walking_wounded import nobody_else, turn_out
from .waves import muster_wave

real = Module("real_table")

SUMMONED = {"A troop model": 1, "Fast Attack or Elite": 2, "An HQ": 5}


@real.during(MUSTER, order=-60)
async def open_the_books(game: Game) -> None:
    """The books stay open until the round ends, so no turn is ever played here."""
    if is_real(game):
        for step in (nobody_else, muster_wave, next_turn, keep_the_books):
            game.then(step)


@real.step
async def keep_the_books(game: Game) -> None:
    if end_if_decided(game):
        return
    wave = [*map(_wave_line, _of_this_round(game, horde(game))), _summoned_line()]
    squads = [*map(_garrison_line, _of_this_round(game, garrison(game)))]
    sections = (
        Section("The nexus", tuple(_nexus_rows(game))),
        Section("The wave", tuple(line.row for line in wave)),
        Section("The garrison", tuple(line.row for line in squads)),
    )
    report = Report(f"Round {this_round(game).number}", _summary(game), sections)
    orders = [*_buttons(game), *(tick for line in (*wave, *squads) for tick in line.ticks)]
    prompt = "Tick off the losses as they happen on your table."
    await give_order(game, garrison(game), prompt, orders, rule=RULE, report=report)
    game.then(keep_the_books)


def _of_this_round(game: Game, side: SideId) -> list[Unit]:
    """The destroyed keep their rows, so that no button moves under the pointer."""
    return [unit for unit in every_unit(game, side) if unit.models or unit.fallen]


def _summary(game: Game) -> str:
    (lost, limit), night = tally(game) or (0, 0), " It is night." * is_night(game)
    return f"The wave has lost {lost}, and is banished at {limit}.{night}"


def _buttons(game: Game) -> Iterator[Order]:
    yield Order("next", "Next game turn", weight=4, step=next_turn)
    if is_rolled_each_player_turn(game):
        yield Order("nexus", "Second player's turn", step=roll_nexus)
    if abed := len(patients(game)):
        hint = 'When a Daemon comes within 6" of the temple.'
        yield Order("alarm", f"Turn out {counted(abed, 'patient')}", hint=hint, step=sound_alarm)


def _nexus_rows(game: Game) -> Iterator[Row]:
    if (reach := game.recall(Reach)) is not None:
        pulse = PULSES.get(pulse_of(reach.dice), "No pulse")
        yield Row((f"It reaches {inches(reach.inches)}", pulse), reach.dice, "accent")


def _wave_line(unit: Unit) -> Line:
    edge, left = (unit.status(Enters) or Enters("")).edge, len(unit.models)
    ticks = (
        Order(f"slay {unit.id}", "One slain", weight=2, step=slay, args=(unit.id, 1)),
        Order(f"destroy {unit.id}", "All slain", step=slay, args=(unit.id, left)),
    )
    return Line((unit.name, f"from the {edge}", f"{left} of {unit.size}"), ticks).shut_if(not left)


def _summoned_line() -> Line:
    ticks = (
        Order(f"summoned {kind}", kind, weight=0.2, step=slay_summoned, args=(kind,))
        for kind in SUMMONED
    )
    return Line(("Summoned, and slain", "", ""), tuple(ticks))


def _garrison_line(unit: Unit) -> Line:
    page = Order(f"open {unit.id}", "Casualties", weight=0.5, step=tick_off, args=(unit.id, ()))
    return Line((unit.name, f"{len(unit.models)} of {unit.size}"), (page,)).shut_if(not unit.models)


@real.step
async def next_turn(game: Game) -> None:
    hand_over(game, garrison(game))
    count_turn(game)
    game.then(new_game_turn)


@real.step
async def sound_alarm(game: Game) -> None:
    turn_out(game, "The Daemons near the temple")


@real.step
async def slay(game: Game, unit_id: UnitId, number: int) -> None:
    unit, toll = game.any_unit(unit_id), Toll(game)
    toll.remove(unit.id, unit.models[-number:], "the garrison")
    toll.tell(RULE, f"{unit.name}: {toll.outcome}", unit)


@real.step
async def slay_summoned(game: Game, kind: str) -> None:
    wave = game.recall(Hallowed) or Hallowed(0)
    game.remember(replace(wave, unlisted=wave.unlisted + SUMMONED[kind]))
    note_blood(game)
    game.record(RULE, f"Summoned, and slain. {kind}", about=horde(game))
