import pytest

from engine.rules.regiments.engagement import engage
from engine.rules.regiments.status import Charged, Engaged
from engine.table.formations import Arc
from tests.fights import BASE, FAIL, Fight

IDLE = {"attacks": 0, "rules": ["Unbreakable"]}
RESULT, BREAK = "regiments.combat-result", "regiments.break-test"


@pytest.mark.rule("regiments.combat-order")
def test_the_active_player_orders_the_combats_and_each_is_fought_once():
    field = Fight()
    field.attack(field.reds(**IDLE), field.dummies())
    second = field.attack(field.reds(name="Others", **IDLE), field.dummies(5, "Far", at=(50, 20)))
    field.fight()
    assert field.decision.side == "south"
    field.order("fight", second)
    combats = ["Combat: Others against Far", "Combat: Reds against Blues"]
    assert field.told("regiments.combat-order") == combats
    assert field.is_paused


@pytest.mark.rule("regiments.combat-result")
def test_everything_that_scores():
    field = Fight()
    blues = field.dummies(10)
    reds = field.reds(25, command=["standard"], attacks=0, at=(10, 10))
    field.hero(reds, command=["battle standard"], attacks=1)
    field.marked(field.attack(reds, blues), Charged(downhill=True))
    field.attack(field.reds(1, "Left", **IDLE), blues, Arc.LEFT)
    field.attack(field.reds(1, "Right", **IDLE), blues, Arc.RIGHT)
    field.attack(field.reds(1, "Rear", **IDLE), blues, Arc.REAR)
    field.fight()
    field.order("troops", dice=[6, 6])
    assert field.told(RESULT) == ["South wins the combat, 11 to 0"]
    assert field.working(RESULT) == [
        "South: wounds 1, charge 1, downhill 1, ranks 3, standard 1, battle standard 1, "
        "flank 1, rear 2; North: nothing"
    ]


@pytest.mark.rule("regiments.combat-result")
@pytest.mark.parametrize(
    ("theirs", "outcome"), [([], "South wins the combat"), (["musician"], "The combat is drawn")]
)
def test_a_musician_breaks_a_tie(theirs, outcome):
    field = Fight()
    field.attack(field.reds(command=["musician"], **IDLE), field.dummies(command=theirs))
    field.fight()
    assert field.told(RESULT)[0].startswith(outcome)


@pytest.mark.rule("regiments.combat-result")
def test_a_charger_that_kills_its_own_enemy_still_scores_the_charge():
    field = Fight()
    victim, rest = field.dummies(1, "Victim"), field.dummies(3, at=(32, 20))
    holders = field.attack(field.reds(3, "Holders", **IDLE), rest, along=0.5)
    field.stage(lambda game: engage(game, holders, victim, Arc.FRONT))
    field.attack(field.reds(1), victim, Arc.REAR, charged=True)
    field.fight(6, 6)
    assert field.working(RESULT) == ["South: wounds 1, charge 1; North: nothing"]


@pytest.mark.rule("regiments.overrun")
def test_a_charger_that_kills_its_own_enemy_may_overrun_though_its_side_loses():
    field = Fight()
    victim, rest = field.dummies(1, "Victim"), field.dummies(20, at=(33, 20))
    holders = field.attack(field.reds(5, "Holders", **IDLE), rest, along=0.5)
    field.stage(lambda game: engage(game, holders, victim, Arc.FRONT))
    reds = field.attack(field.reds(1), victim, Arc.REAR, charged=True)
    field.fight(6, 6)
    assert field.told(RESULT) == ["North wins the combat, 3 to 2"]
    assert (field.decision.rule, field.decision.subject) == ("regiments.overrun", reds)


@pytest.mark.rule("regiments.disruption")
@pytest.mark.parametrize(
    ("side", "models", "ranks"), [(Arc.LEFT, 10, False), (Arc.REAR, 10, False), (Arc.LEFT, 9, True)]
)
def test_two_full_ranks_in_flank_or_rear_cancel_the_rank_bonus(side, models, ranks):
    field = Fight()
    field.attack(field.reds(models, **IDLE), field.dummies(20), side)
    field.fight()
    assert ("North: ranks 3" in field.working(RESULT)[0]) == ranks


@pytest.mark.rule("regiments.disruption")
def test_a_side_counts_only_its_best_rank_bonus():
    field = Fight()
    blues = field.dummies(10, files=10)
    field.attack(field.reds(15, **IDLE), blues, along=2.5)
    field.attack(field.reds(10, "Others", **IDLE), blues, along=-2.5)
    field.fight()
    assert field.working(RESULT) == ["South: ranks 2; North: nothing"]


def beaten(dice, models=5, side=Arc.FRONT, **blues):
    """Blues lose to two ranks with a standard that have charged."""
    field = Fight()
    losers = field.blues(models, attacks=0, **blues)
    field.attack(field.reds(10, command=["standard"], **IDLE), losers, side, charged=True)
    field.fight(*dice)
    return field.told(BREAK)[0]


@pytest.mark.rule("regiments.break-test")
def test_the_margin_comes_off_leadership():
    assert beaten([2, 2]) == "Blues hold"
    assert beaten([2, 3]) == "Blues break"
    assert beaten([1, 1], leadership=2) == "Blues hold"


@pytest.mark.rule("regiments.steadfast")
def test_deeper_or_stubborn_troops_ignore_the_margin():
    assert beaten([3, 4], 15, Arc.LEFT) == "Blues hold"
    assert beaten([3, 4], 14, Arc.LEFT) == "Blues break"
    assert beaten([3, 4], rules=["Stubborn"]) == "Blues hold"
    assert beaten([4, 4], rules=["Stubborn"]) == "Blues break"


@pytest.mark.rule("regiments.unbreakable")
def test_unbreakable_troops_do_not_roll():
    assert beaten([], rules=["Unbreakable"]) == "Blues hold"


@pytest.mark.rule("regiments.immune")
def test_immunity_does_not_spare_a_break_test():
    assert beaten(FAIL, rules=["Immune to Psychology"]) == "Blues break"


@pytest.mark.rule("regiments.army-rules")
def test_hold_the_line_keeps_the_lowest_two_of_three():
    field = Fight()
    blues = field.blues(9, attacks=0)
    field.hero(blues)
    field.attack(field.reds(20, **IDLE), blues)
    field.fight()
    field.order("troops", dice=[3, 6, 3])
    assert field.told(BREAK) == ["Blues hold"]


def test_attackers_step_into_the_gap_that_a_lost_rank_leaves():
    field = Fight()
    blues = field.dummies(6)
    reds = field.attack(field.reds(1), blues, Arc.REAR)
    field.fight(6, 6)
    assert field.unit(blues).block.ranks == 1
    assert field.unit(reds).outline.touches(field.unit(blues).outline)
    assert field.unit(reds).has(Engaged)


def test_enemies_who_cannot_close_a_gap_are_parted():
    field = Fight()
    blues = field.dummies(6)
    rear = field.attack(field.reds(1), blues, Arc.REAR)
    field.attack(field.reds(name="Front", **IDLE), blues)
    field.attack(field.dummies(1, "Behind", at=None), rear, Arc.REAR)
    field.fight(6, 6)
    assert "Reds loses touch with Blues" in field.texts()
    assert field.unit(rear).gap(field.unit(blues)) == pytest.approx(BASE)
