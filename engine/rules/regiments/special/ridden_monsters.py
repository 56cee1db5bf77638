"""Characters who ride monsters. The rider is a model of the monster's unit, on the same base."""

from dataclasses import replace

from engine.core.cards import Card, Note
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.records import Status
from engine.core.units import Unit, UnitId, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.regiments.characters import with_character
from engine.rules.regiments.engagement import is_first_round
from engine.rules.regiments.leadership import leadership_test
from engine.rules.regiments.phases import START
from engine.rules.regiments.queries import (
    Blow,
    Defence,
    MayChooseToFlee,
    MayMove,
    MayPursue,
    Nerve,
)
from engine.rules.regiments.special.psychology import Frenzied
from engine.rules.regiments.special.unruly import stupidity
from engine.rules.regiments.status import Casualties, Fleeing

ridden_monsters = Module("ridden_monsters")

RULE = "regiments.ridden-monster"


class Riderless(Status, of=ridden_monsters):
    tag = "Riderless"


class Bewildered(Status, of=ridden_monsters):
    tag = "Stupidity"


class OnGuard(Status, of=ridden_monsters):
    tag = "Guards its rider"
    badge = "on guard"


class Vengeful(Status, of=ridden_monsters):
    tag = "Hatred"


def saddle(game: Game, rider: UnitId, monster: UnitId) -> None:
    models = with_character(game.any_unit(monster), game.any_unit(rider)).models
    game.change(monster, models=models)
    game.change(rider, models=(), whereabouts=Whereabouts.JOINED)


@ridden_monsters.during(DEPLOYMENT, order=-30)
async def mount_up(game: Game) -> None:
    entries = game.setup.entries
    steeds = {(side, e.name): id_ for id_, (side, e) in entries.items() if e.troop.is_steed}
    for rider, (side, entry) in entries.items():
        if entry.joins is not None and (monster := steeds.get((side, entry.joins))) is not None:
            saddle(game, rider, monster)


@ridden_monsters.adjusts(Defence)
def high_in_the_saddle(game: Game, defence: Defence) -> Defence:
    rides = defence.unit.troop.is_steed and defence.model.is_character
    return replace(defence, armour=defence.armour - 1) if rides else defence


@ridden_monsters.adjusts(Card)
def name_the_rider(game: Game, card: Card) -> Card:
    if not card.unit.is_ridden:
        return card
    rider = game.any_unit(card.unit.characters[0].home)
    return replace(card, notes=(Note(f"Ridden by {rider.name}."), *card.notes))


def _has_lost_its_rider(game: Game, unit: Unit) -> bool:
    return unit.troop.is_steed and not unit.characters and not unit.has(Riderless)


@ridden_monsters.on(
    Casualties,
    when=lambda game, e: e.slain > 0 and _has_lost_its_rider(game, game.any_unit(e.unit)),
)
async def monster_reaction(game: Game, event: Casualties) -> None:
    if not _has_lost_its_rider(game, game.unit(event.unit)):
        return
    unit = game.mark(event.unit, Riderless())
    test, outcome = leadership_test(game, unit), "fights on"
    if not test.passed:
        roll = game.roll(D6, "reaction")
        if roll <= 2:
            game.mark(unit.id, Bewildered())
            outcome = "is bewildered: Stupidity"
        elif roll <= 4:
            game.unmark(unit.id, Fleeing)
            game.mark(unit.id, OnGuard())
            outcome = "stands guard over him: it stays where it is, and is Unbreakable"
        else:
            game.mark(unit.id, Frenzied())
            game.mark(unit.id, Vengeful())
            outcome = "goes wild: Frenzy and Hatred"
    game.record(
        RULE, f"{unit.name} has lost its rider, and {outcome}", about=unit, detail=test.detail
    )


@ridden_monsters.each(START, of=lambda game, u: u.has(Bewildered) and game.allows(MayMove(u)))
async def wander(game: Game, unit_id: UnitId) -> None:
    game.then(stupidity, unit_id)


@ridden_monsters.forbids(MayMove, MayChooseToFlee, MayPursue)
def will_not_leave_him(game: Game, query: Permission) -> str | None:
    return "It will not leave its fallen rider." if query.unit.has(OnGuard) else None


@ridden_monsters.adjusts(Nerve)
def beyond_fear(game: Game, nerve: Nerve) -> Nerve:
    unshaken = nerve.unit.has(OnGuard) and nerve.kind in ("panic", "fear", "terror", "break")
    return replace(nerve, passes=True) if unshaken else nerve


@ridden_monsters.adjusts(Blow)
def vengeance(game: Game, blow: Blow) -> Blow:
    hates = blow.unit.has(Vengeful) and is_first_round(blow.unit)
    return replace(blow, rerolls_misses=True) if hates else blow
