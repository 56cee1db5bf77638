import json

import pytest

from engine.errors import BadInput
from engine.playtest import folder
from tests.playtest.toss import Inline, complete, contents, prepare, run
from tests.storage.duel import edit

SWEPT = {"sweeps": {"need": [3, 5]}}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def resume(toss, out, games=6):
    """The places of the games that had to be played."""
    complete(prepare(toss, games, out=out, **SWEPT), pool := Inline())
    return pool.places


def test_a_stopped_batch_keeps_its_games_and_ends_as_an_unbroken_one(toss, out, tmp_path):
    run(toss, 6, out=tmp_path / "whole", **SWEPT)
    stopped = prepare(toss, 6, out=out, **SWEPT)
    complete(stopped, tell=lambda game: game.ticket.place == 4 and stopped.stop.set())
    assert "The batch was stopped" in (out / "report.html").read_text("utf-8")
    assert resume(toss, out) == list(range(stopped.tally.games, 12)) != []
    assert contents(out) == contents(tmp_path / "whole")


def test_torn_lost_and_shuffled_lines_are_played_again_or_put_in_order(toss, out):
    resume(toss, out)
    whole = contents(out)
    lines = (out / "games.jsonl").read_bytes().splitlines(keepends=True)
    damaged = [lines[1], lines[0], lines[0], b"\0\xff\n", *lines[3:11], lines[11][:40]]
    (out / "games.jsonl").write_bytes(b"".join(damaged))
    assert resume(toss, out) == [2, 11]
    assert contents(out) == whole


def test_more_games_extend_a_batch_and_fewer_lose_none(toss, out, tmp_path):
    resume(toss, out, 4)
    assert resume(toss, out, 6) == [8, 9, 10, 11]
    assert run(toss, 2, out=out, **SWEPT).tally.games == 4
    assert resume(toss, out, 6) == []
    resume(toss, tmp_path / "whole")
    assert contents(out) == contents(tmp_path / "whole")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_that_an_editor_has_saved_again_still_resume(toss, out, encoding):
    resume(toss, out)
    heading = out / "batch.json"
    heading.write_text(json.dumps(json.loads(heading.read_bytes()), sort_keys=True))
    for file in (heading, out / "games.jsonl", toss / "levy.toml"):
        file.write_text(file.read_text("utf-8").rstrip(), encoding, newline="\r\n")
    (toss / "bout.py").write_text((toss / "bout.py").read_text(), newline="\r\n")
    assert resume(toss, out) == []


def test_a_different_batch_is_refused_and_nothing_is_lost(toss, out, monkeypatch):
    run(toss, 2, out=out)
    whole = contents(out)

    def refused(cause, **asked):
        with pytest.raises(BadInput, match=f"holds a different batch: .*{cause}"):
            run(toss, 2, out=out, **asked)

    refused("seed", seed=2)
    refused("options", options={"need": 2})
    refused("players", players={"red": "random"})
    refused("armies", armies={"red": str(toss / "band.toml")})
    edit(toss / "bout.py", "[:-2]", "[:-3]")
    refused("scenario or the armies")
    monkeypatch.setattr(folder, "game_version", lambda: "9")
    refused("this is 9")
    assert contents(out) == whole


def test_a_folder_that_is_not_a_batchs_is_left_alone(toss, out):
    out.mkdir()
    (out / "report.html").write_text("mine")
    with pytest.raises(BadInput, match=r"report\.html is in the way"):
        run(toss, out=out)
    (out / "batch.json").write_text("{")
    with pytest.raises(BadInput, match=r"batch\.json is damaged"):
        run(toss, out=out)
    with pytest.raises(BadInput, match="cannot be written"):
        run(toss, out=out / "report.html")
    assert (out / "report.html").read_text() == "mine"


def test_results_may_be_kept_inside_the_scenarios_folder(toss):
    resume(toss, toss / "results")
    assert resume(toss, toss / "results") == []
    assert "results/batch.json" not in prepare(toss).parcel.folders[0].files
