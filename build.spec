# Builds dist/bridgehead/ for this system: uv run pyinstaller --noconfirm build.spec
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH)
# Without this, collect_submodules finds nothing and says nothing.
sys.path.insert(0, str(ROOT))

data = [
    (str(file), str(file.parent.relative_to(ROOT)))
    for folder in ("assets", "scenarios")
    for file in sorted((ROOT / folder).rglob("*"))
    if file.is_file() and file.suffix not in (".py", ".pyc")
]

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=data,
    hiddenimports=collect_submodules("engine") + collect_submodules("scenarios"),
    # Scenarios ship as source, so that players can read and copy them.
    module_collection_mode={"scenarios": "py"},
    excludes=[
        "dask",
        "distributed",
        "hypothesis",
        "mypy",
        "pydantic.mypy",
        "pytest",
        "setuptools",
        "tkinter",
    ],
)
code = PYZ(analysis.pure)


def executable(name, console):
    return EXE(code, analysis.scripts, name=name, console=console, exclude_binaries=True)


if sys.platform == "win32":
    # A windowed program cannot print, so commands get an executable of their own.
    executables = [executable("bridgehead", False), executable("bridgehead-console", True)]
else:
    executables = [executable("bridgehead", True)]

COLLECT(*executables, analysis.binaries, analysis.datas, name="bridgehead")
