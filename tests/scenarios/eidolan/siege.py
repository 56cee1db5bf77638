"""Scenes at the temple, whose middle is (24, 24) and whose walls are 4" from it.

A `Siege` is set in the middle of a round. An `Evening` is a whole game, from its first decision.
"""

from dataclasses import replace
from pathlib import Path

from engine.core.decisions import Answer
from engine.core.props import Ambience
from engine.core.units import Whereabouts
from engine.rules.squads.casualties import Toll
from engine.rules.squads.traits import profile_of
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from scenarios.eidolan.books import Round, Soldier, every_unit, is_machine, soldiers, write_down
from scenarios.eidolan.hallowed_ground import Hallowed
from scenarios.eidolan.nexus import Reach
from scenarios.eidolan.night import NightRound
from scenarios.eidolan.rounds import Length
from tests.field import Field
from tests.platoon import Platoon, line

NEXUS = (24, 24)
CALM = [1, 2, 3, 4]
"""A nexus roll of 10" with no pulse."""
BLAZE = [1, 1, 1, 1]
"""A nexus roll that ends the round."""
ROLL_CALL, MUSTER, LEDGER = "eidolan.casualty-roll", "eidolan.wave", "eidolan.real-table"
PLAIN = ("Bloodletters", "Seekers", "Bloodcrushers", "Herald of Khorne", "Bloodthirster")
"""One of each kind, that has no powers to learn and no move to make before the first turn."""
RIFLE_COMPANY = {"defender": str(Path(__file__).with_name("rifle-company.toml"))}
"""A garrison of 62, for tests that must not change when the shipped one is tuned."""
TURN = 12
"""Of the game, in a scene. It is the second of its round."""


class Reading:
    """What a player sees, and ways to play on."""

    def until(self, rule, most=3000):
        """Take the defaults until a decision of this rule is waiting."""
        for _ in range(most):
            if self.decision.rule == rule:
                return
            self.go_on()
        raise AssertionError(f"{rule} was never asked")

    def rows(self, section):
        sections = self.decision.report.sections
        return [row for part in sections if part.title == section for row in part.rows]

    def press(self, row, label, dice=()):
        (key,) = (key for key in row.offers if self.offer(key).label == label)
        self.order(key, dice=dice)

    def labels(self, row):
        return [self.offer(key).label for key in row.offers]

    def fighting_values(self, unit, index=-1):
        """WS, BS, S and T."""
        unit = self.unit(unit)
        now = profile_of(self.game, unit, unit.models[index])
        return now.weapon_skill, now.ballistic_skill, now.strength, now.toughness

    def told(self, rule):
        return [entry.text for entry in self.entries(rule)]

    def wards(self):
        return [soldier.ward for soldier in soldiers(self.game)]

    def named(self, name):
        (unit,) = (
            u
            for u in self.match.state.units.values()
            if u.name == name and u.whereabouts is not Whereabouts.GONE
        )
        return unit

    @property
    def ambience(self):
        return self.game.adjusted(Ambience())

    @property
    def verdict(self):
        return self.match.state.verdict


class Siege(Reading, Platoon):
    """Round 2 of 6, by day, against a wave too big to be banished, unless it is told otherwise."""

    counts_dice = False

    def __init__(self, *, round=2, of=6, worth=1000, reach=None, night=1, **options):
        super().__init__("eidolan", **options)
        starts = (*range(round - 1), TURN - 2)
        self.memories = [Round(starts, round == of, TURN - 1), Length("daemons", of)]
        self.memories += [Hallowed(worth)] * bool(worth) + [NightRound(night)] * bool(night)
        self.memories += [Reach(reach, tuple(CALM))] * bool(reach)
        self._absent, self._harms = [], []

    def guard(self, kinds="Guardsman", count=1, at=(22, 22), *, step=(1.5, 0), **details):
        count = len(kinds) if isinstance(kinds, list) else count
        return self.squad("defender", kinds, line(at, count, step), **details)

    def daemons(self, kinds="Bloodletter", count=1, at=(24, 45), *, step=(1.5, 0), **details):
        return self.squad("daemons", kinds, line(at, count, step), **details)

    def in_hospital(self, unit, *indices):
        """These of its models, or else all."""
        self._absent.append((unit, indices, "hospital"))

    def bury(self, unit, *indices):
        self._absent.append((unit, indices, "dead"))

    def hurt(self, unit, *kinds, index=-1, wounds=10, turn=TURN, source="Claws"):
        """One of its models has lost wounds before the scene: all of them, unless told."""

        def wound(game):
            game.state, toll = replace(game.state, turn=turn), Toll(game)
            toll.wound(unit, game.unit(unit).models[index], wounds, source, kinds)
            toll.tell("test.harm", source, game.any_unit(unit))

        self.befall(wound)

    def befall(self, change):
        """As `stage`, but after the roster has been written."""
        self._harms.append(change)

    def begin(self, *phases, side=None, turn=TURN, dice=()):
        self.stage(self._open_the_books)
        super().begin(*phases, side=side, turn=turn, dice=dice)

    def _open_the_books(self, game):
        for memory in self.memories:
            game.remember(memory)
        wards = {}
        for unit_id, indices, ward in self._absent:
            models = game.any_unit(unit_id).models
            wards |= {man.id: ward for man in [models[index] for index in indices] or models}
        for unit in (unit for unit in every_unit(game, "defender") if unit.models):
            models = [
                man if is_machine(man) else replace(man, name=f"{man.troop.name} {number}")
                for number, man in enumerate(unit.models, start=1)
            ]
            for man in models:
                write_down(game, Soldier(replace(man, at=None), wards.get(man.id, "fit")))
            left = tuple(man for man in models if man.id not in wards)
            place = Whereabouts.TABLE if left else Whereabouts.GONE
            game.change(unit.id, models=left, whereabouts=place)
        for harm in self._harms:
            harm(game)

    def call_the_roll(self, dice=()):
        """The nexus ends the round, and these dice are rolled for the roll call."""
        self.begin("movement", dice=[*BLAZE, *dice])
        assert self.decision.rule == ROLL_CALL

    def with_every_die(self, face, answer=None, after=()):
        """Give an answer, or else the default, and let all dice `after` these show one face."""
        self.match.force_dice([*after, *[face] * 500])
        self.match.answer(answer or self.decision.default)
        self.match.force_dice([])

    def end_phase(self):
        while not self.is_paused and self.decision.rule != ROLL_CALL:
            has_done = self.offer("done") is not None
            self.answer(Answer("done") if has_done else self.decision.default)

    def next_turn(self, dice=()):
        """End the phases of the scene, and go on to the next player's turn."""
        self.end_phase()
        self.go_on(dice)

    def blaze_at_once(self, dice=()):
        """Play on through a new round's deployment, and let its first nexus roll end it."""
        self.until(MUSTER)
        for row in self.rows("The wave"):
            self.press(row, next(label for label in self.labels(row) if label in PLAIN))
        self.order("done")
        self.order("done", dice=[*BLAZE, *dice])

    def next_round(self):
        """From the roll call to the garrison's deployment."""
        self.order("done")
        assert self.decision.rule == "eidolan.garrison"


class Evening(Reading, Field):
    def __init__(self, seed=1, *, rounds=None, armies=None, **options):
        self.sitting = start_sitting(find_scenario("eidolan"), seed, options, armies)
        if rounds is not None:
            self.order(str(rounds))

    @property
    def match(self):
        return self.sitting.match


def army_file(folder, name, kind="unit", **squads):
    """Each squad is a troop's name and a count."""
    lines = ['format = 1\nrules = "squads"', f'name = "{name}"']
    for title, (troop, count) in squads.items():
        models = f'models = [{{ troop = "{troop}", count = {count} }}]'
        lines.append(f'[[{kind}]]\nname = "{title}"\n{models}')
    (path := folder / f"{name}.toml").write_text("\n".join(lines), encoding="utf-8")
    return str(path)
