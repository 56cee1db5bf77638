"""Scenes for fights and powers, with no more dice than the rule under test needs."""

from engine.rules.squads.joining import join
from engine.rules.squads.perils import dice_left
from engine.table.terrain import Feature
from tests.platoon import Platoon, model

BASE = 25 / 25.4
"""The width of an infantry base."""
SOUTH = (20, 20)
NORTH = (20, 20 + BASE)
"""Infantry on these two spots touch."""
KILL, MISS = [6, 6, 1], [1]
"""To hit, to wound and to save, for one attack."""
SANDBAGS = Feature(kind="defence line", at=(20, 22), size=(12, 0.4))
WOOD = Feature(kind="wood", at=(20, 22), size=(12, 2))


def trooper(*options, rules=(), troop="Guardsman", **profile):
    """He has no eye for a gun, so he fires no Overwatch."""
    return model(troop, *options, rules=rules, **{"ballistic_skill": 0} | profile)


def dummy(*options, rules=(), troop="Guardsman", **profile):
    """He strikes no blows either."""
    return trooper(*options, rules=rules, troop=troop, **{"attacks": 0} | profile)


def north_of(spot, gap, width=BASE):
    """Where a base of this width stands so far from an infantry base."""
    return spot[0], spot[1] + gap + (BASE + width) / 2


class Brawl(Platoon):
    def pair(self, south, north, gap=0, width=BASE):
        """One model of each side, named South and North."""
        return (
            self.squad("south", south, [SOUTH], name="South"),
            self.squad("north", north, [north_of(SOUTH, gap, width)], name="North"),
        )

    def attach(self, character, host):
        self.stage(lambda game: join(game, game.unit(character), game.unit(host)))

    def cast(self, unit, power, dice, target=None, *, then=()):
        """Throw these dice for a power such as "Force 1". `then` are the dice that follow."""
        if self.pool(self.unit(unit).side) == int(power.split()[-1]):
            self.order(power, unit, target, dice=[*dice, *then])
        else:
            self.order(power, unit, target)
            self.order("spend", None, len(dice), dice=[*dice, *then])

    def pool(self, side):
        return dice_left(self.game, side)

    def details(self, rule):
        return [entry.detail for entry in self.entries(rule)]

    def count(self, unit):
        return len(self.unit(unit).models)

    def wounds_lost(self, unit):
        return sum(model.wounds_lost for model in self.unit(unit).models)
