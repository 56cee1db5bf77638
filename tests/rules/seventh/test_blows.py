import pytest

from engine.core.cards import card_of
from engine.table.formations import Arc
from tests.rules.seventh.scenes import MISS, Seventh

STEADY = ["Unbreakable"]
BLOWS = "seventh.blows"


def attacks(field):
    return [int(working.split()[0]) for working in field.working(BLOWS)]


def strikers(field):
    return [text.split()[0] for text in field.told(BLOWS)]


@pytest.mark.rule("seventh.blows")
@pytest.mark.parametrize(
    ("reds", "blues", "order"),
    [
        ({"initiative": 1}, [], ["Reds", "Blues"]),
        ({"kit": ["great weapon"]}, [], ["Reds", "Blues"]),
        ({"initiative": 10}, ["Always Strikes First"], ["Blues", "Reds"]),
    ],
)
def test_chargers_strike_before_all_but_those_who_always_strike_first(reds, blues, order):
    field = Seventh()
    target = field.blues(initiative=9, rules=[*STEADY, *blues])
    field.attack(field.reds(rules=STEADY, **reds), target, charged=True)
    field.fight(*[MISS] * 10)
    assert strikers(field) == order


@pytest.mark.rule("seventh.blows")
@pytest.mark.parametrize(
    ("expected", "reds"),
    [
        (5, {}),
        (7, {"files": 10}),
        (5, {"kit": ["spear"]}),
        (10, {"rules": ["Martial Prowess"]}),
    ],
)
def test_only_models_in_contact_fight(expected, reds):
    field = Seventh()
    field.attack(
        field.reds(40, **{"files": 5} | reds), field.dummies(), along=0.5 * (expected == 7)
    )
    field.fight(*[MISS] * expected)
    assert attacks(field) == [expected]


@pytest.mark.rule("seventh.blows")
@pytest.mark.parametrize(
    ("slain", "blues", "back"),
    [
        (3, {}, [2]),
        (5, {}, []),
        (5, {"command": ["champion"]}, [2]),
        (3, {"rules": [*STEADY, "Martial Prowess"]}, [7]),
        (3, {"initiative": 5}, [5]),
    ],
)
def test_casualties_do_not_strike_back(slain, blues, back):
    field = Seventh()
    target = field.blues(20, files=5, **{"rules": STEADY} | blues)
    field.attack(field.reds(initiative=5, rules=STEADY), target)
    field.fight(*[6] * slain, *[MISS] * (5 - slain), *[6] * slain, *[MISS] * sum(back))
    assert attacks(field) == [5, *back]


@pytest.mark.rule("seventh.blows")
def test_the_ranks_close_up_for_the_next_round():
    field = Seventh()
    target = field.blues(20, files=5, rules=STEADY)
    field.attack(field.reds(initiative=5, rules=STEADY), target)
    field.begin("combat", "combat", dice=[*[6] * 10, *[MISS] * 10])
    assert attacks(field) == [5, 5, 5]


@pytest.mark.rule("seventh.wound")
def test_toughness_four_above_strength_cannot_be_wounded():
    field = Seventh()
    blues = field.dummies(toughness=7)
    field.attack(field.reds(), blues)
    field.fight(*[6] * 5)
    assert field.told("seventh.wound") == ["Strength 3 cannot wound Blues"]
    assert field.working(BLOWS) == ["5 attacks, hit 4+, cannot wound"]


@pytest.mark.rule("seventh.wound")
@pytest.mark.parametrize(
    ("toughness", "rules", "to_wound"), [(6, [], [6]), (7, ["Poisoned Attacks"], [])]
)
def test_a_little_less_toughness_or_poison_lets_a_wound_through(toughness, rules, to_wound):
    field = Seventh()
    blues = field.dummies(toughness=toughness)
    field.attack(field.reds(rules=rules), blues)
    field.fight(6, *[MISS] * 4, *to_wound)
    assert (field.left(blues), len(field.told(BLOWS))) == (4, 1)


@pytest.mark.rule("seventh.shield")
@pytest.mark.parametrize(
    ("side", "rules", "save"),
    [(Arc.FRONT, [], 4), (Arc.REAR, [], 4), (Arc.FRONT, ["Shieldwall"], 3)],
)
def test_a_hand_weapon_and_shield_betters_armour_and_gives_no_parry(side, rules, save):
    field = Seventh()
    blues = field.dummies(kit=["light armour", "shield"], rules=rules)
    field.attack(field.reds(rules=STEADY), blues, side, charged=True)
    field.fight(6, 6, MISS, MISS, MISS, 6, 6, save, save - 1)
    assert field.left(blues) == 4
    assert field.told("seventh.shield") == [
        f"Blues fight with hand weapon and shield: armour {save}+"
    ]
    card = card_of(field.game, field.unit(blues))
    assert dict(card.stats)["Sv"] == "5+"
    assert "Hand weapon and shield: Sv 4+ in combat." in [note.text for note in card.notes]
