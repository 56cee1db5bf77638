import gc
import subprocess
import sys

import pygame

from engine.cli.launch import main
from engine.ui import app, window


def test_the_collector_passes_over_the_program_while_the_window_is_open(monkeypatch):
    frozen = []

    def frame(self, *_):
        frozen.append(gc.get_freeze_count())
        self.quit()

    monkeypatch.setattr(app.App, "frame", frame)
    monkeypatch.setattr("pygame.display.quit", lambda: None)
    window.run()
    assert frozen[0] > gc.get_freeze_count() == 0


def test_the_window_rests_until_an_event_comes(monkeypatch):
    passes, rests = [], []

    def frame(self, events, seconds):
        passes.append((len(rests), seconds))
        if any(event.type == pygame.USEREVENT for event in events):
            self.quit()

    def sleep(_):
        rests.append(len(passes))
        if len(rests) == 2 * window.GLANCES + 1:
            pygame.event.post(pygame.Event(pygame.USEREVENT))

    monkeypatch.setattr(app.App, "frame", frame)
    monkeypatch.setattr(window, "sleep", sleep)
    monkeypatch.setattr(window, "ALERT", 0.01)
    monkeypatch.setattr(window, "WORKING", 60)
    monkeypatch.setattr("pygame.display.quit", lambda: None)
    window.run()
    assert [rested for rested, _ in passes if rested] == [4, 8, 9]
    assert passes[-1][1] == 1 / app.FRAMES_A_SECOND
    assert pygame.mixer.get_init() is None


def test_a_file_dropped_on_the_executable_is_opened(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(window, "run", opened.append)
    monkeypatch.chdir(tmp_path)
    assert main(["simulate", "jengen", "--stop-after", "2", "--save", "Mon été.json"]) == 0
    assert main(["Mon été.json"]) == 0
    assert opened[0].match.state.decisions == 2
    (tmp_path / "scenarios").write_text("A file does not hide the command of its name.")
    assert main(["scenarios"]) == 0


def test_with_no_standard_error_a_refusal_and_a_fault_show_in_a_box(tmp_path, monkeypatch):
    boxes = []
    monkeypatch.setattr("pygame.display.message_box", lambda _, text, **__: boxes.append(text))
    monkeypatch.setattr(window, "run", lambda _: 1 / 0)
    monkeypatch.setattr("sys.stderr", None)
    (notes := tmp_path / "notes.txt").write_text("Buy more dice.")
    assert (main([str(notes)]), main([])) == (2, 1)
    assert "notes.txt" in boxes[0]
    assert "The error report is at" in boxes[1]


def test_the_menu_does_not_wait_for_the_other_screens_or_the_commands():
    code = "import sys, engine.cli.launch, engine.ui.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engine.ui.screens.menu" in loaded
    assert not {"engine.rules.regiments", "engine.bots.tactician"} & set(loaded)
    assert not {"engine.cli.commands", "engine.ui.screens.table", "engine.campaigns"} & set(loaded)
