import pytest

from engine.bots.players import bot_answer
from engine.core.decisions import Answer
from engine.core.lookahead import imagine
from engine.core.modules import Module
from engine.core.records import Secret
from engine.core.runner import Answered
from engine.rules.common.phases import COMBAT
from engine.rules.regiments.casualties import destroy
from engine.rules.regiments.status import Declared
from tests.field import PAUSE, Field

trap = Module("trap")


@trap.each(COMBAT, of=lambda game, unit: unit.has(Declared), order=-50)
async def fall_into_the_pit(game, unit_id):
    destroy(game, game.unit(unit_id), "trap.pit", "They fall in")


class Plan(Secret, of=trap):
    pass


def easy_charge(*modules):
    field = Field(modules=modules)
    warriors = field.add("south", "Chaos Warriors", models=10, at=(30, 10))
    guns = field.add("north", "Handgunners", models=5, at=(30, 16))
    field.stage(lambda game: game.remember(Plan("north")))
    field.begin("charges", "combat")
    return field, Answer("charge", warriors, guns)


def dream_of(field, answer, seed):
    dream = imagine(field.match, seed, ((),))
    dream.give(Answered(dream.decision.rule, answer))
    while dream.decision.rule != PAUSE:
        dream.give(Answered(dream.decision.rule, dream.decision.default))
    return [moment.entry.dice for moment in dream.game.moments]


@pytest.mark.parametrize(("modules", "charges"), [((), True), ((trap,), False)])
def test_it_finds_out_a_house_rule_that_the_tactician_knows_nothing_of(modules, charges):
    field, charge = easy_charge(*modules)
    before = field.match.state
    assert bot_answer("tactician", field.match) == charge
    assert (bot_answer("general", field.match) == charge) is charges
    assert field.match.state is before


def test_a_look_ahead_has_its_own_dice_whatever_is_to_come():
    field, charge = easy_charge()
    fair = dream_of(field, charge, seed=1)
    field.match.force_dice([6] * 100)
    assert dream_of(field, charge, seed=1) == fair
    assert dream_of(field, charge, seed=2) != fair


def test_a_look_ahead_has_neither_the_seed_nor_the_other_sides_secrets():
    field, _ = easy_charge()
    game = imagine(field.match, 5, ((),)).game
    assert (field.game.recall(Plan), field.game.setup.seed) == (Plan("north"), 1)
    assert (game.recall(Plan), game.setup.seed) == (None, 0)


def test_a_look_ahead_leaves_out_phases_and_ends_at_its_horizon():
    field, _ = easy_charge()
    dream, asked = imagine(field.match, 1, ((), ("charges", "shooting"))), []
    while (decision := dream.decision) is not None:
        asked.append((decision.side, dream.game.state.phase))
        dream.give(Answered(decision.rule, decision.default))
    assert [phase for side, phase in asked if side == "north"] == ["moves"]
    assert dream.game.state.verdict is None
