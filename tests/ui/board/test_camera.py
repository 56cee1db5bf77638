import pytest
from pygame import Rect

from engine.table.geometry import Point
from engine.table.terrain import Table
from engine.ui.board.camera import Camera

TABLE = Table(width=72, depth=48)
VIEWPORTS = [Rect(0, 42, 980, 636), Rect(0, 56, 1480, 968), Rect(30, 112, 2960, 1936)]


@pytest.fixture(params=VIEWPORTS, ids=str)
def camera(request):
    return Camera(TABLE, request.param)


def test_pixel_to_inch_and_back_at_every_zoom(camera):
    for _ in range(25):
        for pixel in (camera.viewport.topleft, camera.viewport.center, (333, 444)):
            assert tuple(camera.to_screen(camera.to_table(pixel))) == pytest.approx(pixel)
        camera.zoom_at((400, 300), 1.1)
        camera.pan(7, -3)


def test_north_is_up_and_a_fitted_table_leaves_room_for_its_rulers(camera):
    north_west, south_east = camera.to_screen(Point(0, 48)), camera.to_screen(Point(72, 0))
    assert north_west.x < south_east.x and north_west.y < south_east.y
    assert camera.viewport.contains(camera.table_rect.inflate(46, 46))


def test_zooming_keeps_the_point_under_the_pointer(camera):
    held = camera.to_table((500, 400))
    camera.zoom_at((500, 400), 2.5)
    assert camera.to_table((500, 400)) == pytest.approx(held)


def test_zooming_out_ends_at_the_fitted_view(camera):
    fitted = camera.table_rect
    camera.zoom_at((100, 100), 3)
    camera.zoom_at((900, 600), 0.01)
    assert camera.table_rect == fitted


@pytest.mark.parametrize("push", [(1e6, 1e6), (-1e6, -1e6)])
def test_panning_cannot_lose_the_table(camera, push):
    camera.zoom_at((500, 400), 100)
    camera.pan(*push)
    assert camera.table_rect.contains(camera.viewport.scale_by(0.9))


def test_show_pans_only_when_it_must(camera):
    camera.zoom_at(camera.viewport.center, 3)
    before = camera.table_rect
    camera.show(Point(37, 25))
    assert camera.table_rect == before
    camera.show(Point(71, 1))
    assert camera.viewport.collidepoint(camera.to_screen(Point(71, 1)))


def test_resizing_keeps_the_view(camera):
    camera.resize(Rect(0, 0, 1200, 900))
    assert camera.table_rect == Camera(TABLE, Rect(0, 0, 1200, 900)).table_rect
    camera.zoom_at((500, 400), 3)
    centre = camera.to_table(camera.viewport.center)
    camera.resize(Rect(0, 0, 1600, 1000))
    assert camera.to_table(camera.viewport.center) == pytest.approx(centre)
