"""The coach, faced with a player who does anything but what it says."""

from random import Random

import pytest

from engine.api import Coaching, Place, Target, Unit
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting

LEARNER = "empire"


def tips_for(match, decision, selected=None):
    return match.game.adjusted(Coaching(decision, match.log, selected)).tips


def assert_can_be_done(tip, decision, selected):
    if tip.until is not None or not isinstance(tip.at, Unit):
        return
    if tip.to is not None:
        (ask,) = [o.ask for o in decision.menu(tip.at.id) if o.key in ("move", "steer")]
        assert isinstance(ask, Place), tip
        assert ask.check(ask.propose(tip.at.centred(tip.to))) is None, tip
    elif tip.at.side == LEARNER:
        assert any(offer.refusal is None for offer in decision.menu(tip.at.id)), tip
    else:
        asks = [o.ask for o in decision.menu(decision.subject or selected) if not o.refusal]
        assert any(isinstance(ask, Target) and tip.at.id in ask.legal for ask in asks), tip


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_played_there_is_a_tip_and_it_can_be_followed(seed):
    match, random = start_sitting(find_scenario("first-crossing"), seed).match, Random(seed)
    while (decision := match.decision) is not None:
        assert tips_for(match, None)
        if decision.side == LEARNER:
            selected = random.choice([None, *(unit.id for unit in match.game.units())])
            tips = tips_for(match, decision, selected)
            assert tips[-1].at == "main button", "skipping the rest still leaves a way on"
            for tip in tips:
                assert not isinstance(tip.at, Unit) or tip.at in match.game.units()
                assert_can_be_done(tip, decision, selected)
        if match.can_undo() and random.random() < 0.1:
            match.undo()
        else:
            match.answer(decision.sample(random) if random.random() < 0.7 else decision.default)
    (farewell,) = tips_for(match, None)
    assert (farewell.title == "You have won") == (match.state.verdict.winner == LEARNER)
