"""What each army has lost."""

from collections import Counter
from typing import NamedTuple

from engine.core.battles import Survivors
from engine.core.game import Game
from engine.core.units import SideId, Unit, Whereabouts
from engine.reports.kinds import in_kinds, kind_name


class Tally(NamedTuple):
    """One unit, all the loose models of one kind, or all the units of a kind raised in play."""

    name: str
    models: int
    standing: int
    """On the table or in reserve, unless the scenario knows better."""
    away: int
    """Gone from the game with their models unharmed."""
    points_lost: float

    @property
    def lost(self) -> int:
        return max(0, self.models - self.standing - self.away)


def tallies_of(game: Game, side: SideId) -> list[Tally]:
    mustered = [game.setup.muster(u) for u, (own, _) in game.setup.entries.items() if own == side]
    # A model counts with the unit that it began the game in, wherever it has been posted since.
    first_homes = {model.id: unit.id for unit in mustered for model in unit.models}
    present = (*game.units(side), *game.units(side, Whereabouts.RESERVE))
    survivors = game.adjusted(Survivors(side, tuple(m for u in present for m in u.models))).models
    counted = {model.id for model in survivors}
    gone = (m for u in game.units(side, Whereabouts.GONE) for m in u.models if m.id not in counted)
    standing, away = (
        Counter(first_homes.get(model.id, model.home) for model in models)
        for models in (survivors, gone)
    )
    kinds = [(kind_name(kind), kind) for kind in in_kinds(mustered)]
    return [
        Tally(
            name,
            sum(unit.size for unit in kind),
            sum(standing[unit.id] for unit in kind),
            sum(away[unit.id] for unit in kind),
            sum(u.points * max(0, 1 - (standing[u.id] + away[u.id]) / u.size) for u in kind),
        )
        for name, kind in (*kinds, *_raised(game, side))
    ]


def _raised(game: Game, side: SideId) -> list[tuple[str, list[Unit]]]:
    """The units that have come out of an army's pool, by the pool's name for them."""
    units = [
        u for u in game.state.units.values() if u.side == side and u.id not in game.setup.entries
    ]
    pool = (entry for army in game.setup.armies.values() for entry in army.pool)
    kinds: dict[str, list[Unit]] = {}
    for entry in pool:
        kinds.setdefault(entry.name, []).extend(unit for unit in units if unit.troop is entry.troop)
    return [(name, kind) for name, kind in kinds.items() if kind]
