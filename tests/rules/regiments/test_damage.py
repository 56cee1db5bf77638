import pytest

from engine.armies.troops import TroopType
from engine.table.formations import Arc
from tests.fights import Fight

STEADY = ["Unbreakable"]


def one_blow(*dice, side=Arc.FRONT, striker=None, **target):
    """One attack on one of five dummies."""
    field = Fight()
    blues = field.dummies(**target)
    field.attack(field.reds(1, **{"rules": STEADY} | (striker or {})), blues, side)
    field.fight(*dice)
    return field, blues


def slays(*dice, **more):
    field, blues = one_blow(*dice, **more)
    return field.left(blues) == 4


@pytest.mark.rule("regiments.wound")
@pytest.mark.parametrize(("strength", "toughness", "needed"), [(3, 3, 4), (9, 3, 2), (1, 9, 6)])
def test_wounding(strength, toughness, needed):
    scene = {"toughness": toughness, "striker": {"strength": strength}}
    assert slays(6, needed, **scene)
    assert not slays(6, needed - 1, **scene)


@pytest.mark.rule("regiments.armour")
@pytest.mark.parametrize(
    ("target", "save"),
    [
        ({"kit": ["light armour"]}, 6),
        ({"kit": ["heavy armour"]}, 5),
        ({"kit": ["Chaos armour"]}, 4),
        ({"kit": ["full plate", "shield", "spear"]}, 3),
        ({"type": TroopType.CAVALRY}, 6),
        ({"type": TroopType.CAVALRY, "kit": ["barding"]}, 5),
        ({"type": TroopType.CAVALRY, "kit": ["full plate", "shield", "barding"]}, 2),
    ],
)
def test_armour_saves(target, save):
    assert not slays(6, 6, save, **target)
    assert slays(6, 6, save - 1, **target)


@pytest.mark.rule("regiments.armour", "regiments.armour-modifier", "regiments.army-rules")
@pytest.mark.parametrize(("rules", "save"), [([], 3), (["Armour Piercing"], 4)])
def test_scaly_skin_combines_with_armour_up_to_one_plus_before_strength_counts(rules, save):
    target = {"kit": ["full plate"], "rules": ["Scaly Skin (2+)"]}
    striker = {"strength": 5, "rules": rules}
    assert not slays(6, 6, save, striker=striker, **target)
    assert slays(6, 6, save - 1, striker=striker, **target)


@pytest.mark.rule("regiments.ward")
def test_only_the_best_ward_is_rolled_after_armour_and_ignores_strength():
    scene = {"kit": ["full plate", "shield"], "rules": ["Ward (4+)"], "striker": {"strength": 6}}
    assert not slays(6, 6, 5, 4, **scene)
    assert slays(6, 6, 5, 3, **scene)


@pytest.mark.rule("regiments.parry")
def test_a_hand_weapon_and_shield_parry_on_a_six():
    assert not slays(6, 6, 1, 6, kit=["shield"])
    assert slays(6, 6, 1, 5, kit=["shield"])


@pytest.mark.rule("regiments.parry")
@pytest.mark.parametrize(
    "scene",
    [
        {"side": Arc.LEFT},
        {"side": Arc.REAR},
        {"type": TroopType.CAVALRY},
        {"rules": ["Frenzy"]},
        {"kit": ["shield", "spear"]},
    ],
)
def test_when_there_is_no_parry(scene):
    assert slays(6, 6, 1, **{"kit": ["shield"]} | scene)


@pytest.mark.rule("regiments.parry")
def test_a_stomp_cannot_be_parried():
    assert slays(6, 1, kit=["shield"], striker={"attacks": 0, "rules": ["Stomp"]})


@pytest.mark.rule("regiments.melee-weapons")
def test_a_two_handed_weapon_loses_the_shield_in_combat():
    assert slays(6, 6, kit=["shield", "halberd"])


@pytest.mark.rule("regiments.multiple-wounds")
def test_poison_wounds_on_a_six_to_hit():
    striker = {"rules": ["Poisoned Attacks"]}
    assert slays(6, striker=striker)
    assert not slays(5, 1, striker=striker)


@pytest.mark.rule("regiments.multiple-wounds")
def test_killing_blow_ignores_armour_and_wounds_but_not_a_ward():
    scene = {"wounds": 3, "kit": ["full plate"], "striker": {"rules": ["Killing Blow"]}}
    field, blues = one_blow(4, 6, **scene)
    assert field.left(blues) == 4
    assert "wounds 3" in field.working("regiments.combat-result")[0]
    assert not slays(4, 5, 1, **scene)
    assert not slays(4, 6, 5, rules=["Ward (5+)"], **scene)
    assert not slays(4, 6, 1, type=TroopType.CHARIOT, **scene)


def test_the_log_tells_of_wounds_as_well_as_deaths():
    field, _ = one_blow(*[6] * 6, wounds=2, striker={"attacks": 3})
    assert "Reds strikes Blues: 1 slain, 1 wound" in field.texts()


@pytest.mark.parametrize(
    ("models", "lines"),
    [(1, ["Reds strike Blues: slain"]), (2, ["Reds strike Blues: 2 slain", "Blues are destroyed"])],
)
def test_only_a_regiment_needs_a_line_for_its_end_but_friends_always_notice(models, lines):
    field = Fight()
    field.attack(field.reds(2), field.dummies(models))
    field.blues(name="Friends", at=(36, 20))
    field.fight(6, 6, 6, 6, 1, 1)
    assert field.texts()[1:-1] == lines
    assert len(field.entries("regiments.panic")) == 1
