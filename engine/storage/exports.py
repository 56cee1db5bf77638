"""The user's folder of things to print or pass on."""

from itertools import count
from pathlib import Path

from engine.storage.army_writing import file_stem
from engine.storage.files import is_file, read_bytes
from engine.storage.home import home
from engine.storage.writing import write_atomically


def export_text(name: str, suffix: str, text: str) -> Path:
    """Never over a different file."""
    content, stem = text.encode(errors="replace"), file_stem(name)
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    paths = (home() / "exports" / f"{name}{suffix}" for name in names)
    path = next(path for path in paths if not is_file(path) or read_bytes(path) == content)
    write_atomically(path, content)
    return path
