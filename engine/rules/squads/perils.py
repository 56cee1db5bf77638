"""The pools of warp charge, and the Perils that come of drawing on them."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.dice import D3, D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.records import Memory
from engine.core.units import Model, ModelId, SideId, Unit, UnitId
from engine.rules.squads.blows import MaySmash
from engine.rules.squads.casualties import Toll, injured
from engine.rules.squads.clock import next_start, now
from engine.rules.squads.daemons import TZEENTCH
from engine.rules.squads.keywords import UNMODIFIED
from engine.rules.squads.nerve import EXECUTION, roll_leadership
from engine.rules.squads.phases import PSYCHIC
from engine.rules.squads.powers import MALEFIC, SANCTIC, Power, powers_of, teach
from engine.rules.squads.queries import Attack, Peril, PerilsRisk, Saves
from engine.rules.squads.status import Injury, Timed
from engine.rules.squads.traits import DAEMON, profile_of
from engine.rules.squads.vehicles import hit_unit
from engine.rules.squads.wounds import UNSAVEABLE, Exposure, Wound, nearest_to, wound_model

warp = Module("perils")

PERILS = "Perils of the Warp"
GREY_KNIGHT = warp.enforces("Grey Knight")
MIND_WOUND = Wound(PERILS, ap=UNSAVEABLE, kinds=(PERILS,))
BACKLASH = Wound("a psyker's backlash", strength=6, ap=1)
PAIRS_FROM = {"sixes": 6, "fours": 4}
"""The risks that come of two dice showing a score or more."""


class WarpCharge(Memory, of=warp):
    pools: dict[SideId, int]


class Exalted(Timed, of=warp):
    """Of a psyker whom the Warp has filled."""


def dice_left(game: Game, side: SideId) -> int:
    charge = game.recall(WarpCharge)
    return 0 if charge is None else charge.pools[side]


def spend(game: Game, side: SideId, dice: int) -> None:
    if (charge := game.recall(WarpCharge)) is not None:
        game.remember(WarpCharge({**charge.pools, side: max(0, charge.pools[side] - dice)}))


@warp.adjusts(PerilsRisk)
def daemonology(game: Game, risk: PerilsRisk) -> PerilsRisk:
    at_home = {MALEFIC: DAEMON, SANCTIC: GREY_KNIGHT}.get(risk.discipline)
    is_safe = at_home is None or game.has_rule(risk.model, at_home)
    return risk if is_safe else replace(risk, on="doubles")


def shows(faces: Sequence[int], peril: Peril) -> bool:
    if peril in PAIRS_FROM:
        return sum(face >= PAIRS_FROM[peril] for face in faces) > 1
    return len(set(faces)) < len(faces)


def risks_perils(game: Game, unit: Unit, psyker: Model, power: Power, faces: Sequence[int]) -> bool:
    """A changed risk is logged only when the dice make it matter."""
    risk = game.adjusted(PerilsRisk(unit, psyker, power.discipline))
    if risk.note is not None and (shows(faces, "doubles") or shows(faces, risk.on)):
        game.record(*risk.note, about=unit)
    return shows(faces, risk.on)


@warp.step
async def perils(game: Game, unit_id: UnitId, casters: tuple[ModelId, ...]) -> None:
    """They strike a psyker, or one of a brotherhood, if the power has left him alive."""
    unit, toll = game.unit(unit_id), Toll(game)
    if not (members := [model for model in unit.models if model.id in casters]):
        return
    psyker = game.draw_lot(members) if len(members) > 1 else members[0]
    psyker = injured(psyker, Injury(PERILS, (PERILS,), 0, game.state.turn))
    unit = game.change_model(unit_id, psyker)
    text = f"{PERILS} strike {psyker.title}"
    if judge := next((m for m in unit.models if game.has_rule(m, EXECUTION)), None):
        toll.remove(unit_id, [psyker], f"shot by {judge.title}")
        toll.tell("squads.commissar", f"{text}, and {judge.title} shoots him", unit)
        return
    fate = _suffer(toll, unit, psyker, game.roll(D6, "Perils"))
    cost = f": {toll.outcome}" * (bool(toll.wounds) or not fate)
    toll.tell("squads.perils", f"{text}{fate}{cost}", unit)


def _suffer(toll: Toll, unit: Unit, psyker: Model, result: int) -> str:
    game, fate = toll.game, ""
    leadership = profile_of(game, unit, psyker).leadership + 3 * game.has_rule(psyker, TZEENTCH)
    passed = result in (1, 5, 6) and roll_leadership(game, min(leadership, 10))[0]
    if result == 1 and not passed:
        toll.remove(unit.id, [psyker], PERILS, (PERILS,))
        if (rest := game.any_unit(unit.id)).models:
            exposure = Exposure(nearest_to(rest, psyker.disc.centre))
            hit_unit(toll, rest, game.roll(D6, "hits"), BACKLASH, exposure)
        return ", and drag him away"
    if result == 2 and (powers := powers_of(psyker)):
        lost = game.draw_lot(powers)
        teach(game, unit, psyker, tuple(power for power in powers if power != lost))
        fate = f", who forgets {lost}"
    if result == 3:
        drained = game.roll(D3, "dice lost")
        for side in game.setup.scenario.sides:
            spend(game, side, drained)
        fate = f", and drain {counted(drained, 'die', 'dice')} from each pool"
    if result == 5 and passed:
        fate = ", who masters them"
    if result == 6 and passed:
        game.change_model(unit.id, psyker.marked(Exalted(next_start(game, unit.side, PSYCHIC))))
        fate = ", and fill him with power"
    if result == 1 or not passed:
        wound_model(toll, unit, psyker, MIND_WOUND)
    return fate


def _is_exalted(game: Game, model: Model) -> bool:
    exalted = model.status(Exalted)
    return exalted is not None and exalted.ends > now(game)


@warp.adjusts(Saves)
def exalted_ward(game: Game, saves: Saves) -> Saves:
    is_warded = _is_exalted(game, saves.model)
    return replace(saves, invulnerable=min(saves.invulnerable, 3)) if is_warded else saves


@warp.adjusts(MaySmash)
def exalted_might(game: Game, query: MaySmash) -> MaySmash:
    return replace(query, allowed=True) if _is_exalted(game, query.model) else query


@warp.adjusts(Attack)
def exalted_blows(game: Game, attack: Attack) -> Attack:
    """Fleshbane, Armourbane and Smash."""
    if not attack.is_melee or UNMODIFIED in attack.kinds or not _is_exalted(game, attack.model):
        return attack
    return replace(attack, wounds_on=2, penetration_dice=2, ap=min(attack.ap, 2))
