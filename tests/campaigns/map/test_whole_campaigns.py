from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine.campaigns.computers import default_entry
from engine.campaigns.entries import Join, Result, Retire
from engine.campaigns.file_format import decode_campaign, encode
from engine.campaigns.journal import begin_campaign
from engine.campaigns.map import entries as e
from engine.campaigns.map.hexes import BOARD
from engine.campaigns.map.kind import MAP
from engine.campaigns.map.state import Stage, Team
from engine.campaigns.questions import Choose, Fight, Muster
from engine.campaigns.refusals import Refused
from engine.campaigns.striking import strike_out
from engine.campaigns.terms import peoples
from tests.campaigns.reloading import CLUB_SIZES, check_every_entry_reads_back

RULEBOOK = MAP.rulebook()


def check(before, war):
    assert set(war.camps) <= set(before.camps) or before.stage is Stage.CAMPS
    assert len(war.camps) + len(war.burnt) in (0, 8)
    for place, team in () if war.is_over else war.camps.items():
        assert war.armies_at(place, team) or not war.armies_at(place, team.enemy)
    fights = Counter(army for m in war.this_week if not m.is_friendly for army in m.armies)
    games = Counter(player for meeting in war.this_week for player in meeting.counts_for)
    assert max((*fights.values(), *games.values(), 1)) == 1
    assert war.meetings.keys() == war.battles.keys()
    for banner in war.banners.values():
        assert len({honour.bearer for honour in banner.honours}) == len(banner.honours)
        assert all(war.battles[h.battle].winner == banner.name for h in banner.honours)
        assert war.teams[banner.player] is banner.team
        assert not war.players[banner.player].is_retired
    if war.stage is Stage.ROLL_OFF and before.stage is Stage.SIGN_UP:
        assert len(war.armies_of(Team.ORDER)) == len(war.armies_of(Team.DISORDER))


def mishap(war, random):
    """Often an illegal one."""
    army, other = (random.choice(list(war.colours)) for _ in range(2))
    battle = random.choice([m.id for m in war.this_week] or ["B0"])
    return random.choice(
        [
            e.Move(army=army, path=[str(random.choice(BOARD))]),
            e.Pair(army=army, enemy=other),
            e.StandIn(army=army, player=other),
            *[e.NoShow(battle=battle, absent=[army])] * 3,
            e.TurnUp(battle=battle),
            *[e.Friendly(army=army, opponent=other)] * 4,
            Result(battle=battle, winner=army),
            e.Place(army=army, hex=str(random.choice(BOARD))),
            e.EndMoves(),
            Retire(player=army) if random.random() < 0.3 else e.EndTurn(),
            Join(name=f"Late {random.randrange(2)}", army=random.choice(peoples()).name),
        ]
    )


def next_entry(campaign, random):
    """Every default, and every choice that is offered, must be accepted."""
    for question in campaign.questions:
        if isinstance(question, Fight):
            sides = campaign.state.battles[question.battle].sides
            return Result(battle=question.battle, winner=random.choice([*sides, *sides, None]))
        if isinstance(question, Muster):
            if question.people.book and random.random() < 0.03:
                return default_entry(question)
        elif isinstance(question, Choose) and question.default is not None:
            if question.choices and len(question.default) == 1 and random.random() < 0.3:
                key = random.choice(question.choices).key
                return question.answer([key, "A wizard"] if key == "wizard level" else [key])
            return default_entry(question)
    raise AssertionError("the campaign is stuck")


def play(players, seed):
    """Yields the campaign after each entry."""
    options = {"turn_cap": min(max(32 // players, 3), 6), "points": 750}
    random, campaign = Random(seed), begin_campaign(MAP, seed=seed, options=options)
    armies = ["Empire", "Skaven", *(random.choice(peoples()).name for _ in range(players - 2))]
    for number, army in enumerate(armies):
        yield (campaign := campaign.enter(Join(name=f"Player {number}", army=army)))
    while not (before := campaign.state).is_over:
        if before.turn and random.random() < 0.3:
            try:
                campaign = campaign.enter(mishap(before, random))
            except Refused as refusal:
                assert RULEBOOK.rule(refusal.rule)
                continue
        else:
            campaign = campaign.enter(next_entry(campaign, random))
        check(before, campaign.state)
        yield campaign


@pytest.mark.parametrize("players", CLUB_SIZES)
def test_a_whole_campaign_keeps_its_invariants_and_reads_back_the_same(players):
    *_, campaign = steps = list(play(players, seed=players))
    assert campaign.state.winner in tuple(Team)
    assert all(RULEBOOK.rule(note.rule) for note in campaign.log)
    check_every_entry_reads_back(steps)


def test_saving_and_loading_at_any_entry_changes_nothing():
    steps = list(play(3, seed=21))
    for campaign, following in pairwise(steps):
        resumed = decode_campaign(encode(campaign)).enter(following.lines[-1].entry)
        assert (encode(resumed), resumed.log) == (encode(following), following.log)


def test_any_entry_can_be_struck_out():
    *_, campaign = play(3, seed=22)
    for line in campaign.lines[::3]:
        after = strike_out(campaign, line.number).after
        assert decode_campaign(encode(after)).log == after.log
