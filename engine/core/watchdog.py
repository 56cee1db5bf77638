"""Stops a script that would never end, and says where it was.

Tracing every line would slow all games. Instead one thread looks in now and then, and has Python
raise an error in a thread that has spent too long in one piece of work. A loop that keeps handing
work to the engine is never long in one piece, so it is counted instead.
"""

import ctypes
import os
import sys
import time
from collections.abc import Callable
from threading import Lock, Thread, get_ident
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType

PATIENCE = 10.0
"""Seconds of computing for one piece of work. A busy or sleeping machine does not use them up."""
LOOKS = 40
"""In that time. Code that has been stopped before is given only two."""
IDLE_SHARE = 0.15
"""Time spent waiting counts for this much, so that a loop that sleeps is stopped too."""
MOST_ANSWERS = 3_000
"""To the questions of one step."""
MOST_IN_A_PHASE = 10_000
"""Decisions."""
MOST_AT_ONCE = 50_000
"""Steps that one step queues, lines logged between two decisions, or pieces of one advice."""
AUTHORS_PACKAGE = "bridgehead_scenario_"
"""Begins the package of any script that did not ship with the game, or that has been reloaded."""
SCRIPT_PACKAGES = ("scenarios.", AUTHORS_PACKAGE)

_spent: dict[int, float] = {}
"""For each thread that is at work, the seconds that its present piece has taken."""
_stopped: dict[int, CodeType] = {}
"""By identity. The window asks some code again at each frame, and cannot wait for it each time."""
_lock = Lock()
_watcher: Thread | None = None


class Stuck(Exception):
    """It is raised where the script has got to, so its traceback names the line."""

    def __str__(self) -> str:
        return f"this was still running after {PATIENCE:g} seconds, and may loop for ever"


class Endless(Stuck):
    """The same, for a loop that has done one thing too many times."""

    def __str__(self) -> str:
        done, times = self.args
        return f"this has {done} {times:,} times, and may loop for ever"


class Misstep(RuntimeError):
    """A hook's fault that shows only once it has returned, so that no traceback names it."""

    def __init__(self, complaint: str, hook: Callable[..., object] | None) -> None:
        super().__init__(complaint)
        self.hook = hook


def is_script(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(SCRIPT_PACKAGES)


def is_authors(fault: BaseException) -> bool:
    """Whether a script that its author can mend had a part in it, so that it must be shown."""
    modules = [frame.f_globals.get("__name__") for frame, _ in walk_tb(fault.__traceback__)]
    modules.append(getattr(fault.hook, "__module__", "") if isinstance(fault, Misstep) else "")
    return any(str(module).startswith(AUTHORS_PACKAGE) for module in modules)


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
        if fault is None:
            return
        if isinstance(fault, _Interruption):
            frames = (frame for frame, _ in walk_tb(fault.__traceback__) if is_script(frame))
            _stopped.update((id(frame.f_code), frame.f_code) for frame in frames)
            raise Stuck().with_traceback(fault.__traceback__) from None
        if isinstance(fault, SystemExit):
            error = RuntimeError("a script may not exit the program")
            raise error.with_traceback(fault.__traceback__) from None


def _start_watching() -> None:
    global _watcher
    _watcher = Thread(target=_watch, name="watchdog", daemon=True)
    _watcher.start()


def _start_afresh() -> None:
    """A forked process has none of its parent's other threads."""
    global _lock, _watcher
    _lock, _watcher = Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)


def _watch() -> None:
    while True:
        began, pause = time.process_time(), PATIENCE / LOOKS
        time.sleep(pause)
        seconds = max(min(time.process_time() - began, pause), pause * IDLE_SHARE)
        with _lock:
            for thread in list(_spent):
                _spent[thread] += seconds
                spent = _spent[thread]
                if spent > PATIENCE or (spent > 1.5 * pause and _is_stuck_again(thread)):
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread), ctypes.py_object(_Interruption))


def _is_stuck_again(thread: int) -> bool:
    frame = sys._current_frames().get(thread) if _stopped else None
    return frame is not None and any(id(f.f_code) in _stopped for f, _ in walk_stack(frame))
