"""What each type of troop is, and the special rules that come with it."""

from typing import NamedTuple

from engine.armies.troops import SPECIAL_CHARACTER, TroopType
from engine.core.modules import Module

troop_types = Module("troop_types")


class Drill(NamedTuple):
    full_rank: int | None
    """Models in a rank that counts. Twice as many make a horde."""
    supporting_attacks: int
    rules: tuple[str, ...] = ()


DRILL = {
    TroopType.INFANTRY: Drill(5, 1),
    TroopType.MONSTROUS_INFANTRY: Drill(3, 3, ("Stomp",)),
    TroopType.CAVALRY: Drill(5, 1, ("Swiftstride",)),
    TroopType.MONSTROUS_CAVALRY: Drill(3, 3, ("Swiftstride", "Stomp")),
    TroopType.WAR_BEAST: Drill(5, 1, ("Swiftstride",)),
    TroopType.MONSTROUS_BEAST: Drill(3, 3, ("Swiftstride", "Stomp")),
    TroopType.CHARIOT: Drill(None, 0, ("Swiftstride", "Impact Hits (D6)")),
    TroopType.MONSTER: Drill(None, 0, ("Thunderstomp",)),
    TroopType.WAR_MACHINE: Drill(None, 0),
}
for troop_type, drill in DRILL.items():
    troop_types.enforces(troop_type, implies=drill.rules)
troop_types.enforces(SPECIAL_CHARACTER)  # The army limits see to it.
