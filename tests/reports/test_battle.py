from functools import cache

import pytest

from engine.bots.players import bot_answer
from engine.cli.launch import main
from engine.core.decisions import Answer
from engine.core.match import Match
from engine.core.setup import Setup
from engine.core.umpire.aids import PutPin
from engine.core.umpire.pins import Note
from engine.core.umpire.unit_edits import MoveUnit, RemoveModel
from engine.reports.battle import battle_report
from engine.reports.chapters import chapters_of
from engine.reports.deeds import journeys, losses
from engine.storage.saves import save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from tests.reports.reading import AWKWARD, Page
from tests.shipped import SCENARIOS


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))


def play(match, until, kind="tactician"):
    while match.decision is not None and not until(match.state):
        match.answer(bot_answer(kind, match))
    return match


@cache
def assault():
    sitting = start_sitting(find_scenario("jengen"), 3, {"turns": 3})
    play(sitting.match, lambda state: False)
    return sitting


def test_each_players_turn_has_a_map_and_every_entry_is_in_the_full_log():
    match = assault().match
    page = Page(battle_report(match))
    assert page.count("chart") == 1 + 2 * 3
    assert [entry.text for entry in match.log if entry.text not in page.text] == []
    assert f"Seed {match.setup.seed}" in page.text


def test_arrows_are_of_the_kind_that_the_log_tells_and_end_where_the_unit_did():
    ways = set()
    for chapter in chapters_of(assault().match)[1:]:
        moves, units = journeys(chapter.beats), chapter.beats[-1].after.units
        ways |= {move.way for move in moves}
        for unit_id, move in {move.unit.id: move for move in moves}.items():
            if (unit := units[unit_id]).is_on_table:
                assert move.route[-1].distance(unit.centre) < 2
        for entry in chapter.entries:
            if entry.fields.get("gait") == "flight":
                assert (entry.fields["unit"], "flight") in {(m.unit.id, m.way) for m in moves}
    assert ways >= {"move", "charge", "drift"}


def test_the_losses_on_the_maps_are_those_in_the_log():
    chapter = chapters_of(assault().match)[2]
    told = sum(entry.fields.get("slain", 0) for entry in chapter.entries)
    assert 0 < told <= sum(loss.models for loss in losses(chapter.beats).values())


def test_a_save_gives_the_same_report_and_is_never_written_over(tmp_path, capsys):
    save, out = tmp_path / "game.json", tmp_path / "report.html"
    save_game(assault(), save)
    assert main(["report", str(save), "--out", str(out)]) == 0
    assert out.read_text(encoding="utf-8") == battle_report(assault().match)
    assert main(["report", str(save), "--out", str(save)]) == 2
    assert "would overwrite the save" in capsys.readouterr().err


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_a_game_with_no_moves_has_a_report_without_its_seed(folder):
    page = Page(battle_report(start_sitting(folder, 918273645).match))
    assert "The battle has not begun" in page.text
    assert page.count("chart") == 1
    assert "918273645" not in page.text


def test_a_secret_makes_no_difference_to_the_page():
    pages = set()
    for rounds in ("4", "6"):
        match = start_sitting(find_scenario("eidolan"), 1, {"table": "real"}).match
        play(match, lambda state, match=match: match.decision.is_secret, "passive")
        match.answer(Answer(rounds))
        pages.add(battle_report(play(match, lambda state: state.turn >= 2, "passive")))
    (page,) = pages
    assert "The game is not finished" in Page(page).text
    assert "no moves to map" in Page(page).text


def awkward(setup):
    def renamed(data, field="name"):
        return data.model_copy(update={field: AWKWARD + getattr(data, field)})

    sides = {key: renamed(renamed(side), "goal") for key, side in setup.scenario.sides.items()}
    scenario = renamed(setup.scenario, "title").model_copy(update={"sides": sides})
    armies = {
        side: renamed(army).model_copy(update={"units": tuple(map(renamed, army.units))})
        for side, army in setup.armies.items()
    }
    return Setup(scenario=scenario, table=setup.table, options=setup.options, armies=armies, seed=1)


def test_the_umpires_work_is_marked_and_names_stay_text():
    usual = start_sitting(find_scenario("pitched-battle"), 1, {"terrain": "open"}).match
    match = play(Match(awkward(usual.setup), usual.rules), lambda state: state.turn, "passive")
    unit = max(match.game.units(), key=lambda unit: len(unit.models))
    match.overrule(MoveUnit(unit=unit.id, centre=Point(36, 24), facing=90))
    match.overrule(RemoveModel(unit=unit.id))
    match.overrule(PutPin(pin=Note(Point(10, 24), f"{AWKWARD}Fog")))
    page = Page(battle_report(match))
    assert "b" not in page.tags
    assert f"{unit.name} ×{len(unit.models) - 1} (−1)" in page.text
    assert page.count("arrow", "umpire") == 2, "one on the map, and one in its key"
    assert page.count("label", "remark") == 1
    for entry in match.log[-3:]:
        assert page.text.count(f"Umpire {entry.text}") == 2
