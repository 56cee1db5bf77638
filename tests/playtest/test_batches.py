import csv
import gc
import json
import pickle
import shlex
import shutil
from concurrent.futures import Future
from contextlib import nullcontext

import pytest

from engine.cli.launch import main
from engine.errors import BadInput
from engine.playtest import lab, playing
from engine.playtest.records import GameRecord, Played, RuleUse, Spot
from engine.playtest.summary import as_document, in_words
from engine.storage.saves import load_game
from tests.playtest.toss import complete, prepare, run
from tests.storage.duel import edit


def rows(out):
    with (out / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_games_seed_follows_from_the_batchs_seed_alone(toss):
    def seeds(games, seed, **asked):
        batch = prepare(toss, games, seed, **asked).batch
        return [t.seed for t in map(batch.ticket, range(batch.total)) if t.run == 0]

    assert seeds(5, 1) == seeds(9, 1, sweeps={"need": [2, 5]})[:5]
    assert len({*seeds(50, 1), *seeds(50, 2)}) == 100


def test_the_command_of_each_game_replays_it(toss, tmp_path, capsys):
    asked = {"options": {"red_size": 150}, "sweeps": {"need": [1, 7]}, "swaps_seats": True}
    run(toss, 2, out=tmp_path / "out", players={"red": "random"}, **asked)
    games = rows(tmp_path / "out")
    for game in games:
        assert main(["simulate", *shlex.split(game["watch"])[1:], "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["digest"] == game["digest"]
    assert len({game["digest"] for game in games}) == 4


def test_sweeps_combine_on_paired_seeds_and_name_the_fairest(toss):
    playtest = run(toss, 30, sweeps={"need": ["1", "4", "7"], "turns": ["1", "2"]})
    document = as_document(playtest)
    runs = document["runs"]
    assert [(r["options"]["need"], r["options"]["turns"]) for r in runs][:3] == [
        (1, 1),
        (1, 2),
        (4, 1),
    ]
    assert all(sum(r["wins"].values()) + r["draws"] == r["games"] == 30 for r in runs)
    assert runs[0]["wins"] == {"red": 30, "blue": 0}
    assert runs[2]["wins"] == runs[3]["wins"]
    assert runs[4]["changes"]["red"]["value"] == -1
    assert document["fairest"] == {"need": 4, "turns": 1}
    assert list(in_words(playtest))[-1].strip() == "Nearest to fair: need=4, turns=1"


def test_swapping_seats_exchanges_players_and_armies(toss, tmp_path):
    asked = {"options": {"need": 1}, "players": {"red": "passive"}, "swaps_seats": True}
    (result,) = as_document(run(toss, 6, out=tmp_path / "out", **asked))["runs"]
    assert result["wins"] == {"red": 6, "blue": 0}
    assert {name: each["wins"] for name, each in result["by_army"].items()} == {
        "=1+1": 3,
        "Band": 3,
    }
    assert result["by_player"]["passive"]["score"]["value"] == 0.5
    first, second = rows(tmp_path / "out")[:2]
    assert first["seed"] == second["seed"]
    assert (first["red_player"], first["blue_army"]) == (second["blue_player"], second["red_army"])


@pytest.mark.parametrize(
    ("trouble", "cause"), [("raise", "ValueError: =a bad <omen>"), ("loop", "no verdict after")]
)
def test_a_failed_game_is_counted_saved_and_reported(toss, tmp_path, monkeypatch, trouble, cause):
    monkeypatch.setattr(playing, "MOST_DECISIONS", 5)
    ones = 24 - as_document(run(toss, 24, options={"need": 2}))["runs"][0]["wins"]["red"]
    playtest = run(toss, 24, out=tmp_path / "out", options={"trouble": trouble})
    (result,) = as_document(playtest)["runs"]
    assert result["errors"] == ones > 0
    assert sum(result["wins"].values()) + result["draws"] == 24 - ones
    reports = sorted((tmp_path / "out" / "errors").glob("*.txt"))
    assert len(reports) == ones
    assert cause in reports[0].read_text("utf-8")
    assert load_game(reports[0].with_suffix(".json")).match.decision.rule == "toss.dare"
    assert f"{ones} games failed" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_an_error_report_names_the_users_script_and_not_its_copy(toss):
    playtest = run(toss, 24, options={"trouble": "raise"})
    report = next(playtest.errors_folder.glob("*.txt"))
    assert f'File "{toss / "bout.py"}"' in report.read_text("utf-8")


def test_a_scenario_that_cannot_begin_is_refused_and_leaves_the_folder_free(toss, tmp_path):
    with pytest.raises(BadInput, match="These armies will not fight"):
        run(toss, out=tmp_path / "out", options={"trouble": "refuse"})
    edit(toss / "bout.py", "import os", "import os)")
    with pytest.raises(BadInput, match=r"My toss.bout\.py, line 1"):
        run(toss, out=tmp_path / "out")
    edit(toss / "bout.py", "import os)", "import os")
    assert run(toss, out=tmp_path / "out").tally.is_complete


def test_a_batch_carries_the_scripts_that_it_borrows(toss, home):
    lender = shutil.copytree(toss, home / "scenarios" / "lender")
    (toss / "bout.py").unlink()
    edit(toss / "scenario.toml", "toss.bout", "lender.bout")
    playtest = prepare(toss)
    shutil.rmtree(lender)
    assert complete(playtest).tally.runs[0].finished == 12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--sweep need", "--sweep takes OPTION=A,B"),
        ("--sweep luck=1,2", "Unknown option 'luck'"),
        ("--sweep need=1,,2", "need must be a whole number"),
        ("--sweep need=1,2 --set need=3", "both set and swept"),
        ("--player red=human", "between computer players"),
        ("--player green=random", "Unknown side"),
        ("--army red=nobody", "Unknown army"),
        ("--games 0", "--games"),
        ("--workers 0", "--workers"),
        ("--games 3 --swap-seats", "each seed twice"),
    ],
)
def test_bad_arguments_get_one_message(toss, capsys, arguments, message):
    assert main(["playtest", str(toss), *arguments.split(), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert message in err


class Straggling:
    """Makes up games at once, but keeps back the first until no more are asked for."""

    width = 2

    def __init__(self):
        self.held = None
        self.asked = self.asked_before_release = 0

    def submit(self, ticket):
        self.asked += 1
        rules = (RuleUse("toss.blow", 1, (0, 2), (0.0, 8.0)),)
        deaths = (Spot("blue", ticket.seed % 12, 3, 2),)
        played = Played(GameRecord(ticket=ticket, winner="red", rules=rules, deaths=deaths))
        future = Future()
        if ticket.place == 0:
            self.held = future, played
        else:
            future.set_result(played)
        return future

    def wait(self, futures, *_):
        if not any(future.done() for future in futures):
            self.asked_before_release = self.asked
            self.held[0].set_result(self.held[1])
        return type("Waited", (), {"done": [future for future in futures if future.done()]})


def test_memory_does_not_grow_with_the_games(toss, tmp_path, monkeypatch):
    def measure(games):
        pool, alive = Straggling(), []
        monkeypatch.setattr(lab, "wait", pool.wait)
        playtest = prepare(toss, games, out=tmp_path / str(games))

        def count_records(record):
            if record.ticket.place == games - 1:
                alive.append(sum(type(thing) is GameRecord for thing in gc.get_objects()))

        gc.collect()
        playtest.run(lambda _: nullcontext(pool), count_records)
        assert pool.asked_before_release == lab.AHEAD * pool.width + 1
        return alive[0], len(pickle.dumps(playtest.tally))

    (few_records, small), (many_records, large) = measure(300), measure(1500)
    assert many_records <= few_records
    assert large - small < 50
