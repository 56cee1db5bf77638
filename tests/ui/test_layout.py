import pygame
import pytest

from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from engine.ui.app import screenshot
from tests.shipped import SCENARIOS
from tests.ui.drill import NAME
from tests.ui.driver import Driver

SIZES = [(1280, 720), (1920, 1080), (3840, 2160)]
SHIPPED = pytest.mark.parametrize("folder", SCENARIOS, ids=lambda f: f.scenario.id)


def tour(driver):
    """From the table through every other screen, pausing at each."""
    for label in ("Ruler", "Rules", "Save", "Menu"):
        driver.click(label)
        yield
        driver.key(pygame.K_ESCAPE)
    driver.key(pygame.K_F1)
    yield
    driver.key(pygame.K_F1)
    for label in ("Menu", "Concede", None, "Main menu", "Load", "Back", "New game"):
        driver.click(label or driver.controls[-1])
        driver.settle()
        yield


@SHIPPED
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_screen_fits(folder, size):
    driver, seen = Driver(start_sitting(folder, 1), size), set()
    if driver.is_handing_over:
        driver.assert_fits()
        driver.key(pygame.K_RETURN)
    driver.key(pygame.K_TAB)
    driver.assert_fits()
    for _ in tour(driver):
        driver.assert_fits()
        seen.add(driver.screen)
    assert len(seen) == 10


def test_a_long_name_is_elided_and_shown_whole_on_hover(table):
    table.drag(f"{NAME} 10", Point(40, 6))
    table.settle()
    table.assert_fits()
    title = next(label for label in table.app.canvas.labels if label.text.startswith("<b>Hans</b>"))
    assert title.text.endswith("…")
    table.send((pygame.MOUSEMOTION, {"pos": table.app.canvas.pixels(title.rect).center}))
    assert table.text.endswith(NAME)


def test_a_drag_stays_true_after_a_resize(table):
    table.resize((2000, 900))
    table.assert_fits()
    table.drag("red/pikes", Point(14, 11))
    assert table.unit("red/pikes").centre == pytest.approx((14, 11), abs=0.1)


def test_a_screenshot_needs_no_display(table, tmp_path):
    pygame.display.quit()
    screenshot(table.app.sitting, tmp_path / "table.png", (1300, 740))
    picture = pygame.image.load(tmp_path / "table.png")
    assert picture.size == (1300, 740)
    assert len({tuple(picture.get_at((x, 370))) for x in range(1300)}) > 10
