"""Which charges to make, and whom to strike."""

from functools import cached_property
from math import prod

from engine.bots.skirmish.errands import distance_to, errands_of, is_there, serves_a_machine
from engine.bots.skirmish.expectations import is_a_shooter, melee_harm, value_of
from engine.core.advice import Advice, Goal
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.odds.chances import chance_to_pass
from engine.rules.skirmish.approach import Charger
from engine.rules.skirmish.combat import CHARGING, USUAL, open_to_blows
from engine.rules.skirmish.fear import fears
from engine.rules.skirmish.forces import fighting_men
from engine.rules.skirmish.ground import gap, opponents
from engine.rules.skirmish.interception import interception_of
from engine.rules.skirmish.morale import leadership_of
from engine.rules.skirmish.movement import Briefing
from engine.rules.skirmish.queries import Haste, MayBeCharged, MayCharge
from engine.rules.skirmish.status import Charged, is_a_threat
from engine.rules.skirmish.walker import movement
from engine.rules.skirmish.walking import triggers_on
from engine.table.geometry import Inches

charging = Module("charging")

AT_HAND: Inches = 5
"""Models this near to a fight are likely to join it."""
HELPERS_SHARE = 0.5
MOST_HELPERS = 2
COUP_DE_GRACE = 0.5
"""What finishing a fallen enemy is worth, against beating one on his feet."""
HELD_UP = 0.5
"""The share of what his errand is worth that a model loses by being in a fight."""
ALL_BUT_THERE = 3
"""The same, if he could arrive this turn: so high that little will turn him aside."""
A_SHOT = 0.25
"""What a shooter or a wizard gives up, as a share of his own worth."""
FIRST_BLOW = 0.15
"""What a fighter gains by not waiting to be charged, as the same."""
OFF_HIS_POST = 0.3
NEAREST_WEIGHED = 4
CHARGES_OFFERED = 3


class Field:
    """What both sides are about, as one of them weighs its charges."""

    def __init__(self, game: Game, side: SideId) -> None:
        self.game, self.side = game, side
        self.friends = fighting_men(game, side)
        self.enemies = fighting_men(game, game.opponent(side))
        self._harms: dict[tuple[str, str, int], float] = {}
        self._fights: dict[UnitId, list[Unit]] = {}
        self._backers: dict[UnitId, int] = {}

    @cached_property
    def errands(self) -> dict[UnitId, Goal]:
        game = self.game
        return errands_of(game, self.side) | errands_of(game, game.opponent(self.side))

    def fighting(self, unit: Unit) -> list[Unit]:
        """Those on their feet who are in contact with him."""
        if unit.id not in self._fights:
            self._fights[unit.id] = list(filter(is_a_threat, opponents(self.game, unit)))
        return self._fights[unit.id]

    def harm(self, unit: Unit, enemy: Unit) -> float:
        alike = unit.troop.name, enemy.troop.name, enemy.models[0].wounds_lost
        if alike not in self._harms:
            self._harms[alike] = melee_harm(self.game, unit, enemy)
        return self._harms[alike]

    def stake(self, unit: Unit) -> float:
        """What is lost by holding up a model who has been sent somewhere."""
        goal = self.errands.get(unit.id)
        if goal is None or not goal.units or is_there(unit, goal):
            return 0
        arrives = distance_to(unit, goal) - goal.within <= 2 * movement(self.game, unit)
        return goal.worth / len(goal.units) * (ALL_BUT_THERE if arrives else HELD_UP)

    def backing(self, target: Unit) -> int:
        """How many more friends than enemies might join a fight with him."""
        if target.id not in self._backers:
            self._backers[target.id] = sum(
                1 if other.side == self.side else -1
                for other in (*self.friends, *self.enemies)
                if gap(other, target) <= AT_HAND and other is not target and is_a_threat(other)
            )
        return self._backers[target.id]

    def chance_to_win(self, unit: Unit, target: Unit) -> float:
        """That the target is felled before the charger is."""
        game, allies = self.game, self.fighting(target)
        lead = self.backing(target) - len(allies) - (gap(unit, target) <= AT_HAND)
        help_ = 1 + HELPERS_SHARE * min(abs(lead), MOST_HELPERS)
        ours = sum(self.harm(each, target) for each in (unit, *allies)) * (help_ if lead > 0 else 1)
        theirs = self.harm(target, unit) / (1 + len(allies)) * (help_ if lead < 0 else 1)
        ours, theirs = min(ours, 1), min(theirs, 1)
        if game.adjusted(Haste(unit, CHARGING)).rank < game.adjusted(Haste(target, USUAL)).rank:
            ours *= 1 - theirs
        else:
            theirs *= 1 - ours
        return ours / (ours + theirs) if ours else 0

    def gain(self, unit: Unit, target: Unit) -> float:
        """In points, if the charge arrives."""
        game, allies = self.game, len(self.fighting(target))
        own, prize = value_of(game, unit), value_of(game, target)
        if is_a_threat(target):
            wins = self.chance_to_win(unit, target)
            gain = wins * prize / (1 + allies / 2) - (1 - wins) * own
            gain += 0 if allies else self.stake(target)
        else:
            gain = COUP_DE_GRACE * prize / (1 + allies) ** 2
        return gain - self.stake(unit) - own * self._reluctance(unit, target)

    def _reluctance(self, unit: Unit, target: Unit) -> float:
        goal = self.errands.get(unit.id)
        if is_a_shooter(unit) or unit.troop.wizard is not None:
            return A_SHOT
        holds = goal is not None and goal.worth > 0 and is_there(unit, goal)
        if goal is not None and holds and distance_to(target, goal) > goal.within + AT_HAND / 2:
            return OFF_HIS_POST
        return -FIRST_BLOW

    def prospect(self, unit: Unit, target: Unit) -> float:
        """The gain, given what lies on the way: risks, interceptors and his own nerve."""
        game, charger = self.game, Charger(self.game, unit)
        if (way := charger.way_into_contact(target)) is None or charger.falls_short(way):
            return 0
        met = interception_of(game, unit, target, way)
        gain = self.gain(unit, target if met is None else met.by)
        lives = prod(1 - trigger.risk for _, trigger in triggers_on(game, unit, way))
        dares = chance_to_pass(leadership_of(game, unit)) if fears(game, unit, target) else 1
        return float(dares) * (lives * gain - (1 - lives) * value_of(game, unit))


def _hopes(field: Field) -> list[tuple[float, Unit, Unit]]:
    """Each charge that may be in reach and worth making, the best first."""
    game, hopes = field.game, []
    busy = game.adjusted(Briefing(field.side)).busy
    for unit in field.friends:
        if unit.has(Charged) or unit.id in busy or serves_a_machine(game, unit):
            continue
        reach = 2 * movement(game, unit)
        near = [(apart, enemy) for enemy in field.enemies if (apart := gap(unit, enemy)) <= reach]
        if not near or not game.allows(MayCharge(unit)):
            continue
        near = sorted((n for n in near if game.allows(MayBeCharged(n[1]))), key=lambda n: n[0])
        for apart, enemy in near[:NEAREST_WEIGHED]:
            if (gain := field.gain(unit, enemy)) > 0:
                # Of like charges the shortest goes first, and leaves the way clear for the rest.
                hopes.append((gain * (1 - apart / reach / 2), unit, enemy))
    return sorted(hopes, key=lambda hope: -hope[0])


@charging.advises("skirmish.charge")
def choose_charges(game: Game, decision: Decision) -> Advice:
    field, offered = Field(game, decision.side), 0
    for _, unit, target in _hopes(field):
        answer = Answer("charge", unit.id, target.id)
        if decision.check(answer) is None and field.prospect(unit, target) > 0:
            yield answer
            if (offered := offered + 1) == CHARGES_OFFERED:
                break
        yield None
    yield Answer("done")


@charging.advises("skirmish.who-fights")
def choose_whom_to_strike(game: Game, decision: Decision) -> Advice:
    if decision.subject is not None:
        unit = game.unit(decision.subject)
        enemies = open_to_blows(game, unit)
        enemies.sort(key=lambda enemy: -melee_harm(game, unit, enemy) * value_of(game, enemy))
        yield from (Answer("strike", unit.id, enemy.id) for enemy in enemies)
