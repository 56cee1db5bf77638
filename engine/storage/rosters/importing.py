"""Importing any supported list as an army file, with all that was doubtful about it."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from engine.armies.listings import MOST_POINTS
from engine.armies.lists import MOST_UNITS
from engine.armies.squad_catalogue import SQUAD_CATEGORIES
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile, army_of, parse_army_file
from engine.storage.files import decode, read_bytes
from engine.storage.problems import first_problem
from engine.storage.rosters import bounds
from engine.storage.rosters.documents import unzip
from engine.storage.rosters.findings import Doubt, Finding, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import fantasy_troops, usual_squads
from engine.storage.rosters.own_text import read_own_text
from engine.storage.rosters.regiments import muster_regiments
from engine.storage.rosters.roster import Choice, Roster, Setting, Source
from engine.storage.rosters.sniffing import is_army_file, read_roster, unwrapped
from engine.storage.rosters.squads import muster_squads
from engine.storage.rosters.systems import shape_of
from engine.storage.rosters.words import tidy

PASTED = "Pasted list"
ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
ROUNDING = 0.1


@dataclass(frozen=True)
class Imported:
    file: AnyArmyFile
    source: Source
    total: float | None
    """The points that the list itself states."""
    warnings: tuple[Finding, ...]


def import_army(path: Path) -> Imported:
    """Raises BadInput, naming the file, if it is no list that can be read."""
    raw = read_bytes(path, bounds.LARGEST_FILE + 1)
    try:
        bounds.check_size(len(raw), bounds.LARGEST_FILE)
        text = decode(unzip(raw) if raw.startswith(ZIP_SIGNATURES) else raw)
        if path.suffix.lower() == ".toml":
            bounds.check_most("characters", len(text), bounds.MOST_CHARACTERS)
        elif not is_army_file(text := unwrapped(text)):
            return _from_list(text, tidy(path.name.partition(".")[0]) or PASTED)
    except BadInput as error:
        raise BadInput(f"{path} cannot be imported: {error}") from None
    return _as_it_stands(parse_army_file(text, path), str(path))


def import_text(text: str) -> Imported:
    raw = text.encode("utf-8", "replace")
    try:
        bounds.check_size(len(raw), bounds.LARGEST_FILE)
        if not is_army_file(text := unwrapped(decode(raw))):
            return _from_list(text, PASTED)
    except BadInput as error:
        raise BadInput(f"The text cannot be imported: {error}") from None
    return _as_it_stands(parse_army_file(text, PASTED), PASTED)


def import_aloud(path: Path) -> AnyArmyFile:
    """For callers with no review screen. An army file's own notes need no telling."""
    imported = import_army(path)
    for warning in imported.warnings:
        if imported.source is not Source.ARMY_FILE or warning.kind is Doubt.NEEDS_PROFILE:
            _say_once(f"Warning: {path.name}: {warning}")
    return imported.file


@cache
def _say_once(text: str) -> None:
    logging.getLogger(__name__).warning("%s", text)


def _as_it_stands(file: AnyArmyFile, place: str) -> Imported:
    try:
        army = army_of(file)
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from error
    remarks = Remarks()
    for name in army.stand_ins:
        remarks.doubt(Doubt.NEEDS_PROFILE, f"'{name}' has no profile. An ordinary one stands in.")
    remarks.kept = list(file.notes)
    warnings = list(remarks.about(None))
    for entry in army.units:
        remarks = Remarks()
        remarks.kept = list(entry.troop.notes)
        warnings += remarks.about(entry.name)
    return Imported(file, Source.ARMY_FILE, None, tuple(warnings))


def _from_list(text: str, usual_name: str) -> Imported:
    if (own := read_own_text(text)) is None:
        return _imported(read_roster(text), usual_name)
    told = _as_it_stands(own.file, usual_name).warnings
    remarks = Remarks()
    _check_total(own.file, own.total, remarks)
    return Imported(own.file, Source.TEXT, own.total, (*own.unread, *remarks.about(None), *told))


def _check_total(file: AnyArmyFile, total: float | None, remarks: Remarks) -> None:
    points = army_of(file).points
    if total is not None and abs(points - total) > ROUNDING:
        text = f"The list says {total:g} points, and its units add up to {points:g}."
        remarks.doubt(Doubt.POINTS_DIFFER, text)


def _imported(roster: Roster, usual_name: str) -> Imported:
    bounds.check_most("units", len(roster.units), MOST_UNITS)
    for unit in roster.units:
        bounds.check_most("choices in one unit", len(list(unit.walk())), bounds.MOST_CHOICES)
    roster.name = roster.name or usual_name
    is_for_squads = (roster.setting or _evident_setting(roster.units)) is Setting.SQUADS
    try:
        file, findings = muster_squads(roster) if is_for_squads else muster_regiments(roster)
    except ValidationError as error:
        raise BadInput(
            f"a figure in it is out of range ({first_problem(error, {}).text})."
        ) from None
    remarks = Remarks()
    for note in roster.notes:
        remarks.keep(note)
    limit = roster.limit if 0 < (roster.limit or 0) <= MOST_POINTS else None
    file = file.model_copy(update={"notes": tuple(remarks.kept), "limit": limit})
    _check_total(file, roster.total, remarks)
    warnings = (*roster.findings, *remarks.about(None), *findings)
    return Imported(file, roster.source, roster.total, warnings)


def _evident_setting(units: list[Choice]) -> Setting:
    """By their headings, their stat lines and the names that we know."""
    lead = 0
    for unit in units:
        if (heading := glossary().heading(unit.group)) is not None:
            lead += 2 if heading in SQUAD_CATEGORIES else -2
        for line in unit.stats[:1]:
            lead += 3 if shape_of(line) is Setting.SQUADS else -1
        lead += bool(usual_squads().named(unit.name)) - bool(fantasy_troops().named(unit.name))
    return Setting.SQUADS if lead > 0 else Setting.FANTASY
