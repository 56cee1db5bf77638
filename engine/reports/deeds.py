"""Who moved and who fell, read from the table before and after each entry in the log."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engine.core.units import Unit, UnitId, Whereabouts
from engine.reports.chapters import Beat, topic_of
from engine.table.geometry import Inches, Point

Way = Literal["move", "charge", "flight", "drift", "umpire"]
STILL: Inches = 0.05
WAYS: dict[str, Way] = {
    **dict.fromkeys(("charge", "pursuit", "overrun"), "charge"),
    **dict.fromkeys(("flight", "flee", "fall-back"), "flight"),
    "drift": "drift",
}
"""By the gait that an entry's event gives or, without one, by its rule."""


class Move(NamedTuple):
    unit: Unit
    """As it set out."""
    way: Way
    route: tuple[Point, ...]
    """Of its middle."""


class Loss(NamedTuple):
    unit: Unit
    """As it last stood."""
    models: int
    wounds: int
    is_gone: bool


def is_umpires(beat: Beat) -> bool:
    return beat.entry is not None and beat.entry.is_umpires


def _changed(beat: Beat) -> Iterator[tuple[Unit, Unit]]:
    """Each unit that was on the table, as it was and as it is."""
    if beat.before.units is not beat.after.units:
        for unit in beat.before.units.values():
            if unit.is_on_table and (now := beat.after.units.get(unit.id, unit)) is not unit:
                yield unit, now


def moves_in(beat: Beat) -> Iterator[Move]:
    paths = {} if beat.entry is None else beat.entry.paths
    for unit, now in _changed(beat):
        if path := paths.get(unit.id):
            route = [unit.at(pose).centre for pose in path]
        elif _has_shifted(unit, now):
            route = []
        else:
            continue
        ends = [now.centre] if now.is_on_table else [] if route else [unit.at(now.pose).centre]
        yield Move(unit, _way(beat, unit.id), (unit.centre, *route, *ends))


def _has_shifted(unit: Unit, now: Unit) -> bool:
    """Casualties move a unit's middle too, which is no move."""
    if now.whereabouts is Whereabouts.RESERVE:
        return False
    if not unit.is_loose:
        return unit.pose.position.distance(now.pose.position) > STILL
    places = {model.id: model.at for model in unit.models}
    return now.is_on_table and any(places.get(m.id, m.at) != m.at for m in now.models)


def _way(beat: Beat, unit_id: UnitId) -> Way:
    if (entry := beat.entry) is None:
        return "move"
    if is_umpires(beat):
        return "umpire"
    if unit_id not in (beat.subject, entry.fields.get("unit"), *entry.paths):
        return "move"
    return WAYS.get(str(entry.fields.get("gait") or topic_of(entry)), "move")


def journeys(beats: Iterable[Beat]) -> list[Move]:
    """A unit's moves of one kind, one after another, make a single journey."""
    made: dict[UnitId, list[Move]] = {}
    for move in (move for beat in beats for move in moves_in(beat)):
        own = made.setdefault(move.unit.id, [])
        if own and own[-1].way == move.way:
            own[-1] = own[-1]._replace(route=own[-1].route + move.route[1:])
        else:
            own.append(move)
    return [move for own in made.values() for move in own]


def losses_in(beat: Beat) -> Iterator[Loss]:
    if not (changed := list(_changed(beat))):
        return
    left = {model.id: model for unit in beat.after.units.values() for model in unit.models}
    for unit, now in changed:
        slain = sum(model.id not in left for model in unit.models)
        wounds = sum(max(0, m.wounds - left[m.id].wounds) for m in unit.models if m.id in left)
        is_gone = now.whereabouts is Whereabouts.GONE
        if slain or wounds or is_gone:
            yield Loss(unit.at(now.pose) if is_gone else unit, slain, wounds, is_gone)


def losses(beats: Iterable[Beat]) -> dict[UnitId, Loss]:
    """Each unit's, added up."""
    found: dict[UnitId, Loss] = {}
    for loss in (loss for beat in beats for loss in losses_in(beat)):
        if (old := found.get(loss.unit.id)) is not None:
            loss = loss._replace(models=old.models + loss.models, wounds=old.wounds + loss.wounds)
        found[loss.unit.id] = loss
    return found
