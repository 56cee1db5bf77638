from random import Random

import pytest

from engine.armies.limits import Points, broken_limits, standard_limits
from engine.armies.lists import Role
from engine.armies.troops import Category, TroopType
from engine.campaigns.entries import HandIn, Join
from engine.campaigns.picker import pick_army, pick_for
from engine.campaigns.refusals import Refused
from engine.campaigns.terms import peoples
from engine.campaigns.territory.armies import bonus_of, levy_of
from engine.campaigns.territory.entries import Grant, UseBonuses
from engine.rules.regiments.league.limits import Bonus, league_limits, war_limits
from tests.campaigns.club import THREE, Club, army, roll_for

CAPTAIN, LORD, WIZARD = "Captain of the Empire", "General of the Empire", "Battle Wizard"
BEARER = {"troop": CAPTAIN, "command": ["battle standard"]}
RAIDERS = {"troop": "Ungor Raiders", "models": 10}
GUARD = {"troop": "Greatswords", "models": 10}


def carrying(*items, notes=()):
    return {"troop": LORD, "items": items, "notes": notes}


def faults(territories, *units):
    levy = levy_of(Club(Anna=territories).league, "Anna")
    return " ".join(broken_limits(army(*units), levy.limits))


@pytest.mark.rule("territory.base-army", "territory.chart")
@pytest.mark.parametrize(
    ("units", "fault", "cure"),
    [
        ([LORD, CAPTAIN], "Characters: 2", "Town"),
        ([LORD, WIZARD], "Characters: 2", "Wizard's Tower"),
        ([LORD, WIZARD], "Characters: 2", "Temple"),
        ([LORD, BEARER], "Battle standard bearers: 1", "Shrine"),
        ([LORD, GUARD, GUARD, GUARD], "Special units: 3", "Village"),
        ([LORD, "Chaos Spawn", "Chaos Spawn"], "Rare units: 2", "Sacred Grove"),
        ([LORD, "Mortar", "Great Cannon"], "War machines: 2", "Forest"),
        ([LORD, "Chimera", "Chaos Giant"], "Monsters: 2", "Mountains"),
        ([LORD, RAIDERS], "Skirmishing units: 1", "Mountain Pass"),
        ([LORD, RAIDERS], "Skirmishing units: 1", "Forest"),
        ([LORD, {"troop": "Handgunners", "models": 148}], "the limit is 1525", "Bridge"),
        ([carrying(notes=["Gift (60 pts)", "Boon (50 pts)"])], "items: 110", "Silver Mine"),
        ([carrying(notes=["Gift (100 pts)", "Boon (90 pts)"])], "items: 190", "Gold Mine"),
        ([carrying(notes=[f"Gift {n} (5 pts)" for n in range(4)])], "items: 4", "Sacred Relic"),
    ],
)
def test_a_territory_lifts_one_limit_of_the_base_army(units, fault, cure):
    assert fault in faults(["Road"], *units)
    assert faults(["Road", cure], *units) == ""


@pytest.mark.rule("territory.chart")
@pytest.mark.parametrize(
    ("territories", "units", "fault"),
    [
        (["Town"], [LORD, LORD], "do not fit"),
        (["Wizard's Tower"], [LORD, CAPTAIN], "do not fit"),
        (["Shrine", "Shrine"], [LORD, BEARER, BEARER], "Battle standard bearers: 2"),
        (["Forest"], [LORD, "Mortar", "Great Cannon", RAIDERS], "machines and skirmishers: 2"),
        (["Silver Mine"], [carrying(notes=["Gift (60 pts)", "Boon (60 pts)"])], "items: 120"),
    ],
)
def test_a_bonus_gives_no_more_than_it_says(territories, units, fault):
    assert fault in faults(territories, *units)


def test_each_character_finds_the_place_that_suits_him():
    assert faults(["Town", "Temple"], WIZARD, CAPTAIN, LORD) == ""


@pytest.mark.rule("territory.base-army")
def test_an_illegal_list_is_refused_and_a_legal_one_is_taken():
    club = Club(Anna=THREE, Ben=THREE)
    battle = club.stake_out("Anna", "Ben")
    thin = army(LORD).model_copy(update={"units": army(LORD).units[:2]})
    refusal = club.refusal(HandIn(player="Anna", army=thin))
    assert (refusal.rule, "Core units: 1" in refusal.reason) == ("territory.base-army", True)
    club.enter(HandIn(player="Anna", army=army(LORD)))
    assert list(club.league.contests[battle].lists) == ["Anna"]


@pytest.mark.rule("territory.start")
@pytest.mark.parametrize(
    ("people", "gift", "territory"),
    [("Bretonnians", "battle_standards", "Shrine"), ("Daemons", "heroes", "Town")],
)
@pytest.mark.parametrize("is_held", [False, True])
def test_two_armies_have_a_character_that_no_territory_gave(people, gift, territory, is_held):
    club = Club()
    club.enter(Join(name="Anna", army=people))
    club.answer("Anna", "start", dice=roll_for("Road", "Road", territory if is_held else "Road"))
    assert getattr(bonus_of(club.league, "Anna"), gift) == 1


@pytest.mark.rule("territory.bonus-cap")
def test_eight_territories_give_their_bonus():
    club = Club(Anna=["Road"] * 10, Ben=["Road"] * 10)
    club.stake_out("Anna", "Ben")
    assert club.question("Anna", "list").points == 1700
    nine = UseBonuses(player="Anna", territories=["Road"] * 9)
    assert club.refusal(nine).rule == "territory.bonus-cap"


@pytest.mark.rule("territory.bonus-cap")
def test_bonuses_worth_600_points_stop_at_1999():
    limits = league_limits(Bonus(points=600))
    assert Points(1999) in limits
    assert broken_limits(army(LORD, {"troop": "Handgunners", "models": 199}), limits) == [
        "The army costs 2006 points, and the limit is 1999."
    ]


@pytest.mark.rule("territory.no-named")
@pytest.mark.parametrize("hero", ["Margravine Ysolde", carrying(notes=["Special Character"])])
def test_no_special_character_fights_in_a_clash_or_a_war(hero):
    club, named = Club(Anna=THREE, Ben=THREE), army(hero)
    club.stake_out("Anna", "Ben")
    assert club.refusal(HandIn(player="Anna", army=named)).rule == "territory.no-named"
    assert any("special character" in fault for fault in broken_limits(named, war_limits(2000)))


@pytest.mark.rule("territory.magic-items")
@pytest.mark.parametrize(
    ("power", "is_legal"),
    [("Virtue of Duty (30 points)", False), ("Pure of Heart (30 points)", True)],
)
def test_powers_bought_as_items_count_but_for_pure_of_heart(power, is_legal):
    lord = carrying("Oxfeller", "Saint's Knuckle", notes=[power])
    assert faults(["Road"], lord) == (
        "" if is_legal else "Points of magic items: 110, and the most is 100."
    )


def computers_list(people, territories):
    club = Club(Ben=["Road"] * (len(territories) + 1))
    club.found("Anna", ["Road"], people, computer=True)
    if territories:
        club.enter(Grant(player="Anna", give=territories))
    club.stake_out("Anna", "Ben")
    picked = pick_for(club.question("Anna", "list"))
    club.enter(HandIn(player="Anna", army=picked))
    return picked


@pytest.mark.parametrize(
    ("people", "territory", "counts", "usual"),
    [
        ("Empire", "Wizard's Tower", lambda unit: unit.troop.wizard is not None, 0),
        ("Dwarfs", "Shrine", lambda unit: Role.BATTLE_STANDARD in unit.command, 0),
        ("Dwarfs", "Town", lambda unit: unit.troop.is_character, 1),
        ("Dwarfs", "Forest", lambda unit: unit.troop.type is TroopType.WAR_MACHINE, 1),
        ("High Elves", "Mountain Pass", lambda unit: "Skirmishers" in unit.troop.rules, 0),
        ("Empire", "Village", lambda unit: unit.troop.category is Category.SPECIAL, 2),
        ("Chaos", "Mountains", lambda unit: unit.troop.type is TroopType.MONSTER, 1),
    ],
)
def test_a_territory_changes_the_computers_list(people, territory, counts, usual):
    assert sum(map(counts, computers_list(people, []).units)) == usual
    assert sum(map(counts, computers_list(people, [territory]).units)) == usual + 1


@pytest.mark.parametrize("book", [people.book for people in peoples() if people.book])
def test_the_picker_spends_nearly_all_its_points_under_any_limits(book):
    for points, limits in (
        (1000, standard_limits(1000)),
        (1500, league_limits(Bonus())),
        (2000, war_limits(2000)),
    ):
        picked = pick_army(book, points, limits, Random(points), "Picked")
        assert broken_limits(picked, limits) == []
        assert picked.points >= 0.95 * points


def test_the_picker_varies_with_its_seed_and_repeats_with_the_same():
    lists = [pick_army("Empire", 1000, (), Random(n), "A").model_dump() for n in (1, 2, 1)]
    assert lists[0] == lists[2] != lists[1]


def test_limits_that_nothing_meets_are_reported():
    with pytest.raises(Refused, match=r"cannot pick a legal army\. No\."):
        pick_army("Dwarfs", 500, [lambda _: ["No."]], Random(1), "A")


def test_the_picker_sometimes_takes_a_mount_a_banner_and_a_special_character():
    def showpieces(limits):
        lists = (pick_army("Empire", 1500, limits, Random(n), "A") for n in range(6))
        return [
            (
                any(unit.troop.is_steed for unit in picked.units),
                any(unit.troop.items and unit.models > 1 for unit in picked.units),
                any(unit.troop.is_named for unit in picked.units),
            )
            for picked in lists
        ]

    assert list(map(set, zip(*showpieces(()), strict=True))) == [{True, False}] * 3
    assert not any(is_named for *_, is_named in showpieces(war_limits(2000)))
