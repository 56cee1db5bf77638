from engine.core.garbage import passing_over_what_is_loaded
from engine.table.routes import lane
from engine.table.shapes import rectangle


def test_leaving_a_game_empties_the_caches_of_its_shapes(table):
    assert rectangle.cache_info().currsize
    with passing_over_what_is_loaded():
        table.app.home()
        table.send()
    assert (rectangle.cache_info().currsize, lane.cache_info().currsize) == (0, 0)
