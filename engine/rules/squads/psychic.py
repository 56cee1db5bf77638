"""The Psychic phase: warp charge, and manifesting a power."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine.core.asks import PRESS, Preview, Spend, Target
from engine.core.decisions import Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import counted, give_order, menus_for
from engine.core.records import Lasts, Query, Status
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.common.odds.wording import percent
from engine.rules.squads.contact import is_locked, nearest_first
from engine.rules.squads.denial import (
    ADAMANTIUM_WILL,
    is_denied,
)
from engine.rules.squads.perils import WarpCharge, dice_left, perils, risks_perils, spend
from engine.rules.squads.phases import PSYCHIC
from engine.rules.squads.powers import (
    BROTHERHOOD,
    POWERS,
    Manifested,
    Power,
    caster_of,
    fellows,
    mastery,
    powers_of,
    psykers_in,
    within_range,
)
from engine.rules.squads.psychic_odds import chance_of, chance_of_perils, enough_dice
from engine.rules.squads.queries import Peril, PerilsRisk
from engine.rules.squads.sight import sees
from engine.rules.squads.status import FallingBack
from engine.rules.squads.traits import DAEMON, has
from engine.table.geometry import TOUCH

psychic = Module("psychic")

psychic.enforces(ADAMANTIUM_WILL)
MANIFEST = psychic.enforces("Magic Made Manifest")
HARNESS = 4
POSSESSION = "Possession"
MOST_CHARGES = {"Flickering Fire": 3}


class MayManifest(Query):
    unit: Unit
    power: Power
    refusal: str | None = None


class Tried(Status, of=psychic):
    lasts = Lasts.PHASE
    powers: tuple[str, ...]


@dataclass(frozen=True)
class Harnessing(Spend):
    """The dice for a power. It needs as many successes as the least that may be spent."""

    peril: Peril


def _chances(game: Game, unit: Unit, psyker: Model, power: Power, cost: int, dice: int) -> str:
    risk = game.adjusted(PerilsRisk(unit, psyker, power.discipline)).on
    works, perils = chance_of(dice, cost, HARNESS), chance_of_perils(dice, risk)
    failure = " or if it fails" * (power.name == POSSESSION)
    return f"{percent(works)} to manifest it, Perils {percent(perils)}{failure}"


def dice_from(game: Game, unit: Unit, psyker: Model) -> int:
    if game.has_rule(psyker, BROTHERHOOD) and game.has_rule(psyker, MANIFEST):
        return max(1, min((len(fellows(game, unit, psyker)) - 1) // 5, 3))
    return mastery(game, psyker)


@psychic.during(PSYCHIC, order=-10)
async def gather_warp_charge(game: Game) -> None:
    levels = {
        side: sum(dice_from(game, u, m) for u in game.units(side) for m in psykers_in(game, u))
        for side in game.setup.scenario.sides
    }
    if not levels[side := game.state.side]:
        game.forget(WarpCharge)
        return
    rolled = game.roll(D6, "warp charge")
    pools = {side: rolled + level for side, level in levels.items()}
    game.remember(WarpCharge(pools))
    text = f"Warp charge: {pools[side]} dice to cast with, and {pools[game.opponent(side)]} to deny"
    game.record("squads.warp-charge", text, about=side)


def _targets(game: Game, unit: Unit, psyker: Model, power: Power) -> Target:
    casters = replace(unit, models=tuple(fellows(game, unit, psyker)))

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if target.id == unit.id:
            return None
        if power.kind == "malediction" and not has(game, target, DAEMON):
            return "It works only on Daemons."
        if power.kind == "witchfire" and is_locked(game, target):
            return "It is locked in combat."
        near = casters.crowd.gaps(target.crowd) <= power.range + TOUCH
        if not near.any():
            return "It is out of range."
        return None if (near & sees(game, casters, target)).any() else "It is out of sight."

    if power.kind == "blessing":
        units = sorted(game.units(unit.side), key=lambda friend: -friend.points)
    else:
        units = nearest_first(unit, game.enemies(unit))
    return Target([target.id for target in units], refuse, lambda _: Preview(power.hint))


def _refusal(game: Game, unit: Unit, psyker: Model, power: Power, cost: int) -> str | None:
    tried = unit.status(Tried)
    if tried is not None and power.name in tried.powers:
        return "The unit has tried it in this phase."
    if dice_left(game, unit.side) < cost:
        return "Too few dice are left."
    if unit.has(FallingBack):
        return "It is falling back."
    if power.kind in ("witchfire", "nova") and is_locked(game, unit):
        return "It is locked in combat."
    if power.kind == "nova" and not within_range(game, unit, psyker, power):
        return "No enemy is in range."
    return game.adjusted(MayManifest(unit, power)).refusal


@psychic.orders(PSYCHIC)
def power_orders(game: Game, unit: Unit) -> Iterator[Order]:
    casters = {name: m for m in reversed(psykers_in(game, unit)) for name in powers_of(m)}
    for name, knower in casters.items():
        power = POWERS[name]
        psyker = caster_of(game, unit, knower, power)
        ask = _targets(game, unit, psyker, power) if power.takes_target else None
        most = dice_left(game, unit.side)
        for cost in range(power.cost, MOST_CHARGES.get(power.name, power.cost) + 1):
            refusal = _refusal(game, unit, psyker, power, cost)
            dice = enough_dice(cost, most, HARNESS)
            chances = _chances(game, unit, psyker, power, cost, dice)
            hint = f"{power.hint} With {counted(dice, 'die', 'dice')}: {chances}."
            yield Order(
                f"{power.name} {cost}",
                f"{power.name} ({cost})",
                ask or PRESS,
                unit.id,
                refusal or (None if ask is None or ask.best else "It has no target."),
                power.hint if refusal else hint,
                3 if power.kind == "conjuration" else 1,
                step=cast if ask is None else cast_at,
                args=(psyker.id, power.name, cost),
            )


@psychic.during(PSYCHIC)
async def manifest_powers(game: Game) -> None:
    if (charge := game.recall(WarpCharge)) is None:
        return
    side = game.state.side
    menus = menus_for(game, PSYCHIC, game.units(side))
    if await give_order(
        game,
        side,
        "Manifest psychic powers.",
        [Offer("done", "End the phase", weight=0.5), menus],
        rule="squads.manifest",
        hint="Click a psyker, and pick a power. Its cost is in brackets.",
        progress=f"{charge.pools[side]} dice left, against {charge.pools[game.opponent(side)]}",
    ):
        game.then(manifest_powers)
    else:
        game.forget(WarpCharge)


@psychic.step
async def cast(game: Game, unit_id: UnitId, psyker: ModelId, name: str, cost: int) -> None:
    await _manifest(game, Manifested(name, unit_id, psyker, None, cost))


@psychic.step
async def cast_at(
    game: Game, unit_id: UnitId, psyker: ModelId, name: str, cost: int, target: UnitId
) -> None:
    await _manifest(game, Manifested(name, unit_id, psyker, target, cost))


async def _dice_to_cast(
    game: Game, unit: Unit, psyker: Model, power: Power, cost: int, at: str
) -> int:
    most = dice_left(game, unit.side)
    if most == cost:
        return cost
    best = enough_dice(cost, most, HARNESS)
    peril = game.adjusted(PerilsRisk(unit, psyker, power.discipline)).on
    ask = Harnessing(cost, most, best, partial(_chances, game, unit, psyker, power, cost), peril)
    prompt = f"How many dice for {power.name}{at}? It needs {counted(cost, 'roll')} of {HARNESS}+."
    offers = [Offer("spend", "Roll", ask)]
    answer = await game.choose(unit.id, prompt, offers, rule="squads.manifest")
    return answer.value if isinstance(answer.value, int) else best


async def _manifest(game: Game, attempt: Manifested) -> None:
    unit, power, cost = game.unit(attempt.unit), POWERS[attempt.power], attempt.charges
    if (psyker := unit.model(attempt.caster)) is None:
        return
    at = "" if attempt.target is None else f" on {game.unit(attempt.target).name}"
    dice = await _dice_to_cast(game, unit, psyker, power, cost, at)
    spend(game, unit.side, dice)
    game.mark(unit.id, Tried((*(unit.status(Tried) or Tried(())).powers, power.name)))
    faces = game.throw(dice, f"harness {HARNESS}+", lambda face: face >= HARNESS)
    harnessed = sum(face >= HARNESS for face in faces)
    verb = "cast" if harnessed >= cost else "fail to cast"
    is_many = game.has_rule(psyker, BROTHERHOOD) and psyker.home == unit.id
    who = unit.does(verb) if is_many else f"{psyker.title} {replace(unit, size=1).verb(verb)}"
    detail = f"{counted(harnessed, 'success', 'successes')}, {cost} needed"
    game.record("squads.manifest", f"{who} {power.name}{at}", about=unit, detail=detail)
    is_imperilled = risks_perils(game, unit, psyker, power, faces)
    if harnessed >= cost and not await is_denied(game, unit, psyker, attempt, harnessed):
        game.announce(attempt)
    if is_imperilled or (power.name == POSSESSION and harnessed < cost):
        game.then(perils, unit.id, tuple(member.id for member in fellows(game, unit, psyker)))
