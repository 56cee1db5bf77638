"""`bridgehead check` runs every test_ function in this folder's test_ files. So does pytest."""

from engine.api import MOVES, Point
from engine.api.regiments import START
from engine.api.testing import Scene


def test_fog_slows_the_march():
    scene = Scene(__file__)
    spearmen = scene.place("Spearmen", at=(16, 4))
    scene.place("Gors", at=(24, 32))
    scene.play(START, MOVES, dice=[5])
    assert scene.log("night-raid.fog") == ["Fog comes down"]
    # They march at twice their Movement, which the fog has cut from 4 to 3.
    assert scene.refusal("move", spearmen, (16, 11)) is not None
    scene.answer("move", spearmen, (16, 10))
    assert scene.unit(spearmen).centre.distance(Point(16, 10)) < 0.01


def test_a_clear_day_slows_nobody():
    scene = Scene(__file__)
    spearmen = scene.place("Spearmen", at=(16, 4))
    scene.place("Gors", at=(24, 32))
    scene.play(START, MOVES, dice=[4])
    assert scene.log("night-raid.fog") == ["The air is clear"]
    assert scene.refusal("move", spearmen, (16, 12)) is None
