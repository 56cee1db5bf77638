"""Tries the packaged application, or a wheel, as someone who has only that would.

python -m release.check build    # after: pyinstaller build.spec
python -m release.check wheel
python -m release.check git      # installs the last commit
"""

import json
import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine import __version__
from engine.storage.scenarios import ScenarioFolder, read_folder
from engine.storage.shipped import shipped_folders

ROOT = Path(__file__).resolve().parent.parent
IS_WINDOWS = sys.platform == "win32"
MOST_BYTES = 150_000_000
PATIENCE = 900
NOBODY = 65534
_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@dataclass(frozen=True)
class Stranger:
    """Has no Python on the path, no display and no sound card."""

    program: Path
    home: Path
    user: int | None = None

    def run(self, *arguments: str) -> str:
        print("  bridgehead", *arguments, flush=True)
        environment = {
            "PATH": "",
            "BRIDGEHEAD_HOME": str(self.home),
            "SDL_VIDEODRIVER": "absent",
            "SDL_AUDIODRIVER": "absent",
            **dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "TMPDIR"), str(self.home)),
            **{name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ},
        }
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.home,
            env=environment,
            user=self.user,
            capture_output=True,
            timeout=PATIENCE,
        )
        expect(done.returncode == 0, done.stderr.decode(errors="replace"))
        return done.stdout.decode(errors="replace")

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.run(*arguments, "--json"))


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"The check failed: {otherwise}")


def shipped_scenarios() -> list[ScenarioFolder]:
    return [read_folder(path) for path in shipped_folders()]


def play_a_little(stranger: Stranger) -> None:
    expect(__version__ in stranger.run("--version"), "the version is not given")
    shipped = sum(folder.is_listed for folder in shipped_scenarios())
    expect(len(stranger.ask("scenarios")) == shipped, "a scenario is missing")
    stranger.run("new", "scenarios/night_raid")
    expect(len(listed := stranger.ask("scenarios")) == shipped + 1, "ours is not listed")
    stranger.run("check", "scenarios/night_raid")
    save = f"saves/{listed[0]['id']}.json"
    stranger.run("simulate", listed[0]["id"], "--seed", "1", "--stop-after", "40", "--save", save)
    expect(stranger.ask("simulate", save)["finished"], "a saved game does not play on")
    stranger.run("report", save, "--out", "report.html")
    stranger.run("screenshot", save, "--out", "table.png")
    expect((stranger.home / "table.png").stat().st_size > 100_000, "the table is blank")


def play_everything(stranger: Stranger) -> None:
    play_a_little(stranger)
    for name in (folder.scenario.id for folder in shipped_scenarios()):
        expect(stranger.ask("simulate", name, "--seed", "1")["finished"], f"{name} has no verdict")
    for kind in ("territory", "map"):
        season = stranger.ask("campaign", "simulate", kind, "--seed", "1", "--save", f"{kind}.json")
        expect(season["finished"] and season["battles"], f"the {kind} campaign was not fought")
    batch = stranger.ask("playtest", "scenarios/night_raid", "--games", "4", "--workers", "2")
    expect([(run["games"], run["errors"]) for run in batch["runs"]] == [(4, 0)], str(batch))


def check_build(place: Path, home: Path) -> None:
    folder = place / "Jeux de société" / "Bridgehead à moi"
    shutil.copytree(ROOT / "dist" / "bridgehead", folder, symlinks=True)
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"The build is {size / 1e6:.0f} MB unpacked.")
    expect(size <= MOST_BYTES, "it is too big")
    for needed in ("licences/README.txt", "icon.png", *["Bridgehead.exe"] * IS_WINDOWS):
        expect((folder / needed).is_file(), f"{needed} is missing")
    expect(any(folder.glob("licences/cffi *")), "a compiled library has no licence")
    # Nothing is read-only to root.
    user = NOBODY if sys.platform != "win32" and os.geteuid() == 0 else None
    program = folder / ("bridgehead-cli.exe" if IS_WINDOWS else "bridgehead")
    with read_only(folder):
        play_everything(Stranger(program, home, user))


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    paths = [folder, *folder.rglob("*")]
    for path in paths:
        path.chmod(path.stat().st_mode & ~_WRITE)
    try:
        yield
        expect({folder, *folder.rglob("*")} == set(paths), "it wrote to its own folder")
    finally:
        for path in paths:
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def check_wheel(place: Path, home: Path) -> None:
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", place, ROOT], check=True)
    play_a_little(Stranger(install(str(next(place.glob("*.whl"))), place), home))


def check_git(place: Path, home: Path) -> None:
    play_a_little(Stranger(install(f"git+{ROOT.as_uri()}", place), home))


def install(requirement: str, place: Path) -> Path:
    venv = place / "venv"
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", venv, requirement], check=True)
    return venv / ("Scripts/bridgehead.exe" if IS_WINDOWS else "bin/bridgehead")


CHECKS = {"build": check_build, "wheel": check_wheel, "git": check_git}


def main(names: list[str]) -> None:
    if not names or not set(names) <= set(CHECKS):
        sys.exit(__doc__)
    for name in names:
        with TemporaryDirectory() as scratch:
            place = Path(scratch).resolve()
            place.chmod(0o755)
            (home := place / "Mes données").mkdir()
            home.chmod(0o777)
            CHECKS[name](place, home)
        print(f"The {name} check passed.")


if __name__ == "__main__":
    main(sys.argv[1:])
