"""The limits that a scenario holds a side to, found without playing it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine.armies.limits import BySize, Limit
from engine.core.game import Game
from engine.core.match import opening_state
from engine.core.options import OptionValue, spell
from engine.core.setup import Setup
from engine.core.units import SideId
from engine.errors import BadInput
from engine.rules.common.inspection import army_limits
from engine.storage.scenarios import (
    ScenarioFolder,
    list_scenarios,
    load_rules,
    make_setup,
    variants,
)

ANY_SIZE = 2000


class Terms(NamedTuple):
    """What an army is being picked for."""

    title: str
    limits: tuple[Limit, ...]


def limits_for(
    folder: ScenarioFolder, side: str, options: Mapping[str, OptionValue] | None = None
) -> tuple[Limit, ...]:
    """They follow the size of whichever army they are given."""
    return limits_in(folder, make_setup(folder, 0, options))[folder.scenario.side(side)]


def limits_in(folder: ScenarioFolder, setup: Setup) -> dict[SideId, tuple[BySize]]:
    game = Game(setup, load_rules(folder, setup), opening_state(setup))
    fielded = game.rules.rule_set.field_army
    return {side: (BySize(partial(_at, game, side), fielded),) for side in setup.scenario.sides}


def _at(game: Game, side: SideId, points: float) -> tuple[Limit, ...]:
    return army_limits(game, side, points).limits


def installed_terms(rules: str) -> list[Terms]:
    """For each scenario of a rule set and each of its variants: one, or one a side if they differ.

    Those that treat both sides alike come first. A broken scenario is left out.
    """
    found: list[list[Terms]] = []
    for folder in list_scenarios():
        if folder.scenario.rules == rules:
            with suppress(BadInput):
                found += [_terms(folder, *edition) for edition in _editions(folder)]
    return [terms for sides in sorted(found, key=len) for terms in sides]


def _editions(folder: ScenarioFolder) -> Iterator[tuple[str, dict[str, OptionValue]]]:
    yield folder.scenario.title, {}
    for name, option in folder.scenario.options.items():
        for choice in option.choices[1:]:
            if variants(folder, option.modules.get(spell(choice), ())):
                title = f"{folder.scenario.title}, {option.title.lower()} {spell(choice)}"
                yield title, {name: choice}


def _terms(folder: ScenarioFolder, title: str, options: Mapping[str, OptionValue]) -> list[Terms]:
    sides = limits_in(folder, make_setup(folder, 0, options))
    (one,), (other,) = sides.values()
    if one.at(ANY_SIZE) == other.at(ANY_SIZE):
        return [Terms(title, (one,))]
    names = folder.scenario.sides
    return [Terms(f"{title}: {names[side].name}", limits) for side, limits in sides.items()]
