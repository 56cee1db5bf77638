"""Which units are on which side and in which part of the table, so that a search can be short."""

from collections.abc import Hashable, Mapping

from engine.core.units import SideId, Unit, UnitId, Whereabouts
from engine.table.geometry import Inches

STRIP: Inches = 36
"""The table is divided from west to east into strips of this width."""
FAR_EAST: Inches = 1e9

Strips = tuple[float, float]
"""The first and the last. Whatever is west of the table is in strip 0."""


def _strips(west: Inches, east: Inches) -> Strips:
    return max(0, west) // STRIP, min(FAR_EAST, max(0, east)) // STRIP


def _strips_under(unit: Unit) -> list[Strips]:
    """None, if it is not on the table."""
    return [_strips(unit.bounds[0], unit.bounds[2])] if unit.is_on_table else []


class RollCall:
    """Its lists of ids are made when first wanted, and outlast changes that leave them true."""

    def __init__(self, units: Mapping[UnitId, Unit]) -> None:
        self.units = units
        self._listed: dict[Hashable, list[Unit]] = {}
        self._by_side: dict[Hashable, list[UnitId]] = {}
        self._by_strip: dict[Strips, list[UnitId]] = {}

    def after(self, units: Mapping[UnitId, Unit], changed: Unit) -> "RollCall":
        """For the same units but one."""
        roll, was = RollCall(units), self.units.get(changed.id)
        if was is None:
            return roll
        if was.whereabouts is changed.whereabouts and was.side == changed.side:
            roll._by_side = self._by_side
        if self._by_strip:
            before, now = _strips_under(was), _strips_under(changed)
            roll._by_strip = self._by_strip if before == now else self._away_from(*before, *now)
        return roll

    def _away_from(self, *strips: Strips) -> dict[Strips, list[UnitId]]:
        return {
            (first, last): ids
            for (first, last), ids in self._by_strip.items()
            if all(last < west or east < first for west, east in strips)
        }

    def of(self, side: SideId | None, where: Whereabouts) -> list[Unit]:
        if (found := self._listed.get((side, where))) is None:
            ids = self._on_side(side, where)
            found = self._listed[side, where] = list(map(self.units.__getitem__, ids))
        return found.copy()

    def _on_side(self, side: SideId | None, where: Whereabouts) -> list[UnitId]:
        if (ids := self._by_side.get((side, where))) is None:
            there = (unit for unit in self.units.values() if unit.whereabouts is where)
            ids = self._by_side[side, where] = [u.id for u in there if side in (None, u.side)]
        return ids

    def within(self, west: Inches, south: Inches, east: Inches, north: Inches) -> list[Unit]:
        """Those on the table whose bounds meet these."""
        units = self.units
        return [
            unit
            for unit_id in self._in_strips(*_strips(west, east))
            for unit in [units[unit_id]]
            for left, bottom, right, top in [unit.bounds]
            if left <= east and west <= right and bottom <= north and south <= top
        ]

    def _in_strips(self, first: float, last: float) -> list[UnitId]:
        if (ids := self._by_strip.get((first, last))) is None:
            begin, end = first * STRIP if first else -FAR_EAST, (last + 1) * STRIP
            ids = self._by_strip[first, last] = [
                unit.id
                for unit in self.of(None, Whereabouts.TABLE)
                if unit.bounds[0] < end and begin <= unit.bounds[2]
            ]
        return ids
