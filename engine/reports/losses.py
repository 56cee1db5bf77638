"""What each army has lost."""

from collections import Counter
from typing import NamedTuple

from engine.core.game import Game
from engine.core.units import SideId, Whereabouts
from engine.reports.kinds import in_kinds, kind_name


class Tally(NamedTuple):
    """One unit, or all the loose models of one kind."""

    name: str
    models: int
    standing: int
    """On the table or in reserve."""
    away: int
    """Gone from the game with their models unharmed."""
    points_lost: float

    @property
    def lost(self) -> int:
        return max(0, self.models - self.standing - self.away)


def tallies_of(game: Game, side: SideId) -> list[Tally]:
    homes = {place: Counter[str]() for place in Whereabouts}
    for unit in game.state.units.values():
        homes[unit.whereabouts].update(model.home for model in unit.models)
    standing, away = homes[Whereabouts.TABLE] + homes[Whereabouts.RESERVE], homes[Whereabouts.GONE]
    mustered = (game.setup.muster(u) for u, (own, _) in game.setup.entries.items() if own == side)
    return [
        Tally(
            kind_name(kind),
            sum(unit.size for unit in kind),
            sum(standing[unit.id] for unit in kind),
            sum(away[unit.id] for unit in kind),
            sum(u.points * max(0, 1 - (standing[u.id] + away[u.id]) / u.size) for u in kind),
        )
        for kind in in_kinds(mustered)
    ]
