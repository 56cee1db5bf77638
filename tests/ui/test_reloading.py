import os

import pygame
import pytest

from engine.bots.players import bot_answer
from engine.core.umpire.scenery import MoveTerrain
from engine.storage.scenarios import read_folder
from engine.storage.scripts import ScriptError, import_script
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve, is_trusted
from engine.table.geometry import Point
from tests.authoring.desk import ROLL, draft, impatient
from tests.ui.driver import Driver

__all__ = ["draft", "impatient"]


def sit_down(draft, until="moves"):
    approve(draft.path)
    sitting = start_sitting(read_folder(draft.path), 1, {"fog": 1})
    while sitting.match.state.phase != until:
        sitting.match.answer(bot_answer("passive", sitting.match))
    table = Driver(sitting)
    table.settle()
    return table


def play_until(table, is_reached):
    for _ in range(20):
        if is_reached():
            return
        table.key(pygame.K_RETURN)
        table.settle()
    raise AssertionError(table.text)


def test_one_key_reloads_scripts_and_data_and_the_game_goes_on(draft):
    table = sit_down(draft)
    digest, script = table.match.digest(), draft.path / "fog.py"
    before = script.stat()
    draft.edit("Fog comes down", "Fog rolls over")
    os.utime(script, ns=(before.st_atime_ns, before.st_mtime_ns))
    draft.edit("at = [7, 19]", "at = [8, 20]", "table.toml")
    draft.edit("default = 5", "default = 9", "scenario.toml")
    draft.edit('title = "Fog"', 'title = "Sea fret"', "rules.toml")
    table.key(pygame.K_F5)
    assert table.match.digest() == digest and "The scenario is reloaded" in table.text
    assert is_trusted(draft.path)
    setup = table.match.setup
    assert (setup.table.features[1].at, setup.options["turns"], setup.options["fog"]) == (
        (8, 20),
        9,
        1,
    )
    play_until(table, lambda: "Fog rolls over" in table.text)
    assert "Sea fret" in table.text


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("fog.py", "INCHES_LOST = 1", "INCHES_LOST = = 1", "fog.py, line 8"),
        ("fog.py", "class Foggy", "class Misty", "fog.Foggy"),
        ("table.toml", "width", "widht", "table.toml, line 2"),
        ("rules.toml", "text", "txet", "rules.toml, line 10"),
    ],
)
def test_a_reload_that_fails_leaves_the_game_as_it_was(draft, file, old, new, told):
    table = sit_down(draft)
    match = table.match
    draft.edit(old, new, file)
    table.key(pygame.K_F5)
    assert told in table.text and table.match is match
    table.assert_fits()
    draft.edit(new, old, file)
    table.key(pygame.K_F5)
    assert table.screen == "TableScreen" and table.match is not match
    assert table.match.digest() == match.digest()


def test_a_game_that_no_longer_fits_can_be_begun_again(draft):
    table = sit_down(draft)
    draft.edit('Module("fog")', 'Module("mist")')
    table.key(pygame.K_F5)
    table.click("Start a new game")
    assert (table.match.state.phase, table.match.setup.options["fog"]) == ("deployment", 1)


def test_a_steps_error_shows_its_line_and_is_mended_without_losing_the_game(draft):
    slip = '    assert game.state.side == "south"\n'
    draft.edit(ROLL, ROLL + slip)
    table = sit_down(draft)
    table.expects_faults = True
    play_until(table, lambda: table.screen != "TableScreen")
    assert draft.place_of(slip.strip()) in table.text and slip.strip() in table.text
    table.assert_fits()
    draft.edit(slip, "")
    table.key(pygame.K_F5)
    play_until(table, lambda: table.match.state.side == "north")
    assert table.screen == "TableScreen"


def test_an_advisers_error_halts_the_computer_until_it_is_mended(draft):
    table = sit_down(draft)
    table.expects_faults = True
    draft.append('@fog.advises()\ndef ponder(game, _):\n    yield game.option("fgo") and None')
    table.app.sitting.players["south"] = "tactician"
    table.key(pygame.K_F5)
    table.settle()
    assert draft.place_of("fgo") in table.text and "Did you mean 'fog'?" in table.text
    draft.edit("fgo", "fog")
    table.key(pygame.K_F5)
    table.settle()
    assert table.match.decision.side == "north"


def test_a_loop_in_what_the_window_draws_is_told_once_and_can_be_reloaded(draft, impatient):
    loop = "    while True: pass\n"
    table = sit_down(draft)
    table.expects_faults = True
    draft.append("from engine.api import Props")
    draft.append(f"@fog.adjusts(Props)\ndef mist(game, props):\n{loop}    return props")
    table.key(pygame.K_F5)
    table.send()
    assert "In mist" in table.text and draft.place_of("while True") in table.text
    draft.edit(loop, "")
    table.click("Reload")
    assert table.screen == "TableScreen"


def test_the_game_menu_fits_and_reloads(draft):
    table = sit_down(draft)
    match = table.match
    table.key(pygame.K_ESCAPE)
    table.assert_fits()
    assert "…" not in table.text
    table.click("Reload scenario")
    assert table.screen == "TableScreen" and table.match is not match
    table.key(pygame.K_ESCAPE)
    table.click("Edit scenario")
    assert table.screen == "EditorScreen"


def test_the_umpires_change_does_not_hide_a_fault_in_the_authors_script(draft):
    draft.edit("import D6,", "import D6, SHOOTING,")
    draft.edit("during(START)", "during(SHOOTING)")
    draft.edit("game.forget(Foggy)", "game.forgot(Foggy)")
    table = sit_down(draft)
    table.match.overrule(MoveTerrain(feature=1, to=Point(12, 20)))
    table.expects_faults = True
    play_until(table, lambda: "fog.py, line" in table.text)
    assert table.match.state.desk.last_change == (1, table.match.state.side)
    assert not any(entry.rule == "umpire.lapse" for entry in table.match.log)


def test_terrain_that_the_umpire_moved_is_the_same_piece_after_a_reload(draft):
    table = sit_down(draft)
    table.match.overrule(MoveTerrain(feature=1, to=Point(12, 20)))
    draft.edit('kind = "hill"\nat = [24, 18]\nsize = [12, 8]\n\n[[features]]\n', "", "table.toml")
    table.key(pygame.K_F5)
    assert [feature.at for feature in table.match.game.table.features] == [(12, 20), (41, 17)]
    draft.edit("at = [7, 19]", "at = [8, 20]", "table.toml")
    table.key(pygame.K_F5)
    assert [feature.at for feature in table.match.game.table.features] == [(8, 20), (41, 17)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_script_as_notepad_saves_it_is_read_and_its_faulty_line_is_shown(draft, encoding):
    script = draft.path / "fog.py"
    text = script.read_text("utf-8") + 'raise ValueError("Café closed")\n'
    script.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    with pytest.raises(ScriptError, match="ValueError: Café closed") as raised:
        import_script(script)
    assert raised.value.flaw.line == text.count("\n")
    assert raised.value.flaw.source == 'raise ValueError("Café closed")'
