"""Sets a scene on Jengen's river. The shore is at y = 24, and the current runs towards x = 0."""

from fractions import Fraction
from itertools import product

from engine.api import Placement, Point
from engine.api.regiments import join
from engine.core.decisions import Answer
from scenarios.jengen.rafts import RAFT, embark
from scenarios.jengen.river import Anchored, OnRaft, Overboard
from scenarios.jengen.shore import note_beaching
from tests.field import Field

SHORE = 24
AT_THE_SHORE = SHORE + RAFT.margin
"""Where the front rank of a raft that has come in stands."""
GAP = 35.5
"""The middle of an open stretch between two barricades."""
MIDSTREAM = (GAP, 40)
BASE = 25 / 25.4
LEFT, STRAIGHT, RIGHT = 180, 270, 0
SHORT_OVERSHOOT = 1
"""The artillery die's 2"."""
SINKS_IT = [SHORT_OVERSHOOT, 6, 6]
"""A cannon's dice: it lands as aimed, wounds the raft and does six wounds."""


class River(Field):
    def __init__(self, **options):
        super().__init__("jengen", **options)

    def chaos(self, troop, at, **pick):
        """A unit without a raft: on land, on the river bed, in the air or swimming."""
        return self.add("chaos", troop, at=at, **pick)

    def empire(self, troop, at, **pick):
        return self.add("empire", troop, at=at, **pick)

    def raft(
        self, troop="Chaos Marauders", at=MIDSTREAM, *, aboard=(), wounds=3, anchored=False, **pick
    ):
        """`aboard` names characters who are in reserve."""
        unit_id = self.chaos(troop, at, **pick)

        def launch(game):
            for character in aboard:
                join(game, game.any_unit(character), unit_id)
            embark(game, game.change(unit_id, platform=RAFT))
            note_beaching(game, game.mark(unit_id, OnRaft(wounds)))
            if anchored:
                game.mark(unit_id, Anchored())

        self.stage(launch)
        return unit_id

    def monster(self, at=MIDSTREAM, **pick):
        unit_id = self.chaos("Chaos Giant", at, **pick)
        self.stage(lambda game: note_beaching(game, embark(game, game.unit(unit_id))))
        return unit_id

    def swimmers(self, troop="Chaos Marauders", at=MIDSTREAM, **pick):
        unit_id = self.chaos(troop, at, **pick)
        self.stage(lambda game: game.mark(unit_id, Overboard()))
        return unit_id

    def hero(self, **pick):
        """A character in reserve, to put `aboard` a raft."""
        return self.add("chaos", "Exalted Hero", **pick)

    def cannon(self):
        return self.empire("Great Cannon", (GAP, 11))

    def shot(self, cannon, spot):
        """The order that brings a ball down on a spot, given the shortest overshoot."""
        spot = Point(*spot)
        return Answer("aim", cannon, spot.towards(spot.bearing(self.unit(cannon).centre), 2))

    def shot_at_the_rim(self, cannon, raft):
        """It hits the raft and nobody on it."""
        return self.shot(cannon, self.unit(raft).pose.point(0, RAFT.margin / 2))

    def course(self, unit_id, direction, inches):
        unit = self.unit(unit_id)
        return Placement(unit.pose.slid(direction, inches), unit.files)

    def every_roll(self, dice, *answers, after=()):
        """Play the scene again for each way that so many dice can fall, `after` some fixed ones."""
        for faces in product(range(1, 7), repeat=dice):
            while self.match.can_undo():
                self.match.undo()
            self.match.force_dice((*after, *faces))
            for answer in (self.decision.default, *answers):
                self.match.answer(answer)
            yield faces

    def chance(self, happens, dice, *answers, after=()):
        results = [happens() for _ in self.every_roll(dice, *answers, after=after)]
        return Fraction(sum(results), len(results))

    def play_until(self, rule, dice=()):
        """Take every default up to a decision under this rule."""
        self.match.force_dice(dice)
        while self.decision.rule != rule:
            self.match.answer(self.decision.default)

    def where(self, unit_id):
        return self.unit(unit_id).pose.position

    def count(self, unit_id):
        return len(self.unit(unit_id).models)

    def working(self, rule):
        return [entry.detail for entry in self.entries(rule)]

    def told(self, rule):
        return [entry.text for entry in self.entries(rule)]
