"""Who can strike whom in a combat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Model, Stand, Unit, UnitId
from engine.rules.regiments.duels import Duelling, is_out_of_the_press
from engine.rules.regiments.engagement import contacts, side_facing
from engine.rules.regiments.queries import Reach, Support
from engine.rules.regiments.status import Charged
from engine.rules.regiments.troop_types import DRILL
from engine.table.formations import Arc, Block, Slot
from engine.table.geometry import TOUCH, Inches, Pose
from engine.table.shapes import Shape

EXTRA_RANK = "Fight in Extra Rank"


@dataclass(slots=True)
class Fighters:
    """Models of one kind who all strike at the same enemy."""

    model: Model
    enemy: Unit
    victim: Model
    side: Arc
    """Their own side that faces it."""
    in_contact: int = 0
    supporting: int = 0
    with_champion: bool = False


class Combatants(Query):
    """All of a unit's models that would strike, if their turn came now."""

    unit: Unit
    fighters: tuple[Fighters, ...]


def _span(edge: Pose, base: Shape) -> tuple[Inches, Inches]:
    along = [edge.local(corner).x for corner in base.corners]
    return min(along), max(along)


def _apart(one: tuple[Inches, Inches], other: tuple[Inches, Inches]) -> Inches:
    return max(0.0, one[0] - other[1], other[0] - one[1])


def _outermost(block: Block, side: Arc) -> list[Slot]:
    """The places along one side. Those behind a short last rank count as reaching its edge."""
    rows: dict[int, list[Slot]] = {}
    for slot in block.slots:
        rows.setdefault(slot.rank if side.is_flank else slot.file, []).append(slot)
    return list(map(min if side in (Arc.FRONT, Arc.LEFT) else max, rows.values()))


@lru_cache(maxsize=256)
def _places_that_touch(
    block: Block, side: Arc, enemy: Block, enemy_side: Arc
) -> tuple[tuple[Slot, tuple[Slot, ...]], ...]:
    """While casualties have left a gap, the nearest count as touching."""
    edge, _ = block.edge(side)
    ours = {slot: _span(edge, block.base(slot)) for slot in _outermost(block, side)}
    theirs = {slot: _span(edge, enemy.base(slot)) for slot in _outermost(enemy, enemy_side)}
    reach = TOUCH + min(_apart(own, other) for own in ours.values() for other in theirs.values())
    return tuple(
        (slot, tuple(place for place, other in theirs.items() if _apart(own, other) <= reach))
        for slot, own in ours.items()
    )


def _by_place(unit: Unit) -> dict[Slot, list[Model]]:
    """A monster and its rider share one."""
    models: dict[Slot, list[Model]] = {}
    for model, slot in unit.places:
        models.setdefault(slot, []).append(model)
    return models


def _touching(unit: Unit, side: Arc, enemy: Unit) -> Iterator[tuple[Stand, tuple[Model, ...]]]:
    """Each model that touches the enemy, and the enemy models that it touches."""
    ours, theirs = _by_place(unit), _by_place(enemy)
    for slot, places in _places_that_touch(unit.block, side, enemy.block, side_facing(enemy, unit)):
        if touched := tuple(model for place in places for model in theirs[place]):
            for model in ours[slot]:
                yield Stand(model, slot, unit.block.base(slot)), touched


def _in_contact(
    game: Game, unit: Unit, side: Arc, enemy: Unit
) -> Iterator[tuple[Stand, list[Model]]]:
    """The same, as other rules have it, and with nobody's eye on a duellist."""
    reach = game.adjusted(Reach(unit, enemy, tuple(_touching(unit, side, enemy))))
    for stand, touched in reach.touching:
        if victims := [model for model in touched if not is_out_of_the_press(model)]:
            yield stand, victims


def _duellists(game: Game, unit: Unit) -> Iterator[Fighters]:
    """Ruling: two models in a challenge reach each other wherever in the combat they stand."""
    for model in unit.models:
        if (duel := model.status(Duelling)) is None:
            continue
        for enemy in game.enemies(unit):
            if (victim := enemy.model(duel.opponent)) is not None:
                leads = model.role is Role.CHAMPION
                yield Fighters(model, enemy, victim, Arc.FRONT, 1, with_champion=leads)


def _support(game: Game, unit: Unit, enemy: Unit) -> Support:
    drill, weapon = DRILL[unit.troop.type], unit.troop.melee
    horde = drill.full_rank is not None and unit.block.files >= 2 * drill.full_rank
    on_foot_with_spears = (
        weapon is not None and EXTRA_RANK in weapon.rules and not unit.troop.is_mounted
    )
    ranks = bool(drill.supporting_attacks) + horde + (on_foot_with_spears and not unit.has(Charged))
    return game.adjusted(Support(unit, enemy, ranks, usual=ranks))


def has_choice_of_victims(game: Game, unit: Unit) -> list[Model]:
    """The enemy characters whom some of a unit's models could strike in place of troopers."""
    found: dict[UnitId, Model] = {}
    for contact in contacts(unit):
        for stand, touched in _in_contact(game, unit, contact.side, game.unit(contact.enemy)):
            if len(touched) > 1 and not is_out_of_the_press(stand.model):
                found.update((model.home, model) for model in touched if model.is_character)
    return list(found.values())


def fighters_of(game: Game, unit: Unit, single_out: Sequence[UnitId] = ()) -> list[Fighters]:
    """Models strike the characters in `single_out` if they touch them, and otherwise troopers.

    Ruling: a model that touches two enemy units strikes the one to its front, and a champion
    cannot be singled out.
    """
    groups: dict[tuple[str, str], Fighters] = {}
    busy = {model.id for model in unit.models if is_out_of_the_press(model)}

    def enlist(model: Model, enemy: Unit, victim: Model, side: Arc, supporting: bool) -> None:
        group = groups.setdefault((model.home, victim.home), Fighters(model, enemy, victim, side))
        group.supporting += supporting
        group.in_contact += not supporting
        group.with_champion |= model.role is Role.CHAMPION and not supporting
        busy.add(model.id)

    places = {slot: model for model, slot in unit.places}
    fronts = []
    for contact in sorted(contacts(unit), key=lambda contact: contact.side is not Arc.FRONT):
        enemy = game.unit(contact.enemy)
        support, joined_in = _support(game, unit, enemy), 0
        for stand, touched in _in_contact(game, unit, contact.side, enemy):
            victim = min(touched, key=lambda m: (m.home not in single_out, m.is_character))
            if stand.model.id not in busy and joined_in != support.most_models:
                enlist(stand.model, enemy, victim, contact.side, supporting=False)
                joined_in += 1
            if contact.side is Arc.FRONT and stand.model.id in busy:
                fronts.append((stand.slot, enemy, victim, support))
    for slot, enemy, victim, support in fronts:
        for rank in range(1, support.ranks + 1):
            behind = places.get(slot._replace(rank=rank))
            against = sum(
                g.in_contact + g.supporting for g in groups.values() if g.enemy.id == enemy.id
            )
            if behind is not None and behind.id not in busy and against != support.most_models:
                enlist(behind, enemy, victim, Arc.FRONT, supporting=True)
    everyone = (*groups.values(), *_duellists(game, unit))
    return list(game.adjusted(Combatants(unit, everyone)).fighters)
