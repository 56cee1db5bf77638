import pygame
import pytest

from engine.storage.armies import load_army
from engine.ui.screens.file_picker import FilePicker
from tests.ui.army_hand import ArmyHand

LIST = """Marsh levy

Core
20 Halberdiers, shields, musician - 150 pts
12 Zzyx Wranglers, lucky boots - 60 pts

Total: 215 pts
"""


@pytest.fixture
def hand(monkeypatch):
    monkeypatch.setattr(FilePicker, "_last_folder", None)
    return ArmyHand(monkeypatch)


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "levy.txt").write_text(LIST, "utf-8")
    return path


def saved(home):
    (path,) = (home / "armies").glob("*.toml")
    return load_army(str(path))


def test_a_file_dropped_on_the_menu_is_reviewed_given_a_profile_and_saved(hand, roster, home):
    hand.drop(roster)
    assert hand.screen == "ReviewScreen"
    for words in ("210 points · 2 units · 32 models", "own total is 215", "NEED A PROFILE · 1"):
        assert words in hand.text
    assert "lucky boots" in hand.text.lower()
    hand.assert_fits()
    hand.click("Pick a profile…")
    hand.add("chaos warriors")
    assert "NEED A PROFILE · 0" in hand.text and "M4 WS5" in hand.text
    hand.key(pygame.K_ESCAPE)
    hand.clicks("Keep editing", "Save the army")
    army = saved(home)
    assert (hand.screen, army.stand_ins, army.points) == ("ShelfScreen", [], 210)


def test_a_file_is_picked_and_a_profile_typed(hand, roster, home):
    hand.clicks("Armies", "Import…")
    hand.fill("Path", str(roster.parent))
    hand.assert_fits()
    hand.clicks("levy.txt", "Type one…")
    hand.fill("WS", "6")
    hand.clicks("Done", "Open in the builder", "Save")
    assert saved(home).units[1].troop.profile.weapon_skill == 6


def test_a_list_is_pasted_and_an_army_is_copied_as_text_and_as_a_sheet(hand, monkeypatch, home):
    clipboard = [LIST]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: clipboard[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", clipboard.append)
    hand.clicks("Armies", "Import…")
    hand.ctrl(pygame.K_v)
    hand.fill("Army name", "<b>Hans</b>")
    hand.clicks("Save the army", "Export…", "Copy the text")
    hand.assert_fits()
    assert clipboard[-1].startswith("Army: <b>Hans</b>\n")
    hand.click("Save a sheet to print")
    assert "&lt;b&gt;Hans" in (home / "exports" / "b-hans-b.html").read_text("utf-8")


def test_a_drop_that_is_no_list_says_so(hand, tmp_path):
    hand.drop(tmp_path)
    assert hand.screen == "Dialog" and "is a folder" in hand.text


def test_set_up_takes_a_dropped_army_and_names_its_broken_limits(hand, roster):
    hand.clicks("New game", "Pitched Battle")
    hand.drop(roster)
    hand.clicks("Save the army", "South")
    assert "· 210 points" in hand.text and "warnings. Zzyx Wranglers needs" in hand.text
    hand.assert_fits()
    hand.click("Armies…", nth=1)
    hand.assert_fits()
    assert "Temple garrison" not in hand.text
    hand.add("dwarfs-1500")
    hand.click("Start the game")
    assert [round(army.points, -2) for army in hand.match.setup.armies.values()] == [200, 1500]


def test_a_broken_army_says_why_and_a_deleted_one_leaves_its_backup(hand, home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "odd.toml").write_text('format = 1\nname = "Odd"\nsize = 3\n', "utf-8")
    hand.click("Armies")
    assert "unknown key 'size'" in hand.text and "Edit" not in hand.controls
    hand.clicks("Delete…", "Delete it")
    assert [path.name for path in (home / "armies").iterdir()] == ["odd.toml.bak"]
    assert "Cannot be read" not in hand.text


def test_a_path_typed_into_the_search_is_opened_and_a_stray_unit_left_out(hand, roster, home):
    roster.write_text(LIST.replace("215", "150"), "utf-8")
    hand.clicks("Armies", "Import…")
    hand.add(str(roster))
    assert "POINTS · 1" in hand.text
    hand.clicks("12 Zzyx Wranglers", "Leave the unit out")
    assert "agrees with the list's own total" in hand.text
    assert not any(words in hand.text for words in ("POINTS · 1", "NEED A PROFILE", "lucky"))
    hand.click("Save the army")
    assert [entry.name for entry in saved(home).units] == ["Halberdiers"]


def test_a_new_army_has_its_own_name_follows_its_book_and_keeps_its_comments(hand, home):
    hand.clicks("Armies", "New army…")
    assert "Skirmish: Bridging the Gap" in hand.text
    hand.click("Regiments")
    hand.add("halberdiers")
    assert "Swordsmen" in hand.controls or "General of the Empire" in hand.controls
    assert "Gors" not in hand.controls
    hand.click("Save")
    (path,) = (home / "armies").glob("*.toml")
    path.write_text(f"# Mine\n{path.read_text()}")
    hand.click("Define a troop of your own…")
    hand.add("Bog Folk")
    hand.clicks("Done", "Save", "Close", "New army…", "Squads")
    assert path.read_text().startswith("# Mine\n") and "Bog Folk" in path.read_text()
    assert hand.app.screen.draft.file.name == "New army (2)"
