"""Things that a watching wargamer would wince at."""

import pytest

from engine.armies.catalogue import ArmyFile, Pick, build_army
from engine.core.advice import Goal
from engine.core.decisions import Answer
from engine.core.match import Match
from engine.storage.armies import armoury, listings
from engine.table.geometry import Point
from engine.table.terrain import Feature, Table
from tests.bots.regiments.scenes import choice, march, play, with_goals
from tests.bots.regiments.test_battles import battle, play_while
from tests.field import Field


def test_it_does_not_slow_down_for_the_corner_of_a_house():
    goal = Goal(Point(30, 44), within=3, worth=200)
    house = Feature(kind="building", at=(34, 17), size=(5, 4))
    field = Field(features=[house], modules=[with_goals(goal)])
    unit = field.add("south", "Halberdiers", models=20, at=(30, 8))
    assert march(field, unit, turns=3)[-1].pose.y > 28


def test_a_unit_jammed_behind_its_own_shooters_works_its_way_out():
    field = Field()
    unit = field.add("south", "Halberdiers", models=30, files=6, at=(30, 6))
    field.add("south", "Crossbowmen", models=10, files=5, at=(30, 8.7))
    field.add("north", "Chaos Warriors", models=20, at=(30, 38))
    assert march(field, unit, turns=5)[-1].centre.y > 10


def test_it_about_turns_where_there_is_no_room_for_any_other_reform():
    field = Field()
    unit = field.add("south", "Halberdiers", models=25, at=(30, 32))
    for east in (25, 35):
        field.add("south", "Crossbowmen", models=10, files=5, at=(east, 31))
    field.add("north", "Chaos Warriors", models=20, at=(30, 47))
    field.add("north", "Chaos Marauders", models=10, at=(37, 20), facing=90)
    play(field, "moves")
    assert field.unit(unit).pose.facing % 360 == pytest.approx(270, abs=5)


def test_of_two_like_enemies_it_goes_for_the_one_that_is_not_behind_a_house():
    field = Field(features=[Feature(kind="building", at=(25, 19), size=(6, 4))])
    unit = field.add("south", "Chaos Warriors", models=15, at=(30, 12))
    field.add("north", "Halberdiers", models=15, at=(19, 28))
    field.add("north", "Halberdiers", models=15, at=(42, 29))
    play(field, "moves")
    assert field.unit(unit).pose.facing < 80


def test_foot_who_are_outgunned_march_on_into_the_enemys_reach():
    field = Field()
    unit = field.add("south", "Chaos Marauders", models=20, at=(36, 10))
    field.add("north", "Halberdiers", models=25, at=(36, 26))
    for east in (26, 46):
        field.add("north", "Crossbowmen", models=20, at=(east, 38))
    play(field, "moves")
    assert field.unit(unit).pose.y > 17


def test_it_does_not_count_on_a_charge_through_a_friend_who_may_fall_short():
    field = Field()
    foot = field.add("south", "Chaos Warriors", models=10, at=(30, 15))
    horse = field.add("south", "Chaos Knights", models=5, at=(33, 11.5))
    foe = field.add("north", "Halberdiers", models=20, at=(33, 27.5))
    field.begin("charges")
    field.match.answer(Answer("charge", foot, foe))
    while field.decision.side == "north":
        field.match.answer(Answer("hold"))
    assert field.decision.check(Answer("charge", horse, foe)) is None
    assert choice(field) == Answer("done")


@pytest.mark.parametrize(
    ("troop", "models", "listed", "files"),
    [
        ("Halberdiers", 49, None, 9),
        ("Halberdiers", 25, None, 5),
        ("Halberdiers", 49, 7, 7),
        ("Crossbowmen", 16, None, 8),
    ],
)
def test_a_big_regiment_with_the_usual_frontage_is_drawn_up_wider(troop, models, listed, files):
    pick = Pick(troop=troop, models=models, files=listed)
    army = build_army(ArmyFile(format=1, name="Levy", unit=(pick,)), listings(), armoury())
    match = battle({"south": army}, terrain="open")
    play_while(match, lambda: match.state.phase == "deployment")
    assert [unit.files for unit in match.game.units("south")] == [files]


def test_a_lone_wizard_makes_for_troops_who_are_more_than_a_march_off():
    field = Field()
    wizard = field.add("south", "Battle Wizard", at=(14, 12))
    field.add("south", "Crossbowmen", models=10, at=(30, 10))
    field.add("north", "Chaos Marauders", models=20, at=(14, 38))
    play(field, "moves")
    assert field.unit(wizard).centre.x > 18


def test_a_remnant_takes_shelter_behind_a_friend():
    field = Field()
    few = field.add("south", "Halberdiers", models=20, at=(22, 12))
    field.stage(lambda game: game.change(few, models=game.unit(few).models[:3]))
    field.add("south", "Crossbowmen", models=10, at=(30, 14))
    field.add("north", "Chaos Warriors", models=20, at=(30, 40))
    assert march(field, few, turns=3)[-1].centre.distance(Point(30, 9)) < 4


def test_a_regiment_whose_place_a_house_takes_does_not_take_a_neighbours():
    picks = [
        Pick(troop="Greatswords", models=30, files=6),
        Pick(troop="Halberdiers", models=30, files=6),
        *(Pick(troop="Crossbowmen", name=name, models=20, files=10) for name in "ABCDE"),
    ]
    army = build_army(ArmyFile(format=1, name="Levy", unit=tuple(picks)), listings(), armoury())
    game = battle({"south": army}, terrain="open").game
    house = Feature(kind="building", at=(41, 6), size=(5, 5))
    table = Table(width=72, depth=48, features=(house,), zones=game.table.zones)
    match = Match(game.setup.model_copy(update={"table": table}), game.rules)
    play_while(match, lambda: match.state.phase == "deployment")
    fronts = {unit.name: unit.pose.y for unit in match.game.units("south")}
    assert fronts["Greatswords"] > 11.5
