"""The table that a wave is rolled on, and the Daemons that each of its results may bring."""

from typing import NamedTuple

from engine.api import D6, Category, Dice, Entry, Game, Troop, TroopType

from .books import horde, this_round

INFANTRY, FAST, ELITE = "infantry", "Fast Attack", "Elite"
LIGHT_HQ, HEAVY_HQ = "light HQ", "heavy HQ"
KINDS = (INFANTRY, FAST, ELITE, LIGHT_HQ, HEAVY_HQ)

TABLE = {
    "Hordes": {face: (f"D6+{face}", INFANTRY) for face in range(1, 7)},
    "Nightmares": {
        1: ("D3", FAST),
        2: ("D6", FAST),
        3: ("1", ELITE),
        4: ("D3", ELITE),
        5: ("1", LIGHT_HQ),
        6: ("1", HEAVY_HQ),
    },
}
USUAL_ROLLS = {"Hordes": 6, "Nightmares": 2}
FINAL_ROLLS = {4: {"Hordes": 8, "Nightmares": 3}, 5: {"Hordes": 8, "Nightmares": 2}}
"""By the number of the last round. A sixth has the usual rolls."""


class Slot(NamedTuple):
    """One unit of a wave, before the player has said which Daemons it is made of."""

    title: str
    kind: str
    rolled: int
    models: int
    """What the roll comes to at the side's size."""
    dice: tuple[int, ...] = ()


WARLORD = Slot("Warlord", HEAVY_HQ, 1, 1)


def kind_of(troop: Troop) -> str:
    if troop.category is Category.HQ:
        return HEAVY_HQ if troop.type is TroopType.MONSTER else LIGHT_HQ
    kinds = {Category.TROOPS: INFANTRY, Category.FAST_ATTACK: FAST, Category.ELITES: ELITE}
    return kinds.get(troop.category, "")


def pool_of(game: Game, kind: str) -> dict[str, Entry]:
    pool = game.setup.armies[horde(game)].pool
    return {entry.name: entry for entry in pool if kind_of(entry.troop) == kind}


def roll_slot(game: Game, column: str, number: int) -> Slot:
    face = game.roll(D6, column)
    size, kind = TABLE[column][face]
    dice = Dice.parse(size)
    faces = game.roll_faces(dice, "models")
    rolled = dice.total(faces)
    models = game.setup.at_size(horde(game), rolled)
    detail = "" if models == rolled else f"{rolled} before the size option"
    game.record("eidolan.wave", f"{column}: {models} {kind}", about=horde(game), detail=detail)
    return Slot(f"{column} {number}", kind, rolled, models, (face, *faces))


def roll_wave(game: Game) -> list[Slot]:
    now, rolls = this_round(game), USUAL_ROLLS
    if now.is_last and now.number in FINAL_ROLLS:
        rolls = FINAL_ROLLS[now.number]
        counts = " and ".join(f"{times} rolls on {column}" for column, times in rolls.items())
        game.record("eidolan.final-wave", f"The last wave has {counts}", about=horde(game))
    slots = [roll_slot(game, column, n + 1) for column in rolls for n in range(rolls[column])]
    if now.is_last:
        game.record("eidolan.warlord", "The Daemon warlord takes the field", about=horde(game))
        slots.append(WARLORD)
    return slots
