from dataclasses import replace

import pytest

from engine.bots.players import bot_answer
from engine.core.cards import card_of
from engine.core.match import Match
from engine.core.turns import standing
from engine.core.views import seen_by
from scenarios.eidolan.books import this_round
from scenarios.eidolan.rounds import Length
from tests.scenarios.eidolan.siege import RIFLE_COMPANY, Evening


def all_that_the_defender_sees(evening):
    """With the Daemons' questions too, since at one screen he may look over their shoulder."""
    game, decision = evening.game, evening.decision
    offers = [(o.key, o.label, o.unit, o.refusal, o.hint, o.is_chosen) for o in decision.offers]
    cards = (card_of(game, unit) for unit in game.units() if decision.report is not None)
    return (
        (seen_by(game, "defender").state, evening.match.log),
        (replace(decision, offers=()), offers),
        (evening.ambience, standing(game)),
        [(card.stats, card.tags, card.notes) for card in cards],
    )


@pytest.mark.rule("eidolan.secret-length")
@pytest.mark.parametrize("table", ["virtual", "real"])
def test_five_rounds_and_six_look_the_same_until_round_4_is_over(table):
    five, six = Evening(table=table), Evening(table=table)
    six.sitting.match = Match(five.match.setup, five.match.rules)  # Troops compare by identity.
    five.order("5"), six.order("6")
    while this_round(five.game).number <= 4:
        assert all_that_the_defender_sees(five) == all_that_the_defender_sees(six)
        for evening in (five, six):
            evening.match.answer(bot_answer("passive", evening.match))
    assert (five.ambience.clock, six.ambience.clock) == ("Last round (5)", "Round 5")
    assert five.told("eidolan.secret-length")[1:] == ["Round 5 begins, and it is the last"]
    assert not six.told("eidolan.secret-length")[1:]


@pytest.mark.rule("eidolan.secret-length")
def test_only_the_daemons_are_asked_and_only_their_view_has_the_answer():
    evening = Evening()
    assert (evening.decision.side, evening.decision.is_secret) == ("daemons", True)
    assert sorted(offer.key for offer in evening.decision.offers) == ["4", "5", "6"]
    evening.order("5")
    secret, match = Length("daemons", 5), evening.match
    assert secret in seen_by(match.game, "daemons").state.memories
    assert secret not in seen_by(match.game, "defender").state.memories
    assert seen_by(match.game, "defender").state.dice != match.state.dice


@pytest.mark.rule("eidolan.secret-length")
def test_the_choice_on_enter_cannot_be_guessed():
    evenings = (Evening(seed, armies=RIFLE_COMPANY) for seed in range(8))
    assert {evening.decision.default.offer for evening in evenings} == {"4", "5", "6"}
