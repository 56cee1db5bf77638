"""Who can strike whom in a combat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.records import Query
from engine.core.units import Model, Stand, Unit, UnitId
from engine.rules.regiments.duels import Duelling, is_out_of_the_press
from engine.rules.regiments.engagement import contacts, side_facing
from engine.rules.regiments.queries import Reach, Support
from engine.rules.regiments.status import Charged
from engine.rules.regiments.troop_types import DRILL
from engine.table.formations import Arc
from engine.table.geometry import TOUCH, Inches, Pose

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


def _span(edge: Pose, stand: Stand) -> tuple[Inches, Inches]:
    along = [edge.local(corner).x for corner in stand.base.corners]
    return min(along), max(along)


def _apart(one: tuple[Inches, Inches], other: tuple[Inches, Inches]) -> Inches:
    return max(0.0, one[0] - other[1], other[0] - one[1])


def _outermost(unit: Unit, side: Arc) -> list[Stand]:
    """The models along one side. Those behind a short last rank count as reaching its edge."""
    if unit.is_ridden:
        return unit.stands
    rows: dict[int, list[Stand]] = {}
    for stand in unit.stands:
        rows.setdefault(stand.slot.rank if side.is_flank else stand.slot.file, []).append(stand)
    pick = min if side in (Arc.FRONT, Arc.LEFT) else max
    return [pick(row, key=lambda stand: stand.slot) for row in rows.values()]


def _touching(unit: Unit, side: Arc, enemy: Unit) -> Iterator[tuple[Stand, tuple[Model, ...]]]:
    """Each model that touches the enemy, and the enemy models that it touches.

    While casualties have left a gap, the nearest models count as touching.
    """
    edge, _ = unit.block.edge(side)
    ours = [(stand, _span(edge, stand)) for stand in _outermost(unit, side)]
    theirs = [
        (stand.model, _span(edge, stand)) for stand in _outermost(enemy, side_facing(enemy, unit))
    ]
    reach = TOUCH + min(_apart(own, other) for _, own in ours for _, other in theirs)
    for stand, own in ours:
        if touched := tuple(model for model, other in theirs if _apart(own, other) <= reach):
            yield stand, touched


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
    busy = list(filter(is_out_of_the_press, unit.models))

    def enlist(model: Model, enemy: Unit, victim: Model, side: Arc, supporting: bool) -> None:
        group = groups.setdefault((model.home, victim.home), Fighters(model, enemy, victim, side))
        group.supporting += supporting
        group.in_contact += not supporting
        group.with_champion |= model.role is Role.CHAMPION and not supporting
        busy.append(model)

    places = {stand.slot: stand.model for stand in unit.stands}
    fronts = []
    for contact in sorted(contacts(unit), key=lambda contact: contact.side is not Arc.FRONT):
        enemy = game.unit(contact.enemy)
        support, joined_in = _support(game, unit, enemy), 0
        for stand, touched in _in_contact(game, unit, contact.side, enemy):
            victim = min(touched, key=lambda m: (m.home not in single_out, m.is_character))
            if stand.model not in busy and joined_in != support.most_models:
                enlist(stand.model, enemy, victim, contact.side, supporting=False)
                joined_in += 1
            if contact.side is Arc.FRONT and stand.model in busy:
                fronts.append((stand.slot, enemy, victim, support))
    for slot, enemy, victim, support in fronts:
        for rank in range(1, support.ranks + 1):
            behind = places.get(slot._replace(rank=rank))
            against = sum(
                g.in_contact + g.supporting for g in groups.values() if g.enemy.id == enemy.id
            )
            if behind is not None and behind not in busy and against != support.most_models:
                enlist(behind, enemy, victim, Arc.FRONT, supporting=True)
    everyone = (*groups.values(), *_duellists(game, unit))
    return list(game.adjusted(Combatants(unit, everyone)).fighters)
