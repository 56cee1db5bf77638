"""One state of a scenario's two data files: their text, and what it means."""

import codecs
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.core.options import OptionValue
from engine.core.scenario import Scenario
from engine.core.terms import check_names
from engine.rules.rule_sets import RULE_SETS
from engine.storage.files import decode, parse_toml, read_bytes
from engine.storage.scenario_draft.rewriting import Document, rewritten
from engine.storage.scenarios import SCENARIO_FILE
from engine.table.terrain import Table

TABLE_FILE = "table.toml"
FILES = (SCENARIO_FILE, TABLE_FILE)


@dataclass
class Documents:
    """Copies of both files' values, to be changed."""

    scenario: Document
    table: Document


@dataclass(frozen=True)
class Version:
    scenario_text: str
    table_text: str

    @property
    def texts(self) -> dict[str, str]:
        return {SCENARIO_FILE: self.scenario_text, TABLE_FILE: self.table_text}

    @cached_property
    def scenario(self) -> Scenario:
        return parse_toml(self.scenario_text, SCENARIO_FILE, Scenario)

    @cached_property
    def options(self) -> dict[str, OptionValue]:
        """The defaults, at which the table is shown."""
        return self.scenario.with_size_options().read_options({})

    @cached_property
    def table(self) -> Table:
        return parse_toml(self.table_text, TABLE_FILE, Table, self.options)

    @cached_property
    def written_table(self) -> Document:
        """To be read, not changed."""
        return tomllib.loads(self.table_text)

    def checked(self) -> "Version":
        """Raises `BadInput` unless both files can be read."""
        check_names(f"{SCENARIO_FILE}: rules", "rule set", [self.scenario.rules], RULE_SETS)
        _ = self.table
        return self

    def documents(self) -> Documents:
        return Documents(tomllib.loads(self.scenario_text), tomllib.loads(self.table_text))

    def holding(self, wanted: Documents) -> "Version":
        scenario = rewritten(self.scenario_text, wanted.scenario)
        return Version(scenario, rewritten(self.table_text, wanted.table))


def read_version(folder: Path) -> Version:
    """Whatever is there, sound or not."""
    return Version(*(read_text(folder / name) for name in FILES))


def read_text(path: Path) -> str:
    return unicodedata.normalize("NFC", decode(read_bytes(path)))


def encoded_for(path: Path, text: str) -> bytes:
    """As UTF-8, with the line ends and any byte order mark that the file has now."""
    old = read_bytes(path) if path.is_file() else b""
    mark = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8)
    is_windows = b"\r\n" in old.replace(b"\0", b"")
    return mark + (text.replace("\n", "\r\n") if is_windows else text).encode()
