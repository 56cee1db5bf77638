"""What can be done at the table besides playing: undo, save, read the rules, concede, leave."""

from functools import partial

import pygame

from engine.bots.players import ELSEWHERE
from engine.core.units import SideId
from engine.storage.posting import correspondent
from engine.storage.reloading import RELOAD_RULE
from engine.storage.rulebook import Rulebook
from engine.ui.play.flow import Flow
from engine.ui.play.keeping import Keeping
from engine.ui.play.notices import Notices
from engine.ui.play.questions import ask_to_concede, ask_to_undo
from engine.ui.play.reloading import reload
from engine.ui.screens.editor.screen import EditorScreen, open_editor
from engine.ui.screens.game_menu import GameMenu
from engine.ui.screens.help import HelpScreen
from engine.ui.screens.players import PlayersScreen
from engine.ui.screens.printing import show_battle_report, show_handout
from engine.ui.screens.replay.screen import open_replay
from engine.ui.screens.result import ResultScreen
from engine.ui.screens.rulebook import RulebookScreen
from engine.ui.screens.saves.screen import LoadScreen
from engine.ui.screens.script_fault import RELOAD_KEY
from engine.ui.screens.sending import SEND, SEND_TIP, ask_who_leaves, send_game
from engine.ui.screens.settings import open_settings
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button

EDIT_TIP = "Leaves this game for the table editor."
RELOAD_TIP = "Reads its scripts and data again, and goes on from here."


class Commands:
    def __init__(self, shell: Shell, flow: Flow, book: Rulebook, notices: Notices) -> None:
        self.keeping = Keeping(shell, flow.sitting, notices.tell)
        self.extras: list[Button] = []
        """Entries that the table screen adds to the menu."""
        self._shell = shell
        self._flow = flow
        self._book = book
        self._notices = notices
        for entry in flow.match.log[-1:]:
            if entry.rule == RELOAD_RULE:
                notices.tell(f"{entry.text}.", "legal")

    @property
    def can_undo(self) -> bool:
        return self._flow.match.can_undo(self._flow.humans)

    def undo(self) -> None:
        if self.can_undo:
            ask_to_undo(self._shell, self._flow)
        elif correspondent(self._flow.sitting.players) is not None:
            self._notices.tell("Moves that came by file cannot be undone.", "plain")
        else:
            self._notices.tell("There is nothing to undo.", "plain")

    def redo(self) -> None:
        if self._flow.match.can_redo:
            self._flow.redo()
        else:
            self._notices.tell("There is nothing to redo.", "plain")

    def read(self, rule_id: str = "") -> None:
        """Open the rulebook at a rule, or else at the one behind the waiting decision."""
        decision = self._flow.match.decision
        if decision is not None and decision.is_secret:
            decision = self._flow.decision
        rule_id = rule_id or ("" if decision is None else decision.rule)
        self._shell.open(RulebookScreen(self._shell, self._book, rule_id))

    def load(self) -> None:
        self._shell.open(LoadScreen(self._shell))

    def send(self) -> None:
        """Two who share the screen may part here."""
        if len(self._flow.humans) > 1:
            ask_who_leaves(self._shell, self._flow.sitting, self._send_to)
        elif (side := self._addressee) is not None:
            self._send_to(side)

    def _send_to(self, side: SideId) -> None:
        """The file is written only when it is theirs to decide, or the game is over."""
        flow = self._flow
        flow.seat(side, ELSEWHERE)
        self.keeping.autosave_new_phase()
        if self._addressee is None:
            name = flow.match.game.side_name(side)
            self._notices.tell(f"Play on. You can send the game when {name} must decide.", "plain")
        else:
            send_game(self._shell, flow.sitting, side)

    def sending(self) -> list[Button]:
        """The button, if there is somebody to send the game to."""
        return [] if self._addressee is None else [Button(SEND, self.send, tip=SEND_TIP)]

    @property
    def _addressee(self) -> SideId | None:
        flow, decision = self._flow, self._flow.match.decision
        if decision is None:
            return correspondent(flow.sitting.players)
        return decision.side if len(flow.humans) > 1 else flow.awaited

    def reload(self) -> None:
        reload(self._shell, self._flow.sitting)

    def _edit(self) -> None:
        shell = self._shell
        shell.home()
        if not isinstance(shell.screen, EditorScreen):
            open_editor(shell, self._flow.sitting.folder)

    def show_result(self) -> None:
        if (verdict := self._flow.match.state.verdict) is not None:
            self._shell.open(ResultScreen(self._shell, self._flow.sitting, verdict))

    def press(self, key: int) -> bool:
        """A key on its own. Returns whether it was one of these commands."""
        if key == RELOAD_KEY:
            self.reload()
        return key == RELOAD_KEY

    def shortcut(self, key: int, shift: bool) -> None:
        """A key pressed with Ctrl."""
        if key == pygame.K_y or (key == pygame.K_z and shift):
            self.redo()
        elif key == pygame.K_z:
            self.undo()
        elif key == pygame.K_s:
            self.keeping.save()
        elif key == pygame.K_o:
            self.load()

    def open_menu(self) -> None:
        shell, flow, sitting = self._shell, self._flow, self._flow.sitting
        can_concede = flow.match.decision is not None and bool(flow.humans)
        play = [
            *self.extras,
            Button("Redo", self.redo if flow.match.can_redo else None, key_name="Ctrl+Y"),
            Button("Players", partial(shell.open, PlayersScreen(shell, flow))),
            Button("Play this phase for me", None if flow.decision is None else flow.delegate),
            Button("Concede", partial(ask_to_concede, shell, flow) if can_concede else None),
        ]
        record = [
            Button("Save", self.keeping.save, key_name="Ctrl+S"),
            Button("Load", self.load, key_name="Ctrl+O"),
            *self.sending(),
            Button("Replay", partial(open_replay, shell, sitting)),
            Button("Battle report", partial(show_battle_report, shell, sitting)),
            Button("Controls", partial(shell.open, HelpScreen(shell)), key_name="F1"),
        ]
        scenario = [
            Button("Rulebook", self.read, key_name="R"),
            Button("Hand-out", partial(show_handout, shell, sitting.folder, flow.match.setup)),
            Button("Edit scenario", partial(shell.leave, self._edit), tip=EDIT_TIP),
            Button("Reload scenario", self.reload, key=RELOAD_KEY, key_name="F5", tip=RELOAD_TIP),
        ]
        exits = [
            Button("Settings", partial(open_settings, shell)),
            Button("Quit", partial(shell.leave, shell.quit)),
            Button(shell.home_label, partial(shell.leave, shell.home)),
        ]
        if (campaign := flow.sitting.campaign) is not None:
            back = partial(shell.leave, partial(shell.show_campaign, campaign))
            exits.append(Button("Back to the campaign", back))
        columns = {"Play": play, "This game": record, "Scenario": scenario}
        shell.open(GameMenu(shell, flow.match.setup.scenario.title, columns, exits))
