from dataclasses import replace

import pytest

from engine.core.marks import Line, Ring
from engine.core.units import Whereabouts
from engine.reports.scene import scene_of
from engine.table.geometry import Point, Pose
from engine.ui.board.playback import LONGEST, Playback
from tests.reports.staging import GIANT, HERO, SWORDSMEN, WARRIORS, staged

FRAME = 1 / 120
DOG_LEG = (Pose(30, 30, 270), Pose(20, 30, 270), Pose(20, 40, 270))


@pytest.fixture
def game():
    poses = {WARRIORS: DOG_LEG[0], GIANT: (50, 30, 270), HERO: (9, 30, 270), SWORDSMEN: (30, 9, 90)}
    return staged(poses)


def frames(game, before):
    """The scene, marks and count of moments shown at each frame, the last included."""
    playback = Playback(game, before, game.moments)
    seen = [(playback.scene, playback.marks, playback.shown)]
    while not playback.finished:
        playback.advance(FRAME)
        seen.append((playback.scene, playback.marks, playback.shown))
    return seen


def tolls(game, before):
    return {toll.text for scene, *_ in frames(game, before) for toll in scene.tolls}


def test_a_unit_follows_its_path_and_ends_on_the_final_state(game):
    before = game.state
    game.change(WARRIORS, pose=DOG_LEG[-1])
    game.record("test", "Moves", paths={WARRIORS: DOG_LEG})
    game.change(GIANT, pose=Pose(55, 30, 0))
    scenes = [scene for scene, *_ in frames(game, before)]
    poses = [scene.piece(WARRIORS).pose for scene in scenes]
    assert all(pose.y == 30 or pose.x == 20 for pose in poses)
    assert any(20 < pose.x < 30 for pose in poses) and any(30 < pose.y < 40 for pose in poses)
    assert any(50 < scene.piece(GIANT).pose.x < 55 for scene in scenes)
    assert scenes[-1] == scene_of(game)


def test_a_unit_that_leaves_travels_first_and_then_fades(game):
    before = game.state
    game.change(WARRIORS, whereabouts=Whereabouts.GONE)
    game.record("test", "Is swept away", paths={WARRIORS: DOG_LEG})
    fading = [piece for scene, *_ in frames(game, before) for piece in scene.fading]
    assert {piece.pose for piece in fading} == {DOG_LEG[-1]}
    assert fading[0].opacity > 0.9 and fading[-1].opacity < 0.1


def test_casualties_and_wounds_float_up(game):
    before = game.state
    game.change(WARRIORS, models=game.unit(WARRIORS).models[:-3])
    game.change(GIANT, models=(replace(game.unit(GIANT).models[0], wounds_lost=2),))
    game.record("test", "Are hit")
    assert tolls(game, before) == {"−3", "−2"}


def test_a_character_who_joins_a_unit_is_no_casualty(game):
    before = game.state
    game.change(WARRIORS, models=game.unit(HERO).models + game.unit(WARRIORS).models)
    game.change(HERO, whereabouts=Whereabouts.JOINED)
    game.record("test", "Joins")
    assert tolls(game, before) == set()


def test_a_shot_flies_along_a_line_of_fire(game):
    line = Line((Point(30, 9), Point(30, 30)))
    game.record("test", "Shoots", marks=[line])
    marks = [marks for _, marks, _ in frames(game, game.state)]
    heights = [mark.centre.y for shown in marks for mark in shown if isinstance(mark, Ring)]
    assert heights == sorted(heights) and heights[0] == 9 and heights[-1] > 28
    assert line in marks[-2] and marks[-1] == ()


def test_quiet_moments_take_almost_no_time(game):
    for _ in range(3):
        game.record("test", "Nothing happens")
    assert len(frames(game, game.state)) * FRAME < 0.1


def test_a_long_list_is_compressed_and_the_log_keeps_step(game):
    before = game.state
    for step in range(60):
        game.change(GIANT, pose=Pose(10 + step % 2 * 20, 40, 270))
        game.record("test", "Paces")
    shown = [count for *_, count in frames(game, before)]
    assert len(shown) * FRAME == pytest.approx(LONGEST, abs=0.05)
    assert shown == sorted(shown) and set(shown) == set(range(1, 61))


def test_skipping_goes_to_the_end(game):
    before = game.state
    game.change(GIANT, pose=Pose(10, 40, 0))
    game.record("test", "Moves")
    playback = Playback(game, before, game.moments)
    playback.skip()
    assert (playback.finished, playback.shown, playback.scene) == (True, 1, scene_of(game))


def test_nothing_to_play_is_finished_at_once(game):
    assert Playback(game, game.state, []).finished
