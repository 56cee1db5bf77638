"""The table that a wave is rolled on, and the Daemons that each of its results may bring."""

from typing import NamedTuple

from engine.api import D6, Category, Dice, Entry, Game, Troop, TroopType

from .books import horde, this_round

INFANTRY, FAST, ELITE = "infantry", "Fast Attack", "Elite"
LIGHT_HQ, HEAVY_HQ = "light HQ", "heavy HQ"
KINDS = (INFANTRY, FAST, ELITE, LIGHT_HQ, HEAVY_HQ)
STAND_INS = {
    INFANTRY: (FAST, ELITE, LIGHT_HQ, HEAVY_HQ),
    FAST: (ELITE, INFANTRY, LIGHT_HQ, HEAVY_HQ),
    ELITE: (FAST, INFANTRY, LIGHT_HQ, HEAVY_HQ),
    LIGHT_HQ: (ELITE, HEAVY_HQ, FAST, INFANTRY),
    HEAVY_HQ: (LIGHT_HQ, ELITE, FAST, INFANTRY),
}
"""What comes instead of a kind that the army lacks: the first of these that it has."""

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

    def filled_by(self, troop: Troop) -> "Slot":
        """A vehicle is always a unit of its own."""
        return self._replace(models=1, rolled=1) if troop.type is TroopType.VEHICLE else self


WARLORD = Slot("Warlord", HEAVY_HQ, 1, 1)


def kind_of(troop: Troop) -> str:
    if troop.category is Category.HQ:
        return HEAVY_HQ if troop.type is TroopType.MONSTER else LIGHT_HQ
    if troop.category is Category.FAST_ATTACK:
        return FAST
    is_infantry = troop.category is Category.TROOPS and troop.type is not TroopType.VEHICLE
    return INFANTRY if is_infantry else ELITE


def pool_of(game: Game, kind: str) -> dict[str, Entry]:
    """An ordinary army's units serve as its pool."""
    army = game.setup.armies[horde(game)]
    entries = (*army.units, *army.pool)
    kinds = {kind_of(entry.troop) for entry in entries}
    sent = next(each for each in (kind, *STAND_INS[kind]) if each in kinds)
    return {entry.name: entry for entry in entries if kind_of(entry.troop) == sent}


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
