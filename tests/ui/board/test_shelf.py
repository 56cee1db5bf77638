import pygame

from engine.ui.board.shelf import Shelf, Sprite


def test_a_full_shelf_forgets_the_least_recently_used():
    shelf, sprite = Shelf(most_pixels=200), Sprite(pygame.Surface((10, 10)), pygame.Vector2())
    shelf.put("first", sprite)
    shelf.put("second", sprite)
    shelf.get("first")
    shelf.put("third", sprite)
    assert [shelf.get(key) for key in ("first", "second", "third")] == [sprite, None, sprite]
