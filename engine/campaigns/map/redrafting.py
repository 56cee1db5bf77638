"""A list that was handed in, as a file again, so that the army builder can start from it."""

from contextlib import suppress
from itertools import combinations

from engine.armies.catalogue import ArmyFile, Pick
from engine.armies.lists import Army, Entry
from engine.campaigns.refusals import LISTS, Refused
from engine.errors import BadInput
from engine.storage.armies import army_of, listings

MOST_OPTIONS = 5


def file_of(army: Army, source: ArmyFile | None) -> ArmyFile:
    """Each unit as the file that was handed in has it, or else from the catalogues."""
    written = {} if source is None else _picks_in(source, army)
    units = (unit for unit in army.units if not unit.troop.is_steed)
    picks = tuple(written.get(unit.name) or _pick_of(army, unit) for unit in units)
    if source is None or not written:
        return ArmyFile(format=1, name=army.name, unit=picks)
    return source.model_copy(update={"unit": picks})


def _picks_in(source: ArmyFile, army: Army) -> dict[str, Pick]:
    """For the units that it still has. Any may have grown, with points that were respent."""
    built = {unit.name: unit.model_dump(exclude={"models"}) for unit in army_of(source).units}
    picks = dict(zip(source.names, source.unit, strict=True))
    return {
        unit.name: picks[unit.name].model_copy(update={"name": unit.name, "models": unit.models})
        for unit in army.units
        if unit.name in picks and built[unit.name] == unit.model_dump(exclude={"models"})
    }


def _pick_of(army: Army, unit: Entry) -> Pick:
    """A built unit does not say which options it took, so each set of them is tried."""
    troop = unit.troop
    steed = next((u for u in army.units if u.troop.is_steed and u.name == unit.joins), None)
    bare = Pick(
        troop=troop.name,
        name=None if unit.name == troop.name else unit.name,
        models=unit.models,
        files=unit.files,
        command=unit.command,
        mount=steed.troop.name if steed else None,
        level=troop.wizard.level if troop.wizard else None,
        lore=troop.wizard.lore.id if troop.wizard else None,
        items=tuple(item.name for item in troop.items),
        points=unit.stated_points,
        notes=troop.notes,
    )
    offered = listings()[troop.name].options if troop.name in listings() else {}
    for options in (o for count in range(MOST_OPTIONS + 1) for o in combinations(offered, count)):
        pick = bare.model_copy(update={"options": options})
        with suppress(BadInput):
            built = army_of(ArmyFile(format=1, name=army.name, unit=(pick,))).units[-1]
            if built.model_dump(exclude={"joins"}) == unit.model_dump(exclude={"joins"}):
                return pick.model_copy(update={"joins": None if steed else unit.joins})
    advice = f"Change the file that {army.name} came from, and hand that in."
    raise Refused(LISTS, f"{unit.name} is not made from the catalogues. {advice}")
