"""A squad's card, and how it is drawn."""

from collections import Counter
from dataclasses import replace

from engine.armies.datasheets import NO_VALUE
from engine.armies.troops import CHARACTERISTICS, Category, Troop
from engine.core.cards import Appearance, Card, Meter, Note
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Model, Unit
from engine.rules.squads.clock import effects_on
from engine.rules.squads.contact import is_coherent, is_locked
from engine.rules.squads.powers import powers_of, psykers_in
from engine.rules.squads.status import FallingBack, GoneToGround
from engine.rules.squads.traits import (
    CHARACTER,
    DAEMON,
    damage_of,
    datasheet,
    has,
    is_vehicle,
    profile_of,
    weapons_of,
)
from engine.rules.squads.wounds import saves_of

cards = Module("cards")


def _score(needed: int) -> str:
    return "–" if needed >= NO_VALUE else f"{max(needed, 2)}+"


def _stats(game: Game, unit: Unit, model: Model) -> tuple[tuple[str, str], ...]:
    profile = profile_of(game, unit, model)
    stats = {n: str(value or "–") for n, value in zip(CHARACTERISTICS, profile, strict=True)}
    if (armour := datasheet(model).armour) is not None:
        facings = zip(("Fr", "Si", "Re"), map(str, armour), strict=True)
        own = ((name, stats[name]) for name in ("WS", "BS", "S", "I", "A"))
        return (*own, *facings, ("HP", stats["W"]))
    del stats["M"]
    saves = saves_of(game, unit, model)
    return (*stats.items(), ("Sv", _score(saves.armour)), ("Inv", _score(saves.invulnerable)))


def sketch_of(troop: Troop) -> str:
    """A troop in a line, for choosing between kinds that are not yet on the table."""
    values = zip(CHARACTERISTICS[1:], troop.profile[1:], strict=True)
    arms = dict.fromkeys(w.item for w in (troop.datasheet.weapons if troop.datasheet else ()))
    profile = " ".join(f"{name}{value}" for name, value in values)
    return f"{troop.type}. {profile}. {', '.join((*arms, *troop.rules))}."


def _states(game: Game, unit: Unit) -> list[str]:
    states = [effect.rule for effect in effects_on(unit)]
    if unit.is_on_table:
        states += ["In combat"] * is_locked(game, unit) + ["Scattered"] * (not is_coherent(unit))
    for damage in map(damage_of, unit.models if is_vehicle(unit) else ()):
        states += ["Immobilised"] * damage.is_immobile
        states += [f"{gun} lost" for gun in damage.weapons_lost]
    return states


@cards.adjusts(Card)
def describe_squad(game: Game, card: Card) -> Card:
    unit, troop = card.unit, card.unit.troop
    if not (models := unit.models or unit.fallen):
        return card
    typical = next((model for model in reversed(models) if model.troop is troop), models[-1])
    guns = Counter(item for m in models for item in dict.fromkeys(w.item for w in weapons_of(m)))
    arms = (gun if n == len(models) else f"{gun} ×{n}" for gun, n in guns.most_common())
    meters = (
        Meter(
            m.title if len(models) > 1 else "Hull" if is_vehicle(unit) else "Wounds",
            m.wounds,
            most,
            f"{m.wounds} of {most}",
        )
        for m in unit.models
        if (most := m.profile.wounds) > 1 and (m.wounds_lost or len(models) == 1)
    )
    psykers = psykers_in(game, unit)
    whose = [f" of {psyker.title}" * (len(psykers) > 1) for psyker in psykers]
    notes = [
        Note(f"Powers{owner}: {', '.join(powers_of(psyker)) or 'none'}.")
        for owner, psyker in zip(whose, psykers, strict=True)
    ]
    count = f" · {counted(len(unit.models), 'model')}" * (len(models) > 1)
    notes += [Note("Challenges are not enforced.")] * has(game, unit, CHARACTER)
    if any(m.troop.category is Category.HQ and game.has_rule(m, DAEMON) for m in models):
        notes.append(Note("A Daemon's warlord trait is not enforced."))
    return replace(
        card,
        subtitle=f"{troop.category} · {troop.type.lower()}{count} · {unit.points:g} pts",
        stats=_stats(game, unit, typical),
        states=(*card.states, *_states(game, unit)),
        tags=tuple(dict.fromkeys((*arms, *(rule for m in models for rule in m.troop.rules)))),
        meters=(*meters, *card.meters),
        notes=(*notes, *card.notes),
    )


@cards.adjusts(Appearance)
def postures(game: Game, look: Appearance) -> Appearance:
    if look.unit.has(GoneToGround):
        return replace(look, posture="prone")
    return replace(look, posture="fleeing") if look.unit.has(FallingBack) else look
