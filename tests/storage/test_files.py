import codecs
import unicodedata

import pytest

from engine.errors import BadInput
from engine.storage.armies import load_army, named_army_files
from engine.storage.home import INSTALLED_AT, home, saves_folder
from tests.storage.duel import ARMY

SAVED_AS = {
    "mark": ARMY.encode("utf-8-sig"),
    "windows": ARMY.replace("\n", "\r\n").encode("cp1252"),
    "old mac": ARMY.replace("\n", "\r").encode(),
    "notepad": ARMY.encode("utf-16"),
    "big-endian": codecs.BOM_UTF16_BE + ARMY.encode("utf-16-be"),
    "no mark": ARMY.encode("utf-16-le"),
    "loose accents": unicodedata.normalize("NFD", ARMY).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, way):
    (file := tmp_path / "army.toml").write_bytes(SAVED_AS[way])
    army = load_army(str(file))
    assert (army.name, army.units[0].models) == ("Löwen <b>[/x]", 10)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("models", "modles", ", line 7: unit 1: unknown key 'modles'."),
        ("troop =", "trop =", ", line 5: unit 1: unknown key 'trop'."),
        ("10", '"ten"', ", line 7: unit 1, models: should be a whole number, not 'ten'."),
        ("10", "0", ", line 7: unit 1, models: should be greater than or equal to 1, not 0."),
        ('troop = "Chaos Marauders"', "", ", line 4: unit 1: 'troop' is missing."),
        ("Löwen <b>[/x]", " ", ", line 2: name: should not be blank."),
        ("format = 1", "", ": 'format' is missing."),
        ("format = 1", "format = 2", ", line 1: it is from a newer Bridgehead, in format 2"),
        ("[[unit]]", "[unit]", ", line 4: unit: should be a list in square brackets."),
        ("= 10", "=", ", line 7: this is not valid TOML. Invalid value."),
        ('"Pikes"', "“Pikes”", ", line 6: this is not valid TOML. Invalid value. Use straight"),
        ("Chaos Marauders", "Elves", ": Unknown troop 'Elves'. Choose from: "),
    ],
)
def test_a_mistake_names_the_file_the_place_and_the_cause(tmp_path, old, new, message):
    (file := tmp_path / "army.toml").write_text(ARMY.replace(old, new), "utf-8")
    with pytest.raises(BadInput) as caught:
        load_army(str(file))
    assert str(caught.value).startswith(f"{file}{message}")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("elves", "Unknown army 'elves'. Choose from: .*empire-2000"),
        ("x" * 5000, "Unknown army"),
        ("elves.toml", "elves.toml: there is no such file"),
        (str(INSTALLED_AT), "is a folder"),
    ],
    ids=["name", "long name", "file", "folder"],
)
def test_an_army_that_is_not_there(name, message):
    with pytest.raises(BadInput, match=message):
        load_army(name)


def test_armies_in_the_users_folder_go_by_name():
    (home() / "armies").mkdir(parents=True)
    (home() / "armies" / "levy.toml").write_text(ARMY, "utf-8")
    assert list(named_army_files())[-1] == "levy"
    assert load_army("levy").units[0].name == "Pikes"


def test_a_checkout_is_its_own_home_and_an_installed_copy_is_not(monkeypatch, tmp_path):
    monkeypatch.delenv("BRIDGEHEAD_HOME")
    assert saves_folder() == INSTALLED_AT / "saves"
    monkeypatch.setattr("engine.storage.home.INSTALLED_AT", tmp_path)
    assert home().name == "Bridgehead"
