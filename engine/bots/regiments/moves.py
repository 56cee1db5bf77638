"""Giving the orders to move: the best step that there is still room for, a unit at a time."""

from collections.abc import Iterator

from engine.armies.lists import Role
from engine.bots.regiments.objectives import objective_of, would_rather_shoot
from engine.bots.regiments.outsets import has_had_its_move, plans_for
from engine.bots.regiments.plans import Plans
from engine.bots.regiments.room import Room
from engine.bots.regiments.steps import BEHIND, SLIGHT, Step
from engine.bots.regiments.survey import Piece
from engine.core.advice import Advice
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.regiments.doorways import Doorway
from engine.rules.regiments.queries import MayJoin
from engine.rules.regiments.reform import Reform
from engine.rules.regiments.special.mobility import FLY, VANGUARDS, all_have
from engine.rules.regiments.status import Halted, Reformed
from engine.table.geometry import Inches, turn_between

moves = Module("move_tactics")

TRIES = 7
MARCHES_TRIED = 2
ANOTHER_PLACE: Inches = 3
"""Two moves that end this far apart are really different."""
ALTERNATIVES = 2
DOORSTEP: Inches = 4
REFORM_TURNS = 0, 15, -15, 30, -30, 45, -45


def _open_steps(game: Game, plans: Plans, piece: Piece) -> Iterator[Step]:
    """The best first, and last of all those that only make room for next turn's."""
    if steps := plans.steps_for(piece):
        room = Room(game, piece, steps)
        yield from room.open_steps()
        yield from room.ways_out(plans.shuffles_for(piece))


def _order(decision: Decision, unit: Unit, step: Step) -> Answer:
    is_drilled = step.order == "reform" and unit.includes(Role.MUSICIAN)
    if is_drilled and decision.offer("swift-reform", unit.id) is not None:
        return Answer("swift-reform", unit.id)
    return Answer(step.order, unit.id, step.placement)


def _marching_orders(
    game: Game, decision: Decision, plans: Plans, piece: Piece
) -> Iterator[Answer]:
    """The best that the rules allow, and then others that are really different."""
    unit, given, refused = piece.unit, list[Step](), list[Step]()
    for step in _open_steps(game, plans, piece):
        if len(refused) == TRIES or len(given) > ALTERNATIVES:
            return
        is_new = all(step.box.centre.distance(s.box.centre) > ANOTHER_PLACE for s in given)
        is_barred = step.is_march and sum(s.is_march for s in refused) == MARCHES_TRIED
        if is_new and not is_barred and not (step.order == "reform" and unit.has(Reformed)):
            yield (answer := _order(decision, unit, step))
            (given if decision.check(answer) is None else refused).append(step)


def _lodging_orders(decision: Decision, plans: Plans, piece: Piece) -> Iterator[Answer]:
    """Shooters take a building with the enemy in range. Others leave one, unless posted there."""
    unit, post = piece.unit, plans.posts.get(piece.unit.id)
    if unit.is_indoors:
        is_posted = (
            post is not None and unit.centre.distance(post.at) <= post.within + ANOTHER_PLACE
        )
        is_wanted = post is not None or (piece.enemies and not piece.range and not plans.holds_back)
        offer = decision.offer("leave", unit.id) if is_wanted and not is_posted else None
        if offer is not None and (answer := offer.suggest()) is not None:
            yield answer
        return
    if not piece.range or piece.is_machine:
        return
    is_by_a_door = any(
        piece.box.gap(house) < DOORSTEP for house in plans.houses_near(piece, DOORSTEP)
    )
    if not is_by_a_door or not would_rather_shoot(plans.survey, piece):
        return
    if post is None and piece.enemies[0][0] < piece.range and not plans.has_a_target(piece):
        doors = (offer for offer in decision.menu(unit.id) if isinstance(offer.ask, Doorway))
        yield from (offer.answer() for offer in doors)


def _joining_orders(game: Game, piece: Piece) -> Iterator[Answer]:
    """A character on foot is safer in the ranks, if there are some within a march."""
    hero = piece.unit
    if hero.is_character and not hero.troop.is_mounted and not all_have(game, hero, FLY):
        reach = 2 * piece.charge.movement
        friends = (u for u in game.units_near(hero.outline, reach) if u.side == hero.side)
        hosts = (u for u in friends if u.id != hero.id and u.gap(hero) < reach)
        for host in sorted(hosts, key=lambda host: -len(host.models)):
            if game.allows(MayJoin(hero, host)):
                yield Answer("move", hero.id, hero.centred(hero.outline.nearest(host.hull)[1]))


@moves.advises("regiments.advance", "regiments.fast-cavalry")
def advance(game: Game, decision: Decision) -> Advice:
    plans = plans_for(game)
    for piece in plans.order_of_march:
        unit = game.any_unit(piece.unit.id)
        reformed = unit.status(Reformed)
        if not unit.is_on_table:
            continue
        if has_had_its_move(unit) or unit.has(Halted) or (reformed and not reformed.swiftly):
            continue
        if decision.rule == "regiments.advance" or all_have(game, unit, VANGUARDS):
            yield from _joining_orders(game, piece)
            yield from _lodging_orders(decision, plans, piece)
            yield from _marching_orders(game, decision, plans, piece)
            yield None
    yield Answer("done")


@moves.advises("regiments.reform")
def face_the_next_task(game: Game, decision: Decision) -> Advice:
    offer = decision.offer("reform", decision.subject)
    if offer is None or not isinstance(ask := offer.ask, Reform):
        return
    unit, plans = ask.unit, Plans(game, decision.side)
    piece = plans.survey.piece(unit.id)
    is_untouched = unit.placement == ask.start.placement
    objective = (
        objective_of(plans.survey, piece, plans.posts.get(unit.id)) if is_untouched else None
    )
    if objective is not None:
        is_there = unit.centre.distance(objective.at) <= objective.within + ANOTHER_PLACE
        threat, watch = plans.survey.threat_to(piece), objective.watch if is_there else None
        towards = threat.box.centre if threat else watch or plans.way(piece, objective).corner
        wish = unit.centre.bearing(towards)
        facings = [wish + turn for turn in REFORM_TURNS]
        if abs(turn_between(unit.pose.facing, wish)) > BEHIND:
            facings.append(unit.pose.facing + 180)
        for facing in facings:
            if abs(turn_between(unit.pose.facing, facing)) < SLIGHT:
                break
            yield offer.answer(unit.centred(unit.centre, facing))
    yield Answer("done")
