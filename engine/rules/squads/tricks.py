"""Special rules that belong to one kind of Daemon."""

from dataclasses import replace

from engine.armies.datasheets import Weapon
from engine.core.dice import D3, Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Status
from engine.core.units import UnitId
from engine.rules.common.rolls import characteristic_tests
from engine.rules.squads.casualties import Toll, injuries_of
from engine.rules.squads.charges import ChargedHome, charge_targets, declare_charge
from engine.rules.squads.clock import end_of_phase, grant
from engine.rules.squads.contact import is_locked
from engine.rules.squads.fights import MELEE, fighters
from engine.rules.squads.ground import crosses
from engine.rules.squads.keywords import UNMODIFIED
from engine.rules.squads.phases import ASSAULT
from engine.rules.squads.queries import (
    Attack,
    Characteristics,
    DenyBonus,
    FreeHits,
    MayCharge,
    Saves,
)
from engine.rules.squads.status import Advanced, Bloodied, Charged, Suffered, Swooping
from engine.rules.squads.traits import granted, has, is_vehicle, profiles_of
from engine.rules.squads.vehicles import hit_unit
from engine.rules.squads.wounds import Exposure, Wound, allocate, nearest_to, weakest_first

tricks = Module("tricks")

COLLAR = tricks.enforces("Collar of Khorne")
MUSK = tricks.enforces("Soporific Musk")
ATTENTION_SEEKER = tricks.enforces("Attention Seeker")
SLASHING = tricks.enforces("Slashing Attack")
BLUE_HORRORS = tricks.enforces("Blue Horrors")
RUST, DECAPITATES, WARPFLAME, DROWSY = "Touch of Rust", "Decapitating Blow", "Warpflame", "Drowsy"
HAS_SLASHED = "Has slashed"
SPITE = Weapon(name=BLUE_HORRORS, kind="melee", strength=2, rules=(UNMODIFIED,))
SLASH = Wound("Slashing Attack", strength=4, allows_cover=True)
MUTATION = Wound(WARPFLAME, ap=1, kinds=("Flame",))


class Warped(Status, of=tricks):
    """Of a model that Warpflame has toughened."""

    times: int


@tricks.adjusts(DenyBonus)
def collar(game: Game, query: DenyBonus) -> DenyBonus:
    return replace(query, bonus=query.bonus + 2) if has(game, query.unit, COLLAR) else query


@tricks.adjusts(Attack)
def cursed_blades(game: Game, attack: Attack) -> Attack:
    if RUST in attack.weapon.rules:
        return replace(attack, six_glances=True)
    return replace(attack, six_kills=True) if DECAPITATES in attack.weapon.rules else attack


@tricks.on(ChargedHome)
async def spread_musk(game: Game, event: ChargedHome) -> None:
    unit = game.unit(event.unit)
    for target in fighters(game, event.targets if has(game, unit, MUSK) else ()):
        grant(game, target.id, end_of_phase(game), DROWSY)
        text = f"The musk of {unit.name} dulls {target.name}"
        game.record("squads.daemon-tricks", text, about=unit, detail="−5 Initiative")


@tricks.adjusts(Characteristics)
def drowsy(game: Game, query: Characteristics) -> Characteristics:
    if DROWSY not in granted(game, query.unit):
        return query
    initiative = max(query.profile.initiative - 5, 1)
    return replace(query, profile=query.profile._replace(initiative=initiative))


@tricks.during(ASSAULT, order=10)
async def seek_attention(game: Game) -> None:
    for unit in game.units(game.opponent(game.state.side)):
        if has(game, unit, ATTENTION_SEEKER):
            game.then(counter_charge, unit.id)


@tricks.step
async def counter_charge(game: Game, unit_id: UnitId) -> None:
    unit = game.unit(unit_id)
    if not game.allows(MayCharge(unit)):
        return
    chargers = [u for u in map(game.unit, charge_targets(game, unit).legal) if u.has(Charged)]
    for charger in chargers[:1]:
        text = f"{unit.does('bound')} over to play with {charger.name}"
        game.record("squads.daemon-tricks", text, about=unit)
        game.then(declare_charge, unit_id, charger.id)


@tricks.on(Advanced, when=lambda game, event: event.gait == "run")
async def slash(game: Game, event: Advanced) -> None:
    """Ruling: once a turn, at the unit that most of them passed over."""
    unit = game.unit(event.unit)
    if not has(game, unit, SLASHING) or HAS_SLASHED in granted(game, unit):
        return
    prey = [e for e in game.enemies(unit) if not is_locked(game, e) and not e.has(Swooping)]
    passes = {e.id: sum(crosses(e.outline, *trail) for trail in event.trails) for e in prey}
    if not any(passes.values()):
        return
    target, toll = max(prey, key=lambda enemy: passes[enemy.id]), Toll(game)
    grant(game, unit.id, end_of_phase(game), HAS_SLASHED)
    hits = game.roll(Dice(passes[target.id], halved=True), "hits")
    hit_unit(
        toll, target, hits, SLASH, Exposure(nearest_to(target, unit.centre), unit.centre, unit)
    )
    text = f"{unit.does('slash')} at {target.name} in passing: {toll.outcome}"
    toll.tell("squads.daemon-tricks", text, unit)


@tricks.adjusts(FreeHits)
def blue_horrors(game: Game, query: FreeHits) -> FreeHits:
    if query.initiative or not game.has_rule(query.unit, BLUE_HORRORS):
        return query
    bloodied = query.unit.status(Bloodied)
    standing = [model.id for model in (() if bloodied is None else bloodied.before)]
    slain = (m for m in query.unit.fallen if m.id in standing and MELEE in injuries_of(m)[-1].kinds)
    return replace(query, hits=(*query.hits, *((model, SPITE) for model in slain)))


@tricks.on(Suffered, when=lambda game, event: WARPFLAME in event.kinds)
async def warpflame(game: Game, event: Suffered) -> None:
    unit, toll = game.unit(event.unit), Toll(game)
    if is_vehicle(unit):
        return
    toughness = max(profile.toughness for profile in profiles_of(game, unit))
    if characteristic_tests(game, 1, toughness, "Toughness")[0]:
        warped = (m.marked(Warped((m.status(Warped) or Warped(0)).times + 1)) for m in unit.models)
        game.change(unit.id, models=tuple(warped))
        text = f"Warpflame hardens {unit.name}"
        game.record("squads.warpflame", text, about=unit, detail="Feel No Pain is 1 better")
        return
    allocate(toll, unit.id, [MUTATION] * game.roll(D3, "wounds"), weakest_first(game, unit))
    toll.tell("squads.warpflame", f"Warpflame eats into {unit.name}: {toll.outcome}", unit)


@tricks.adjusts(Saves)
def hardened(game: Game, saves: Saves) -> Saves:
    warped = saves.model.status(Warped)
    if warped is None:
        return saves
    return replace(saves, feel_no_pain=saves.feel_no_pain - warped.times)
