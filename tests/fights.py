"""Scenes for tests of shooting and combat, in which every die that is rolled must be given.

Reds are the south's and Blues the north's. Unless told otherwise, both are unarmoured infantry on
25 mm bases with the profile 4 4 3 3 3 1 4 1 7.
"""

from engine.core.units import Whereabouts
from engine.rules.regiments.characters import join
from engine.rules.regiments.engagement import engage
from engine.rules.regiments.status import Charged
from engine.storage.armies import armoury, listings
from engine.table.formations import Arc
from engine.table.geometry import Pose
from tests.field import Field

BASE = 25 / 25.4
PLAIN = "Chaos Marauders"
PASS, FAIL = [1, 2], [6, 5]
"""A Leadership test."""


def _equipment(names):
    found = {}
    for kind in ("melee", "missile", "artillery"):
        for item in getattr(armoury(), kind):
            if item.name in names:
                found[kind] = item
    if worn := tuple(piece for piece in armoury().armour if piece.name in names):
        found["armour"] = worn
    return found


class Fight(Field):
    def troops(self, side, name, models, *, troop=PLAIN, kit=(), rules=(), type=None, **more):
        """`more` holds values of the profile, such as `attacks`, and whatever `add` takes."""
        listing = listings()[troop]
        values = {key: more.pop(key) for key in listing.profile._fields if key in more}
        changes = {
            "profile": listing.profile._replace(**values),
            "rules": (*listing.rules, *rules),
            "type": type or listing.type,
            **_equipment(kit),
        }
        return self.add(side, troop, name=name, models=models, changes=changes, **more)

    def reds(self, models=5, name="Reds", **more):
        return self.troops("south", name, models, **more)

    def blues(self, models=5, name="Blues", at=(30, 20), **more):
        return self.troops("north", name, models, at=at, **more)

    def dummies(self, models=5, name="Blues", rules=(), **more):
        """Blues who never strike back, panic or break."""
        return self.blues(models, name, attacks=0, rules=("Unbreakable", *rules), **more)

    def hero(self, host, name="Hero", **more):
        """A character with two Wounds, light armour and Hold the Line, in a unit."""
        plain = {"weapon_skill": 4, "strength": 3, "toughness": 3, "initiative": 4, "attacks": 0}
        side = host.partition("/")[0]
        hero = self.troops(side, name, 1, **{"troop": "Captain of the Empire"} | plain | more)
        self.stage(lambda game: join(game, game.any_unit(hero), host))
        return hero

    def attack(self, unit, target, side=Arc.FRONT, *, charged=False, along=0):
        """Stand a unit in combat against one side of another, `along` bases from its middle."""

        def make_contact(game):
            edge, _ = game.unit(target).block.edge(side)
            pose = Pose(*edge.point(along * BASE, 0), (edge.facing + 180) % 360)
            game.change(unit, pose=pose, whereabouts=Whereabouts.TABLE)
            engage(game, unit, target, side)
            if charged:
                game.mark(unit, Charged())

        self.stage(make_contact)
        return unit

    def marked(self, unit, status):
        self.stage(lambda game: game.mark(unit, status))
        return unit

    def fight(self, *dice):
        self.begin("combat", dice=dice)

    def open_fire(self):
        """Begin a shooting phase, which archers in a far corner keep from ending by itself."""
        self.reds(1, "Picket", kit=["short bow"], at=(70, 3))
        self.dummies(1, "Straggler", at=(70, 8))
        self.begin("shooting")

    def answer(self, answer, dice=()):
        super().answer(answer, dice)
        assert self.match.state.dice.position == 0, f"too few dice for: {self.texts()[-3:]}"

    def left(self, unit):
        return len(self.unit(unit).models)

    def working(self, rule="regiments.melee-to-hit"):
        return [entry.detail for entry in self.entries(rule)]

    def told(self, rule):
        return [entry.text for entry in self.entries(rule)]
