import pytest

from tests.scenarios.eidolan.siege import Siege


@pytest.fixture
def siege():
    return Siege()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
