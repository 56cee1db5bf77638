"""Finding the names that a scenario uses and nothing defines, also in code that seldom runs."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.rules import Rules
from engine.errors import UnknownName
from engine.storage.files import decode, line_of, read_bytes
from engine.storage.problems import Flaw, did_you_mean
from engine.storage.scenarios import ScenarioFolder
from engine.table.terrain import Table

LOGGED = "rule"
HEEDED = "rule to heed"
MEMBER = "name on the game"
_FIRST_ARGUMENTS = {"option": "option", "role": "role", "zone": "zone", "record": LOGGED}
_EVERY_ARGUMENT = ("advises", "supersedes", "lost_to", "times")


class Use(NamedTuple):
    kind: str
    name: str
    file: Path
    line: int


def uses_in(script: ModuleType) -> Iterator[Use]:
    """Names that are written out, or held in a constant. One that is worked out is passed over."""
    file = Path(script.__file__ or "")
    for node in ast.walk(ast.parse(read_bytes(file))):
        for kind, given in _named_by(node):
            value = vars(script).get(given.id) if isinstance(given, ast.Name) else None
            if isinstance(given, ast.Constant):
                value = given.value
            if isinstance(value, str) and value:
                yield Use(kind, value, file, given.lineno)
        match node:
            case ast.Attribute(value=ast.Name(id="game"), attr=name, ctx=ast.Load()):
                yield Use(MEMBER, name, file, node.lineno)


def _named_by(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    if not isinstance(node, ast.Call):
        return
    yield from ((LOGGED, word.value) for word in node.keywords if word.arg == "rule")
    match node.func, node.args:
        case ast.Attribute(attr="option"), given if len(given) + len(node.keywords) > 1:
            pass  # It has a default, so the scenario need not have it.
        case ast.Attribute(attr=method), [first, *_] if method in _FIRST_ARGUMENTS:
            yield _FIRST_ARGUMENTS[method], first
        case ast.Attribute(attr=method), given if method in _EVERY_ARGUMENT:
            yield from ((HEEDED, each) for each in given)
        case ast.Name(id="Verdict"), [_, _, rule, *_]:
            yield LOGGED, rule


def unknown_names(uses: list[Use], game: Game, pages: Collection[str]) -> Iterator[Flaw]:
    scenario = game.setup.scenario
    known: Mapping[str, Collection[str]] = {
        "option": scenario.options,
        "role": scenario.roles,
        "zone": game.setup.table.zones,
        MEMBER: dir(game),
    }
    for kind, name, file, line in uses:
        if kind in (LOGGED, HEEDED):
            text = "" if name in pages else no_page(name, pages)
        elif name in known[kind]:
            continue
        elif kind == MEMBER:
            text = f"A game has no '{name}'.{did_you_mean(name, known[kind])}"
        else:
            text = _unknown(kind, name, known[kind])
        if text:
            yield Flaw(file, line, text)


def no_page(rule: str, pages: Collection[str]) -> str:
    hint = did_you_mean(rule, pages) or " Give it one in rules.toml."
    return f"The rule '{rule}' has no page.{hint}"


def _unknown(kind: str, name: str, known: Collection[str]) -> str:
    if not known:
        return f"Unknown {kind} '{name}'. This scenario has none."
    return f"{UnknownName(kind, name, known)}{did_you_mean(name, known)}"


def flaws_in_data(folder: ScenarioFolder, table: Table, pages: Collection[str]) -> Iterator[Flaw]:
    scenario, text = folder.scenario, decode(read_bytes(folder.file))
    if scenario.length and scenario.length not in scenario.options:
        said = _unknown("option", scenario.length, scenario.options)
        yield Flaw(folder.file, line_of(("length",), text), f"length: {said}")
    for name, option in scenario.options.items():
        if option.rule and option.rule not in pages:
            line = line_of(("options", name, "rule"), text)
            yield Flaw(folder.file, line, no_page(option.rule, pages))
    castable = (*scenario.sides, *table.zones)
    for role, cast in scenario.roles.items():
        if cast not in castable:
            line = line_of(("roles", role), text)
            yield Flaw(folder.file, line, _unknown("side or zone", cast, castable))


def line_naming(file: Path, complaint: str) -> int | None:
    """The line that holds the first name which a complaint quotes."""
    if (quoted := re.search(r"'([^']+)'", complaint)) is None:
        return None
    value = re.compile(f"[\"']{re.escape(quoted[1])}[\"']")
    lines = decode(read_bytes(file)).split("\n")
    return next((number for number, line in enumerate(lines, 1) if value.search(line)), None)


def flaws_in_hooks(module: Module, rules: Rules) -> Iterator[Flaw]:
    phases = [phase.id for phase in (*rules.rule_set.opening, *rules.rule_set.phases)]
    steps = ((hook.phase, hook.step.run) for hook in module.phase_hooks)
    for phase, hook in (*steps, *module.order_sources, *module.command_sources):
        if phase.id not in phases:
            yield from _at(hook, f"This never runs. {_unknown('phase', phase.id, phases)}")
    for step in module.steps.values():
        for argument in list(signature(step.run).parameters.values())[1:]:
            if argument.annotation is argument.empty:
                text = f"Give '{argument.name}' a type, such as UnitId: a save needs it."
                yield from _at(step.run, text)


def _at(hook: object, text: str) -> Iterator[Flaw]:
    if (code := getattr(hook, "__code__", None)) is not None:
        yield Flaw(Path(code.co_filename), code.co_firstlineno, text)
