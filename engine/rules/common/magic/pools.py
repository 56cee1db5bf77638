"""The dice that are left in a Magic phase, and who may still use them."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.units import SideId
from engine.rules.common.magic.status import Pools
from engine.rules.common.magic.wizards import Wizard


def pools_of(game: Game) -> Pools:
    return game.recall(Pools) or Pools()


def dice_for(game: Game, side: SideId, wizard: Wizard | None) -> int:
    """The side whose turn it is uses power dice, also to dispel."""
    pools = pools_of(game)
    if side != game.state.side:
        return pools.dispel
    return pools.power + (0 if wizard is None else pools.own.get(wizard.id, 0))


def spend(game: Game, side: SideId, wizard: Wizard | None, dice: int) -> None:
    """A wizard's own dice go first."""
    pools = pools_of(game)
    if side != game.state.side:
        game.remember(replace(pools, dispel=pools.dispel - dice))
        return
    if wizard is not None and (own := min(pools.own.get(wizard.id, 0), dice)):
        pools = replace(pools, own={**pools.own, wizard.id: pools.own[wizard.id] - own})
        dice -= own
    game.remember(replace(pools, power=max(pools.power - dice, 0)))


def add_power(game: Game, dice: int) -> int:
    """Returns how many there was room for."""
    pools = pools_of(game)
    added = dice if pools.most is None else min(dice, pools.most - pools.power)
    game.remember(replace(pools, power=pools.power + added))
    return added


def exhaust(game: Game, wizard: Wizard) -> None:
    game.remember(replace(pools_of(game), spent=(*pools_of(game).spent, wizard.id)))
