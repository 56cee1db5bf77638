"""Sets a scene on a table, fixes the dice, and plays through the real decisions.

field = Field()
guns = field.add("south", "Handgunners", models=10, files=10, at=(20, 10))
foes = field.add("north", "Chaos Marauders", models=10, at=(20, 20))
field.begin("shooting")
field.order("shoot", guns, foes, dice=[6, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6])
assert len(field.unit(foes).models) == 9
"""

from dataclasses import replace

from engine.armies.catalogue import ArmyFile, Pick, build_army
from engine.armies.lists import Army
from engine.core.decisions import Answer, Decision, Offer
from engine.core.game import Game
from engine.core.match import Match, opening_state
from engine.core.modules import Module
from engine.core.rules import Rules
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.turns import next_turn, run_phase
from engine.core.units import Whereabouts
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import armoury, listings
from engine.storage.scenarios import find_scenario, load_rules, make_setup
from engine.table.geometry import Pose
from engine.table.terrain import Table

stage = Module("stage")
PAUSE = "test.pause"


@stage.step
async def pause(game: Game) -> None:
    """Rests before and after the phases under test, so that nothing runs unwatched."""
    offers = (Offer("go", "Go on"), Offer("wait", "Wait"))
    await game.ask(Decision(game.state.side, PAUSE, "Paused.", offers, Answer("go")))


def _plain_setup(rules, features):
    sides = {
        name: {"name": name.title(), "army": "", "colour": "#808080", "shade": shade, "facing": way}
        for name, shade, way in (("south", "light", 90), ("north", "dark", 270))
    }
    scenario = Scenario(
        format=1, id="field", title="Field", rules=rules, first="south", sides=sides
    )
    table = Table(width=72, depth=48, features=features)
    return Setup(scenario=scenario, table=table, options={"turns": 6}, armies={}, seed=1)


def _altered(entry, changes):
    return entry.model_copy(update={"troop": replace(entry.troop, **(changes or {}))})


class Field:
    """An open table with sides "south" and "north", or a shipped scenario's table and scripts."""

    def __init__(self, scenario=None, *, rules="regiments", features=(), modules=(), **options):
        if scenario is None:
            self.setup = _plain_setup(rules, features)
            self.rules = Rules(RULE_SETS[rules], (*modules, stage))
        else:
            folder = find_scenario(scenario)
            self.setup = make_setup(folder, 1, options)
            shipped = load_rules(folder, self.setup)
            self.rules = Rules(
                shipped.rule_set, (*shipped.modules, *modules, stage), shipped.support
            )
        self._entries = {side: [] for side in self.setup.scenario.sides}
        self._staging = []

    def add(self, side, troop, *, at=None, facing=None, changes=None, **pick):
        """Add a unit with the middle of its front edge `at` a point, or else in reserve.

        `pick` is as in an army file; `changes` alters the troop, such as its `rules`.
        """
        file = ArmyFile(format=1, name=side, unit=(Pick(troop=troop, **pick),))
        (entry,) = build_army(file, listings(), armoury()).units
        return self._enter(side, _altered(entry, changes), at, facing)

    def add_rider(self, side, troop, mount, *, at=None, changes=None, **pick):
        """Add a monster and, in reserve until he mounts it, its rider. Returns both."""
        file = ArmyFile(format=1, name=side, unit=(Pick(troop=troop, mount=mount, **pick),))
        monster, rider = build_army(file, listings(), armoury()).units
        return self._enter(side, monster, at), self._enter(side, _altered(rider, changes))

    def _enter(self, side, entry, at=None, facing=None):
        self._entries[side].append(entry)
        unit_id = [i for i, (_, e) in self._mustered().entries.items() if e is entry][-1]
        if at is not None:
            way = self.setup.scenario.sides[side].facing if facing is None else facing
            pose = Pose(float(at[0]), float(at[1]), float(way))
            self.stage(lambda game: game.change(unit_id, pose=pose, whereabouts=Whereabouts.TABLE))
        return unit_id

    def stage(self, change):
        """Change the table before play begins: `change` is called with the game."""
        self._staging.append(change)

    def _mustered(self):
        armies = {
            side: Army.model_construct(name=side, units=tuple(entries))
            for side, entries in self._entries.items()
        }
        fields = {name: getattr(self.setup, name) for name in Setup.model_fields}
        return Setup.model_construct(**{**fields, "armies": armies})

    def begin(self, *phases, side=None, turn=2, dice=()):
        """Play these phases of one side's turn, then pause. `go_on` runs into the next turn."""
        setup = self._mustered()
        game = Game(setup, self.rules, opening_state(setup))
        for change in self._staging:
            change(game)
        agenda = (pause.call(), *map(run_phase.call, phases), pause.call(), next_turn.call())
        side = side or setup.scenario.first
        self.match = Match(
            setup, self.rules, replace(game.state, agenda=agenda, side=side, turn=turn)
        )
        self.go_on(dice)

    def go_on(self, dice=()):
        """Give the default answer."""
        self.answer(self.decision.default, dice)

    def order(self, key, unit=None, value=None, *, dice=()):
        self.answer(Answer(key, unit, value), dice)

    def answer(self, answer, dice=()):
        """Answer with these dice to come. They must all be used by the next decision."""
        self.match.force_dice(dice)
        self.match.answer(answer)
        assert not self.match.state.dice.forced, f"unused dice after: {self.texts()[-3:]}"

    def refusal(self, key, unit=None, value=None):
        return self.decision.check(Answer(key, unit, value))

    def offer(self, key, unit=None):
        return self.decision.offer_for(Answer(key, unit))

    def unit(self, unit_id):
        return self.match.game.any_unit(unit_id)

    def entries(self, rule):
        return [entry for entry in self.match.log if entry.rule == rule]

    def texts(self):
        return [entry.text for entry in self.match.log]

    @property
    def game(self):
        return self.match.game

    @property
    def decision(self):
        return self.match.decision

    @property
    def is_paused(self):
        """The phases under test are over."""
        return self.decision is not None and self.decision.rule == PAUSE
