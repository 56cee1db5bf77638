"""A sensible club player: it takes the scenario's advice, and then the rule set's."""

from collections.abc import Iterator

from engine.bots.regiments.tactics import REGIMENT_TACTICS
from engine.bots.seats import Seat, Thinking
from engine.bots.skirmish.tactics import SKIRMISH_TACTICS
from engine.bots.squads.tactics import SQUAD_TACTICS
from engine.core.decisions import Answer, Decision
from engine.core.game import Game

TACTICS = {"regiments": REGIMENT_TACTICS, "skirmish": SKIRMISH_TACTICS, "squads": SQUAD_TACTICS}


def sensible_answers(game: Game, decision: Decision) -> Iterator[Answer | None]:
    """Legal answers, the best first and the default last, with None for each pause."""
    tactics = TACTICS.get(game.rules.rule_set.id, ())
    for module in (*reversed(game.rules.modules), *tactics):
        for rules, advise in module.advisers:
            if not rules or decision.rule in rules:
                for answer in advise(game, decision):
                    is_legal = answer is not None and decision.check(answer) is None
                    yield answer if is_legal else None
    yield decision.default


def best_answer(game: Game, decision: Decision) -> Thinking:
    for answer in sensible_answers(game, decision):
        if answer is not None:
            return answer
        yield
    return decision.default


def tactician(seat: Seat) -> Thinking:
    return best_answer(seat.game, seat.decision)
