"""The entries of a turn that are worth telling, by phase."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.core.dice import Roll
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.turns import phase_name
from engine.reports.chapters import Beat, Chapter, topic_of
from engine.reports.deeds import is_umpires, journeys, losses_in, moves_in
from engine.reports.kinds import in_kinds, kind_name
from engine.reports.scene import setting_of
from engine.rules.common.rolls import LOWEST_SCATTER_HIT, MISFIRE_FACE
from engine.table.geometry import Inches

NEWS = frozenset(
    (
        *("first-turn", "battlefield", "combat-result", "break-test", "challenge", "trophies"),
        *("rally", "regroup", "rout", "miscast", "misfire", "perils", "injury-table"),
        *("failed-charge", "charge", "deep-strike", "undo", "resume", "army-limits"),
    )
)
"""The rule sets' rules whose entries are told even if nobody is hurt."""
MOST_ALIKE, MOST_ALIKE_IN_SETTING_UP = 4, 12
"""Of the entries under one rule in a phase that do no harm."""
MOST_NAMED = 4
LEAST_MOVE: Inches = 1


class Line(NamedTuple):
    text: str
    entry: LogEntry | None = None
    """None for a line that sums up several."""
    is_umpires: bool = False
    is_grave: bool = False


class Passage(NamedTuple):
    phase: str
    lines: list[Line]


def faces_of(roll: Roll) -> list[str]:
    """As the dice showed them."""
    if roll.kind == "artillery":
        return ["Misfire" if face == MISFIRE_FACE else str(2 * face) for face in roll.faces]
    if roll.kind == "scatter":
        return ["Hit" if face >= LOWEST_SCATTER_HIT else "arrow" for face in roll.faces]
    return [str(face) for face in roll.faces]


def full_log(game: Game, chapter: Chapter) -> list[Passage]:
    return [
        Passage(phase, [Line(b.entry.text, b.entry, is_umpires(b)) for b in beats if b.entry])
        for phase, beats in _phases(game, chapter)
    ]


def story_of(game: Game, chapter: Chapter) -> list[Passage]:
    passages = (
        Passage(phase, list(_lines(game, beats, is_opening=chapter.side is None)))
        for phase, beats in _phases(game, chapter)
    )
    return [passage for passage in passages if passage.lines]


def _phases(game: Game, chapter: Chapter) -> Iterator[tuple[str, list[Beat]]]:
    rule_set = game.rules.rule_set
    phases = {phase.id: phase for phase in (*rule_set.opening, *rule_set.phases)}

    def name(beat: Beat) -> str:
        when = beat.entry or beat.after
        phase = phases.get(when.phase)
        return when.phase.capitalize() if phase is None else phase_name(game, phase, when.side)

    for phase, beats in groupby((beat for beat in chapter.beats if beat.entry), name):
        yield phase, list(beats)


def _lines(game: Game, beats: Sequence[Beat], is_opening: bool) -> Iterator[Line]:
    alike: Counter[str] = Counter()
    untold, most = [], MOST_ALIKE_IN_SETTING_UP if is_opening else MOST_ALIKE
    for beat in beats:
        if (entry := beat.entry) is None:
            continue
        harm = [] if is_opening else list(losses_in(beat))
        is_over = beat.after.verdict is not None
        if harm or is_over or is_umpires(beat) or _is_charge_or_flight(beat):
            is_grave = is_over or any(loss.is_gone for loss in harm)
            yield Line(entry.text, entry, is_umpires(beat), is_grave)
        elif topic_of(entry) in NEWS or _is_scenarios_news(game, beat, entry, is_opening):
            alike[entry.rule] += 1
            if alike[entry.rule] <= most:
                yield Line(entry.text, entry)
        else:
            untold.append(beat)
    if more := sum(max(0, count - most) for count in alike.values()):
        yield Line(f"The log has {more} more of the same kind")
    if not is_opening:
        yield from _on_the_move(untold)


def _is_charge_or_flight(beat: Beat) -> bool:
    return any(move.way in ("charge", "flight") for move in moves_in(beat))


def _is_scenarios_news(game: Game, beat: Beat, entry: LogEntry, is_opening: bool) -> bool:
    """A scenario's own rule is news when it rolls or changes something, and not just a move."""
    if entry.rule.startswith(f"{game.rules.rule_set.id}."):
        return False
    if is_opening or entry.rolls or entry.event:
        return True
    if any(moves_in(beat)):
        return False
    # A reminder of a rule changes a memory too, but it gives no number and lays nothing.
    return beat.before.memories != beat.after.memories and (
        any(map(str.isdigit, entry.text))
        or setting_of(game.snapshot(state=beat.before))
        != setting_of(game.snapshot(state=beat.after))
    )


def _on_the_move(beats: Sequence[Beat]) -> Iterator[Line]:
    moves = [m for m in journeys(beats) if m.route[0].distance(m.route[-1]) >= LEAST_MOVE]
    for way, heading in (("move", "On the move"), ("drift", "Carried by the current")):
        units = {move.unit.id: move.unit for move in moves if move.way == way}
        names = [kind_name(kind) for kind in in_kinds(units.values())]
        if len(names) > MOST_NAMED + 1:
            names[MOST_NAMED:] = [f"and {len(names) - MOST_NAMED} more"]
        if names:
            yield Line(f"{heading}: {', '.join(names)}")
