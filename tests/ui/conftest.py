import pkgutil
from importlib import import_module
from itertools import count

import pygame
import pytest

from engine import ui
from engine.rules.rule_sets import RULE_SETS
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve
from tests.ui.drill import DRILL, FILES
from tests.ui.driver import Driver

TICK = 0.00025
MODULES = [import_module(each.name) for each in pkgutil.walk_packages(ui.__path__, "engine.ui.")]
TIMED = [module for module in MODULES if hasattr(module, "perf_counter")]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It ticks each time that it is read, so a frame does the same work on any machine."""
    for module in TIMED:
        monkeypatch.setattr(module, "perf_counter", count(step=TICK).__next__)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    pygame.font.init()
    return (tmp_path / "home").resolve()


@pytest.fixture
def open_drill(home, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "drill", DRILL)
    folder = home / "scenarios" / "drill"
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    approve(folder)

    def open_table(**players):
        driver = Driver(start_sitting(find_scenario("drill"), 1, players=players))
        driver.settle()
        return driver

    return open_table


@pytest.fixture
def table(open_drill):
    return open_drill()
