"""Which line of a script a fault comes from, and what was probably meant there."""

import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from types import FrameType, FunctionType

from engine.core.watchdog import SCRIPT_PACKAGES, Misstep, Stuck, is_script
from engine.errors import BadInput, UnknownName
from engine.storage.files import decode, read_bytes
from engine.storage.problems import Flaw, did_you_mean

PUBLIC = ("engine.api", *(f"engine.api.{n}" for n in ("regiments", "skirmish", "squads", "magic")))
LONGEST_CAUSE = 400


def blame(fault: BaseException) -> Flaw | None:
    """None if no script had a part in it."""
    for cause in reversed(list(_causes(fault))):
        if (place := _place(cause)) is not None:
            file, line, name = place
            return Flaw(Path(file), line, _cause(cause, name), _line_of(Path(file), line))
    return None


def _line_of(file: Path, number: int) -> str:
    try:
        return decode(read_bytes(file)).split("\n")[number - 1].strip()
    except (BadInput, IndexError):
        return ""


def explain(fault: BaseException) -> str:
    """One line, with a script's file and line if the fault is a script's."""
    return str(blame(fault) or _cause(list(_causes(fault))[-1], ""))


def is_misnamed(error: BadInput) -> bool:
    """Whether it is no refusal, but a script that asked for an option, role or zone in vain."""
    return any(isinstance(each, UnknownName) and _script_frames(each) for each in _causes(error))


def _causes(fault: BaseException | None) -> Iterator[BaseException]:
    while fault is not None:
        yield fault
        fault = fault.__cause__


def _script_frames(fault: BaseException) -> list[tuple[FrameType, int]]:
    return [(frame, line) for frame, line in walk_tb(fault.__traceback__) if is_script(frame)]


def _place(fault: BaseException) -> tuple[str, int, str] | None:
    """A file, a line, and the name of the function there."""
    if isinstance(fault, SyntaxError) and fault.filename and fault.filename.endswith(".py"):
        return fault.filename, fault.lineno or 1, ""
    hook = fault.hook if isinstance(fault, Misstep) else None
    if isinstance(hook, FunctionType) and hook.__module__.startswith(SCRIPT_PACKAGES):
        code = hook.__code__
        return code.co_filename, code.co_firstlineno, code.co_name
    for frame, line in reversed(_script_frames(fault)):
        return frame.f_code.co_filename, line or frame.f_code.co_firstlineno, frame.f_code.co_name
    return None


def _cause(fault: BaseException, function: str) -> str:
    if isinstance(fault, Stuck | Misstep):
        text = f"in {function}, {fault}" if function.isidentifier() else str(fault)
    elif isinstance(fault, BadInput):
        text = str(fault)
    else:
        said = fault.msg if isinstance(fault, SyntaxError) else str(fault)
        if isinstance(fault, ImportError):
            said = re.sub(r" \(.*\)$", "", said)
        text = ": ".join(filter(None, (type(fault).__name__, said)))
    text, hint = text[:LONGEST_CAUSE], _hint(fault)
    return f"{text.rstrip('.')}.{hint}" if hint and "Did you mean" not in text else text


def _hint(fault: BaseException) -> str:
    match fault:
        case UnknownName():
            return did_you_mean(fault.name, fault.valid)
        case AttributeError(name=str(name)):
            return did_you_mean(name, (each for each in dir(fault.obj) if each[0] != "_"))
        case NameError(name=str(name)):
            frames = [frame for frame, _ in _script_frames(fault)[-1:]]
            known = (each for frame in frames for each in (*frame.f_locals, *frame.f_globals))
            return _where_is(name) or did_you_mean(name, known)
        case ModuleNotFoundError(name=str(name)):
            is_packaged = getattr(sys, "frozen", False)
            lack = " A script can import only what is packaged with the game." * is_packaged
            return did_you_mean(name, PUBLIC) if name.startswith("engine") else lack
        case ImportError() if wanted := re.match(r"cannot import name '(\w+)'", str(fault)):
            own = dir(sys.modules.get(fault.name or ""))
            return _where_is(wanted[1]) or did_you_mean(wanted[1], own)
    return ""


def _where_is(name: str) -> str:
    homes = [home for home in PUBLIC if name in import_module(home).__all__]
    return f" Import it from {' or '.join(homes)}." if homes else ""
