"""Army files as people write them, and what becomes of them in the builder."""

import pytest

from engine.armies.lists import Role
from engine.armies.troops import Category
from engine.reports.army_list import sections_of
from engine.storage.armies import army_of, load_army, parse_army_file, read_army_file
from engine.storage.army_draft import Draft
from engine.storage.army_writing import rewrite_army_file

CLUB = """\
# For club night
format = 1
name = "Lads #1"  # not a comment inside the quotes

# The boss
[[unit]]
troop = "exalted hero"
command = ["Battle standard bearer"]

[[unit]]  # the big block
troop = "Chaos Marauder"
name = "Reavers"
models = 20  # 15 are painted
files = 5  # try 6
options = [
    "Shields",  # round ones
    'light armor',
]
command = ["standard bearer"]

# Borrowed
[[unit]]
troop = "Bog Folk"

[troops."Bog Folk"]
# A guess
profile = "4 3 3 3 3 1 3 1 7"

[troops."Bog Folk".melee]  # from the old book
name = "eel spear"

# To do: a wizard
"""


def test_names_may_be_singular_plural_or_american():
    hero, reavers, _ = army_of(parse_army_file(CLUB, "club")).units
    assert (hero.command, reavers.command) == ((Role.BATTLE_STANDARD,), (Role.STANDARD,))
    assert reavers.troop.name == "Chaos Marauders"
    assert {piece.name for piece in reavers.troop.armour} == {"shield", "light armour"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_comments_stay_with_their_units_through_changes(tmp_path, encoding):
    (path := tmp_path / "club.toml").write_text(CLUB, encoding, newline="\r\n")
    draft = Draft(read_army_file(path))
    draft.select(1)
    draft.change(models=25, name="Raiders", files=None)
    draft.move(-1)
    draft.select(2)
    draft.remove()
    rewrite_army_file(draft.file, path)
    text = path.read_text("utf-8")
    assert read_army_file(path) == draft.file
    assert text.count("#") == CLUB.count("#")
    assert text.startswith("# For club night\nformat")
    for kept in (
        '# The boss\n[[unit]]\ntroop = "Exalted Hero"',
        "# try 6\n[[unit]]  # the big block\n",
        "models = 25  # 15 are painted\n# round ones\noptions",
        "# A guess\nprofile",
    ):
        assert kept in text
    assert text.endswith("# To do: a wizard\n") and "# Borrowed" in text.split("profile")[1]
    rewrite_army_file(draft.file, path)
    assert path.read_text("utf-8") == text


def test_a_file_that_was_spoiled_meanwhile_is_replaced_and_kept(tmp_path):
    (path := tmp_path / "club.toml").write_text('name = "torn', "utf-8")
    rewrite_army_file(file := parse_army_file(CLUB, path), path)
    assert read_army_file(path) == file
    assert path.with_name("club.toml.bak").read_text("utf-8") == 'name = "torn'


def test_a_command_squad_is_an_hq_choice():
    sections = sections_of(load_army("garrison-1000"))
    assert "Company Command" in [unit.entry.name for unit in sections[Category.HQ]]
    assert Category.TROOPS in sections
