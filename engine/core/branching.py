"""Taking a game up again from a decision in its past, with the same dice or with others."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from engine.core.bookmark import Bookmark
from engine.core.dice import Cup
from engine.core.history import Page
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.rules import Rules
from engine.core.runner import Answered, Runner
from engine.core.setup import Setup
from engine.core.views import without_secrets
from engine.core.watchdog import Watched
from engine.errors import ReplayDiffers

BRANCH_RULE = "game.branch"


class Lineage(NamedTuple):
    """The slots of a branch and of the game that it came from. Other games have neither."""

    branch: str = ""
    parent: str = ""


def lineage(log: Sequence[LogEntry]) -> Lineage:
    fields = next((entry.fields for entry in reversed(log) if entry.rule == BRANCH_RULE), {})
    slots = (fields.get(name) for name in Lineage._fields)
    return Lineage(*(slot if isinstance(slot, str) and slot.isalnum() else "" for slot in slots))


def take_up(
    setup: Setup, rules: Rules, bookmark: Bookmark, log: Sequence[LogEntry], pages: Sequence[Page]
) -> Match:
    """If the rules have changed the action that was in progress, it starts again."""
    try:
        return Match(setup, rules, bookmark, log, pages)
    except ReplayDiffers:
        state = bookmark.checkpoint
        text = (
            "The rules have changed since this was played, so the action in progress starts again"
        )
        note = LogEntry(state.turn, state.side, state.phase, "game.resume", text)
        return Match(setup, rules, state, (*log, note), pages)


def reseeded(setup: Setup, rules: Rules, bookmark: Bookmark, seed: int) -> tuple[Setup, Bookmark]:
    """The same position with other dice to come, and with its secrets still to be chosen.

    A rule that needs a secret asks for it afresh, as it does when the computer looks ahead.
    """
    setup, dice = setup.model_copy(update={"seed": seed}), Cup(seed)
    with Watched():
        bookmark = _forgetting_secrets(setup, rules, bookmark, seed) or bookmark
    state = bookmark.state.changed(dice=dice)
    return setup, replace(bookmark, journal=(*bookmark.journal, dice), state=state)


def _forgetting_secrets(
    setup: Setup, rules: Rules, bookmark: Bookmark, seed: int
) -> Bookmark | None:
    """None if the action in progress cannot be reached without them."""
    checkpoint = without_secrets(bookmark.checkpoint)
    runner = Runner(setup, rules, checkpoint)
    runner.start()
    is_unseen = not bookmark.journal and not runner.game.moments
    if is_unseen and runner.decision is not None and runner.decision.is_secret:
        # The lots that it has drawn for its secret question are secret too.
        runner = Runner(setup, rules, checkpoint.changed(dice=Cup(seed + 1)))
        runner.start()
    for item in bookmark.journal:
        if isinstance(item, Answered):
            if (asked := runner.decision) is None or asked.rule != item.rule:
                return None
            if asked.is_secret:
                item = Answered(item.rule, asked.sample(Random(seed)))
            elif asked.check(item.answer) is not None:
                return None
        runner.give(item)
    state = runner.game.state
    if runner.decision is None or runner.decision.rule != bookmark.rule:
        return None
    is_same_table = state.units == bookmark.state.units
    return (
        Bookmark(runner.checkpoint, runner.journal, state, bookmark.rule) if is_same_table else None
    )
