"""Each Python example in the manual runs, in the scenario that `new` makes."""

import pytest

from engine.api import CHARGES, MOVES, Answer, BadInput, Coaching, Figures, Whereabouts
from engine.api.regiments import START
from engine.api.testing import Scene
from engine.storage.starter import new_scenario
from tests.docs.manual import DOCS, examples_in

LESSON_IMPORTS = "from engine.api import Coaching, Tip\n"


@pytest.fixture
def raid(tmp_path, monkeypatch):
    """Its script is the guide's examples, one after another."""
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    folder = new_scenario(tmp_path / "raid").path
    examples = (*examples_in("scenarios.md", "python"), *examples_in("lessons.md", "python"))
    script = "\n\n".join((LESSON_IMPORTS, *(example.text for example in examples)))
    (folder / "fog.py").write_text(script, "utf-8")
    return folder


def facing_the_herd(raid, roll):
    scene = Scene(raid)
    scene.place("Spearmen", at=(16, 4))
    scene.place("Gors", at=(16, 14))
    scene.play(START, CHARGES, MOVES, dice=[roll])
    return scene


def test_no_page_has_an_example_that_is_not_run():
    found = {page.name: len(examples_in(page.name, "python")) for page in DOCS.glob("*.md")}
    assert all(example.file for example in examples_in("tutorial.md", "python"))
    del found["tutorial.md"]
    assert {page: count for page, count in found.items() if count} == {
        "scenarios.md": 3,
        "scripting.md": 1,
        "lessons.md": 1,
    }


def test_the_example_test_passes_on_the_example_script(raid):
    (example,) = examples_in("scripting.md", "python")
    names = {"__file__": str(raid / "test_fog.py")}
    exec(example.text, names)
    names["test_fog_slows_the_march"]()


@pytest.mark.parametrize(("roll", "is_foggy"), [(5, True), (4, False)])
def test_the_advice_and_the_tip_come_only_in_fog(raid, roll, is_foggy):
    scene = facing_the_herd(raid, roll)
    game, decision = scene.game, scene.decision
    (((rule,), advise),) = scene.script("fog").fog.advisers
    assert decision.rule == rule and decision.check(Answer("done")) is None
    assert list(advise(game, decision)) == [Answer("done")] * is_foggy
    assert [tip.key for tip in game.adjusted(Coaching(decision, ())).tips] == ["fog"] * is_foggy


def test_the_figure_counts_the_rolls(raid):
    scene = facing_the_herd(raid, 5)
    figures = scene.game.adjusted(Figures(scene._match.log, {}, {}))
    assert figures.values["Rolls for fog"] == 1


def test_a_deployed_scene_places_each_unit_once(raid):
    scene = Scene(raid)
    scene.deploy()
    assert scene.game.units(where=Whereabouts.RESERVE) == []
    assert scene.unit(scene.place("Spearmen", at=(16, 14))).centre == pytest.approx((16, 14))
    with pytest.raises(BadInput, match="Spearmen"):
        scene.place("Spearmen", at=(30, 14))
