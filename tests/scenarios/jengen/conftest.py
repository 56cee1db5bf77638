import pytest

from tests.scenarios.jengen.staffel import River


@pytest.fixture
def river():
    return River()
