import traceback

import pytest

from engine.bots.players import bot_answer
from engine.core import watchdog
from engine.core.modules import Module
from engine.core.watchdog import Stuck
from engine.errors import RuleFault
from tests.core.tiny import DAY, NO, YES, ask, tiny_match


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE", 0.2)


def bare_loop():
    while True:
        pass


def loop_that_catches_errors():
    while True:
        try:
            sum(range(10_000))
        except Exception:  # noqa: BLE001
            continue


@pytest.mark.parametrize("loop", [bare_loop, loop_that_catches_errors])
def test_a_step_that_loops_is_stopped_and_named_and_the_game_is_kept(loop):
    module = Module("spin")

    @module.during(DAY)
    async def dither(game):
        if await ask(game):
            loop()

    match = tiny_match(module)
    before = match.bookmark
    with pytest.raises(RuleFault, match="may loop for ever") as caught:
        match.answer(YES)
    names = [frame.name for frame in traceback.extract_tb(caught.value.__cause__.__traceback__)]
    assert names[-2:] == ["dither", loop.__name__]
    assert match.bookmark == before
    match.answer(NO)
    assert match.state.decisions == 1


def test_advice_that_loops_is_stopped():
    module = Module("spin")

    @module.during(DAY)
    async def day(game):
        await ask(game)

    @module.advises()
    def ponder(game, decision):
        yield None
        bare_loop()

    with pytest.raises(Stuck):
        bot_answer("tactician", tiny_match(module))
