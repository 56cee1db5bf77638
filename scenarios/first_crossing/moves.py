"""Tips on moving: a drag, an undo and a wheel at first, and then the way to the hamlet."""

from collections.abc import Iterator

from engine.api import MOVES, Coaching, Decision, Game, Place, Point, Tip, Unit
from engine.api.regiments import Moved

from .scene import hamlet, has_done, troops

A_SHORT_MOVE = 4
WORTH_A_MOVE = 1
"""Inches, as is the above."""
A_PLAIN_WHEEL = 25
"""Degrees."""


def moving(game: Game, asked: Coaching, decision: Decision) -> Iterator[Tip]:
    turn, knights = game.state.turn, troops(game, "Knights")
    if turn > 1:
        yield from _making_for_the_hamlet(game, decision)
    elif knights is not None:
        yield from _first_steps(game, asked, decision, knights)
    text = "No unit has to move, and crossbows that move cannot shoot. Click the gold button."
    if turn > 1:
        text = "When you have moved all that you want to, click the gold button."
    yield Tip(f"end moves {turn}", "End your moves", text, "main button")


def _move_of(decision: Decision, unit: Unit) -> Place | None:
    offer = decision.offer("move", unit.id)
    return offer.ask if offer is not None and isinstance(offer.ask, Place) else None


def _reached(move: Place, goal: Point) -> Point | None:
    """Where a drag towards a goal would leave the unit, if that is legal and worth the drag."""
    unit = move.unit
    placement = move.propose(unit.centred(goal))
    end = unit.placed(placement).centre
    is_useful = end.distance(goal) <= unit.centre.distance(goal) - WORTH_A_MOVE
    return end if is_useful and move.check(placement) is None else None


def _first_steps(game: Game, asked: Coaching, decision: Decision, knights: Unit) -> Iterator[Tip]:
    move, moved = _move_of(decision, knights), knights.status(Moved)
    if moved is not None and sum(e.phase == MOVES.id for e in asked.log) == 1:
        text = "Any order can be taken back. Click Undo to try it."
        yield Tip("undo", "Change your mind", text, "undo", until="undo")
    if move is None:
        return
    ahead = _reached(move, knights.centre.towards(knights.pose.facing, A_SHORT_MOVE))
    if moved is None and ahead is not None and "undo" not in asked.passed:
        text = "Drag your Knights forward and let go. A green outline shows where they will stop."
        yield Tip("drag", "Move a unit", text, knights, ahead)
    if not has_done(asked, "regiments.wheel") and _may_wheel(move):
        yield _wheeling(asked, knights)
    elif _inches_gone(knights) < A_SHORT_MOVE - 1:
        yield from _advancing(game, move)


def _advancing(game: Game, move: Place) -> Iterator[Tip]:
    knights = move.unit
    if (enemy := min(game.enemies(knights), key=knights.gap, default=None)) is None:
        return
    goal = knights.centre.towards(knights.centre.bearing(enemy.centre), A_SHORT_MOVE)
    if (end := _reached(move, goal)) is not None:
        text = (
            "A unit can go on moving until its inches are spent. "
            f"Drag the Knights a little way towards the {enemy.name}."
        )
        yield Tip("advance", "Now advance", text, knights, end)


def _may_wheel(move: Place) -> bool:
    unit = move.unit
    placement = move.propose(unit.centred(unit.centre, unit.pose.facing - A_PLAIN_WHEEL))
    return placement.pose.facing != unit.pose.facing and move.check(placement) is None


def _inches_gone(unit: Unit) -> float:
    moved = unit.status(Moved)
    return 0 if moved is None else unit.centre.distance(unit.placed(moved.start).centre)


def _wheeling(asked: Coaching, knights: Unit) -> Tip:
    if asked.selected != knights.id:
        text = (
            "A unit can charge only what is in front of it, so facing matters. Click the Knights."
        )
        return Tip("wheel", "Turn a unit", text, knights)
    corner = knights.pose.point(-knights.block.width / 2, 0)
    middle = knights.centre
    goal = middle.towards(middle.bearing(corner) - A_PLAIN_WHEEL, middle.distance(corner))
    text = (
        "A unit can charge only what is in front of it. "
        "Drag the round grip at this corner, to swing the Knights round a little."
    )
    return Tip("wheel", "Wheel", text, corner, goal)


def _making_for_the_hamlet(game: Game, decision: Decision) -> Iterator[Tip]:
    zone = hamlet(game)
    for unit in game.units(decision.side):
        if unit.troop.missile or unit.has(Moved) or unit.outline.overlaps(zone):
            continue
        if (move := _move_of(decision, unit)) is None:
            continue
        if (end := _reached(move, zone.centre)) is not None:
            text = (
                f"Drag the {unit.name} towards the hamlet. "
                "A long drag is a march, at up to twice their usual pace."
            )
            yield Tip(f"onward {game.state.turn} {unit.id}", "Press on", text, unit, end)
