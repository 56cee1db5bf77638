from dataclasses import replace
from itertools import combinations

import pytest

from engine.core.marks import Ring
from engine.reports.kits import Body, Brood, Gun, Kit, kit_of
from engine.reports.scene import Scene, scene_of
from engine.table.geometry import Point
from engine.ui.board.camera import Camera
from engine.ui.board.painter import Board
from tests.ui.board.test_painter import LUMA, VIEWPORT, changed, icon, picture
from tests.ui.siege import SQUAD, open_at


@pytest.fixture
def game():
    return open_at("squads.move").match.game


@pytest.fixture
def board(game):
    return Board(game.setup)


def seen(board, game, scene):
    return picture(board, Camera(game.table, VIEWPORT), scene)


def test_a_kit_follows_the_datasheet_whatever_the_name(game):
    kits = {t.name: kit_of(replace(t, name="Nameless")) for t in game.setup.troops.values()}
    assert kits["Ratling"] == Kit(Body.SHARPSHOOTER, gun=Gun.LONG_RIFLE)
    assert kits["Armoured Sentinel"] == Kit(Body.WALKER, gun=Gun.PLASMA)
    assert kits["Lord of Change"] == Kit(Body.ARCHFIEND, wings=True, brood=Brood.CHANGE, leads=True)
    assert kits["Nurglings"] == Kit(Body.SWARM, brood=Brood.PLAGUE)


def test_every_kit_of_both_armies_has_its_own_figure(board, game):
    piece, kits = scene_of(game).piece(SQUAD), set(map(kit_of, game.setup.troops.values()))
    icons = [icon(board, piece, kit) for kit in kits]
    assert len(kits) > 35
    assert min(changed(one, other) for one, other in combinations(icons, 2)) > 20


def test_a_badge_shows_on_the_bases_without_the_label(board, game):
    plain = replace(scene_of(game).piece(SQUAD), caption="")
    pictures = (seen(board, game, Scene((p,))) for p in (plain, replace(plain, is_badged=True)))
    assert changed(*pictures) > 30 * len(plain.models)


def test_night_darkens_the_ground_but_not_the_models(board, game):
    scene, camera = replace(scene_of(game), marks=()), Camera(game.table, VIEWPORT)
    day, night = (seen(board, game, replace(scene, is_night=n)) @ LUMA for n in (False, True))
    grass = tuple(map(round, camera.to_screen(Point(40, 40))))
    man = tuple(map(round, camera.to_screen(game.unit(SQUAD).models[0].at)))
    assert night[grass] < day[grass] * 0.6 and night[man] > day[man] * 0.95


def test_a_wide_ring_glows_most_at_its_edge_and_not_beyond(board, game):
    camera, ring = Camera(game.table, VIEWPORT), Ring(Point(24, 24), 22, "accent", filled=True)
    light = (seen(board, game, Scene(marks=(ring,))) - seen(board, game, Scene())) @ LUMA
    spots = (camera.to_screen(ring.centre.towards(45, away)) for away in (15, 21.7, 23.5))
    within, edge, beyond = (light[round(x), round(y)] for x, y in spots)
    assert beyond == 0 < within < edge / 2
