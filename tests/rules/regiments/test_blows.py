import pytest

from engine.armies.troops import TroopType
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.status import Charged
from engine.table.formations import Arc
from tests.fights import Fight

STEADY = ["Unbreakable"]
BLOWS = "regiments.melee-to-hit"
OGRES = {"type": TroopType.MONSTROUS_INFANTRY, "attacks": 4}


def attacks_made(expected, models=20, *, charged=False, files=5, against=5, **reds):
    field = Fight()
    blues = field.dummies(against, files=against, type=TroopType.CAVALRY)
    field.attack(field.reds(models, files=files, **reds), blues, charged=charged)
    field.fight(*[1] * expected)
    return int(field.working()[0].split()[0])


@pytest.mark.rule("regiments.who-fights", "regiments.troop-types")
@pytest.mark.parametrize(
    ("expected", "scene"),
    [
        (10, {}),
        (15, {"attacks": 2}),
        (6, {"against": 1}),
        (18, {"models": 40, "files": 10}),
        (15, {"kit": ["spear"]}),
        (10, {"kit": ["spear"], "charged": True}),
        (21, {"models": 9, "files": 3, **OGRES}),
        (60, {"models": 24, "files": 6, **OGRES}),
    ],
)
def test_who_fights_to_the_front(expected, scene):
    assert attacks_made(expected, **scene) == expected


@pytest.mark.rule("regiments.command")
def test_a_champion_has_one_more_attack_unless_he_shoots():
    assert attacks_made(11, command=["champion"]) == 11
    assert attacks_made(10, command=["champion"], kit=["bow"]) == 10


@pytest.mark.rule("regiments.who-fights")
@pytest.mark.parametrize(("side", "expected"), [(Arc.LEFT, 4), (Arc.RIGHT, 4), (Arc.REAR, 5)])
def test_there_is_no_support_to_flank_or_rear(side, expected):
    field = Fight()
    blues = field.blues(20)
    field.attack(field.reds(attacks=0, rules=STEADY), blues, side)
    field.fight(*[1] * expected)
    assert field.working() == [f"{expected} attacks, hit 4+"]


@pytest.mark.rule("regiments.who-fights")
def test_a_model_that_touches_two_enemies_strikes_once():
    field = Fight()
    blues = field.blues(15)
    field.attack(field.reds(attacks=0, rules=STEADY), blues)
    field.attack(field.reds(3, "Flankers", attacks=0, rules=STEADY), blues, Arc.LEFT)
    field.fight(*[1] * 11)
    assert field.working() == ["9 attacks, hit 4+", "2 attacks, hit 4+"]


@pytest.mark.rule("regiments.melee-to-hit")
@pytest.mark.parametrize(("skill", "needed"), [(5, 3), (4, 4), (2, 4), (1, 5)])
def test_weapon_skill(skill, needed):
    field = Fight()
    blues = field.dummies()
    field.attack(field.reds(2, weapon_skill=skill), blues)
    field.fight(needed - 1, needed, 6)
    assert field.left(blues) == 4


@pytest.mark.rule("regiments.strike-order")
@pytest.mark.parametrize(("models", "replies"), [(20, 10), (10, 7), (5, 2)])
def test_the_quicker_strike_first_and_rear_ranks_step_up(models, replies):
    field = Fight()
    blues = field.blues(models, rules=STEADY)
    field.attack(field.reds(initiative=5, rules=STEADY), field.marked(blues, Charged()))
    field.fight(6, 6, 6, 1, 1, 6, 6, 6, *[1] * replies)
    assert field.working()[1] == f"{replies} attacks, hit 4+"


@pytest.mark.rule("regiments.strike-order")
def test_equals_can_kill_each_other():
    field = Fight()
    blues = field.blues(2)
    reds = field.attack(field.reds(2), blues)
    field.fight(*[6] * 8)
    assert (field.left(reds), field.left(blues), field.is_paused) == (0, 0, True)


@pytest.mark.rule("regiments.strikes-first")
@pytest.mark.parametrize(
    ("reds", "blues", "dice", "first"),
    [
        ({"rules": ["Always Strikes First"], "initiative": 1}, {}, 2, "Reds"),
        ({"rules": ["Always Strikes First"]}, {}, 3, "Reds"),
        ({"rules": ["Always Strikes First"]}, {"rules": ["Always Strikes First"]}, 2, "Reds"),
        ({"kit": ["great weapon"], "initiative": 9}, {}, 2, "Blues"),
        (
            {"rules": ["Always Strikes First"], "kit": ["great weapon"], "initiative": 5},
            {},
            2,
            "Reds",
        ),
        (
            {"rules": ["Always Strikes First"], "kit": ["great weapon"], "initiative": 3},
            {},
            2,
            "Blues",
        ),
    ],
)
def test_striking_first_and_last(reds, blues, dice, first):
    field = Fight()
    field.attack(field.reds(1, **reds), field.blues(1, **blues))
    field.fight(*[1] * dice)
    assert field.told(BLOWS)[0].startswith(first)


@pytest.mark.rule("regiments.melee-weapons")
@pytest.mark.parametrize(
    ("weapon", "type", "on_the_charge", "later"),
    [
        ("halberd", TroopType.INFANTRY, 4, 4),
        ("great weapon", TroopType.INFANTRY, 3, 3),
        ("flail", TroopType.INFANTRY, 3, 5),
        ("lance", TroopType.CAVALRY, 3, 5),
        ("spear", TroopType.CAVALRY, 4, 5),
        ("spear", TroopType.INFANTRY, 5, 5),
    ],
)
def test_the_strength_of_weapons(weapon, type, on_the_charge, later):
    field = Fight()
    field.attack(field.reds(1, kit=[weapon], type=type), field.dummies(toughness=4), charged=True)
    field.begin("combat", "combat", dice=[6, 1, 6, 1])
    assert field.working() == [f"1 attack, hit 4+, wound {n}+" for n in (on_the_charge, later)]


@pytest.mark.rule("regiments.melee-weapons")
def test_an_extra_hand_weapon():
    assert attacks_made(10, models=5, kit=["extra hand weapon"]) == 10


@pytest.mark.rule("regiments.cavalry")
def test_riders_and_steeds_strike_with_their_own_values_and_only_riders_support():
    field = Fight()
    field.attack(
        field.reds(10, troop="Knightly Orders"), field.dummies(weapon_skill=3), charged=True
    )
    field.fight(6, *[1] * 10, 6, *[1] * 5)
    assert field.working() == ["10 attacks, hit 3+, wound 2+", "5 attacks, hit 4+, wound 4+"]


@pytest.mark.rule("regiments.chariots", "regiments.impact-hits")
def test_a_chariot_crashes_in_before_its_crew_and_team_strike():
    field = Fight()
    blues = field.dummies(20)
    field.attack(field.reds(1, "Chariot", troop="Chaos Chariot", rules=STEADY), blues, charged=True)
    field.begin("combat", "combat", dice=[2, 2, 2, 1, *[1] * 12])
    assert field.texts()[1:4] == [
        "Chariot crashes into Blues: 2 slain",
        "Chariot's Charioteers strike Blues: no harm",
        "Chariot's Chaos Steeds strike Blues: no harm",
    ]
    assert field.working("regiments.impact-hits") == ["3 hits, wound 2+"]


@pytest.mark.rule("regiments.chariots")
def test_a_chariot_defends_with_its_crew_and_hull_and_its_team_cannot_turn():
    field = Fight()
    chariot = field.blues(1, "Chariot", troop="Chaos Chariot", rules=STEADY)
    field.attack(field.reds(1, weapon_skill=5), chariot, Arc.LEFT)
    field.fight(1, 1, 1, 1, 6, 6, 3)
    assert field.working() == ["4 attacks, hit 4+", "1 attack, hit 4+, wound 6+, save 3+"]


@pytest.mark.rule("regiments.stomp")
@pytest.mark.parametrize(
    ("type", "victims", "dice", "hits"),
    [
        (TroopType.MONSTROUS_INFANTRY, TroopType.INFANTRY, [1], ["1 hit, wound 4+"]),
        (TroopType.MONSTER, TroopType.WAR_BEAST, [3, 1, 1, 1], ["3 hits, wound 4+"]),
        (TroopType.MONSTER, TroopType.CAVALRY, [], []),
    ],
)
def test_stomps_come_last_and_only_on_small_troops(type, victims, dice, hits):
    field = Fight()
    field.attack(field.reds(1, type=type), field.blues(1, type=victims, initiative=1))
    field.fight(1, 1, *dice)
    assert field.working("regiments.stomp") == hits
    assert [entry.rule for entry in field.match.log[1:3]] == [BLOWS, BLOWS]


@pytest.mark.rule("regiments.army-rules")
def test_each_model_rolls_its_own_random_attacks():
    field = Fight()
    spawn = field.reds(2, troop="Chaos Spawn")
    field.attack(spawn, field.dummies(type=TroopType.CAVALRY))
    field.fight(1, 4, *[1] * 7)
    assert field.working() == ["7 attacks, hit 4+"]


@pytest.mark.rule("regiments.who-fights")
def test_those_who_touch_a_character_may_single_him_out():
    field = Fight()
    blues = field.dummies(9)
    hero = field.hero(blues)
    field.attack(field.reds(), blues)
    field.fight()
    field.order(hero, dice=[6, 6, 1, 6, 6, 1, 1, 1, 1])
    assert field.told(BLOWS) == ["Reds strike Hero: slain", "Reds strike Blues: no harm"]
    assert field.left(blues) == 9


def test_the_log_tells_when_a_character_outlives_the_one_that_he_stood_with():
    field = Fight()
    reds = field.reds(1, attacks=0, at=(10, 10))
    field.hero(reds)
    field.begin()
    harm = Harm(field.game, field.unit(reds))
    harm.slay(None)
    harm.report("regiments.wound", "Reds is slain")
    assert field.game.moments[-1].entry.text == "Hero fights on without Reds"
    assert not field.game.moments[-1].state.units[reds].is_on_table


def test_a_character_who_outlives_his_unit_strikes_on_and_keeps_its_charge():
    field = Fight()
    blues = field.blues(1, initiative=5, attacks=2)
    reds = field.reds(2, files=2, at=(10, 10))
    hero = field.hero(reds, attacks=1, rules=STEADY)
    field.attack(reds, blues, charged=True)
    field.fight()
    field.order("troops", dice=[6, 6, 6, 6, 6, 6])
    assert field.texts()[1:] == [
        "Blues strikes Reds: 2 slain",
        "Reds are destroyed",
        "Hero strikes Blues: slain",
    ]
    assert (field.decision.rule, field.decision.subject) == ("regiments.overrun", hero)
