"""A scenario's files as a zip, and back. Nothing here touches the disk."""

import re
import stat
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from engine.errors import BadInput
from engine.storage.consent import CACHE
from engine.storage.scenarios import SCENARIO_FILE

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_FILES = 500
LONGEST_NAME = 50
LONGEST_PATH = 150
SHARED = (
    *(".py", ".toml", ".json", ".csv", ".tsv", ".ros", ".rosz"),
    *(".txt", ".md", ".pdf", ".png", ".jpg", ".jpeg", ""),
)
"""No other kind of file travels, so that a folder is safe to open and all its code can be read."""

_LITTER = ("__MACOSX", CACHE, "Thumbs.db", "desktop.ini")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_UNFIT = re.compile(r'[<>:"|?*\\\x00-\x1f]|[. ]$')
_IS_LOCKED, _IS_UTF8 = 0x1, 0x800
_UNIX = 3
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class Contents(NamedTuple):
    name: str
    """Of the folder that holds them, if the zip has one."""
    files: Mapping[PurePosixPath, bytes]
    left_out: tuple[str, ...] = ()


def is_litter(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part in _LITTER for part in path.parts)


def is_device(name: str) -> bool:
    return _DEVICE.fullmatch(name) is not None


def folder_name(wanted: str) -> str:
    """The name under which a scenario's folder is installed."""
    name = re.sub(r"[^\w-]+", "_", wanted)[:LONGEST_NAME].strip("_-") or "scenario"
    return f"{name}_scenario" if is_device(name) else name


def check_files(sizes: Collection[tuple[PurePosixPath, int]]) -> None:
    """That they are within the limits, and would be the same files on every system."""
    if len(sizes) > MOST_FILES:
        raise BadInput(f"it has {len(sizes):,} files, and the most is {MOST_FILES}")
    if sum(size for _, size in sizes) > MOST_BYTES:
        raise BadInput(f"its files come to more than {MOST_MEGABYTES} MB")
    taken: dict[str, PurePosixPath] = {}
    for folder in (parent for path, _ in sizes for parent in path.parents):
        if (other := taken.setdefault(_folded(folder), folder)) != folder:
            raise BadInput(f"'{folder}' and '{other}' would be one folder on some systems")
    for path, _ in sizes:
        if len(str(path)) > LONGEST_PATH:
            raise BadInput(f"the name '{str(path)[:40]}…' is over {LONGEST_PATH} characters long")
        if any(_UNFIT.search(part) or is_device(part) for part in path.parts):
            raise BadInput(f"{str(path)!r} is not a name that every system can give a file")
        if _folded(path) in taken:
            raise BadInput(f"'{path}' and '{taken[_folded(path)]}' would overwrite each other")
        taken[_folded(path)] = path


def zipped(contents: Contents) -> bytes:
    """The same files always give the same bytes: no dates, no owners and no compressor."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path in sorted(contents.files, key=str):
            entry = ZipInfo(f"{contents.name}/{path}")
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, contents.files[path])
    return packed.getvalue()


def unzipped(raw: bytes) -> Contents:
    """Raises BadInput with the cause alone, for the caller to name the file."""
    try:
        with ZipFile(BytesIO(raw)) as archive:
            return _read(archive)
    except _DAMAGE:
        raise BadInput("it is not a zip file, or it is damaged") from None


def _read(archive: ZipFile) -> Contents:
    named = [(_path_of(entry), entry) for entry in archive.infolist()]
    files = [(p, e) for p, e in named if not (is_litter(p) or e.filename.endswith(("/", "\\")))]
    root = _root_of(path for path, _ in files)
    wanted, left_out = [], []
    for path, entry in files:
        if root in path.parents and path.suffix.lower() in SHARED:
            wanted.append((path.relative_to(root), entry))
        else:
            left_out.append(str(path))
    check_files([(path, entry.file_size) for path, entry in wanted])
    contents = {path: _content(archive, entry) for path, entry in wanted}
    return Contents(root.name, contents, tuple(left_out))


def _path_of(entry: ZipInfo) -> PurePosixPath:
    name = entry.orig_filename
    if not entry.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):  # Finder writes UTF-8, and does not say so.
            name = name.encode("cp437").decode("utf-8")
    path = PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", str(path)):
        raise BadInput(f"{name!r} would land outside the scenario's folder")
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        raise BadInput(f"{name!r} is a link or a device, not a plain file")
    return path


def _root_of(paths: Iterable[PurePosixPath]) -> PurePosixPath:
    found = dict.fromkeys(path.parent for path in paths if path.name == SCENARIO_FILE)
    roots = [root for root in found if not any(parent in found for parent in root.parents)]
    if not roots:
        raise BadInput(f"it has no {SCENARIO_FILE}, so it is not a scenario")
    if len(roots) > 1:
        raise BadInput(f"it holds {len(roots)} scenarios. Give each a zip of its own")
    return roots[0]


def _content(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & _IS_LOCKED:
        raise BadInput("it is locked with a password")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadInput("it is compressed in an unusual way. Unpack it, and install the folder")
    with archive.open(entry) as file:
        # Never more than it declared, which is what the limit was checked against.
        return file.read(entry.file_size + 1)


def _folded(path: PurePosixPath) -> str:
    return str(path).upper().casefold()
