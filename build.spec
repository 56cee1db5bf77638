# Builds dist/bridgehead/ for this system: uv run pyinstaller build.spec
import shutil
import sys
from pathlib import Path

from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH)
# Without this, collect_submodules finds nothing and says nothing.
sys.path.insert(0, str(ROOT))

from engine import __version__
from release.branding import windows_version, write_icon
from release.licences import write_licences

# dist/ holds only builds, so a second one need not ask before it replaces the first.
CONF["noconfirm"] = True

# A user's script can import only what the build carries.
FOR_SCRIPTS = """
    abc bisect collections copy csv dataclasses decimal enum fractions functools heapq itertools
    json math operator random re statistics string textwrap tomllib types typing
""".split()
LEFT_OUT = """
    dask distributed hypothesis mypy PIL psutil pydantic.mypy pytest readline setuptools tkinter
    yaml
""".split()

# Scripts ship as source, so that players can read and copy them.
data = [
    (str(file), str(file.parent.relative_to(ROOT)))
    for folder in ("assets", "scenarios")
    for file in sorted((ROOT / folder).rglob("*"))
    if file.is_file() and file.suffix != ".pyc"
]
analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=collect_submodules("engine") + collect_submodules("scenarios") + FOR_SCRIPTS,
    module_collection_mode={"scenarios": "py"},
    excludes=LEFT_OUT,
)
# Those records name the folder that it was built in, and we draw with our own fonts.
analysis.datas = [
    entry for entry in analysis.datas if not entry[0].startswith("bridgehead-")
    and not entry[0].endswith("freesansbold.ttf")
]
code = PYZ(analysis.pure)
icon = str(write_icon(Path(workpath)))


def executable(name, console):
    looks = {} if sys.platform == "linux" else {"icon": icon}
    if sys.platform == "win32":
        looks["version"] = windows_version(f"{name}.exe")
    return EXE(code, analysis.scripts, name=name, console=console, exclude_binaries=True, **looks)


def add_papers(folder):
    modules = [Path(name).parts[0] for name, *_ in (*analysis.pure, *analysis.binaries)]
    write_licences(folder / "licences", modules, [Path(file) for _, file, _ in analysis.binaries])
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copy(ROOT / "README.md", folder)
    shutil.copy(ROOT / "release" / "README.txt", folder / "Start here.txt")
    shutil.copy(icon, folder)


if sys.platform == "win32":
    # A windowed program cannot print, so commands get an executable of their own.
    executables = [executable("Bridgehead", False), executable("bridgehead-cli", True)]
else:
    executables = [executable("bridgehead", sys.platform != "darwin")]

collected = COLLECT(*executables, analysis.binaries, analysis.datas, name="bridgehead")
folder = Path(collected.name)

if sys.platform == "darwin":
    # The bundle holds its own copy of everything, so the folder keeps only that.
    bundle = BUNDLE(
        collected,
        name="Bridgehead.app",
        icon=icon,
        version=__version__,
        info_plist={"NSHighResolutionCapable": True},
    )
    shutil.rmtree(folder)
    folder.mkdir()
    shutil.move(bundle.name, folder)
    (folder / "bridgehead").symlink_to("Bridgehead.app/Contents/MacOS/bridgehead")

add_papers(folder)
