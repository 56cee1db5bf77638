import pytest

from engine.rules.skirmish.status import KnockedDown
from tests.patrol import Patrol, terrain

pytestmark = pytest.mark.rule("skirmish.sight")
UNSEEN, CLEAR = "It cannot see Blue.", "Hit 4+ · 50%"
SOFT, HARD = "Hit 5+ (soft cover) · 33%", "Hit 6+ (hard cover) · 17%"


def shot(*features, screen=None, status=()):
    """What an archer at (20, 10) is told of an enemy at (20, 20)."""
    patrol = Patrol(features=features)
    red, blue = patrol.red((20, 10), kit=["bow"]), patrol.blue((20, 20))
    if screen is not None:
        patrol.red(screen, "Screen", status=status)
    patrol.pickets()
    patrol.begin("shooting")
    return patrol.offer("shoot", red).ask.preview(blue).text


@pytest.mark.rule("skirmish.shoot-to-hit")
@pytest.mark.parametrize(
    ("kind", "y", "depth", "told"),
    [
        ("building", 15, 1, UNSEEN),
        ("hill", 15, 1, UNSEEN),
        ("hill", 10, 4, CLEAR),
        ("hill", 20, 4, CLEAR),
        ("wood", 15, 2.1, UNSEEN),
        ("wood", 15, 1.9, SOFT),
        ("wood", 20, 3, SOFT),
        ("wood", 20, 5, UNSEEN),
        ("wood", 10, 3, CLEAR),
        ("wood", 10, 5, UNSEEN),
        ("fence", 19, 0.4, SOFT),
        ("wall", 19, 0.4, HARD),
        ("wall", 11, 0.4, CLEAR),
        ("marsh", 15, 5, CLEAR),
    ],
)
def test_terrain_blocks_sight_or_gives_cover(kind, y, depth, told):
    assert shot(terrain(kind, (20, y), (10, depth))) == told


def test_two_thin_woods_add_up():
    assert shot(*(terrain("wood", (20, y), (10, 1.2)) for y in (13, 17))) == UNSEEN


def test_a_model_blocks_sight_only_if_it_stands_and_hides_the_whole_base():
    assert shot(screen=(20, 15)) == UNSEEN
    assert shot(screen=(20.4, 15)) == CLEAR
    assert shot(screen=(20, 15), status=[KnockedDown()]) == CLEAR


@pytest.mark.rule("skirmish.high-ground")
def test_a_hill_looks_over_heads():
    assert shot(terrain("hill", (20, 10), (4, 4)), screen=(20, 15)) == CLEAR
