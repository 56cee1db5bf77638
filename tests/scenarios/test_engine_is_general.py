"""The engine knows terrain, and things to draw. What a scenario makes of them is its own affair."""

import re

import pytest

from engine.storage.home import INSTALLED_AT
from engine.storage.shipped import shipped_folders

ENGINE = INSTALLED_AT / "engine"
SOURCES = {
    file.relative_to(ENGINE).as_posix(): file.read_text(encoding="utf-8")
    for file in sorted(ENGINE.rglob("*.py"))
}
TERRAIN = ("table/terrain.py",)
LOOKS = ("core/props.py", "ui/board/")


def words_of(source):
    """In lower case and a space apart, with names such as `LogBridge` and `log_bridge` split."""
    return " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", source)).lower()


def files_saying(pattern):
    said = re.compile(rf"\b({pattern})\b")
    return [name for name, source in SOURCES.items() if said.search(words_of(source))]


def test_the_search_reads_names_and_prose():
    assert words_of("LogBridge, FORD_ROLL: Rafts.") == "log bridge ford roll rafts"
    assert TERRAIN[0] in files_saying("river")


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        ("fords?|ford(ed|ing)|bridg(es?|ed|ing)", TERRAIN),
        ("timbers?", LOOKS),
        ("(single|multi|fell a|carry a|felled|carried) logs?|log (footing|limit)", ()),
        ("work part(y|ies)|rafts?|nexus", ()),
    ],
)
def test_the_engine_has_no_word_of_a_scenarios_rules(pattern, allowed):
    assert [name for name in files_saying(pattern) if not name.startswith(allowed)] == []


def test_the_engine_names_no_scenario_and_none_of_their_rules():
    folders = [words_of(path.name) for path in shipped_folders()]
    assert files_saying("|".join(folders)) == []
    assert [name for name, source in SOURCES.items() if re.search(r"[\"']gap\.", source)] == []
