import pkgutil
import re
from importlib import import_module

import pytest

from engine import api
from engine.storage.shipped import SHIPPED, is_shipped
from tests.docs import reference

MODULES = ["engine.api", *(each.name for each in pkgutil.iter_modules(api.__path__, "engine.api."))]


def listed(module):
    return [key for names in reference.OUTLINE[module].values() for key in names]


@pytest.mark.parametrize("module", MODULES)
def test_every_public_name_is_listed_once(module):
    names = [key for key in listed(module) if "." not in key and key not in reference.NOT_IMPORTED]
    assert sorted(names) == sorted(import_module(module).__all__)


def test_the_page_is_current_and_describes_every_name():
    """If it is not, run `uv run python -m tests.docs.reference`."""
    assert reference.PAGE.read_text("utf-8") == reference.page()


def test_a_name_without_a_description_is_refused(monkeypatch):
    monkeypatch.setitem(reference.OUTLINE["engine.api"]["Dice"], "D6", "")
    with pytest.raises(ValueError, match="D6 needs a docstring"):
        reference.page()


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("game", "Game"),
        ("game.state", "State"),
        ("game.setup", "Setup"),
        ("game.rules", "Rules"),
        ("game.table", "Table"),
        ("decision", "Decision"),
        ("unit", "Unit"),
    ],
)
def test_the_shipped_scripts_use_only_listed_members(written, kind):
    scripts = [file for file in SHIPPED.glob("*/*.py") if is_shipped(file.parent)]
    source = "".join(file.read_text("utf-8") for file in scripts)
    used = set(re.findall(rf"(?<![.\w]){re.escape(written)}\.(\w+)", source))
    public = {key.partition(".")[2] for key in listed("engine.api") if key.startswith(f"{kind}.")}
    if kind in ("Decision", "Unit"):
        public |= getattr(api, kind).__dataclass_fields__.keys()
    assert used and used - public == set()
