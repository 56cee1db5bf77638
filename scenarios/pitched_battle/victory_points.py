"""Each side scores for the harm that it has done, and needs a clear lead to win."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    COMBAT,
    Game,
    Module,
    Report,
    Row,
    Scores,
    Section,
    SideId,
    Verdict,
    Whereabouts,
    finish,
    turn_order,
)
from engine.api.regiments import Award, Destroyed, VictoryPoints, WinningLead, trophies_of

victory_points = Module("victory_points")

RULE = "regiments.victory-points"
WINNING_LEAD = 100
GENERAL = 100
TROPHIES = {"battle standard": 100, "standard": 25, "challenge": 50}


def _earned(game: Game, side: SideId) -> Iterator[Award]:
    enemy = game.opponent(side)
    for unit in game.units(enemy, Whereabouts.GONE):
        if unit.id in game.setup.entries:
            yield Award("unit", unit.name, unit.points, unit.id)
            if game.setup.entries[unit.id][1] is game.setup.armies[enemy].general:
                yield Award("general", "The enemy general", GENERAL, unit.id)
    for trophy in trophies_of(game, side):
        loser = game.any_unit(trophy.unit)
        reason = f"{loser.possessive} {trophy.kind}"
        if trophy.kind == "challenge":
            reason = f"{loser.name}, slain by a champion"
        yield Award(trophy.kind, reason, TROPHIES[trophy.kind], loser.id)


def _score(game: Game, side: SideId) -> VictoryPoints:
    return game.adjusted(VictoryPoints(side, tuple(_earned(game, side)), RULE))


def _awards(game: Game, side: SideId) -> tuple[Award, ...]:
    return _score(game, side).awards


def _totals(game: Game) -> dict[SideId, float]:
    sides = game.setup.scenario.sides
    return {side: sum(award.points for award in _awards(game, side)) for side in sides}


def _lead_needed(game: Game) -> float:
    return game.adjusted(WinningLead(WINNING_LEAD)).points


@victory_points.scores
def a_clear_lead_wins(game: Game) -> Verdict:
    totals = _totals(game)
    behind, ahead = sorted(totals, key=totals.__getitem__)
    winner = ahead if totals[ahead] - totals[behind] >= _lead_needed(game) else None
    tally = ", ".join(f"{game.side_name(side)} {total:g}" for side, total in totals.items())
    return Verdict(winner, tally, _score(game, ahead).rule)


@victory_points.adjusts(Scores)
def the_breakdown(game: Game, scores: Scores) -> Scores:
    totals, sections = _totals(game), []
    for side, total in totals.items():
        rows = [Row((award.reason, f"{award.points:g}")) for award in _awards(game, side)]
        rows.append(Row(("Total", f"{total:g}"), tone="accent"))
        sections.append(Section(f"{game.side_name(side)} scores", tuple(rows)))
    lead = max(totals.values()) - min(totals.values())
    leader = game.side_name(max(totals, key=totals.__getitem__))
    standing = f"{leader} leads by {lead:g}" if lead else "The scores are level"
    summary = f"{standing}, and it takes a lead of {_lead_needed(game):g} to win on points."
    return replace(scores, points=totals, report=Report("Victory points", summary, tuple(sections)))


def _count_up(game: Game) -> None:
    for side, total in _totals(game).items():
        detail = "; ".join(f"{award.reason} {award.points:g}" for award in _awards(game, side))
        text = f"{game.side_name(side)} scores {total:g}"
        game.record(_score(game, side).rule, text, about=side, detail=detail)
    finish(game, a_clear_lead_wins(game))


def _has_an_army_gone(game: Game) -> bool:
    sides = game.setup.scenario.sides
    return not all(game.units(side) or game.units(side, Whereabouts.RESERVE) for side in sides)


@victory_points.on(Destroyed, when=lambda game, _: game.state.phase != COMBAT.id)
async def is_an_army_gone(game: Game, _: Destroyed) -> None:
    """Ruling: the battle ends when an army is gone. Combats are finished first, for their flags."""
    if _has_an_army_gone(game):
        _count_up(game)


@victory_points.during(COMBAT, order=100)
async def is_the_battle_over(game: Game) -> None:
    order, state = turn_order(game), game.state
    is_last_turn = state.turn == order.turns and state.side != order.first
    if is_last_turn or _has_an_army_gone(game):
        _count_up(game)
