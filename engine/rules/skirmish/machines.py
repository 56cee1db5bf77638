"""Firing bolt throwers and stone throwers."""

from collections.abc import Iterator

from engine.core.asks import Preview, Target
from engine.core.dice import D3, D6
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Ring, inches
from engine.core.modules import Module, Order, Permission
from engine.core.records import Status
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import MACHINE_TOUGHNESS
from engine.rules.common.phases import SHOOTING
from engine.rules.common.templates import Fall, Misfire, roll_misfire, throw_stone
from engine.rules.skirmish.crews import crew_lost, crew_of
from engine.rules.skirmish.forces import LOANED, is_machine
from engine.rules.skirmish.ground import disc_of, gap, is_within, nearest_first
from engine.rules.skirmish.odds import rehearsed_shot
from engine.rules.skirmish.queries import Hit, MayBeTargeted, MayShoot
from engine.rules.skirmish.shooting import NO_TARGET, Marksman, loose, take_the_shot
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import HitByMissile
from engine.rules.skirmish.wounds import Attack, remove
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches

machines = Module("machines")

machines.enforces(MACHINE_TOUGHNESS)
machines.enforces(LOANED)
machines.enforces("Bolt Thrower")
REPEATER = machines.enforces("Repeater")

BOLT = Hit(6, wounds=D3, ignores_armour=True)
VOLLEY, VOLLEY_SHOTS = Hit(4, piercing=True), 6
STONE, STONE_AT_THE_CENTRE = (Hit(s, wounds=D6, ignores_armour=True) for s in (4, 8))
STONE_RANGE: Inches = 60
STONE_TEMPLATE: Inches = 3
PARTLY_COVERED = 4
SHORT_HANDED = 2


class LastFired(Status, of=machines):
    turn: int
    jammed: bool = False


@machines.forbids(MayShoot)
def slow_to_reload(game: Game, query: Permission) -> str | None:
    machine, last = query.unit, query.unit.status(LastFired)
    if not is_machine(machine.troop):
        return None
    if not crew_of(game, machine):
        return "It has no crew to fire it."
    if last is None or last.turn != game.state.turn - 1:
        return None
    if last.jammed:
        return "It misfired last turn."
    return (
        "With two of its crew lost it fires every other turn."
        if crew_lost(game, machine) >= SHORT_HANDED
        else None
    )


@machines.orders(SHOOTING)
def machine_orders(game: Game, unit: Unit) -> Iterator[Order]:
    """Ruling: in a skirmish every cannon and mortar fires as a stone thrower."""
    if is_machine(unit.troop) and unit.troop.missile is not None:
        marksman = Marksman(game, unit, unit.troop.missile)
        if game.has_rule(unit, REPEATER):
            yield marksman.order("volley", "Volley of six", fire_volley)
        yield marksman.order("bolt", "Single bolt", fire_bolt)
    elif is_machine(unit.troop) and unit.troop.artillery is not None:
        targets = _stone_targets(game, unit)
        refusal = game.refusal(MayShoot(unit)) or (NO_TARGET if targets.best is None else None)
        yield Order(
            "stone", "Throw a stone", targets, unit.id, refusal, "Click an enemy.", step=fire_stone
        )


def _fire(game: Game, unit_id: UnitId, target_id: UnitId, shots: int, hit: Hit, rule: str) -> None:
    machine = game.mark(game.unit(unit_id).id, LastFired(game.state.turn))
    if machine.troop.missile is not None:
        loose(game, machine, game.unit(target_id), machine.troop.missile, shots, hit, rule)


@machines.step
async def fire_bolt(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    _fire(game, unit_id, target_id, 1, BOLT, "skirmish.bolt-thrower")


@machines.step
async def fire_volley(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    _fire(game, unit_id, target_id, VOLLEY_SHOTS, VOLLEY, "skirmish.repeater")


def _stone_targets(game: Game, machine: Unit) -> Target:
    """Ruling: a stone may be thrown at any enemy in sight, however near and whoever is closer."""

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if not is_within(STONE_RANGE, machine, target):
            return f"Out of range: it reaches {inches(STONE_RANGE)}."
        unseen = view_of(game, machine, target) is View.BLOCKED
        return game.refusal(MayBeTargeted(target)) or (
            f"It cannot see {target.name}." if unseen else None
        )

    def describe(target_id: UnitId) -> Preview:
        spot = game.unit(target_id).centre
        marks = (
            Line((machine.centre, spot), "accent", dashed=True),
            Ring(spot, STONE_TEMPLATE / 2, "accent", True),
        )
        odds = Forecast.of(rehearsed_shot, fire_stone.call(machine.id, target_id), target_id)
        text = "The crew guess the range, and the stone scatters"
        return Preview(text, marks, "accent", odds=odds)

    return Target(
        [enemy.id for enemy in nearest_first(machine, game.enemies(machine))], refuse, describe
    )


@machines.step
async def fire_stone(game: Game, unit_id: UnitId, target_id: UnitId) -> None:
    """Ruling: players may measure, so the crew's guess is out by D6 less D6 inches."""
    machine, target = game.unit(unit_id), game.unit(target_id)
    take_the_shot(game, machine, target.centre)
    game.mark(unit_id, LastFired(game.state.turn))
    error: Inches = game.roll(D6, "long by") - game.roll(D6, "short by")
    true_range = machine.centre.distance(target.centre)
    longest = true_range + STONE_RANGE - gap(machine, target)
    error = min(max(true_range + error, 0), longest) - true_range
    guess = target.centre.towards(machine.centre.bearing(target.centre), error)
    if (fall := throw_stone(game, guess, STONE_TEMPLATE)) is None:
        _misfire(game, game.unit(unit_id))
        return
    detail = fall.detail
    if abs(error) > TOUCH:
        drift = fall.detail if fall.scattered else "no scatter"
        detail = f"guessed {inches(abs(error))} {'long' if error > 0 else 'short'}, {drift}"
    struck = [
        unit for unit in game.units() if disc_of(unit).gap(Disc(fall.centre, fall.radius)) < 0
    ]
    text = f"{machine.name} throws a stone at {target.name}" + ", and misses" * (not struck)
    game.record(
        "skirmish.stone-thrower",
        text,
        about=machine,
        detail=detail,
        marks=fall.marks(machine.centre),
    )
    for unit in struck:
        _under_the_stone(game, machine, unit, fall)


def _under_the_stone(game: Game, machine: Unit, unit: Unit, fall: Fall) -> None:
    (centre, radius), rule = disc_of(unit), "skirmish.stone-thrower"
    away = centre.distance(fall.centre)
    is_partly_covered = away > radius and away + radius > fall.radius
    if is_partly_covered and not game.successes(1, PARTLY_COVERED, "partly covered"):
        game.record(rule, f"The stone just misses {unit.name}", about=machine)
        return
    attack = Attack(game, unit, STONE_AT_THE_CENTRE if away <= radius else STONE, machine)
    attack.wound(1)
    game.announce(HitByMissile(unit.id))
    attack.report(rule, f"The stone hits {unit.name}")


def _misfire(game: Game, machine: Unit) -> None:
    result, rule = roll_misfire(game, "stone thrower"), "skirmish.misfire"
    if result is Misfire.WRECKED:
        remove(game, machine, rule, f"{machine.name} misfires, and is wrecked")
    elif result is Misfire.JAMMED:
        game.mark(machine.id, LastFired(game.state.turn, jammed=True))
        crewman = crew_of(game, machine)[-1]
        remove(
            game,
            crewman,
            rule,
            f"{machine.name} misfires, kills {crewman.name} and loses its next shot too",
        )
    else:
        game.record(rule, f"{machine.name} misfires, and loses the shot", about=machine)
