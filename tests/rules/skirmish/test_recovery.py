import pytest

from engine.rules.skirmish.status import KnockedDown, StoodUp, Stunned
from tests.patrol import Patrol


def scene(status, enemy=(20, 16)):
    """A far-off pair keeps each phase open."""
    patrol = Patrol()
    ids = patrol.red((20, 10), status=[status], kit=["bow"]), patrol.blue(enemy)
    patrol.pickets()
    return patrol, *ids


@pytest.mark.rule("skirmish.recovery")
def test_a_side_recovers_by_one_stage_in_its_own_turn():
    patrol = Patrol()
    down = patrol.red((10, 10), "Down", status=[KnockedDown()])
    stunned = patrol.red((20, 10), "Dazed", status=[Stunned()])
    enemy = patrol.blue((40, 40), status=[KnockedDown()])
    patrol.begin("recovery")
    statuses = [patrol.unit(unit).statuses for unit in (down, stunned, enemy)]
    assert statuses == [(StoodUp(),), (KnockedDown(),), (KnockedDown(),)]
    assert patrol.texts() == ["Down stands up", "Dazed comes round, still knocked down"]


@pytest.mark.rule("skirmish.stunned")
def test_a_stunned_model_does_nothing():
    patrol, red, blue = scene(Stunned())
    patrol.begin("charges", "moves", "shooting")
    for order in ("charge", "move", "shoot"):
        assert patrol.offer(order, red).refusal == "It is stunned."
        patrol.order("done")
    patrol, red, blue = scene(Stunned(), enemy=(20, 11))
    patrol.stage(lambda game: game.mark(blue, KnockedDown()))
    patrol.begin("combat")
    assert patrol.texts() == []


@pytest.mark.rule("skirmish.knocked-down")
def test_a_knocked_down_model_only_crawls_two_inches():
    patrol, red, blue = scene(KnockedDown())
    patrol.begin("charges", "moves")
    assert patrol.refusal("charge", red, blue) == "It is knocked down."
    patrol.order("done")
    assert patrol.move_refusal(red, (20, 7.8)).endswith('has 2" left. It can only crawl.')
    patrol.move(red, (20, 8))
    assert patrol.told("skirmish.knocked-down") == ['Red crawls 2"']


@pytest.mark.rule("skirmish.knocked-down")
@pytest.mark.parametrize(
    ("friend", "status", "escapes"),
    [((20, 12), [], True), ((20, 13), [], False), ((20, 12), [Stunned()], False)],
)
def test_it_crawls_out_of_contact_only_while_its_enemy_is_busy(friend, status, escapes):
    patrol, red, _ = scene(KnockedDown(), enemy=(20, 11))
    patrol.red(friend, status=status)
    patrol.begin("moves")
    assert patrol.move_refusal(red, (20, 8)) == (None if escapes else "It is in close combat.")


@pytest.mark.rule("skirmish.stand-up")
def test_the_turn_that_it_stands_a_model_only_half_walks_and_shoots():
    patrol, red, blue = scene(KnockedDown(), enemy=(20, 20))
    patrol.begin("recovery", "charges", "moves", "shooting")
    assert patrol.refusal("charge", red, blue) == "It has only just stood up."
    patrol.order("done")
    assert patrol.move_refusal(red, (20, 7.8)).endswith('2" left. It has only just stood up.')
    patrol.move(red, (20, 8))
    patrol.order("done")
    assert patrol.refusal("shoot", red, blue) is None
    patrol.order("done")
    patrol.play_until("north", "moves")
    patrol.play_until("south", "moves")
    assert patrol.move_refusal(red, (12, 8)) is None


@pytest.mark.rule("skirmish.stand-up")
def test_back_on_its_feet_with_no_wounds_it_rolls_for_each_new_one():
    patrol = Patrol()
    red, blue = patrol.red((20, 10), kit=["bow"]), patrol.blue((20, 22), wounds=2)
    patrol.begin("shooting")
    patrol.order("shoot", red, blue, dice=[4, 6, 1])
    patrol.play_until("south", "shooting")
    assert not patrol.unit(blue).has(KnockedDown) and patrol.unit(blue).models[0].wounds == 0
    patrol.order("shoot", red, blue, dice=[4, 4, 3])
    assert patrol.told("skirmish.injury-table") == ["Blue is knocked down", "Blue is stunned"]
