"""Characters in units: joining, leaving, and sheltering among the troops."""

from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Model, Unit, UnitId, Whereabouts, in_rank_order
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.duels import is_out_of_the_press
from engine.rules.regiments.queries import Hit, MayJoin
from engine.rules.regiments.status import Engaged, Fleeing
from engine.table.geometry import Inches

characters = Module("characters")

SHELTERING_TROOPERS = 5
STRIKES_THE_RIDER = 5
LOOK_OUT_SIR = 2
LOOK_OUT_NEARBY = 4
NEARBY: Inches = 3
UNJOINABLE = (TroopType.MONSTER, TroopType.CHARIOT, TroopType.WAR_MACHINE)


@characters.forbids(MayJoin)
def who_may_join(game: Game, query: MayJoin) -> str | None:
    """Ruling: a character joins only troops whose bases are at least as large as his own."""
    character, host = query.unit, query.host
    if not character.is_character:
        return "Only a character can join a unit."
    if host.is_character or host.troop.type in UNJOINABLE:
        return f"{host.name} cannot be joined."
    if host.has(Engaged, Fleeing):
        return f"{host.does('are')} {'fleeing' if host.has(Fleeing) else 'in combat'}."
    if any(
        own > theirs
        for own, theirs in zip(character.troop.base_mm, host.troop.base_mm, strict=True)
    ):
        return f"{character.possessive} base does not fit in the ranks of {host.name}."
    if len(host.characters) + len(character.models) > host.files:
        return f"There is no place left in {host.possessive} front rank."
    return None


def narrow_front(unit: Unit) -> str | None:
    """Why a unit cannot have this frontage."""
    too_narrow = unit.files < len(unit.characters)
    return "Its characters must all stand in the front rank." if too_narrow else None


def host_under(game: Game, character: Unit) -> Unit | None:
    """The friendly unit that a character has been put down on."""
    if not character.is_character:
        return None
    near = game.units_near(character.outline)
    friends = (unit for unit in near if unit.side == character.side and unit.id != character.id)
    under = (friend for friend in friends if character.outline.overlaps(friend.hull))
    return min(under, key=lambda friend: friend.centre.distance(character.centre), default=None)


def with_character(host: Unit, character: Unit) -> Unit:
    joining = tuple(model for model in character.models if model not in host.models)
    return replace(host, models=in_rank_order((*host.models, *joining)))


def detached(game: Game, host: Unit, model: Model) -> Unit:
    """A character as a unit of his own, standing on his place in the ranks."""
    slot = next(slot for other, slot in host.places if other.id == model.id)
    return game.any_unit(model.home).changed(
        models=(model,), files=1, pose=host.block.pose_of(slot)
    )


def guests(host: Unit) -> list[Model]:
    return list(host.guests)


def companions(host: Unit) -> list[Model]:
    """The characters who are free to leave it. A monster's rider is not."""
    return [] if host.is_ridden else guests(host)


def as_mover(game: Game, unit_id: UnitId) -> Unit:
    """A unit that is about to move. A character who has joined another is taken as if alone."""
    if (host := host_of(game, unit_id)) is None:
        return game.any_unit(unit_id)
    return detached(game, host, next(model for model in host.guests if model.home == unit_id))


def host_of(game: Game, character: UnitId) -> Unit | None:
    hosts = (unit for unit in game.units() for model in unit.guests if model.home == character)
    return None if game.any_unit(character).is_on_table else next(hosts, None)


def put_down(game: Game, unit: Unit) -> Unit:
    """Stand a unit on the table as given. A character leaves whatever unit he was in."""
    if (host := host_of(game, unit.id)) is not None:
        game.change(host.id, models=tuple(model for model in host.models if model.home != unit.id))
    return game.change(
        unit.id,
        models=unit.models,
        pose=unit.pose,
        files=unit.files,
        platform=unit.platform,
        whereabouts=Whereabouts.TABLE,
    )


def join(game: Game, character: Unit, host: UnitId) -> Unit:
    put_down(game, character)
    game.change(character.id, models=(), statuses=(), platform=None, whereabouts=Whereabouts.JOINED)
    return game.change(host, models=with_character(game.unit(host), character).models)


def _shelters(unit: Unit, model: Model) -> bool:
    same_type = unit.troop.type is model.troop.type
    return same_type and not unit.is_character and len(unit.troopers) >= SHELTERING_TROOPERS


def _share_with_the_rider(harm: Harm, unit: Unit, count: int, hit: Hit, poisoned: int) -> None:
    (rider,) = unit.characters
    his, his_poisoned = (
        harm.game.successes(n, STRIKES_THE_RIDER, "rider") for n in (count, poisoned)
    )
    harm.hit(None, count - his, hit, poisoned - his_poisoned)
    harm.hit(rider, his, hit, his_poisoned)


def exposed_characters(unit: Unit) -> list[Model]:
    return [m for m in guests(unit) if not (_shelters(unit, m) or is_out_of_the_press(m))]


def share_hits(harm: Harm, unit: Unit, count: int, hit: Hit, poisoned: int = 0) -> None:
    """Hits fall on the troopers, and are shared evenly with characters whom they cannot shelter."""
    if unit.is_ridden:
        _share_with_the_rider(harm, unit, count, hit, poisoned)
        return
    exposed = exposed_characters(unit)
    each = count // (len(unit.troopers) + len(exposed))
    harm.hit(None, count - each * len(exposed), hit, poisoned)
    for model in exposed:
        harm.hit(model, each, hit)


def look_out_sir(game: Game, unit: Unit, model: Model) -> Model | None:
    """Who takes a template or cannon hit that is meant for this model. None is a trooper."""
    if model.is_character and _shelters(unit, model):
        return None if game.successes(1, LOOK_OUT_SIR, "Look Out Sir") else model
    return model


def guard_of(game: Game, unit: Unit) -> Unit | None:
    """The troops who look out for a lone character."""
    friends = game.friends(unit) if unit.is_character else ()
    near = (friend for friend in friends if friend.outline.is_within(NEARBY, unit.outline))
    return next((friend for friend in near if _shelters(friend, unit.models[0])), None)


def look_out_nearby(game: Game, unit: Unit, count: int, hit: Hit, by: Unit) -> int:
    """A lone character passes shooting hits to troops nearby. Returns those that he keeps."""
    if not count or (guard := guard_of(game, unit)) is None:
        return count
    passed = game.successes(count, LOOK_OUT_NEARBY, "Look Out Sir")
    game.then(take_his_hits, guard.id, unit.id, by.id, passed, count, hit)
    return count - passed


@characters.step
async def take_his_hits(
    game: Game, guard_id: UnitId, ward: UnitId, by: UnitId, passed: int, count: int, hit: Hit
) -> None:
    """A step of its own, so that the shot's entry comes first and keeps the dice that hit."""
    guard = game.unit(guard_id)
    harm = Harm(game, guard, game.any_unit(by))
    harm.hit(None, passed, hit)
    meant = f"{passed} of {counted(count, 'hit')} meant for {game.any_unit(ward).name}"
    harm.report("regiments.look-out-sir", f"{guard.does('take')} {meant}: {harm.toll}")
