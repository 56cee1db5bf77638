"""After a round of combat: flight, pursuit and overrun."""

from engine.armies.lists import Role
from engine.core.decisions import Offer
from engine.core.game import Game
from engine.core.marks import inches
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit, UnitId
from engine.rules.regiments.casualties import Harm, destroy
from engine.rules.regiments.combat_result import footing_of
from engine.rules.regiments.engagement import close_up, foes
from engine.rules.regiments.flight import roll_to_run, run_away, stands_firm
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.queries import MayHoldBack, MayPursue
from engine.rules.regiments.reform import free_reform
from engine.rules.regiments.rush import rush
from engine.rules.regiments.status import Broken, Engaged, Fleeing
from engine.table.geometry import Degrees

pursuit = Module("pursuit")

RULE = "regiments.pursuit"


class GaveChase(Status, of=pursuit):
    lasts = Lasts.PHASE


@pursuit.forbids(MayPursue)
def one_chase_a_phase(game: Game, query: MayPursue) -> str | None:
    """Ruling: a unit pursues or overruns only once in a phase."""
    return "It has already given chase." if query.unit.has(GaveChase) else None


@pursuit.step
async def after_the_round(
    game: Game, homes: tuple[UnitId, ...], chargers: tuple[UnitId, ...]
) -> None:
    for unit in game.units():
        if unit.id in homes and unit.has(Broken) and stands_firm(game, unit, "break"):
            game.unmark(unit.id, Broken)
    game.then(give_chase, homes, chargers)


@pursuit.step
async def give_chase(game: Game, homes: tuple[UnitId, ...], chargers: tuple[UnitId, ...]) -> None:
    def standing() -> list[Unit]:
        return [unit for unit in game.units() if unit.id in homes]

    quarries: dict[UnitId, UnitId] = {}
    at_leisure = []
    for unit in standing():
        enemies = foes(game, unit)
        is_free = not unit.has(Fleeing) and all(enemy.has(Broken) for enemy in enemies)
        if not is_free or not game.allows(MayPursue(unit)):
            continue
        if enemies and (quarry := await _pick_quarry(game, unit, enemies)) is not None:
            quarries[unit.id] = quarry
        elif not enemies and unit.id in chargers and await _overruns(game, unit):
            game.then(overrun, unit.id)
        else:
            at_leisure.append(unit.id)
    for unit in standing():
        if unit.has(Broken):
            _rout(
                game, unit, [pursuer for pursuer, quarry in quarries.items() if quarry == unit.id]
            )
    for unit in standing():
        close_up(game, unit.id)
    for unit_id in at_leisure:
        game.then(free_reform, unit_id)


async def _pick_quarry(game: Game, unit: Unit, broken: list[Unit]) -> UnitId | None:
    """Ruling: troops who cannot be held back chase the enemy that they have fought longest."""
    offers = [Offer(enemy.id, f"Pursue {enemy.name}") for enemy in broken]
    offers.append(Offer("hold", "Try to hold back", refusal=game.refusal(MayHoldBack(unit))))
    hint = "Holding back takes a Leadership test, and allows a reform."
    answer = await game.choose(
        unit.id, f"The enemy breaks before {unit.name}.", offers, rule=RULE, hint=hint
    )
    if answer.offer != "hold":
        return UnitId(answer.offer)
    test = leadership_test(game, unit)
    outcome = unit.does("hold back") if test.passed else f"{unit.name} cannot be held back"
    game.record(RULE, outcome, about=unit, detail=test.detail)
    return None if test.passed else broken[0].id


async def _overruns(game: Game, unit: Unit) -> bool:
    if not game.allows(MayHoldBack(unit)):
        return True
    prompt = f"{unit.does('have')} wiped out the enemy."
    return await game.confirm(
        unit.id, prompt, "Overrun", "Stay and reform", rule="regiments.overrun", default=False
    )


def _rout(game: Game, unit: Unit, pursuers: list[UnitId]) -> None:
    source = max(foes(game, unit), key=lambda enemy: footing_of(game, enemy).ranks, default=None)
    game.unmark(unit.id, Broken)
    game.mark(unit.id, Fleeing())
    fled = roll_to_run(game, unit, "flee")
    chases = {pursuer: roll_to_run(game, game.unit(pursuer), "pursue") for pursuer in pursuers}
    for pursuer, rolled in chases.items():
        game.then(pursue, pursuer, game.unit(pursuer).centre.bearing(unit.centre), rolled)
    if chases and max(chases.values()) >= fled:
        catcher = game.unit(max(chases, key=chases.__getitem__))
        detail = f"flight {inches(fled)}, pursuit {inches(chases[catcher.id])}"
        destroy(
            game, unit, RULE, f"{catcher.does('cut')} down the fleeing {unit.name}", detail=detail
        )
        return
    run_away(game, game.unit(unit.id), source, fled)
    game.then(lose_the_standard, unit.id)


@pursuit.step
async def lose_the_standard(game: Game, unit_id: UnitId) -> None:
    """Ruling: a battle standard bearer dies with his flag, as a unit's bearer does."""
    unit = game.unit(unit_id)
    harm = Harm(game, unit)
    for model in unit.models:
        if model.role in (Role.STANDARD, Role.BATTLE_STANDARD):
            harm.pick_off(model)
    if harm.slain:
        harm.report(RULE, f"{unit.possessive} standard falls with its bearer")


@pursuit.step
async def pursue(game: Game, unit_id: UnitId, direction: Degrees, rolled: int) -> None:
    unit = game.unit(unit_id)
    if not unit.has(Engaged, Fleeing):
        unit = game.mark(unit_id, GaveChase())
        rush(game, unit, direction, rolled, "pursuit", RULE, unit.does("pursue"))


@pursuit.step
async def overrun(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if not unit.has(Engaged, Fleeing):
        unit = game.mark(unit_id, GaveChase())
        rolled = roll_to_run(game, unit, "overrun")
        rush(
            game,
            unit,
            unit.pose.facing,
            rolled,
            "pursuit",
            "regiments.overrun",
            unit.does("overrun"),
        )
