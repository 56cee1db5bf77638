"""Scenes for tests of squads: each model on a round base, placed by its centre.

platoon = Platoon()
guard = platoon.squad("south", "Guardsman", line((20, 10), 5))
foes = platoon.squad("north", "Daemonette", line((20, 30), 5))
platoon.begin("shooting")
platoon.order("shoot", guard, foes, dice=[6, 1, 1, 1, 1, 6, 1])
assert len(platoon.unit(foes).models) == 4

Every die that is rolled must be given, unless `counts_dice` is set to False.
"""

from dataclasses import replace

from engine.armies.datasheets import Datasheet
from engine.armies.lists import Army
from engine.armies.squad_catalogue import Models, Squad, SquadArmyFile, build_squads
from engine.core.decisions import Answer
from engine.core.units import Placement, Whereabouts
from engine.rules.squads.footwork import standing_at
from engine.rules.squads.powers import Knows
from engine.storage.armies import load_army, squad_catalogue
from engine.table.geometry import Point
from engine.table.terrain import Feature
from tests.field import Field


def line(first, count, step=(1.5, 0)):
    """The centres of models in a row."""
    return [(first[0] + index * step[0], first[1] + index * step[1]) for index in range(count)]


def block(first, count, files=5, step=1.4):
    """The centres of models in rows, from the south-west corner."""
    return [(first[0] + n % files * step, first[1] + n // files * step) for n in range(count)]


def patch(kind, at, size):
    """A rectangle of terrain."""
    return Feature(kind=kind, at=at, size=size)


def model(troop, *options, rules=(), **profile):
    """One kind of model: its options as in an army file, further rules, and changed values.

    The values are those of its profile, or of its datasheet, such as `save` and `weapons`.
    """
    return troop, options, tuple(rules), profile


class Platoon(Field):
    """An open table with these features, or a scenario's table and scripts, by its id or folder."""

    counts_dice = True

    def __init__(self, scenario=None, *, features=(), modules=(), **options):
        super().__init__(scenario, rules="squads", features=features, modules=modules, **options)

    def squad(self, side, kinds, spots, *, name=None, facing=None, status=(), powers=()):
        """Add a unit with a model on each spot. `kinds` is a troop's name or a `model` for them
        all, or a list with one for each spot, in which the commonest kind comes last.
        """
        kinds = kinds if isinstance(kinds, list) else [kinds] * len(spots)
        kinds = [model(kind) if isinstance(kind, str) else kind for kind in kinds]
        distinct = [kind for index, kind in enumerate(kinds) if kind not in kinds[:index]]
        assert kinds == sorted(kinds, key=distinct.index), "list alike models together"
        entries = [self._entry(kind, kinds.count(kind)) for kind in distinct]
        others = ({"troop": entry.troop, "models": entry.models} for entry in entries[:-1])
        fields = dict(entries[-1]) | {"name": name or kinds[-1][0], "others": tuple(others)}
        entry = type(entries[-1])(**fields)
        self._entries[side].append(entry)
        unit_id = [i for i, (_, e) in self._mustered().entries.items() if e is entry][-1]

        def set_down(game):
            unit = game.any_unit(unit_id)
            places = {
                m.id: Point(*map(float, at)) for m, at in zip(unit.models, spots, strict=True)
            }
            unit = standing_at(unit, places, facing)
            models = tuple(m.marked(Knows(tuple(powers))) if powers else m for m in unit.models)
            unit = replace(unit, models=models, statuses=tuple(status))
            game.enlist(replace(unit, whereabouts=Whereabouts.TABLE))

        self.stage(set_down)
        return unit_id

    def _entry(self, kind, count):
        troop, options, rules, profile = kind
        squad = Squad(name=troop, models=(Models(troop=troop, count=count, options=options),))
        file = SquadArmyFile(format=1, rules="squads", name=troop, unit=(squad,))
        catalogue = squad_catalogue()
        (entry,) = build_squads(file, catalogue.troops, catalogue.weapons).units
        usual = entry.troop
        sheet = {name: value for name, value in profile.items() if name in Datasheet.model_fields}
        changed = replace(
            usual,
            profile=usual.profile._replace(**{n: v for n, v in profile.items() if n not in sheet}),
            datasheet=usual.datasheet.model_copy(update=sheet),
            rules=(*rules, *usual.rules),
        )
        return entry.model_copy(update={"troop": changed})

    def _mustered(self):
        """The second side has the shipped Daemons as its pool."""
        setup = super()._mustered()
        side = list(setup.armies)[1]
        pool = load_army("daemon-legions").pool
        setup.armies[side] = Army.model_construct(**dict(setup.armies[side]) | {"pool": pool})
        return setup

    def answer(self, answer, dice=()):
        super().answer(answer, dice)
        if self.counts_dice:
            assert self.match.state.dice.position == 0, f"too few dice for: {self.texts()[-3:]}"

    def shifted(self, unit, east, north, model=None):
        """The placement that drags a squad, or its model with this index, so far."""
        unit = self.unit(unit)
        pose = unit.pose._replace(x=unit.pose.x + east, y=unit.pose.y + north)
        return Placement(pose, unit.files, None if model is None else unit.models[model].id)

    def drag(self, unit, east, north, *, key="move", model=None, dice=()):
        self.order(key, unit, self.shifted(unit, east, north, model), dice=dice)

    def shoot(self, unit, target, dice=(), key="shoot"):
        """Fire, with a target that stays on its feet if it is asked."""
        self.match.force_dice(dice)
        self.match.answer(Answer(key, unit, target))
        while self.decision.rule == "squads.go-to-ground":
            self.match.answer(self.decision.default)
        cup = self.match.state.dice
        assert not cup.forced, f"unused dice after: {self.rolls()}"
        assert not (self.counts_dice and cup.position), f"too few dice for: {self.rolls()}"

    def rolls(self):
        """What each handful of dice in the log was rolled for, such as "hit 4+"."""
        return [roll.label for entry in self.match.log for roll in entry.rolls]

    def wounds(self, unit):
        """What each of its models has left."""
        return [model.wounds for model in self.unit(unit).models]

    def centres(self, unit):
        return [model.at for model in self.unit(unit).models]

    def told(self, rule):
        return [entry.text for entry in self.entries(rule)]
