"""One line of a written list: its points, its size, its name and its options."""

import re
from dataclasses import dataclass, field, replace

from engine.errors import BadInput
from engine.storage.rosters.bounds import DEEPEST_NESTING, TOO_DEEP
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import fantasy_troops, is_troop, usual_squads
from engine.storage.rosters.roster import DETACHMENT, Choice
from engine.storage.rosters.words import (
    NUMBER,
    amount_in,
    bare_name,
    counted_name,
    split_list,
    tidy,
)

PTS = r"(?:points?|pts?|punkte|pkte?|puntos|ptos|punti|p)\b\.?"
EACH = r"(?P<each> ?(?:each|ea\b\.?|apiece|per unit))?"
SUM = rf"(?P<points>{NUMBER})"
PLAIN_SUM = r"(?P<points>\d{1,6}(?:[.,]\d{1,3})?)"
POINTS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[\[(] ?(?P<size>\d{{1,9}}) ?#?(?: models?)? ?(?:, | ,) ?{SUM} ?{PTS} ?[\])]",
        rf"[\[(](?:[^\[\]()]{{0,60}}, )?{SUM} ?{PTS}{EACH}(?:, [^\[\]()]{{0,60}})? ?[\])]",
        rf" @ \[{SUM}\] ?{PTS}$",
        rf"^{PLAIN_SUM}(?: ?{PTS} ?[-:=]? | ?[:=] | - )",
        rf"(?: ?[=:@]| -|\.\.\.) ?{SUM}(?: ?{PTS})?{EACH}\.?$",
        rf"(?<![\w.,]){PLAIN_SUM} ?{PTS}{EACH}(?!.*\d ?{PTS})",
        rf" - {PLAIN_SUM}{EACH}(?= [-(]|[,:])",
    )
)
BRACKETED_POINTS = 3
"""The first so many of those are written by builders."""
WORKING = re.compile(rf"(?i) ?@ ?(?:{NUMBER})(?: ?{PTS})?{EACH}(?= ?=)")
"""The price in "5 Wolves @ 8 = 40"."""
LAST_FIGURE = re.compile(rf"(?i)[ ,-] ?[\[(]?{PLAIN_SUM}{EACH}[\])]?$")
NOT_A_SUM = re.compile(
    r"(?i)(\bx|\dx|\blvl|\blevel|\blv|\bstufe|\bunits? of|resistance|\bMR)\.? ?$"
)
COPIES = re.compile(r"(?i)(\d{1,9}) ?(?:x|units of) ?(\d{1,9}) (?=\D)")
SIZE = re.compile(r"(?i)[\[(]?(?:x ?)?(\d{1,9})(?: ?x| models?| strong| men)?[\])]?")
NAME_END = re.compile(r"(?i)[,:;(\[]| [-+] | w/| with | on (?=\w)| in (?!the )| x ?\d+\b")
TRANSPORT = re.compile(r"(?i)(?:^| )(?:in|inside|riding in) (?:an? )?(.+)")
CUSTOM_NAME = re.compile(r'([^",]*[^\W\d][^",]*) "(.+?)"(?=[,:]| [-=(\[\d]|$)')
BRACKETED = re.compile(
    r"(?:\(((?:[^()]|\([^()]*\))*)\)|\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|([xX] ?\d+)\b) ?"
)
ABBREVIATION = re.compile(r"(.*\w) ([A-Z]\w?[A-Z]z?)")
"""At the end of a name, as in "Halberdiers FC"."""
INITIALS = re.compile(r"\w{2,5}(/\w{2,5})+")
HOLDING = (r"([^\[]+)\[(.*?)\]?", r"([^:]+): (\D.*)", r"(?i)([^(]+?) (?:w/|with )(.+)")
"""An option that has options of its own."""
LARGEST_LIKELY_SIZE = 60
LARGEST_LIKELY_SQUAD = 20
LARGEST_CHEAP_SIZE, DEAREST_CHEAP_MODEL = 40, 30


@dataclass
class Line:
    name: str
    points: float | None = None
    size: int | None = None
    copies: int = 1
    is_each: bool = False
    is_bracketed: bool = False
    """As a builder writes points, which then include all that stands under the line."""
    options: list[str] = field(default_factory=list)
    custom_name: str = ""

    def choice(self, depth: int = 0) -> Choice:
        children = [choice for option in self.options for choice in options_in(option, depth + 1)]
        return Choice(
            self.name,
            self.size or None,
            self.points,
            custom_name=self.custom_name,
            children=children,
        )


def without_points(text: str) -> tuple[str, Line]:
    """The rest of the text, and a line that has only its figures."""
    for rank, pattern in enumerate(POINTS):
        if found := pattern.search(text):
            given = found.groupdict()
            line = Line("", amount_in(found["points"]), is_each=bool(given.get("each")))
            line.size = int(given["size"]) if given.get("size") else None
            line.is_bracketed = rank < BRACKETED_POINTS
            return f"{text[: found.start()]} {text[found.end() :]}".strip(" -=:."), line
    return text, Line("")


def read_unit_line(text: str) -> Line:
    text, *remarks = re.split(r" ?(?:<-+|//) ?", text)
    text = WORKING.sub("", text)
    called = CUSTOM_NAME.match(text)
    text, line = without_points(called[1] + text[called.end() :] if called else text)
    line.custom_name = tidy(called[2]) if called else ""
    last = LAST_FIGURE.search(text) if line.points is None else None
    if last and NOT_A_SUM.search(text[: last.start() + 1].rstrip()):
        last = None
    _read_words(text[: last.start()] if last else text, line)
    if last and (figure := amount_in(last["points"])) is not None:
        if line.size is None and not last["each"] and _is_a_size(line.name, figure, last[0]):
            line.size = int(figure)
        else:
            line.points, line.is_each = figure, bool(last["each"])
    line.options += remarks
    return line


def _is_a_size(name: str, figure: float, written: str) -> bool:
    """So "Halberdiers 30" is a size and "Spawn 50" is points."""
    if figure > LARGEST_LIKELY_SIZE or figure != int(figure):
        return False
    if found := fantasy_troops().find([name]):
        listing = found.known.troop.listing
        is_a_block = listing.points < DEAREST_CHEAP_MODEL and figure <= LARGEST_CHEAP_SIZE
        return not listing.is_character and (figure < listing.points or is_a_block)
    return (
        figure <= LARGEST_LIKELY_SQUAD
        if usual_squads().named(name)
        else written.endswith((")", "]"))
    )


def _read_words(text: str, line: Line) -> None:
    if copies := COPIES.match(text):
        line.copies, line.size, text = int(copies[1]), int(copies[2]), text[copies.end() :]
    else:
        count, text = counted_name(text) if text[:1].isdigit() else (None, text)
        line.size = line.size or count
    end = _end_of_name(text)
    name, rest = text[:end].strip(), text[end:].strip()
    while (tail := ABBREVIATION.fullmatch(name)) and glossary().spelt_out(tail[2]):
        name = tail[1]
        line.options.append(tail[2])
    if line.size is None and (sized := re.fullmatch(r"(.*\D) (\d{1,3})", name)):
        name, line.size = (sized[1], int(sized[2])) if is_troop(sized[1]) else (name, None)
    line.name = bare_name(name)
    for option in _options_of(rest):
        if line.size is None and (size := SIZE.fullmatch(option)):
            line.size = int(size[1])
        else:
            line.options.append(option)


def _end_of_name(text: str) -> int:
    ends = [found.start() for found in NAME_END.finditer(text) if found.start()]
    return next(
        (end for end in (*ends, len(text))[:3] if is_troop(text[:end])), [*ends, len(text)][0]
    )


def _options_of(rest: str) -> list[str]:
    """Those in any brackets that follow the name, and then the others."""
    options: list[str] = []
    while found := BRACKETED.match(rest):
        inside = found[1] or found[2] or found[3] or ""
        options += split_list(inside, ",;/" if INITIALS.fullmatch(inside) else ",;")
        rest = rest[found.end() :]
    rest = re.sub(r"(?i)(?:^| )(?:w/|with |[-+] )(?!\d+(?: ?p|$))", ", ", rest.lstrip(":"))
    return [*options, *split_list(rest)]


def is_kit(name: str) -> bool:
    words = glossary()
    is_named = words.equipment_names.exactly(name) or words.role_names.exactly(name)
    return bool(is_named) or words.is_plain(name) or words.is_mount(name)


def detachment_in(text: str) -> Choice | None:
    line = read_unit_line(text.strip())
    return replace(line.choice(), kind=DETACHMENT) if is_troop(line.name) else None


def options_in(text: str, depth: int = 0) -> list[Choice]:
    """Of "3x plasma", "Standard bearer [War Banner]" or "3 meltas in a Chimera"."""
    if depth > DEEPEST_NESTING:
        raise BadInput(TOO_DEEP)
    if ride := TRANSPORT.search(text):
        transport = read_unit_line(ride[1])
        if usual_squads().named(transport.name):
            carrier = transport.choice(depth)
            carrier.kind = DETACHMENT
            return [*options_in(text[: ride.start()], depth + 1), carrier]
    label, bracket, inside = text.partition("(")
    if bracket and glossary().is_plain(label) and re.search(r"[^\W\d]{4}", inside):
        return [
            c for part in split_list(inside.removesuffix(")")) for c in options_in(part, depth + 1)
        ]
    priced = re.search(rf"(?i)\d ?{PTS}|[-=] ?\d+$|\] ?{PTS}$", text)
    text, line = without_points(text) if priced else (text, Line(""))
    if held := next(filter(None, (re.fullmatch(form, text) for form in HOLDING)), None):
        text, line.options = held[1], split_list(held[2])
    line.size, name = counted_name(text.strip())
    line.name = bare_name(name)
    return [line.choice(depth)] if line.name else []
