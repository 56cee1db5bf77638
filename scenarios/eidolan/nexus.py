"""The nexus: how far it reaches, what it does to Daemons there, and its pulse."""

from collections import Counter
from dataclasses import replace

from engine.api import (
    Ambience,
    Caption,
    Dice,
    Event,
    Game,
    Memory,
    Module,
    Point,
    Profile,
    Ring,
    Status,
    Unit,
    UnitId,
    inches,
    nearest_on,
    turn_order,
)
from engine.api.squads import (
    DAEMON,
    MALEFIC,
    MOVEMENT,
    MUSTER,
    SANCTIC,
    Advanced,
    Characteristics,
    PerilsRisk,
    Saves,
    Snares,
    Swooping,
    crash,
    destroy,
    has,
    nerve_of,
    roll_leadership,
    take_instability_test,
)

from .books import garrison, is_real, nexus_of, this_round
from .rounds import end_round, is_stalemate

nexus = Module("nexus")

SANCTUM = 6
NO_SAVE = 7
PULSES = {
    2: "The nexus pulses, and every Daemon unit takes an instability test",
    3: "The nexus flares, and every Daemon unit must pass a Leadership test or be banished",
}


class Reach(Memory, of=nexus):
    inches: int
    dice: tuple[int, ...]


class NexusRoll(Event, of=nexus):
    inches: int


class Weakened(Status, of=nexus):
    tag = "Weakened by the nexus"
    badge = "weakened"


def sapped(profile: Profile) -> Profile:
    """One less of WS, BS, S and T, but never below 1. What was 0 stays 0."""
    names = ("weapon_skill", "ballistic_skill", "strength", "toughness")
    return profile._replace(**{n: v - 1 for n in names if (v := getattr(profile, n)) > 1})


def pulse_of(dice: tuple[int, ...]) -> int:
    """The most dice that show alike."""
    return max(Counter(dice).values())


def _daemons(game: Game) -> list[Unit]:
    return [unit for unit in game.units() if has(game, unit, DAEMON)]


def _is_in_reach(game: Game, centre: Point, radius: float) -> bool:
    reach = game.recall(Reach)
    return reach is not None and centre.distance(nexus_of(game)) - radius <= reach.inches


@nexus.during(MUSTER, order=-95)
async def fall_quiet(game: Game) -> None:
    game.forget(Reach)


@nexus.during(MOVEMENT, order=-100)
async def new_turn(game: Game) -> None:
    is_first = game.state.side == turn_order(game).first
    if is_first and is_stalemate(game):
        return
    if is_first or game.option("nexus_roll", "game_turn") == "player_turn":
        roll_nexus(game)


def roll_nexus(game: Game) -> None:
    dice = game.roll_faces(Dice(4), "nexus")
    game.remember(Reach(sum(dice), dice))
    for unit in _daemons(game):
        game.unmark(unit.id, Weakened)
    text = f"The nexus reaches {inches(sum(dice))}"
    game.record("eidolan.nexus-range", text, NexusRoll(sum(dice)), about=garrison(game))
    if (pulse := pulse_of(dice)) == len(dice):
        end_round(game, "eidolan.pulse", "The nexus blazes")
        return
    for unit in _daemons(game):
        if any(_is_in_reach(game, *model.disc) for model in unit.models):
            game.then(weaken, unit.id)
    if pulse in PULSES:
        game.record("eidolan.pulse", PULSES[pulse], about=garrison(game))
        for unit in () if is_real(game) else _daemons(game):
            game.then(feel_pulse, unit.id, pulse)


@nexus.step
async def feel_pulse(game: Game, unit_id: UnitId, pulse: int) -> None:
    unit = game.unit(unit_id)
    if pulse == 2:
        take_instability_test(game, unit, "eidolan.pulse", may_recover=False)
    elif roll_leadership(game, nerve_of(game, unit, "Leadership").leadership)[0]:
        game.record("eidolan.pulse", unit.does("withstand the flare"), about=unit)
    else:
        destroy(game, unit, "eidolan.pulse", unit.does("are banished"), "the nexus")


@nexus.on(Advanced)
async def notice_trespass(game: Game, event: Advanced) -> None:
    unit, centre = game.unit(event.unit), nexus_of(game)
    radius = unit.models[-1].disc.radius
    passed = any(_is_in_reach(game, nearest_on(*trail, centre), radius) for trail in event.trails)
    if has(game, unit, DAEMON) and (
        passed or any(_is_in_reach(game, *m.disc) for m in unit.models)
    ):
        game.then(weaken, unit.id)


@nexus.step
async def weaken(game: Game, unit_id: UnitId) -> None:
    if not (unit := game.unit(unit_id)).has(Weakened):
        unit = game.mark(unit_id, Weakened())
        detail = "no daemonic save; −1 WS, BS, S and T"
        game.record("eidolan.nexus-weakens", unit.does("are weakened"), about=unit, detail=detail)
    if unit.has(Swooping):
        crash(game, unit, "eidolan.nexus-grounds", f"The nexus drags {unit.name} from the sky")


@nexus.adjusts(Characteristics)
def weaker(game: Game, query: Characteristics) -> Characteristics:
    return replace(query, profile=sapped(query.profile)) if query.unit.has(Weakened) else query


@nexus.adjusts(Saves)
def no_daemonic_save(game: Game, saves: Saves) -> Saves:
    return replace(saves, invulnerable=NO_SAVE) if saves.unit.has(Weakened) else saves


@nexus.adjusts(Snares)
def no_flying_over(game: Game, query: Snares) -> Snares:
    if (reach := game.recall(Reach)) is None or not has(game, query.unit, DAEMON):
        return query
    return replace(query, circles=(*query.circles, (nexus_of(game), reach.inches)))


@nexus.adjusts(PerilsRisk)
def holy_ground(game: Game, risk: PerilsRisk) -> PerilsRisk:
    is_daemon, (centre, radius) = game.has_rule(risk.model, DAEMON), risk.model.disc
    if is_daemon and risk.discipline == MALEFIC and _is_in_reach(game, centre, radius):
        text = "In reach of the nexus, a Daemon risks Perils as a mortal would"
        risk = replace(risk, on="doubles", note=("eidolan.nexus-malefic", text))
    is_near = centre.distance(nexus_of(game)) - radius <= SANCTUM
    if not is_daemon and risk.discipline == SANCTIC and is_near:
        text = "So near the nexus, only two sixes bring Perils"
        risk = replace(risk, on="sixes", note=("eidolan.nexus-sanctic", text))
    is_worse = risk.on == "doubles" and game.option("perils", "doubles") == "fours"
    return replace(risk, on="fours") if is_worse else risk


@nexus.adjusts(Ambience)
def show_reach(game: Game, ambience: Ambience) -> Ambience:
    centre, reach = nexus_of(game), game.recall(Reach)
    marks = [*ambience.marks, Ring(centre, 0.5, "accent", filled=True)]
    if reach is not None and not this_round(game).is_over:
        marks.append(Ring(centre, reach.inches, "accent", filled=True))
        label = f"Nexus {inches(reach.inches)}"
        marks.append(Caption(centre.towards(135, reach.inches), label, "accent"))
    return replace(ambience, marks=tuple(marks))
