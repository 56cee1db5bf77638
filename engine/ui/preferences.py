"""The settings that the window is using. A change takes effect whether or not it can be kept."""

from pathlib import Path

from engine.errors import BadInput
from engine.storage.settings import (
    DEFAULTS,
    Settings,
    Value,
    read_settings,
    set_aside,
    write_settings,
)
from engine.ui import theme


class Preferences:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, they start from the defaults and are not kept."""
        self.path = path
        self.now = DEFAULTS
        self.trouble = ""
        """Why they are not being kept."""
        self._has_told = False
        self._unkept: dict[str, Value] = {}
        try:
            self.now = DEFAULTS if path is None else read_settings(path)
        except BadInput as error:
            self.trouble = str(error)
        theme.use_palette(self.now.palette)

    def try_out(self, **changes: Value) -> None:
        """For the length of a drag. `keep` follows."""
        self.now = Settings.model_validate(self.now.model_dump() | changes)
        self._unkept |= changes
        theme.use_palette(self.now.palette)

    def change(self, **changes: Value) -> None:
        self.try_out(**changes)
        self.keep()

    def keep(self) -> None:
        if self.path is None:
            return
        try:
            write_settings(self.path, self._unkept)
        except BadInput as error:
            self.trouble = str(error)
        else:
            self.trouble, self._unkept = "", {}

    def restore_defaults(self) -> None:
        self.change(**DEFAULTS.model_dump())

    @property
    def is_unreadable(self) -> bool:
        try:
            if self.path is not None:
                read_settings(self.path)
        except BadInput:
            return True
        return False

    def start_afresh(self) -> Path | None:
        """Keep these settings in a new file. Returns where an unreadable one has been put."""
        old = set_aside(self.path) if self.path is not None and self.is_unreadable else None
        self.change(**({} if old is None else self.now.model_dump()))
        return old

    def take_news(self) -> str:
        """The trouble, but only the first time."""
        news = "" if self._has_told else self.trouble
        self._has_told |= bool(news)
        return news
