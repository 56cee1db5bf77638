"""A game's options, in a player's words."""

from typing import NamedTuple

from engine.armies.sizes import FULL_SIZE
from engine.core.options import OptionValue
from engine.core.scenario import SIZE_RULE
from engine.core.setup import Setup


class Choice(NamedTuple):
    title: str
    value: str
    rule: str


def choices_of(setup: Setup) -> list[Choice]:
    """All but the sizes of armies that are as they were listed."""
    values = ((o, setup.options.get(name, o.initial)) for name, o in setup.scenario.options.items())
    return [
        Choice(option.title, _worded(value), option.rule)
        for option, value in values
        if (option.rule, value) != (SIZE_RULE, FULL_SIZE)
    ]


def _worded(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).replace("_", " ")
