import stat
import unicodedata
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from engine.cli.launch import main
from engine.errors import BadInput
from engine.storage.installing import install, is_delivery, read_delivery
from engine.storage.removed import remove_scenario, removed_scenarios, restore_scenario
from engine.storage.scenarios import find_scenario, list_scenarios, read_folder
from engine.storage.sharing import export_scenario
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve, is_trusted
from engine.storage.zips import MOST_BYTES, MOST_FILES
from tests.storage.duel import ARMY, FILES, SCENARIO, edit, play

INSIDE = {f"duel/{name}": text for name, text in FILES.items()}


@pytest.fixture
def pack(tmp_path, duel):
    def write(files=INSIDE, compression=ZIP_DEFLATED):
        with ZipFile(path := tmp_path / "sent.zip", "w", compression) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return path

    return write


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def refusal(path, on_clash=None):
    def files():
        return {k: v for k, v in tree(path.parent).items() if not k.endswith(".received")}

    before = files()
    with pytest.raises(BadInput) as refused:
        install(read_delivery(path), on_clash)
    assert str(path) in str(refused.value)
    assert files() == before
    return str(refused.value)


def test_a_zip_plays_the_same_game_on_another_computer(duel, home, tmp_path, monkeypatch):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "my-host.toml").write_text(ARMY.replace("10", "12"), "utf-8")
    edit(duel / "scenario.toml", '"Blue", army = "levy.toml"', '"Blue", army = "my-host"')
    here = play(start_sitting(read_folder(duel), 5)).match
    export = export_scenario(read_folder(duel))
    assert export.notes == ("It includes your army my-host.toml.",)
    (sent := tmp_path / "sent.zip").write_bytes(export.content)

    monkeypatch.setenv("BRIDGEHEAD_HOME", str(other := tmp_path / "other"))
    folder, notes = install(read_delivery(sent))
    assert (folder.path, notes) == (other.resolve() / "scenarios" / "My_duel_v1_2", ())
    there = play(start_sitting(find_scenario("duel"), 5)).match
    assert there.state.units["blue/pikes"].size == here.state.units["blue/pikes"].size == 12
    assert [entry.text for entry in there.log] == [entry.text for entry in here.log]
    assert not (other / "armies").exists()


def test_the_bytes_follow_the_files_alone(duel):
    first = export_scenario(read_folder(duel)).content
    (duel / "bout.py").touch()
    for litter in ("__pycache__/bout.pyc", ".git/config", "trial/batch.json", "trial/games.csv"):
        (duel / litter).parent.mkdir(exist_ok=True)
        (duel / litter).write_text("x")
    assert export_scenario(read_folder(duel)).content == first
    assert {entry.date_time[0] for entry in ZipFile(BytesIO(first)).infolist()} == {1980}


def test_export_takes_nothing_from_elsewhere_but_armies(duel, tmp_path):
    (diary := tmp_path / "diary.toml").write_text("private = true")
    (duel / "notes.txt").symlink_to(diary)
    export = export_scenario(read_folder(duel))
    assert b"private" not in export.content
    assert "notes.txt" in export.notes[0]
    edit(duel / "scenario.toml", "levy.toml", "../diary.toml")
    with pytest.raises(BadInput, match="cannot be exported"):
        export_scenario(read_folder(duel))


def test_both_ends_hear_of_a_borrowed_script_that_does_not_ship(duel, home, tmp_path):
    (lender := home / "scenarios" / "lender").mkdir(parents=True)
    (lender / "scenario.toml").write_text(SCENARIO.replace('id = "duel"', 'id = "lender"'))
    (lender / "fog.py").write_text("THICK = True")
    edit(duel / "scenario.toml", '"duel.bout"', '"duel.bout", "lender.fog", "jengen.rafts"')
    content, (note,) = export_scenario(read_folder(duel))
    assert "borrows lender.fog from 'lender'" in note
    remove_scenario(lender)
    (sent := tmp_path / "sent.zip").write_bytes(content)
    assert "needs lender.fog." in install(read_delivery(sent)).notes[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../out.py", "outside"),
        ("duel/../../out.py", "outside"),
        ("duel\\..\\..\\out.py", "outside"),
        ("{tmp}/out.py", "outside"),
        ("C:/out.py", "outside"),
        ("c:out.py", "outside"),
        ("duel/C:out.py", "every system"),
        ("duel/notes.txt:hidden.txt", "every system"),
        ("duel/NUL.txt", "every system"),
        ("duel/com1/a.txt", "every system"),
        ("duel/maps /a.txt", "every system"),
        ("duel/a\nb.txt", "every system"),
        ("duel/BOUT.py", "overwrite"),
        ("duel/./bout.py", "overwrite"),
        ("duel/bout.py/a.txt", "overwrite"),
        (f"duel/{'x' * 200}.txt", "characters long"),
        ("other/scenario.toml", "2 scenarios"),
    ],
)
def test_a_bad_name_refuses_the_whole_zip(pack, tmp_path, name, cause):
    assert cause in refusal(pack(INSIDE | {name.format(tmp=tmp_path.as_posix()): "x"}))


def test_other_bad_zips_change_nothing(pack, tmp_path):
    link = ZipInfo("duel/maps")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "link" in refusal(pack(INSIDE | {link: str(tmp_path)}))
    assert "one folder" in refusal(pack(INSIDE | {"duel/A/a.txt": "", "duel/a/b.txt": ""}))
    assert "20 MB" in refusal(pack(INSIDE | {"duel/big.txt": bytes(MOST_BYTES)}))
    assert "most is 500" in refusal(pack(INSIDE | {f"duel/{n}": "" for n in range(MOST_FILES)}))
    assert "unusual" in refusal(pack(compression=ZIP_BZIP2))
    assert "no scenario.toml" in refusal(pack({"a.txt": ""}))
    for old, new, cause in (
        ("first", "frist", "scenario.toml, line 5"),
        ("tiny", "huge", "rule set 'huge'"),
        ("levy.toml", "../levy.toml", "outside its folder"),
    ):
        assert cause in refusal(pack(INSIDE | {"duel/scenario.toml": SCENARIO.replace(old, new)}))
    whole = (path := pack()).read_bytes()
    for damaged in (b"", whole[:-40], whole[:60] + bytes(40) + whole[100:]):
        path.write_bytes(damaged)
        assert "damaged" in refusal(path)


@pytest.mark.parametrize("prefix", ["", "duel/", "duel\\", "Downloads/duel/"])
def test_zips_from_other_programs_install(pack, home, prefix):
    files = {prefix + name: text for name, text in FILES.items()}
    litter = ("__MACOSX/duel/._scenario.toml", f"{prefix}.DS_Store", f"{prefix}desktop.ini")
    files |= dict.fromkeys((*litter, f"{prefix}maps/", f"{prefix}__pycache__/bout.pyc"), "")
    files |= {f"{prefix}run.exe": "", f"{prefix}numbers.pyc": ""}
    _, (note,) = install(read_delivery(pack(files)))
    assert set(tree(home / "scenarios")) == {f"duel/{name}" for name in FILES}
    assert "run.exe" in note
    assert "numbers.pyc" in note


@pytest.mark.parametrize(
    "written", [unicodedata.normalize("NFD", "Löwe").encode(), "Löwe".encode("cp437")]
)
def test_accented_names_survive_finder_and_explorer(pack, home, written):
    path = pack(INSIDE | {f"duel/{'Q' * len(written)}.toml": ARMY})
    path.write_bytes(path.read_bytes().replace(b"Q" * len(written), written))
    install(read_delivery(path))
    assert "duel/Löwe.toml" in tree(home / "scenarios")


def test_a_taken_name_is_replaced_or_kept_only_when_asked(pack, home):
    install(read_delivery(pack()))
    newer = pack(INSIDE | {"duel/numbers.py": "FILES = 4\n"})
    assert "already have 'duel'" in refusal(newer)
    both = install(read_delivery(newer), "keep-both").folder
    assert (both.path.name, both.scenario.title) == ("duel_2", "Duel (2)")
    assert play(start_sitting(both, 1)).match.state.units["red/pikes"].files == 4

    install(read_delivery(newer), "replace")
    numbers = home / "scenarios" / "duel" / "numbers.py"
    assert numbers.read_text() == "FILES = 4\n"
    restore_scenario(*removed_scenarios())
    assert numbers.read_text() == "FILES = 3\n"
    assert [(kept / "numbers.py").read_text() for kept in removed_scenarios()] == ["FILES = 4\n"]


def test_a_failed_replacement_puts_the_old_one_back(pack, monkeypatch):
    install(read_delivery(pack()))
    rename = Path.rename

    def full_disk(path, place):
        if path.parent.name.startswith("."):
            raise OSError(28, "No space left on device")
        return rename(path, place)

    monkeypatch.setattr(Path, "rename", full_disk)
    assert "No space" in refusal(pack(INSIDE | {"duel/numbers.py": ""}), "replace")


@pytest.mark.parametrize(("name", "id_"), [("Jengen", "duel"), ("duel", "pitched-battle")])
def test_a_shipped_scenario_is_never_replaced_or_shadowed(pack, name, id_):
    shipped = list_scenarios()
    files = FILES | {"scenario.toml": SCENARIO.replace('id = "duel"', f'id = "{id_}"')}
    sent = pack({f"{name}/{file}": text for file, text in files.items()})
    assert "ships with the game" in refusal(sent, "replace")
    install(read_delivery(sent), "keep-both")
    assert [find_scenario(each.scenario.id) for each in shipped] == shipped
    with pytest.raises(BadInput, match="cannot be removed"):
        remove_scenario(shipped[0].path)


def test_what_is_installed_never_passes_for_the_authors_own_work(pack):
    folder, _ = install(read_delivery(pack()))
    approve(folder)
    assert not is_trusted(folder)


def test_an_armys_zip_is_left_to_the_army_importer(pack, duel):
    assert not is_delivery(pack({"host.ros": ""}))
    assert is_delivery(pack(INSIDE | {"duel/host.ros": ""}))
    assert is_delivery(duel)


def test_the_commands(duel, home, tmp_path, capsys):
    sent = str(tmp_path / "sent.zip")
    assert main(["export", str(duel), "--out", sent]) == 0
    assert main(["install", sent]) == 0
    assert "read them first" in capsys.readouterr().out
    assert main(["install", sent]) == 2
    assert "--on-clash replace" in capsys.readouterr().err
    assert main(["install", str(duel), "--on-clash", "replace"]) == 0
    assert tree(home / "scenarios" / "My_duel_v1_2") == tree(duel)
