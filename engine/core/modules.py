"""A module is a named set of hooks. A rule set is modules, and a scenario adds more."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass, field, replace
from functools import wraps
from inspect import iscoroutinefunction
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    NamedTuple,
    ParamSpec,
    TypeAlias,
    TypeVar,
)

from engine.core.advice import Advice, Adviser
from engine.core.decisions import Decision, Offer
from engine.core.records import Event, Query, Record
from engine.core.state import Call, Verdict
from engine.core.units import Unit, UnitId
from engine.core.watchdog import MOST_AT_ONCE, SCRIPT_PACKAGES, Endless, Misstep

if TYPE_CHECKING:
    from engine.core.game import Game

P = ParamSpec("P")
E = TypeVar("E", bound=Event)
Q = TypeVar("Q", bound=Query)
Running: TypeAlias = Coroutine[Any, Any, None]


@dataclass(frozen=True, slots=True)
class Step(Generic[P]):
    """A short `async def` that the agenda can name. Queue it with `game.then(step, ...)`."""

    name: str
    run: Callable[Concatenate["Game", P], Running]

    def call(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        if kwargs:
            raise TypeError(f"{self.name}: a step takes its arguments by position")
        return Call(self.name, args)


class Phase(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class Order(Offer):
    """An offer that a step carries out. The step gets the unit, `args` and the value given."""

    step: Step[...] = field(kw_only=True)
    args: tuple[object, ...] = field(default=(), kw_only=True)


class Permission(Query):
    """Whether a unit may do something. The first module to refuse gives the reason."""

    unit: Unit
    refusal: str | None = field(default=None, kw_only=True)


R = TypeVar("R", bound=Permission)
Selector: TypeAlias = Callable[["Game", Unit], bool]
OrderSource: TypeAlias = Callable[["Game", Unit], Iterable[Order]]
CommandSource: TypeAlias = Callable[["Game"], Iterable[Order]]
Scorer: TypeAlias = Callable[["Game"], Verdict]


class PhaseHook(NamedTuple):
    phase: Phase
    order: int
    step: Step[...]
    of: Selector | None


def _expect_phase(given: object) -> None:
    if not isinstance(given, Phase):
        raise TypeError("this hook takes a phase from engine.api, such as MOVES, in brackets")


def _expect_class(given: object, kind: type) -> None:
    if not (isinstance(given, type) and issubclass(given, kind)):
        name = getattr(given, "__name__", repr(given))
        raise TypeError(f"this hook takes a kind of {kind.__name__}, and {name} is not one")


def _expect_plain(hook: Callable[..., object]) -> None:
    if iscoroutinefunction(hook):
        raise TypeError(f"{hook.__name__} is not a step, so write it with def, not async def")


def _bounded(advise: Adviser) -> Adviser:
    """Advice comes in pieces, so the watchdog would never see that it does not end."""

    @wraps(advise)
    def advise_for_a_time(game: "Game", decision: Decision) -> Advice:
        for count, answer in enumerate(advise(game, decision) or ()):
            if count == MOST_AT_ONCE:
                raise Misstep(str(Endless("yielded", count)), advise)
            yield answer

    return advise_for_a_time if advise.__module__.startswith(SCRIPT_PACKAGES) else advise


@dataclass(eq=False)
class Module:
    name: str
    steps: dict[str, Step[...]] = field(default_factory=dict, init=False)
    records: dict[str, type[Record]] = field(default_factory=dict, init=False)
    phase_hooks: list[PhaseHook] = field(default_factory=list, init=False)
    reactions: list[tuple[type[Event], Step[...], Callable[["Game", Any], bool] | None]] = field(
        default_factory=list, init=False
    )
    adjusters: list[tuple[type[Query], Callable[["Game", Any], Any]]] = field(
        default_factory=list, init=False
    )
    order_sources: list[tuple[Phase, OrderSource]] = field(default_factory=list, init=False)
    command_sources: list[tuple[Phase, CommandSource]] = field(default_factory=list, init=False)
    special_rules: dict[str, tuple[str, ...]] = field(default_factory=dict, init=False)
    scorer: Scorer | None = field(default=None, init=False)
    withdrawn: list[object] = field(default_factory=list, init=False)
    added_phases: list[tuple[Phase, Phase]] = field(default_factory=list, init=False)
    citations: dict[str, str] = field(default_factory=dict, init=False)
    advisers: list[tuple[tuple[str, ...], Adviser]] = field(default_factory=list, init=False)

    def step(self, run: Callable[Concatenate["Game", P], Running]) -> Step[P]:
        """Declare a step. Annotate its arguments: that is how a save writes them."""
        if not iscoroutinefunction(run):
            raise TypeError(f"{run.__name__} is a step, so write it with async def")
        step = Step(f"{self.name}.{run.__name__}", run)
        if step.name in self.steps:
            raise ValueError(f"there is already a step called {step.name}")
        self.steps[step.name] = step
        return step

    def during(
        self, phase: Phase, order: int = 0
    ) -> Callable[[Callable[["Game"], Running]], Step[[]]]:
        """Run once in a phase. Lower orders run first; the rule set's own work is at 0."""
        _expect_phase(phase)

        def declare(run: Callable[["Game"], Running]) -> Step[[]]:
            step = self.step(run)
            self.phase_hooks.append(PhaseHook(phase, order, step, None))
            return step

        return declare

    def runs_in(self, phases: Iterable[Phase], step: Step[[]], order: int = 0) -> None:
        """Run one step once in each of several phases."""
        self.phase_hooks.extend(PhaseHook(phase, order, step, None) for phase in phases)

    def each(
        self, phase: Phase, of: Selector, order: int = 0
    ) -> Callable[[Callable[["Game", UnitId], Running]], Step[[UnitId]]]:
        """Run in a phase for each of the active side's units on the table that `of` picks."""
        _expect_phase(phase)

        def declare(run: Callable[["Game", UnitId], Running]) -> Step[[UnitId]]:
            step = self.step(run)
            self.phase_hooks.append(PhaseHook(phase, order, step, of))
            return step

        return declare

    def on(
        self, event: type[E], when: Callable[["Game", E], bool] | None = None
    ) -> Callable[[Callable[["Game", E], Running]], Step[[E]]]:
        """React to an event, in a step of its own that runs when the current one ends."""
        _expect_class(event, Event)

        def declare(run: Callable[["Game", E], Running]) -> Step[[E]]:
            step = self.step(run)
            self.reactions.append((event, step, when))
            return step

        return declare

    def adjusts(
        self, query: type[Q]
    ) -> Callable[[Callable[["Game", Q], Q]], Callable[["Game", Q], Q]]:
        """Change what the rules are about to use. Never roll, ask or change the game here."""
        _expect_class(query, Query)

        def declare(adjust: Callable[["Game", Q], Q]) -> Callable[["Game", Q], Q]:
            _expect_plain(adjust)
            self.adjusters.append((query, adjust))
            return adjust

        return declare

    def forbids(
        self, *permissions: type[R]
    ) -> Callable[[Callable[["Game", R], str | None]], Callable[["Game", R], str | None]]:
        """Refuse a permission by returning the reason, in a player's words."""
        for permission in permissions:
            _expect_class(permission, Permission)

        def declare(refuse: Callable[["Game", R], str | None]) -> Callable[["Game", R], str | None]:
            def adjust(game: "Game", query: R) -> R:
                if query.refusal is None and (reason := refuse(game, query)) is not None:
                    return replace(query, refusal=reason)
                return query

            _expect_plain(refuse)
            self.adjusters.extend((permission, adjust) for permission in permissions)
            return refuse

        return declare

    def orders(self, phase: Phase) -> Callable[[OrderSource], OrderSource]:
        """Add to a unit's menu in a phase."""
        _expect_phase(phase)

        def declare(source: OrderSource) -> OrderSource:
            self.order_sources.append((phase, source))
            return source

        return declare

    def commands(self, phase: Phase) -> Callable[[CommandSource], CommandSource]:
        """Offer the active side orders that belong to no one unit, such as those for a group."""
        _expect_phase(phase)

        def declare(source: CommandSource) -> CommandSource:
            self.command_sources.append((phase, source))
            return source

        return declare

    def scores(self, scorer: Scorer) -> Scorer:
        """Say who would win if the game ended now."""
        _expect_plain(scorer)
        self.scorer = scorer
        return scorer

    def advises(self, *rules: str) -> Callable[[Adviser], Adviser]:
        """Yield answers for computer players to decisions under these rules, or else to all."""
        if not all(isinstance(rule, str) for rule in rules):
            raise TypeError("this hook takes the ids of rules in brackets, which may be empty")

        def declare(advise: Adviser) -> Adviser:
            _expect_plain(advise)
            self.advisers.append((rules, _bounded(advise)))
            return advise

        return declare

    def withdraws(self, *hooks: Step[...] | Callable[["Game", Any], Any]) -> None:
        """Switch off other modules' phase hooks, reactions or adjusters. Steps stay queueable."""
        self.withdrawn.extend(hooks)

    def adds_phase(self, phase: Phase, after: Phase) -> None:
        self.added_phases.append((phase, after))

    def supersedes(self, *rules: str, by: str) -> None:
        """Have the log cite another rule wherever it would cite one of these."""
        self.citations.update(dict.fromkeys(rules, by))

    def enforces(self, rule: str, implies: tuple[str, ...] = ()) -> str:
        """Claim a special rule, so that cards do not mark it as unenforced. Returns its name."""
        self.special_rules[rule] = implies
        return rule
