"""Scenes under the 7th edition, in which every die that is rolled must be given."""

from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.table.terrain import Feature
from tests.rules.magic.coven import Coven

MOVEMENT = ("charges", "compulsory", "chargers", "moves")
MISS = 1


class Seventh(Coven):
    def __init__(self, *features):
        super().__init__(features=features, modules=SEVENTH_EDITION)

    def charge(self, unit, target, reaction="hold", *, declaring=(), reacting=()):
        """Declare the only charge that there is. It then moves with no further question."""
        self.order("charge", unit, target, dice=declaring)
        if self.offer(reaction) is not None:
            self.order(reaction, dice=reacting)

    def preview(self, key, unit, value):
        return self.offer(key, unit).ask.preview(value)


def band(kind, south, north):
    """A strip of terrain from west to east, across the middle of the table."""
    return Feature(kind=kind, at=(30, (south + north) / 2), size=(20, north - south))
