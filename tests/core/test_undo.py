import pytest

from engine.core.bookmark import skipping_step
from engine.core.match import UNDO_RULE
from engine.core.modules import Module
from engine.errors import IllegalAnswer, ReplayDiffers, RuleFault
from tests.core.tiny import DAY, NO, RED, YES, ask, note, tiny_match, told


def gamble(second_question="tiny.again", files=3):
    """Each day: a question, twelve dice on a yes, then another question in the same step."""
    module = Module("gamble")

    @module.during(DAY)
    async def day(game):
        if await ask(game):
            game.change(RED, files=files)
            note(game, str(game.throw(12)))
        await ask(game, second_question)

    return module


@pytest.fixture
def match():
    return tiny_match(gamble())


def notes_of_undo(match):
    return [entry.text for entry in match.log if entry.rule == UNDO_RULE]


@pytest.mark.rule("game.undo")
def test_undo_before_any_dice_is_free_and_leaves_no_trace(match):
    before = match.bookmark
    match.answer(NO)
    assert not match.undo_crosses_dice()
    match.undo()
    assert (match.bookmark, match.log) == (before, [])


@pytest.mark.rule("game.undo")
def test_undo_past_a_roll_gives_the_same_dice_and_is_logged(match):
    before = match.digest()
    match.answer(YES)
    rolled = told(match)
    assert match.undo_crosses_dice()
    match.undo()
    assert (match.digest(), told(match)) == (before, [])
    match.answer(YES)
    assert told(match) == rolled
    assert notes_of_undo(match) == ["A roll is taken back, and play goes on with the same dice"]


@pytest.mark.rule("game.undo")
def test_fresh_dice_differ_each_time_and_every_note_stays_in_the_log(match):
    rolled = set()
    for _ in range(3):
        match.answer(YES)
        rolled.update(told(match))
        match.undo(fresh_dice=True)
    assert len(rolled) == 3
    assert notes_of_undo(match) == ["A roll is taken back, and play goes on with fresh dice"] * 3
    assert not match.can_redo


def test_redo_retraces_a_whole_game(match):
    digests = []
    while match.decision is not None:
        digests.append(match.digest())
        match.answer(YES)
    end, rolled = match.digest(), told(match)
    for digest in reversed(digests):
        match.undo()
        assert match.digest() == digest
    while match.can_redo:
        match.redo()
    assert (match.digest(), told(match)) == (end, rolled)


def test_a_new_answer_forgets_what_was_undone(match):
    match.answer(YES)
    match.undo()
    match.answer(NO)
    with pytest.raises(IllegalAnswer, match="nothing to redo"):
        match.redo()


def test_undo_for_one_side_goes_back_through_the_others_answers(match):
    match.answer(NO)
    own_last = match.digest()
    for _ in range(3):
        match.answer(NO)
    latest = match.digest()
    match.undo(["red"])
    assert match.digest() == own_last
    match.redo()
    assert match.digest() == latest


def test_there_is_nothing_to_undo_at_the_start(match):
    with pytest.raises(IllegalAnswer, match="nothing to undo"):
        match.undo()


@pytest.mark.rule("game.concede")
def test_conceding_in_mid_step_ends_the_game_and_can_be_undone(match):
    match.answer(YES)
    before = match.bookmark
    match.concede("red")
    assert (match.state.verdict.winner, match.log[-1].text) == ("blue", "Blue won: Red conceded")
    with pytest.raises(IllegalAnswer, match="over"):
        match.answer(YES)
    match.undo()
    assert match.bookmark == before
    assert not match.can_redo


def test_a_fault_in_a_rule_keeps_the_last_good_state():
    faulty = Module("faulty")

    @faulty.during(DAY)
    async def day(game):
        note(game, str(game.throw(2)))
        if await ask(game):
            game.change(RED, files=1)
            note(game, str(game.throw(2)))
            raise KeyError("oops")

    match = tiny_match(faulty)
    before, log = match.bookmark, list(match.log)
    with pytest.raises(RuleFault, match="KeyError: 'oops'"):
        match.answer(YES)
    assert (match.bookmark, match.log) == (before, log)
    match.answer(NO)
    assert match.decision.side == "blue"


def resumed(match, module, start):
    """The same game under changed rules. Troops are compared by identity, so share the set-up."""
    return type(match)(match.setup, tiny_match(module).rules, start)


def test_a_bookmark_in_mid_step_resumes_with_its_forced_dice(match):
    match.force_dice([6] * 13)
    match.answer(YES)
    again = resumed(match, gamble(), match.bookmark)
    assert (again.state, again.decision.rule) == (match.state, "tiny.again")
    assert again.state.dice.forced == (6,)


@pytest.mark.parametrize("change", [{"second_question": "tiny.other"}, {"files": 4}])
def test_a_changed_rule_is_noticed_on_resuming(match, change):
    match.answer(YES)
    with pytest.raises(ReplayDiffers):
        resumed(match, gamble(**change), match.bookmark)


def test_skipping_a_step_keeps_the_table_and_moves_on(match):
    match.answer(YES)
    skipped = resumed(match, gamble(files=4), skipping_step(match.bookmark))
    assert (skipped.game.unit(RED).files, skipped.decision.side) == (3, "blue")
