"""The executable's icon, and the version that Windows shows for it."""

import re
from pathlib import Path

import pygame

from engine import __version__
from engine.ui.icon import icon

LARGEST_ICON = 1024


def write_icon(folder: Path) -> Path:
    """PyInstaller turns it into each system's own kind of icon, with Pillow."""
    folder.mkdir(parents=True, exist_ok=True)
    pygame.image.save(icon(LARGEST_ICON), path := folder / "icon.png")
    return path


def windows_version(file_name: str) -> object:
    # This module can be imported only on Windows.
    from PyInstaller.utils.win32 import versioninfo  # type: ignore[import-untyped]

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    words = {
        "ProductName": "Bridgehead",
        "FileDescription": "Bridgehead",
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": file_name,
    }
    english = versioninfo.StringTable(
        "040904B0", [versioninfo.StringStruct(*pair) for pair in words.items()]
    )
    return versioninfo.VSVersionInfo(
        ffi=versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            versioninfo.StringFileInfo([english]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x0409, 1200])]),
        ],
    )
