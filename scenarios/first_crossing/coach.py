"""Which tips suit the game as it stands. Nothing is remembered, so an undo or a load is safe."""

from collections.abc import Iterator

from engine.api import COMBAT, MOVES, Coaching, Game, Module, Tip
from engine.api.regiments import Engaged

from .orders import how_to_answer
from .scene import ENEMY, LEARNER, hamlet, has_done, latest, troops

coach = Module("lesson_coach")


@coach.adjusts(Coaching)
def teach(game: Game, asked: Coaching) -> Coaching:
    if game.state.verdict is not None:
        return asked.adding(_farewell(game))
    if asked.decision is None:
        return asked.adding(_while_waiting(game))
    if asked.decision.side != LEARNER:
        return asked
    return asked.adding(
        *_looking_about(game, asked),
        *_what_happened(game, asked),
        *how_to_answer(game, asked, asked.decision),
    )


def _looking_about(game: Game, asked: Coaching) -> Iterator[Tip]:
    if game.state.turn > 1 or has_done(asked, "jengen.steer", "jengen.drift"):
        return
    yield Tip(
        "welcome",
        "Welcome to the river",
        f"You lead the Empire, in blue. You have {game.option('turns')} turns to cross the river "
        "and take this hamlet.",
        hamlet(game).centre,
        until="next",
    )
    text = "Point at the table and roll the mouse wheel to zoom in. The + key does it too."
    yield Tip("zoom", "Take a closer look", text, until="zoom")
    text = "While you are zoomed in, the arrow keys slide the table about. Try one."
    yield Tip("pan", "Look around", text, until="pan")
    text = "Zoom out again, or press Home, to see the whole table."
    yield Tip("fit", "Stand back", text, until="fit")
    if (knights := troops(game, "Knights")) is not None:
        text = "Each block of models is a unit, which moves and fights as one. "
        yield Tip("hover", "Units", f"{text}Point at your Knights.", knights, until="hover")
    text = (
        "Pointing at any unit brings up its card here. M is its speed in inches; "
        "the game works out the other numbers for you."
    )
    yield Tip("card", "A unit's card", text, "card", until="next")
    text = (
        "A turn runs through these phases, passing over any with nothing to do. "
        "The bar at the very bottom always says what is wanted."
    )
    yield Tip("phases", "A turn", text, "phases", until="next")


def _what_happened(game: Game, asked: Coaching) -> Iterator[Tip]:
    """Each is told soon after the event, or not at all."""
    if drift := latest(game, asked, "jengen.drift"):
        text = (
            f"{drift}. On a river roll of 1 the current takes the raft, "
            "and one that is carried off the table is lost."
        )
        yield Tip("drift", "The current", text, troops(game, drift.split()[0]), until="next")
    yield from _after_a_charge(game, asked)
    if result := latest(game, asked, "regiments.combat-result"):
        text = (
            f"{result}. Wounds, charging, ranks and banners all score, "
            "and the losers must pass a test of nerve or run."
        )
        yield Tip("result", "The combat result", text, "log", until="next")
    if game.state.turn == 2 and game.state.side == LEARNER:
        text = (
            "The log tells all that happens, with every die, so you need no rulebook. "
            "Click a blue line to read its rule, then press Esc to come back."
        )
        yield Tip("log", "Why did that happen?", text, "log", until="rule")
        prize = game.setup.scenario.objectives["hamlet"].points
        text = (
            "This corner always says who would win now. Here you score for each raider slain, "
            f"and the hamlet is worth {prize} to the stronger side in it at the end."
        )
        yield Tip("standing", "Who is winning?", text, "standing", until="next")
    if game.state.turn > 1 and game.state.phase == MOVES.id:
        text = "In any game, Hint shows what the computer would do in your place, and can do it."
        yield Tip("hint", "If you are unsure", text, "hint", until="next")


def _after_a_charge(game: Game, asked: Coaching) -> Iterator[Tip]:
    state = game.state
    if state.side != LEARNER or state.phase == COMBAT.id:
        return
    engaged = next((unit for unit in game.units(LEARNER) if unit.has(Engaged)), None)
    if engaged is not None and has_done(asked, "regiments.charge-move", since=state.turn):
        text = f"The {engaged.name} are in combat. They fight in the last phase of this turn."
        yield Tip("contact", "Contact", text, engaged, until="next")
    if has_done(asked, "regiments.failed-charge", since=state.turn):
        text = "The dice were too low, so a charge fell short. The log shows what it needed."
        yield Tip("short", "Not far enough", text, "log", until="next")


def _while_waiting(game: Game) -> Tip:
    if game.state.side == ENEMY:
        text = "The raiders go through the same phases. Watch, or press any key to skip ahead."
        return Tip("their turn", "The raiders' turn", text)
    return Tip("watch", "Watch the table", "The game rolls the dice and applies the rules for you.")


def _farewell(game: Game) -> Tip:
    assert game.state.verdict is not None
    titles = {LEARNER: "You have won", ENEMY: "The raiders win this time", None: "A draw"}
    text = (
        "Jengen is the full battle: Chaos comes by raft, and the Empire holds the town. "
        "Its first gold button sets out your army for you."
    )
    return Tip("farewell", titles[game.state.verdict.winner], text)
