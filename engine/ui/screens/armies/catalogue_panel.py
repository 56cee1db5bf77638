"""The builder's list of troops to add."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.armies.troops import Category
from engine.storage.armies import AnyArmyFile
from engine.storage.army_draft import listings_of
from engine.storage.army_troops import kinds_in
from engine.ui.screens.armies.troop_rows import OWN_BOOK, book_of, troop_rows
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen, PickScreen
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import LINE, Column, chip
from engine.ui.widgets.rows import Row, SearchedRows

EVERY_BOOK = "Every army book"


class CataloguePanel:
    def __init__(self, screen: FormScreen, file: AnyArmyFile, add: Callable[[str], object]) -> None:
        self._screen, self._add = screen, add
        self.rows = SearchedRows("Type to find a troop")
        self._book = EVERY_BOOK
        self._category: Category | None = None
        self.follow(file)

    def follow(self, file: AnyArmyFile) -> None:
        """Turn to the army's book, if its troops all come from one."""
        self._stock(file)
        taken = [name for unit in file.unit for name in kinds_in(unit)]
        if len(books := {self._books.get(name, EVERY_BOOK) for name in taken} - {OWN_BOOK}) == 1:
            (self._book,) = books

    def draw(self, canvas: Canvas, room: FRect, file: AnyArmyFile, define: Button) -> None:
        if file.troops != self._own_troops:
            self._stock(file)
        column = Column(canvas, self._screen.focus, room.left, room.width, room.top)
        column.rubric("Add a unit")
        self.rows.draw_search(canvas, column.take(SEARCH_HEIGHT), column.focus)
        Button(f"{self._book}…", self._pick_book, size=15).draw(canvas, column.take(LINE))
        kinds = [kind for kind in Category if kind in self._categories.values()]
        column.buttons("", [chip(k, k is self._category, partial(self._sift, k)) for k in kinds])
        foot = FRect(room.left, room.bottom - 40, room.width, 40)
        view = FRect(room.left, column.top, room.width, foot.top - column.top - 12)
        rows = self.rows.matching([row for row in self._all if self._is_wanted(row.name)])
        if not rows and self.rows.search.text:
            rows = self.rows.matching(self._all)
        at = self.rows.at if self.rows.search.text else None
        self.rows.draw(canvas, view, rows, at, "There is no such troop.")
        define.draw(canvas, foot)

    def _stock(self, file: AnyArmyFile) -> None:
        self._own_troops = file.troops
        listings = {n: t for n, t in listings_of(file).items() if t.category is not Category.MOUNT}
        self._books = {name: book_of(file, name, troop) for name, troop in listings.items()}
        self._categories = {name: troop.category for name, troop in listings.items()}
        names = sorted(listings, key=lambda name: name not in file.troops)
        self._all = troop_rows(file, names, self._add)

    def _is_wanted(self, name: str) -> bool:
        """The player's own troops go with any book."""
        in_book = self._book == EVERY_BOOK or self._books[name] in (self._book, OWN_BOOK)
        return in_book and self._category in (None, self._categories[name])

    def _sift(self, category: Category) -> None:
        self._category = None if category is self._category else category

    def _pick_book(self) -> None:
        books = (EVERY_BOOK, *sorted(set(self._books.values())))
        rows = [Row(book, partial(setattr, self, "_book", book)) for book in books]
        self._screen.shell.open(PickScreen(self._screen.shell, "Which army book?", rows))
