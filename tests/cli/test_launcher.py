"""The real program, in a process of its own."""

import json
import os
import re
import struct
import subprocess
import sys

import pytest

import main as launcher
from engine.cli.simulation import outcome_of, play_on
from engine.storage.home import INSTALLED_AT
from engine.storage.saves import save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting


def launch(folder, *words, python=()):
    return subprocess.run(
        [sys.executable, *python, launcher.__file__, *words],
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": "2"},
        capture_output=True,
        text=True,
    )


def test_a_save_plays_on_to_the_same_digest_in_a_fresh_process(tmp_path):
    """That process has another hash seed than this one."""
    sitting = start_sitting(find_scenario("jengen"), 4)
    play_on(sitting, 20)
    save_game(sitting, tmp_path / "a.json")
    play_on(sitting, 10)
    resumed = launch(tmp_path, "simulate", "a.json", "--json", "--stop-after", "10")
    assert json.loads(resumed.stdout) == outcome_of(sitting.match)._asdict()


def test_a_screenshot_is_a_png_of_the_size_asked_for_and_prints_nothing(tmp_path):
    done = launch(
        tmp_path, "screenshot", "bridging-the-gap", "--out", "new/a.png", "--size", "1280x720"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    png = (tmp_path / "new" / "a.png").read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1280, 720))


def test_missing_libraries_get_a_plain_message(tmp_path):
    done = launch(tmp_path, python=["-S"])
    assert done.returncode == 1
    assert done.stderr.startswith("Bridgehead cannot find its libraries")


def test_an_old_python_gets_a_plain_message(monkeypatch):
    monkeypatch.setattr(launcher, "OLDEST_PYTHON", (99, 0))
    with pytest.raises(SystemExit, match="needs Python"):
        launcher.launch()


def test_the_launcher_looks_only_for_libraries_that_a_build_would_include():
    source = "".join(path.read_text("utf-8") for path in (INSTALLED_AT / "engine").rglob("*.py"))
    imported = re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE)
    assert set(launcher.LIBRARIES) <= set(imported)
