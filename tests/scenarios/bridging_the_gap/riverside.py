"""Scenes on the table of Bridging the Gap.

The river runs from y = 16 to y = 20, with the ford between x = 12 and x = 18. The westmost wood
reaches from x = 1.25 to x = 6.25, and south to y = 32.
"""

from engine.api import Ambience, Caption, Party, Placement, Point, Pose
from engine.api.skirmish import disc_of
from engine.core.decisions import Answer
from engine.core.props import props_of
from engine.core.turns import standing
from scenarios.bridging_the_gap.timber import KINDS, Bearing, Loads, Piece, Spans, loads, spans
from tests.patrol import Patrol

NORTH_BANK, SOUTH_BANK = 20, 16
FORD, WEST = 15, 5
"""Where on the river: the middle of the ford, and a stretch of deep water."""
AT_THE_WOOD = (2, 31.7)
ELSEWHERE = {"attacker": (29, 35), "defender": (29, 1)}


class Raid(Patrol):
    """Each side has a bystander in a far corner, so that the game goes on, unless it is `bare`."""

    def __init__(self, scenario="bridging-the-gap", *, bare=False, **options):
        super().__init__(scenario, **options)
        self._pieces = 100
        for side, corner in () if bare else ELSEWHERE.items():
            self.model(side, "Swordsmen", corner, name="Bystander")

    def raider(self, at, troop="Ungors", name="Ungor", **more):
        """Movement 5, on a 20 mm base, for 5 points."""
        return self.model("attacker", troop, at, name=name, **more)

    def minotaur(self, at):
        return self.raider(at, "Minotaurs", "Minotaur")

    def guard(self, at, troop="Elven Spearmen", name="Elf", **more):
        return self.model("defender", troop, at, name=name, **more)

    def gang(self, count, at=AT_THE_WOOD, **more):
        """A row of raiders an inch apart, running east."""
        spots = ((at[0] + place, at[1]) for place in range(count))
        return [self.raider(spot, name=f"Ungor {n}", **more) for n, spot in enumerate(spots, 1)]

    def _piece(self, kind, pose, *length):
        self._pieces += 1
        return Piece(self._pieces, kind, pose, *length)

    def timber(self, kind, nose):
        """A load on the ground, pointing south."""
        load = self._piece(kind, Pose(*map(float, nose), 270.0))
        self.stage(lambda game: game.remember(Loads((*loads(game), load))))
        return load

    def beside(self, load, count, **more):
        """Raiders in files of four along a load, from its nose."""
        x, y = load.pose.position
        ids = []
        for n in range(count):
            aside = (KINDS[load.kind].width / 2 + 0.4 + n // 8) * (-1) ** n
            ids.append(
                self.raider((x + aside, y + 0.5 + n % 8 // 2), name=f"Ungor {n + 1}", **more)
            )
        return ids

    def bearers(self, kind, count, nose=(WEST, 26), **more):
        """Raiders who begin the turn holding a load."""
        load = self.timber(kind, nose)
        return self.beside(load, count, status=[Bearing(load.number)], **more)

    def span(self, kind, x=WEST):
        span = self._piece(kind, Pose(float(x), SOUTH_BANK - 0.5, 270.0), 5.0)
        self.stage(lambda game: game.remember(Spans((*spans(game), span))))

    def command(self, key, units, *, dice=()):
        self.order(key, None, Party(tuple(units)), dice=dice)

    def objection(self, key, units):
        return self.refusal(key, None, Party(tuple(units)))

    def forecast(self, key, units):
        return self.offer(key).ask.preview(Party(tuple(units))).text

    def move_preview(self, unit, to):
        return self.offer("move", unit).ask.preview(self.spot(unit, to)).text

    def group_preview(self, units, to):
        return self.offer("move-group").ask.preview(Party(tuple(units), Point(*to))).text

    def south(self, unit, inches):
        return Placement(self.unit(unit).pose.slid(270, inches), 1)

    def carry(self, unit, inches):
        self.order("carry", unit, self.south(unit, inches))

    def reach(self, unit, key="carry"):
        """How far south it gets when it is dragged as far as it will go."""
        placement = self.offer(key, unit).ask.nearest(self.south(unit, 14))
        return self.centre(unit).distance(disc_of(self.unit(unit).placed(placement)).centre)

    def play_to(self, phase, side="attacker"):
        """Give no orders until a side next decides something in a phase."""
        self.stand_by()
        while (self.game.state.phase, self.game.state.side) != (phase, side) or self.is_paused:
            self.stand_by()

    def stand_by(self):
        self.answer(Answer("done") if self.offer("done") else self.decision.default)

    def next_moves(self):
        self.play_to("moves")

    def shown(self, *looks):
        return [prop for prop in props_of(self.game) if prop.look in looks]

    @property
    def work_dice(self):
        """The count of each job. One that has none yet has only a caption."""
        begun = [text for text in self.captions if text.startswith(("Log:", "Bridge:"))]
        return [die.face for die in self.shown("die")] + [0] * len(begun)

    @property
    def captions(self):
        marks = self.game.adjusted(Ambience()).marks
        return [mark.text for mark in marks if isinstance(mark, Caption)]

    @property
    def timber_captions(self):
        return [prop.caption for prop in self.shown("timber", "planks")]

    @property
    def score(self):
        return standing(self.game).reason

    @property
    def verdict(self):
        return self.game.state.verdict
