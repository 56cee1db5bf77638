"""The real program, in a process of its own."""

import json
import os
import re
import struct
import subprocess
import sys

import pytest

import main as launcher
from engine.storage.home import INSTALLED_AT


def launch(folder, *words, python=(), hash_seed="0"):
    return subprocess.run(
        [sys.executable, *python, launcher.__file__, *words],
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
    )


def test_a_save_plays_on_to_the_same_digest_in_a_fresh_process(tmp_path):
    game = ("simulate", "jengen", "--seed", "4", "--json", "--stop-after")
    whole = launch(tmp_path, *game, "60")
    launch(tmp_path, *game, "45", "--save", "a.json", hash_seed="1")
    resumed = launch(tmp_path, "simulate", "a.json", "--json", "--stop-after", "15", hash_seed="2")
    assert json.loads(resumed.stdout) == json.loads(whole.stdout)


def test_a_screenshot_is_a_png_of_the_size_asked_for_and_prints_nothing(tmp_path):
    done = launch(tmp_path, "screenshot", "jengen", "--out", "new/a.png", "--size", "1280x720")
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
