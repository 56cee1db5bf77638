"""Which scenario folders came with the game, and where the user's own go."""

from functools import cache
from pathlib import Path

from engine.storage.home import INSTALLED_AT, home

SHIPPED = INSTALLED_AT / "scenarios"


@cache
def shipped_folders() -> tuple[Path, ...]:
    """They are listed by name, because a checkout keeps the user's scenarios beside them."""
    return tuple(SHIPPED / name for name in (SHIPPED / "shipped.txt").read_text("utf-8").split())


def is_shipped(folder: Path) -> bool:
    return folder.resolve() in (path.resolve() for path in shipped_folders())


def scenarios_folder() -> Path:
    return home() / "scenarios"
