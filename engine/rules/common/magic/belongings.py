"""Which magic items a model carries, and which it has used up."""

from engine.armies.magic import MagicItem
from engine.armies.troops import Troop
from engine.core.game import Game
from engine.core.units import Model, UnitId
from engine.rules.common.magic.status import UsedUp


def item_of(troop: Troop, item_id: str) -> MagicItem | None:
    return next((item for item in troop.items if item.id == item_id), None) if troop.items else None


def is_used_up(game: Game, model: Model, item_id: str) -> bool:
    return (model.home, item_id) in (game.recall(UsedUp) or UsedUp()).items


def unused_item(game: Game, model: Model, item_id: str) -> MagicItem | None:
    return None if is_used_up(game, model, item_id) else item_of(model.troop, item_id)


def use_up(game: Game, wizard_id: UnitId, item_id: str) -> None:
    game.remember(UsedUp((*(game.recall(UsedUp) or UsedUp()).items, (wizard_id, item_id))))
