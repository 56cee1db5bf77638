"""Writing an army file as a person would: short, with nothing that goes without saying."""

import re
import tomllib
import unicodedata
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from engine.armies.troops import spell_profile
from engine.storage.armies import AnyArmyFile, armies_folder, named_army_files
from engine.storage.army_comments import with_comments_of
from engine.storage.files import decode, is_file, read_bytes
from engine.storage.writing import holding, keep_beside, write_atomically

LONGEST_STEM = 60
LONGEST_LINE = 100
DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Names that Windows keeps for itself."""


def army_text(file: AnyArmyFile) -> str:
    data: dict[str, Any] = {"format": 1, "rules": file.rules}
    data |= file.model_dump(exclude_defaults=True)
    sections = [(key, unit) for key in ("unit", "pool") for unit in data.pop(key, ())]
    troops = data.pop("troops", {})
    blocks = [
        _lines(data),
        *(f"[[{key}]]\n{_lines(unit)}" for key, unit in sections),
        *(f"[troops.{_key(name)}]\n{_lines(troop)}" for name, troop in troops.items()),
    ]
    return "\n".join(blocks)


def write_army_file(file: AnyArmyFile, path: Path | None = None) -> Path:
    """With no path, as a new file among the user's armies. An old file becomes NAME.toml.bak."""
    return _write(army_text(file), path or new_army_path(file.name))


def rewrite_army_file(file: AnyArmyFile, path: Path) -> Path:
    """Over an earlier state of the same army, whose comments it keeps."""
    old = decode(read_bytes(path)) if is_file(path) else ""
    return _write(with_comments_of(old, army_text(file)), path)


class KeptArmy:
    """The file of an army that is being edited. With no path, the first save makes a new one."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._seen = read_bytes(path) if path is not None and is_file(path) else b""

    def save(self, file: AnyArmyFile) -> tuple[Path, Path | None]:
        """Returns its path, and that of any version that another program had put there."""
        other = None
        with holding((self.path or new_army_path(file.name)).parent):
            path = self.path or new_army_path(file.name)
            if is_file(path) and _differ(found := read_bytes(path), self._seen):
                other = keep_beside(path, found)
            self.path = rewrite_army_file(file, path) if self.path else write_army_file(file, path)
            self._seen = read_bytes(path)
        return path, other


def _differ(one: bytes, other: bytes) -> bool:
    """In more than their comments, which a save carries over."""
    try:
        return one != other and tomllib.loads(decode(one)) != tomllib.loads(decode(other))
    except (ValueError, RecursionError):
        return True


def _write(text: str, path: Path) -> Path:
    content = text.encode("utf-8", "replace")
    if is_file(path) and (old := read_bytes(path)) != content:
        write_atomically(path.with_name(f"{path.name}.bak"), old)
    write_atomically(path, content)
    return path


def file_stem(name: str) -> str:
    """Safe on any system, and easy to type after --army."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", "".join(letters)).casefold())
    stem = unicodedata.normalize("NFC", "-".join(words))[:LONGEST_STEM].rstrip("-")
    return f"{stem}-army" if DEVICES.fullmatch(stem) else stem or "army"


def new_army_path(name: str) -> Path:
    """One that no shipped army and none of the user's has."""
    stem, taken = file_stem(name), {known.casefold() for known in named_army_files()}
    stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return armies_folder() / f"{next(each for each in stems if each not in taken)}.toml"


def inline_text(value: BaseModel | str) -> str:
    """A name, a troop or a weapon on one line, as an army file would have it."""
    return _value(value if isinstance(value, str) else value.model_dump(exclude_defaults=True))


def _lines(table: dict[str, Any]) -> str:
    return "".join(f"{_line(key, value)}\n" for key, value in table.items())


def _line(key: str, value: object) -> str:
    line = _pair(key, value)
    if len(line) <= LONGEST_LINE or not isinstance(value, tuple):
        return line
    return "\n".join((f"{_key(key)} = [", *(f"    {_value(item)}," for item in value), "]"))


def _pair(key: str, value: object) -> str:
    if key == "profile" and isinstance(value, tuple):
        value = spell_profile(value)
    return f"{_key(key)} = {_value(value)}"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: Any) -> str:
    match value:
        case dict(table):
            return f"{{ {', '.join(_pair(key, each) for key, each in table.items())} }}"
        case tuple(items):
            return f"[{', '.join(map(_value, items))}]"
        case float(number) if number.is_integer():
            return str(int(number))
        case str(text):
            # tomlkit spells this one control character in a way that tomllib does not read.
            return tomlkit.string(str(text).replace("\x1b", "")).as_string()
    return str(tomlkit.item(value).as_string())
