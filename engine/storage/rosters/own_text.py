"""Our own text for a forum, read back exactly. Once it is reworded, it is any other typed list."""

import csv
import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.armies.catalogue import ArmyFile
from engine.armies.lists import MOST_UNITS, Role
from engine.armies.squad_catalogue import SquadArmyFile
from engine.armies.troops import Category
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile, armoury, army_of, listings, squad_catalogue
from engine.storage.rosters import bounds
from engine.storage.rosters.findings import Finding, unread_line
from engine.storage.rosters.words import PLAIN_MARKS

POOL = "Raised in play"
SUM = r"\d{1,6}(?:\.\d\d?)?"
UNIT = re.compile(rf"(.+) - ({SUM}) pts")
TOTAL = re.compile(rf"Total: ({SUM})(?: / ({SUM}))? pts")
COUNTED = re.compile(r'(\d{1,3}) (.+?)(?: "(.+)")?')
LEVEL = re.compile(r"level (\d) wizard")
WIDTH = re.compile(r"(\d{1,3}) wide")
Table = dict[str, Any]


class OwnText(NamedTuple):
    file: AnyArmyFile
    total: float
    unread: list[Finding]
    """The rest of the post, above and below the list."""


@dataclass
class _Written:
    """A unit's line, and those under it."""

    words: list[str]
    points: float
    is_pooled: bool
    kinds: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_own_text(text: str) -> OwnText | None:
    """A forum may have curled its quotes and lengthened its dashes."""
    if len(text) > bounds.MOST_CHARACTERS:
        return None
    text = unicodedata.normalize("NFC", text)
    return _read(text) or _read(text.translate(PLAIN_MARKS))


def _read(text: str) -> OwnText | None:
    lines = [" ".join(line.split()) for line in text.split("\n")]
    first = next((at for at, line in enumerate(lines) if line.startswith("Army: ")), len(lines))
    last = next((at for at in range(first, len(lines)) if TOTAL.fullmatch(lines[at])), None)
    if last is None:
        return None
    bounds.check_lines(text)
    total, limit = TOTAL.findall(lines[last])[0]
    try:
        file = _file_in(list(filter(None, lines[first:last])), limit or None)
    except (BadInput, LookupError, ValueError, RecursionError, csv.Error):
        return None
    outside = (at for at, line in enumerate(lines) if line and not first <= at <= last)
    return OwnText(file, float(total), [unread_line(at + 1, lines[at]) for at in outside])


def _split(text: str) -> list[str]:
    return next(csv.reader([text], skipinitialspace=True))


def _file_in(lines: list[str], limit: str | None) -> AnyArmyFile:
    data: Table = {"format": 1, "limit": limit and float(limit), "notes": [], "troops": {}}
    units: list[_Written] = []
    heading = ""
    for line in lines:
        label, _, rest = line.partition(": ")
        if line in (*Category, POOL):
            heading = line
        elif label in ("Army", "Rules"):
            data["name" if label == "Army" else "rules"] = rest
        elif label == "Note":
            data["notes"].append(rest)
        elif label == "Troop":
            data["troops"] |= tomllib.loads(rest)
        elif label == "Weapon":
            data.setdefault("weapons", []).append(tomllib.loads(f"it = {rest}")["it"])
        elif label == "- Notes":
            units[-1].notes += _split(rest)
        elif line.startswith("- "):
            units[-1].kinds.append(_split(line[2:]))
        else:
            words, points = UNIT.findall(line)[0]
            units.append(_Written(_split(words), float(points), heading == POOL))
            bounds.check_most("units", len(units), MOST_UNITS)
    return _squads(data, units) if data.get("rules") == "squads" else _regiments(data, units)


def _counted(text: str) -> tuple[int, str, str | None]:
    if (found := COUNTED.fullmatch(text)) is None:
        raise LookupError(text)
    return int(found[1]), found[2], found[3]


def _kit(words: list[str], standard: tuple[str, ...], on_offer: list[str]) -> list[str]:
    """The options among the words, of which the rest must be standard."""
    if unknown := set(words) - {*standard, *on_offer}:
        raise LookupError(unknown)
    return [word for word in words if word in on_offer]


def _regiments(data: Table, units: list[_Written]) -> ArmyFile:
    bare = ArmyFile.model_validate(data | {"unit": [{"troop": ""}]})
    known = bare.listings(listings())

    def models(words: list[str]) -> Table:
        count, troop, _ = _counted(words[0])
        options = _kit(words[1:], known[troop].equipment, [*known[troop].options])
        return {"troop": troop, "count": count, "options": options}

    picks = []
    for unit in units:
        pick: Table = {"name": _counted(unit.words[0])[2], "notes": unit.notes}
        main = models([unit.words[0], *(w for w in unit.words[1:] if not _take(w, pick))])
        pick["others"] = others = [models(words) for words in unit.kinds]
        pick["models"] = main.pop("count") - sum(other["count"] for other in others)
        picks.append(pick | main)
    unpriced = army_of(ArmyFile.model_validate(data | {"unit": picks})).units
    steeds = {entry.name: entry.points for entry in unpriced if entry.troop.is_steed}
    usual = (e.points + steeds.get(e.joins or "", 0) for e in unpriced if not e.troop.is_steed)
    for pick, unit, points in zip(picks, units, usual, strict=True):
        pick["points"] = None if round(points, 2) == unit.points else unit.points
    return ArmyFile.model_validate(data | {"unit": picks})


def _take(word: str, pick: Table) -> bool:
    """All that a regiment may have besides its equipment."""
    lores = {lore.name: lore.id for lore in armoury().arcana.lores}
    verb, _, name = word.partition(" ")
    if word in tuple(Role):
        pick.setdefault("command", []).append(word)
    elif any(item.name == word for item in armoury().arcana.items):
        pick.setdefault("items", []).append(word)
    elif word in lores:
        pick["lore"] = lores[word]
    elif found := LEVEL.fullmatch(word) or WIDTH.fullmatch(word):
        pick["level" if found.re is LEVEL else "files"] = int(found[1])
    elif verb in ("on", "joins"):
        pick["mount" if verb == "on" else verb] = name
    else:
        return False
    return True


def _squads(data: Table, units: list[_Written]) -> SquadArmyFile:
    known = SquadArmyFile.model_validate(data).listings(squad_catalogue().troops)

    def models(words: list[str]) -> Table:
        count, troop, _ = _counted(words[0])
        listing = known[troop]
        options = _kit(words[1:], listing.weapons, [*listing.options, *listing.swaps])
        return {"troop": troop, "count": count, "options": options}

    squads: list[Table] = []
    for unit in units:
        hosts = [word for word in unit.words[1:] if word.startswith("joins ")]
        words = [word for word in unit.words if word not in hosts]
        size, troop, name = _counted(words[0])
        kinds = [models(kind) for kind in unit.kinds or [words]]
        if size != sum(kind["count"] for kind in kinds) or (unit.kinds and words[1:]):
            raise LookupError(words)
        joins = hosts[0].removeprefix("joins ") if hosts else None
        squads.append({"name": name or troop, "models": kinds, "joins": joins, "notes": unit.notes})
    placed = sum(not unit.is_pooled for unit in units)
    data |= {"unit": squads[:placed], "pool": squads[placed:]}
    unpriced = army_of(SquadArmyFile.model_validate(data))
    for squad, unit, entry in zip(squads, units, (*unpriced.units, *unpriced.pool), strict=True):
        squad["points"] = None if round(entry.points, 2) == unit.points else unit.points
    return SquadArmyFile.model_validate(data)
