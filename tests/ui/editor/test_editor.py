import pygame
import pytest

from engine.cli.simulation import play_on
from engine.storage.scenarios import find_scenario, read_folder
from engine.storage.sitting import start_sitting
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import is_trusted
from engine.ui.screens.editor.panel import TABS
from tests.shipped import SCENARIOS
from tests.ui.editor.author import Author

MOVES = {
    "jengen": ((26, 2.3), (28, 3.3), "at = [26, 2.3]", "at = [28, 3.3]"),
    "bridging-the-gap": (
        (15, 18),
        (12, 18),
        '"Ford", at = [15, 18], size = [6, "$river_width"] },',
        '"Ford", at = [12, 18], size = [6, "$river_width"] },',
    ),
    "eidolan": ((15.5, 15.5), (10, 15.5), "at = [15.5, 15.5]", "at = [10, 15.5]"),
    "pitched-battle": ((20, 6), (20, 7), "at = [36, 6]", "at = [36, 7]"),
}


@pytest.fixture
def author():
    return Author()


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_moving_one_piece_of_a_shipped_scenario_changes_that_line_alone_and_it_plays(folder, home):
    before = {file: file.read_bytes() for file in folder.path.glob("*.toml")}
    author, known = Author(folder), MOVES.get(folder.scenario.id)
    middle = author.draft.table.features[-1].shape.centre if known is None else known[0]
    author.drag(middle, (middle[0] + 1, middle[1]) if known is None else known[1])
    author.ctrl(pygame.K_s)
    assert "came with the game" in author.text
    author.key(pygame.K_RETURN)

    copy = read_folder(author.draft.path)
    assert copy.path.parent == home / "scenarios" and is_trusted(copy)
    assert {file: file.read_bytes() for file in before} == before
    was, now = ((each.path / "table.toml").read_text("utf-8") for each in (folder, copy))
    assert sum(a != b for a, b in zip(was.split("\n"), now.split("\n"), strict=True)) == 1
    assert known is None or now == was.replace(*known[2:])
    sitting = start_sitting(copy, 1, players=dict.fromkeys(copy.scenario.sides, "passive"))
    play_on(sitting, 12)
    assert sitting.match.state.decisions >= 12
    assert sitting.match.setup.table.model_dump() == author.draft.table.model_dump()


def test_a_scenario_made_from_a_blank_table_is_played_to_a_verdict(author):
    author.click("36 × 36")
    author.draw_line("River", (0, 16), (18, 20), (36, 17))
    author.fill("Its width", "3")
    assert "keeps the sides apart" in author.text
    author.drag("Ford", (18, 19))
    author.drag("Wood", (6, 26))
    author.drag("Add an objective", (24, 12))
    author.fill("Name", "The mill")
    author.fill("Points for the_mill", "500")
    author.click("Deployment: North")
    author.click((18, 34))
    author.click("Game")
    author.fill("Title", "Mill <Race>")
    author.fill("Summary", "Take the mill.")
    author.fill("Turns", "2")
    author.click("Sides")
    author.click(next(label for label in author.controls if label.endswith(" points")))
    author.type("dwarfs-250")
    author.key(pygame.K_RETURN)
    author.click("Victory")
    author.click("Enemy models destroyed score their points")
    author.click("Rules")
    author.click("A dangerous ford")
    assert "Ready to play" in author.text

    author.click("Play")
    author.click("Start the game")
    setup = author.match.setup
    assert (setup.scenario.title, setup.options["turns"]) == ("Mill <Race>", 2)
    assert setup.scenario.sides["south"].army == "dwarfs-250"
    assert setup.scenario.modules == ("bridging_the_gap.ford",)
    assert setup.table.zone("north").bounds == pytest.approx((0, 27, 36, 36))
    sitting = start_sitting(find_scenario("trial"), 1)
    play_on(sitting, None)
    assert sitting.match.state.verdict.winner == "south"

    author.key(pygame.K_ESCAPE)
    author.click("Back to the editor")
    assert author.app.screen is author.editor and author.draft.can_undo


def test_a_piece_is_stretched_turned_nudged_copied_and_deleted(author):
    author.drag("House", (10, 15))
    author.drag(author.handle("edge", sides=(1, 1)), (15.5, 18.5))
    assert (author.piece.at, author.piece.size) == ((11.5, 16), (8, 5))
    author.drag(author.handle("turn"), (2, 16))
    author.key(pygame.K_e)
    assert author.piece.angle == 75
    for _ in range(3):
        author.key(pygame.K_RIGHT)
    assert author.piece.at == (13, 16)
    author.ctrl(pygame.K_z)
    assert author.piece.at == (11.5, 16)
    author.ctrl(pygame.K_y)
    author.ctrl(pygame.K_d)
    author.key(pygame.K_LEFTBRACKET)
    assert [each.at.x for each in author.draft.table.features] == [15, 13]
    author.key(pygame.K_DELETE)
    assert [each.at.x for each in author.draft.table.features] == [13]
    while "Undo" in author.controls:
        author.click("Undo")
    assert author.draft.is_saved


def test_a_drag_is_measured_and_escape_gives_it_up(author):
    author.click("Wall")
    author.drag((4, 12), (12, 20))
    assert (author.piece.size, author.piece.angle) == ((11.3, 0.5), 45)
    author.press((8, 16))
    author.hover((12, 16))
    assert author.editor.hand.ghost.piece.at == (12, 16)
    author.key(pygame.K_ESCAPE)
    author.release()
    author.drag((8, 16), "Hill")
    assert "off the table" in author.text
    assert author.piece.at == (8, 16)


def test_a_river_is_drawn_bent_widened_and_reversed(author):
    author.draw_line("River", (0.5, 12), (12, 20), (30, 30))
    author.key(pygame.K_BACKSPACE)
    author.click((26, 16))
    author.key(pygame.K_RETURN)
    assert author.piece.course == ((0, 12), (12, 20), (26, 16))
    author.drag((12, 20), (12, 18))
    author.drag(author.handle("between", number=2), (20, 15))
    assert author.piece.course == ((0, 12), (12, 18), (20, 15), (26, 16))
    author.right_click((20, 15))
    bank = author.handle("width")
    author.drag(bank, (bank.x, bank.y - 1.1))
    assert author.piece.width == 7
    author.click("Reverse")
    assert (author.piece.course, author.piece.current) == (((26, 16), (12, 18), (0, 12)), True)
    author.click("Still")
    assert author.piece.current is None


def test_a_side_that_is_given_an_edge_faces_away_from_it(author):
    author.drag("Deployment: South", (1, 15))
    assert list(author.draft.table.zones) == ["south", "north"]
    assert author.piece.shape.bounds[0] == pytest.approx(0)
    assert author.draft.scenario.sides["south"].facing == 0
    assert "The deployment zones overlap." in author.text


def test_clicking_again_reaches_what_lies_beneath():
    author, found = Author(find_scenario("jengen")), []
    for _ in range(4):
        author.click((68, 15))
        found.append(author.piece.name or author.piece.look)
    assert found == ["Warehouse", "earth", "Docks", "Warehouse"]


def test_a_ticked_rule_says_what_it_lacks_and_its_role_can_be_chosen(author):
    author.click("Rules")
    author.click("Felling trees for bridges")
    assert "'wood'" in author.text and "Play" not in author.controls
    author.click("North")
    assert author.draft.scenario.roles == {"builder": "north"}
    author.drag("Wood", (8, 16))
    author.drag("Lake", (22, 18))
    assert "Play" in author.controls


def test_an_army_that_a_rule_makes_illegal_is_reported_and_can_be_swapped():
    author = Author(new_scenario(place_for("Dear"), blank="regiments"))
    for label in ("Rules", "Rafts and the river roll"):
        author.click(label)
    author.click(next(label for label in author.controls if "South's army is not legal" in label))
    author.click(next(label for label in author.controls if label.endswith("which is legal")))
    assert "legal" not in author.text


def test_labels_on_one_spot_keep_apart_and_names_keep_clear_of_them(author, monkeypatch):
    avoided = []
    monkeypatch.setattr(author.editor.easel.scenery, "draw_names", lambda *a: avoided.append(a[2]))
    for _ in range(2):
        author.drag("Add an objective", (18, 18))
    labels = list(author.editor.hand.labels.values())
    assert avoided[-1] == labels
    assert [len(label.collidelistall(labels)) for label in labels] == [1] * 4


def test_a_bad_number_is_refused_and_the_typing_is_kept(author):
    author.fill("The table's width", "wide")
    assert "must be a number from 12 to 240, not 'wide'" in author.text
    author.key(pygame.K_RETURN)
    assert author.editor.focus.has_typed and author.draft.is_saved


@pytest.mark.parametrize("leave", [(pygame.QUIT, {}), (pygame.KEYDOWN, {"key": 27, "mod": 0})])
def test_unsaved_work_is_not_lost_without_a_warning(author, leave):
    author.drag("Hill", (10, 15))
    author.click("Done")
    author.send(leave)
    assert "not saved" in author.text and author.app.is_running
    author.click("Save")
    assert "hill" in (author.draft.path / "table.toml").read_text()
    assert author.app.screen is not author.editor or not author.app.is_running


def test_a_file_changed_elsewhere_is_followed_or_asked_about(author):
    file = author.draft.path / "scenario.toml"
    file.write_text(file.read_text().replace('"Trial"', '"By hand"'))
    author.send(seconds=1)
    assert "By hand" in author.text
    author.click("Game")
    author.fill("Title", "By mouse")
    file.write_text(file.read_text().replace('"By hand"', '"By hand again"'))
    author.ctrl(pygame.K_s)
    author.click("Save mine")
    assert "By mouse" in file.read_text()
    assert "By hand again" in file.with_name("scenario.toml.1.bak").read_text()


@pytest.mark.parametrize("button", ["Play", "Playtest"])
def test_editing_and_saving_run_no_script_and_earn_no_trust(button, tmp_path):
    folder, proof = new_scenario(place_for("Stranger")), tmp_path / "ran"
    for script in folder.path.glob("*.py"):
        script.write_text(f"open({str(proof)!r}, 'w').close()\n")
    author = Author(folder)
    author.drag("Hill", (10, 15))
    for tab in TABS:
        author.click(tab)
    author.click(button)
    assert author.screen == "TrustScreen"
    assert author.draft.is_saved and not is_trusted(folder) and not proof.exists()


def test_every_form_fits_the_smallest_window(author):
    author.drag("Add an objective", (18, 18))
    for tab in TABS:
        author.click(tab)
        author.assert_fits()


def test_the_ground_is_painted_once_it_stops_changing(author):
    author.drag("Lake", (18, 18))
    author.hover("Game")
    scenery = author.editor.easel.scenery
    assert not scenery.is_painted
    while not scenery.is_painted:
        author.send(seconds=0.2)
        pygame.time.wait(10)
    red, green, blue, _ = author.app.surface.get_at(author.pixel((16, 19)))
    assert blue > green > red


def test_the_form_for_a_trial_tells_the_terms_and_keeps_its_players():
    author = Author(new_scenario(place_for("Trial"), blank="regiments"))
    author.drag("Add an objective", (24, 24))
    author.fill("Name", "The mill")
    author.click("Rules")
    author.click("A second wave")
    author.click("Play")
    author.assert_fits()
    assert "The mill: a side scores 100 points" in author.text
    assert "The side whose Core units come back: South" in author.text
    author.click("Passive", nth=1)
    author.click("Back")
    author.click("Playtest")
    assert "Playtest: Trial" in author.text
    author.click("Back")
    author.click("Play")
    author.click("Start the game")
    assert author.app.sitting.players == {"south": "human", "north": "passive"}
