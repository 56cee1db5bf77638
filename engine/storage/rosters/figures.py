"""The values in a stat line, which are free text."""

import re
from collections.abc import Iterable

from engine.armies.listings import LARGEST_BASE_MM, SMALLEST_BASE_MM
from engine.armies.troops import CHARACTERISTICS, HIGHEST_VALUE, Profile
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.roster import StatLine

BLANKS = ("", "-", "--", "n/a")
DICE = re.compile(r"(?i)(?<!\d)([1-9]?)D([36])(?: ?(\+) ?([1-9]))?(?!\d)")
STAT_NAMES = dict(
    zip(
        CHARACTERISTICS,
        (
            *("Movement", "Weapon Skill", "Ballistic Skill", "Strength", "Toughness"),
            *("Wounds", "Initiative", "Attacks", "Leadership"),
        ),
        strict=True,
    )
)


def is_blank(text: str) -> bool:
    return text.strip().casefold() in BLANKS


def first_number(text: str) -> int | None:
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else None


def dice_in(text: str) -> str | None:
    found = DICE.search(text)
    return found and f"{found[1].replace('1', '')}D{found[2]}{found[3] or ''}{found[4] or ''}"


def average_of(dice: str) -> int:
    """Of "2D6" or "D3+1", rounded down."""
    count, sides, _, added = DICE.findall(dice)[0]
    return int(count or 1) * (int(sides) + 1) // 2 + int(added or 0)


def score_in(text: str) -> int | None:
    """Of a save: the first roll in "3+(1+)" or "4+ (scaly skin)", or a bare figure."""
    found = re.search(r"(?<![\d+-])([1-6])(?:\+|$)", text.strip())
    return int(found[1]) if found else None


def base_in(text: str) -> tuple[float, float] | None:
    found = re.search(r"(?i)(\d{2,3}) ?(?:mm)?(?: ?x ?(\d{2,3}))?", text)
    if found is None:
        return None
    sides = float(found[1]), float(found[2] or found[1])
    return sides if all(SMALLEST_BASE_MM <= side <= LARGEST_BASE_MM for side in sides) else None


def profile_of(line: StatLine, remarks: Remarks, rider: Profile | None = None) -> Profile:
    """Blanks and dice are 0. A mount's "(+3)" adds to its rider's value."""
    values = []
    for index, stat in enumerate(CHARACTERISTICS):
        text = line[stat].strip('" ')
        value = 0 if dice_in(text) else first_number(text) or 0
        if rider is not None and text.lstrip("(").startswith("+"):
            value += rider[index]
        values.append(min(value, HIGHEST_VALUE))
        is_random = stat in ("M", "A") and dice_in(text)
        if not (is_blank(text) or is_random or text == str(values[-1])):
            remarks.keep(f"{line.name} {stat} {text}" + f", played as {values[-1]}" * bool(value))
    return Profile(*values)


def completed(profile: Profile, usual: Profile, needed: Iterable[str], remarks: Remarks) -> Profile:
    """A value that play needs and the list leaves out gets a stand-in, and a warning."""
    values = list(profile)
    for stat in needed:
        index = CHARACTERISTICS.index(stat)
        if not values[index] and usual[index]:
            values[index] = usual[index]
            text = f"Its stat line has no {STAT_NAMES[stat]} ({stat}). {usual[index]} stands in."
            remarks.doubt(Doubt.NEEDS_PROFILE, text)
    return Profile(*values)
