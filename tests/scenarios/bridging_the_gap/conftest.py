import pytest

from tests.scenarios.bridging_the_gap.riverside import Raid


@pytest.fixture
def raid():
    return Raid()
