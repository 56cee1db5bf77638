"""Running a scenario's own tests, and trial games that ask for all that the window would."""

from collections.abc import Iterator
from inspect import iscoroutinefunction, isfunction, isgeneratorfunction, signature
from pathlib import Path

from engine.bots.players import think
from engine.core.battles import result_of
from engine.core.cards import card_of
from engine.core.decisions import Answer, Decision
from engine.core.figures import Figures
from engine.core.match import Match
from engine.core.props import Ambience, Props
from engine.core.watchdog import Watched
from engine.errors import RuleFault
from engine.playtest.checking_findings import Checked, Finding
from engine.playtest.playing import MOST_DECISIONS
from engine.playtest.watcher import Watcher
from engine.storage.problems import Flaw
from engine.storage.scripts import ScriptError, import_script


def run_tests(file: Path, checked: Checked) -> Iterator[None]:
    """Plain functions only: an installed or packaged copy has no pytest."""
    try:
        script = import_script(file)
    except ScriptError as error:
        if isinstance(error.__cause__, ImportError) and error.__cause__.name == "pytest":
            text = "These tests need pytest, and were not run."
            checked.add(Finding(error.flaw._replace(text=text), is_error=False))
        else:
            checked.add_fault(error)
        return
    for name, test in tuple(vars(script).items()):
        if not (name.startswith("test") and isfunction(test)):
            continue
        if signature(test).parameters or iscoroutinefunction(test) or isgeneratorfunction(test):
            text = f"{name} was not run: it is not a plain function with no arguments."
            checked.add(Finding(Flaw(file, test.__code__.co_firstlineno, text), is_error=False))
            continue
        yield
        try:
            with Watched():
                test()
        except Exception as fault:  # noqa: BLE001 - the edge that reports it
            flaw = checked.flaw_of(fault)
            cause = flaw.text.removeprefix("AssertionError").lstrip(": ") or "this is not so"
            checked.add(Finding(flaw._replace(text=f"{name} failed: {cause}")))
        else:
            checked.tests += 1


def play_out(match: Match, players: dict[str, str], cited: set[str]) -> Iterator[None]:
    """Play to the verdict in small pieces, and note each rule that is logged or asked under."""
    watcher = Watcher(match.setup, match.rules)
    watcher.see(match.opening)
    shown = None
    try:
        while (decision := match.decision) is not None:
            state = match.state
            if state.decisions >= MOST_DECISIONS:
                raise RuleFault(f"there is no verdict after {MOST_DECISIONS:,} decisions")
            cited.add(decision.rule)
            answer = yield from think(players[decision.side], match)
            with Watched():
                _preview(decision, answer)
                if shown != (shown := (state.turn, state.side)):
                    _show(match)
            watcher.see(match.answer(answer))
            yield
        with Watched():
            _show(match)
            result_of(match.game)
            match.game.adjusted(Figures(match.log, watcher.slain, {}))
    finally:
        cited.update(entry.rule for entry in match.log)


def _preview(decision: Decision, answer: Answer) -> None:
    if (offer := decision.offer_for(answer)) is not None:
        offer.ask.preview(answer.value)


def _show(match: Match) -> None:
    """What the window asks the scripts for, and what a save does with their state."""
    game = match.game
    game.adjusted(Props())
    game.adjusted(Ambience())
    for unit in game.units():
        card_of(game, unit)
    match.codec.decode(match.codec.encode(match.state))
