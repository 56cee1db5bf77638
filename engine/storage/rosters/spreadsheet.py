"""A spreadsheet saved as CSV, or its cells pasted, with a row for each unit."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine.armies.lists import MOST_UNITS
from engine.armies.troops import CHARACTERISTICS
from engine.errors import BadInput
from engine.storage.rosters import bounds
from engine.storage.rosters.findings import Doubt, Finding
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import is_troop
from engine.storage.rosters.roster import Choice, Roster, Source, StatLine
from engine.storage.rosters.systems import refuse_rolled_skills, setting_named
from engine.storage.rosters.words import NUMBER, amount_in, counted_name, key_of, split_list, tidy
from engine.storage.rosters.written_lines import options_in

DELIMITERS = ",;\t|"
FIGURE = re.compile(
    rf"(?i)[x+' ]*(?:(?P<scientific>\d(?:[.,]\d{{1,20}})?e[+-]?0?\d)|(?P<plain>{NUMBER}))"
    r"(?: ?[^\W\d]+\.?)?(?: ?/ ?[\d,.]+)?"
)
"""A number, perhaps with its unit or the limit after it."""
TABLE_RULE = re.compile(r"[-|:+= ]+")
"""The line under the header of a table in Markdown."""
LATEST_HEADER = 30
TOTALS = ("total", "grandtotal", "armytotal", "totalpoint", "sum", "summe", "gesamt")


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    titles: list[str]
    columns: list[str | None]


@dataclass(frozen=True)
class _Row:
    number: int
    header: Header
    cells: Sequence[str]

    def all_of(self, column: str) -> list[str]:
        cells = zip(self.header.columns, self.cells, strict=False)
        return [cell.strip() for name, cell in cells if name == column and tidy(cell)]

    def text(self, column: str) -> str:
        return tidy(next(iter(self.all_of(column)), ""))

    def figure(self, column: str) -> float | None:
        if (text := self.text(column)) in ("", "-"):
            return None
        found = FIGURE.fullmatch(unicodedata.normalize("NFKC", text))
        if found is None:
            raise BadInput(f"row {self.number} has '{text}' for its {column}, not a number.")
        if found["scientific"]:
            return amount_in(f"{float(found['scientific'].replace(',', '.')):.2f}")
        return amount_in(found["plain"])


def _column(title: str) -> str | None:
    title = tidy(title)
    bare = title.partition("(")[0].strip()
    return (
        glossary().column_names.exactly(title)
        or glossary().stat(title)
        or glossary().column_names.exactly(bare)
    )


def header_of(text: str) -> Header | None:
    """The first row that names a column of units and at least one other."""
    for number, line in enumerate(text.split("\n", LATEST_HEADER)[:LATEST_HEADER]):
        for delimiter in DELIMITERS:
            titles = [title.strip(' "') for title in line[: bounds.LONGEST_LINE].split(delimiter)]
            columns = _told_apart([_column(title) for title in titles], titles)
            if "name" in columns and len(set(columns) - {None}) > 1:
                return Header(number, delimiter, titles, columns)
    return None


def _told_apart(columns: list[str | None], titles: Sequence[str]) -> list[str | None]:
    """Beside "Unit", "Name" is the player's own. Beside "Total", "Cost" is of one model."""
    keys = [key_of(title) for title in titles]
    if columns.count("name") > 1 and "name" in keys:
        columns[keys.index("name")] = "title"
    priced = [index for index, column in enumerate(columns) if column == "points"]
    if len(priced) > 1:
        whole = next((index for index in priced if "total" in keys[index]), priced[-1])
        for index in priced:
            columns[index] = "points" if index == whole else "each"
    return columns


def read_spreadsheet(text: str, header: Header) -> Roster:
    lines = text.split("\n")
    if header.delimiter == "|":
        lines = ["" if TABLE_RULE.fullmatch(line) else line.replace("**", "") for line in lines]
    above = (tidy(line.strip(f'{header.delimiter} "#')) for line in lines[: header.line])
    title = " ".join(line for line in above if line and not line.lower().startswith("sep="))
    roster = Roster(tidy(title), Source.SPREADSHEET, [], setting_named(title), title)
    body = io.StringIO("\n".join(lines[header.line + 1 :]))
    try:
        table = list(
            csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error as error:
        raise BadInput(f"it is not valid CSV ({error}). Check its quotation marks.") from None
    rows = [_Row(number, header, cells) for number, cells in enumerate(table, header.line + 2)]
    heading = ""
    for row in rows:
        heading = _read_row(row, heading, roster)
        bounds.check_most("units", len(roster.units), MOST_UNITS)
    if "each" not in header.columns:
        _settle_points(roster)
    for index, (name, column) in enumerate(zip(header.titles, header.columns, strict=True)):
        if column is None and any(tidy("".join(row.cells[index : index + 1])) for row in rows):
            sentence = f"The column '{tidy(name) or index + 1}' was not understood."
            roster.findings.append(Finding(Doubt.NOT_UNDERSTOOD, None, sentence))
    return roster


def _settle_points(roster: Roster) -> None:
    """A lone column of points is of one model if the total says so, or a model costs under 1."""
    priced = [(unit, unit.points) for unit in roster.units if unit.points and unit.count > 1]
    by_unit = sum(unit.cost for unit in roster.units)
    by_model = by_unit + sum(points * (unit.count - 1) for unit, points in priced)
    is_too_cheap = any(points < unit.count for unit, points in priced)
    if by_unit != roster.total and priced and (by_model == roster.total or is_too_cheap):
        for unit, points in priced:
            unit.points = points * unit.count
        text = "Its points were read as those of one model, not of the unit."
        roster.findings.append(Finding(Doubt.POINTS_DIFFER, None, text))


def _read_row(row: _Row, heading: str, roster: Roster) -> str:
    """Returns the heading that the next row stands under."""
    filled = [tidy(cell) for cell in row.cells if tidy(cell)]
    if not filled or filled == [title for title in row.header.titles if title]:
        return heading
    if any(map(tidy, row.cells[len(row.header.columns) :])):
        raise BadInput(
            f"row {row.number} has more cells than the header. "
            f"Put quotation marks round a cell that holds '{row.header.delimiter}'."
        )
    is_a_remark = len(filled) == 1 and any(c in row.header.columns for c in ("points", "each"))
    is_a_remark = is_a_remark or glossary().is_summary(row.text("name"))
    if key_of(filled[0]) in TOTALS or key_of(row.text("name")) in TOTALS:
        roster.total = row.figure("points")
    elif len(filled) == 1 and glossary().heading(filled[0]):
        return filled[0]
    elif row.text("name") and not (is_a_remark and not is_troop(row.text("name"))):
        heading = row.text("category") or heading
        roster.units.append(_unit(row, heading))
    else:
        sentence = f"Row {row.number} was not understood: {tidy(', '.join(filled))}"
        roster.findings.append(Finding(Doubt.NOT_UNDERSTOOD, None, sentence))
    return heading


def _unit(row: _Row, heading: str) -> Choice:
    size, name = row.figure("models"), row.text("name")
    if size is not None and (size < 1 or size != int(size)):
        raise BadInput(f"row {row.number} has {row.text('models')} models.")
    count, name = counted_name(name) if size is None else (int(size), name)
    unit = Choice(name, count, row.figure("points"), group=heading, custom_name=row.text("title"))
    if unit.points is None and (each := row.figure("each")) is not None:
        unit.points = each * unit.count
    if glossary().heading(row.text("Type")):
        unit.group = row.text("Type")
    else:
        unit.labels = [row.text("Type")]
    unit.base = row.text("Base")
    listed = [
        *(part for cell in row.all_of("options") for part in split_list(cell, ",;\n|")),
        *(f"level {level}" for level in row.all_of("level")),
        *(f"lore of {lore}" for lore in row.all_of("lore")),
    ]
    bounds.check_most("choices in one unit", len(listed), bounds.MOST_CHOICES)
    unit.children = [choice for part in listed for choice in options_in(tidy(part))]
    for choice in unit.walk():
        choice.points = unit.points if choice is unit else None
    unit.children += [Choice(tidy(mount), kind="mount") for mount in row.all_of("mount")]
    values = {stat: row.text(stat) for stat in glossary().stats if stat in row.header.columns}
    values |= dict(zip(CHARACTERISTICS, row.text("profile").split(), strict=False))
    if any(values.get(stat) for stat in (*CHARACTERISTICS, "Front")):
        unit.stats = [StatLine(name, values)]
        refuse_rolled_skills(unit.stats[0])
    elif values.get("Sv"):
        unit.rules.append(f"armour save {values['Sv']}")
    return unit
