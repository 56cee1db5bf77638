from itertools import combinations, product

import pygame
import pytest

from engine.errors import BadInput
from engine.storage.scenarios import find_scenario
from engine.ui import theme
from engine.ui.screens.campaigns.map.art.heraldry import LIVERIES
from engine.ui.widgets.buttons import side_colour
from engine.ui.widgets.dice import MISFIRE, die_face
from tests.ui.colour_blindness import contrast, distance

MEANT_FOR = [("red-green", "protan"), ("red-green", "deutan"), ("blue-yellow", "tritan")]
CASES = pytest.mark.parametrize(
    ("name", "sight"), [*MEANT_FOR, ("red-green", "full"), ("blue-yellow", "full")]
)


@CASES
def test_the_signals_are_far_apart_and_can_be_read(name, sight):
    legal, illegal, *_ = theme.PALETTES[name]
    assert distance(legal, illegal, sight) > 50
    for one, other in combinations((legal, illegal, theme.ACCENT, theme.INK), 2):
        assert distance(one, other, sight) > 25, (one, other)
    assert min(contrast(ink, theme.PANEL, sight) for ink in (legal, illegal)) > 3.9


@CASES
def test_the_sides_are_far_apart_and_so_are_their_kinds(name, sight):
    *_, light, dark = theme.PALETTES[name]
    assert distance(light[0], dark[0], sight) > 80
    assert min(distance(*pair, sight) for pair in product(light, dark)) > 25
    for side in (light, dark):
        assert min(distance(*pair, sight) for pair in combinations(side, 2)) > 15


@pytest.mark.parametrize("sight", ["protan", "deutan"])
def test_the_standard_signals_are_much_nearer_for_red_green_blindness(sight):
    standard, own = (distance(*theme.PALETTES[n][:2], sight) for n in ("standard", "red-green"))
    assert own > 1.5 * standard


@pytest.mark.parametrize("sight", ["protan", "deutan", "tritan"])
def test_the_map_campaigns_teams_need_no_palette(sight):
    one, other = LIVERIES.values()
    assert min(distance(*pair, sight) for pair in zip(one, other, strict=True)) > 50


def choose(table, label):
    for each in ("Menu", "Settings", label, "Done"):
        table.click(each)
    table.settle()


def test_a_palette_recolours_an_open_table_and_standard_brings_it_back(table):
    def picture():
        return pygame.image.tobytes(table.app.surface, "RGB")

    choose(table, "Standard")
    usual, misfire = picture(), die_face(20, MISFIRE, True, "artillery").get_at((3, 10))
    choose(table, "Blue-yellow")
    _, illegal, light, dark = theme.PALETTES["blue-yellow"]
    drawn = {p.side: p.livery.colour for p in table.app.screen.view.board.scene.pieces}
    assert drawn == {"red": dark[0], "blue": light[0]}
    assert side_colour(table.match.setup.scenario.sides["red"]) == pygame.Color(dark[0])
    assert theme.TONES["illegal"] == pygame.Color(illegal)
    assert die_face(20, MISFIRE, True, "artillery").get_at((3, 10)) != misfire
    choose(table, "Standard")
    assert picture() == usual


def test_sides_of_one_shade_are_refused_since_a_palette_could_not_tell_them_apart(table, home):
    file = home / "scenarios" / "drill" / "scenario.toml"
    file.write_text(file.read_text("utf-8").replace('"dark"', '"light"'), "utf-8")
    with pytest.raises(BadInput, match="one side's shade must be"):
        find_scenario(str(file.parent))
