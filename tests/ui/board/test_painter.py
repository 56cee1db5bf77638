from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

from engine.armies.lists import Role
from engine.core.marks import Area, Caption, Line, RaisedArea, Ring
from engine.core.units import Platform
from engine.reports.kits import Body, Kit, Weapon
from engine.reports.pieces import Figure
from engine.reports.scene import Scene, Toll, scene_of
from engine.table.geometry import Point, Pose
from engine.table.terrain import Feature, Shifted, Table, Terrain
from engine.ui import theme
from engine.ui.board import groundwork
from engine.ui.board.camera import Camera
from engine.ui.board.labels import Labels, Request, strays
from engine.ui.board.overlay import Ghost, Overlay
from engine.ui.board.painter import Board
from tests.reports.staging import GIANT, SWORDSMEN, WARRIORS, both_armies, jengen, staged

VIEWPORT = pygame.Rect(10, 40, 960, 636)
LUMA = (0.3, 0.59, 0.11)


@pytest.fixture(scope="module")
def board():
    pygame.font.init()
    return Board(jengen())


@pytest.fixture
def camera():
    return Camera(jengen().table, VIEWPORT)


@pytest.fixture
def scene():
    return scene_of(
        staged({WARRIORS: (30, 34, 270), GIANT: (50, 34, 270), SWORDSMEN: (30, 18, 90)})
    )


def picture(board, camera, scene, **overlay):
    """The pixels once the board has settled."""
    surface = pygame.Surface((1000, 700))
    for _ in range(2000):
        board.draw(surface, camera, scene, Overlay(**overlay), 0.75)
        if not board.settling:
            return pygame.surfarray.array3d(surface).astype(int)
    pytest.fail("the board never settles")


def changed(one, other):
    """How many pixels differ plainly."""
    return int((abs(one - other).max(axis=2) > 20).sum())


def icon(board, piece, kit, role=Role.TROOPER):
    drawn = board.icon(replace(piece, figures=(Figure(kit, role, 1, 0),)), 40)
    return pygame.surfarray.array3d(drawn).astype(int)


@pytest.mark.parametrize("gap", [8, 3])
@pytest.mark.parametrize("zoom", [1, 2.2])
def test_labels_never_overlap_and_stay_in_view(board, camera, gap, zoom):
    camera.zoom_at((250, 480), zoom)
    marks = (*[Caption(Point(12, 14), "Too far")] * 3, Caption(Point(-9, 99), "Far away " * 30))
    picture(board, camera, scene_of(both_armies(gap)), marks=marks)
    labels = [*board.names.values(), *board.captions]
    assert len(board.captions) == 4 and len(board.names) >= 8
    assert all(VIEWPORT.contains(label) for label in labels)
    assert not any(one.colliderect(other) for one, other in combinations(labels, 2))


def test_labels_keep_off_units_and_hold_still_while_another_unit_moves(board, camera, scene):
    picture(board, camera, scene)
    before = dict(board.names)
    assert [scene.unit_at(camera.to_table(label.center)) for label in before.values()] == [None] * 3
    for x in range(50, 60):
        moved = (p.at(Pose(x, 34, 270)) if p.id == GIANT else p for p in scene.pieces)
        picture(board, camera, Scene(tuple(moved)))
        assert all(board.names[unit] == before[unit] for unit in (WARRIORS, SWORDSMEN))


def test_a_click_hits_a_unit_or_its_label(board, camera, scene):
    picture(board, camera, scene)
    assert board.unit_at(camera.to_screen(scene.piece(GIANT).centre)) == GIANT
    assert board.unit_at(board.names[SWORDSMEN].center) == SWORDSMEN
    assert board.unit_at(camera.to_screen(Point(5, 40))) is None


def test_every_body_weapon_and_role_has_its_own_figure(board, scene):
    piece = scene.piece(SWORDSMEN)
    kits = {Kit(body) for body in Body} | {Kit(Body.SOLDIER, weapon) for weapon in Weapon}
    kits |= {Kit(Body.SOLDIER, shield=True), Kit(Body.SOLDIER, wings=True)}
    kits |= {Kit(Body.SOLDIER, is_wizard=True), Kit(Body.RIDER, is_wizard=True)}
    icons = [icon(board, piece, kit) for kit in kits]
    icons += [icon(board, piece, Kit(Body.SOLDIER), role) for role in Role if role != "trooper"]
    assert min(changed(one, other) for one, other in combinations(icons, 2)) > 40


def test_sides_differ_in_greyscale(board, scene):
    kit = Kit(Body.SOLDIER)
    light, dark = (icon(board, scene.piece(unit), kit) @ LUMA for unit in (SWORDSMEN, WARRIORS))
    assert light.mean() - dark.mean() > 60


@pytest.mark.parametrize(
    "change",
    [{"in_water": True}, {"veiled": True}, {"opacity": 0.5}, {"platform": Platform("planks", 0.5)}],
    ids=lambda change: next(iter(change)),
)
def test_a_units_state_shows(board, camera, scene, change):
    piece = scene.piece(WARRIORS)
    usual = picture(board, camera, Scene((piece,)))
    assert changed(usual, picture(board, camera, Scene((replace(piece, **change),)))) > 300
    assert changed(usual, picture(board, camera, Scene((piece,)))) == 0


def test_wounds_and_tolls_show(board, camera, scene):
    giant = scene.piece(GIANT)
    hurt = replace(giant, figures=(giant.figures[0]._replace(wounds_lost=2),))
    usual = picture(board, camera, Scene((giant,)))
    assert changed(usual, picture(board, camera, Scene((hurt,)))) > 30
    toll = Toll(giant.centre, "−2", 0.3)
    assert changed(usual, picture(board, camera, Scene((giant,), tolls=(toll,)))) > 100


def test_each_part_of_the_overlay_looks_different(board, camera, scene):
    giant = scene.piece(GIANT)
    overlays = [
        {},
        {"selected": GIANT},
        {"hovered": GIANT},
        {"able": [GIANT]},
        {"targets": [GIANT]},
    ]
    overlays += [{"ghost": Ghost(giant.at(Pose(50, 28, 250)), t)} for t in ("legal", "illegal")]
    overlays.append({"handles": giant.hull.corners})
    pictures = [picture(board, camera, scene, **overlay) for overlay in overlays]
    assert min(changed(one, other) for one, other in combinations(pictures, 2)) > 100


def test_marks_are_clipped_to_the_table(board, camera):
    marks = (
        Ring(Point(0, 0), 9, filled=True),
        Ring(Point(70, 46), 12),
        Line((Point(-50, 20), Point(200, 30)), dashed=True),
        Area((Point(60, -9), Point(90, -9), Point(66, 9))),
        Line(()),
        Area(()),
        Ring(Point(5, 5), 0),
    )
    difference = picture(board, camera, Scene(), marks=marks) - picture(board, camera, Scene())
    touched = np.argwhere(difference.any(axis=2))
    assert len(touched) > 5000
    assert all(
        camera.table_rect.collidepoint(*corner) for corner in (touched.min(0), touched.max(0))
    )


def test_nothing_is_drawn_outside_the_viewport(board, camera, scene):
    camera.zoom_at((400, 250), 4)
    pixels = picture(board, camera, scene, selected=WARRIORS)
    pixels[VIEWPORT.left : VIEWPORT.right, VIEWPORT.top : VIEWPORT.bottom] = 0
    assert not pixels.any()


def test_a_stretched_frame_stands_in_while_zooming(board, camera, scene):
    picture(board, camera, scene)
    camera.zoom_at((400, 300), 1.3)
    surface = pygame.Surface((1000, 700))
    board.draw(surface, camera, scene, Overlay(), 0.75)
    assert board.settling
    rough = pygame.surfarray.array3d(surface).astype(int)
    assert 0 < abs(rough - picture(board, camera, scene)).mean() < 6


def test_every_kind_of_terrain_has_its_own_look(board):
    looks = [(kind, "") for kind in Terrain] + [(Terrain.WALL, "barricade")]
    looks += [(Terrain.BUILDING, "temple"), (Terrain.BUILDING, "ruin")]
    looks += [(Terrain.OPEN, look) for look in ("earth", "road", "stone", "planks")]
    pictures = []
    for kind, look in looks:
        feature = {"kind": kind, "look": look, "corners": [(1, 1), (7, 1), (6, 4), (2, 5)]}
        table = Table(width=8, depth=6, features=[feature])
        own = Board(jengen().model_copy(update={"table": table}))
        surface = pygame.Surface((200, 160))
        own.draw(surface, Camera(table, surface.get_rect()), Scene(), Overlay(), 0.75)
        pictures.append(pygame.surfarray.array3d(surface).astype(int))
    assert min(changed(one, other) for one, other in combinations(pictures, 2)) > 150


def test_a_piece_without_a_caption_has_no_label(board, camera, scene):
    picture(board, camera, Scene((replace(scene.piece(GIANT), caption=""),)))
    assert board.names == {}


def test_names_stay_on_the_table_and_go_with_their_units(board, camera):
    scene = scene_of(staged({WARRIORS: (70, 44, 270), SWORDSMEN: (30, 18, 90)}))
    picture(board, camera, scene)
    assert len(board.names) == 2 and all(map(camera.table_rect.contains, board.names.values()))
    camera.zoom_at(camera.to_screen(Point(30, 18)), 4)
    _, _, east, _ = scene.piece(SWORDSMEN).bounds
    camera.pan(VIEWPORT.left + camera.border - camera.to_screen(Point(east - 0.4, 18)).x, 0)
    picture(board, camera, scene)
    assert board.names == {}


def test_a_name_is_not_wedged_between_its_unit_and_the_next():
    own, other = pygame.Rect(100, 100, 60, 60), pygame.Rect(255, 100, 60, 60)
    lid, floor = pygame.Rect(0, 60, 600, 20), pygame.Rect(0, 180, 600, 20)
    assert strays(pygame.Rect(163, 120, 90, 20), own, [own, other])
    assert not strays(pygame.Rect(7, 120, 90, 20), own, [own, other])
    request = Request("own", (90, 20), own, above=True)
    view = lid.union(floor).inflate(0, -50)
    assert Labels().arrange([request], view, [other])["own"].right < own.left


def test_a_facing_arrow_is_left_off_an_enemys_ranks(board, camera):
    scene = scene_of(staged({WARRIORS: (30, 18, 270), SWORDSMEN: (30, 18, 90), GIANT: (9, 9, 0)}))
    pieces = tuple(replace(piece, has_pointer=piece.id == GIANT) for piece in scene.pieces)
    bare = tuple(replace(piece, has_pointer=False) for piece in scene.pieces)
    assert changed(picture(board, camera, scene), picture(board, camera, Scene(pieces))) == 0
    assert changed(picture(board, camera, scene), picture(board, camera, Scene(bare))) > 10


def test_a_dangerous_ring_shows_over_the_unit_in_it(board, camera, scene):
    centre = scene.piece(SWORDSMEN).centre
    x, y = map(round, camera.to_screen(centre))
    ringed = replace(scene, marks=(Ring(centre, 2, "illegal", filled=True),))
    ranks = [picture(board, camera, s)[x - 8 : x + 8, y - 8 : y + 8] for s in (scene, ringed)]
    assert changed(*ranks) > 200


def test_a_raised_area_shows_over_a_unit_that_hides_a_plain_one(board, camera, scene):
    centre = scene.piece(SWORDSMEN).centre
    x, y = map(round, camera.to_screen(centre))
    corners = tuple(centre.towards(angle, 0.5) for angle in range(0, 360, 90))

    def ranks(*marks):
        return picture(board, camera, replace(scene, marks=marks))[x - 8 : x + 8, y - 8 : y + 8]

    assert changed(ranks(), ranks(Area(corners, "accent"))) == 0
    assert changed(ranks(), ranks(RaisedArea(corners, "accent"))) > 30


@pytest.mark.parametrize("turn", [-25, 70])
def test_a_turned_picture_stands_in_for_a_wheeling_unit_until_it_stops(board, camera, scene, turn):
    piece = scene.piece(WARRIORS)
    before = picture(board, camera, Scene((piece,)))
    wheeled, surface = Scene((piece.at(Pose(30, 34, 270 + turn)),)), pygame.Surface((1000, 700))
    board.draw(surface, camera, wheeled, Overlay(), 0.75)
    assert board.settling
    rough, sharp = pygame.surfarray.array3d(surface).astype(int), picture(board, camera, wheeled)
    assert 0 < abs(rough - sharp).sum() < abs(before - sharp).sum() / 3


def test_a_glow_changes_colour_with_the_palette(board, camera):
    glowing = Scene(marks=(Ring(Point(30, 20), 6, "legal", filled=True),))
    usual = picture(board, camera, glowing)
    theme.use_palette("red-green")
    try:
        assert changed(usual, picture(board, camera, glowing)) > 1000
    finally:
        theme.use_palette("standard")


def test_a_panned_picture_is_whole_in_every_frame(board, camera, scene):
    overlay = {
        "selected": GIANT,
        "marks": (Ring(Point(30, 26), 9), Ring(Point(40, 20), 3, filled=True)),
    }
    camera.zoom_at((400, 300), 1.3)
    steps = [(-40.4, 0), (-17, -23.5), (9, 31)]
    for step in steps:
        picture(board, camera, scene, **overlay)
        camera.pan(*step)
    camera.pan(*-sum(map(pygame.Vector2, steps), pygame.Vector2()))
    picture(board, camera, scene, **overlay)
    surface = pygame.Surface((1000, 700))
    for step, hovered in zip(steps[:2], (WARRIORS, None), strict=True):
        camera.pan(*step)
        board.draw(surface, camera, scene, Overlay(hovered=hovered, **overlay), 0.75)
    slid = pygame.surfarray.array3d(surface).astype(int)
    assert changed(slid, picture(board, camera, scene, **overlay)) < 30


def test_moved_terrain_keeps_its_look_and_leaves_no_trace():
    def house(x):
        return {"kind": "building", "corners": [(x, 2), (x + 3, 2), (x + 3, 5), (x, 5)]}

    hill = Feature(kind="hill", corners=[(15, 7), (21, 7), (21, 11), (15, 11)])
    setup = jengen().model_copy(update={"table": Table(width=24, depth=12, features=[house(2)])})
    camera, own = Camera(setup.table, pygame.Rect(0, 0, 528, 288)), Board(setup)
    moved = Scene(terrain=(Shifted(**house(6), instead_of=0), hill))
    before, after = picture(own, camera, Scene()), picture(own, camera, moved)
    assert changed(before[70:118, 170:218], after[150:198, 170:218]) < 100
    groundwork._recent.clear()
    assert changed(after, picture(Board(setup), camera, moved)) == 0
