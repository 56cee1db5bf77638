from dataclasses import replace

import pytest

from engine.core.decisions import Answer, Offer
from engine.core.dice import D6, TWO_D6
from engine.core.modules import Module, Permission
from engine.core.records import Event, Lasts, Query, Status
from engine.core.state import Verdict
from engine.core.units import Whereabouts
from engine.errors import IllegalAnswer, RuleFault
from tests.core.tiny import DAY, MUSTER, NIGHT, OTHER_RED, RED, YES, ask, note, tiny_match, told


@pytest.fixture
def mod():
    return Module("mod")


@pytest.mark.rule("game.end")
def test_sides_take_turns_until_the_scorer_gives_the_verdict(mod):
    @mod.during(NIGHT)
    async def night(game):
        note(game, f"{game.state.turn} {game.state.side}")

    mod.scores(lambda game: Verdict("blue", "it held", "mod.victory"))
    match = tiny_match(mod)
    assert told(match) == ["1 red", "1 blue", "2 red", "2 blue"]
    assert (match.decision, match.log[-1].text) == (None, "Blue won: it held")


def test_phase_hooks_run_by_their_order_and_then_their_modules():
    first, second = Module("first"), Module("second")
    for module, order in ((first, 1), (second, 0), (first, 0), (second, -1)):

        async def hook(game, text=f"{module.name} {order}"):
            note(game, text)

        hook.__name__ = f"at{order}"
        module.during(MUSTER, order)(hook)
    assert told(tiny_match(first, second)) == ["second -1", "first 0", "second 0", "first 1"]


def test_reactions_wait_for_the_step_and_run_before_its_follow_ups(mod):
    class Shout(Event, of=mod):
        word: str

    @mod.step
    async def follow_up(game):
        note(game, "follow-up")

    @mod.during(MUSTER)
    async def shout(game):
        game.then(follow_up)
        note(game, "shout", Shout("halt"))
        note(game, "rest of the step")

    @mod.on(Shout)
    async def hear(game, event):
        note(game, f"heard {event.word}")

    @mod.on(Shout, when=lambda game, event: event.word == "charge")
    async def charge(game, event):
        note(game, "charge")

    @mod.during(MUSTER, order=1)
    async def later(game):
        note(game, "later")

    match = tiny_match(mod)
    assert told(match) == ["shout", "rest of the step", "heard halt", "follow-up", "later"]
    assert match.log[0].fields == {"word": "halt"}


def test_a_step_ends_where_its_unit_has_gone(mod):
    @mod.each(DAY, of=lambda game, unit: True)
    async def act(game, unit_id):
        note(game, game.unit(unit_id).id)
        game.change(OTHER_RED, whereabouts=Whereabouts.GONE)

    assert told(tiny_match(mod, turn_count=1)) == [RED, "blue/pikes", "blue/bows"]


def test_statuses_last_a_phase_a_turn_or_the_game(mod):
    class Brief(Status, of=mod):
        lasts = Lasts.PHASE

    class Tired(Status, of=mod):
        lasts = Lasts.TURN

    class Scarred(Status, of=mod):
        pass

    @mod.during(DAY)
    async def day(game):
        if game.state.side == "red":
            for status in (Brief(), Tired(), Scarred(), Scarred()):
                game.mark(RED, status)
        await look(game)

    async def look(game):
        note(game, " ".join(type(status).__name__ for status in game.unit(RED).statuses))

    mod.during(NIGHT)(look)
    seen = told(tiny_match(mod, turn_count=1))
    assert seen == ["Brief Tired Scarred", "Tired Scarred", "Scarred", "Scarred"]


def test_adjusters_build_on_each_other_and_the_first_refusal_stands(mod):
    class Reach(Query):
        inches: int

    class MayRun(Permission):
        pass

    mod.adjusts(Reach)(lambda game, query: replace(query, inches=query.inches + 1))
    mod.adjusts(Reach)(lambda game, query: replace(query, inches=query.inches * 2))
    for reason in (None, "Too muddy.", "Too tired."):
        mod.forbids(MayRun)(lambda game, query, reason=reason: reason)
    game = tiny_match(mod).game
    assert game.adjusted(Reach(4)).inches == 10
    assert game.refusal(MayRun(game.unit(RED))) == "Too muddy."


def test_an_entry_takes_every_die_rolled_since_the_last(mod):
    @mod.during(DAY)
    async def roll(game):
        await ask(game)
        note(game, f"{game.roll(TWO_D6)} and {game.successes(3, 4, 'hit')}")
        note(game, "no dice")

    match = tiny_match(mod)
    match.force_dice([2, 5, 4, 3, 6])
    match.answer(YES)
    assert [(e.text, e.dice) for e in match.log] == [("7 and 2", [2, 5, 4, 3, 6]), ("no dice", [])]
    assert match.log[0].rolls[1].counted == (True, False, True)


def test_dice_that_are_never_logged_are_a_fault(mod):
    @mod.during(DAY)
    async def cheat(game):
        game.roll(D6)

    with pytest.raises(RuleFault, match="never recorded"):
        tiny_match(mod)


def test_a_step_that_queues_itself_for_ever_is_a_fault(mod, monkeypatch):
    monkeypatch.setattr("engine.core.runner.MOST_STEPS", 50)

    @mod.during(DAY)
    async def again(game):
        game.then(again)

    with pytest.raises(RuleFault, match=r"next is mod\.again"):
        tiny_match(mod)


def test_a_decision_with_one_possible_answer_is_not_asked(mod):
    @mod.during(MUSTER)
    async def choose(game):
        offers = [Offer("run", "Run", refusal="Too muddy."), Offer("walk", "Walk")]
        note(game, (await game.choose(RED, "How?", offers, rule="mod.how")).offer)

    match = tiny_match(mod)
    assert (told(match), match.state.decisions) == (["walk"], 0)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer("run"), "Too muddy"),
        (Answer("fly"), "not on offer"),
        (Answer("walk", value=RED), "not an answer to 'Walk'"),
    ],
)
def test_an_illegal_answer_changes_nothing_and_says_why(mod, answer, reason):
    @mod.during(DAY)
    async def choose(game):
        offers = [Offer("run", "Run", refusal="Too muddy."), Offer("walk", "Walk"), Offer("a", "A")]
        await game.choose(RED, "How?", offers, rule="mod.how")

    match = tiny_match(mod)
    before = match.bookmark
    with pytest.raises(IllegalAnswer, match=reason):
        match.answer(answer)
    assert match.bookmark == before
    assert not match.can_undo()
