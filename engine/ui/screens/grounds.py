"""Pictures of bare tables. One takes about a second to paint, so they are kept beside the saves."""

from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pygame

from engine import __version__
from engine.errors import BadInput
from engine.storage.files import read_bytes
from engine.storage.writing import write_atomically
from engine.table.terrain import Table
from engine.ui.board.camera import Camera
from engine.ui.board.landscape import Landscape

SIZE = (900, 600)
FOLDER = ".pictures"
MOST_KEPT = 100


def camera_for(table: Table) -> Camera:
    return Camera(table, pygame.Rect((0, 0), SIZE))


def ground_of(table: Table, folder: Path) -> pygame.Surface:
    """A picture that is missing or damaged is painted again. It need not be possible to keep it."""
    name = sha256(f"{__version__} {table.model_dump_json()}".encode()).hexdigest()[:16]
    file, ground = folder / f"{name}.jpg", pygame.Surface(SIZE, depth=32)
    with suppress(BadInput, pygame.error):
        if (kept := pygame.image.load(BytesIO(read_bytes(file)), "jpg")).size == SIZE:
            ground.blit(kept)
            return ground
    Landscape(table).draw(ground, camera_for(table), at_rest=True)
    pygame.image.save(ground, content := BytesIO(), "jpg")
    with suppress(BadInput, OSError):
        write_atomically(file, content.getvalue())
        for old in sorted(folder.glob("*.jpg"), key=lambda f: f.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
    return ground
