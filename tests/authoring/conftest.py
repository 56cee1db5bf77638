import pytest

from engine.cli.launch import main
from tests.authoring.desk import draft, impatient

__all__ = ["draft", "impatient"]


@pytest.fixture
def run(capsys, draft):
    """A command's exit code, and all that it printed."""

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, "".join(capsys.readouterr())

    return run
