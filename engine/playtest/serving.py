"""The life of a worker process. It imports the game only once it is deaf to Ctrl+C."""

import os
import shutil
import signal
import sys
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread

from engine.errors import BadInput

READY = "ready"
STANDARD_OUTPUT, STANDARD_ERROR = 1, 2


def serve(line: Connection, root: Path) -> None:
    """Takes a parcel and then tickets, and answers each with a game or a refusal."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, args=(root,), daemon=True).start()
    # What a script prints must not spoil the command's JSON.
    sys.stdout = sys.stderr
    with suppress(OSError):
        os.dup2(STANDARD_ERROR, STANDARD_OUTPUT)
    from engine.playtest.parcel import Parcel
    from engine.playtest.playing import Bench

    with suppress(EOFError, ConnectionError):
        bench = Bench(Parcel.model_validate_json(line.recv_bytes()), root)
        line.send(READY)
        while True:
            try:
                line.send(bench.play(line.recv()))
            except BadInput as refusal:
                line.send(BadInput(str(refusal)))


def _end_with_parent(root: Path) -> None:
    """One that was killed outright has had no chance to stop its workers, or clear its copies."""
    if (parent := parent_process()) is not None:
        parent.join()
        shutil.rmtree(root, ignore_errors=True)
        os._exit(1)
