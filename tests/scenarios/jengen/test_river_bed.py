import pytest
from pytest import approx

from engine.api.regiments import Engaged
from tests.scenarios.jengen.staffel import GAP, MIDSTREAM, SHORE, STRAIGHT, River


@pytest.mark.rule("jengen.river-bed")
def test_every_model_on_the_bed_tests_even_standing_still_and_wards_apply(river):
    daemons = river.chaos("Bloodletters", MIDSTREAM, models=4)
    river.begin("start", "compulsory", dice=[1, 1, 2, 6, 5, 4])
    assert river.count(daemons) == 3
    assert river.is_paused


@pytest.mark.rule("jengen.river-bed")
@pytest.mark.parametrize(
    ("troop", "at", "side", "tests"),
    [
        ("Chaos Spawn", MIDSTREAM, "chaos", 1),
        ("Herald of Khorne", MIDSTREAM, "chaos", 1),
        ("Bloodletters", MIDSTREAM, "empire", 0),
        ("Bloodletters", (GAP, 20), "chaos", 0),
    ],
)
def test_who_tests_and_when(river, troop, at, side, tests):
    river.empire("Bloodletters", (10, SHORE + 0.5))  # As after charging a raft.
    river.chaos(troop, at)
    river.begin("start", side=side)
    assert len(river.entries("jengen.river-bed")) == tests


@pytest.mark.rule("jengen.river-bed")
@pytest.mark.parametrize("bed_march", [True, False])
def test_daemons_cross_by_their_own_movement(bed_march):
    river = River(bed_march=bed_march)
    daemons = river.chaos("Bloodletters", MIDSTREAM, models=5)
    river.begin("moves")
    assert river.refusal("move", daemons, river.course(daemons, STRAIGHT, 5)) is None
    march = river.refusal("move", daemons, river.course(daemons, STRAIGHT, 10))
    assert (march is None) == bed_march


@pytest.mark.rule("jengen.river-bed")
def test_hidden_daemons_neither_see_nor_are_seen(river):
    daemons = river.chaos("Crossbowmen", (GAP, 30), changes={"rules": ("Daemonic",)})
    guns = river.empire("Handgunners", (GAP, 22))
    for side in ("empire", "chaos"):
        river.begin("shooting", side=side)
        assert river.is_paused
    assert river.unit(daemons).troop.missile.range > river.unit(daemons).gap(river.unit(guns))


@pytest.mark.rule("jengen.river-bed")
@pytest.mark.parametrize(
    ("submerged", "front", "needs"), [("soft_cover", 30, "5+ (soft cover)"), ("hidden", 23.5, "4+")]
)
def test_daemons_who_can_be_shot_at(submerged, front, needs):
    river = River(submerged=submerged)
    daemons = river.chaos("Bloodletters", (GAP, front))
    guns = river.empire("Handgunners", (GAP, 21))
    river.begin("shooting", side="empire")
    assert river.offer("shoot", guns).ask.preview(daemons).text == f"1 shot, hit {needs}"


@pytest.mark.rule("jengen.held-shore")
def test_daemons_charge_only_from_the_waters_edge_and_fight_from_the_river(river):
    edge, deep = (river.chaos("Bloodletters", at, models=5) for at in ((GAP, 25), (GAP + 7, 26)))
    foes = river.empire("Halberdiers", (GAP, SHORE), models=10)
    river.begin("charges")
    assert "water's edge" in river.refusal("charge", deep, foes)
    river.order("charge", edge, foes)
    river.order("hold", dice=[1, 1])
    assert river.unit(edge).has(Engaged)
    assert river.where(edge).y == approx(SHORE)


@pytest.mark.rule("jengen.flyers")
def test_flyers_stay_over_the_river_turn_after_turn(river):
    furies = river.chaos("Chaos Furies", MIDSTREAM, models=5)
    river.begin("start", "compulsory", "moves", turn=1)
    river.order("move", furies, river.course(furies, STRAIGHT, 8))
    while river.decision is not None:
        river.go_on()
    assert river.where(furies) == approx((GAP, 32))
    assert river.count(furies) == 5
    assert not any(entry.dice for entry in river.match.log)
