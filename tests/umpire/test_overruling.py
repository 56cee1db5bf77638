"""An edit meets a step that is waiting."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from engine.core.decisions import Answer, Offer
from engine.core.dice import D6
from engine.core.game import Game
from engine.core.lookahead import imagine
from engine.core.match import Match
from engine.core.modules import Module
from engine.core.runner import Journal
from engine.core.umpire.aids import FixDice, PutPin, RollDice
from engine.core.umpire.edits import Edited, SkipStep
from engine.core.umpire.pins import Note
from engine.core.umpire.unit_edits import MoveUnit, RemoveModel, TakeOff
from engine.errors import IllegalAnswer, RuleFault
from engine.rules.common.phases import MOVES
from engine.rules.regiments.phases import START
from engine.table.geometry import Point
from tests.field import Field

SPEARS = "south/spearmen"


def scene(step):
    """Waiting in a step of our own."""
    module = Module("ours")
    module.during(START)(step)
    field = Field(modules=[module])
    field.add("south", "Spearmen", models=20, at=(20, 10))
    field.add("north", "Spearmen", models=20, at=(20, 40))
    field.begin(START.id)
    return field


async def rolls_then_asks(game: Game) -> None:
    game.record("ours.roll", f"It is a {game.roll(D6)}")
    count = len(game.unit(SPEARS).models)
    await game.confirm(SPEARS, f"Go on with {count}?", "Yes", "No", rule="ours.ask")
    game.record("ours.end", f"Then a {game.roll(D6)}")


async def counts_aloud(game: Game) -> None:
    game.record("ours.count", f"There are {sum(len(u.models) for u in game.units())}")
    await game.confirm(SPEARS, "Go on?", "Yes", "No", rule="ours.ask")
    game.record("ours.end", "The end")


def test_menus_are_made_afresh_for_the_table_as_the_umpire_leaves_it():
    field = Field()
    field.add("south", "Spearmen", models=20, at=(20, 10))
    field.begin(MOVES.id)
    field.match.overrule(MoveUnit(unit=SPEARS, centre=Point(50, 30), facing=0))
    unit = field.unit(SPEARS)
    field.order("move", SPEARS, unit.centred(Point(53, 30)))
    assert field.unit(SPEARS).centre == pytest.approx((53, 30))


def test_a_step_that_would_have_done_the_same_asks_afresh_and_keeps_its_dice():
    field = scene(rolls_then_asks)
    told, dice = field.texts(), field.match.state.dice
    field.match.overrule(RemoveModel(unit=SPEARS))
    assert field.decision.prompt == "Go on with 19?"
    assert field.texts() == [*told, "The umpire removes a model of Spearmen: now 19"]
    assert field.match.state.dice == dice


@pytest.mark.parametrize(("count", "gone", "left"), [(5, 5, 15), (99, 20, 0)])
def test_several_models_are_removed_at_once(count, gone, left):
    field = scene(counts_aloud)
    field.match.overrule(RemoveModel(unit=SPEARS, count=count))
    assert f"The umpire removes {gone} models from Spearmen: now {left}" in field.texts()


def test_otherwise_the_edit_is_journalled_while_the_question_holds():
    field = scene(counts_aloud)
    field.match.overrule(edit := RemoveModel(unit="north/spearmen"))
    assert field.match.bookmark.journal[-1] == Edited(edit)
    field.go_on()
    assert field.texts()[-1] == "The end"
    assert len(field.unit("north/spearmen").models) == 19


def test_an_edit_in_mid_step_is_saved_and_replayed():
    field = scene(counts_aloud)
    field.match.overrule(RemoveModel(unit="north/spearmen"))
    field.match.overrule(PutPin(pin=Note(Point(1, 1), "Fog")))
    match, journals = field.match, TypeAdapter(Journal)
    journal = journals.validate_json(journals.dump_json(match.bookmark.journal))
    resumed = Match(match.setup, match.rules, replace(match.bookmark, journal=journal))
    assert len(journal) == 2 and resumed.state == match.state
    assert imagine(match, 1, [()]).game.state.units == match.state.units


def test_a_question_about_a_unit_that_has_gone_is_dropped_aloud():
    field = scene(counts_aloud)
    field.match.overrule(TakeOff(unit=SPEARS, is_destroyed=True))
    assert field.is_paused
    assert (field.match.log[-1].rule, field.match.log[-1].detail) == ("umpire.skip", "Go on?")


def test_a_skipped_step_keeps_what_it_did_and_can_be_taken_back():
    field = scene(rolls_then_asks)
    field.match.overrule(SkipStep())
    assert field.is_paused
    assert [entry.rule for entry in field.match.log[-2:]] == ["ours.roll", "umpire.skip"]
    field.match.undo(sides=[])
    assert field.decision.rule == "ours.ask"


def test_fixed_dice_wait_for_a_die_and_are_marked_in_the_log():
    async def aims(game: Game) -> None:
        await game.confirm(SPEARS, "Go on?", "Yes", "No", rule="ours.ask")
        game.random_direction()
        game.throw(3)
        game.record("ours.end", "Thrown")

    field = scene(aims)
    field.match.overrule(FixDice(faces=(6, 1)))
    assert not field.match.undo_crosses_dice()
    field.go_on()
    (roll,) = field.match.log[-1].rolls
    assert (roll.faces[:2], roll.fixed, field.match.state.dice.fixed) == ((6, 1), 2, ())


def test_free_dice_leave_a_steps_unlogged_dice_to_it():
    async def rolls_quietly(game: Game) -> None:
        game.roll(D6, "ours")
        await game.confirm(SPEARS, "Go on?", "Yes", "No", rule="ours.ask")
        game.record("ours.end", "Told")

    field = scene(rolls_quietly)
    field.match.overrule(RollDice(count=4))
    free = field.match.log[-1]
    assert free.text == f"The umpire rolls 4D6: {sum(free.dice)}"
    field.go_on()
    assert [roll.label for roll in field.match.log[-1].rolls] == ["ours"]


@pytest.mark.parametrize("is_overruled", [False, True])
def test_a_rule_that_fails_is_dropped_only_after_the_umpire_changed_the_table(is_overruled):
    async def fails(game: Game) -> None:
        await game.ask_side("south", "Well?", [Offer("a", "A"), Offer("b", "B")], rule="ours.ask")
        raise KeyError("lost")

    field = scene(fails)
    field.match.overrule(PutPin(pin=Note(Point(1, 1), "Only a note")))
    if is_overruled:
        field.match.overrule(RemoveModel(unit=SPEARS))
        field.match.answer(Answer("a"))
        detail = field.entries("umpire.lapse")[0].detail
        assert detail.startswith("ours.fails: KeyError 'lost' (test_overruling.py, line ")
    else:
        with pytest.raises(RuleFault):
            field.match.answer(Answer("a"))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (MoveUnit(unit=SPEARS, centre=Point(-5, 3), facing=0), "off the table"),
        (RemoveModel(unit="nobody"), "no unit called"),
        (RemoveModel(unit=SPEARS, model="x"), "not with Spearmen"),
    ],
)
def test_an_impossible_edit_changes_nothing(edit, reason):
    field = scene(rolls_then_asks)
    before = field.match.bookmark, field.texts()
    with pytest.raises(IllegalAnswer, match=reason):
        field.match.overrule(edit)
    assert (field.match.bookmark, field.texts()) == before
