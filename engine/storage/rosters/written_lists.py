"""Lists as text: builders' exports and forum posts, which differ only line by line."""

import re
import unicodedata
from dataclasses import dataclass, field

from engine.armies.lists import MOST_UNITS
from engine.errors import BadInput
from engine.storage.rosters import bounds
from engine.storage.rosters.findings import unread_line
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import fantasy_troops, is_troop, usual_squads
from engine.storage.rosters.roster import DETACHMENT, Choice, Roster, Source
from engine.storage.rosters.systems import (
    refuse_other_games,
    refuse_rolled_skills,
    setting_named,
)
from engine.storage.rosters.words import (
    ALIKE,
    NUMBER,
    PLAIN_MARKS,
    amount_in,
    key_of,
    likeness,
    mentions,
    split_list,
    tidy,
)
from engine.storage.rosters.written_lines import (
    PTS,
    Line,
    detachment_in,
    is_kit,
    options_in,
    read_unit_line,
    without_points,
)
from engine.storage.rosters.written_points import settle_points
from engine.storage.rosters.written_stats import is_a_stats_header, stat_line_in

MARKUP = re.compile(
    r"(?i)\[/?(?:b|i|u|size|colou?r|font|list|quote|spoiler|code)(?:=[^\]]*)?\]|\*\*"
)
BULLETS = re.compile(r"(?:[\s.·•◦▪‣>]|[-+*](?!\d? ?\+))*")
ORDINAL = re.compile(r"^\d\d?[.)] (?=\w)")
FOOTER = re.compile(
    r"(?i)\W*((created|exported|erstellt|cree|créé) (with|mit|avec)|https?://|www\.)"
)
TOTAL = re.compile(
    rf"(?i)\W*(?:(?:grand |army |list )?(?:total|gesamt|summe)[a-z ]{{0,20}}"
    rf"\W*(?P<after>{NUMBER}).*"
    rf"|(?P<before>{NUMBER}) ?(?:{PTS})? ?(?:/ ?(?:{NUMBER}) ?(?:{PTS})?"
    rf"|(?:in )?total|{PTS})\W*)"
)
MOST_WORDS_IN_A_NAME = 6
SMALLEST_ARMY = 500
NOTHING = ("none", "nothing", "nil")


@dataclass
class _Open:
    """A unit or an option that later lines may stand under."""

    choice: Choice
    depth: int
    line: Line


@dataclass
class _Reading:
    roster: Roster
    has_headings: bool
    """Then what stands above the first is a title, unless it is a troop that we know."""
    heading: str = ""
    is_under_a_heading: bool = False
    """No unit has been read since it."""
    open: list[_Open] = field(default_factory=list)
    follows_a_gap: bool = False
    read: list[tuple[Choice, Line]] = field(default_factory=list)
    title_total: float | None = None

    def take(self, number: int, written: str) -> None:
        bullets = BULLETS.match(written)
        depth = len(bullets[0].expandtabs(4)) if bullets else 0
        text = ORDINAL.sub("", " ".join(written[bullets.end() if bullets else 0 :].split()))
        if not any(letter.isalnum() for letter in text) or FOOTER.match(text):
            self.follows_a_gap = True
            return
        is_read = self._labelled(text) or self._total(text) or self._stats(text)
        if not (is_read or self._entry(text, written, depth)):
            self.roster.findings.append(unread_line(number, written))
        self.follows_a_gap = False

    def _labelled(self, text: str) -> bool:
        label, _, rest = text.partition(": ")
        if label.casefold() in ("army", "list", "name", "faction") and not self.read:
            self.roster.name = self.roster.name or tidy(rest)
            self.roster.faction += f" {rest}"
        elif label.casefold() == "note" and (self.follows_a_gap or not self.open):
            self.roster.notes.append(tidy(rest))
            self.open.clear()
        elif label.casefold() == "composition" and self.open and glossary().heading(rest):
            self.open[0].choice.group = rest
        else:
            return False
        return True

    def _total(self, text: str) -> bool:
        if (found := TOTAL.fullmatch(text)) is None or glossary().is_summary(text):
            return False
        amount = amount_in(found["after"] or found["before"])
        unit = self.open[0].choice if self.open else None
        is_bare = found["before"] and "/" not in text and not mentions(text, ["total"])
        if unit and unit.points is None and is_bare and not self.follows_a_gap:
            unit.points = amount
            return True
        self.roster.total = amount
        self.roster.limit = amount_in(text.partition("/")[2])
        self.open.clear()
        return True

    def _stats(self, text: str) -> bool:
        if is_a_stats_header(text):
            return True
        line = stat_line_in(text) if self.open else None
        if line is not None:
            refuse_rolled_skills(line)
            self.open[0].choice.stats.append(line)
            if line.name and glossary().role_in(line.name) and len(self.open[0].choice.stats) > 1:
                self.open[0].choice.children.append(Choice(line.name))
        return line is not None

    def _entry(self, text: str, written: str, depth: int) -> bool:
        is_framed = bool(re.match(r"\s*(#|==|\+\+)|\s*\+ .* \+\s*(\[.*\])?$", written))
        is_inside = bool(self.open) and depth > self.open[0].depth and not is_framed
        label, figures = _label(text), without_points(text.strip("#=+ "))[1]
        if not is_inside:
            if self._heading(label, figures, is_framed):
                return True
            heading, _, after = text.partition(":")
            if self.is_under_a_heading and key_of(text) in NOTHING:
                self.is_under_a_heading = False
                return True
            if key_of(after) in NOTHING and self._heading(heading, figures, is_framed=False):
                return True
            name = read_unit_line(after.strip()).name if glossary().heading(heading) else ""
            if name[:1].isalpha() and (is_troop(name) or not is_troop(heading)):
                self.heading, self.is_under_a_heading, text = heading, True, after.strip()
                self.open.clear()
        line = read_unit_line(text)
        if not is_inside and glossary().is_summary(re.split(r"[:,(]", text)[0]):
            return False
        if is_inside:
            return self._option(text, line, depth)
        if mentions(line.name, glossary().settings):
            self.open[:] = [_Open(Choice(line.name), depth, line)]
            self.roster.notes.append(tidy(text))
            return True
        if not self.read and not self.heading and self._title(label, line):
            return True
        is_first = self.is_under_a_heading and not _is_chat(text) and line.name[:1].isalpha()
        if is_first or self._is_unit(text, line):
            self._open_unit(line, depth)
            return True
        if self.open and not self.follows_a_gap and not _is_chat(text):
            return self._option(text, line, self.open[0].depth + 1)
        return False

    def _heading(self, label: str, figures: Line, is_framed: bool) -> bool:
        is_section = glossary().heading(label) is not None
        if is_section and not is_framed and self.heading and is_troop(label) and figures.points:
            return False
        if not (is_section or is_framed):
            return False
        self.open.clear()
        self.is_under_a_heading = is_section
        if is_section or self.roster.name or mentions(label, glossary().settings):
            self.heading = label
        else:
            self.roster.name, self.title_total = tidy(label), figures.points
        if not is_section:
            self.roster.faction += f" {label}"
        return True

    def _title(self, label: str, line: Line) -> bool:
        names_an_army = setting_named(label) or glossary().book_names.within(label)[0]
        is_army_sized = (line.size or line.points or 0) >= SMALLEST_ARMY
        if line.points and not line.is_bracketed and any(map(is_kit, line.options)):
            return False
        is_bare = line.points is None and line.size is None and not _is_known(line.name)
        if is_troop(line.name) and not (is_army_sized and names_an_army):
            return False
        is_set_apart = (names_an_army or self.has_headings) and not _is_known(line.name)
        if not (
            is_army_sized or is_bare or is_set_apart or (self.has_headings and line.is_bracketed)
        ):
            return False
        self.roster.faction += f" {label}"
        if _is_chat(label) or (self.roster.name and not names_an_army):
            return False
        if not self.roster.name:
            self.roster.name = tidy(label)
            self.title_total = line.points if line.is_bracketed else None
        return True

    def _is_unit(self, text: str, line: Line) -> bool:
        if (
            not any(letter.isalpha() for letter in line.name + text[:2].strip("="))
            and not line.size
        ):
            return False
        if is_troop(line.name) and not text.endswith("?"):
            is_attached = self.open and not self.follows_a_gap and line.points is None
            is_an_option = is_attached and (is_kit(line.name) or self.open[0].line.is_bracketed)
            return not (is_an_option and line.size is None)
        if _is_chat(line.name) or (text.endswith(("?", "!")) and not line.is_bracketed):
            return False
        is_apart = self.follows_a_gap or not self.open or not self.open[0].line.is_bracketed
        return line.points is not None or (
            is_apart and (line.size is not None or _is_known(line.name))
        )

    def _open_unit(self, line: Line, depth: int) -> None:
        unit = line.choice()
        unit.group, self.is_under_a_heading = self.heading, False
        self.open[:] = [_Open(unit, depth, line)]
        self.read.append((unit, line))
        bounds.check_most("units", len(self.read), MOST_UNITS)

    def _option(self, text: str, line: Line, depth: int) -> bool:
        if text.endswith("?"):
            return False
        while len(self.open) > 1 and self.open[-1].depth >= depth:
            self.open.pop()
        if len(self.open) > bounds.DEEPEST_NESTING:
            raise BadInput(bounds.TOO_DEEP)
        parent = self.open[-1].choice
        label, colon, listed = text.partition(":")
        if colon and mentions(label, ["rules", "weapons", "equipment", "categories", "notes"]):
            added = [choice for part in split_list(listed) for choice in options_in(part)]
        elif mentions(label, glossary().detachments) and (within := detachment_in(listed)):
            added = [within]
        elif colon or line.points is not None or usual_squads().named(line.name):
            added = [line.choice()]
            is_other = is_troop(line.name) and likeness(line.name, parent.name) < ALIKE
            stands_alone = not line.is_bracketed and line.points is not None
            if is_other and stands_alone and not glossary().is_mount(line.name):
                added[0].kind = DETACHMENT
        else:
            added = [choice for part in split_list(text) for choice in options_in(part)]
        parent.children += added
        bounds.check_most("choices in one unit", len(parent.children), bounds.MOST_CHOICES)
        if added:
            self.open.append(_Open(added[-1], depth, line))
        return True


def _label(text: str) -> str:
    return without_points(text.strip("#=+ "))[0].strip("#=+-: ")


def _is_known(name: str) -> bool:
    return fantasy_troops().find([name]) is not None or usual_squads().find([name]) is not None


def _is_chat(text: str) -> bool:
    longest = max((len(part.split()) for part in split_list(text, ",;:([")), default=0)
    return longest > MOST_WORDS_IN_A_NAME or text.endswith(("?", "!"))


def read_written_list(text: str) -> Roster:
    text = MARKUP.sub("", unicodedata.normalize("NFC", text).translate(PLAIN_MARKS))
    lines = text.split("\n")
    reading = _Reading(
        Roster("", Source.TEXT, []), any(glossary().heading(_label(t)) for t in lines)
    )
    for number, written in enumerate(lines, 1):
        if not (_is_chat(written.strip()) and written.strip().endswith(("?", "!", "."))):
            refuse_other_games(written)
        reading.take(number, written)
    roster = reading.roster
    roster.total = reading.title_total if roster.total is None else roster.total
    roster.setting = setting_named(roster.faction)
    settle_points(reading.read, roster.total)
    for unit, line in reading.read:
        bounds.check_most("units", line.copies, MOST_UNITS)
        roster.units += [unit] * max(1, line.copies)
    return roster
