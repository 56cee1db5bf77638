"""With real processes, each of which takes about a second to start."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from functools import partial
from multiprocessing import current_process

import pytest

from engine.cli.launch import main
from engine.errors import BadInput
from engine.playtest import cluster
from engine.playtest.crew import local_pool
from engine.playtest.lab import Playtest
from engine.playtest.outset import Outset
from engine.playtest.summary import as_document
from engine.storage.home import INSTALLED_AT
from engine.storage.recording import Recording
from tests.playtest.toss import Inline, complete, contents, prepare, run
from tests.storage.duel import edit

ONE_WORKER = partial(local_pool, workers=1, time_limit=600)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_keeps_the_games_and_the_same_command_takes_up_their_seed(toss, tmp_path, capsys):
    out = tmp_path / "out"
    asked = ["playtest", str(toss), "--workers", "1", "--out", str(out), "--json", "--games"]
    edit(toss / "bout.py", "import time\n", "import time\ngames = []\n")
    stall = "games.append(1) or len(games) > 3 and not print('stuck', flush=True)"
    edit(toss / "bout.py", 'trouble == "hang"', stall)
    command = [sys.executable, str(INSTALLED_AT / "main.py"), *asked, "10"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as p:
        next(line for line in p.stderr if line.startswith("3 of 10"))
        p.send_signal(signal.SIGINT)
        printed, err = p.communicate()
    assert p.returncode == 130
    assert "Stopped after 3 of 10 games" in err
    assert "Traceback" not in err
    assert main([*asked, "3"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(printed) | {"finished": True}


def test_two_workers_give_the_same_bytes_as_none_and_never_import_pygame(toss, tmp_path, capfd):
    check = "import sys\nif 'Spawn' in repr(multiprocessing.current_process()):\n"
    check += "    print('noise')\n    assert 'pygame' not in sys.modules\n"
    edit(toss / "bout.py", "import time\n", f"import time, multiprocessing\n{check}")
    asked = ["--games", "20", "--seed", "1", "--sweep", "need=3,5", "--workers", "2", "--json"]
    assert main(["playtest", str(toss), *asked, "--out", str(tmp_path / "two")]) == 0
    out, err = capfd.readouterr()
    inline = run(toss, 20, out=tmp_path / "none", sweeps={"need": [3, 5]})
    assert json.loads(out) == as_document(inline)
    assert "40 of 40 games" in err
    assert "noise" in err
    assert contents(tmp_path / "two") == contents(tmp_path / "none")


def test_a_game_that_kills_its_worker_costs_only_itself(toss):
    (failure, *_) = run(toss, 24, options={"trouble": "raise"}).tally.failures
    games = failure.ticket.number + 2
    expected = as_document(run(toss, games, options={"trouble": "raise"}))["runs"][0]
    playtest = complete(prepare(toss, games, options={"trouble": "exit"}), ONE_WORKER)
    result = as_document(playtest)["runs"][0]
    assert (result["wins"], result["errors"]) == (expected["wins"], 1)
    assert playtest.tally.failures[0].error == "The game killed its worker: exit code 3"
    assert f"--seed {failure.ticket.seed}" in next(playtest.errors_folder.glob("*.txt")).read_text()


def test_a_game_that_hangs_is_stopped(toss):
    hasty = partial(ONE_WORKER, time_limit=0.1)
    playtest = complete(prepare(toss, 1, options={"trouble": "hang"}), hasty)
    assert [game.error for game in playtest.tally.failures] == [
        "The game was stopped after 0.1 seconds"
    ]


def test_a_cluster_needs_its_extra(toss, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["playtest", str(toss), "--scheduler", "nowhere"]) == 2
    assert "cluster extra" in capsys.readouterr().err


def test_a_malformed_address_is_refused_before_it_is_tried(toss, capsys):
    pytest.importorskip("distributed")
    assert main(["playtest", str(toss), "--scheduler", "my cluster"]) == 2
    assert "takes an address such as" in capsys.readouterr().err


@pytest.mark.parametrize("listens", [False, True])
def test_a_port_with_no_scheduler_is_given_up(toss, capsys, monkeypatch, listens):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "PATIENCE", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert main(["playtest", str(toss), "--scheduler", address]) == 2
    assert f"No Dask scheduler answers at {address}" in capsys.readouterr().err


def an_old_version():
    return "0.0.1"


def test_a_cluster_plays_a_folder_that_it_cannot_see_and_must_match_in_version(
    toss, tmp_path, monkeypatch
):
    """Dask's worker is a thread here, in a daemon as usual. The games have their own process."""
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(current_process(), "daemon", True)
    asked = {"sweeps": {"need": [3, 5]}, "armies": {"blue": str(toss / "levy.toml")}}
    at_home, away, refused = (prepare(toss, 8, out=tmp_path / name, **asked) for name in "abc")
    at_home.run(Inline())
    outset = Outset(Recording.of(at_home.sitting(at_home.batch.ticket(0))), 0)
    here, there = (Playtest(outset.folder, outset.plan(4, 1), outset=outset) for _ in "de")
    here.run(Inline(), (expected := []).append)
    shutil.rmtree(toss)
    with (
        distributed.LocalCluster(
            processes=False,
            protocol="tcp",
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            local_directory=tmp_path,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as local,
    ):
        hire = partial(cluster.cluster_pool, address=local.scheduler_address, time_limit=600)
        away.run(hire)
        assert contents(tmp_path / "b") == contents(tmp_path / "a")
        there.run(hire, (played := []).append)
        assert played == expected
        assert all(game.digest for game in played)
        monkeypatch.setattr(cluster, "_version", an_old_version)
        with pytest.raises(BadInput, match=r"The worker at \S+ has version 0\.0\.1"):
            refused.run(hire)
