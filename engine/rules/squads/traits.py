"""What a model or a squad is, and can do, just now."""

from collections.abc import Iterable, Sequence

from engine.armies.datasheets import Datasheet, Weapon
from engine.armies.troops import HIGHEST_VALUE, Profile, TroopType
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Model, Unit
from engine.rules.squads.queries import Characteristics, Grants
from engine.rules.squads.status import Damage, squads

CHARACTER = squads.enforces("Character")
INDEPENDENT = squads.enforces("Independent Character", implies=(CHARACTER,))
FLEET = squads.enforces("Fleet")
RELENTLESS = squads.enforces("Relentless")
SLOW = squads.enforces("Slow and Purposeful", implies=(RELENTLESS,))
THROUGH_COVER = squads.enforces("Move Through Cover")
SWARMS = squads.enforces("Swarms")
HAMMER_OF_WRATH = squads.enforces("Hammer of Wrath")
FEAR = squads.enforces("Fear")
SMASH = squads.enforces("Smash")
DAEMON = squads.enforces("Daemon", implies=(FEAR,))
JUMP = squads.enforces("Jump")
JET_PACK = squads.enforces("Jet Pack", implies=(RELENTLESS,))
FLYING = squads.enforces("Flying", implies=(JUMP,))
WALKER = squads.enforces("Walker", implies=(HAMMER_OF_WRATH,))

squads.enforces(TroopType.WAR_BEAST, implies=(FLEET,))
squads.enforces(TroopType.CAVALRY, implies=(FLEET, HAMMER_OF_WRATH))
squads.enforces(TroopType.JETBIKE, implies=(RELENTLESS, HAMMER_OF_WRATH))
squads.enforces(TroopType.VEHICLE, implies=(RELENTLESS,))
squads.enforces(
    TroopType.MONSTER, implies=(FEAR, HAMMER_OF_WRATH, RELENTLESS, SMASH, THROUGH_COVER)
)

_BARE, _UNDAMAGED = Datasheet(), Damage()


def granted(game: Game, unit: Unit) -> tuple[str, ...]:
    return game.adjusted_for(unit, Grants).rules


def model_has(game: Game, unit: Unit, model: Model, rule: str) -> bool:
    return game.has_rule(model, rule) or rule in granted(game, unit)


def has(game: Game, unit: Unit, rule: str) -> bool:
    """One model with the rule is enough."""
    for troop in unit.troops:
        if rule in game.rules.traits(troop):
            return True
    return rule in granted(game, unit)


def all_have(game: Game, unit: Unit, rule: str) -> bool:
    return all(rule in game.rules.traits(troop) for troop in unit.troops) or rule in granted(
        game, unit
    )


def datasheet(model: Model) -> Datasheet:
    return model.troop.datasheet or _BARE


def damage_of(model: Model) -> Damage:
    return model.status(Damage) or _UNDAMAGED


def weapons_of(model: Model) -> Sequence[Weapon]:
    carried = datasheet(model).weapons
    if model.statuses and (lost := damage_of(model).weapons_lost):
        return [weapon for weapon in carried if weapon.item not in lost]
    return carried


def profile_of(game: Game, unit: Unit, model: Model) -> Profile:
    """Only Attacks may pass 10."""
    profile = game.adjusted(Characteristics(unit, model, model.profile)).profile
    if max(profile) <= HIGHEST_VALUE:
        return profile
    capped = Profile(*(min(value, HIGHEST_VALUE) for value in profile))
    return capped._replace(attacks=profile.attacks)


class _Profiles(Query):
    """A query only so that the game remembers it."""

    unit: Unit
    each: tuple[Profile, ...] = ()


@squads.adjusts(_Profiles)
def _model_by_model(game: Game, query: _Profiles) -> _Profiles:
    """Models of a kind share theirs, unless something is true of one alone."""
    unit, each = query.unit, []
    known: dict[object, Profile] = {}
    for model in unit.models:
        key = model.troop, model.statuses
        each.append(known.get(key) or known.setdefault(key, profile_of(game, unit, model)))
    return _Profiles(unit, tuple(each))


def profiles_of(game: Game, unit: Unit) -> Sequence[Profile]:
    """One for each model."""
    return game.adjusted_for(unit, _Profiles).each


def majority(values: Iterable[int]) -> int:
    """The commonest value, and the higher of two that tie."""
    listed = list(values)
    return max(sorted(set(listed), reverse=True), key=listed.count)


def toughness_of(game: Game, unit: Unit) -> int:
    return majority(profile.toughness for profile in profiles_of(game, unit))


def is_vehicle(unit: Unit) -> bool:
    return unit.troop.type is TroopType.VEHICLE


def is_monster(unit: Unit) -> bool:
    return unit.troop.type is TroopType.MONSTER


def fights(game: Game, unit: Unit) -> bool:
    """Of the vehicles, only a walker charges, strikes blows and can be locked in combat."""
    return not is_vehicle(unit) or game.has_rule(unit, WALKER)


def worth(game: Game, model: Model) -> tuple[bool, float]:
    """How much a model would be missed."""
    return game.has_rule(model, CHARACTER), model.troop.points
