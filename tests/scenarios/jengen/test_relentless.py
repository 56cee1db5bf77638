import pytest
from pytest import approx

from engine.api.regiments import Fleeing
from scenarios.jengen.river import OnRaft
from tests.soak import check_table

RULE = "jengen.relentless"
BY_THE_EDGE = (4, 40)
LOST = [1, 6, 6]

pytestmark = pytest.mark.rule("jengen.relentless")


def finish(river):
    """Returns the rules of the decisions that were left."""
    asked = []
    while river.decision is not None:
        asked.append(river.decision.rule)
        river.go_on()
    return asked


def test_a_core_unit_comes_back_once_fresh_and_without_its_characters(river):
    hero = river.hero()
    raft = river.raft(at=BY_THE_EDGE, models=10, wounds=1, aboard=[hero], command=["standard"])
    river.stage(lambda game: game.change(raft, models=game.unit(raft).models[:4]))
    river.begin("compulsory", dice=LOST[:1])
    river.order("no", dice=LOST[1:])
    river.play_until(RULE)
    assert (river.game.state.turn, river.game.state.phase) == (3, "start")

    ask = river.offer("return", raft).ask
    place = ask.propose(ask.unit.centred(river.unit(raft).centre._replace(x=4)))
    river.order("return", raft, place, dice=[2])
    unit = river.unit(raft)
    assert unit.models == river.match.setup.muster(raft).models
    assert unit.status(OnRaft).wounds == 3
    assert unit.hull.bounds[3] == approx(48)
    check_table(river.game)

    river.go_on()
    river.match.force_dice(LOST)
    assert RULE not in finish(river)
    assert len(river.entries("jengen.lost")) == 2


def test_it_may_wait_for_a_later_turn(river):
    river.raft(at=BY_THE_EDGE)
    river.begin("compulsory", dice=LOST)
    river.play_until(RULE)
    river.order("wait")
    river.play_until(RULE)
    assert river.game.state.turn == 4


def test_with_no_room_at_the_edge_it_waits(river):
    river.raft(at=BY_THE_EDGE)
    river.chaos("Chaos Furies", (36, 46), models=72, files=72)
    river.begin("compulsory", turn=6, dice=LOST)
    assert RULE not in finish(river)
    assert river.told(RULE)[-1] == "Chaos Marauders waits for room at the table edge"


@pytest.mark.parametrize(("troop", "turn"), [("Chaos Knights", 2), ("Chaos Marauders", 7)])
def test_nothing_is_promised_to_other_troops_or_in_the_last_turn(river, troop, turn):
    river.raft(troop, BY_THE_EDGE)
    river.begin("compulsory", turn=turn, dice=LOST)
    assert RULE not in finish(river)
    assert river.entries(RULE) == []


@pytest.mark.parametrize(("side", "returns"), [("chaos", True), ("empire", False)])
def test_fleeing_off_the_table_counts_for_chaos_alone(river, side, returns):
    unit = river.add(side, "Halberdiers", at=(1, 18), facing=180)
    river.stage(lambda game: game.mark(unit, Fleeing()))
    river.begin("compulsory", side=side, turn=6, dice=[6, 6, 6, 6])
    assert not river.unit(unit).is_on_table
    assert (RULE in finish(river)) == returns
    assert river.unit(unit).is_on_table == returns


def test_daemons_come_back_on_the_river_bed(river):
    daemons = river.chaos("Bloodletters", BY_THE_EDGE)
    river.begin("start", dice=[1, 1])
    river.play_until(RULE)
    river.go_on(dice=[6])
    assert river.unit(daemons).platform is None
    assert river.unit(daemons).outline.bounds[3] == approx(48)
    assert len(river.entries("jengen.river-bed")) == 2
