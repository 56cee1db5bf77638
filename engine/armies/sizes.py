"""Making an army's units larger or smaller by a percentage."""

from collections.abc import Mapping

from engine.armies.lists import MOST_MODELS, Army, Entry

FULL_SIZE = 100
SIZES = (25, 300)


def size_option(side: str) -> str:
    return f"{side}_size"


def percent_for(side: str, options: Mapping[str, int | str]) -> int:
    return int(options.get(size_option(side), FULL_SIZE))


def resized(entry: Entry, percent: int) -> Entry:
    """Single models stay single, and a unit keeps its command, its specialists and its frontage."""
    return _with_strength(entry, _share(len(entry.troops), percent))


def resized_count(models: int, percent: int) -> int:
    """What `resized` makes of so many models of one kind."""
    return models if models == 1 else min(max(_share(models, percent), 1), MOST_MODELS)


def resized_as_a_whole(army: Army, percent: int) -> Army:
    """For a warband of handfuls: what one loses by rounding, the next makes up."""
    units, listed, fielded = [], 0, 0
    for entry in army.units:
        if (models := len(entry.troops)) > 1:
            listed += models
            entry = _with_strength(entry, _share(listed, percent) - fielded)
            fielded += len(entry.troops)
        units.append(entry)
    return army.model_copy(update={"units": tuple(units)})


def _share(models: int, percent: int) -> int:
    return (models * percent + FULL_SIZE // 2) // FULL_SIZE


def _with_strength(entry: Entry, wanted: int) -> Entry:
    listed = len(entry.troops)
    if listed in (1, wanted):
        return entry
    others, command = listed - entry.models, min(len(entry.command), entry.models)
    models = min(max(wanted - others, command, 1), MOST_MODELS)
    stated = entry.stated_points
    points = None if stated is None else stated * (others + models) / listed
    return entry.model_copy(update={"models": models, "stated_points": points})
