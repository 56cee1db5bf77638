"""A Pitched Battle played from its very start, with the helpers of a `Field`."""

from dataclasses import replace
from pathlib import Path

from engine.api import Point, Whereabouts
from engine.core.match import Match, opening_state
from engine.storage.scenarios import find_scenario, load_rules, make_setup
from tests.field import Field

ARMIES = {side: str(Path(__file__).with_name(f"{side}.toml")) for side in ("south", "north")}
"""Small, and with no wizards, so that only the scenario rolls dice before the battle."""
HIT, ARROW = 6, 1
"""Faces of the scatter die. After either, the next die forced is its direction in degrees."""
STAYS_PUT = [HIT, 90, HIT, 90]


class Battle(Field):
    def __init__(self, dice=(), armies=ARMIES, **options):
        folder = find_scenario("pitched-battle")
        self.setup = make_setup(folder, 1, {"terrain": "open", **options}, armies)
        self.rules = load_rules(folder, self.setup)
        self.start_again(dice)

    def start_again(self, dice):
        """With these as the game's first dice."""
        state = opening_state(self.setup)
        state = replace(state, dice=state.dice._replace(forced=tuple(dice)))
        self.match = Match(self.setup, self.rules, state)

    @classmethod
    def of(cls, sitting):
        battle = cls.__new__(cls)
        battle.sitting, battle.match = sitting, sitting.match
        battle.setup, battle.rules = sitting.match.setup, sitting.match.rules
        return battle

    def play_to_deployment(self):
        while self.offer("deploy-all") is None:
            self.go_on()

    def play_to(self, phase, turn, side=None):
        """Give no orders but those that cannot be avoided."""
        while (state := self.game.state).turn < turn or (state.phase, state.side) != (
            phase,
            side or state.side,
        ):
            self.order("done") if self.offer("done") else self.go_on()

    def spot(self, unit, centre):
        return self.unit(unit).centred(Point(*centre))

    def place(self, unit):
        self.answer(self.offer("place", unit).suggest())

    def in_reserve(self):
        return [unit.id for unit in self.game.units(where=Whereabouts.RESERVE)]

    @property
    def placeable(self):
        offers = self.decision.offers
        return [o.unit for o in offers if o.key == "place" and o.refusal is None]

    @property
    def terrain(self):
        return self.game.table.features
