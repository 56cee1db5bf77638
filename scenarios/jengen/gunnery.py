"""Shooting to and from the water, and the damage that artillery does to a raft."""

from dataclasses import replace

from engine.api import Dice, Event, Game, Module, Shape, counted, to_wound
from engine.api.regiments import (
    ArtilleryHit,
    BallLanded,
    Bounce,
    Concealment,
    Cover,
    MayShoot,
    VolleyFired,
)

from .rafts import RAFT_TOUGHNESS
from .river import Anchored, OnRaft, Overboard, Swims, explain_once, is_machine
from .swimming import sink

gunnery = Module("gunnery")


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
        explain_once(
            game, "jengen.shoot-from-raft", "Troops on a raft shoot as if standing still", shooter
        )
    if target.has(OnRaft):
        explain_once(
            game, "jengen.shoot-at-raft", "Missiles hit the passengers, never the raft", shooter
        )
    if target.has(Swims):
        explain_once(game, "jengen.monster-cover", "A monster in the river has soft cover", shooter)


@gunnery.adjusts(Bounce)
def no_bounce_on_water(game: Game, ball: Bounce) -> Bounce:
    track = Shape.line(ball.landing, ball.landing.towards(ball.direction, ball.limit))
    wet = track.shared(game.table.water)
    return ball if wet.is_empty else replace(ball, limit=Shape.spot(ball.landing).gap(wet))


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
    if game.option("raft_hit") == "roll":
        needed = to_wound(hit.strength, RAFT_TOUGHNESS)
        wounds = game.successes(1, needed, "wound") and game.roll(Dice.parse(hit.wounds), "wounds")
        detail = f"wound {needed}+"
    if wounds >= raft.wounds:
        game.record(
            "jengen.raft-damage",
            f"{gun.name} sinks the {unit.possessive} raft",
            RaftSunk(),
            about=gun,
            detail=detail,
        )
        game.then(sink, unit.id)
        return
    game.mark(unit.id, OnRaft(raft.wounds - wounds))
    outcome = counted(wounds, "wound") if wounds else "no harm"
    text = f"{gun.name} hits the {unit.possessive} raft: {outcome}"
    game.record("jengen.raft-damage", text, about=gun, detail=detail)
