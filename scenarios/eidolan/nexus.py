"""The nexus roll: how far it reaches, and its pulse."""

from collections import Counter
from dataclasses import replace

from engine.api import (
    Ambience,
    Caption,
    Dice,
    Disc,
    Event,
    Game,
    Memory,
    Module,
    Ring,
    Unit,
    UnitId,
    inches,
    turn_order,
)
from engine.api.squads import (
    DAEMON,
    MOVEMENT,
    MUSTER,
    destroy,
    nerve_of,
    roll_leadership,
    take_instability_test,
    unit_has_rule,
)

from .books import garrison, is_a_siege, nexus_of
from .rounds import end_if_quiet, end_round

nexus = Module("nexus")

DOUBLE, TREBLE, FOUR_ALIKE = 2, 3, 4
PULSES = {
    DOUBLE: "The nexus pulses, and every Daemon unit takes an instability test",
    TREBLE: "The nexus flares, and every Daemon unit must pass a Leadership test or be banished",
    FOUR_ALIKE: "The nexus blazes, and every Daemon unit is banished",
}


class Reach(Memory, of=nexus):
    inches: int
    dice: tuple[int, ...]


class NexusRoll(Event, of=nexus):
    inches: int


def pulse_of(dice: tuple[int, ...]) -> int:
    """The most dice that show alike."""
    return max(Counter(dice).values())


def daemons_on_table(game: Game) -> list[Unit]:
    return [unit for unit in game.units() if unit_has_rule(game, unit, DAEMON)]


def gap_to_nexus(game: Game, base: Disc) -> float:
    return base.centre.distance(nexus_of(game)) - base.radius


def is_in_reach(game: Game, base: Disc) -> bool:
    reach = game.recall(Reach)
    return reach is not None and gap_to_nexus(game, base) <= reach.inches


def is_rolled_each_player_turn(game: Game) -> bool:
    return game.option("nexus_roll", "game_turn") == "player_turn"


@nexus.during(MUSTER, order=-95)
async def fall_quiet(game: Game) -> None:
    game.forget(Reach)


@nexus.during(MOVEMENT, order=-100)
async def new_turn(game: Game) -> None:
    if game.state.side == turn_order(game).first:
        game.then(new_game_turn)
    elif is_rolled_each_player_turn(game):
        game.then(roll_nexus)


@nexus.step
async def new_game_turn(game: Game) -> None:
    if not (is_a_siege(game) and end_if_quiet(game)):
        game.then(roll_nexus)


@nexus.step
async def roll_nexus(game: Game) -> None:
    dice = game.roll_faces(Dice(4), "nexus")
    game.remember(Reach(sum(dice), dice))
    text = f"The nexus reaches {inches(sum(dice))}"
    game.record("eidolan.nexus-range", text, NexusRoll(sum(dice)), about=garrison(game))
    if (pulse := pulse_of(dice)) == FOUR_ALIKE and is_a_siege(game):
        end_round(game, "eidolan.pulse", "The nexus blazes")
    elif pulse in PULSES:
        game.then(send_pulse, pulse)


@nexus.step
async def send_pulse(game: Game, pulse: int) -> None:
    game.record("eidolan.pulse", PULSES[pulse], about=garrison(game))
    for unit in daemons_on_table(game):
        game.then(feel_pulse, unit.id, pulse)


def _keeps_its_hold(game: Game, unit: Unit) -> bool:
    return roll_leadership(game, nerve_of(game, unit, "Leadership").leadership)[0]


@nexus.step
async def feel_pulse(game: Game, unit_id: UnitId, pulse: int) -> None:
    unit = game.unit(unit_id)
    if pulse == DOUBLE:
        take_instability_test(game, unit, "eidolan.pulse", may_recover=False)
    elif pulse == TREBLE and _keeps_its_hold(game, unit):
        game.record("eidolan.pulse", unit.does("withstand the flare"), about=unit)
    else:
        destroy(game, unit, "eidolan.pulse", unit.does("are banished"), "the nexus")


@nexus.adjusts(Ambience)
def show_reach(game: Game, ambience: Ambience) -> Ambience:
    centre, reach = nexus_of(game), game.recall(Reach)
    marks = [*ambience.marks, Ring(centre, 0.5, "accent", filled=True)]
    if reach is not None:
        marks.append(Ring(centre, reach.inches, "accent", filled=True))
        label = f"Nexus {inches(reach.inches)}"
        marks.append(Caption(centre.towards(135, reach.inches), label, "accent"))
    return replace(ambience, marks=tuple(marks))
