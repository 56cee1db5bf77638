"""Officers, and the orders that they give as the Shooting phase begins."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from engine.armies.datasheets import Weapon
from engine.core.asks import PRESS, Preview, Target
from engine.core.decisions import Offer
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.records import Lasts, Memory, Query, Status
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.common.phases import SHOOTING
from engine.rules.squads.clock import end_of_phase, grant
from engine.rules.squads.contact import is_locked
from engine.rules.squads.guns import Firing, Fusillade
from engine.rules.squads.keywords import IGNORES_COVER, PRECISION
from engine.rules.squads.morale import PINNING
from engine.rules.squads.nerve import nerve_of, roll_leadership
from engine.rules.squads.phases import FIRST
from engine.rules.squads.queries import Attack, MayRun, MayShoot, Shots
from engine.rules.squads.running import AT_THE_DOUBLE, FORWARDS, ClosedRanks
from engine.rules.squads.shooting import open_fire, targets_for
from engine.rules.squads.shooting_odds import rehearsed_fire
from engine.rules.squads.status import FallingBack, Fired, GoneToGround, Ran
from engine.rules.squads.traits import granted, has, is_monster, is_vehicle, weapons_of
from engine.rules.squads.volleys import Volley
from engine.table.geometry import TOUCH, Inches

command = Module("command")

OFFICER, SENIOR = command.enforces("Voice of Command"), command.enforces("Senior Officer")
VOX = command.enforces("Vox-caster")
FIRST_RANK, TANK_HUNTING, SPLIT_FIRE, RALLY = "First Rank", "Bring it Down", "Split", "Rally"
LASGUN = "Lasgun"


class Command(NamedTuple):
    name: str
    grants: str
    hint: str
    is_senior: bool = False
    shoots: bool = True


COMMANDS = {
    "first-rank": Command("First Rank", FIRST_RANK, "One more shot from each lasgun."),
    "take-aim": Command("Take Aim", PRECISION, "A 6 to hit picks its victim."),
    "smite": Command("Smite at Will", SPLIT_FIRE, "The best gun takes a target of its own."),
    "suppress": Command("Suppressive Fire", PINNING, "A target that is hurt may be pinned."),
    "forwards": Command("Forwards", FORWARDS, "It shoots, and may then run."),
    "double": Command("Move!", AT_THE_DOUBLE, "It runs the best of 3D6.", shoots=False),
    "bring-down": Command(TANK_HUNTING, TANK_HUNTING, "Rerolls against big targets.", True),
    "my-target": Command("Fire on my Target", IGNORES_COVER, "No cover saves.", True),
    "rally": Command("Get Back in the Fight", RALLY, "It is back on its feet.", True, False),
}


class Voice(Query):
    officer: Model
    orders: int
    range: Inches = 12


class Signals(Memory, of=command):
    """The orders of this turn."""

    given_by: tuple[ModelId, ...] = ()
    are_inspired: bool = False
    are_garbled: bool = False


class Ordered(Status, of=command):
    lasts = Lasts.PHASE
    obeyed: bool


@command.during(SHOOTING, order=FIRST)
async def clear_the_air(game: Game) -> None:
    game.forget(Signals)


def _is_fit(game: Game, unit: Unit) -> bool:
    return not unit.has(FallingBack, GoneToGround) and not is_locked(game, unit)


def officers_for(game: Game, unit: Unit) -> list[tuple[Unit, Model]]:
    """Those in range with an order left, juniors first."""
    given, found = (game.recall(Signals) or Signals()).given_by, []
    for own in game.units(unit.side):
        for officer in (model for model in own.models if game.has_rule(model, OFFICER)):
            voice = game.adjusted(Voice(officer, 1 + game.has_rule(officer, SENIOR)))
            gap = float(unit.crowd.gaps_to(officer.disc.centre).min()) - officer.disc.radius
            has_breath = given.count(officer.id) < voice.orders
            if has_breath and gap <= voice.range + TOUCH and _is_fit(game, own):
                found.append((own, officer))
    return sorted(found, key=lambda pair: game.has_rule(pair[1], SENIOR))


def _suits(game: Game, unit: Unit, order: Command, ask: Target) -> bool:
    if order.grants == RALLY:
        return unit.has(FallingBack, GoneToGround)
    if not _is_fit(game, unit):
        return False
    if not order.shoots:
        return game.allows(MayRun(unit))
    if not game.allows(MayShoot(unit)) or ask.best is None:
        return False
    if order.grants == FIRST_RANK:
        return any(weapon.name == LASGUN for m in unit.models for weapon in weapons_of(m))
    return order.grants != SPLIT_FIRE or len(unit.models) > 1


def _has_acted_unbidden(unit: Unit) -> bool:
    ordered = unit.status(Ordered)
    is_bidden = unit.has(ClosedRanks) or (ordered is not None and ordered.obeyed)
    return unit.has(Fired, Ran) and not is_bidden


def _big_game(game: Game, ask: Target) -> Target:
    units = map(game.unit, ask.candidates)
    return replace(ask, candidates=[u.id for u in units if is_monster(u) or is_vehicle(u)])


def _with_odds(ask: Target, unit: Unit, key: str, officer: Model) -> Target:
    """They take in the Leadership test, and what the order does."""

    def describe(target: UnitId) -> Preview:
        order = order_fire.call(unit.id, key, officer.id, target)
        return replace(ask.describe(target), odds=Forecast.of(rehearsed_fire, order, target))

    return replace(ask, describe=describe)


def officers_heard_by(game: Game, unit: Unit) -> list[tuple[Unit, Model]]:
    """Orders come before any unit shoots or runs of its own accord."""
    if is_vehicle(unit) or unit.has(Ordered) or (game.recall(Signals) or Signals()).are_garbled:
        return []
    return [] if any(map(_has_acted_unbidden, game.units(unit.side))) else officers_for(game, unit)


@command.orders(SHOOTING)
def officers_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not (officers := officers_heard_by(game, unit)):
        return
    anyone = targets_for(game, unit)
    anyone = replace(anyone, refuse=cache(anyone.refuse))
    for key, order in COMMANDS.items():
        ask = _big_game(game, anyone) if order.grants == TANK_HUNTING else anyone
        able = [m for _, m in officers if not order.is_senior or game.has_rule(m, SENIOR)]
        if able and _suits(game, unit, order, ask):
            yield Order(
                key,
                f"Order: {order.name}",
                _with_odds(ask, unit, key, able[0]) if order.shoots else PRESS,
                unit.id,
                hint=f"{able[0].title} orders this unit, which must pass a Leadership test."
                f" {order.hint}{' Click an enemy.' * order.shoots}",
                step=order_fire if order.shoots else order_action,
                args=(key, able[0].id),
            )


def _obeys(game: Game, unit: Unit, order: Command, officer_id: ModelId) -> bool:
    own, officer = next(pair for pair in officers_for(game, unit) if pair[1].id == officer_id)
    signals = game.recall(Signals) or Signals()
    passed, faces = True, list[int]()
    if not signals.are_inspired:
        leadership = nerve_of(game, unit, "Leadership").leadership
        passed, faces = roll_leadership(game, leadership)
        if not passed and has(game, own, VOX) and has(game, unit, VOX):
            passed, faces = roll_leadership(game, leadership, "vox-caster")
    inspired, garbled = signals.are_inspired or faces == [1, 1], faces == [6, 6]
    game.remember(Signals((*signals.given_by, officer_id), inspired, garbled))
    game.mark(unit.id, Ordered(passed))
    outcome = unit.does("obey" if passed else "do not respond")
    text = f"{officer.title} orders “{order.name}”, and {outcome}"
    game.record("squads.voice-of-command", text, about=unit)
    if faces in ([1, 1], [6, 6]):
        text = "No more orders get through" if garbled else "Every further order will be obeyed"
        game.record("squads.order-limits", f"{text} this turn", about=unit)
    if passed:
        grant(game, unit.id, end_of_phase(game), order.grants)
    return passed


@command.step
async def order_action(game: Game, unit_id: UnitId, key: str, officer: ModelId) -> None:
    order = COMMANDS[key]
    if _obeys(game, game.unit(unit_id), order, officer) and order.grants == RALLY:
        unit = game.unmark(unit_id, FallingBack, GoneToGround)
        game.record("squads.orders", unit.does("are back in the fight"), about=unit)


@command.step
async def order_fire(game: Game, unit_id: UnitId, key: str, officer: ModelId, at: UnitId) -> None:
    if not _obeys(game, game.unit(unit_id), COMMANDS[key], officer):
        return
    apart = await _split_fire(game, game.unit(unit_id), at) if key == "smite" else []
    await open_fire(game, game.unit(unit_id), game.unit(at), "all", apart)


async def _split_fire(game: Game, unit: Unit, main: UnitId) -> list[Firing]:
    """Ruling: the model with the strongest gun is the one that fires apart."""
    gunner = max(unit.models, key=lambda m: max((w.strength or 0 for w in _guns(m)), default=0))
    ask = targets_for(game, replace(unit, models=(gunner,)))
    others, describe = [enemy for enemy in ask.candidates if enemy != main], ask.describe
    ask = replace(ask, candidates=others, describe=lambda at: replace(describe(at), odds=None))
    offers = [Offer("split", "Split fire", ask, unit.id), Offer("together", "Fire together")]
    if ask.best is None:
        return []
    prompt = f"Choose a target for {gunner.title} alone."
    answer = await game.choose(unit.id, prompt, offers, rule="squads.orders")
    if not isinstance(answer.value, str):
        return []
    target = game.unit(UnitId(answer.value))
    firings = Fusillade(game, unit, target).best([gunner])
    await Volley(game, unit, target, "all").fire(firings)
    return firings


def _guns(model: Model) -> Iterator[Weapon]:
    return (weapon for weapon in weapons_of(model) if weapon.kind not in ("melee", "grenade"))


@command.adjusts(Shots)
def first_rank(game: Game, shots: Shots) -> Shots:
    is_ordered = shots.weapon.name == LASGUN and FIRST_RANK in granted(game, shots.unit)
    return replace(shots, count=shots.count + 1) if is_ordered else shots


@command.adjusts(Attack)
def directed_fire(game: Game, attack: Attack) -> Attack:
    if attack.is_melee or not attack.unit.has(Ordered):
        return attack
    rules = granted(game, attack.unit)
    if TANK_HUNTING in rules:
        reroll = "all" if is_monster(attack.target) else attack.reroll_wounds
        return replace(attack, reroll_wounds=reroll, reroll_penetration=True)
    return replace(
        attack,
        is_precise=attack.is_precise or PRECISION in rules,
        ignores_cover=attack.ignores_cover or IGNORES_COVER in rules,
        kinds=attack.kinds + (PINNING,) * (PINNING in rules),
    )
