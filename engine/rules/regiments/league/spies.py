"""What spies do to the enemy army. Each list of victims begins with the best one."""

from collections.abc import Mapping
from dataclasses import replace

from engine.armies.lists import MOST_MODELS, Role
from engine.armies.troops import TroopType, counts_as_machine
from engine.core.decisions import Offer
from engine.core.dice import D3
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.orders import counted
from engine.core.records import Lasts, Status
from engine.core.reports import Report, Row, Section
from engine.core.turns import hand_over
from engine.core.units import Model, ModelId, SideId, Unit, UnitId, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.contest import VictoryPoints
from engine.rules.regiments.league.brief import LeagueBrief
from engine.rules.regiments.phases import START
from engine.rules.regiments.queries import Hit, MayMove, MayShoot

spies = Module("spies")

ASSASSIN, SABOTAGE = "territory.spy-assassin", "territory.spy-sabotage"
BRIBE, POISON = "territory.spy-bribe", "territory.spy-poison"
ATTEMPT, ATTEMPT_ON_THE_GENERAL = 3, 4
ASSASSIN_STRENGTH = 6
SABOTAGED = 6


class Absent(Status, of=spies):
    """It misses the battle."""


class Bribed(Status, of=spies):
    tag = "Bribed"


class Idle(Status, of=spies):
    lasts = Lasts.TURN
    tag = "Cannot move or shoot"
    badge = "idle"
    reason: str


def _victims(game: Game, side: SideId) -> list[Unit]:
    enemies = game.units(game.opponent(side), Whereabouts.RESERVE)
    return sorted(enemies, key=lambda unit: -unit.points)


async def _pick(
    game: Game, side: SideId, prompt: str, hints: Mapping[UnitId, str], rule: str
) -> Unit:
    hand_over(game, side)
    units = [game.any_unit(each) for each in hints]
    rows = tuple(Row((u.name, f"{u.points:g}", hints[u.id]), offers=(u.id,)) for u in units)
    sheet = Report(
        "Spies", prompt, (Section(game.side_name(units[0].side), rows, ("Unit", "Points", "")),)
    )
    offers = [Offer(unit.id, f"Choose {unit.name}") for unit in units]
    report = sheet if len(units) > 1 else None
    answer = await game.ask_side(side, prompt, offers, rule=rule, report=report)
    return game.any_unit(UnitId(answer.offer))


@spies.during(DEPLOYMENT, order=-25)
async def spies_go_to_work(game: Game) -> None:
    plots = game.setup.brief(LeagueBrief).plots
    steps = {"assassin": assassinate, "sabotage": sabotage, "bribe": bribe, "poison": poison}
    for side in game.setup.armies:
        if side in plots:
            game.then(steps[plots[side]], side)


def _attempt_on(model: Model) -> int:
    return ATTEMPT_ON_THE_GENERAL if model.role is Role.GENERAL else ATTEMPT


@spies.step
async def assassinate(game: Game, side: SideId) -> None:
    found = {m.home: (unit, m) for unit in _victims(game, side) for m in unit.characters}
    if not found:
        game.record(ASSASSIN, "The assassin finds no character to strike", about=side)
        return
    hints = {home: f"Reached on a {_attempt_on(model)}+." for home, (_, model) in found.items()}
    victim = await _pick(game, side, "Choose your assassin's victim.", hints, ASSASSIN)
    host, model = found[victim.id]
    if not game.successes(1, _attempt_on(model), "attempt"):
        game.record(ASSASSIN, f"The assassin cannot get near {victim.name}", about=side)
        return
    harm = Harm(game, host)
    harm.hit(model, game.roll(D3, "hits"), Hit("missile", ASSASSIN_STRENGTH))
    outcome = counted(harm.wounds, "wound") if harm.wounds else "no harm"
    if harm.slain:
        game.mark(victim.id, Absent())
        outcome = "struck down, and misses the battle"
    text = f"An assassin reaches {victim.name}: {outcome}"
    game.record(ASSASSIN, text, about=side, detail=", ".join(harm.working))


@spies.step
async def sabotage(game: Game, side: SideId) -> None:
    hints = {
        unit.id: "It misses the battle on a 6."
        if counts_as_machine(unit.troop)
        else "Each rider is out on a 6."
        for unit in _victims(game, side)
        if counts_as_machine(unit.troop) or (unit.troop.is_mounted and not unit.is_character)
    }
    if not hints:
        game.record(SABOTAGE, "The saboteurs find no war machine and no mounted unit", about=side)
        return
    unit = await _pick(game, side, "Choose what your spies sabotage.", hints, SABOTAGE)
    out = game.successes(
        1 if counts_as_machine(unit.troop) else len(unit.models), SABOTAGED, "sabotage"
    )
    if not out:
        game.record(SABOTAGE, f"The sabotage of {unit.name} fails", about=side)
    elif counts_as_machine(unit.troop):
        _keep_away(game, unit)
        game.record(SABOTAGE, f"{unit.does('are')} sabotaged, and out of the battle", about=side)
    else:
        _resize(game, unit, unit.models[:-out])
        text = f"{unit.does('lose')} {counted(out, 'rider')} to sabotage"
        game.record(SABOTAGE, text, about=side)
        game.then(fall_in_on_foot, unit.id, out)


def _keep_away(game: Game, unit: Unit) -> None:
    game.change(unit.id, models=(), whereabouts=Whereabouts.GONE)
    game.mark(unit.id, Absent())


def _resize(game: Game, unit: Unit, models: tuple[Model, ...]) -> None:
    """The unit's full strength and its worth change with it."""
    if not models:
        _keep_away(game, unit)
        return
    points = max(unit.points + (len(models) - unit.size) * unit.troop.points, 0)
    files = min(unit.files, len(models))
    game.change(unit.id, models=models, size=len(models), points=points, files=files)


@spies.step
async def fall_in_on_foot(game: Game, riders_id: UnitId, count: int) -> None:
    riders = game.any_unit(riders_id)
    regiments = (
        unit
        for unit in game.units(riders.side, Whereabouts.RESERVE)
        if unit.troop.type is TroopType.INFANTRY and not unit.is_character
        if unit.troop.points <= riders.troop.points and unit.size + count <= MOST_MODELS
    )
    best_first = sorted(regiments, key=lambda unit: -unit.troop.points)
    if not (hints := {unit.id: f"{unit.troop.points:g} points a model." for unit in best_first}):
        game.record(SABOTAGE, "No infantry is cheap enough to take them in", about=riders)
        return
    prompt = f"Choose the infantry that gains {counted(count, 'model')}."
    unit = await _pick(game, riders.side, prompt, hints, SABOTAGE)
    numbers = range(unit.size + 1, unit.size + count + 1)
    recruits = (Model(ModelId(f"{unit.id}#{number}"), unit.id, unit.troop) for number in numbers)
    _resize(game, unit, (*unit.models, *recruits))
    game.record(SABOTAGE, f"{unit.does('gain')} {counted(count, 'model')}", about=unit)


@spies.adjusts(VictoryPoints)
def nothing_for_the_absent(game: Game, score: VictoryPoints) -> VictoryPoints:
    earned = (a for a in score.awards if a.unit is None or not game.any_unit(a.unit).has(Absent))
    return replace(score, awards=tuple(earned))


def _wavers_on(game: Game, unit: Unit) -> int:
    return 2 if game.has_rule(unit, "Skirmishers") else 1


@spies.step
async def bribe(game: Game, side: SideId) -> None:
    hints = {
        unit.id: f"Idle for a turn on a {'1 or 2' if _wavers_on(game, unit) > 1 else '1'}."
        for unit in _victims(game, side)
        if not unit.is_character
    }
    if not hints:
        game.record(BRIBE, "The spies find no unit to bribe", about=side)
        return
    unit = await _pick(game, side, "Choose the enemy unit to bribe.", hints, BRIBE)
    game.mark(unit.id, Bribed())
    game.record(BRIBE, f"{unit.does('take')} a bribe", about=side)


@spies.each(START, of=lambda _, unit: unit.has(Bribed), order=-5)
async def earn_the_bribe(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, _wavers_on(game, unit) + 1, "loyalty"):
        game.record(BRIBE, f"{unit.does('obey')} orders this turn", about=unit)
    else:
        game.mark(unit_id, Idle("It has been bribed to stand idle this turn."))
        game.record(BRIBE, f"{unit.does('stand')} idle this turn", about=unit)


@spies.step
async def poison(game: Game, side: SideId) -> None:
    enemy = game.side_name(game.opponent(side))
    game.record(POISON, f"Spies have poisoned the supplies of {enemy}", about=side)


def _may_be_poisoned(game: Game, unit: Unit) -> bool:
    plot = game.setup.brief(LeagueBrief).plots.get(game.opponent(unit.side))
    return plot == "poison" and game.state.turn == 1


@spies.each(START, of=_may_be_poisoned, order=-5)
async def feel_the_poison(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if game.successes(1, 2, "health"):
        game.record(POISON, f"{unit.does('are')} fit to fight", about=unit)
    else:
        game.mark(unit_id, Idle("It has been poisoned."))
        game.record(POISON, f"{unit.does('are')} too sick to move or shoot", about=unit)


@spies.forbids(MayMove, MayShoot)
def standing_idle(game: Game, query: Permission) -> str | None:
    return None if (idle := query.unit.status(Idle)) is None else idle.reason
