import py_compile
import shutil
from importlib.util import cache_from_source

import pytest

from engine.storage import shipped
from engine.storage.consent import Untrusted, asking_first, consent_to
from engine.storage.scenarios import find_scenario, load_rules, read_folder
from engine.storage.trust import approve, is_trusted, unapproved
from tests.storage.duel import SCENARIO, edit


def asked_about(folder):
    return [script.file.relative_to(script.folder).as_posix() for script in unapproved(folder)]


def test_every_scenario_that_ships_is_trusted_and_so_is_a_copy(tmp_path):
    assert all(is_trusted(read_folder(path)) for path in shipped.shipped_folders())
    copy = shutil.copytree(find_scenario("jengen").path, tmp_path / "mine")
    script = copy / "victory.py"
    script.write_bytes(script.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert is_trusted(copy)
    script.write_bytes(script.read_bytes() + b"\nimport os\n")
    assert asked_about(copy) == ["victory.py"]


def test_a_folder_beside_the_shipped_ones_is_not_one_of_them():
    assert shipped.is_shipped(shipped.SHIPPED / "jengen")
    assert not shipped.is_shipped(shipped.SHIPPED / "installed_in_a_checkout")


def test_data_needs_no_trust(duel):
    edit(duel / "scenario.toml", '"duel.bout"', "")
    assert is_trusted(duel)


@pytest.mark.parametrize(
    "name", ["numbers.py", "__init__.py", "numbers/__init__.py", "numbers.pyc", "numbers.abi3.so"]
)
def test_anything_that_python_could_import_is_asked_about(duel, name):
    approve(duel)
    edit(duel / "table.toml", "24", "30")
    assert is_trusted(duel)
    (duel / name).parent.mkdir(exist_ok=True)
    (duel / name).write_text("FILES = 4")
    assert asked_about(duel) == [name]
    with asking_first(), pytest.raises(Untrusted):
        load_rules(read_folder(duel))


def test_code_behind_a_link_counts(duel, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (duel / "more").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(duel)
    approve(duel)
    (elsewhere / "fog.py").write_text("THICK = True")
    assert asked_about(duel) == ["more/fog.py"]


@pytest.mark.parametrize("name", ["__init__.py", "bout.py", "numbers.py"])
def test_a_forged_cache_never_runs_in_place_of_the_text(duel, tmp_path, name):
    (duel / "__init__.py").touch()
    (forged := tmp_path / "forged.py").write_text("raise SystemError('the cache ran')")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(forged, cache_from_source(duel / name), invalidation_mode=unchecked)
    assert "bout" in [module.name for module in load_rules(read_folder(duel)).modules]


def test_a_borrowed_script_is_not_the_authors_own(duel, home):
    (lender := home / "scenarios" / "lender").mkdir(parents=True)
    (lender / "scenario.toml").write_text(SCENARIO)
    (lender / "fog.py").write_text("THICK = True")
    option = '[options.fog]\ntitle = "Fog"\nchoices = [false, true]\nmodules.true = ["lender.fog"]'
    edit(duel / "scenario.toml", "[options.turns]", f"{option}\n[options.turns]")
    approve(duel)
    assert asked_about(duel) == ["fog.py"]


def test_agreeing_covers_only_what_was_shown(duel):
    shown = unapproved(duel)
    (duel / "numbers.py").write_text("FILES = 4")
    consent_to(shown)
    assert asked_about(duel) == ["numbers.py"]
