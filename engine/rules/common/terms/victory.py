"""Who is winning, when the game ends, and the count at its close."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.battles import Scores
from engine.core.figures import Figures
from engine.core.game import Game
from engine.core.modules import Module, Phase
from engine.core.orders import counted
from engine.core.reports import Report, Row, Section
from engine.core.state import Verdict
from engine.core.turns import finish, standing, turn_order
from engine.core.units import SideId, Whereabouts
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.common.terms.advice import advice
from engine.rules.common.terms.escapes import escapes, let_them_leave
from engine.rules.common.terms.markers import markers
from engine.rules.common.terms.score import (
    Gain,
    awards_of,
    bank,
    has_got_away,
    holder_of,
    objectives_of,
    score,
    scorer_of,
    totals_of,
    victory_of,
)
from engine.rules.common.terms.wording import victory_in_words, what_wins

victory = Module("terms_victory")

RULE = "terms.victory"
LAST_OF_ALL = 1000


def victory_modules(own: Module, phases: Sequence[Phase], moves: Phase) -> tuple[Module, ...]:
    """A rule set's variant: the shared modules, and its `own`, which gains their timing."""
    own.runs_in((moves, phases[-1]), let_them_leave, LAST_OF_ALL)
    own.runs_in(phases[-1:], close_the_turn, LAST_OF_ALL + 1)
    own.runs_in(phases[:-1], end_if_decided, LAST_OF_ALL + 1)
    return score, escapes, victory, markers, advice, own


@victory.during(DEPLOYMENT, order=-45)
async def state_the_terms(game: Game) -> None:
    for sentence in victory_in_words(game.setup.scenario):
        game.record("terms.this-battle", sentence.removesuffix("."))


@victory.scores
def the_lead_wins(game: Game) -> Verdict:
    totals, terms = totals_of(game), victory_of(game)
    behind, ahead = sorted(totals, key=totals.__getitem__)
    winner = ahead if totals[ahead] - totals[behind] >= terms.lead else terms.tie
    tally = ", ".join(f"{game.side_name(side)} {total:.0f}" for side, total in totals.items())
    return Verdict(winner, tally, RULE)


@victory.adjusts(Scores)
def the_breakdown(game: Game, scores: Scores) -> Scores:
    totals, sections = totals_of(game), []
    for side, total in totals.items():
        rows = [Row((reason, str(points))) for reason, points in awards_of(game, side)]
        rows.append(Row(("Total", f"{total:.0f}"), tone="accent"))
        sections.append(Section(f"{game.side_name(side)} scores", tuple(rows)))
    report = Report("Victory points", what_wins(game.setup.scenario), tuple(sections))
    return replace(scores, points=totals, report=report)


@victory.adjusts(Figures)
def points_by_source(game: Game, told: Figures) -> Figures:
    figures: dict[str, float] = {}
    for side in game.setup.scenario.sides:
        for reason, points in awards_of(game, side):
            name = f"{game.side_name(side)}: {reason}"
            figures[name] = figures.get(name, 0) + points
    return told.adding(figures)


@victory.step
async def close_the_turn(game: Game) -> None:
    order, state = turn_order(game), game.state
    if state.side != order.first:
        _score_what_is_kept(game)
    if not _end_if_decided(game) and state.side != order.first and state.turn == order.turns:
        _count_up(game)


@victory.step
async def end_if_decided(game: Game) -> None:
    _end_if_decided(game)


def _end_if_decided(game: Game) -> bool:
    """Ruling: a side that has the table to itself plays on while it has an objective to score."""
    sides = game.setup.scenario.sides
    left = [side for side in sides if game.units(side) or game.units(side, Whereabouts.RESERVE)]
    if len(left) == len(sides):
        return False
    verdict = None
    for side in left:
        if victory_of(game).wipe_out and not has_got_away(game, loser := game.opponent(side)):
            verdict = Verdict(side, f"{game.side_name(loser)} wiped out", "terms.wipe-out")
        elif _has_work_left(game, side):
            return False
    _count_up(game)
    finish(game, verdict or standing(game))
    return True


def _has_work_left(game: Game, side: SideId) -> bool:
    objectives = game.setup.scenario.objectives.values()
    return bool(turn_order(game).turns) and any(each.is_for(side) for each in objectives)


def _score_what_is_kept(game: Game) -> None:
    for key, objective in objectives_of(game, "keep").items():
        if (side := scorer_of(game, key)) is not None:
            bank(game, Gain(side, key, objective.points or 0))
        _tell_who_holds(game, key, "terms.keep")


def _tell_who_holds(game: Game, key: str, rule: str) -> None:
    objective, side = game.setup.scenario.objectives[key], holder_of(game, key)
    text = f"{objective.title} is held by {'nobody' if side is None else game.side_name(side)}"
    if scorer_of(game, key) is not None:
        text += f": {counted(objective.points or 0, 'point')}"
    game.record(rule, text, about=side)


def _count_up(game: Game) -> None:
    for key in objectives_of(game, "hold"):
        _tell_who_holds(game, key, "terms.hold")
    for side, total in totals_of(game).items():
        detail = "; ".join(f"{reason} {points}" for reason, points in awards_of(game, side))
        text = f"Points for {game.side_name(side)}: {total:.0f}"
        game.record(RULE, text, about=side, detail=detail)
