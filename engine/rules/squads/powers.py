"""The psychic powers, as data, and who knows them."""

from typing import Literal, NamedTuple

from engine.core.game import Game
from engine.core.records import Event, Status
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.squads.status import squads
from engine.rules.squads.traits import DAEMON, weapons_of
from engine.table.geometry import TOUCH, Inches

PSYKER, BROTHERHOOD = squads.enforces("Psyker"), squads.enforces("Brotherhood")
DISCIPLINES = squads.enforces("Disciplines")
MALEFIC, SANCTIC, DIVINATION, CHANGE = "Malefic", "Sanctic", "Divination", "Change"
PRIMARIS = 0


Kind = Literal["blessing", "malediction", "witchfire", "nova", "conjuration"]
HINTS = {
    "Summoning": "Calls up a pack of lesser Daemons.",
    "Cursed Earth": 'Daemons within 12" save 1 better, and arrive without scattering.',
    "Sacrifice": "Calls up a Herald, at the cost of a friend's wound.",
    "Incursion": "Calls up three great beasts.",
    "Possession": "Trades the caster for a Greater Daemon.",
    "Banishment": "A Daemon unit's invulnerable save is 1 worse.",
    "Hammerhand": "The caster's unit has +2 Strength.",
    "Sanctuary": "Wards the caster's unit. Ground within 12\" is dangerous to Daemons.",
    "Cleansing Flame": 'Burns every enemy unit within 9".',
    "Prescience": "A unit rerolls its misses.",
    "Flickering Fire": "2D6 shots, and D6 more for each further charge.",
    "Force": "The unit's force weapons cause Instant Death.",
}


class Power(NamedTuple):
    name: str
    rule: str
    discipline: str
    number: int
    """On the D6 that gives it."""
    cost: int
    range: Inches
    kind: Kind
    takes_target: bool = False

    @property
    def hint(self) -> str:
        return HINTS[self.name]


POWERS = {
    power.name: power
    for power in (
        Power("Summoning", "squads.summoning", MALEFIC, PRIMARIS, 3, 12, "conjuration"),
        Power("Cursed Earth", "squads.cursed-earth", MALEFIC, 1, 1, 12, "blessing"),
        Power("Sacrifice", "squads.sacrifice", MALEFIC, 4, 1, 6, "conjuration"),
        Power("Incursion", "squads.incursion", MALEFIC, 5, 3, 12, "conjuration"),
        Power("Possession", "squads.possession", MALEFIC, 6, 3, 6, "conjuration"),
        Power("Banishment", "squads.banishment", SANCTIC, PRIMARIS, 1, 24, "malediction", True),
        Power("Hammerhand", "squads.hammerhand", SANCTIC, 2, 1, 0, "blessing"),
        Power("Sanctuary", "squads.sanctuary", SANCTIC, 3, 1, 12, "blessing"),
        Power("Cleansing Flame", "squads.cleansing-flame", SANCTIC, 5, 2, 9, "nova"),
        Power("Prescience", "squads.prescience", DIVINATION, PRIMARIS, 2, 12, "blessing", True),
        Power(
            "Flickering Fire", "squads.flickering-fire", CHANGE, PRIMARIS, 1, 24, "witchfire", True
        ),
        Power("Force", "squads.force", "", PRIMARIS, 1, 0, "blessing"),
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


def within_range(game: Game, unit: Unit, psyker: Model, power: Power) -> list[Unit]:
    centre, radius = psyker.disc
    reach = power.range + radius + TOUCH
    return [enemy for enemy in game.enemies(unit) if enemy.crowd.gaps_to(centre).min() <= reach]


def caster_of(game: Game, unit: Unit, psyker: Model, power: Power) -> Model:
    """Ruling: a brotherhood casts from whoever has most enemy units in range, or is nearest."""

    def merit(member: Model) -> tuple[int, float]:
        gaps = (enemy.crowd.gaps_to(member.disc.centre).min() for enemy in game.enemies(unit))
        return len(within_range(game, unit, member, power)), -min(gaps, default=0.0)

    members = fellows(game, unit, psyker)
    return max(members, key=merit) if len(members) > 1 else psyker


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
