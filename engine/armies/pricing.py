"""A unit's stated points, which win over the catalogue's."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.lists import Entry
from engine.armies.troops import Troop


def priced(entries: Sequence[Entry], points: float | None) -> list[Entry]:
    """A monster and its rider share the points, in whole numbers where they can."""
    if points is None:
        return list(entries)
    shares = [float(int(share)) for share in _shares(points, [e.points for e in entries])[:-1]]
    shares.append(points - sum(shares))
    return [_spread(entry, share) for entry, share in zip(entries, shares, strict=True)]


def _shares(points: float, worths: Sequence[float]) -> list[float]:
    """In proportion to their worths or, if any has none, equal."""
    weights = worths if all(worths) else [1.0] * len(worths)
    return [points * weight / sum(weights) for weight in weights]


def _spread(entry: Entry, points: float) -> Entry:
    troops = entry.troops
    each = dict(zip(troops, _shares(points, [troop.points for troop in troops]), strict=True))

    def repriced(troop: Troop) -> Troop:
        wizard = troop.wizard and troop.wizard.model_copy(update={"level_points": 0})
        return replace(troop, points=each[troop], wizard=wizard)

    others = tuple(m.model_copy(update={"troop": repriced(m.troop)}) for m in entry.others)
    changes = {"troop": repriced(entry.troop), "others": others, "stated_points": points}
    return entry.model_copy(update=changes)
