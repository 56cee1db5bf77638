"""Checking a scenario's folder: its data, its scripts' names, its tests, and some trial games."""

import re
from collections.abc import Generator, Iterator
from itertools import cycle
from pathlib import Path
from types import ModuleType

from engine.bots.players import TACTICIAN
from engine.core.game import Game
from engine.core.match import Match, opening_state
from engine.core.modules import Module
from engine.core.options import OptionValue, spell
from engine.core.setup import Setup
from engine.errors import BadInput, RuleFault
from engine.playtest import checking_names as names
from engine.playtest.checking_findings import Checked, Finding, Progress
from engine.playtest.checking_trials import play_out, run_tests
from engine.storage.consent import Untrusted
from engine.storage.files import BadFile, decode, is_file, read_bytes, read_toml
from engine.storage.lending import loans_for
from engine.storage.problems import Flaw, did_you_mean
from engine.storage.rulebook import RulesFile, load_rulebook
from engine.storage.scenarios import (
    SCENARIO_FILE,
    ScenarioFolder,
    load_rules,
    make_setup,
    module_names,
    read_folder,
    script_files,
)
from engine.storage.scripts import ScriptError, import_script, siblings_of

__all__ = ["GAMES", "Checked", "Finding", "Progress", "check_folder", "checking"]

GAMES = 4
SEATINGS = (("random",) * 2, (TACTICIAN, "random"), ("random", TACTICIAN), (TACTICIAN,) * 2)
BEFORE_GAMES = 0.1
"""The share of the work."""


def check_folder(path: Path, games: int = GAMES) -> Checked:
    work = checking(path, games)
    try:
        while True:
            next(work)
    except StopIteration as done:
        checked: Checked = done.value
        return checked


def checking(path: Path, games: int = GAMES) -> Generator[Progress, None, Checked]:
    """The same in small pieces. It runs the folder's scripts."""
    checked = Checked(path.resolve())
    yield Progress("Reading the files", 0)
    try:
        yield from _Check(read_folder(checked.folder), checked).run(games)
    except Untrusted:
        raise
    except BadInput as error:
        _add_refusal(checked, error)
    try:
        _own_pages(checked.folder)
    except BadInput as error:
        checked.add_fault(error)
    return checked


def _own_pages(folder: Path) -> set[str]:
    sections = read_toml(file, RulesFile).sections if is_file(file := folder / "rules.toml") else ()
    return {rule.id for section in sections for rule in section.rules}


def _add_refusal(checked: Checked, error: BadInput) -> None:
    """One that names scenario.toml, but no line of it, is given the line of the name it quotes."""
    file = checked.folder / SCENARIO_FILE
    _, is_named, text = str(error).partition(f"{SCENARIO_FILE}: ")
    if isinstance(error, ScriptError) or not (is_named or isinstance(error, BadFile)):
        checked.add_fault(error)
        return
    for flaw in error.flaws if isinstance(error, BadFile) else [Flaw(file, None, text)]:
        line, hint = flaw.line, ""
        if line is None and is_file(Path(flaw.file)):
            line = names.line_naming(Path(flaw.file), flaw.text)
        if unknown := re.search(r"'([^']+)'\. Choose from: (.*)\.$", flaw.text):
            hint = did_you_mean(unknown[1], unknown[2].split(", "))
        elif lost := re.search(r"no script (.*\.py) ", flaw.text):
            hint = did_you_mean(lost[1], (each.name for each in checked.folder.glob("*.py")))
        checked.add(Finding(Flaw(flaw.file, line, flaw.text + hint)))


class _Check:
    def __init__(self, folder: ScenarioFolder, checked: Checked) -> None:
        self._folder = folder
        self._checked = checked
        self._tests = sorted(folder.path.glob("test_*.py"))
        self._uses: list[names.Use] = []
        self._pages: set[str] = set()

    def run(self, games: int) -> Iterator[Progress]:
        folder, checked = self._folder, self._checked
        scripts = self._own_scripts()
        setup = make_setup(folder, 1)
        if not checked.is_sound:
            return
        self._pages = {r.id for each in load_rulebook(folder).sections for r in each.rules}
        self._uses = [use for script in scripts for use in names.uses_in(script)]
        self._check_names(setup, scripts)
        if not checked.is_sound:
            return
        for name, choice in self._other_choices():
            yield Progress(f"Starting a game with {name}={spell(choice)}", BEFORE_GAMES / 3)
            self._try_starting(name, choice)
        for file in self._tests:
            for _ in run_tests(file, checked):
                yield Progress(f"Running {file.name}", BEFORE_GAMES / 2)
        cited: set[str] = set()
        for seed, seating in zip(range(1, games + 1), cycle(SEATINGS)):
            players = dict(zip(map(str, folder.scenario.sides), seating, strict=True))
            for done in self._trial(setup.model_copy(update={"seed": seed}), players, cited):
                share = BEFORE_GAMES + (1 - BEFORE_GAMES) * (seed - 1 + done) / games
                yield Progress(f"Trial game {seed} of {games}: {' against '.join(seating)}", share)
        if checked.games:
            logged = {use.name for use in self._uses if use.kind == names.LOGGED}
            checked.unfired = sorted((logged & _own_pages(folder.path)) - cited)

    def _own_scripts(self) -> list[ModuleType]:
        """Each is imported by itself, so that one error does not hide the next."""
        scripts = []
        for file in script_files(self._folder):
            try:
                scripts.append(import_script(file))
            except ScriptError as error:
                self._checked.add_fault(error)
        files = {Path(script.__file__ or ""): script for script in siblings_of(scripts)}
        here = self._folder.path
        return [s for file, s in files.items() if file.parent == here and file not in self._tests]

    def _check_names(self, setup: Setup, scripts: list[ModuleType]) -> None:
        folder, rules = self._folder, load_rules(self._folder, setup)
        game = Game(setup, rules, opening_state(setup))
        flaws = [*names.flaws_in_data(folder, setup.table, self._pages)]
        flaws += names.unknown_names(self._uses, game, self._pages)
        own = [value for s in scripts for value in vars(s).values() if isinstance(value, Module)]
        for module in (each for each in rules.modules if each in own):
            flaws += names.flaws_in_hooks(module, rules)
        for loan in loans_for(folder.scenario.rules):
            if loan.lender.id != folder.scenario.id and loan.is_taken_by(folder.scenario):
                lacks = loan.lacks(folder.scenario, setup.table)
                flaws += (Flaw(folder.file, None, lack) for lack in lacks)
        for flaw in flaws:
            self._checked.add(Finding(flaw))
        self._warn_of_idle_scripts({Path(script.__file__ or "") for script in scripts})

    def _warn_of_idle_scripts(self, imported: set[Path]) -> None:
        folder = self._folder
        lent = (name for lend in folder.scenario.lends.values() for name in lend.modules)
        named = {name.rpartition(".")[2] for name in (*module_names(folder), *lent)}
        for file in folder.path.glob("*.py"):  # A sequel names the scripts that it adds.
            named.update(re.findall(r"[.\"'](\w+)(?:[\"']| import)", decode(read_bytes(file))))
        for file in sorted(set(folder.path.glob("*.py")) - imported - set(self._tests)):
            if file.stem not in (*named, "__init__", "conftest"):
                name = f"{folder.scenario.id}.{file.stem}"
                text = f'This never runs. Add "{name}" to modules in {SCENARIO_FILE}.'
                self._checked.add(Finding(Flaw(file, None, text), is_error=False))

    def _other_choices(self) -> Iterator[tuple[str, OptionValue]]:
        for name, option in self._folder.scenario.options.items():
            yield from ((name, choice) for choice in option.choices[1:])

    def _try_starting(self, name: str, choice: OptionValue) -> None:
        try:
            setup = make_setup(self._folder, 1, {name: choice})
            Match(setup, load_rules(self._folder, setup))
        except (BadInput, RuleFault) as fault:
            flaw = self._checked.flaw_of(fault)
            if not any(known.flaw.place == flaw.place for known in self._checked.findings):
                text = f"{flaw.text} (with --set {name}={spell(choice)})"
                self._checked.add(Finding(flaw._replace(text=text)))

    def _trial(self, setup: Setup, players: dict[str, str], cited: set[str]) -> Iterator[float]:
        """Yields roughly how much of the game is played."""
        checked, rules, flaws = self._checked, load_rules(self._folder, setup), []
        length = int(setup.options.get(setup.scenario.length, 0)) or 20
        earlier = set(cited)
        try:
            match = Match(setup, rules)
            for _ in play_out(match, players, cited):
                yield min(match.state.turn / (length + 1), 1)
            checked.games += 1
        except Exception as fault:  # noqa: BLE001 - the edge that reports it
            flaws.append(checked.flaw_of(fault))
        for rule in sorted(cited - earlier - self._pages):
            flaws.append(
                Flaw(self._folder.path / "rules.toml", None, names.no_page(rule, self._pages))
            )
        for flaw in flaws:
            checked.add(Finding(flaw, seed=setup.seed, players=tuple(players.items())))
