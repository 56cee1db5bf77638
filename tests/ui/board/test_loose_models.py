from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from engine.core.props import Prop
from engine.reports.kits import Body, Folk, Kit
from engine.reports.pieces import Disc
from engine.reports.scene import Scene, scene_of
from engine.table.geometry import Point, Pose
from engine.ui.board.camera import Camera
from engine.ui.board.painter import Board
from engine.ui.board.surround import place_names
from tests.reports.staging import ELF, GOR, MINOTAUR, loose, raid
from tests.ui.board.test_painter import LUMA, VIEWPORT, changed, icon, picture


@pytest.fixture(scope="module")
def board():
    pygame.font.init()
    return Board(raid())


@pytest.fixture
def camera():
    return Camera(raid().table, VIEWPORT)


@pytest.fixture
def scene():
    return scene_of(loose({GOR: (10, 26), MINOTAUR: (20, 26), ELF: (10, 10)}))


def least_difference(pictures):
    return min(changed(one, other) for one, other in combinations(pictures, 2))


def test_each_posture_and_marking_shows_on_the_whole_table(board, camera, scene):
    gor = replace(scene.piece(GOR), caption="")
    states = [{"posture": p} for p in ("upright", "prone", "senseless", "fleeing")]
    scenes = [Scene((replace(gor, **state),)) for state in (*states, {"veiled": True})]
    overlays = {"selected": GOR}, {"able": [GOR]}, {"targets": [GOR]}
    pictures = [picture(board, camera, each) for each in scenes]
    pictures += [picture(board, camera, scenes[0], **overlay) for overlay in overlays]
    assert least_difference(pictures) > 40


def test_each_prop_and_each_face_of_a_die_has_its_own_look(board, camera):
    at = Pose(10, 28, 90)
    props = [Prop(look, at, 2, 5) for look in ("timber", "planks", "wreckage", "hulk")]
    props += [Prop("die", at, 2, 2, face=face) for face in range(7)]
    props.append(props[0]._replace(caption="Heavy"))
    assert least_difference([picture(board, camera, Scene(props=(p,))) for p in props]) > 20


def test_each_people_has_its_own_figure_and_sides_differ_in_greyscale(board, scene):
    gor, kit = scene.piece(GOR), Kit(Body.SOLDIER)
    assert least_difference([icon(board, gor, kit._replace(folk=folk)) for folk in Folk]) > 30
    light, dark = (icon(board, scene.piece(unit), kit) @ LUMA for unit in (ELF, GOR))
    assert light[light > 0].mean() - dark[dark > 0].mean() > 40


def test_a_unit_of_several_loose_models_is_drawn_and_hit_base_by_base(board, camera, scene):
    gor, minotaur = scene.piece(GOR), scene.piece(MINOTAUR)
    discs = Disc(Point(-3, 0), 0.5), Disc(Point(3, 0), 0.8)
    squad = replace(gor, figures=gor.figures + minotaur.figures, discs=discs, caption="")
    difference = picture(board, camera, Scene()) - picture(board, camera, Scene((squad,)))
    spots = [camera.to_screen(squad.pose.point(right, 0)) for right in (-3, 0, 3)]
    assert [difference[round(x), round(y)].any() for x, y in spots] == [True, False, True]
    assert [board.unit_at(spot) for spot in spots] == [GOR, None, GOR]


def test_a_zone_and_the_water_beneath_it_share_one_name():
    assert [name.text for name in place_names(raid().table)].count("Ford") == 1
