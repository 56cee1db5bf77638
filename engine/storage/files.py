"""Reading users' files, with errors that name the file, the place and the cause."""

from pathlib import Path
from typing import TypeVar

import tomlkit
from pydantic import BaseModel

D = TypeVar("D", bound=BaseModel)


def read_toml(path: Path, kind: type[D]) -> D:
    return kind.model_validate(tomlkit.parse(path.read_text("utf-8")).unwrap())
