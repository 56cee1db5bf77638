"""The tactician on an open table, with no scenario's advice but its goals."""

from dataclasses import replace

import pytest

from engine.api import Goal, Goals, Module, Point
from engine.bots.players import bot_answer
from engine.rules.skirmish.status import Hidden, KnockedDown, Moved
from tests.patrol import Patrol, terrain


def with_goals(*goals, side="south", **more):
    aims = Module("aims")

    @aims.adjusts(Goals)
    def declare(game, asked):
        return replace(asked, goals=goals) if asked.side == side else asked

    return Patrol(modules=(aims,), **more)


def choice(patrol):
    answer = bot_answer("tactician", patrol.match)
    return answer.offer, answer.unit, answer.value


def play_out(patrol):
    """Until the phases under test are over. Returns the keys of the orders given."""
    given = []
    while not patrol.is_paused:
        given.append(answer := bot_answer("tactician", patrol.match))
        patrol.match.answer(answer)
    return [answer.offer for answer in given]


def test_a_band_runs_for_its_goal_with_one_order():
    patrol = with_goals(Goal(Point(20, 40), 3, 100))
    band = [patrol.red((19 + n * 1.5, 5)) for n in range(3)]
    patrol.blue((70, 5))
    patrol.begin("moves")
    assert play_out(patrol) == ["move-group", "done"]
    assert [patrol.centre(unit).y for unit in band] == pytest.approx([13] * 3, abs=0.1)


def test_fighters_are_shared_between_goals_by_their_worth():
    patrol = with_goals(Goal(Point(5, 10), 2, 10), Goal(Point(65, 10), 2, 30))
    band = [patrol.red((20 + n * 1.5, 10)) for n in range(4)]
    patrol.blue((35, 45))
    patrol.begin("moves")
    play_out(patrol)
    assert [patrol.centre(unit).x > 20 for unit in band] == [False, True, True, True]


def test_with_no_goal_a_model_seeks_the_nearest_enemy():
    patrol = Patrol()
    red, near = patrol.red((30, 20)), patrol.blue((10, 20))
    patrol.blue((60, 20))
    patrol.begin("moves")
    play_out(patrol)
    assert patrol.gap(red, near) == pytest.approx(11, abs=0.1)


@pytest.mark.parametrize(("enemy_at", "moves"), [(25, False), (45, True)])
def test_a_gun_moves_only_when_it_has_no_target(enemy_at, moves):
    patrol = Patrol()
    gunner = patrol.model("south", "Handgunners", (20, 5))
    patrol.blue((20, enemy_at))
    patrol.begin("moves")
    play_out(patrol)
    assert patrol.unit(gunner).has(Moved) is moves


def test_a_goal_is_held_from_cover_and_in_hiding():
    patrol = with_goals(Goal(Point(20, 10), 4, 50), features=[terrain("wood", (16, 10), (4, 6))])
    red = patrol.red((16, 9))
    patrol.blue((20, 30), kit=["bow"])
    patrol.begin("moves")
    play_out(patrol)
    assert patrol.unit(red).has(Hidden)


def test_from_a_hill_it_shoots_the_dearest_who_is_on_his_feet():
    patrol = Patrol(features=[terrain("hill", (20, 5), (6, 6))])
    archer = patrol.red((20, 5), kit=["bow"])
    patrol.model("north", "Zombies", (20, 10))
    patrol.model("north", "Shadow Warriors", (17, 11), status=[KnockedDown()])
    dearest = patrol.model("north", "Elven Archers", (23, 13))
    patrol.begin("shooting")
    assert choice(patrol) == ("shoot", archer, dearest)


@pytest.mark.parametrize(("troop", "order"), [("Ungors", "volley"), ("Chaos Knights", "bolt")])
def test_a_repeater_keeps_its_single_bolt_for_heavy_armour(troop, order):
    patrol = Patrol()
    patrol.machine("south", "Eagle Claw Bolt Thrower", (20, 5))
    patrol.model("north", troop, (20, 20), toughness=3 if order == "volley" else 6)
    patrol.begin("shooting")
    assert choice(patrol)[0] == order


def test_a_stone_is_thrown_at_the_crowd():
    patrol = Patrol()
    patrol.machine("south", "Mortar", (20, 5))
    patrol.blue((10, 20))
    crowd = [patrol.blue((30 + n * 1.1, 30)) for n in range(3)]
    patrol.begin("shooting")
    assert choice(patrol)[2] in crowd


@pytest.mark.parametrize(
    ("charger", "target", "order"),
    [("Chaos Warriors", "Swordsmen", "charge"), ("Elven Archers", "Chaos Warriors", "done")],
)
def test_it_charges_when_the_odds_favour_it(charger, target, order):
    patrol = Patrol()
    patrol.model("south", charger, (20, 10))
    patrol.model("north", target, (20, 15))
    patrol.begin("charges")
    assert choice(patrol)[0] == order


def test_it_gangs_up_rather_than_take_on_a_fresh_enemy():
    patrol = Patrol()
    patrol.red((16, 14))
    busy, red = patrol.blue((16, 15)), patrol.red((20, 10))
    patrol.blue((24, 15))
    patrol.begin("charges")
    assert choice(patrol) == ("charge", red, busy)


def test_it_strikes_the_enemy_whose_fall_is_worth_most():
    patrol = Patrol()
    red = patrol.red((20, 10), initiative=9)
    patrol.model("north", "Zombies", (20, 10.9))
    elf = patrol.model("north", "Handgunners", (20, 9.1))
    patrol.begin("combat")
    assert choice(patrol) == ("strike", red, elf)
