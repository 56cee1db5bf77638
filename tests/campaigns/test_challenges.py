import pytest

from engine.campaigns.entries import Join, Result, Retire
from engine.campaigns.territory.entries import (
    Challenge,
    EndWeek,
    Escalate,
    Grant,
    Stake,
    UseBonuses,
)
from engine.campaigns.territory.state import Clash
from tests.campaigns.club import THREE, Club, roll_for

FOUR = ["Town", "Village", "Temple", "Shrine"]
OTHER_FOUR = [*THREE, "Forest"]


def at_war(anna=FOUR, **options):
    club = Club(options=options, Anna=anna, Ben=OTHER_FOUR)
    club.enter(Grant(player="Anna", grudges={"Ben": 2}))
    club.enter(Grant(player="Ben", grudges={"Anna": 1}))
    battle = club.challenge("Anna", "Ben")
    club.answer("Anna", "escalate", "2,500", dice="2")
    return club, battle


@pytest.mark.rule("territory.challenge")
def test_nobody_plays_one_opponent_three_times_running():
    club = Club(Anna=THREE, Ben=THREE, Cleo=THREE)
    club.play("Anna", "Ben", None)
    club.play("Ben", "Anna", None)
    assert club.refusal(Challenge(player="Anna", opponent="Ben")).rule == "territory.challenge"
    assert [choice.key for choice in club.question("Anna", "challenge").choices] == ["Cleo"]
    club.play("Anna", "Cleo", None)
    assert "Ben cannot play Anna" in club.refusal(Challenge(player="Anna", opponent="Ben")).reason
    club.play("Ben", "Cleo", None)
    club.challenge("Anna", "Ben")
    assert "must first finish" in club.refusal(Challenge(player="Cleo", opponent="Ben")).reason


@pytest.mark.rule("territory.challenge")
def test_a_league_of_two_and_the_final_are_not_bound():
    club = Club(options={"weeks": 1}, Anna=THREE, Ben=THREE)
    for _ in range(3):
        club.play("Anna", "Ben", "Anna")
    club.found("Cleo", ["Town"])
    club.enter(EndWeek())
    assert club.league.contest_of("Anna").players == ("Anna", "Ben")


@pytest.mark.rule("territory.clash", "territory.points", "territory.grudge")
def test_the_winner_of_a_clash_keeps_two_of_three():
    club = Club(Anna=["Town", "Village", "Temple"], Ben=THREE)
    battle = club.challenge("Anna", "Ben")
    club.answer("Anna", "stake", "Village")
    club.answer("Ben", "stake", "road")
    club.report(battle, "Anna", dice=roll_for("Gold Mine"))
    greedy = club.question("Anna", "spoils").answer(["Road", "Road"])
    assert club.refusal(greedy).rule == "territory.clash"
    club.answer("Anna", "spoils", "Gold Mine", "Road")
    assert club.held("Anna") == ["Gold Mine", "Road", "Temple", "Town (Capital)"]
    assert club.held("Ben") == ["Bridge (Capital)", "River", "Village"]
    assert (club.realm("Ben").points, club.realm("Ben").grudges) == (1, {"Anna": 2})
    assert (club.realm("Anna").points, club.realm("Anna").grudges) == (0, {})


@pytest.mark.rule("territory.points", "territory.grudge", "territory.clash")
def test_two_draws_make_a_territory_and_a_third_another():
    club = Club(Anna=THREE, Ben=THREE)
    before = club.held("Anna")
    club.report(club.stake_out("Anna", "Ben"), None)
    assert (club.held("Anna"), club.realm("Anna").points) == (before, 2)
    club.report(club.stake_out("Anna", "Ben"), None, dice=roll_for("Town", "Temple"))
    assert (club.held("Anna"), club.realm("Anna").points) == ([*before, "Town"], 1)
    club.report(club.stake_out("Anna", "Ben"), None, dice=roll_for("Village", "Village"))
    assert (club.held("Ben"), club.realm("Ben").points) == ([*before, "Temple", "Village"], 0)
    assert (club.realm("Anna").grudges, club.realm("Ben").grudges) == ({"Ben": 3}, {"Anna": 3})


@pytest.mark.rule("territory.raid")
@pytest.mark.parametrize(("size", "clash"), [(6, Clash.RAID), (5, Clash.BORDER)])
def test_twice_the_territories_make_a_raid(size, clash):
    club = Club(Anna=THREE, Ben=["Town"] * size)
    battle = club.challenge("Ben", "Anna")
    assert club.league.battles[battle].title == clash


@pytest.mark.rule("territory.raid")
def test_the_raider_picks_the_stake_and_each_side_has_three_bonuses():
    club = Club(Anna=THREE, Ben=["Bridge"] * 5 + ["Temple"])
    battle = club.challenge("Ben", "Anna")
    own_choice = Stake(battle=battle, player="Ben", owner="Ben", territories=["Bridge"])
    assert club.refusal(own_choice).rule == "territory.raid"
    assert club.question("Anna", "raid").default == ("Temple",)
    club.take_defaults(battle)
    four = UseBonuses(player="Ben", territories=["Bridge"] * 4)
    assert club.refusal(four).rule == "territory.raid"
    club.answer("Ben", "bonuses", "Bridge", "Bridge", "Bridge")
    assert club.question("Ben", "list").points == 1650


@pytest.mark.rule("territory.capital")
def test_a_capital_is_staked_only_as_the_last_territory_and_is_never_lost():
    club = Club(Anna=["Temple"], Ben=THREE)
    battle = club.challenge("Ben", "Anna")
    assert (
        club.refusal(club.question("Anna", "raid").answer(["Bridge"])).rule == "territory.capital"
    )
    club.answer("Anna", "raid", "Road")
    club.answer("Anna", "stake", "Temple")
    club.report(battle, "Ben", dice=roll_for("Town"))
    assert club.held("Anna") == ["Temple (Capital)"]
    assert club.held("Ben") == ["Bridge (Capital)", "River", "Road", "Town"]


@pytest.mark.rule("territory.capital")
def test_a_winners_staked_capital_is_one_of_the_two_that_are_kept():
    club = Club(Anna=["Temple"], Ben=["Bridge", "Road"])
    club.report(club.stake_out("Anna", "Ben"), "Anna", dice=roll_for("Town"))
    club.answer("Anna", "spoils", "Town")
    assert club.held("Anna") == ["Temple (Capital)", "Town"]
    assert club.held("Ben") == ["Bridge (Capital)", "Road"]


@pytest.mark.rule("territory.escalate")
@pytest.mark.parametrize(("face", "clash"), [("2", Clash.WAR), ("3", Clash.BORDER)])
def test_a_roll_no_higher_than_the_grudge_makes_a_war(face, clash):
    club = Club(Anna=THREE, Ben=THREE)
    club.play("Anna", "Ben", "Ben")
    battle = club.challenge("Anna", "Ben")
    assert club.refusal(Escalate(battle=battle, size=1999)).rule == "territory.war"
    club.answer("Anna", "escalate", "2000", dice=face)
    assert club.league.battles[battle].title == clash


@pytest.mark.rule("territory.escalate")
@pytest.mark.parametrize(("challenger", "anna"), [("Ben", THREE), ("Anna", THREE[:2])])
def test_a_war_needs_the_challengers_grudge_and_two_stakes_each(challenger, anna):
    club = Club(Anna=anna, Ben=THREE)
    club.enter(Grant(player="Anna", grudges={"Ben": 6}))
    battle = club.challenge(challenger, "Anna" if challenger == "Ben" else "Ben")
    assert "waiting for the stakes" in club.refusal(Escalate(battle=battle, size=2000), "1").reason


@pytest.mark.rule("territory.war", "territory.war-points", "territory.escalate")
@pytest.mark.parametrize(("option", "points", "dice"), [("instead", 2, ""), ("extra", 0, "21")])
def test_the_winner_of_a_war_takes_four_of_six(option, points, dice):
    club, battle = at_war(war_points=option)
    club.answer("Anna", "stake", "Village", "Shrine")
    club.answer("Ben", "stake", "Road", "River")
    assert (club.question("Ben", "list").points, club.question("Ben", "bonuses")) == (2500, None)
    club.report(battle, "Anna", dice=roll_for("Gold Mine", "Mountains"))
    club.answer("Anna", "spoils", "Gold Mine", "Mountains", "Shrine", "Road", dice=dice)
    assert (len(club.held("Anna")), len(club.held("Ben"))) == (6, 4 + bool(dice))
    assert club.realm("Ben").points == points
    assert club.realm("Anna").grudges == club.realm("Ben").grudges == {}


@pytest.mark.rule("territory.war", "territory.war-points")
def test_a_drawn_war_gives_each_a_territory_and_two_points():
    club, battle = at_war()
    club.take_defaults(battle)
    club.report(battle, None, dice=roll_for("Mountains", "Mountains"))
    assert club.held("Anna") == ["Mountains", "Shrine", "Temple", "Town (Capital)", "Village"]
    assert (club.realm("Anna").points, club.realm("Ben").points) == (2, 2)


@pytest.mark.rule("territory.report")
def test_a_result_counts_once_and_its_report_says_who_owns_what():
    club = Club(Anna=["Town", "Village"], Ben=["Bridge", "Road"])
    battle = club.challenge("Anna", "Ben")
    assert "stakes" in club.refusal(Result(battle=battle, winner="Anna")).reason
    club.take_defaults(battle)
    assert "Cleo is not in" in club.refusal(Result(battle=battle, winner="Cleo")).reason
    club.report(battle, "ben", dice="16", scores={"anna": 400, "Ben": 950})
    assert club.refusal(Result(battle=battle, winner="Anna")).rule == "territory.report"
    club.answer("Ben", "spoils", "Temple", "Village")
    assert "already been reported" in club.refusal(Result(battle=battle, winner=None)).reason
    assert [(note.text, note.dice) for note in club.campaign.log if note.battle == battle][:7] == [
        ("Anna challenges Ben to a Border Clash", []),
        ("Anna stakes Village", []),
        ("Ben stakes Road", []),
        ("Ben beats Anna, 950 to 400", []),
        ("The dice add Temple to the spoils", [1, 6]),
        ("Ben takes Temple and Village", []),
        ("Anna is left with Road", []),
    ]


@pytest.mark.rule("territory.relic")
@pytest.mark.parametrize(("winner", "dice", "worth"), [("Anna", "4 21", 90), ("Ben", "21", 50)])
def test_a_relic_grows_when_its_owner_stakes_it_and_wins(winner, dice, worth):
    club = Club(Anna=["Town", "Sacred Relic"], Ben=["Bridge", "Road"])
    club.report(club.stake_out("Anna", "Ben"), winner, dice)
    club.answer(winner, "spoils", "Sacred Relic", "Village")
    assert [t.bonus.items for t in club.realm(winner).territories if t.bonus.items] == [(worth,)]


@pytest.mark.rule("territory.spy-ring", "territory.spy-caught")
def test_spies_roll_before_the_stakes_and_are_lost_on_a_one():
    club = Club(Anna=["Town", "Road", "Spy Ring"], Ben=THREE)
    battle = club.challenge("Ben", "Anna")
    early = Stake(battle=battle, player="Ben", owner="Ben", territories=["Road"])
    assert club.refusal(early).rule == "territory.spy-ring"
    club.answer("Anna", "spies", dice="1")
    assert club.held("Anna") == ["Road", "Town (Capital)"]
    club.enter(early)


def test_a_war_is_off_if_lost_spies_leave_too_little_to_stake():
    club, battle = at_war(anna=["Town", "Road", "Spy Ring"])
    club.answer("Anna", "spies", dice="1")
    assert club.league.battles[battle].title == Clash.BORDER


@pytest.mark.rule("territory.spy-ring")
def test_a_second_ring_among_the_spoils_is_rolled_again():
    club = Club(Anna=["Town", "Road", "Spy Ring"], Ben=["Bridge", "River"])
    battle = club.challenge("Anna", "Ben")
    club.answer("Anna", "spies", dice="6")
    club.take_defaults(battle)
    club.report(battle, "Anna", dice="66")
    club.answer("Anna", "spoils", "Spy Ring", "Road", dice=roll_for("Temple"))
    assert club.held("Anna") == ["Road", "Spy Ring", "Temple", "Town (Capital)"]


@pytest.mark.rule("territory.spy-maps")
@pytest.mark.parametrize("winner", ["Anna", "Ben"])
def test_stolen_maps_let_their_winner_swap_the_stake(winner):
    club = Club(Anna=["Town", "Road", "Spy Ring"], Ben=["Bridge", "River", "Temple"])
    battle = club.challenge("Anna", "Ben")
    club.answer("Anna", "spies", dice="2")
    club.take_defaults(battle)
    club.report(battle, winner, dice="21")
    if winner == "Ben":
        assert [q.topic for q in club.campaign.questions if q.battle] == ["spoils"]
        return
    swap = club.question("Anna", "swap")
    assert swap.default == ("Temple for River",)
    assert club.refusal(swap.answer(["Bridge for River"])).rule == "territory.spy-maps"
    club.answer("Anna", "swap", "temple")
    club.answer("Anna", "spoils", "Temple", "Village")
    assert club.held("Ben") == ["Bridge (Capital)", "River", "Road"]


@pytest.mark.rule("territory.final")
def test_the_two_largest_realms_fight_a_final_after_nine_weeks():
    club = Club(Anna=THREE, Ben=FOUR, Cleo=[*FOUR, "Road"])
    club.stake_out("Anna", "Ben")
    for _ in range(8):
        club.enter(EndWeek())
    assert club.campaign.bulletin.stage == "Week 9 of 9"
    club.enter(EndWeek())
    (final,) = club.league.battles.values()
    assert (final.title, final.sides) == ("Final", ("Cleo", "Ben"))
    assert club.refusal(Join(name="Dev", army="Empire")).rule == "territory.final"
    club.report(final.id, "Ben")
    assert (club.league.is_over, club.league.winner, len(club.held("Ben"))) == (True, "Ben", 4)
    assert club.campaign.questions == ()


@pytest.mark.rule("territory.final")
def test_ties_for_the_final_are_split_by_wins_and_then_by_a_roll_off():
    club = Club(options={"weeks": 1}, Anna=FOUR, Ben=FOUR, Cleo=THREE, Dev=THREE)
    club.play("Cleo", "Dev", "Cleo")
    club.enter(EndWeek(), dice="3 3 2 5")
    assert club.league.contest_of("Cleo").players == ("Cleo", "Ben")
    club.enter(Retire(player="Ben"))
    assert club.league.contest_of("Cleo").players == ("Cleo", "Anna")


@pytest.mark.rule("territory.final")
@pytest.mark.parametrize(("score", "winner"), [(550, "Anna"), (500, "Ben")])
def test_a_drawn_final_goes_to_victory_points_and_then_territories(score, winner):
    club = Club(options={"weeks": 1}, Anna=THREE, Ben=FOUR)
    club.enter(EndWeek())
    battle = club.league.contest_of("Anna").id
    assert club.refusal(Result(battle=battle, winner=None)).rule == "territory.final"
    club.report(battle, None, scores={"Anna": score, "Ben": 500})
    assert club.league.winner == winner


@pytest.mark.rule("territory.report")
def test_a_report_whose_winner_has_the_lower_score_is_refused():
    club = Club(Anna=THREE, Ben=THREE)
    battle = club.stake_out("Anna", "Ben")
    swapped = Result(battle=battle, winner="Anna", scores={"Anna": 100, "Ben": 900})
    assert club.refusal(swapped, "21").rule == "territory.report"
