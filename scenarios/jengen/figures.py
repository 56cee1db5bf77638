"""What a playtest reports about the crossing."""

from engine.api import Figures, Game, Module

from .gunnery import RaftSunk
from .river import attacker, is_afloat, word_for
from .shore import ChargedFromTheRiver

figures = Module("crossing_figures")

DROWNINGS = (
    "jengen.sinking",
    "jengen.character-swims",
    "jengen.drown",
    "jengen.flee-into-river",
    "jengen.held-shore",
)


@figures.adjusts(Figures)
def count_the_cost(game: Game, told: Figures) -> Figures:
    army = game.units(attacker(game))
    afloat = sum(len(unit.models) for unit in army if is_afloat(unit))
    return told.adding(
        {
            f"{word_for(game, 'rafts').capitalize()} sunk": told.count(RaftSunk),
            "Models drowned": told.lost_to(*DROWNINGS),
            "Models swept downstream": told.lost_to("jengen.lost"),
            "Charges from the river": told.count(ChargedFromTheRiver),
            "Attackers ashore at the end": sum(len(unit.models) for unit in army) - afloat,
            "Attackers afloat at the end": afloat,
        }
    )
