"""The scenarios that tests run over. A checkout's `scenarios/` may also hold a user's own."""

from engine.storage.scenarios import list_scenarios
from engine.storage.shipped import is_shipped

SCENARIOS = [folder for folder in list_scenarios() if is_shipped(folder.path)]
