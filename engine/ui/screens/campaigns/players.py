"""Signing up, and what the umpire can do about each player."""

from functools import partial
from pathlib import Path

from pygame import FRect

from engine.campaigns.computers import rival
from engine.campaigns.entries import Amend, Join, Retire
from engine.campaigns.signup import sign_up
from engine.campaigns.state import CampaignState, Player
from engine.core.orders import counted
from engine.errors import BadInput
from engine.ui import theme
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.face import AnyFace, Page
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.screens.campaigns.parts import INSET, draw_badge, small
from engine.ui.screens.dialog import Dialog
from engine.ui.screens.file_picker import FilePicker
from engine.ui.widgets.buttons import RADIUS, Button, button_row
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import QUIET, SMALL, STRONG

ROW = 60
SHEETS = (".csv", ".tsv", ".txt")
NO_TROOPS = "The other armies are for real tables. To play one here, bring an army file."
ABOUT_SHEETS = (
    "A spreadsheet saved as CSV, with the headings Name and Army. Variant, Team, Email, Phone and "
    "Computer are read if they are there. You can also drop one on the window."
)


class PlayersTab(Page[CampaignState]):
    title = "Players"

    def __init__(self, face: AnyFace) -> None:
        super().__init__(face.desk)
        self._face = face

    def add_player(self) -> None:
        self.desk.shell.open(JoinForm(self._face))

    def read_sheet(self, path: Path) -> None:
        desk, before = self.desk, len(self.desk.state.players)
        signed = sign_up(desk.campaign, path)
        desk.ledger.keep(signed.campaign)
        if isinstance(desk.shell.screen, FilePicker):
            desk.shell.close(desk.shell.screen)
        title = f"{counted(len(desk.state.players) - before, 'player')} signed up"
        desk.shell.open(Dialog(desk.shell, title, "\n".join((f"From {path}", *signed.remarks))))

    def draw_page(self, column: Column) -> None:
        desk = self.desk
        tools = [
            Button("Add a player…", self.add_player),
            Button("Add a computer rival", lambda: desk.enter(rival(desk.campaign))),
            Button("From a spreadsheet…", self._pick_sheet),
            *self._face.umpire_tools(),
        ]
        column.buttons("", tools)
        column.note("Contact details stay in the campaign's file. The club's page never has them.")
        if not desk.state.players:
            column.note("Nobody has signed up yet.", QUIET)
        for player in desk.state.players.values():
            self._draw_player(column, column.take(ROW, 6), player)

    def _draw_player(self, column: Column, rect: FRect, player: Player) -> None:
        canvas, desk = column.canvas, self.desk
        canvas.box(rect, theme.CARD, RADIUS)
        line = draw_badge(canvas, desk.state, player.name, rect.inflate(-2 * INSET, -28))
        tools = [
            *self._face.player_tools(player),
            Button("Details…", lambda: desk.shell.open(DetailsForm(desk, player))),
            Button(
                "Retire…", self._face.retirement(player) or partial(self._ask_to_retire, player)
            ),
        ]
        if not player.is_retired:
            line.width = button_row(canvas, small(tools), line) - line.left - INSET
        name = STRONG.coloured(theme.DIM) if player.is_retired else STRONG
        canvas.text(player.name, name, line.move(0, -10))
        marks = "the computer" * player.is_computer, "retired" * player.is_retired
        about = player.people.name, player.variant, *marks, player.email, player.phone
        canvas.text(" · ".join(filter(None, about)), SMALL, line.move(0, 12))

    def _pick_sheet(self) -> None:
        shell = self.desk.shell
        shell.open(FilePicker(shell, "Sign up the club", ABOUT_SHEETS, SHEETS, self.read_sheet))

    def _ask_to_retire(self, player: Player) -> None:
        text = f"{player.name} plays no more, and any battle in hand is called off."
        retire = Button("Retire", partial(self.desk.enter, Retire(player=player.name)))
        self.desk.shell.open(Dialog(self.desk.shell, "Retire this player?", text, [retire]))


class PlayerForm(SheetForm):
    is_computer = False

    def draw_details(self, column: Column) -> None:
        choices = (("A person", False), ("The computer", True))
        column.choices("Played by", choices, self.is_computer, self._seat)
        column.text("Email", self.box("Email", "Optional", 120))
        column.text("Phone", self.box("Phone", "Optional"))

    def _seat(self, is_computer: bool) -> None:
        self.is_computer = is_computer


class JoinForm(PlayerForm):
    width = 860

    def __init__(self, face: AnyFace) -> None:
        super().__init__(face.desk.shell, "Add a player", "Sign up")
        self._face = face
        self._army = ""
        self.focus.begin_in(self.box("Name"))

    def draw_fields(self, column: Column) -> None:
        column.text("Name", self.box("Name"))
        peoples = self._face.desk.state.charter.terms.peoples
        for label, has_book in (("Army", True), ("Other armies", False)):
            names = (people.name for people in peoples if bool(people.book) == has_book)
            column.choices(label, [(name, name) for name in names], self._army, self._choose)
        if not all(people.book for people in peoples):
            column.aside(NO_TROOPS)
        if self._face.variant_hint:
            column.text("List variant", self.box("List variant", self._face.variant_hint))
        if self._face.teams:
            teams = {"Wherever it fits": ""} | {team: team for team in self._face.teams}
            choose = partial(self.typed.__setitem__, "Team")
            column.choices("Team", teams.items(), self.text("Team"), choose)
        self.draw_details(column)

    def submit(self) -> None:
        if not self._army:
            raise BadInput("Choose the player's army.")
        entry = Join(
            name=self.text("Name"),
            army=self._army,
            variant=self.text("List variant"),
            team=self.text("Team"),
            email=self.text("Email"),
            phone=self.text("Phone"),
            computer=self.is_computer,
        )
        self._face.desk.enter(entry, self.back)

    def _choose(self, army: str) -> None:
        self._army = army


class DetailsForm(PlayerForm):
    def __init__(self, desk: AnyDesk, player: Player) -> None:
        super().__init__(desk.shell, player.name, "Change them")
        self._desk, self._name, self.is_computer = desk, player.name, player.is_computer
        self.typed = {"Email": player.email, "Phone": player.phone}

    def draw_fields(self, column: Column) -> None:
        self.draw_details(column)

    def submit(self) -> None:
        email, phone = self.text("Email"), self.text("Phone")
        entry = Amend(player=self._name, email=email, phone=phone, computer=self.is_computer)
        self._desk.enter(entry, self.back)
