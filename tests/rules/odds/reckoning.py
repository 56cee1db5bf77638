"""Reading a preview's odds, and playing the same order for real with many seeds."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

import pytest

from engine.core.decisions import Answer
from engine.core.dice import Cup
from engine.core.forecasts import Outlook
from engine.core.match import Match
from engine.rules.common.odds import rehearsals

STANDARD_ERRORS = 3.5


def preview(field, key, unit, value):
    return field.offer(key, unit).ask.preview(value)


def odds_of(field, key, unit, value):
    return preview(field, key, unit, value).odds.settle(field.game)


def outlook(field, unit):
    forecast = field.game.adjusted(Outlook(field.unit(unit))).odds
    return forecast and forecast.settle(field.game)


def played(field, games, *order, until=None, dice=()):
    """Matches in which the order was given, and then the default `until` a test of them holds."""
    for seed in range(games):
        match = Match(
            field.match.setup, field.rules, replace(field.match.bookmark.checkpoint, dice=Cup(seed))
        )
        match.force_dice(dice)
        match.answer(Answer(*order))
        while until is not None and not until(match):
            match.answer(match.decision.default)
        yield match


def near_chance(chance, games, rehearsed=None):
    """Within sampling error of a chance, which may itself have been sampled."""
    variance = max(chance * (1 - chance), 0.02) * (1 / games + (1 / rehearsed if rehearsed else 0))
    return pytest.approx(float(chance), abs=STANDARD_ERRORS * sqrt(variance))


def assert_chances(odds, outcomes):
    rehearsed = rehearsals.MILESTONES[-1] if odds.is_sampled else None
    for chance, happened in zip(odds.chances, zip(*outcomes, strict=True), strict=True):
        assert sum(happened) / len(happened) == near_chance(chance, len(happened), rehearsed)


def assert_losses(odds, counts):
    """The mean agrees, and so does the chance of each count or more."""
    spread, games, rehearsed = (
        odds.spread,
        len(counts),
        rehearsals.MILESTONES[-1] if odds.is_sampled else None,
    )
    variance = sum(each * (n - spread.mean) ** 2 for n, each in enumerate(spread.chances))
    error = sqrt(variance * (1 / games + (1 / rehearsed if rehearsed else 0)))
    assert sum(counts) / games == pytest.approx(float(spread.mean), abs=STANDARD_ERRORS * error)
    for least in range(1, max(counts) + 1):
        share = sum(count >= least for count in counts) / games
        assert share == near_chance(spread.at_least(least), games, rehearsed)


def chances_in(die, most):
    """An icepool die's chance of each count from 0."""
    return [Fraction(die.quantity(count), die.denominator()) for count in range(most + 1)]
