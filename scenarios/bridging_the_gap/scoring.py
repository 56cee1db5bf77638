"""The attacker scores by getting away to the south, and the defender by holding on."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    MOVES,
    Ambience,
    Area,
    Caption,
    Decision,
    Game,
    Memory,
    Module,
    Offer,
    Order,
    Point,
    Pose,
    Report,
    Row,
    Scores,
    Section,
    SideId,
    UnitId,
    Verdict,
    Whereabouts,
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
)

from .muster import attacker

scoring = Module("scoring")

POINTS_A_TURN = 10
LEEWAY = 0.1
MARKED = 0.5
"""The depth of the band that shows the scoring edge."""
ON_THE_FRAME = -0.6
"""Where its caption goes, clear of the defenders."""
RULE = "gap.end"
EMPTY_HANDED = "You have not scored, so to withdraw is to lose."


class Score(Memory, of=scoring):
    attacker: float = 0.0
    defender: float = 0.0


def score_of(game: Game) -> Score:
    return game.recall(Score) or Score()


def _points(game: Game) -> dict[SideId, float]:
    score, attackers = score_of(game), attacker(game)
    return {attackers: score.attacker, game.opponent(attackers): score.defender}


@scoring.scores
def higher_score_wins(game: Game) -> Verdict:
    score, points = score_of(game), _points(game)
    winner = None if score.attacker == score.defender else max(points, key=points.__getitem__)
    tally = ", ".join(f"{game.side_name(side)} {total:g}" for side, total in points.items())
    return Verdict(winner, tally, RULE)


@scoring.adjusts(Scores)
def the_score(game: Game, scores: Scores) -> Scores:
    return replace(scores, points=_points(game))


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
    way_out = Trigger("south", edge, get_away, "leaves the table, and scores", is_exit=True)
    return replace(ground, triggers=(*ground.triggers, way_out))


@scoring.adjusts(Ambience)
def mark_the_way_south(game: Game, ambience: Ambience) -> Ambience:
    middle = game.table.width / 2
    edge = Area(rectangle(Pose(middle, MARKED, 90), game.table.width, MARKED).corners, "accent")
    words = Caption(Point(middle, ON_THE_FRAME), "Raiders score by leaving here", "accent")
    return replace(ambience, marks=(*ambience.marks, edge, words))


@scoring.step
async def get_away(game: Game, unit_id: UnitId) -> None:
    unit, score = game.unit(unit_id), score_of(game)
    game.remember(replace(score, attacker=score.attacker + unit.points))
    text = f"{unit.name} gets away south, and scores {unit.points:g}"
    # He keeps his model, which marks him as no casualty.
    game.change(unit_id, whereabouts=Whereabouts.GONE)
    game.record("gap.attacker-points", text, about=unit)
    game.announce(Removed(unit_id))


@scoring.during(END_OF_TURN, order=10)
async def last_chance_to_withdraw(game: Game) -> None:
    """The attacker is asked out of turn only when the points to come would cost him his lead."""
    lead = score_of(game).attacker - score_of(game).defender
    if game.state.side != attacker(game) and 0 < lead <= POINTS_A_TURN:
        game.then(withdraw, f"The defender is about to score {POINTS_A_TURN}.")


@scoring.during(END_OF_TURN, order=20)
async def another_turn_held(game: Game) -> None:
    side, score = game.state.side, score_of(game)
    if side != attacker(game):
        game.remember(replace(score, defender=score.defender + POINTS_A_TURN))
        text = f"The river is held for another turn: {POINTS_A_TURN} points"
        game.record("gap.defender-points", text, about=side)


@scoring.on(Removed)
async def is_anyone_left(game: Game, _: Removed) -> None:
    """Ruling: a war machine with nobody to work it is not somebody on the table."""
    survivors, score = game.units(attacker(game)), score_of(game)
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
    if game.state.side == attacker(game):
        hint = "End the game on the present score." if score_of(game).attacker else EMPTY_HANDED
        yield Order("withdraw", "Withdraw", hint=hint, weight=0.01, step=withdraw, args=("",))


@scoring.step
async def withdraw(game: Game, hint: str) -> None:
    """Ruling: an attacker who withdraws with no points loses, even if the defender has none."""
    verdict = higher_score_wins(game)
    prompt = f"Withdraw, and end the game at {verdict.reason}?"
    if not score_of(game).attacker:
        verdict, hint = replace(verdict, winner=game.opponent(attacker(game))), EMPTY_HANDED
    offers = Offer("stay", "Fight on"), Offer("withdraw", "End the game")
    # Its button stands in a report, well away from the one that led here.
    result = "A draw" if verdict.winner is None else f"{game.side_name(verdict.winner)} wins"
    outcome = Section("If you withdraw now", (Row((result,), offers=("withdraw",)),))
    report = Report("Withdraw?", f"{verdict.reason}. {hint}".strip(), (outcome,))
    question = Decision(
        attacker(game), RULE, prompt, offers, offers[0].answer(), hint=hint, report=report
    )
    if (await game.ask(question)).offer == "withdraw":
        text = "The raiders withdraw" + " with nothing to show" * (not score_of(game).attacker)
        game.record(RULE, text, about=attacker(game))
        finish(game, verdict)
