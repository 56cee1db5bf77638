import pytest

from engine.rules.common.odds import rehearsals

pytest.register_assert_rewrite("tests.rules.odds.reckoning")


@pytest.fixture
def fewer_rehearsals(monkeypatch):
    monkeypatch.setattr(rehearsals, "MILESTONES", (100,))
