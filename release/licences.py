"""The licences of all that a build carries, gathered from what is installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from pathlib import Path

HERE = Path(__file__).parent
FONTS = HERE.parent / "assets" / "fonts"
_NOTICE = re.compile(r"licen[cs]e|copying|notice|^lgpl\.txt$", re.IGNORECASE)
_CITED = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")
_OURS = "bridgehead"


class NoLicence(Exception):
    pass


def write_licences(folder: Path, modules: Iterable[str], binaries: Iterable[Path]) -> None:
    """A folder for each library that `modules` or `binaries` come from, and an index."""
    owners = packages_distributions()
    names = {name for module in modules for name in owners.get(module.split(".")[0], ())}
    notices = {
        f"{library.name} {library.version}": list(_notices_of(library))
        for library in map(distribution, sorted((names | {"pyinstaller"}) - {_OURS}))
    }
    notices[f"Python {sysconfig.get_python_version()}"] = list(_notices_of_python())
    notices["Fonts"] = sorted(FONTS.glob("*LICENSE*"))
    notices |= dict(_notices_of_the_system(binaries))
    for name, files in notices.items():
        if not files:
            raise NoLicence(f"{name} would be in the build, and no licence was found for it.")
        (folder / name).mkdir(parents=True)
        for file in files:
            taken = (folder / name / file.name).exists()
            shutil.copyfile(file, folder / name / f"{f'{file.parent.name}-' * taken}{file.name}")
    lines = ["Bridgehead carries these. Each folder holds its licences.", ""]
    lines += sorted(notices, key=str.casefold)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _notices_of(library: Distribution) -> Iterator[Path]:
    for file in library.files or ():
        if _NOTICE.search(file.name) and file.suffix not in (".py", ".pyc"):
            yield Path(str(file.locate()))
    if library.name == "pygame-ce":
        yield HERE / "pygame-ce-notices.txt"


def _notices_of_python() -> Iterator[Path]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return (place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").is_file())


def _notices_of_the_system(binaries: Iterable[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Python borrows a few libraries from Linux. Only Debian's family can say whose they are."""
    if shutil.which("dpkg") is None:
        return
    for binary in binaries:
        if binary.is_relative_to(sys.prefix) or binary.is_relative_to(sys.base_prefix):
            continue
        pattern = f"*/{binary.parent.name}/{binary.name}"
        found = subprocess.run(["dpkg", "--search", pattern], capture_output=True, text=True)
        package = found.stdout.partition(":")[0]
        if (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            cited = map(Path, sorted(set(_CITED.findall(notice.read_text("utf-8")))))
            yield package, [notice, *filter(Path.is_file, cited)]
