"""What a check of a scenario finds, and how far it has got."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.core.orders import counted
from engine.errors import BadInput
from engine.storage.blame import blame, explain
from engine.storage.files import BadFile
from engine.storage.problems import Flaw


class Progress(NamedTuple):
    text: str
    share: float


class Finding(NamedTuple):
    flaw: Flaw
    is_error: bool = True
    seed: int | None = None
    """Of the trial game that met it."""
    players: tuple[tuple[str, str], ...] = ()

    @property
    def arguments(self) -> str:
        """For `simulate` or `play`, to have that game again."""
        players = (f"--player {side}={kind}" for side, kind in self.players)
        return " ".join((f"--seed {self.seed}", *players))

    def __str__(self) -> str:
        return str(self.flaw) if self.seed is None else f"{self.flaw} (with {self.arguments})"


@dataclass
class Checked:
    folder: Path
    findings: list[Finding] = field(default_factory=list)
    tests: int = 0
    """That passed."""
    games: int = 0
    """That were played to the end."""
    unfired: list[str] = field(default_factory=list)
    """Rules that its scripts cite, and that came up in no trial game."""

    @property
    def is_sound(self) -> bool:
        return not any(finding.is_error for finding in self.findings)

    @property
    def summary(self) -> str:
        errors = sum(finding.is_error for finding in self.findings)
        counts = ((errors, "error"), (len(self.findings) - errors, "warning"))
        found = " and ".join(counted(count, what) for count, what in counts if count)
        work = f"{counted(self.tests, 'test')} passed, {counted(self.games, 'trial game')} finished"
        return f"{found or 'No problems'}: {work}."

    def add(self, finding: Finding) -> None:
        """A flaw is told once, however often it is met."""
        flaw = finding.flaw
        places = ((known.flaw.place, known.flaw.text.rstrip(".")) for known in self.findings)
        if (flaw.place, flaw.text.rstrip(".")) not in places:
            self.findings.append(finding)

    def add_fault(self, fault: Exception) -> None:
        for flaw in fault.flaws if isinstance(fault, BadFile) else [self.flaw_of(fault)]:
            self.add(Finding(flaw))

    def flaw_of(self, fault: Exception) -> Flaw:
        text = str(fault) if isinstance(fault, BadInput) else explain(fault)
        return blame(fault) or Flaw(self.folder, None, text)
