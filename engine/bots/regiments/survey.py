"""The table as one side sizes it up: who stands where, and what each could do to the other."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from engine.armies.troops import TroopType
from engine.bots.harm import share_lost, wounds_left
from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fights import (
    ROUNDS,
    Attack,
    Fighter,
    Leader,
    chance_to_roll,
    fighter_of,
    leaders_of,
    toll_of,
)
from engine.bots.regiments.fire import range_of, shots_at
from engine.core.advice import prospects_of, worth_of
from engine.core.game import Game
from engine.core.turns import turn_order
from engine.core.units import SideId, Unit, UnitId
from engine.rules.regiments.charges import charge_range, roll_to_cover
from engine.rules.regiments.engagement import contacts
from engine.rules.regiments.queries import ChargeRange, MayBeCharged
from engine.rules.regiments.status import Engaged, Fleeing
from engine.table.formations import Arc
from engine.table.geometry import Inches
from engine.table.terrain import Terrain

RUN_DOWN = 0.5
"""The share of fugitives' worth that is gained by charging them."""
ENDLESS = 99
MIDDLE_GAME = 2
SAFE_LEAD = 0.25
"""As a share of the side's own worth."""
UNLIKELY: Inches = 3
"""The last inches of a charge's reach."""

outline_box = lru_cache(maxsize=256)(Box.around)


class Piece:
    """A unit, with each thing about it worked out when it is first wanted."""

    def __init__(self, survey: "Survey", unit: Unit) -> None:
        self.survey, self.game, self.unit, self.box = survey, survey.game, unit, Box.of(unit)
        self.is_engaged, self.is_fleeing = unit.has(Engaged), unit.has(Fleeing)
        self.is_machine = unit.troop.type is TroopType.WAR_MACHINE

    @cached_property
    def enemies(self) -> list[tuple[Inches, "Piece"]]:
        """With the gap to each, the nearest first."""
        others = (p for p in self.survey.pieces.values() if p.unit.side != self.unit.side)
        return sorted(((self.box.gap(p.box), p) for p in others), key=lambda pair: pair[0])

    @cached_property
    def worth(self) -> float:
        return worth_of(self.game, self.unit)

    @cached_property
    def wounds(self) -> int:
        return wounds_left(self.unit)

    @cached_property
    def fighter(self) -> Fighter:
        return fighter_of(self.game, self.unit, self.survey.leaders[self.unit.side])

    @cached_property
    def range(self) -> Inches:
        return range_of(self.game, self.unit)

    @cached_property
    def charge(self) -> ChargeRange:
        return charge_range(self.game, self.unit, self.unit)

    @cached_property
    def reach(self) -> Inches:
        """The longest charge that it could make in its coming turn."""
        if self.is_engaged or self.is_fleeing or self.is_machine or self.unit.is_indoors:
            return 0.0
        return self.charge.movement + self.charge.dice.most

    @cached_property
    def may_be_charged(self) -> bool:
        return self.game.allows(MayBeCharged(self.unit))

    def chance_to_reach(self, gap: Inches) -> float:
        charge = self.charge
        return chance_to_roll(charge.dice, max(roll_to_cover(gap, charge.movement), 0))


class Survey:
    def __init__(self, game: Game, side: SideId) -> None:
        self.game, self.side = game, side
        self.pieces = {unit.id: Piece(self, unit) for unit in game.units()}
        self.ours = [piece for piece in self.pieces.values() if piece.unit.side == side]
        self.theirs = [piece for piece in self.pieces.values() if piece.unit.side != side]
        self._gains: dict[tuple[UnitId, UnitId, Arc], float] = {}

    @cached_property
    def leaders(self) -> dict[SideId, list[Leader]]:
        return {side: leaders_of(self.game, side) for side in self.game.setup.scenario.sides}

    @cached_property
    def rounds_left(self) -> int:
        """Of combat, with this turn's."""
        order, state = turn_order(self.game), self.game.state
        if not order.turns:
            return ENDLESS
        return max(2 * (order.turns - state.turn) + 1 + (state.side == order.first), 1)

    @cached_property
    def must_press(self) -> bool:
        """The battle is well begun, and the side has no lead to sit on."""
        if self.game.state.turn < MIDDLE_GAME or self.rounds_left <= 2:
            return False
        return prospects_of(self.game, self.side) < SAFE_LEAD * sum(p.worth for p in self.ours)

    def boxes_of(self, *kinds: Terrain) -> list[Box]:
        return [outline_box(feature.shape) for feature in self.game.table.of(*kinds)]

    def fight(self, chargers: Sequence[tuple[Piece, Arc]], target: Piece) -> float:
        """The points that a side gains by a combat, counting those of it who are there already."""
        there = [(self.pieces[c.enemy], c.side, False) for c in contacts(target.unit)]
        everyone = [*there, *((piece, side, True) for piece, side in chargers)]
        if not everyone:
            return 0.0
        everyone.sort(key=lambda each: each[1] is not Arc.FRONT)
        attacks = tuple(Attack(piece.fighter, side, is_new) for piece, side, is_new in everyone)
        toll = toll_of(self.game.rules, attacks, target.fighter, min(self.rounds_left, ROUNDS))
        return toll.defender * target.worth - toll.attackers * sum(e[0].worth for e in everyone)

    def gain(self, charger: Piece, target: Piece, side: Arc = Arc.FRONT) -> float:
        """The points that one charge would add for its side, if it struck home."""
        key = charger.unit.id, target.unit.id, side
        if (gain := self._gains.get(key)) is None:
            if target.is_fleeing:
                gain = RUN_DOWN * target.worth
            else:
                gain = self.fight([(charger, side)], target) - self.fight((), target)
            self._gains[key] = gain
        return gain

    def threat_to(self, piece: Piece) -> Piece | None:
        """The enemy with the best of the charges at it that are likely to strike home."""
        poised = (
            enemy
            for gap, enemy in piece.enemies
            if gap < enemy.reach - UNLIKELY and enemy.box.faces(piece.box)
        )
        gains = {e: self.gain(e, piece, piece.box.side_towards(e.box)) for e in poised}
        return max(gains, key=gains.__getitem__, default=None)

    def volleys(self, shooter: Piece, target: Piece, gap: Inches) -> list[tuple[float, str]]:
        """The points to expect from each way of shooting at a target, with that order's key."""
        return [
            (share_lost(wounds, target.wounds) * target.worth, key)
            for wounds, key in shots_at(self.game, shooter.unit, target.unit, gap)
            if wounds
        ]


def fight_points(game: Game, charger: Unit, target: Unit, side: Arc = Arc.FRONT) -> float:
    """What a charge that strikes home is likely to gain, less what it is likely to cost."""
    survey = Survey(game, charger.side)
    return survey.gain(Piece(survey, charger), Piece(survey, target), side)


def volley_points(game: Game, shooter: Unit, target: Unit) -> float:
    """What a unit's best shot at a target is likely to gain, if it has a clear view."""
    shots = shots_at(game, shooter, target, shooter.gap(target))
    wounds = max((wounds for wounds, _ in shots), default=0.0)
    return share_lost(wounds, wounds_left(target)) * worth_of(game, target)
