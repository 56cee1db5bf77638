"""Names and numbers as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from engine.storage.rosters.bounds import LONGEST_NAME, MOST_POINTS, check_most

NUMBER = r"\d{1,3}(?:[,.' ]\d{3})+(?:[.,]\d\d?)?(?!\d)|\d{1,9}(?:[.,]\d\d?(?!\d))?"
"""Such as 1,990 or 1.990 or 12,5."""
PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | {"×": "x"}
)
COLOUR_CODE = r"\x1b\[[\d;]*m"
JOINERS = "\u200c\u200d"
SMALL_WORDS = frozenset(("of", "the", "a", "an", "and", "with", "w", "on", "in", "or", "de", "des"))
PLURALS = (("men", "man"), ("ves", "f"), ("ies", "y"), ("sses", "ss"), ("ches", "ch"))
ALIKE = 0.5
SPELT_ALIKE = 0.8
COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def tidy(text: str) -> str:
    """One line of printable text, short enough for a label."""
    text = re.sub(COLOUR_CODE, "", text[: 4 * LONGEST_NAME])
    text = unicodedata.normalize("NFC", text).translate(PLAIN_MARKS)
    return " ".join("".join(c if c.isprintable() or c in JOINERS else " " for c in text).split())[
        :LONGEST_NAME
    ]


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """Without case, accents, punctuation, plurals or small words."""
    letters = unicodedata.normalize("NFKD", text.translate(PLAIN_MARKS).casefold().replace("'", ""))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return tuple(_singular(w) for w in re.findall(r"[^\W\d_]+|\d+", plain) if w not in SMALL_WORDS)


@lru_cache(maxsize=8192)
def key_of(text: str) -> str:
    """The same for "Long Bows" and "longbow"."""
    return "".join(words_of(text))


def _singular(word: str) -> str:
    for plural, singular in PLURALS:
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def mentions(text: str, phrases: Iterable[str]) -> bool:
    spaced = _spaced(text)
    return any(_spaced(phrase) in spaced for phrase in phrases)


@lru_cache(maxsize=8192)
def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def is_a(name: str, nouns: Iterable[str]) -> bool:
    """By the noun that the name ends in, before any "of" or bracket."""
    head = " " + " ".join(words_of(re.split(r"(?i) (?:of|des|with) |[(,]", name)[0]))
    return any(head.endswith(" " + " ".join(words_of(noun))) for noun in nouns)


@lru_cache(maxsize=8192)
def resemblance(one: str, other: str) -> float:
    """Their likeness, or that of their spellings if those are close."""
    spelling = SequenceMatcher(None, key_of(one), key_of(other)).ratio()
    return max(likeness(one, other), spelling if spelling >= SPELT_ALIKE else 0)


def likeness(one: str, other: str) -> float:
    """The share of their words that two names have in common."""
    ours, theirs = set(words_of(one)), set(words_of(other))
    if ours and key_of(one) == key_of(other):
        return 1
    return len(ours & theirs) / (len(ours | theirs) or 1)


def amount_in(text: str) -> float | None:
    if (found := re.search(NUMBER, text)) is None:
        return None
    whole, fraction = re.findall(r"^(.*?)(?:[.,](\d\d?))?$", found[0])[0]
    amount = float(re.sub(r"\D", "", whole) + "." + (fraction or "0"))
    check_most("points or models in one figure", amount, MOST_POINTS)
    return amount


def counted_name(name: str) -> tuple[int | None, str]:
    """The count and the rest of "3 Crew", "Two Gun Drones" or "Chaos Steed x2"."""
    first, _, rest = name.partition(" ")
    if rest and first.casefold() in COUNTS and not mentions(rest, ["hand weapon", "handed"]):
        return COUNTS.index(first.casefold()) + 2, rest
    if found := re.fullmatch(r"(\d{1,9})(?: ?x | ?x(?=[A-Z])|(?i: ?x )| )\s*([^\W\d].*)", name):
        return int(found[1]), found[2]
    if found := re.fullmatch(r"(.*\S) \(?[xX] ?(\d{1,9})\)?", name):
        return int(found[2]), found[1]
    return None, name


def bare_name(name: str) -> str:
    """Without a builder's marks: "0-1 Slayers*" and "Slayers {dwarfs}" are "Slayers"."""
    bare = re.sub(r"^(\d-\d|\d\+) |\{[^{}]*\}|\*+$", "", tidy(name))
    return tidy(bare.replace(" ,", ",")) or tidy(name)


def split_list(text: str, marks: str = ",;") -> list[str]:
    """At each of the marks that is outside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth = max(0, depth + (letter in "([") - (letter in ")]"))
        if letter in marks and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts if part.strip()]
