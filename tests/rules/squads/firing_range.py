"""One unit facing another across open ground, for tests of shooting."""

from engine.armies.datasheets import NO_VALUE, Weapon
from tests.platoon import Platoon, line, model

FAR_AWAY = [(68, 44)]


def dummy(troop="Guardsman", *rules, **values):
    """A target that never checks morale and, unless it is given one, has no save."""
    return model(troop, rules=("Fearless", *rules), **{"save": NO_VALUE} | values)


def gun(*rules, **values):
    usual = {"name": "Gun", "kind": "assault", "range": 24, "strength": 3, "rules": rules}
    return Weapon(**usual | values)


def gunner(*guns, troop="Guardsman", rules=(), **values):
    return model(troop, rules=rules, weapons=guns or (gun(),), **values)


def column(first, count, step=1.5):
    return line(first, count, (0, step))


class FiringRange(Platoon):
    """The firers stand in a row from (20, 10). The targets stand one behind another, due north."""

    def __init__(self, firers=None, targets=None, *, away=16, count=3, status=(), **table):
        super().__init__(**table)
        firers = firers if isinstance(firers, list) else [firers or gunner()]
        count = len(targets) if isinstance(targets, list) else count
        self.firers = self.squad("south", firers, line((20, 10), len(firers)), name="Firers")
        spots = column((20, 10 + away), count, 1.7)
        self.targets = self.squad("north", targets or dummy(), spots, name="Targets", status=status)

    def fire(self, *dice):
        """Begin the Shooting phase and shoot. Returns what the dice were rolled for."""
        self.begin("shooting")
        self.shoot(self.firers, self.targets, dice)
        return self.rolls()

    @property
    def left(self):
        return len(self.unit(self.targets).models)

    @property
    def shot_refusal(self):
        return self.offer("shoot", self.firers).ask.check(self.targets)
