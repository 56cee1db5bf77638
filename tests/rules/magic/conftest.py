import pytest

from tests.rules.magic.coven import Band, Coven


@pytest.fixture
def coven():
    return Coven()


@pytest.fixture
def band():
    return Band()
