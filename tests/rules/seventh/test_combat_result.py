import pytest

from engine.armies.troops import TroopType
from engine.core.cards import card_of
from engine.rules.regiments.status import Charged
from engine.table.formations import Arc
from tests.fights import PASS
from tests.rules.seventh.scenes import MISS, Seventh, band

RESULT = "seventh.combat-result"
IDLE = {"attacks": 0, "rules": ["Unbreakable"]}


@pytest.mark.rule("seventh.ranks")
def test_ranks_are_counted_before_the_blows():
    field = Seventh()
    field.attack(field.reds(rules=["Unbreakable"]), field.dummies(20, files=5))
    field.fight(6, *[MISS] * 4, 6)
    assert field.told("seventh.ranks") == ["Blues count +3 for ranks"]
    assert field.working(RESULT) == ["North: ranks 3, outnumbering 1; South: wounds 1"]


@pytest.mark.rule("seventh.ranks")
@pytest.mark.parametrize(
    ("models", "files", "ranks"), [(12, 4, ""), (9, 5, ""), (30, 5, "ranks 3, ")]
)
def test_even_monstrous_troops_need_five_in_a_rank(models, files, ranks):
    field = Seventh()
    blues = field.dummies(models, files=files, type=TroopType.MONSTROUS_INFANTRY)
    field.attack(field.reds(type=TroopType.CAVALRY, **IDLE), blues)
    field.fight()
    assert field.working(RESULT) == [f"North: {ranks}outnumbering 1; South: nothing"]


@pytest.mark.rule("seventh.ranks", "seventh.combat-result")
@pytest.mark.parametrize(("side", "bonus"), [(Arc.LEFT, "flank 1"), (Arc.REAR, "rear 2")])
@pytest.mark.parametrize(("models", "ranks"), [(4, "ranks 3, "), (5, "")])
def test_strength_five_in_the_flank_or_rear_cancels_ranks(side, bonus, models, ranks):
    field = Seventh()
    blues = field.dummies(20, files=5)
    field.attack(field.reds(**IDLE), blues)
    field.attack(field.reds(models, "Flankers", **IDLE), blues, side)
    field.fight()
    assert set(field.working(RESULT)[0].split("; ")) == {
        f"North: {ranks}outnumbering 1",
        f"South: {bonus}",
    }
    assert ("Flankers cancel Blues' ranks" in field.told("seventh.ranks")) == (not ranks)


@pytest.mark.rule("seventh.combat-result")
@pytest.mark.parametrize(
    ("models", "kind", "strength"),
    [
        (3, TroopType.INFANTRY, 3),
        (2, TroopType.CAVALRY, 4),
        (2, TroopType.MONSTROUS_INFANTRY, 6),
        (1, TroopType.CHARIOT, 4),
        (1, TroopType.MONSTER, 7),
    ],
)
@pytest.mark.parametrize("fewer", [0, 1])
def test_the_greater_unit_strength_outnumbers(models, kind, strength, fewer):
    field = Seventh()
    count = strength - fewer
    blues = field.dummies(count, files=count, toughness=10)
    reds = field.attack(field.reds(models, type=kind, wounds=7, **IDLE), blues)
    field.fight(*[1] * (kind is TroopType.MONSTER))
    assert f"Unit strength {strength}." in [
        n.text for n in card_of(field.game, field.unit(reds)).notes
    ]
    assert field.working(RESULT)[0].startswith("South: outnumbering 1") == bool(fewer)


@pytest.mark.rule("seventh.combat-result")
def test_high_ground_scores_and_a_charge_does_not():
    field = Seventh(band("hill", 20, 30))
    field.marked(field.attack(field.reds(**IDLE), field.dummies()), Charged(downhill=True))
    field.fight()
    assert field.working(RESULT) == ["North: high ground 1; South: nothing"]


@pytest.mark.rule("seventh.combat-result")
def test_nobody_has_the_high_ground_if_both_are_on_the_hill():
    field = Seventh(band("hill", 10, 30))
    field.attack(field.reds(**IDLE), field.dummies())
    field.fight()
    assert "high ground" not in field.working(RESULT)[0]


@pytest.mark.rule("seventh.combat-result")
@pytest.mark.parametrize(
    ("rules", "test"),
    [([], "Leadership, 6 or less"), (["Stubborn"], "stubborn, Leadership, 7 or less")],
)
def test_depth_makes_nobody_steadfast(rules, test):
    field = Seventh()
    field.attack(field.reds(), field.blues(10, files=5, attacks=0, rules=rules))
    field.fight(6, 6, 6, MISS, MISS, 6, 6, 6, *PASS)
    assert field.working("regiments.break-test") == [test]
