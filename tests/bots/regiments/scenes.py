"""Lets the tactician play a scene."""

from engine.bots.players import bot_answer
from engine.core.advice import Goals, Worth
from engine.core.modules import Module
from engine.table.terrain import Table
from tests.field import Field

MOST_ORDERS = 60


def wide_field():
    field = Field()
    field.setup = field.setup.model_copy(update={"table": Table(width=240, depth=48)})
    return field


def choice(field):
    return bot_answer("tactician", field.match)


def play(field, *phases, **details):
    """Both sides are the tactician's, until these phases are over. Returns the answers."""
    field.begin(*phases, **details)
    answers = []
    while not field.is_paused:
        answers.append(choice(field))
        field.match.answer(answers[-1])
        assert len(answers) < MOST_ORDERS
    return answers


def march(field, unit, turns):
    """Only the moves of one side, turn after turn. Returns the unit after each."""
    trail = []
    for _ in range(turns):
        play(field, "moves")
        trail.append(moved := field.unit(unit))
        field.stage(lambda game, u=moved: game.change(unit, pose=u.pose, files=u.files))
    return trail


def with_goals(*goals):
    module = Module("posts")
    module.adjusts(Goals)(lambda game, query: Goals(query.side, goals))
    return module


def with_a_price_on(name, points):
    module = Module("prices")
    module.adjusts(Worth)(lambda game, w: Worth(w.unit, points) if w.unit.name == name else w)
    return module
