import json

from engine.cli import bench
from engine.cli.launch import main
from engine.storage.scenarios import find_scenario
from engine.ui import frame_times


def test_bench_gives_its_figures_as_json(capsys, monkeypatch):
    monkeypatch.setattr(bench, "list_scenarios", lambda: [find_scenario("pitched-battle")])
    monkeypatch.setattr(bench, "YARDSTICK_TRIES", 1)
    monkeypatch.setattr(frame_times, "SETTLING_FRAMES", 1)
    assert main(["bench", "--games", "1", "--frames", "2", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert list(figures) == ["yardstick_ms", "games", "frame_p99", "frame_models"]
    assert list(figures["games"]) == ["pitched-battle"]
    assert figures["frame_p99"].keys() == {"still", "pan", "zoom", "drag"}
    assert figures["frame_models"] >= bench.CROWD
