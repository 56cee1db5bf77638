import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.history import History, Page
from engine.core.match import Match
from engine.core.modules import Module
from engine.core.patches import difference, patched
from engine.core.records import Status
from tests.core.tiny import DAY, NO, RED, YES, ask, note, tiny_match, told

DOCUMENTS = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz0"), inner),
    max_leaves=10,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_turns_one_document_into_the_other_and_changes_neither(old, new):
    before = json.dumps(old)
    assert patched(old, json.loads(json.dumps(difference(old, new)))) == new
    assert json.dumps(old) == before


def attrition(marks=True):
    module = Module("attrition")
    if marks:

        class Weary(Status, of=module):
            pass

    @module.during(DAY)
    async def day(game):
        if await ask(game):
            game.change(RED, models=game.unit(RED).models[:-1])
            note(game, str(game.throw(3)))
            if marks:
                game.mark(RED, Weary())
            note(game, "Weary")
        await ask(game, "tiny.again")

    return module


def reopened(match, rules=None):
    pages = [Page.model_validate_json(page.model_dump_json()) for page in match.history.pages()]
    other = Match(match.setup, rules or match.rules)
    return History(other.codec, match.log, pages)


@pytest.fixture
def match():
    match = tiny_match(attrition())
    for answer in (YES, NO, NO, NO, YES):
        match.answer(answer)
    return match


def test_every_decision_is_read_back_as_it_stood(match):
    history = reopened(match)
    assert [stop.bookmark for stop in history] == [stop.bookmark for stop in match.history]
    assert [len(stop.state.units[RED].models) for stop in history] == [4, 3, 3, 3, 3, 2]
    assert [history.when(index)[:2] for index in (0, 2, -1)] == [
        (1, "red"),
        (1, "blue"),
        (2, "red"),
    ]


def test_what_happened_between_decisions_is_read_back(match):
    moments = reopened(match)[1].moments
    assert [moment.entry.text for moment in moments] == told(match)[:2]
    assert [bool(moment.state.units[RED].statuses) for moment in moments] == [False, True]


def test_undo_takes_its_stops_out_of_the_history_even_after_a_save(match):
    match.history.pages()
    match.undo()
    match.answer(NO)
    assert [len(stop.state.units[RED].models) for stop in reopened(match)] == [4, 3, 3, 3, 3, 3]


def test_a_game_can_be_watched_after_a_status_has_left_the_rules(match):
    history = reopened(match, tiny_match(attrition(marks=False)).rules)
    assert (len(history[-1].state.units[RED].models), history[-1].state.units[RED].statuses) == (
        2,
        (),
    )


@pytest.mark.parametrize("change", [{"entries": 99}, {"state": [3]}, {"state": [5, 2, []]}])
def test_pages_that_do_not_fit_are_refused(match, change):
    pages = match.history.pages()
    pages[1] = pages[1].model_copy(update=change)
    with pytest.raises(ValueError, match=r"log|table|fit"):
        History(match.codec, match.log, pages)
