import json

import pytest

from engine.cli.launch import main
from engine.playtest.batch import Batch
from engine.playtest.intervals import paired_change, unpaired_change, wilson
from engine.playtest.records import GameRecord
from engine.playtest.summary import judgement
from engine.playtest.tally import Spread, Tally
from tests.playtest.toss import run
from tests.storage.duel import edit


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1), (0, 0, 0, 1)],
)
def test_wilson_intervals_match_newcombes_examples(wins, games, low, high):
    assert wilson(wins, games)[1:] == pytest.approx((low, high), abs=1e-4)


def test_an_unpaired_change_matches_newcombes_example():
    change = unpaired_change(wilson(48, 80), wilson(56, 70))
    assert change == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_pairing_narrows_a_change_but_never_to_nothing():
    pairs = {("red", "red"): 50, ("blue", "blue"): 40, ("blue", "red"): 10}
    assert paired_change(pairs, "red") == pytest.approx((0.1, 0.0372, 0.1589), abs=1e-4)
    assert not unpaired_change(wilson(50, 100), wilson(60, 100)).excludes_zero
    same = paired_change({("red", "red"): 10}, "red")
    assert same.low < same.value == 0 < same.high


def test_a_spread_gives_its_mean_and_margin():
    spread = Spread()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        spread.add(value)
    assert (spread.mean, spread.least, spread.most) == (5, 2, 9)
    assert spread.margin == pytest.approx(2.365 * (32 / 7 / 8) ** 0.5, abs=2e-3)


def compared(capsys, *folders):
    assert main(["compare", *map(str, folders), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["runs"]


def test_two_batches_are_compared_in_pairs_where_their_seeds_match(toss, tmp_path, capsys):
    before = run(toss, 20, out=tmp_path / "a").tally.runs[0].rate("red").value
    edit(toss / "bout.py", "[:-2]", "[:-3]")
    run(toss, 30, out=tmp_path / "b", options={"need": 1})
    run(toss, 30, 2, out=tmp_path / "c", sweeps={"need": [1, 2]})
    (paired,) = compared(capsys, tmp_path / "a", tmp_path / "b")
    assert (paired["paired"], paired["games"]) == (True, [20, 20])
    assert paired["wins"]["red"]["change"]["value"] == pytest.approx(1 - before)
    assert paired["figures"]["Fallen"]["change"] == {"value": 1, "low": 1, "high": 1}
    unpaired = compared(capsys, tmp_path / "a", tmp_path / "c")
    assert [(r["title"], r["paired"], r["games"]) for r in unpaired] == [
        ("need=1", False, [20, 30]),
        ("need=2", False, [20, 30]),
    ]
    assert main(["compare", str(tmp_path / "a"), str(tmp_path / "b")]) == 0
    assert f"* <b>Hans</b> wins: {before:.0%} to 100%" in capsys.readouterr().out
    assert main(["compare", str(tmp_path / "a"), str(toss)]) == 2
    assert "is not the folder of a playtest" in capsys.readouterr().err


def test_figures_count_events_by_their_fields_whatever_the_log_says(toss):
    counts = '{"All": told.count(Struck), "Twos": told.count(Struck, roll=2), "@Blows"'
    edit(toss / "bout.py", '{"@Blows"', counts)
    (tally,) = run(toss, 24).tally.runs
    assert tally.figures["All"].total == 24
    assert 0 < tally.figures["Twos"].total == tally.results[""]


def tallied(*runs):
    """Each run is a letter for each game: a or b for its winner, and - for a draw."""
    sweep, players = ("need", tuple(range(len(runs)))), {"a": "random", "b": "random"}
    batch = Batch(scenario="toss", seed=1, games=len(runs[0]), players=players, sweeps=(sweep,))
    tally = Tally(batch)
    for ticket in map(batch.ticket, range(batch.total)):
        winner = runs[ticket.run][ticket.number].strip("-") or None
        tally.add(GameRecord(ticket=ticket, winner=winner))
    return tally


def test_of_two_one_sided_runs_the_one_with_fewer_wins_is_the_fairer():
    assert tallied("aa-", "a--", "aaa").fairest == 1
    assert tallied("a---", "ab--", "abab").fairest == 2


@pytest.mark.parametrize(
    ("games", "words"), [("aa", "Too few games"), ("ab" * 30, "Neither side"), ("a" * 9, "favours")]
)
def test_a_few_games_are_not_called_an_even_match(games, words):
    assert words in judgement(tallied(games).runs[0], {"a": "Red", "b": "Blue"})


def test_two_games_are_too_few_to_star_a_figure(toss, tmp_path, capsys):
    run(toss, 2, out=tmp_path / "a")
    edit(toss / "bout.py", "[:-2]", "[:-3]")
    run(toss, 2, out=tmp_path / "b")
    assert main(["compare", str(tmp_path / "a"), str(tmp_path / "b")]) == 0
    assert "\n  Fallen: 2.0 to 3.0" in capsys.readouterr().out
