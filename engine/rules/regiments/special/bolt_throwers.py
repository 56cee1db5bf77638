"""Bolt throwers, and the repeater that can loose a volley instead."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.equipment import MissileWeapon
from engine.core.asks import Preview, Target
from engine.core.dice import D3
from engine.core.forecasts import Forecast, Working
from engine.core.game import Game
from engine.core.marks import Line, Ring
from engine.core.modules import Module, Order
from engine.core.units import Unit, UnitId
from engine.rules.common.equipment import ARMOUR_PIERCING
from engine.rules.common.phases import SHOOTING
from engine.rules.common.rolls import shots_that_hit
from engine.rules.regiments.artillery import no_clear_shot, train_on
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.characters import look_out_nearby, share_hits
from engine.rules.regiments.ground import nearest_first
from engine.rules.regiments.queries import MayShoot
from engine.rules.regiments.shooting import resolve_volley, summary_of
from engine.rules.regiments.shooting_odds import rehearsed_shot, salvo_odds
from engine.rules.regiments.status import VolleyFired
from engine.rules.regiments.volleys import Salvo, aim, salvo_of

bolt_throwers = Module("bolt_throwers")

BOLT_THROWER = bolt_throwers.enforces("Bolt Thrower")
REPEATER = bolt_throwers.enforces("Repeater")

RULE = "regiments.bolt-thrower"
BOLT = MissileWeapon(name="bolt", range=48, strength=6)
DARTS = MissileWeapon(name="volley", range=48, strength=4, rules=(ARMOUR_PIERCING,))
VOLLEY_SHOTS = 6


def _salvo(game: Game, machine: Unit, target: Unit, weapon: MissileWeapon) -> Salvo:
    shot = aim(game, machine, machine.models[0], weapon, target)
    if weapon is BOLT:
        shot = replace(shot, hit=replace(shot.hit, wounds=D3, ignores_armour=True))
    salvo = salvo_of(shot, machine.troop.profile.ballistic_skill, machine.gap(target))
    return salvo if weapon is BOLT else salvo._replace(shots=VOLLEY_SHOTS)


def _rows(machine: Unit, target: Unit) -> int:
    """How many models stand one behind another in a bolt's way."""
    block = target.block
    if target.is_indoors:
        return 1
    return block.files if block.arc_of(machine.centre).is_flank else block.ranks


def _volley_odds(game: Game, machine_id: UnitId, target_id: UnitId) -> Working:
    target = game.unit(target_id)
    volley = [_salvo(game, game.unit(machine_id), target, DARTS)]
    yield from salvo_odds(game, volley, target, fire_volley.call(machine_id, target_id))


def _targets(game: Game, machine: Unit, weapon: MissileWeapon) -> Target:
    def describe(target_id: UnitId) -> Preview:
        target = game.unit(target_id)
        text, rows = summary_of([_salvo(game, machine, target, weapon)]), _rows(machine, target)
        line = Line((machine.centre, target.centre), "accent", dashed=True)
        text += f" · {rows} deep" * (weapon is BOLT and rows > 1)
        odds = Forecast.of(_volley_odds, machine.id, target_id)
        if weapon is BOLT:
            odds = Forecast.of(rehearsed_shot, fire_bolt.call(machine.id, target_id), target_id)
        return Preview(text, (line,), "accent", odds=odds)

    return Target(
        nearest_first(machine, game.enemies(machine)),
        lambda target: no_clear_shot(game, machine, game.unit(target), weapon.range),
        describe,
        lambda: (Ring(machine.centre, weapon.range + machine.block.depth / 2),),
    )


@bolt_throwers.orders(SHOOTING)
def bolt_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if not game.has_rule(unit, BOLT_THROWER):
        return
    targets = _targets(game, unit, BOLT)
    refusal = game.refusal(MayShoot(unit)) or (
        "No enemy is in range and sight." if targets.best is None else None
    )
    if game.has_rule(unit, REPEATER):
        hint = f"Click an enemy. {VOLLEY_SHOTS} shots at Strength {DARTS.strength}."
        ask = _targets(game, unit, DARTS)
        yield Order("volley", "Volley", ask, unit.id, refusal, hint, step=fire_volley)
    hint = "Click an enemy. Each kill carries the bolt into the model behind."
    yield Order("bolt", "Single bolt", targets, unit.id, refusal, hint, step=fire_bolt)


@bolt_throwers.step
async def fire_volley(game: Game, machine_id: UnitId, target_id: UnitId) -> None:
    target = game.unit(target_id)
    salvo = _salvo(game, game.unit(machine_id), target, DARTS)
    machine = train_on(game, machine_id, target.centre)
    text = f"{machine.name} looses a volley at {target.name}"
    resolve_volley(game, machine, target, [salvo], RULE, text)


@bolt_throwers.step
async def fire_bolt(game: Game, machine_id: UnitId, target_id: UnitId) -> None:
    target = game.unit(target_id)
    salvo = _salvo(game, game.unit(machine_id), target, BOLT)
    machine = train_on(game, machine_id, target.centre)
    game.announce(VolleyFired(machine_id, target_id))
    harm, hit = Harm(game, target, machine), salvo.shot.hit
    hits, _ = shots_that_hit(game, 1, salvo.needed)
    if look_out_nearby(game, target, hits, hit, machine):
        for killed in range(min(_rows(machine, target), hit.strength)):
            share_hits(harm, target, 1, replace(hit, strength=hit.strength - killed))
            if len(harm.slain) == killed:
                break
    text = f"{machine.name} fires a bolt at {target.name}: {harm.toll if hits else 'a miss'}"
    tracer = Line((machine.centre, target.centre), "accent")
    harm.report(RULE, text, [summary_of([salvo])], [tracer])
