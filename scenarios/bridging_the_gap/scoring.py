"""The attacker scores by getting away to the south, and the defender by holding on."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    MOVES,
    Decision,
    Game,
    Memory,
    Module,
    Offer,
    Order,
    Pose,
    UnitId,
    Verdict,
    finish,
    rectangle,
)
from engine.api.skirmish import (
    END_OF_TURN,
    Ground,
    Removed,
    RoutTest,
    Trigger,
    disc_of,
    fighting_men,
    remove,
)

from .muster import attacker

scoring = Module("scoring")

POINTS_A_TURN = 10
LEEWAY = 0.1
RULE = "gap.end"


class Score(Memory, of=scoring):
    attacker: float = 0.0
    defender: float = 0.0


def _score(game: Game) -> Score:
    return game.recall(Score) or Score()


@scoring.scores
def higher_score_wins(game: Game) -> Verdict:
    score, attackers = _score(game), attacker(game)
    defenders = game.opponent(attackers)
    winner = (
        None
        if score.attacker == score.defender
        else attackers
        if score.attacker > score.defender
        else defenders
    )
    points = {attackers: score.attacker, defenders: score.defender}
    tally = ", ".join(f"{game.side_name(side)} {total:g}" for side, total in points.items())
    return Verdict(winner, tally, RULE)


@scoring.adjusts(RoutTest)
def no_rout_tests(game: Game, test: RoutTest) -> RoutTest:
    return replace(test, applies=False)


@scoring.adjusts(Ground)
def the_way_south(game: Game, ground: Ground) -> Ground:
    """Ruling: an attacker leaves as soon as an ordinary move brings him to the south edge."""
    unit, table = ground.unit, game.table
    if unit.side != attacker(game) or game.state.phase != MOVES.id:
        return ground
    depth = disc_of(unit).radius + LEEWAY
    edge = rectangle(Pose(table.width / 2, depth, 90), table.width, depth)
    return replace(
        ground,
        triggers=(
            *ground.triggers,
            Trigger("south", edge, get_away, "leaves the table, and scores"),
        ),
    )


@scoring.step
async def get_away(game: Game, unit_id: UnitId) -> None:
    unit, score = game.unit(unit_id), _score(game)
    game.remember(replace(score, attacker=score.attacker + unit.points))
    remove(
        game,
        unit,
        "gap.attacker-points",
        f"{unit.name} gets away south, and scores {unit.points:g}",
    )


@scoring.during(END_OF_TURN, order=10)
async def another_turn_held(game: Game) -> None:
    side, score = game.state.side, _score(game)
    if side != attacker(game):
        game.remember(replace(score, defender=score.defender + POINTS_A_TURN))
        game.record(
            "gap.defender-points",
            f"The river is held for another turn: {POINTS_A_TURN} points",
            about=side,
        )


@scoring.on(Removed)
async def is_anyone_left(game: Game, _: Removed) -> None:
    """Ruling: a war machine with nobody to work it is not somebody on the table."""
    survivors, score = game.units(attacker(game)), _score(game)
    if fighting_men(game, attacker(game)):
        if fighting_men(game, game.opponent(attacker(game))):
            return
        if game.option("survivors_score"):
            points = sum(unit.points for unit in survivors)
            game.remember(replace(score, attacker=score.attacker + points))
            game.record(
                RULE, f"With no defender left, the survivors score {points:g}", about=attacker(game)
            )
    finish(game, higher_score_wins(game))


@scoring.commands(MOVES)
def withdraw_order(game: Game) -> Iterator[Order]:
    """Ruling: the attacker withdraws during his own moves, and the score then stands."""
    if game.state.side == attacker(game):
        yield Order(
            "withdraw",
            "Withdraw",
            hint="End the game on the present score.",
            weight=0.01,
            step=withdraw,
        )


@scoring.step
async def withdraw(game: Game) -> None:
    offers = Offer("stay", "Fight on"), Offer("withdraw", "Withdraw")
    prompt = f"Withdraw, and end the game at {higher_score_wins(game).reason}?"
    answer = await game.ask(Decision(attacker(game), RULE, prompt, offers, offers[0].answer()))
    if answer.offer == "withdraw":
        game.record(RULE, "The raiders withdraw", about=attacker(game))
        finish(game, higher_score_wins(game))
