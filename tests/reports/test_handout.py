import pytest

from engine.cli.launch import main
from engine.reports.handout import handout
from engine.storage.scenario_draft import terms
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenarios import find_scenario, make_setup, read_folder
from engine.storage.starter import new_scenario
from tests.reports.reading import AWKWARD, Page
from tests.scenarios.plain import write_plain
from tests.shipped import SCENARIOS

RIVER = {
    "kind": "water",
    "name": f"{AWKWARD}Wend",
    "course": [[0, 14], [16, 21], [32, 15], [48, 20]],
    "width": 4,
    "current": True,
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))


def read(folder, **options):
    return Page(handout(folder, make_setup(folder, 0, options)))


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_every_option_is_stated_beside_its_rule(folder):
    page = read(folder)
    for option in folder.scenario.options.values():
        if option.rule != "game.size":
            assert f"In this game · {option.title}: " in page.text


def test_the_command_takes_options_and_armies(tmp_path):
    out = tmp_path / "out.html"
    words = ["--set", "raft_hit=sinks", "--set", "chaos_size=50", "--army", "chaos=chaos-1500"]
    assert main(["handout", "jengen", *words, "--out", str(out)]) == 0
    text = Page(out.read_text(encoding="utf-8")).text
    assert "Sinking a raft In this game · Artillery that hits a raft: sinks" in text
    assert "9″ × 0.4″: 5″ to 14″ from the west, 22.6″ to 23″ from the south" in text
    setup = make_setup(find_scenario("jengen"), 0, {"chaos_size": 50}, {"chaos": "chaos-1500"})
    unit = max(setup.mustered("chaos"), key=lambda unit: unit.size)
    assert f"{unit.name} ×{unit.size}" in text


def test_the_rules_of_an_option_that_is_not_chosen_are_left_out():
    folder = find_scenario("pitched-battle")
    assert "What you bring" in read(folder, terrain="tournament").text
    assert "What you bring" not in read(folder, terrain="open").text


def test_a_warband_is_listed_by_kind():
    text = read(find_scenario("bridging-the-gap")).text
    assert "Gor ×14" in text
    assert "247 points" in text


def test_an_authors_scenario_is_measured_and_runs_no_script(tmp_path):
    objective = {"title": f"{AWKWARD}Mill", "zone": "middle", "kind": "hold", "points": 3}
    folder = write_plain(
        tmp_path / "plain",
        "skirmish",
        features=[RIVER],
        title=AWKWARD,
        objectives={"mill": objective},
        modules=["plain.trap", "bridging_the_gap.ford"],
    )
    (folder.path / "trap.py").write_text("raise SystemExit")
    page = read(folder)
    assert "b" not in page.tags
    assert f"{AWKWARD}Wend (deep water, flows from 1a)" in page.text
    assert "1a (0, 14) 1b (16, 21) 1c (32, 15) 1d (48, 20)" in page.text
    assert f"(objective: {AWKWARD}Mill) 8″ × 6″: 20″ to 28″ from the west" in page.text
    assert "deployment: South" in page.text
    assert "scores 3 points if it holds this at the end" in page.text
    assert "Holding an objective" in page.text
    assert "Bridging the Gap: the ford" in page.text
    assert "making a bridge" not in page.text


def test_a_borrowed_rule_says_who_plays_its_roles(tmp_path):
    draft = ScenarioDraft(new_scenario(tmp_path / "ambush", blank="regiments").path)
    terms.borrow(draft, next(loan for loan in terms.loans_to(draft) if loan.key == "second_wave"))
    terms.put(draft, ("roles", "attacker"), "north")
    terms.rename_side(draft, "north", "Raiders")
    draft.save()
    told = "The side whose Core units come back: "
    assert f"{told}Raiders (“the attacker” in its rules)." in read(read_folder(draft.path)).text
    assert told not in read(find_scenario("jengen")).text
