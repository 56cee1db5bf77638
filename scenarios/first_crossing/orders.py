"""Tips on the waiting decision. They point only at what its own offers allow."""

from collections.abc import Callable, Iterator

from engine.api import Coaching, Decision, Game, Offer, Placement, Target, Tip, Unit
from engine.api.regiments import charge_chance

from .moves import moving
from .scene import has_done

Teacher = Callable[[Game, Coaching, Decision], Iterator[Tip]]
WORTH_A_CHARGE = 0.4


def how_to_answer(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    if (teacher := TEACHERS.get(decision.rule)) is not None:
        yield from teacher(game, asked, decision)
    text = (
        "The bar below asks you to choose. The gold button is the usual answer, "
        "and Hint shows what the computer would do."
    )
    yield Tip(f"choice {game.state.decisions}", "Your choice", text, "main button")


def _rolling(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    text = (
        "Each turn, every raft rolls a die to see how far it goes. Click the gold button to roll."
    )
    if has_done(asked, "jengen.river-roll"):
        text = "Roll for your rafts again. The Enter key presses the gold button too."
    yield Tip(f"roll {game.state.turn}", "The river", text, "main button")


def _steering(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    if decision.subject is None or not isinstance(course := decision.default.value, Placement):
        return
    raft = game.unit(decision.subject)
    text = (
        f"The {raft.name} rolled a {decision.dice[0]}, so you may steer. "
        "Drag their raft towards the far bank, and let go."
    )
    goal = raft.placed(course).centre
    yield Tip(f"steer {game.state.turn} {raft.id}", "Steer the raft", text, raft, goal)


def _landing(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    if decision.subject is None:
        return
    unit = game.unit(decision.subject)
    key, offer = f"land {game.state.turn} {unit.id}", decision.offer("charge", unit.id)
    if decision.default.offer == "charge" and (enemy := _best_target(game, offer)) is not None:
        text = f"Troops can charge straight off a raft. Click the {enemy.name} to try it."
        yield Tip(key, "At the shore", text, enemy)
    else:
        text = "No enemy is in easy reach of a charge from the raft. Take the gold button."
        yield Tip(key, "At the shore", text, "main button")


def _best_target(game: Game, offer: Offer | None) -> Unit | None:
    if offer is None or not isinstance(offer.ask, Target):
        return None
    return next(map(game.unit, offer.ask.legal), None)


def _aiming(game: Game, decision: Decision) -> Iterator[tuple[Unit, Unit]]:
    """Each unit that has a target, with the best of them."""
    for offer in decision.offers:
        if offer.unit and not offer.refusal and (enemy := _best_target(game, offer)) is not None:
            yield game.unit(offer.unit), enemy


def _shooting(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    key = f"shoot {game.state.turn}"
    for unit, enemy in _aiming(game, decision):
        if has_done(asked, "regiments.shoot-to-hit"):
            text = "Pick a target as before, or let the gold button shoot at the nearest enemy."
            yield Tip(key, "Shoot again", text, "main button")
        elif asked.selected != unit.id:
            text = f"Your {unit.name} have an enemy in range. Click them to select them."
            yield Tip(key, "Shooting", text, unit)
        else:
            text = f"Point at the {enemy.name}, without clicking, to see the odds."
            yield Tip("shooting odds", "Check the odds", text, enemy, until="hover")
            text = (
                "The label on a target gives the roll needed to hit, and the likely losses. "
                f"Click the {enemy.name} to shoot."
            )
            yield Tip(key, "Shoot", text, enemy)


def _charging(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    turn = game.state.turn
    for unit, enemy in _aiming(game, decision):
        if charge_chance(game, unit, enemy) < WORTH_A_CHARGE:
            continue
        key = f"charge {turn} {unit.id}"
        if asked.selected != unit.id:
            text = f"A charge is how a unit gets into a fight. Click your {unit.name}."
            yield Tip(key, "Charging", text, unit)
            continue
        text = f"A charge goes as far as the dice allow. Point at the {enemy.name} for the odds."
        yield Tip("charging odds", "Will they reach?", text, enemy, until="hover")
        text = (
            "The label on a target gives the chance of reaching it, and of winning the fight. "
            f"Click the {enemy.name} to charge."
        )
        yield Tip(key, "Charge!", text, enemy)
    if has_done(asked, "regiments.declare-charge", since=turn):
        text = "Click the gold button to roll. Those who arrive fight at the end of the turn."
        yield Tip(f"roll charges {turn}", "Roll the charge", text, "main button")
    else:
        text = "A charge that falls short wastes the unit's move. The gold button goes on without."
        yield Tip(f"no charges {turn}", "No charge this turn", text, "main button")


def _saying(title: str, text: str) -> Teacher:
    def teacher(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
        yield Tip(f"{title} {game.state.decisions}", title, text, "main button")

    return teacher


TEACHERS: dict[str, Teacher] = {
    "jengen.river-roll": _rolling,
    "jengen.steer": _steering,
    "jengen.landing-charge": _landing,
    "regiments.advance": moving,
    "regiments.who-shoots": _shooting,
    "regiments.declare-charge": _charging,
    "regiments.charge-reactions": _saying(
        "You are charged",
        "A unit that is charged may stand its ground or run. Take the gold button's choice.",
    ),
    "regiments.combat-order": _saying(
        "Close combat",
        "Units that touch fight in both sides' turns. Click the gold button to fight one combat.",
    ),
    "regiments.pursuit": _saying(
        "They run!",
        "If you pursue and roll at least as far as they flee, they are destroyed. "
        "The gold button is the usual choice.",
    ),
    "regiments.reform": _saying(
        "A chance to reform",
        "Your unit may turn or change its ranks now. The gold button is a sound choice.",
    ),
}
