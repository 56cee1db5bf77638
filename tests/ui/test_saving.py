import pygame

from engine.storage.save_list import list_saves
from engine.table.geometry import Point


def end_turn(table):
    table.click("End turn")
    table.settle()


def names():
    return sorted(save.path.stem for save in list_saves() if not save.is_autosave)


def test_the_offered_name_follows_the_turn_unless_one_was_typed(table):
    for _ in range(2):
        table.ctrl(pygame.K_s)
        table.key(pygame.K_RETURN)
        end_turn(table)
        if table.match.state.turn == 1:
            end_turn(table)
    assert names() == ["Drill, turn 1", "Drill, turn 2"]
    table.ctrl(pygame.K_s)
    table.type("Mine")
    table.key(pygame.K_RETURN)
    table.drag("blue/pikes", Point(12, 20))
    table.ctrl(pygame.K_s)
    table.key(pygame.K_RETURN)
    assert "There is already a save called 'Mine'." in table.text
    table.key(pygame.K_RETURN)
    assert table.screen == "TableScreen"


def test_a_finished_game_is_not_continued_from_an_earlier_save(table):
    table.ctrl(pygame.K_s)
    table.key(pygame.K_RETURN)
    while table.screen == "TableScreen":
        end_turn(table)
    table.click("Main menu")
    assert "Continue" not in table.controls
    table.click("Load")
    assert "Autosave of Drill Drill · finished" in table.text
    assert "Orders · this game has since finished" in table.text
