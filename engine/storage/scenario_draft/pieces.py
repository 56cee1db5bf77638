"""Adding, changing and removing the features and zones of a draft's table."""

import re
from collections.abc import Collection
from copy import deepcopy
from itertools import count
from typing import Any

from pydantic import ValidationError

from engine.errors import BadInput, UnknownName
from engine.storage.files import filled_in
from engine.storage.problems import first_problem
from engine.storage.scenario_draft import shaping
from engine.storage.scenario_draft.draft import Place, ScenarioDraft
from engine.storage.scenario_draft.rewriting import Document
from engine.storage.scenario_draft.versions import Documents
from engine.table.geometry import Inches, Point
from engine.table.regions import Region
from engine.table.terrain import Feature, Table

COPY_OFFSET: Inches = 2
OFF_CENTRE: Inches = 3


def written(draft: ScenarioDraft, place: Place) -> Document:
    """As the file has it, with any "$option"."""
    return _entry(draft.version.written_table, place)


def is_option(value: object) -> bool:
    return isinstance(value, str) and value.startswith("$")


def check_name(name: str) -> None:
    if is_option(name):
        raise BadInput("A name cannot begin with $, which stands for an option.")


def tried(values: Document, table: Table) -> Region:
    """The piece that these values would make. `BadInput` says why they make none."""
    try:
        piece = (Feature if "kind" in values else Region).model_validate(values)
        piece = piece.cut_to(table.shape, "this")
    except ValidationError as error:
        raise BadInput(_sentence(first_problem(error, values).text)) from None
    except ValueError as error:
        raise BadInput(_sentence(str(error))) from None
    if not piece.shape.overlaps(table.shape):
        raise BadInput("It would be off the table.")
    return piece


def changed(draft: ScenarioDraft, place: Place, changes: Document) -> Region:
    """What `amend` would make of a piece."""
    values = _with(written(draft, place), changes)
    return tried(_filled_in(values, draft), draft.table)


def amend(draft: ScenarioDraft, place: Place, changes: Document, run: object = None) -> None:
    """None removes a key. A value that an option sets stays so."""
    changed(draft, place, changes)
    with draft.editing(run) as files:
        _put(files, place, _with(written(draft, place), changes))


def overwrite(draft: ScenarioDraft, place: Place, key: str, value: object) -> None:
    """Set a value as it was typed, be it a number or an "$option"."""
    for part in filter(is_option, value if isinstance(value, list) else [value]):
        if (name := str(part)[1:]) not in draft.version.options:
            raise UnknownName("option", name, draft.version.options)
    values = written(draft, place) | {key: value}
    tried(_filled_in(values, draft), draft.table)
    with draft.editing() as files:
        _put(files, place, values)


def add_feature(draft: ScenarioDraft, values: Document) -> None:
    tried(values, draft.table)
    with draft.editing() as files:
        files.table.setdefault("features", []).append(values)
    draft.selected = len(draft.table.features) - 1


def add_zone(
    draft: ScenarioDraft, values: Document, side: str = "", objective: Document | None = None
) -> None:
    """Any side that is given deploys in it, facing inwards. It replaces that side's old zone."""
    centre, middle = tried(values, draft.table).shape.centre, draft.table.shape.centre
    with draft.editing() as files:
        zones = files.table.setdefault("zones", {})
        if side and uses_of(draft, old := files.scenario["sides"][side].get("deploys", "")) == 1:
            zones[key := old] = values
        else:
            zones[key := new_key(values["name"], {*zones, *draft.scenario.objectives})] = values
        if side:
            files.scenario["sides"][side]["deploys"] = key
            if centre.distance(middle) > OFF_CENTRE:
                east, north = (middle.x - centre.x) / middle.x, (middle.y - centre.y) / middle.y
                inwards = Point(0, 0).bearing(Point(east, north))
                files.scenario["sides"][side]["facing"] = round(inwards / 90) % 4 * 90
        if objective is not None:
            entry = {"title": values["name"], "zone": key, **objective}
            files.scenario.setdefault("objectives", {})[key] = entry
    draft.selected = key


def uses_of(draft: ScenarioDraft, zone: str) -> int:
    scenario = draft.scenario
    named = [side.deploys for side in scenario.sides.values() if side.deploys]
    named += [*(each.zone for each in scenario.objectives.values()), *scenario.roles.values()]
    return named.count(zone)


def duplicate(draft: ScenarioDraft, place: Place) -> None:
    """The copy lies a little nearer the middle of the table."""
    piece, middle = draft.pieces[place], draft.table.shape.centre
    east = COPY_OFFSET if piece.shape.centre.x <= middle.x else -COPY_OFFSET
    north = COPY_OFFSET if piece.shape.centre.y <= middle.y else -COPY_OFFSET
    values = _with(written(draft, place), shaping.moved(piece, east, north))
    objectives = draft.scenario.objectives
    with draft.editing() as files:
        if isinstance(place, int):
            files.table["features"].insert(place + 1, values)
            copy: Place = place + 1
        else:
            values["name"] = new_name(draft, piece.name or place)
            copy = new_key(values["name"], {*draft.table.zones, *objectives})
            files.table["zones"][copy] = values
            for key in [key for key, each in objectives.items() if each.zone == place][:1]:
                listed = files.scenario["objectives"]
                listed[copy] = listed[key] | {"title": values["name"], "zone": copy}
    draft.selected = copy


def remove(draft: ScenarioDraft, place: Place) -> None:
    """A zone takes its objectives with it."""
    with draft.editing() as files:
        del files.table["features" if isinstance(place, int) else "zones"][place]
        for side in files.scenario["sides"].values():
            if side.get("deploys") == place:
                del side["deploys"]
        for key, objective in draft.scenario.objectives.items():
            if objective.zone == place:
                del files.scenario["objectives"][key]
        if files.scenario.get("objectives") == {}:
            del files.scenario["objectives"]
    draft.selected = None


def next_layer(draft: ScenarioDraft, place: Place, step: int) -> int | None:
    """The place of the next feature above (1) or below (-1) that this one overlaps."""
    if not isinstance(place, int):
        return None
    features = draft.table.features
    others = range(place + step, len(features) if step > 0 else -1, step)
    return next((at for at in others if features[at].shape.overlaps(features[place].shape)), None)


def restack(draft: ScenarioDraft, place: Place, step: int) -> None:
    if (to := next_layer(draft, place, step)) is not None:
        with draft.editing() as files:
            files.table["features"].insert(to, files.table["features"].pop(place))
        draft.selected = to


def rename(draft: ScenarioDraft, place: Place, name: str) -> None:
    """A zone's key follows its name until it is saved, after which a script may rely on it."""
    check_name(name)
    key, old_name = place, draft.pieces[place].name
    with draft.editing() as files:
        _put(files, place, _with(written(draft, place), {"name": name or None}))
        for objective in files.scenario.get("objectives", {}).values():
            if name and (objective["zone"], objective["title"]) == (place, old_name):
                objective["title"] = name
        if name and isinstance(place, str) and place not in draft.saved.table.zones:
            key = new_key(name, {*draft.table.zones, *draft.scenario.objectives} - {place})
            _rekey(files, place, key)
    draft.selected = key


def resize_table(draft: ScenarioDraft, width: Inches, depth: Inches) -> None:
    """Whatever lies against the east or north edge goes with it."""
    with draft.editing() as files:
        files.table |= {"width": width, "depth": depth}
        for place, piece in draft.pieces.items():
            changes = shaping.refitted(piece, draft.table, width, depth)
            _put(files, place, _with(written(draft, place), changes))


def new_name(draft: ScenarioDraft, name: str) -> str:
    taken, stem = {zone.name for zone in draft.table.zones.values()}, re.sub(r" \d+$", "", name)
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(each for each in names if each not in taken)


def new_key(name: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", name.casefold())) or "zone"
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)


def _rekey(files: Documents, old: str, new: str) -> None:
    scenario = files.scenario
    objectives, roles = scenario.get("objectives", {}), scenario.get("roles", {})
    for listed in (files.table["zones"], objectives):
        if old in listed:
            listed[new] = listed.pop(old)
    mentions = [(side, "deploys") for side in scenario["sides"].values()]
    mentions += [(objective, "zone") for objective in objectives.values()]
    mentions += [(roles, role) for role in roles if old not in scenario["sides"]]
    for holder, key in mentions:
        if holder.get(key) == old:
            holder[key] = new


def _entry(table: Document, place: Place) -> Document:
    entry: Document = table["features" if isinstance(place, int) else "zones"][place]
    return entry


def _put(files: Documents, place: Place, values: Document) -> None:
    files.table["features" if isinstance(place, int) else "zones"][place] = deepcopy(values)


def _with(values: Document, changes: Document) -> Document:
    merged = values | {key: _keeping_options(values.get(key), new) for key, new in changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


def _keeping_options(old: Any, new: Any) -> Any:
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(_keeping_options, old, new))
    return old if is_option(old) else new


def _filled_in(values: Document, draft: ScenarioDraft) -> Any:
    return filled_in(values, draft.version.options)


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
