"""The list of campaigns, a new one, and what happens when one will not open."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import pygame

from engine.campaigns.journal import begin_campaign
from engine.campaigns.kinds import KINDS
from engine.campaigns.ledger import (
    Ledger,
    campaign_path,
    campaigns_folder,
    create_ledger,
    open_ledger,
    restore_backup,
)
from engine.campaigns.listing import Listed, list_campaigns
from engine.campaigns.terms import Terms
from engine.core.options import OptionValue, spell
from engine.core.orders import counted
from engine.errors import BadInput
from engine.storage.consent import Untrusted
from engine.storage.files import is_file
from engine.storage.saves import DamagedSave
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.screens.campaigns.parts import draw_card
from engine.ui.screens.campaigns.screen import CampaignScreen
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.file_picker import FilePicker
from engine.ui.screens.forms import SEARCH_HEIGHT, FormScreen
from engine.ui.screens.setup.seed import LONGEST_SEED, read_seed
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, SMALL
from engine.ui.widgets.rows import Row, SearchedRows
from engine.ui.widgets.sheet import draw_sheet

WIDTH, HEIGHT = 860, 520
FOLDER_LINE = 36
SEED_WIDTH = 200
POINTS_STRIDE = 50
"""An option that cannot be less than this is counted in such steps."""
USUAL_KIND = next(iter(KINDS))
ABOUT = "A campaign is a season of battles: for a club, or for you against the computer."


def open_campaign(shell: Shell, path: Path) -> None:
    try:
        _go_to(shell, open_ledger(path))
    except DamagedSave as error:
        restore = Button("Use the backup", lambda: _go_to(shell, restore_backup(path)), "accent")
        choices = [] if error.backup is None else [restore]
        shell.open(Dialog(shell, "This campaign cannot be opened", str(error), choices))
    except Untrusted:
        raise  # The window asks, and opens it again.
    except BadInput as error:
        shell.open(Dialog(shell, "This campaign cannot be opened", str(error)))


def _go_to(shell: Shell, ledger: Ledger[Any]) -> None:
    screen = CampaignScreen(shell, ledger)
    shell.home()
    shell.open(screen)
    screen.fighting.report_what_is_over()


class CampaignsScreen(FormScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._list = SearchedRows("Type to find a campaign")
        self.lists = [self._list]
        self._rows = [self._row(listed) for listed in list_campaigns()]

    def respond(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            open_campaign(self.shell, Path(event.file))
        return event.type == pygame.DROPFILE or self._list.handle(event)

    def draw_form(self, canvas: Canvas) -> None:
        rows = self._list.matching(self._rows)
        buttons = [
            Button("Back", self.back),
            Button("Open a file…", self._browse),
            (Button if rows else main_button)("New campaign…", self._new),
            *([main_button("Open", rows[self._list.at].action)] if rows else []),
        ]
        room = draw_sheet(canvas, "Campaigns", WIDTH, HEIGHT, buttons)
        room.height -= FOLDER_LINE
        folder = room.move_to(top=room.bottom).move_to(height=FOLDER_LINE)
        canvas.text(f"Campaigns are kept in {campaigns_folder()}", SMALL, folder)
        if not self._rows:
            self._introduce(Column(canvas, self.focus, room.left, room.width, room.top))
            return
        self._list.draw_search(canvas, room.move_to(height=SEARCH_HEIGHT), self.focus)
        view = room.move(0, SEARCH_HEIGHT + 12).clip(room)
        self._list.draw(canvas, view, rows, self._list.at, "None has that name.")

    def _introduce(self, column: Column) -> None:
        column.note(ABOUT, BODY)
        column.top += 8
        for kind in KINDS:
            draw_card(column, partial(self._draw_kind, kind))

    def _draw_kind(self, kind: str, column: Column) -> None:
        terms = self._terms[kind]
        column.canvas.text(terms.title, HEADING, column.take(36, 4))
        column.note(terms.summary, QUIET)
        begin = Button(f"Begin a {terms.title.lower()}…", partial(self._new, kind), size=15)
        column.buttons("", [begin])

    @cached_property
    def _terms(self) -> dict[str, Terms]:
        return {kind: KINDS[kind].usual_terms() for kind in KINDS}

    def _new(self, kind: str = USUAL_KIND) -> None:
        self.shell.open(NewCampaign(self.shell, self._terms, kind))

    def _row(self, listed: Listed) -> Row:
        when, action = listed.when, partial(open_campaign, self.shell, listed.path)
        date = f"{when.day} {when:%b %Y, %H:%M}"
        if not listed.kind:
            return Row(listed.title, action, "Cannot be read", date, is_faulty=True)
        sizes = counted(listed.players, "player"), counted(listed.battles, "battle")
        return Row(listed.title, action, " · ".join((listed.kind, *sizes)), date)

    def _browse(self) -> None:
        choose = partial(open_campaign, self.shell)
        about = "Choose a campaign's file."
        self.shell.open(FilePicker(self.shell, "Open a campaign", about, [".json"], choose))


class NewCampaign(SheetForm):
    def __init__(self, shell: Shell, terms: Mapping[str, Terms], kind: str) -> None:
        super().__init__(shell, "New campaign", "Begin")
        self._terms, self._kind = terms, kind
        self._options: dict[str, OptionValue] = {}
        self.focus.begin_in(self.box("Name"))

    def draw_fields(self, column: Column) -> None:
        terms = self._terms[self._kind]
        column.text("Name", self.box("Name", terms.title))
        kinds = [(each.title, kind) for kind, each in self._terms.items()]
        column.choices("Kind", kinds, self._kind, self._choose)
        column.note(terms.summary, QUIET)
        for name, option in terms.options.items():
            value, pick = self._options.get(name, option.initial), partial(self._set, name)
            column.rubric(option.title)
            if option.range is None:
                words = [(spell(choice).capitalize(), choice) for choice in option.choices]
                column.choices("", words, value, pick)
            else:
                low, high = option.range
                span, stride = range(low, high + 1), POINTS_STRIDE if low >= POINTS_STRIDE else 1
                column.number("", option.title, int(value), span, pick, stride)
        column.rubric("Seed")
        column.text(
            "",
            self.box("Seed", "Any", LONGEST_SEED),
            SEED_WIDTH,
            "The same seed rolls the same dice.",
        )

    def submit(self) -> None:
        kind, given = KINDS[self._kind], read_seed(self.text("Seed"))
        campaign = begin_campaign(kind, self.text("Name"), given, self._options)
        if is_file(path := campaign_path(campaign.state.charter.title)):
            raise BadInput(
                f"There is already a campaign called '{path.stem}'. Choose another name."
            )
        _go_to(self.shell, create_ledger(campaign, path))

    def _choose(self, kind: str) -> None:
        self._kind, self._options = kind, {}

    def _set(self, name: str, value: OptionValue) -> None:
        self._options[name] = value
