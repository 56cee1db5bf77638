"""One error class for each way to be wrong."""

from collections.abc import Iterable


class BadInput(Exception):
    """Something that a user gave us cannot be used. The message is fit to show as it is."""


class UnknownName(BadInput):
    """A name that is not among the valid ones, which the message lists."""

    def __init__(self, what: str, name: str, valid: Iterable[str]) -> None:
        self.what, self.name, self.valid = what, name, tuple(valid)
        super().__init__(f"Unknown {what} '{name}'. Choose from: {', '.join(self.valid)}.")


class IllegalAnswer(BadInput):
    """An answer that the rules refuse. The game is unchanged."""


class ReplayDiffers(BadInput):
    """Today's rules do not lead from a save's checkpoint to the table that it shows."""


class RuleFault(Exception):
    """A rule's code failed. The game is back at its last good state; `__cause__` has the fault."""
