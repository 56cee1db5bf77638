"""Shooting to and from the water, and the damage that artillery does to a raft."""

from dataclasses import replace

from engine.api import (
    NO_SAVE,
    Advice,
    Answer,
    Decision,
    Dice,
    Event,
    Game,
    Module,
    Shape,
    Unit,
    counted,
    to_wound,
    worth_of,
)
from engine.api.regiments import (
    ArtilleryHit,
    BallLanded,
    Bounce,
    Concealment,
    Cover,
    MayShoot,
    VolleyFired,
    defence_of,
    volley_points,
)

from .banks import breadth
from .rafts import RAFT_TOUGHNESS
from .river import (
    Anchored,
    OnRaft,
    Overboard,
    Swims,
    a_raft,
    explain_missiles,
    explain_once,
    is_machine,
    is_wheeled,
    word_for,
)
from .swimming import sink

gunnery = Module("gunnery")

LOST_SWIMMING = 0.6
"""The share of those who survive a sinking that never come ashore in time."""
OVERSHOOT_SPREAD = 12
"""A ball comes down at one of five marks 2" apart, or the gun misfires."""
BRINK = 0.05
"""A ball stops this far short of the water, and so of any craft that lies against the bank."""


class RaftSunk(Event, of=gunnery):
    pass


@gunnery.forbids(MayShoot)
def a_steady_deck(game: Game, query: MayShoot) -> str | None:
    unit = query.unit
    if unit.has(Overboard):
        return "Swimmers cannot shoot."
    if unit.has(OnRaft) and is_machine(unit) and not unit.has(Anchored):
        return "It is under way, and cannot fire until it is ashore."
    return None


@gunnery.adjusts(Cover)
def low_in_the_water(game: Game, query: Cover) -> Cover:
    return (
        replace(query, cover=max(query.cover, Concealment.SOFT))
        if query.unit.has(Swims, Overboard)
        else query
    )


@gunnery.on(VolleyFired)
async def note_a_volley(game: Game, volley: VolleyFired) -> None:
    """These rules need no code but this: river moves are not moves, and volleys hit only models."""
    shooter, target = game.any_unit(volley.unit), game.any_unit(volley.target)
    if shooter.has(OnRaft):
        text = f"Troops on {a_raft(game)} shoot as if standing still"
        explain_once(game, "jengen.shoot-from-raft", text, shooter)
    if target.has(OnRaft):
        explain_missiles(game, shooter)
    if target.has(Swims):
        explain_once(game, "jengen.monster-cover", "A monster in the river has soft cover", shooter)


@gunnery.adjusts(Bounce)
def no_bounce_on_water(game: Game, ball: Bounce) -> Bounce:
    track = Shape.line(ball.landing, ball.landing.towards(ball.direction, ball.limit))
    wet = track.shared(game.table.water)
    if wet.is_empty:
        return ball
    return replace(ball, limit=max(Shape.spot(ball.landing).gap(wet) - BRINK, 0))


@gunnery.on(BallLanded)
async def note_a_splash(game: Game, ball: BallLanded) -> None:
    if game.table.water.holds(ball.landing):
        explain_once(
            game,
            "jengen.no-bounce",
            "A cannonball does not bounce on water",
            game.any_unit(ball.unit),
        )


@gunnery.on(ArtilleryHit)
async def damage_the_raft(game: Game, hit: ArtilleryHit) -> None:
    """Ruling: a raft takes a template's central Strength if the centre is anywhere on it."""
    struck, gun = game.any_unit(hit.unit), game.any_unit(hit.by)
    # If the shot killed the last trooper, the raft is now a character's, in the same place.
    unit = next((other for other in game.units() if other.pose == struck.pose), None)
    if unit is None or (raft := unit.status(OnRaft)) is None:
        return
    wounds, detail = raft.wounds, "any hit sinks it"
    craft = f"the {unit.possessive} {word_for(game, 'raft')}"
    if game.option("raft_hit", "roll") == "roll":
        needed = to_wound(hit.strength, RAFT_TOUGHNESS)
        wounds = game.successes(1, needed, "wound") and game.roll(Dice.parse(hit.wounds), "wounds")
        detail = f"wound {needed}+"
    if wounds >= raft.wounds:
        game.record(
            "jengen.raft-damage",
            f"{gun.name} sinks {craft}",
            RaftSunk(),
            about=gun,
            detail=detail,
        )
        game.then(sink, unit.id)
        return
    game.mark(unit.id, OnRaft(raft.wounds - wounds))
    outcome = counted(wounds, "wound") if wounds else "no harm"
    text = f"{gun.name} hits {craft}: {outcome}"
    game.record("jengen.raft-damage", text, about=gun, detail=detail)


def _sinking(game: Game, gun: Unit, raft: Unit) -> float:
    """The points to expect from what a cannonball does to a raft."""
    weapon, timbers = gun.troop.artillery, raft.status(OnRaft)
    assert weapon is not None and timbers is not None and raft.platform is not None
    depth = breadth(raft.hull, game.setup.scenario.sides[gun.side].facing)
    sinks = min(depth / OVERSHOOT_SPREAD, 5 / 6)
    if game.option("raft_hit", "roll") == "roll":
        sinks *= (7 - to_wound(weapon.strength, RAFT_TOUGHNESS)) / 6
        sinks *= float(Dice.parse(weapon.wounds).chance(timbers.wounds))
    drown = (NO_SAVE - max(defence_of(game, raft, raft.models[-1]).armour, 2)) / 6
    lost = 1.0 if is_wheeled(raft) else drown + (1 - drown) * LOST_SWIMMING
    return sinks * lost * worth_of(game, raft)


@gunnery.advises("regiments.who-shoots")
def sink_the_most_dangerous_raft(game: Game, decision: Decision) -> Advice:
    rafts = [unit for unit in game.units(game.opponent(decision.side)) if unit.has(OnRaft)]
    for gun in game.units(decision.side) if rafts else ():
        weapon = gun.troop.artillery
        if weapon is not None and weapon.fires == "ball" and decision.offer("fire", gun.id):
            shots = {
                enemy.id: (_sinking if enemy in rafts else volley_points)(game, gun, enemy)
                for enemy in game.enemies(gun)
            }
            for target in sorted(shots, key=lambda target: -shots[target]):
                yield Answer("fire", gun.id, target)
