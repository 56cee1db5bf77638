"""Reading users' files, with errors that name the file, the place and the cause."""

import codecs
import os
import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from engine.errors import BadInput
from engine.storage.formats import FORMAT, NewerFormat, up_to_date
from engine.storage.problems import Flaw, Keys, holds, sentences

D = TypeVar("D", bound=BaseModel)
MOST_LINES_SEARCHED = 1000
MEGABYTE = 2**20
LARGEST_FILE = 100 * MEGABYTE
LARGEST_TOML = 2 * MEGABYTE
DEEPEST_NESTING = 100
TOO_DEEP = f"is nested more than {DEEPEST_NESTING} levels deep, which is the limit"
_NESTS = (dict, list)


class BadFile(BadInput):
    """Its message tells of the first flaw."""

    def __init__(self, flaws: Sequence[Flaw]) -> None:
        super().__init__(flaws)
        self.flaws = flaws

    def __str__(self) -> str:
        return str(self.flaws[0])


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, False too for a name that is too long or a folder that is shut."""
    try:
        return path.is_file()
    except OSError:
        return False


def read_bytes(path: Path, most: int = -1) -> bytes:
    """The first `most` bytes, or else the whole of any file that is within the limit."""
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            if most >= 0:
                return file.read(most)
            # A device or a pipe tells no size, and may never end.
            size = os.fstat(file.fileno()).st_size
            raw = b"" if size > LARGEST_FILE else file.read(-1 if size else LARGEST_FILE + 1)
            if max(size, len(raw)) > LARGEST_FILE:
                raise BadInput(f"{path} {too_big(LARGEST_FILE)}.")
            return raw
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error


def too_big(most: int) -> str:
    return f"is more than {most // MEGABYTE} MB, which is the limit"


def is_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(DEEPEST_NESTING):
        nodes = (n.values() if isinstance(n, dict) else n for n in level if isinstance(n, _NESTS))
        if not (level := [inner for node in nodes for inner in node if type(inner) in _NESTS]):
            return False
    return True


def decode(raw: bytes) -> str:
    """Text as any common editor saves it: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", "replace")
    elif raw[:2].count(0) == 1:
        text = raw.decode("utf-16-le" if raw[0] else "utf-16-be", "replace")
    else:
        try:
            text = raw.decode("utf-8")
        except UnicodeDecodeError:
            text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))


def read_toml(path: Path, kind: type[D], values: Mapping[str, object] | None = None) -> D:
    """Any string "$name" in the file stands for that one of the `values`."""
    return parse_toml(decode(read_bytes(path)), path, kind, values)


def parse_toml(
    text: str, path: Path | str, kind: type[D], values: Mapping[str, object] | None = None
) -> D:
    if len(text) > LARGEST_TOML:
        raise BadFile([Flaw(path, None, f"it {too_big(LARGEST_TOML)}.")])
    # Composed, so that a name matches itself however its accents were typed.
    text = unicodedata.normalize("NFC", text)
    try:
        document = up_to_date(tomllib.loads(text))
    except NewerFormat as newer:
        raise BadFile([Flaw(path, line_of(("format",), text), f"it {newer}.")]) from None
    except ValueError as error:
        raise BadFile([_syntax_flaw(path, text, str(error))]) from None
    except RecursionError:
        raise BadFile([Flaw(path, None, f"it {TOO_DEEP}.")]) from None
    if is_too_deep(document):
        raise BadFile([Flaw(path, None, f"it {TOO_DEEP}.")])
    if "format" not in kind.model_fields and document.get("format") == FORMAT:
        del document["format"]  # A table may leave it to its scenario's file, or give it too.
    try:
        return kind.model_validate(filled_in(document, values) if values else document)
    except ValidationError as error:
        found = sentences(error, document, kind)
        raise BadFile([Flaw(path, line_of(keys, text), said) for keys, said in found]) from None


def filled_in(node: object, values: Mapping[str, object]) -> object:
    if isinstance(node, dict):
        return {key: filled_in(value, values) for key, value in node.items()}
    if isinstance(node, list):
        return [filled_in(item, values) for item in node]
    return values.get(node[1:], node) if isinstance(node, str) and node.startswith("$") else node


def _syntax_flaw(path: Path | str, text: str, complaint: str) -> Flaw:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"\(at line (\d+)", complaint)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause = complaint.partition(" (at ")[0]
    if re.search("[\u201c\u201d]", lines[number - 1]):
        cause += '. Use straight quotes ("), not curly ones'
    elif "\u00a0" in lines[number - 1]:
        cause += ". Use plain spaces, not non-breaking ones"
    return Flaw(path, number, f"this is not valid TOML. {cause}.")


def line_of(keys: Keys, text: str) -> int | None:
    """The parser keeps no positions, so find the shortest start of the file that has the keys."""
    lines = text.split("\n")[:MOST_LINES_SEARCHED] if keys else []
    for count in range(1, len(lines) + 1):
        for ending in ("\n", "\n]"):
            with suppress(tomllib.TOMLDecodeError):
                if holds(tomllib.loads("\n".join(lines[:count]) + ending), keys):
                    return count
    return None
