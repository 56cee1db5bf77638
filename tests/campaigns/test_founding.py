import pytest

from engine.campaigns.entries import Amend, HandIn, Join, Retire
from engine.campaigns.terms import peoples
from engine.campaigns.territory.chart import CHART_FILE, read_chart, usual_chart
from engine.campaigns.territory.entries import (
    CallOff,
    Challenge,
    Crown,
    Discard,
    EndWeek,
    Found,
    Grant,
    LoadChart,
)
from engine.campaigns.territory.kind import TERRITORY
from engine.campaigns.territory.state import Territory
from engine.errors import BadInput
from engine.storage.armies import listings, load_army
from tests.campaigns.club import THREE, Club, roll_for


@pytest.mark.rule("territory.entry")
def test_a_player_joins_once_and_keeps_one_army():
    club = Club(Ben=THREE)
    club.found("Anna Lee", people="the empire", email="a@example.org")
    assert club.league.player("ANNA  lee").email == "a@example.org"
    assert club.refusal(Join(name="anna lee", army="Skaven")).rule == "territory.entry"
    assert "Skaven" in club.refusal(Join(name="Cleo", army="Squirrels")).reason
    club.stake_out("Anna Lee", "Ben")
    refusal = club.refusal(HandIn(player="Ben", army=load_army("dwarfs-1500")))
    assert (refusal.rule, "Empire have no" in refusal.reason) == ("territory.entry", True)


@pytest.mark.parametrize("name", ["", " \n", "Draw", "x" * 41])
def test_a_name_that_cannot_be_used_is_refused(name):
    assert Club().refusal(Join(name=name, army="Empire")).rule == "territory.entry"


def test_the_computer_plays_only_armies_that_have_troops():
    club, books = Club(), {listing.book for listing in listings().values()}
    assert {people.book for people in peoples()} <= books
    assert "no troops" in club.refusal(Join(name="Ben", army="Skaven", computer=True)).reason
    club.enter(Join(name="Ben", army="Skaven"))
    assert "no troops" in club.refusal(Amend(player="Ben", computer=True)).reason


@pytest.mark.rule("territory.lists")
def test_a_variant_is_barred_and_a_storm_of_chaos_list_cannot_win():
    club = Club(options={"weeks": 1}, Anna=THREE)
    barred = Join(name="Ben", army="Empire", variant="Marienburg Mercenaries")
    assert club.refusal(barred).rule == "territory.lists"
    club.found("Ben", [*THREE, "Town"], variant="Middenheim (storm of chaos)")
    club.enter(EndWeek())
    assert club.league.winner == "Anna"


@pytest.mark.rule("territory.start")
@pytest.mark.parametrize(
    ("people", "chosen"),
    [
        ("Dark Elves", 2),
        ("Chaos Dwarfs", 2),
        ("Daemonic Legions", 0),
        ("Bretonnians", 0),
        ("Skaven", 1),
    ],
)
def test_an_army_chooses_some_of_three_territories_and_rolls_the_rest(people, chosen):
    club = Club()
    club.enter(Join(name="Anna", army=people))
    too_many = Found(player="Anna", chosen=["Town"] * (chosen + 1))
    assert club.refusal(too_many).rule == "territory.start"
    club.answer("Anna", "start", *["Town"] * chosen, dice="21" * (3 - chosen))
    assert club.held("Anna") == ["Town"] * chosen + ["Village"] * (3 - chosen)
    assert club.refusal(Found(player="Anna", chosen=["Town"] * chosen)).rule == "territory.start"


@pytest.mark.rule("territory.start-limits")
def test_a_useless_territory_may_be_rolled_again_and_spies_cannot_be_chosen():
    club = Club()
    club.enter(Join(name="Anna", army="Dwarfs"))
    assert club.refusal(Found(player="Anna", chosen=["Spy Ring"])).rule == "territory.start-limits"
    club.answer("Anna", "start", "Town", dice=roll_for("Temple", "Spy Ring"))
    assert club.refusal(Discard(player="Anna", territory="Town")).rule == "territory.start-limits"
    club.answer("Anna", "discard", "Temple", dice=roll_for("Wizard's Tower"))
    assert club.held("Anna") == ["Spy Ring", "Town", "Wizard's Tower"]
    club.answer("Anna", "capital", "Town")
    late = Discard(player="Anna", territory="Wizard’s tower")
    assert "settled" in club.refusal(late).reason


@pytest.mark.rule("territory.spy-ring")
def test_a_second_spy_ring_is_rolled_again_and_a_ring_is_no_capital():
    club = Club()
    club.enter(Join(name="Anna", army="Empire"))
    club.answer("Anna", "start", "Town", dice="66 66 66 21")
    assert club.held("Anna") == ["Spy Ring", "Town", "Village"]
    assert club.refusal(Crown(player="Anna", territory="Spy Ring")).rule == "territory.spy-ring"


def test_nobody_fights_before_naming_a_capital():
    club = Club(Anna=THREE)
    club.enter(Join(name="Ben", army="Skaven"))
    assert club.refusal(Challenge(player="Anna", opponent="Ben")).rule == "territory.capital"


@pytest.mark.rule("territory.chart")
def test_the_chart_gives_each_roll_its_territory_and_says_that_it_stands_in():
    rolls = {
        "Wizard's Tower": [11, 12],
        "Sacred Grove": [13, 14],
        "Shrine": [15],
        "Temple": [16],
        "Village": [21, 22, 23, 24, 25, 26, 31, 32],
        "Town": [33, 34],
        "Road": [35, 36, 41, 42, 43],
        "River": [44, 45, 46],
        "Bridge": [51, 52],
        "Silver Mine": [53],
        "Gold Mine": [54],
        "Mountain Pass": [55, 56],
        "Forest": [61, 62],
        "Mountains": [63, 64],
        "Sacred Relic": [65],
        "Spy Ring": [66],
    }
    chart = usual_chart()
    assert {land.name: land.results for land in chart.territory} == rolls
    rows = tuple((land.rolls, land.name, Territory(land).effect) for land in chart.territory)
    assert TERRITORY.rulebook().rule("territory.chart").table[1:] == rows
    assert "own chart is lost" in Club().campaign.bulletin.footnote


@pytest.mark.rule("territory.chart")
def test_the_umpire_loads_another_chart_in_the_middle_of_a_challenge(tmp_path):
    text = CHART_FILE.read_text("utf-8").replace('"Village"', '"Hamlet"').replace("= 25", "= 30")
    (file := tmp_path / "chart.toml").write_text(text, "utf-8")
    club = Club(Anna=["Village", "Road"], Ben=["Town", "River"])
    battle = club.stake_out("Anna", "Ben")
    club.enter(LoadChart(chart=read_chart(file)))
    club.report(battle, "Anna", dice="21")
    club.answer("Anna", "spoils", "Hamlet", "River")
    effects = {territory.name: territory.effect for territory in club.realm("Anna").territories}
    assert effects == {
        "Village": "a Special unit",
        "Hamlet": "a Special unit",
        "River": "+30 points",
    }


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"11-12"', '"11"', "a roll of 12 should give one territory, not 0"),
        ('"11-12"', '"11-13"', "a roll of 13 should give one territory, not 2"),
        ('"11-12"', '"7-12"', "rolls should be a D66 result"),
        ("rare = 1", "rear = 1", "unknown key 'rear'"),
        ('"River"', '"road"', "two territories are called 'road'"),
    ],
)
def test_a_bad_chart_is_refused_with_its_cause(tmp_path, old, new, complaint):
    (file := tmp_path / "chart.toml").write_text(CHART_FILE.read_text("utf-8").replace(old, new))
    with pytest.raises(BadInput, match=complaint):
        read_chart(file)


def test_the_umpire_gives_and_takes_by_hand():
    club = Club(Anna=["Town", "Road", "Sacred Relic"], Ben=THREE)
    assert club.refusal(Grant(player="Anna", take=["Town"])).rule == "territory.capital"
    changes = {"give": ["Temple"], "capital": "Temple", "take": ["Town"], "relic": 20}
    club.enter(Grant(player="Anna", points=4, grudges={"ben": 3}, **changes), dice="21")
    assert club.held("Anna") == ["Road", "Sacred Relic +20", "Temple (Capital)", "Village"]
    assert (club.realm("Anna").points, club.realm("Anna").grudges) == (1, {"Ben": 3})
    club.enter(Grant(player="Anna", points=-1, grudges={"Ben": -5}))
    assert (club.realm("Anna").points, club.realm("Anna").grudges) == (0, {})
    battle = club.stake_out("Anna", "Ben")
    assert "in play" in club.refusal(Grant(player="Anna", take=["Road"])).reason
    club.enter(CallOff(battle=battle))
    assert club.league.battles == {}


def test_a_late_joiner_plays_and_a_retired_player_does_not():
    club = Club(Anna=THREE, Ben=THREE)
    club.enter(EndWeek())
    club.found("Cleo")
    club.stake_out("Cleo", "Ben")
    club.enter(Retire(player="Ben"))
    assert "retired" in club.refusal(Challenge(player="Cleo", opponent="Ben")).reason
    assert club.question("Cleo", "challenge").default == ("Anna",)


@pytest.mark.rule("territory.start-limits")
@pytest.mark.parametrize(("people", "kept"), [("Daemons", 1), ("Bretonnians", 0)])
def test_a_shrine_that_adds_no_battle_standard_may_be_rolled_again(people, kept):
    club = Club()
    club.enter(Join(name="Anna", army=people))
    club.answer("Anna", "start", dice=roll_for("Shrine", "Shrine", "Road"))
    while club.question("Anna", "discard"):
        club.answer("Anna", "discard", "Shrine", dice=roll_for("Road"))
    assert club.held("Anna").count("Shrine") == kept
