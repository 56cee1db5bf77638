import shlex

import pytest

from engine.cli.launch import main
from tests.campaigns.club import ANNA


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A campaign command, in which ANNA stands for an awkward name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))

    def command(line, code=0):
        exit_code = main(["campaign", *shlex.split(line.replace("ANNA", shlex.quote(ANNA)))])
        out, err = capsys.readouterr()
        assert exit_code == code, err
        return err if code else out

    return command
