"""A reader who types in the tutorial's examples, and runs its commands, gets the shipped Convoy."""

import shlex

from engine.cli.launch import main
from engine.storage.scenarios import find_scenario
from tests.docs.manual import examples_in, with_example

OURS = {"my-convoy": "convoy", "My Convoy": "Convoy"}


def in_brief(command):
    """The same command, with no window and at most a turn or two of play."""
    match command:
        case ["play", *rest]:
            return ["simulate", *rest, "--stop-after", "1"]
        case ["check", *_]:
            return [*command, "--games", "0"]
        case ["playtest", *_]:
            return [*command, "--games", "1", "--workers", "1", "--set", "turns=1"]
    return command


def test_the_tutorial_makes_the_shipped_convoy(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    files, said = {}, {}
    for example in examples_in("tutorial.md"):
        if example.language == "sh":
            for _, *command in map(shlex.split, example.text.splitlines()):
                assert main(in_brief(command)) == 0, capsys.readouterr()
                said[command[0]] = capsys.readouterr().out
        elif example.language != "text":
            files[example.file] = with_example(files.get(example.file, ""), example)
            (tmp_path / "scenarios/my_convoy" / example.file).write_text(
                files[example.file], "utf-8"
            )

    assert said["check"].startswith("No problems: 1 test passed")
    assert "0 errors" in said["playtest"]
    assert "duck behind the bales" in (tmp_path / "convoy.html").read_text("utf-8")
    for theirs, ours in OURS.items():
        files = {name: text.replace(theirs, ours) for name, text in files.items()}
    shipped = (file for file in find_scenario("convoy").path.glob("*.*") if file.stem != "__init__")
    assert {file.name: file.read_text("utf-8") for file in shipped} == files
