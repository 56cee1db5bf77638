"""Names for the garrison, made from syllables."""

from engine.api import Game, Troop

from .books import men

OPENINGS = (
    "Al Bar Bel Cor Dav Dre El Fen Gar Hal Is Jor Kel Lom "
    "Mar Nov Or Pel Quin Ros Sev Tal Ul Var Wen Yar Zan"
)
ENDINGS = "ach an ax den dry ek ell ez ic in ko lo man na ock os ov rick son th ux wick"
RANKS = {
    "Company Commander": "Capt.",
    "Platoon Commander": "Lt",
    "Commissar": "Commissar",
    "Sergeant": "Sgt",
    "Veteran": "Cpl",
    "Psyker": "Adept",
    "Enginseer": "Enginseer",
    "Team": "Gunner",
    "Ogryn": "Big",
    "Ratling": "Marksman",
}
"""The first of these words that a troop's name holds gives his rank."""
SURNAMES = [opening + ending for opening in OPENINGS.split() for ending in ENDINGS.split()]


def name_for(game: Game, troop: Troop) -> str:
    """His rank, and a surname that nobody on the roster has."""
    rank = next((rank for word, rank in RANKS.items() if word in troop.name), "Pte")
    taken = {soldier.model.title.split()[-1] for soldier in men(game)}
    return f"{rank} {game.draw_lot([name for name in SURNAMES if name not in taken] or SURNAMES)}"
