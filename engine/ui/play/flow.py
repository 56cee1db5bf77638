"""Moves a game along: answers, their playback, the computer's turns and standing orders."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.bots.players import BOTS, ELSEWHERE, HUMAN, TACTICIAN
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.log import Moment
from engine.core.state import State
from engine.core.umpire.edits import Ruling
from engine.core.units import SideId
from engine.reports.upshot import Upshot
from engine.storage.sitting import Sitting
from engine.ui.board.playback import Playback
from engine.ui.play.aftermath import Aftermath
from engine.ui.play.recap import Recap
from engine.ui.play.thinker import Thinker
from engine.ui.sound.performance import Perform

Stage = tuple[int, SideId, str]
Span = tuple[int, SideId | None, str]
Wish = Callable[[Decision], Answer | None]
"""One of several answers to be given in a row, worked out when its turn comes."""


class HandOver(NamedTuple):
    keeper: SideId
    """Whose secret it is."""
    is_done: bool
    """Whether he has answered, so that the other player may look again."""


def stage_of(state: State) -> Stage:
    return state.turn, state.side, state.phase


def _span_of(state: State) -> Span:
    """One phase. Before the battle the sides share it, however often it passes between them."""
    return state.turn, state.side if state.turn else None, state.phase


class Flow:
    def __init__(self, sitting: Sitting, perform: Perform = Playback) -> None:
        self.sitting = sitting
        self._perform = perform
        self.match = sitting.match
        self.match.is_shown = True
        self.playback: Playback | None = None
        self.is_halted = False
        """The computer met a fault, and waits to be told what to do."""
        self._opened_at = self.match.state
        self._moments: Sequence[Moment] = ()
        self._aftermath = Aftermath(self.match.state)
        self._asks_the_same = False
        self._standing_orders: set[tuple[Span, SideId]] = set()
        """Each lasts out its phase, and resumes after any other question that comes between."""
        self._delegated: tuple[Span, SideId] | None = None
        """The phase that a person has left to the computer."""
        self._thinker = Thinker()
        self._hurried_turn: tuple[int, SideId] | None = None
        self._runs: dict[int, int] = {}
        """Answers given in one gesture with no dice: the count of decisions after, and before."""
        self._alone: SideId | None = None
        """Who has the screen to himself, while the other player looks away."""
        self.recap = Recap(sitting, perform)
        self._go_on_with_recap()

    @property
    def hand_over(self) -> HandOver | None:
        """What must happen before anything more is shown, when two people share the screen."""
        if (decision := self.match.decision) is None:
            return None
        keeper = decision.side if decision.is_secret and len(self.humans) > 1 else None
        if self._alone is not None and self._alone != keeper:
            return HandOver(self._alone, is_done=True)
        if keeper is not None and self._alone is None and self.playback is None:
            return HandOver(keeper, is_done=False)
        return None

    def hand_on(self) -> None:
        if (hand_over := self.hand_over) is not None:
            self._alone = None if hand_over.is_done else hand_over.keeper

    @property
    def humans(self) -> list[SideId]:
        return [side for side, kind in self.sitting.players.items() if kind == HUMAN]

    @property
    def decision(self) -> Decision | None:
        """What a person may answer now. Playback hides it, unless it is the same question again."""
        is_hidden = self.playback is not None and not self._asks_the_same
        is_anothers = self.is_automatic or self.awaited is not None
        return None if is_hidden or is_anothers or self.hand_over else self.match.decision

    @property
    def awaited(self) -> SideId | None:
        """The side that must decide, if its player is elsewhere."""
        if (decision := self.match.decision) is None:
            return None
        return decision.side if self.sitting.players[decision.side] == ELSEWHERE else None

    @property
    def is_sent(self) -> bool:
        return self.sitting.sent_at is self.match.state

    @property
    def is_automatic(self) -> bool:
        """Whether the computer, or a standing order, answers the waiting decision."""
        return self._bot is not None or self._is_ordered

    @property
    def _bot(self) -> str | None:
        """The kind of computer player that is to answer, if one is."""
        if (decision := self.match.decision) is None:
            return None
        if (kind := self.sitting.players[decision.side]) in BOTS:
            return kind
        return TACTICIAN if self._delegated == (_span_of(self.match.state), decision.side) else None

    @property
    def _is_ordered(self) -> bool:
        decision, span = self.match.decision, _span_of(self.match.state)
        if decision is None or not decision.repeats:
            return False
        return (span, decision.side) in self._standing_orders

    @property
    def is_running(self) -> bool:
        has_more = self.playback is not None or (self.is_automatic and not self.is_halted)
        return has_more and self.hand_over is None

    @property
    def has_played(self) -> bool:
        """Whether anything has been answered since the game was opened."""
        return self.match.state is not self._opened_at

    @property
    def shown_game(self) -> Game:
        """The game as far as the playback has told it."""
        if self.playback is None or not self.playback.shown:
            stop, match = self.recap.stop, self.match
            return match.game if stop is None else Game(match.setup, match.rules, stop.state)
        state = self._moments[self.playback.shown - 1].state
        return Game(self.match.setup, self.match.rules, state)

    @property
    def shown_entries(self) -> int:
        untold = 0 if self.playback is None else len(self._moments) - self.playback.shown
        stop = self.recap.stop
        return (len(self.match.log) if stop is None else stop.entries) - untold

    @property
    def upshot(self) -> Upshot | None:
        """What a person's last answer led to, as far as the playback has told it."""
        return self._aftermath.upshot(len(self.match.log) - self.shown_entries)

    def give(self, answer: Answer) -> None:
        self._start_upshot()
        self._answer(answer)

    def _answer(self, answer: Answer) -> None:
        self._forget_undone_runs()
        self._play(lambda: self.match.answer(answer))

    def give_each(self, wishes: Sequence[Wish]) -> None:
        """Give those that are still legal, for as long as the same question comes back."""
        match, before = self.match, self.match.state
        question = stage_of(before), _topic(match.decision)

        def answer_all() -> list[Moment]:
            moments = []
            for wish in wishes:
                decision = match.decision
                if decision is None or (stage_of(match.state), _topic(decision)) != question:
                    break
                if (answer := wish(decision)) is not None and decision.check(answer) is None:
                    moments += match.answer(answer)
            return moments

        self._forget_undone_runs()
        self._start_upshot()
        self._play(answer_all)
        if match.state.dice == before.dice and match.state.decisions > before.decisions:
            self._runs[match.state.decisions] = before.decisions

    def give_for_the_rest(self) -> None:
        if (decision := self.decision) is not None:
            self._standing_orders.add((_span_of(self.match.state), decision.side))
            self.give(decision.default)

    def delegate(self) -> None:
        """Leave the rest of this phase to the computer."""
        if (decision := self.decision) is not None:
            self._start_upshot()
            self._delegated = _span_of(self.match.state), decision.side

    def concede(self, side: SideId) -> None:
        self._play(lambda: self.match.concede(side))

    def overrule(self, ruling: Ruling) -> None:
        """The umpire's changes are shown at once, with no playback."""
        self._forget_undone_runs()
        self.match.overrule(ruling)
        self.stop()
        self.is_halted = False
        self._start_upshot()

    def redo(self) -> None:
        match, now = self.match, self.match.state.decisions
        end = next((after for after, before in self._runs.items() if before == now), now)

        def redo_all() -> list[Moment]:
            moments = match.redo()
            while match.can_redo and match.state.decisions < end:
                moments += match.redo()
            return moments

        self._start_upshot()
        self._play(redo_all)

    def undo(self, fresh_dice: bool = False) -> None:
        self.stop()
        self.is_halted = False
        start = self._runs.get(self.match.state.decisions)
        self.match.undo(self.humans, fresh_dice)
        while start is not None and self.match.state.decisions > start:
            self.match.undo(self.humans)
        self._start_upshot()

    def seat(self, side: SideId, kind: str = HUMAN) -> None:
        """Change who plays a side."""
        self.sitting.players[side] = kind
        self.stop()
        self.is_halted = False

    def swap_sides(self) -> None:
        players = self.sitting.players
        for side, kind in zip(list(players), reversed(list(players.values())), strict=True):
            self.seat(side, kind)

    def retry(self) -> None:
        self.is_halted = False

    def stop(self) -> None:
        """End the playback and any standing order, and take back a phase from the computer."""
        self.playback = self._hurried_turn = self._delegated = None
        self._standing_orders = set()
        self.recap.end()

    def skip(self) -> None:
        """End the playback, and any more that would come this turn before a person is asked."""
        self.playback = None
        self.recap.end()
        self._hurried_turn = stage_of(self.match.state)[:2] if self.is_automatic else None

    def tick(self, seconds: float) -> None:
        decision, playback = self.match.decision, self.playback
        if self.hand_over is not None:
            return
        if playback is not None:
            playback.advance(seconds)
            if playback.finished:
                self._go_on_with_recap()
        if decision is not None and self._is_ordered:
            if playback is None:
                self._answer(decision.default)
        elif (kind := self._bot) is not None and not self.is_halted:
            self.is_halted = True  # It stays so if the thinking or the answer raises a fault.
            answer = self._thinker.work(kind, self.match)
            if answer is not None and playback is None:
                self._answer(answer)
            self.is_halted = False

    def _go_on_with_recap(self) -> None:
        self.playback = None
        self.playback = self.recap.go_on()
        if self.recap.stop is not None:
            self._moments = self.recap.stop.moments

    def _start_upshot(self) -> None:
        self._aftermath = Aftermath(self.match.state)

    def _forget_undone_runs(self) -> None:
        now = self.match.state.decisions
        self._runs = {after: before for after, before in self._runs.items() if after <= now}

    def _play(self, act: Callable[[], list[Moment]]) -> None:
        before, asked, orders = self.match.state, self.match.decision, self._standing_orders
        # A fault in the rules ends the standing orders, which would only meet it again.
        self.playback, self._standing_orders = None, set()
        self.recap.end()
        self._moments = act()
        self._aftermath.moments += self._moments
        stage, asking = stage_of(self.match.state), self.match.decision
        span = _span_of(self.match.state)
        self._standing_orders = {order for order in orders if order[0] == span}
        if self._delegated is not None and self._delegated[0] != span:
            self._delegated = None
        self._asks_the_same = stage == stage_of(before) and _topic(asked) == _topic(asking)
        if self._hurried_turn != stage[:2]:
            self._hurried_turn = None
            # From one report to the next the table is covered, and a pause would only flicker.
            if not (asked and asked.report and asking and asking.report):
                self.playback = self._perform(self.match.game, before, self._moments)
        if not self.is_automatic:
            self._hurried_turn = None


def plainly(answer: Answer) -> Wish:
    return lambda _: answer


def _topic(decision: Decision | None) -> object:
    if decision is None:
        return None
    return decision.side, decision.rule, decision.subject, decision.is_secret
