"""Scenes for tests of skirmishes: single models on round bases, placed by their centres.

patrol = Patrol()
red, blue = patrol.red((20, 10)), patrol.blue((20, 16))
patrol.begin("charges")
patrol.order("charge", red, blue)
assert patrol.gap(red, blue) == pytest.approx(0)

Every die that is rolled must be given, unless `counts_dice` is set to False.
"""

from dataclasses import replace

from engine.armies.catalogue import ArmyFile, Pick, build_army
from engine.core.asks import Party
from engine.core.units import Placement, Whereabouts
from engine.rules.skirmish.forces import as_force
from engine.rules.skirmish.ground import disc_of, gap, pose_at
from engine.rules.skirmish.status import Crews
from engine.storage.armies import armoury, listings
from engine.table.geometry import Point
from engine.table.terrain import Feature
from tests.field import Field

PLAIN = "Chaos Marauders"
"""Unarmoured infantry with the profile 4 4 3 3 3 1 4 1 7."""
PASS, FAIL = [1, 2], [6, 5]
"""A Leadership test."""
MM_PER_INCH = 25.4


def terrain(kind, at, size):
    return Feature(kind=kind, at=at, size=size)


def _equipment(names):
    found = {}
    for kind in ("melee", "missile"):
        for item in getattr(armoury(), kind):
            if item.name in names:
                found[kind] = item
    if worn := tuple(piece for piece in armoury().armour if piece.name in names):
        found["armour"] = worn
    return found


class Patrol(Field):
    """An open table with these features, or a scenario's table and scripts, by its id or folder."""

    counts_dice = True

    def __init__(self, scenario=None, *, features=(), modules=(), **options):
        super().__init__(scenario, rules="skirmish", features=features, modules=modules, **options)
        if scenario is None:
            self.setup = self.setup.model_copy(update={"options": self.setup.options | options})

    def model(self, side, troop, at=None, *, status=(), kit=(), rules=(), changes=None, **more):
        """Add one model with its centre `at` a point, or else in reserve.

        `more` holds values of the profile, such as `attacks`, and an army file's keys.
        """
        profile = listings()[troop].profile
        values = {key: more.pop(key) for key in profile._fields if key in more}
        (entry,) = self._force(side, troop, **more)
        usual = {
            "profile": entry.troop.profile._replace(**values),
            "rules": (*entry.troop.rules, *rules),
        }
        changed = replace(entry.troop, **usual | _equipment(kit) | (changes or {}))
        return self._enlist(side, entry.model_copy(update={"troop": changed}), at, status)

    def red(self, at, name="Red", **more):
        """A plain model of the south's, on a base exactly an inch across."""
        return self._plain("south", at, name, **more)

    def blue(self, at, name="Blue", **more):
        """The same, of the north's."""
        return self._plain("north", at, name, **more)

    def machine(self, side, troop, at, **pick):
        """Add a machine, with its crew in a row south of it. Returns its id, then theirs."""
        machine, *crew = self._force(side, troop, **pick)
        ids = [self._enlist(side, machine, at, ())]
        for index, entry in enumerate(crew):
            post = (at[0] + index - 1, at[1] - 2)
            ids.append(self._enlist(side, entry, post, [Crews(ids[0])]))
        return ids

    def _plain(self, side, at, name, changes=None, **more):
        plain = {"base_mm": (MM_PER_INCH, MM_PER_INCH), "rules": tuple(more.pop("rules", ()))}
        return self.model(side, PLAIN, at, name=name, changes=plain | (changes or {}), **more)

    def _force(self, side, troop, **pick):
        file = ArmyFile(format=1, name=side, unit=(Pick(troop=troop, **pick),))
        return as_force(build_army(file, listings(), armoury())).units

    def _enlist(self, side, entry, at, statuses):
        self._entries[side].append(entry)
        unit_id = [i for i, (_, e) in self._mustered().entries.items() if e is entry][-1]

        def set_down(game):
            if at is not None:
                pose = pose_at(game.any_unit(unit_id), Point(*map(float, at)))
                game.change(unit_id, pose=pose, whereabouts=Whereabouts.TABLE)
            for status in statuses:
                game.mark(unit_id, status)

        self.stage(set_down)
        return unit_id

    def pickets(self):
        """Two far-off models who can always shoot, so that a shooting phase waits for orders."""
        self.red((70, 2), "Picket", kit=["short bow"])
        self.blue((70, 8), "Straggler")

    def lose(self, *units):
        """Have these models out of action before play begins."""
        for unit in units:
            self.stage(lambda game, u=unit: game.change(u, models=(), whereabouts=Whereabouts.GONE))

    def answer(self, answer, dice=()):
        super().answer(answer, dice)
        if self.counts_dice:
            assert self.match.state.dice.position == 0, f"too few dice for: {self.texts()[-3:]}"

    def spot(self, unit, centre):
        """The placement that stands a model on a point."""
        return Placement(pose_at(self.unit(unit), Point(*map(float, centre))), 1)

    def move(self, unit, to, *, dice=()):
        self.order("move", unit, self.spot(unit, to), dice=dice)

    def move_refusal(self, unit, to):
        return self.refusal("move", unit, self.spot(unit, to))

    def move_group(self, units, to, *, dice=()):
        """Drag several models, so that the first of them makes for a point."""
        self.order("move-group", None, Party(tuple(units), Point(*map(float, to))), dice=dice)

    def centre(self, unit):
        return disc_of(self.unit(unit)).centre

    def gap(self, one, other):
        return gap(self.unit(one), self.unit(other))

    def is_gone(self, unit):
        return self.unit(unit).whereabouts is Whereabouts.GONE

    def told(self, rule):
        return [entry.text for entry in self.entries(rule)]

    def working(self, rule):
        return [entry.detail for entry in self.entries(rule)]

    def play_until(self, side, phase):
        """Take the defaults until that side is next asked something in that phase."""
        self.go_on()
        while self.is_paused or (self.game.state.side, self.game.state.phase) != (side, phase):
            self.go_on()
