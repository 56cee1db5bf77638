"""The `army` commands, which read an army file or any list that can be imported."""

import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.armies.limits import broken_limits
from engine.armies.lists import Army
from engine.armies.troops import CHARACTERISTICS, Troop
from engine.cli.arguments import AsJson, Options, read_pairs
from engine.cli.outputs import check_output
from engine.errors import BadInput
from engine.reports.army_list import (
    Listed,
    army_sheet,
    listed_units,
    points_text,
    sections_of,
    stat_names,
)
from engine.reports.forum_text import forum_text
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import army_of, army_path
from engine.storage.army_limits import Terms, installed_terms, limits_for
from engine.storage.army_writing import write_army_file
from engine.storage.files import is_file
from engine.storage.rosters.importing import Imported, import_army
from engine.storage.scenarios import find_scenario
from engine.storage.writing import write_atomically

army = Typer(rich_markup_mode=None, help="Read, check, import and export army lists.")

AnyList = Annotated[
    str, Argument(metavar="NAME_OR_FILE", help="An army's name, an army file, or a list to import.")
]


class Layout(StrEnum):
    TEXT = "text"
    HTML = "html"


@dataclass(frozen=True)
class _Read:
    path: Path
    imported: Imported
    army: Army

    @staticmethod
    def of(name_or_file: str) -> "_Read":
        imported = import_army(path := army_path(name_or_file))
        return _Read(path, imported, army_of(imported.file))

    @property
    def document(self) -> dict[str, object]:
        warnings = self.imported.warnings
        return {
            "name": self.army.name,
            "points": _plain(self.army.points),
            "rules": self.imported.file.rules,
            "source": self.imported.source,
            "stated_points": None if self.imported.total is None else _plain(self.imported.total),
            "units": [_unit_document(unit) for unit in listed_units(self.army.units)],
            "warnings": [str(warning) for warning in warnings],
            "review": [{"kind": w.kind, "unit": w.unit, "text": w.text} for w in warnings],
        }

    @property
    def summary(self) -> str:
        units = listed_units(self.army.units)
        counts = (("unit", len(units)), ("model", sum(unit.size for unit in units)))
        told = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts)
        return f"{self.army.name}: {points_text(self.army.points)} points, {told}"

    def warn(self) -> None:
        for warning in self.imported.warnings:
            echo(f"Warning: {warning}", err=True)

    def refuse_to_replace(self, out: Path | None) -> None:
        if out is not None and is_file(out) and out.samefile(self.path):
            raise BadInput(f"{out} is the list being read. Give --out another file.")


def _plain(points: float) -> float:
    return int(points) if points == int(points) else round(points, 2)


def _troop_document(troop: Troop) -> dict[str, object]:
    return {
        "troop": troop.name,
        "type": troop.type,
        "profile": dict(zip(CHARACTERISTICS, troop.profile, strict=True)),
        "needs_profile": troop.is_stand_in,
    }


def _unit_document(unit: Listed) -> dict[str, object]:
    troop = unit.entry.troop
    return {
        "name": unit.entry.name,
        "models": unit.size,
        "points": _plain(unit.points),
        "category": unit.entry.category,
        **_troop_document(troop),
        "choices": unit.choices,
        "rules": unit.rules,
        "notes": troop.notes,
        "mount": unit.steed
        and {"name": unit.steed.troop.name, **_troop_document(unit.steed.troop)},
    }


def _unit_lines(unit: Listed) -> list[str]:
    names = stat_names(unit.entry.troop)
    rows = (
        f"{row.name}: {'  '.join(map(' '.join, zip(names, row.values, strict=True)))}"
        for row in unit.rows
    )
    details = (*rows, ", ".join(unit.choices), ", ".join(unit.rules))
    heading = f"  {unit.size} {unit.entry.name}, {points_text(unit.points)} points"
    return [heading, *(f"      {line}" for line in details if line)]


@army.command()
def show(name_or_file: AnyList, as_json: AsJson = False) -> None:
    """List an army's units, with their points and stat lines."""
    read = _Read.of(name_or_file)
    if as_json:
        echo(json.dumps(read.document, indent=2))
        return
    echo(read.summary)
    for title, units in sections_of(read.army).items():
        echo("\n".join(("", title, *(line for unit in units for line in _unit_lines(unit)))))
    read.warn()


def _terms(read: _Read, scenario: str | None, side: str | None, options: Options) -> Terms:
    if scenario is None:
        if side is not None or options:
            raise BadInput("--side and --set need a --scenario.")
        return next(iter(installed_terms(read.imported.file.rules)), Terms("no scenario", ()))
    folder = find_scenario(scenario)
    if objection := RULE_SETS[folder.scenario.rules].objection_to(read.army):
        raise BadInput(objection)
    chosen = folder.scenario.side(side or next(iter(folder.scenario.sides)))
    limits = limits_for(folder, chosen, read_pairs("--set", "OPTION=VALUE", options))
    return Terms(f"{folder.scenario.title}: {folder.scenario.sides[chosen].name}", limits)


@army.command()
def check(
    name_or_file: AnyList,
    scenario: Annotated[
        str | None, Option("--scenario", metavar="SCENARIO", help="Uses this scenario's limits.")
    ] = None,
    side: Annotated[
        str | None, Option("--side", metavar="SIDE", help="Whose limits; the first side's if not.")
    ] = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Name every limit that an army breaks. It can play all the same."""
    read = _Read.of(name_or_file)
    terms = _terms(read, scenario, side, options)
    faults = broken_limits(read.army, terms.limits)
    if as_json:
        verdict = {"limits": terms.title, "legal": not faults, "faults": faults}
        echo(json.dumps(read.document | verdict, indent=2))
        return
    verdict_line = f"It is {'not ' * bool(faults)}legal for {terms.title}."
    echo("\n".join((read.summary, verdict_line, *(f"  {fault}" for fault in faults))))
    read.warn()


@army.command("import")
def import_list(
    file: Annotated[str, Argument(metavar="FILE", help="A roster, a spreadsheet or a text list.")],
    out: Annotated[
        Path | None,
        Option("--out", metavar="TOML", help="Where to write it; among your armies if not."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a list from another tool into an army file."""
    read = _Read.of(file)
    read.refuse_to_replace(out)
    check_output(out, "army", may_replace=".toml")
    path = write_army_file(read.imported.file, out)
    if as_json:
        echo(json.dumps(read.document | {"file": str(path)}, indent=2))
        return
    read.warn()
    echo(f"{read.summary}\nWritten to {path}")
    if out is None:
        echo(f"Play it with --army SIDE={path.stem}")


@army.command()
def export(
    name_or_file: AnyList,
    layout: Annotated[
        Layout | None, Option("--format", help="Text unless --out ends in .html.")
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="FILE", help="Standard output if not given.")
    ] = None,
) -> None:
    """Write an army out as text for a forum, or as an HTML sheet to print."""
    read = _Read.of(name_or_file)
    read.refuse_to_replace(out)
    check_output(out, "list")
    is_a_page = out is not None and out.suffix.lower() in (".html", ".htm")
    if layout is Layout.HTML or (layout is None and is_a_page):
        text = army_sheet(
            read.army, broken_limits(read.army, _terms(read, None, None, None).limits)
        )
    else:
        text = forum_text(read.imported.file)
    read.warn()
    if out is None:
        echo(text, nl=False)
    else:
        write_atomically(out, text.encode("utf-8", "replace"))
        echo(f"Written to {out}")
