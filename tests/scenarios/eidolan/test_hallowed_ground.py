from dataclasses import replace

import pytest

from engine.api import Category
from engine.storage.armies import load_army
from scenarios.eidolan.hallowed_ground import value_of
from tests.scenarios.eidolan.siege import ROLL_CALL, Siege

TREBLE = [1, 1, 1, 2]
FAILS, PASSES = [6, 5], [1, 2]


def meter(siege):
    return [meter.text for meter in siege.ambience.meters]


@pytest.mark.rule("eidolan.hallowed-ground")
@pytest.mark.parametrize(
    ("kind", "worth"),
    [("Daemonette", 1), ("Seeker", 2), ("Fiend", 2), ("Herald of Khorne", 5), ("Bloodthirster", 5)],
)
def test_each_loss_counts_by_its_kind_whatever_the_cause(kind, worth):
    siege = Siege(worth=21)
    siege.guard(), siege.daemons(kind), siege.daemons(at=(3, 3))
    siege.begin("movement", dice=[*TREBLE, *FAILS, *PASSES])
    assert meter(siege) == [f"{worth} of 11"]


@pytest.mark.rule("eidolan.hallowed-ground")
def test_what_an_ordinary_army_sends_as_an_elite_is_worth_an_elite():
    rifleman = load_army("garrison-1000").units[0].troops[-1]
    assert value_of(replace(rifleman, category=Category.HEAVY_SUPPORT)) == 2


@pytest.mark.rule("eidolan.hallowed-ground")
@pytest.mark.parametrize(("worth", "is_banished"), [(6, True), (7, False)])
def test_the_shot_that_takes_half_of_the_wave_ends_the_round(worth, is_banished):
    siege = Siege(worth=worth)
    guard, pack = (
        siege.guard(at=(10, 3)),
        siege.daemons("Daemonette", 6, at=(10, 20), step=(0, 1.2)),
    )
    siege.hurt(pack), siege.hurt(pack)
    siege.begin("shooting")
    siege.order("shoot", guard, pack, dice=[6, 6, 1])
    assert (siege.decision.rule == ROLL_CALL) == is_banished
    assert len(siege.unit(pack).models) == (0 if is_banished else 3)


@pytest.mark.rule("eidolan.hallowed-ground")
def test_summoned_daemons_add_nothing_to_the_worth_but_count_when_they_die():
    siege = Siege(worth=30)
    siege.guard()
    herald = siege.daemons("Herald of Tzeentch", at=(10, 8), powers=["Summoning"])
    siege.begin("psychic", side="daemons", dice=[6])
    siege.order("Summoning 3", herald)
    siege.order("spend", value=3, dice=[4, 4, 5])
    siege.order("allow")
    siege.order("Daemonettes")
    siege.go_on(dice=[5])
    assert len(siege.named("Daemonettes").models) == 10 and meter(siege) == ["0 of 15"]
    siege.next_turn([*TREBLE, *PASSES, *FAILS])
    assert meter(siege) == ["10 of 15"]
