"""Troops as the army screens show them: a row in a list, and a table of profiles."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from pygame import FRect

from engine.armies.troops import Troop
from engine.reports.army_list import NONE, StatRow, kit_of, points_text, stat_names, stat_rows
from engine.storage.armies import AnyArmyFile
from engine.storage.army_draft import AnyListing, listings_of
from engine.storage.army_troops import going_rate, troop_of
from engine.ui import theme
from engine.ui.widgets.buttons import RADIUS
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import SMALL, Style
from engine.ui.widgets.rows import Row

OWN_BOOK, NO_BOOK = "Your own troops", "For hire"
STAT_WIDTH = 33
STAT_LINE = 26
WARNING = SMALL.coloured(theme.ILLEGAL)
_VALUE = Style("bold", 16)
_HEAD = SMALL._replace(size=12)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_cost(name: str, points: float) -> str:
    return capital(name) + f" +{points:g}" * bool(points)


def book_of(file: AnyArmyFile, name: str, listing: AnyListing) -> str:
    return OWN_BOOK if name in file.troops else listing.book or NO_BOOK


def sketch(troop: Troop) -> str:
    """Such as "M4 WS3 BS3"."""
    if troop.is_stand_in:
        return "Needs a profile"
    values = zip(stat_names(troop), stat_rows(troop)[0].values, strict=True)
    return " ".join(f"{name}{value}" for name, value in values if value != NONE)


def troop_rows(file: AnyArmyFile, names: Iterable[str], pick: Callable[[str], object]) -> list[Row]:
    listings, rows = listings_of(file), []
    for name in names:
        troop, book = troop_of(file, name), book_of(file, name, listings[name])
        kit = ", ".join((*kit_of(troop), *troop.rules))
        about = f"{book} · {troop.category} · {troop.type.lower()}\n{capital(kit)}"
        figure = f"{points_text(troop.points or going_rate(file, name))} pts"
        rows.append(
            Row(name, partial(pick, name), sketch(troop), figure, troop.is_stand_in, about, about)
        )
    return rows


def draw_profiles(column: Column, names: Sequence[str], rows: Sequence[StatRow]) -> None:
    canvas, card = column.canvas, column.take((len(rows) + 1) * STAT_LINE + 12)
    canvas.box(card, theme.CARD, RADIUS)
    line = FRect(card.left + 12, card.top + 5, card.width - 22, STAT_LINE)
    title = FRect(line.topleft, (line.width - len(names) * STAT_WIDTH, STAT_LINE))
    for down, row in enumerate((StatRow("", tuple(names)), *rows)):
        canvas.text(row.name, SMALL, title.move(0, down * STAT_LINE))
        for across, value in enumerate(row.values):
            at = title.right + across * STAT_WIDTH, line.top + down * STAT_LINE
            cell = FRect(at, (STAT_WIDTH, STAT_LINE)).inflate(2, 0)
            canvas.text(value, _VALUE if down else _HEAD, cell, "centre")
