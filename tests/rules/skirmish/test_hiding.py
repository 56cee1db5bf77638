import pytest

from engine.core.asks import Party
from engine.rules.skirmish.status import Charged, Fleeing, Hidden, Moved, Stunned
from tests.patrol import Patrol, terrain

pytestmark = pytest.mark.rule("skirmish.hide")
FENCE = terrain("fence", (20, 11), (3, 0.4))


def scene(*status, at=(20, 10), enemy=(20, 19)):
    patrol = Patrol(features=[FENCE])
    red = patrol.red(at, status=status, kit=["bow"])
    return patrol, red, patrol.blue(enemy, kit=["bow"], movement=8)


def test_a_model_that_walks_into_cover_hides_and_moves_no_more():
    patrol, red, _ = scene(at=(20, 8))
    patrol.begin("moves")
    assert patrol.offer("hide") is None
    patrol.move(red, (20, 10))
    patrol.order("hide", None, Party((red,)))
    assert patrol.unit(red).has(Hidden)
    assert patrol.move_refusal(red, (20, 9)) == "It has gone into hiding."


@pytest.mark.rule("skirmish.run")
@pytest.mark.parametrize(
    ("status", "enemy", "reason"),
    [
        ([Moved(5, ran=True)], (20, 19), "Red ran this turn."),
        ([Charged()], (20, 19), "Red charged this turn."),
        ([Fleeing()], (20, 19), "Red is fleeing."),
        ([Stunned()], (20, 19), "Red is stunned."),
        ([], (20, 9), "Red is in close combat."),
        ([], (20, 15), "Blue is near enough to notice Red."),
        ([], (20, 2), "Blue has a clear view of Red."),
    ],
)
def test_who_cannot_hide(status, enemy, reason):
    patrol, red, _ = scene(*status, enemy=enemy)
    patrol.begin("moves")
    assert patrol.refusal("hide", None, Party((red,))) == reason


@pytest.mark.parametrize(("phase", "order"), [("charges", "charge"), ("shooting", "shoot")])
def test_a_hidden_model_is_neither_charged_nor_shot(phase, order):
    patrol, red, blue = scene(Hidden())
    patrol.red((20, 27), "Decoy")
    patrol.begin(phase, side="north")
    assert patrol.refusal(order, blue, red) == "Red is hidden."


def test_a_shot_gives_it_away():
    patrol, red, blue = scene(Hidden())
    patrol.begin("shooting")
    patrol.order("shoot", red, blue, dice=[1])
    assert not patrol.unit(red).has(Hidden)
    assert patrol.told("skirmish.hide") == ["Red is no longer hidden"]


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ((20, 15.1), None),
        ((20, 15), "Blue is near enough to notice Red"),
        ((28, 10), "Blue has a clear view of Red"),
    ],
)
def test_an_enemy_finds_it_by_coming_near_or_round_the_cover(to, why):
    patrol, red, blue = scene(Hidden())
    patrol.begin("moves", side="north")
    patrol.move(blue, to)
    assert patrol.unit(red).has(Hidden) == (why is None)
    assert patrol.working("skirmish.hide") == [why] * bool(why)


@pytest.mark.parametrize(
    ("legs", "why"),
    [
        ([(21, 10)], None),
        ([(20, 7)], "Red is not in cover"),
        ([(21, 10), (19, 10), (21, 10)], "Red ran this turn"),
    ],
)
def test_it_stays_hidden_only_by_walking_behind_its_cover(legs, why):
    patrol, red, _ = scene(Hidden())
    patrol.begin("moves")
    for leg in legs:
        patrol.move(red, leg)
    assert patrol.working("skirmish.hide") == [why] * bool(why)


def test_a_charge_from_hiding_reveals_it():
    patrol, red, blue = scene(Hidden())
    patrol.begin("charges")
    patrol.order("charge", red, blue)
    assert patrol.working("skirmish.hide") == ["Red charged this turn"]
