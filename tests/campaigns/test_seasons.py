"""Whole campaigns with random orders and entered results."""

from collections import Counter
from random import Random

import pytest

from engine.campaigns.computers import play_computers, play_out, rival
from engine.campaigns.entries import Join, Result, Retire
from engine.campaigns.file_format import decode_campaign, encode
from engine.campaigns.journal import begin_campaign
from engine.campaigns.ledger import Ledger
from engine.campaigns.questions import Choose, Fight
from engine.campaigns.refusals import Refused
from engine.campaigns.striking import strike_out
from engine.campaigns.terms import peoples
from engine.campaigns.territory.kind import TERRITORY
from tests.campaigns.club import THREE, Club
from tests.campaigns.reloading import CLUB_SIZES, check_every_entry_reads_back

ROLLED = ("new territory", "the spoils")


def any_result(random, campaign, battle_id):
    sides = campaign.state.battles[battle_id].sides
    winner = random.choice((*sides, None))
    scores = {side: 2 if side == winner else random.randrange(3) for side in sides}
    return Result(battle=battle_id, winner=winner, scores=scores)


def any_entry(random, campaign):
    """Every legal choice must be accepted, so nothing here catches a refusal."""
    asked = [q for q in campaign.questions if isinstance(q, Choose | Fight)]
    busy = [q for q in asked if q.topic != "end-week" and (q.topic != "challenge" or q.default)]
    question = random.choice(busy) if busy else asked[-1]
    if isinstance(question, Fight):
        return any_result(random, campaign, question.battle)
    chosen = random.sample(question.choices, random.randint(question.least, question.most))
    return question.answer([choice.key for choice in chosen])


def season(players, seed, weeks):
    random = Random(seed)
    campaign = begin_campaign(TERRITORY, seed=seed, options={"weeks": weeks})
    for number in range(players):
        yield (
            campaign := campaign.enter(Join(name=f"P{number}", army=random.choice(peoples()).name))
        )
    while not campaign.state.is_over:
        yield (campaign := campaign.enter(any_entry(random, campaign)))


def stock(league):
    """Every territory, in a realm or waiting among the spoils."""
    held = [territory for realm in league.realms.values() for territory in realm.territories]
    waiting = [territory for contest in league.contests.values() for territory in contest.rolled]
    return Counter(territory.land.name for territory in (*held, *waiting))


def accounted_for(campaign):
    """What the last entry's dice and choices should have added and taken away."""
    line, change = campaign.lines[-1], Counter()
    for throw in line.throws:
        if len(throw.faces) == 2:
            change[campaign.state.chart.at(10 * throw.faces[0] + throw.faces[1]).name] += 1
            change["Spy Ring"] -= not throw.purpose.endswith(ROLLED)
        change["Spy Ring"] -= line.entry.kind == "spies" and throw.faces == (1,)
    change.update(line.entry.chosen if line.entry.kind == "found" else ())
    change.subtract([line.entry.territory] if line.entry.kind == "discard" else ())
    return change


@pytest.mark.parametrize("players", CLUB_SIZES)
def test_territories_are_conserved_and_no_capital_changes_hands(players):
    expected, capitals, book = Counter(), {}, TERRITORY.rulebook()
    for campaign in (steps := list(season(players, seed=players, weeks=max(2, 24 // players)))):
        expected.update(accounted_for(campaign))
        assert stock(campaign.state) == expected
        for player, realm in campaign.state.realms.items():
            seats = [territory.land for territory in realm.territories if territory.is_capital]
            if seats or player in capitals:
                assert seats == capitals.setdefault(player, seats[:1])
            assert sum(territory.land.is_spy_ring for territory in realm.territories) <= 1
            assert 0 <= realm.points < 3
    assert campaign.state.winner in campaign.state.fought[-1].sides
    assert [note.rule for note in campaign.log if book.rule(note.rule) is None] == []
    check_every_entry_reads_back(steps)


@pytest.mark.parametrize(("players", "weeks"), [(2, 6), (5, 3)])
def test_saving_and_loading_at_any_entry_changes_nothing(players, weeks):
    loaded = None
    for campaign in season(players, seed=weeks, weeks=weeks):
        if loaded is not None:
            assert loaded.enter(campaign.lines[-1].entry).lines[-1] == campaign.lines[-1]
        loaded = decode_campaign(encode(campaign))
        assert (loaded.state, loaded.log) == (campaign.state, campaign.log)


def test_entries_can_be_struck_out_and_the_campaign_still_ends():
    *_, campaign = season(3, seed=7, weeks=4)
    random = Random(1)
    for line in campaign.lines[::3]:
        after = strike_out(campaign, line.number).after
        for was, now in zip(campaign.lines, after.lines, strict=True):
            assert now.throws[: len(was.throws)] == was.throws
        assert decode_campaign(encode(after)).state == after.state
        while not after.state.is_over:
            after = after.enter(any_entry(random, after))


def test_computer_players_finish_a_season_with_one_game_each_a_week():
    ledger, random = Ledger(begin_campaign(TERRITORY, seed=3, options={"weeks": 2})), Random(3)
    for _ in range(4):
        ledger.enter(rival(ledger.campaign))
    list(play_out(ledger, lambda ledger, battle: any_result(random, ledger.campaign, battle)))
    weeks = [battle.when for battle in ledger.campaign.state.fought]
    assert weeks == ["Week 1", "Week 1", "Week 2", "Week 2", "The final"]


def test_a_computer_challenges_a_person_and_then_waits():
    club = Club(Anna=THREE)
    club.ledger.enter(rival(club.campaign))
    list(play_computers(club.ledger))
    due = [(q.who, q.topic) for q in club.campaign.questions if not q.is_optional]
    assert due == [("Anna", "stake")]


def test_a_player_cannot_retire_in_the_middle_of_the_spoils():
    club = Club(Anna=THREE, Ben=THREE)
    club.report(club.stake_out("Anna", "Ben"), "Anna", dice="21")
    with pytest.raises(Refused, match="Anna must first share the spoils"):
        club.enter(Retire(player="Ben"))
