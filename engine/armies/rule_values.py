"""The special rules that take a value in brackets, and what that value may be."""

import re
from collections.abc import Iterable

from engine.errors import BadInput

_SAVE = r"[1-6]\+?", "4+"
_NUMBER = r"[0-9]|10", "2"
_DICE = r"[0-9]{1,2}|[1-9]?[Dd][36](\+[0-9]{1,2})?", "D6+1"
VALUES = {
    **dict.fromkeys(("Ward", "Scaly Skin"), _SAVE),
    **dict.fromkeys(("Magic Resistance", "Machine Toughness", "Psyker"), _NUMBER),
    **dict.fromkeys(("Impact Hits", "Random Attacks", "Random Movement", "Extra Attacks"), _DICE),
}
"""For each, a pattern and an example."""


def check_rule_values(troop: str, rules: Iterable[str]) -> None:
    for rule in rules:
        found = re.fullmatch(r"([^(]*)\((.+)\)", rule)
        if found and (name := found[1].rstrip()) in VALUES:
            pattern, example = VALUES[name]
            if not re.fullmatch(pattern, found[2]):
                raise BadInput(f"{troop}: '{rule}' should be written like '{name} ({example})'.")
