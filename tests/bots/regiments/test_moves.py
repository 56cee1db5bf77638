import pytest

from engine.bots.regiments import outsets
from engine.core.advice import Goal
from engine.rules.regiments.sight import in_front_arc
from engine.table.geometry import Point
from engine.table.terrain import Feature
from tests.bots.regiments.scenes import choice, march, play, wide_field, with_goals
from tests.field import Field


def a_line_of_three():
    field = Field()
    line = [field.add("south", "Halberdiers", models=20, at=(x, 8)) for x in (30, 36, 42)]
    field.add("north", "Chaos Marauders", models=20, at=(36, 40))
    return field, line


def test_a_line_marches_abreast():
    field, line = a_line_of_three()
    play(field, "moves")
    assert [field.unit(unit).pose.y for unit in line] == pytest.approx([16] * 3, abs=0.5)


def test_a_phase_taken_up_halfway_goes_on_the_same():
    field, _ = a_line_of_three()
    expected = play(field, "moves")
    field.begin("moves")
    for answer in expected:
        outsets._recent.clear()
        assert choice(field) == answer
        field.match.answer(answer)


def test_two_games_played_by_turns_keep_their_own_plans():
    (one, _), (other, line) = a_line_of_three(), a_line_of_three()
    other.stage(lambda game: game.change(line[0], files=10))
    expected = [play(field, "moves") for field in (one, other)]
    assert expected[0] != expected[1]
    for field in (one, other):
        field.begin("moves")
    for answers in zip(*expected, strict=False):
        for field, answer in zip((one, other), answers, strict=True):
            assert choice(field) == answer
            field.match.answer(answer)


def test_it_makes_for_an_enemy_at_the_far_end_of_a_wide_table():
    field = wide_field()
    unit = field.add("south", "Halberdiers", models=20, at=(20, 24), facing=0)
    field.add("north", "Chaos Marauders", models=20, at=(220, 24))
    play(field, "moves")
    assert field.unit(unit).pose.x == pytest.approx(28, abs=0.5)


def test_it_keeps_out_of_the_easy_reach_of_a_deadly_charge():
    field = Field()
    few = field.add("south", "Swordsmen", models=10, at=(30, 10))
    knights = field.add("north", "Chaos Knights", models=10, at=(30, 29))
    play(field, "moves")
    assert field.unit(few).gap(field.unit(knights)) > 15


def test_it_turns_to_face_an_enemy_behind_it():
    field = Field()
    unit = field.add("south", "Halberdiers", models=20, at=(30, 30))
    foe = field.add("north", "Chaos Marauders", models=20, at=(30, 16), facing=90)
    play(field, "moves")
    assert in_front_arc(field.unit(unit), field.unit(foe))


def test_it_goes_to_its_goal_and_holds_it_facing_the_enemy():
    goal = Goal(Point(50, 14), within=3, worth=200)
    field = Field(modules=[with_goals(goal)])
    unit = field.add("south", "Halberdiers", models=20, at=(30, 10))
    foe = field.add("north", "Chaos Marauders", models=20, at=(30, 46))
    *_, before, last = march(field, unit, turns=7)
    assert last.centre.distance(goal.at) < goal.within + 1
    assert last.pose == before.pose
    assert in_front_arc(last, field.unit(foe))


@pytest.mark.parametrize(
    "obstacle",
    [
        Feature(kind="building", at=(30, 20), size=(6, 4)),
        Feature(kind="water", at=(18, 20), size=(36, 5)),
    ],
    ids=["building", "water"],
)
def test_it_finds_a_way_round(obstacle):
    goal = Goal(Point(30, 34), within=3, worth=200)
    field = Field(features=[obstacle], modules=[with_goals(goal)])
    unit = field.add("south", "Halberdiers", models=20, at=(30, 10))
    assert march(field, unit, turns=8)[-1].centre.distance(goal.at) < goal.within + 1


def test_it_waits_on_the_bank_of_a_river_that_it_cannot_cross():
    river = Feature(kind="water", at=(36, 26), size=(72, 8))
    field = Field(features=[river])
    unit = field.add("south", "Halberdiers", models=20, at=(30, 8))
    foe = field.add("north", "Chaos Marauders", models=20, at=(30, 44))
    last = march(field, unit, turns=4)[-1]
    assert last.outline.gap(river.shape) < 4
    assert in_front_arc(last, field.unit(foe))


@pytest.mark.parametrize(("gunners", "advances"), [("south", False), ("north", True)])
def test_the_weaker_shooter_is_the_one_to_close(gunners, advances):
    field = Field()
    foot = field.add("south", "Halberdiers", models=20, at=(36, 8))
    field.add("north", "Halberdiers", models=20, at=(36, 40))
    for east in (15, 55):
        field.add(gunners, "Crossbowmen", models=20, at=(east, 10 if gunners == "south" else 38))
    play(field, "moves", turn=1)
    assert (field.unit(foot).pose.y > 12) == advances


def test_shooters_whose_view_a_building_blocks_move_into_it():
    field = Field(features=[Feature(kind="building", at=(30, 15), size=(8, 4))])
    guns = field.add("south", "Handgunners", models=10, files=5, at=(30, 11))
    field.add("north", "Chaos Marauders", models=20, at=(30, 32))
    play(field, "moves")
    assert field.unit(guns).is_indoors


def test_a_character_on_his_own_joins_troops_close_by():
    field = Field()
    wizard = field.add("south", "Battle Wizard", at=(26, 13))
    host = field.add("south", "Halberdiers", models=20, at=(30, 10))
    field.add("north", "Chaos Marauders", models=20, at=(30, 40))
    play(field, "moves")
    assert [model.home for model in field.unit(host).characters] == [wizard]
