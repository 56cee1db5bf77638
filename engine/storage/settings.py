"""The player's settings, and the file that keeps them."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import tomlkit
from pydantic import Field

from engine.errors import BadInput
from engine.storage.files import decode, parse_toml, read_bytes
from engine.storage.home import home
from engine.storage.writing import cannot_write, holding, write_atomically
from engine.table.data import Data

MOST_BYTES = 20_000
SCALES = range(50, 121, 10)
Animation = Literal["slow", "normal", "fast", "instant"]
PaletteName = Literal["standard", "red-green", "blue-yellow"]
Value = int | str


class Settings(Data):
    format: Literal[1]
    scale: Annotated[int, Field(strict=True, ge=SCALES[0], le=SCALES[-1], multiple_of=10)] = 100
    """Per cent of the size that suits the window."""
    full_screen: Annotated[bool, Field(strict=True)] = False
    animation: Animation = "normal"
    palette: PaletteName = "standard"
    volume: Annotated[int, Field(strict=True, ge=0, le=100)] = 50


DEFAULTS = Settings(format=1)
_FRESH = """\
# Bridgehead's settings. A line that is left out takes its default.
format = {format}
scale = {scale} # 50 to 120 per cent, in tens
full_screen = false # true or false
animation = "{animation}" # slow, normal, fast or instant
palette = "{palette}" # standard, red-green or blue-yellow
volume = {volume} # 0 to 100
""".format(**DEFAULTS.model_dump())


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings(path: Path) -> Settings:
    return parse_toml(_text_of(path), path, Settings)


def write_settings(path: Path, changes: dict[str, Value]) -> None:
    """Change only these lines, so that comments stay, and so do another copy's changes.

    A file that cannot be understood is refused and left as it is.
    """
    with holding(path.parent):
        parse_toml(text := _text_of(path), path, Settings)
        document = tomlkit.parse(text)
        document.update(changes)
        write_atomically(path, document.as_string().encode())


def set_aside(path: Path) -> Path:
    """Make way for a new file. Returns where the old one now is."""
    names = (path.with_name(f"{path.stem}-old-{n}{path.suffix}") for n in range(1, 1000))
    try:
        if (free := next((name for name in names if not name.exists()), None)) is None:
            raise BadInput(f"{path.parent} holds too many old settings files. Delete some.")
        return path.rename(free)
    except OSError as error:
        raise cannot_write(path, error) from error


def _text_of(path: Path) -> str:
    with suppress(OSError):  # Reading it will say why not.
        if not path.exists():
            return _FRESH
    if len(raw := read_bytes(path, MOST_BYTES + 1)) > MOST_BYTES:
        raise BadInput(f"{path} is too big for a settings file: the limit is {MOST_BYTES:,} bytes.")
    return text if (text := decode(raw)).strip() else _FRESH
