"""Defining a troop of the player's own."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from engine.armies.catalogue import numbered
from engine.armies.listings import Listing
from engine.armies.troops import CHARACTERISTICS, HIGHEST_VALUE, spell_profile
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import AnyArmyFile
from engine.storage.army_draft import AnyListing, Draft, catalogue_for, changed, listings_of
from engine.storage.army_troops import own_troop, with_profile_of, with_troop
from engine.ui.screens.armies.kit_forms import FantasyKit, SquadKit
from engine.ui.screens.armies.troop_rows import WARNING, troop_rows
from engine.ui.screens.armies.unit_form import NAME_HEIGHT, POINTS_WIDTH, toggled
from engine.ui.screens.forms import FormScreen, PickScreen
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.column import LINE, Column, chip, read_number, read_whole
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.lettering import SMALL, STRONG
from engine.ui.widgets.rows import Row
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH, LEAST_HEIGHT = 1240, 520
COLUMN_GAP = 40
STAND_IN = "These figures are only a stand-in. Done makes them its profile, so type its own first."


def pick_profile(
    shell: Shell, file: AnyArmyFile, name: str, then: Callable[[AnyArmyFile], object]
) -> None:
    """Have one of the file's own troops take a profile from the catalogues."""
    stock = file.model_copy(update={"troops": {}})
    rows = troop_rows(stock, catalogue_for(file), lambda m: then(with_profile_of(file, name, m)))
    shell.open(PickScreen(shell, f"A profile for {name}", rows))


class TroopScreen(FormScreen):
    def __init__(
        self,
        shell: Shell,
        file: AnyArmyFile,
        name: str | None,
        done: Callable[[AnyArmyFile, str], object],
    ) -> None:
        """With no name, a new troop. `done` gets the changed file and the troop's name."""
        super().__init__(shell)
        self._is_new, self._done = name is None, done
        self.name = name or _free_name(file)
        self.file = self._first = with_troop(file, name, self.name, own_troop(file, name))
        self.panes = [Scroll()]
        if self._is_new:
            self.focus.begin_in(self._name_box)

    @property
    def listing(self) -> AnyListing:
        return listings_of(self.file)[self.name]

    @property
    def _name_box(self) -> TextBox:
        return TextBox("Troop name", self.name, self._rename, style=STRONG)

    def change(self, **changes: object) -> None:
        troop = changed(self.file.troops[self.name], **changes)
        self.become(with_troop(self.file, self.name, self.name, troop))

    def become(self, file: AnyArmyFile) -> None:
        """Unless that would spoil one of the army's units."""
        self.file = Draft(file).file

    def draw_form(self, canvas: Canvas) -> None:
        buttons = [
            Button("Cancel", self.back),
            main_button("Done", self._finish),
        ]
        title = "A troop of your own" if self._is_new else "Edit the troop"
        height = canvas.measure(partial(self._draw_contents, canvas, FRect(0, 0, WIDTH, 0)))
        room = draw_sheet(canvas, title, WIDTH, max(height, LEAST_HEIGHT), buttons)
        top = self.panes[0].show(canvas, room, height)
        with canvas.within(room):
            self._draw_contents(canvas, room, top)

    def warns_before(self, leaving: Action) -> bool:
        is_changed = self.file != self._first or self.focus.has_typed
        return is_changed and self.ask_before_losing(self.name, leaving)

    def _finish(self) -> None:
        if self.listing.is_stand_in:
            self.change(profile=spell_profile(self.listing.profile))
        self._done(self.file, self.name)
        self.shell.close(self)

    def _rename(self, name: str) -> None:
        self.become(with_troop(self.file, self.name, name, self.file.troops[self.name]))
        self.name = name

    def _draw_contents(self, canvas: Canvas, room: FRect, top: float) -> float:
        width, listing = (room.width - COLUMN_GAP) / 2, self.listing
        left = Column(canvas, self.focus, room.left, width, top)
        right = Column(canvas, self.focus, room.right - width, width, top)
        self.focus.draw_box(canvas, left.take(NAME_HEIGHT), self._name_box)
        self._draw_profile(left, listing)
        price = TextBox("Points a model", f"{listing.points:g}", self._price, longest=7)
        left.text("Points", price, POINTS_WIDTH, "for each model")
        kit: FantasyKit | SquadKit
        kit = FantasyKit(self, listing) if isinstance(listing, Listing) else SquadKit(self, listing)
        kit.draw(left, right)
        self._draw_rules(right, listing)
        return max(left.top, right.top)

    def _price(self, text: str) -> None:
        self.change(points=read_number(text, "Points"))

    def _draw_profile(self, column: Column, listing: AnyListing) -> None:
        """Squads move by their type, and so have no Movement."""
        shown = range(not isinstance(listing, Listing), len(CHARACTERISTICS))
        heads, line = column.take(20, 2), column.take(LINE + 6)
        step = (line.width + 6) / len(shown)
        for across, at in enumerate(shown):
            cell = FRect(line.left + across * step, line.top, step - 6, line.height)
            name, value = CHARACTERISTICS[at], str(listing.profile[at] or "–")
            column.canvas.text(name, SMALL, cell.move_to(top=heads.top, height=20), "centre")
            box = TextBox(name, value, partial(self._set_stat, at), "", 2, "centre", STRONG)
            self.focus.draw_box(column.canvas, cell, box)
        if listing.is_stand_in and not self._is_new:
            column.note(STAND_IN, WARNING)
        copy = partial(pick_profile, self.shell, self.file, self.name, self.become)
        column.buttons("", [chip("Copy a troop from the catalogues…", False, copy)])

    def _set_stat(self, at: int, text: str) -> None:
        profile = list(self.listing.profile)
        is_none = text in ("", "-", "–")
        profile[at] = 0 if is_none else read_whole(text, CHARACTERISTICS[at], 0, HIGHEST_VALUE)
        self.change(profile=profile)

    def _draw_rules(self, column: Column, listing: AnyListing) -> None:
        rules, modules = listing.rules, RULE_SETS[self.file.rules].modules
        known = sorted({rule for module in modules for rule in module.special_rules})

        def add(rule: str) -> None:
            """In the rules' own spelling, however it was typed."""
            name, bracket, value = rule.partition("(")
            name = next((k for k in known if k.casefold() == name.strip().casefold()), name.strip())
            if name:
                self.change(
                    rules=tuple(dict.fromkeys((*rules, f"{name} {bracket}{value}".strip())))
                )

        chips = [
            chip(
                rule + " · not enforced" * (rule.partition(" (")[0] not in known),
                True,
                partial(self.change, rules=toggled(rules, rule)),
                "Click to remove it.",
            )
            for rule in rules
        ]
        rows = [Row(rule, partial(add, rule)) for rule in known if rule not in rules]
        pick = partial(self.pick, "Which special rule?", rows)
        column.buttons("Special rules", [*chips, chip("Add a rule…", False, pick)])
        hint = "Or type one, such as Impact Hits (D6)"
        column.text(" ", TextBox("Type a rule", "", add, hint))

    def pick(self, title: str, rows: list[Row]) -> None:
        self.shell.open(PickScreen(self.shell, title, rows))


def _free_name(file: AnyArmyFile) -> str:
    name = "New troop"
    return numbered([*listings_of(file), name])[-1]
