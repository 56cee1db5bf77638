"""Who wins a round of combat, and who is steadfast in defeat."""

from collections.abc import Mapping, Sequence

from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.rules.regiments.engagement import contacts
from engine.rules.regiments.queries import CombatScore, Footing
from engine.rules.regiments.status import Charged
from engine.rules.regiments.troop_types import DRILL
from engine.table.formations import Arc

MOST_RANK_BONUS = 3
RANKS_TO_DISRUPT = 2
FLANK_BONUS, REAR_BONUS = 1, 2


def full_ranks(unit: Unit, width: int) -> int:
    """Those of at least this many models, counting the first."""
    whole, last = divmod(len(unit.models), unit.block.files)
    return whole + (last >= width) if unit.block.files >= width else 0


def footing_of(game: Game, unit: Unit) -> Footing:
    width = DRILL[unit.troop.type].full_rank
    return game.adjusted(Footing(unit, 0 if width is None else full_ranks(unit, width)))


def outflankers(game: Game, unit: Unit) -> list[Unit]:
    """The enemies in its flanks and rear."""
    return [game.unit(contact.enemy) for contact in contacts(unit) if contact.side is not Arc.FRONT]


def is_disrupted(game: Game, unit: Unit) -> bool:
    return any(footing_of(game, foe).ranks >= RANKS_TO_DISRUPT for foe in outflankers(game, unit))


def bonus_for_depth(game: Game, unit: Unit) -> int:
    """What its ranks score if no enemy cancels them."""
    footing = footing_of(game, unit)
    return min(max(footing.ranks - 1, 0), MOST_RANK_BONUS) if footing.scores_ranks else 0


def rank_bonus(game: Game, unit: Unit) -> int:
    return 0 if is_disrupted(game, unit) else bonus_for_depth(game, unit)


def combat_score(
    game: Game,
    units: Sequence[Unit],
    enemies: Sequence[Unit],
    wounds: int,
    charges: Mapping[UnitId, Charged],
) -> dict[str, int]:
    """What one side scores, and for what. Ruling: a side scores each kind of bonus once."""
    ours = [charges[unit.id] for unit in units if unit.id in charges]
    struck = [contact.side for enemy in enemies for contact in contacts(enemy)]
    score = {
        "wounds": wounds,
        "charge": bool(ours),
        "downhill": any(charged.downhill for charged in ours),
        "ranks": max((rank_bonus(game, unit) for unit in units), default=0),
        "standard": any(unit.includes(Role.STANDARD) for unit in units),
        "battle standard": any(unit.includes(Role.BATTLE_STANDARD) for unit in units),
        "flank": FLANK_BONUS * any(side.is_flank for side in struck),
        "rear": REAR_BONUS * (Arc.REAR in struck),
    }
    sources = game.adjusted(CombatScore(units[0].side, units, enemies, score)).sources
    return {source: int(points) for source, points in sources.items() if points}


def is_steadfast(game: Game, unit: Unit, enemies: Sequence[Unit]) -> bool:
    footing = footing_of(game, unit)
    deeper = all(footing.ranks > footing_of(game, enemy).ranks for enemy in enemies)
    return footing.stubborn or (footing.may_be_steadfast and deeper)
