"""A scenario fresh from `new`, and ways to spoil it."""

import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from engine.core import watchdog
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import approve

ROLL = "    game.forget(Foggy)\n"


@dataclass
class Draft:
    path: Path

    def edit(self, old, new, file="fog.py"):
        text = (self.path / file).read_text("utf-8")
        assert old in text
        (self.path / file).write_text(text.replace(old, new, 1), "utf-8")

    def append(self, text, file="fog.py"):
        with (self.path / file).open("a", encoding="utf-8") as script:
            script.write(f"\n\n{text}\n")

    def place_of(self, words, file="fog.py"):
        lines = (self.path / file).read_text("utf-8").split("\n")
        return f"{file}, line {next(n for n, line in enumerate(lines, 1) if words in line)}"


@pytest.fixture
def draft(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))
    folder = new_scenario(place_for("Night Raid"))
    approve(folder)
    return Draft(folder.path)


class TimeInScripts(dict):
    """The engine's own work uses up no patience, so a slow machine fails no test."""

    def __setitem__(self, thread, seconds):
        super().__setitem__(thread, seconds * watchdog.is_script(sys._current_frames()[thread]))


@pytest.fixture
def impatient(draft, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.2)
    monkeypatch.setattr(watchdog, "_spent", TimeInScripts())
