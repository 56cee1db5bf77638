"""A list that was handed in, as a file again, so that the army builder can start from it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from engine.armies.catalogue import ArmyFile, Pick
from engine.armies.lists import Army, Entry
from engine.campaigns.refusals import LISTS, Refused
from engine.errors import BadInput
from engine.storage.armies import army_of, listings, named_army_files, read_army_file

MOST_OPTIONS = 5


def file_of(army: Army) -> ArmyFile:
    """From the saved army of that name, if there is one, or else from the catalogues."""
    units = [unit for unit in army.units if not unit.troop.is_steed]
    for file in _saved_as(army.name):
        picks = dict(zip(file.names, file.unit, strict=True))
        built = {unit.name: unit.model_dump() for unit in army_of(file).units}
        if all(built.get(unit.name) == unit.model_dump() for unit in units):
            kept = (picks[unit.name].model_copy(update={"name": unit.name}) for unit in units)
            return file.model_copy(update={"unit": tuple(kept)})
    return ArmyFile(format=1, name=army.name, unit=tuple(_pick_of(army, unit) for unit in units))


def _saved_as(name: str) -> Iterator[ArmyFile]:
    for path in named_army_files().values():
        with suppress(BadInput):
            if isinstance(file := read_army_file(path), ArmyFile) and file.name == name:
                army_of(file)
                yield file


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
