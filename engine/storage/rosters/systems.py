"""Which game a list is for."""

import re
from collections.abc import Sequence

from engine.errors import BadInput
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.roster import Choice, Setting, StatLine

ROLL = re.compile(r"\d\+")
SUPPORTED = (
    "Warhammer Fantasy 6th to 8th edition, The Old World, Warhammer 40,000 7th edition "
    "and the first edition of The Horus Heresy"
)


def refusal_of(game: str) -> BadInput:
    return BadInput(f"it is a list for {game}. Lists can be imported for {SUPPORTED}.")


def refuse_other_games(text: str) -> None:
    for game, pattern in glossary().other_games.items():
        if re.search(pattern, text, re.IGNORECASE):
            raise refusal_of(game)


def refuse_rolled_skills(line: StatLine) -> None:
    if ROLL.fullmatch(line["WS"]):
        raise refusal_of("a game whose Weapon Skill is a roll, such as a later Warhammer 40,000")


def setting_named(text: str) -> Setting | None:
    games = glossary().games.items()
    return next((s for s, pattern in games if re.search(pattern, text, re.IGNORECASE)), None)


def setting_of(system: str, units: Sequence[Choice]) -> Setting:
    """Games share names and ids, so the stat lines must fit as well."""
    refusal = refusal_of(f"'{system}'" if system else "a game that it does not name")
    if any(re.search(other, system, re.IGNORECASE) for other in glossary().other_games.values()):
        raise refusal
    lines = [line for unit in units for line in unit.all_stats]
    shapes = [shape for line in lines if (shape := shape_of(line))]
    if 2 * len(shapes) < len(lines):
        raise refusal
    shape = max(shapes, key=shapes.count, default=None)
    named = setting_named(system)
    if named is Setting.SQUADS and any("M" in line.values for line in lines):
        raise refusal
    if (setting := named or (None if system else shape)) is None:
        raise refusal
    return setting


def shape_of(line: StatLine) -> Setting | None:
    """None for a game in which skills are rolls, or which has no Initiative."""
    if "Front" in line.values:
        return Setting.SQUADS
    if not {"WS", "I"} <= line.values.keys() or ROLL.fullmatch(line["WS"]):
        return None
    return Setting.FANTASY if "M" in line.values else Setting.SQUADS
