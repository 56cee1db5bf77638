"""The seed that a player may type."""

import re

from engine.errors import BadInput

LONGEST_SEED = 18


def read_seed(text: str) -> int | None:
    seed = text.strip()
    if not re.fullmatch(r"(-?[0-9]+)?", seed):
        raise BadInput(f"The seed must be a whole number, or empty for any, not '{seed}'.")
    return int(seed) if seed else None
