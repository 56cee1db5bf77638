"""Stops a script that would never end, and says where it was.

Tracing every line would slow all games. Instead one thread looks in now and then, and has Python
raise an error in a thread that has spent too long in one piece of work.
"""

import ctypes
import time
from threading import Lock, Thread, get_ident

PATIENCE = 10.0
"""Seconds of computing for one piece of work. A busy or sleeping machine does not use them up."""
LOOKS = 20
IDLE_SHARE = 0.15
"""Time spent waiting counts for this much, so that a loop that sleeps is stopped too."""

_spent: dict[int, float] = {}
"""For each thread that is at work, the seconds that its present piece has taken."""
_lock = Lock()
_watcher: Thread | None = None


class Stuck(Exception):
    """It is raised where the script has got to, so its traceback names the line."""

    def __str__(self) -> str:
        return f"this was still running after {PATIENCE:g} seconds, and may loop for ever"


class _Interruption(BaseException):
    """Not an `Exception`, which a script's own loop might catch."""


class Watched:
    """`with Watched():` raises `Stuck` if the block takes too long. An inner one starts afresh."""

    __slots__ = ("_is_outermost", "_thread")

    def __enter__(self) -> None:
        if _watcher is None:
            _start_watching()
        self._thread = get_ident()
        self._is_outermost = self._thread not in _spent
        _spent[self._thread] = 0

    def __exit__(self, _kind: object, fault: BaseException | None, _trace: object) -> None:
        with _lock:
            if self._is_outermost:
                del _spent[self._thread]
            else:
                _spent[self._thread] = 0
        if isinstance(fault, _Interruption):
            raise Stuck().with_traceback(fault.__traceback__) from None


def _start_watching() -> None:
    global _watcher
    _watcher = Thread(target=_watch, name="watchdog", daemon=True)
    _watcher.start()


def _watch() -> None:
    while True:
        began, pause = time.process_time(), PATIENCE / LOOKS
        time.sleep(pause)
        seconds = max(min(time.process_time() - began, pause), pause * IDLE_SHARE)
        with _lock:
            for thread in list(_spent):
                _spent[thread] += seconds
                if _spent[thread] > PATIENCE:
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(_Interruption))
