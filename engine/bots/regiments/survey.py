"""The table as one side sizes it up: who stands where, and what each could do to the other."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import itemgetter

from engine.armies.troops import TroopType
from engine.bots.harm import share_lost, wounds_left
from engine.bots.regiments.boxes import Box
from engine.bots.regiments.fights import (
    ROUNDS,
    Attack,
    Fighter,
    chance_to_roll,
    fighter_of,
    toll_of,
)
from engine.bots.regiments.fire import range_of, shots_at
from engine.core.advice import prospects_of, worth_of
from engine.core.game import Game
from engine.core.turns import turn_order
from engine.core.units import SideId, Unit, UnitId
from engine.rules.regiments.charge_reach import charge_range, roll_to_cover
from engine.rules.regiments.engagement import contacts
from engine.rules.regiments.queries import ChargeRange, MayBeCharged
from engine.rules.regiments.status import Engaged, Fleeing
from engine.table.formations import Arc
from engine.table.geometry import Inches
from engine.table.lazy import cached_property
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

RUN_DOWN = 0.5
"""The share of fugitives' worth that is gained by charging them."""
ENDLESS = 99
MIDDLE_GAME = 2
SAFE_LEAD = 0.25
"""As a share of the side's own worth."""
UNLIKELY: Inches = 3
"""The last inches of a charge's reach."""
CORNERS: Inches = 12
"""Allows for a box being larger than its feature, and for the roughness of its gaps."""
HORIZON: Inches = 72
"""A unit pays no heed to what is further off than this."""

outline_box = lru_cache(maxsize=256)(Box.around)


class Piece:
    """A unit, with each thing about it worked out when it is first wanted."""

    def __init__(self, survey: "Survey", unit: Unit) -> None:
        self.survey, self.game, self.unit, self.box = survey, survey.game, unit, Box.of(unit)
        self.is_engaged, self.is_fleeing = unit.has(Engaged), unit.has(Fleeing)
        self.is_machine = unit.troop.type is TroopType.WAR_MACHINE

    @cached_property
    def enemies(self) -> list[tuple[Inches, "Piece"]]:
        """With the gap to each, the nearest first. Far ones count only if there are no others."""
        others = self.enemies_within(max(HORIZON, self.range)) or self.enemies_within(inf)
        return sorted(((self.box.gap(p.box), p) for p in others), key=itemgetter(0))

    def enemies_within(self, inches: Inches) -> list["Piece"]:
        """And perhaps a few more."""
        near, side = self.game.units_near(self.unit.outline, inches), self.unit.side
        return [self.survey.piece(unit.id) for unit in near if unit.side != side]

    @cached_property
    def worth(self) -> float:
        return worth_of(self.game, self.unit)

    @cached_property
    def wounds(self) -> int:
        return wounds_left(self.unit)

    @cached_property
    def fighter(self) -> Fighter:
        return fighter_of(self.game, self.unit)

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

    @cached_property
    def fight_in_hand(self) -> float:
        """The points that those who are fighting it stand to gain."""
        return self.survey.fight((), self) if self.is_engaged else 0.0

    def chance_to_reach(self, gap: Inches) -> float:
        charge = self.charge
        return chance_to_roll(charge.dice, max(roll_to_cover(gap, charge.movement), 0))


class Survey:
    def __init__(self, game: Game, side: SideId) -> None:
        self.game, self.side = game, side
        self._pieces: dict[UnitId, Piece] = {}
        self._gains: dict[tuple[UnitId, UnitId, Arc], float] = {}

    def piece(self, unit_id: UnitId) -> Piece:
        if (piece := self._pieces.get(unit_id)) is None:
            piece = self._pieces[unit_id] = Piece(self, self.game.any_unit(unit_id))
        return piece

    def near(self, shape: Shape, inches: Inches = 0) -> list[Piece]:
        """Of both sides, and perhaps a few more."""
        return [self.piece(unit.id) for unit in self.game.units_near(shape, inches)]

    @cached_property
    def pieces(self) -> dict[UnitId, Piece]:
        return {unit.id: self.piece(unit.id) for unit in self.game.units()}

    @cached_property
    def ours(self) -> list[Piece]:
        return [self.piece(unit.id) for unit in self.game.units(self.side)]

    @cached_property
    def theirs(self) -> list[Piece]:
        return [self.piece(unit.id) for unit in self.game.units(self.game.opponent(self.side))]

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

    def boxes_near(self, shape: Shape, inches: Inches, *kinds: Terrain) -> list[Box]:
        """Round the features of these kinds that are this near, and perhaps a few more."""
        near = self.game.table.near(shape, inches + CORNERS, *kinds)
        return [outline_box(feature.shape) for feature in near]

    def fight(self, chargers: Sequence[tuple[Piece, Arc]], target: Piece) -> float:
        """The points that a side gains by a combat, counting those of it who are there already."""
        there = [(self.piece(c.enemy), c.side, False) for c in contacts(target.unit)]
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
                gain = self.fight([(charger, side)], target) - target.fight_in_hand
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


def _lasting_survey(game: Game, side: SideId) -> Survey:
    return Survey(game.snapshot(), side)


def fight_points(game: Game, charger: Unit, target: Unit, side: Arc = Arc.FRONT) -> float:
    """What a charge that strikes home is likely to gain, less what it is likely to cost."""
    is_as_it_stands = all(unit is game.state.units.get(unit.id) for unit in (charger, target))
    if is_as_it_stands:
        survey = game.worked_out(_lasting_survey, charger.side)
        return survey.gain(survey.piece(charger.id), survey.piece(target.id), side)
    survey = Survey(game, charger.side)
    return survey.gain(Piece(survey, charger), Piece(survey, target), side)


def volley_points(game: Game, shooter: Unit, target: Unit) -> float:
    """What a unit's best shot at a target is likely to gain, if it has a clear view."""
    shots = shots_at(game, shooter, target, shooter.gap(target))
    wounds = max((wounds for wounds, _ in shots), default=0.0)
    return share_lost(wounds, wounds_left(target)) * worth_of(game, target)
