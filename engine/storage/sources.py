"""Importing a user's scripts from their text alone.

Python would rather run a cached copy from `__pycache__`, which need not match the text that the
user has read, and which can hide a quick edit.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

from engine.core.watchdog import AUTHORS_PACKAGE
from engine.storage.files import decode


class TextLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile(decode(self.get_data(self.path)), self.path, "exec", dont_inherit=True)


class _TextFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if path is None or not name.startswith(AUTHORS_PACKAGE):
            return None
        for place in path:
            if spec := FileFinder(place, (TextLoader, [".py"])).find_spec(name):
                return spec
        raise ModuleNotFoundError(f"there is no script {name.rpartition('.')[2]}.py", name=name)


sys.meta_path.insert(0, _TextFinder())
