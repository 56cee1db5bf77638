"""The psychic powers, as data, and who knows them."""

from typing import Literal, NamedTuple

from engine.core.game import Game
from engine.core.records import Event, Status
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.squads.status import squads
from engine.rules.squads.traits import DAEMON, weapons_of
from engine.table.geometry import Inches

PSYKER, BROTHERHOOD = squads.enforces("Psyker"), squads.enforces("Brotherhood")
DISCIPLINES = squads.enforces("Disciplines")
MALEFIC, SANCTIC, DIVINATION, CHANGE = "Malefic", "Sanctic", "Divination", "Change"
PRIMARIS = 0


class Power(NamedTuple):
    name: str
    rule: str
    discipline: str
    number: int
    """On the D6 that gives it."""
    cost: int
    range: Inches
    kind: Literal["blessing", "malediction", "witchfire", "nova", "conjuration"]
    hint: str
    takes_target: bool = False


POWERS = {
    power.name: power
    for power in (
        Power(
            "Summoning",
            "squads.summoning",
            MALEFIC,
            PRIMARIS,
            3,
            12,
            "conjuration",
            "Calls up a pack of lesser Daemons.",
        ),
        Power(
            "Cursed Earth",
            "squads.cursed-earth",
            MALEFIC,
            1,
            1,
            12,
            "blessing",
            "Daemons nearby save better, and arrive on the spot.",
        ),
        Power(
            "Sacrifice",
            "squads.sacrifice",
            MALEFIC,
            4,
            1,
            6,
            "conjuration",
            "Calls up a Herald, at the cost of a friend's wound.",
        ),
        Power(
            "Incursion",
            "squads.incursion",
            MALEFIC,
            5,
            3,
            12,
            "conjuration",
            "Calls up three great beasts.",
        ),
        Power(
            "Possession",
            "squads.possession",
            MALEFIC,
            6,
            3,
            6,
            "conjuration",
            "Trades the caster for a Greater Daemon.",
        ),
        Power(
            "Banishment",
            "squads.banishment",
            SANCTIC,
            PRIMARIS,
            1,
            24,
            "malediction",
            "Worsens a Daemon unit's invulnerable save.",
            True,
        ),
        Power(
            "Hammerhand",
            "squads.hammerhand",
            SANCTIC,
            2,
            1,
            0,
            "blessing",
            "+2 Strength for his own unit.",
        ),
        Power(
            "Sanctuary",
            "squads.sanctuary",
            SANCTIC,
            3,
            1,
            12,
            "blessing",
            "Wards his unit, and makes the ground hurt Daemons.",
        ),
        Power(
            "Cleansing Flame",
            "squads.cleansing-flame",
            SANCTIC,
            5,
            2,
            9,
            "nova",
            "Burns every enemy unit nearby.",
        ),
        Power(
            "Prescience",
            "squads.prescience",
            DIVINATION,
            PRIMARIS,
            2,
            12,
            "blessing",
            "A unit rerolls its misses.",
            True,
        ),
        Power(
            "Flickering Fire",
            "squads.flickering-fire",
            CHANGE,
            PRIMARIS,
            1,
            24,
            "witchfire",
            "2D6 shots, and D6 more for each further charge.",
            True,
        ),
        Power(
            "Force",
            "squads.force",
            "",
            PRIMARIS,
            1,
            0,
            "blessing",
            "Force weapons cause Instant Death.",
        ),
    )
}


class Knows(Status, of=squads):
    """Of a psyker's model, or of each member of a brotherhood."""

    powers: tuple[str, ...]


class Manifested(Event, of=squads):
    power: str
    unit: UnitId
    caster: ModelId
    target: UnitId | None
    charges: int


def mastery(game: Game, model: Model) -> int:
    return 1 if game.has_rule(model, BROTHERHOOD) else int(game.trait(model, PSYKER) or 0)


def psykers_in(game: Game, unit: Unit) -> list[Model]:
    """Each psyker, and one member to stand for each brotherhood."""
    models = [model for model in unit.models if powers_of(model) and mastery(game, model)]
    brothers = {m.troop: m for m in reversed(models) if game.has_rule(m, BROTHERHOOD)}
    return [m for m in models if not game.has_rule(m, BROTHERHOOD) or m in brothers.values()]


def fellows(game: Game, unit: Unit, psyker: Model) -> list[Model]:
    """The models that a psyker casts from: himself, or all of his brotherhood."""
    if not game.has_rule(psyker, BROTHERHOOD):
        return [psyker]
    return [model for model in unit.models if model.troop is psyker.troop]


def powers_of(model: Model) -> tuple[str, ...]:
    knows = model.status(Knows)
    return () if knows is None else knows.powers


def teach(game: Game, unit: Unit, psyker: Model, powers: tuple[str, ...]) -> None:
    for model in fellows(game, game.any_unit(unit.id), psyker):
        if (now := game.any_unit(unit.id).model(model.id)) is not None:
            game.change_model(unit.id, now.marked(Knows(powers)))


def disciplines_of(game: Game, model: Model) -> list[str]:
    listed = [name.strip() for name in (game.trait(model, DISCIPLINES) or "").split(",")]
    known = [name for name in listed if any(p.discipline == name for p in POWERS.values() if name)]
    return [name for name in known if name != SANCTIC or not game.has_rule(model, DAEMON)]


def has_force_weapon(model: Model) -> bool:
    return any("Force" in weapon.rules for weapon in weapons_of(model))
