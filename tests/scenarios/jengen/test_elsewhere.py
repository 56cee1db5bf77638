"""The rafts on other tables, borrowed by scenarios that have no script."""

import pytest
from pytest import approx

from engine.api import BadInput, Point
from engine.api.regiments import Engaged
from engine.bots.players import bot_answer
from engine.core.cards import card_of
from engine.core.decisions import Answer
from engine.errors import RuleFault
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario
from engine.table.geometry import turn_between
from scenarios.jengen.river import Beached, OnRaft, Overboard, Wading
from tests.field import Field
from tests.scenarios.jengen.elsewhere import ESS, RIVER, borrower, crossing, voyage
from tests.scenarios.jengen.staffel import River
from tests.scenarios.plain import begin
from tests.soak import give

NORTH_BANK, SOUTH_BANK = Point(36, 45), Point(36, 3)


def played(folder, seed=1):
    """By tacticians, to the end. Returns the match, and each unit as it stood on landing."""
    match, landed = begin(folder, seed), []
    while match.decision is not None:
        afloat = [unit.id for unit in match.game.units() if unit.has(OnRaft)]
        give(match, bot_answer("tactician", match))
        ashore = (unit for unit in match.game.units() if unit.id in afloat and not unit.platform)
        landed += (unit for unit in ashore if not unit.has(Engaged, Overboard, Wading))
        rafts = (unit for unit in match.game.units() if unit.has(OnRaft))
        assert not any(raft.hull.overlaps(match.game.table.land) for raft in rafts)
    assert {entry.rule for entry in match.log} <= {
        rule.id for section in load_rulebook(folder).sections for rule in section.rules
    }
    return match, landed


def bank_of(match, point):
    return next(part for part in match.game.table.land.parts if part.holds(point))


@pytest.mark.rule("jengen.other-rivers")
def test_tacticians_cross_a_winding_river_and_land_with_their_backs_to_it(tmp_path):
    match, landed = played(crossing(tmp_path))
    assert landed
    for unit in landed:
        assert bank_of(match, NORTH_BANK).contains(unit.outline)
        assert unit.outline.is_within(1, match.game.table.water)
        flow = match.game.table.stream_at(unit.centre).direction(unit.centre)
        assert turn_between(flow, unit.pose.facing) == approx(90, abs=25)


@pytest.mark.parametrize("current", [True, False])
def test_the_other_side_crosses_the_other_way_from_a_dry_zone(tmp_path, current):
    course = [[30, 48], [38, 34], [32, 16], [40, 0]]
    folder = borrower(
        tmp_path,
        "rafts",
        features=[{**RIVER, "course": course, "width": 18, "current": current}],
        zones={
            "north": {"at": [62, 24], "size": [20, 30]},
            "south": {"at": [5, 6], "size": [10, 12]},
        },
        roles={"attacker": "north", "objective": "south"},
        armies=("empire-250", "chaos-250"),
        turns=4,
    )
    match, landed = played(folder, seed=2)
    assert landed
    assert all(bank_of(match, Point(1, 1)).contains(unit.outline) for unit in landed)


@pytest.mark.rule("jengen.voyage")
def test_tacticians_take_a_convoy_down_a_winding_river_and_out(tmp_path):
    match, landed = played(voyage(tmp_path))
    cited = [entry.rule for entry in match.log]
    assert {"jengen.voyage", "terms.escape"} <= set(cited)
    assert "jengen.lost" not in cited
    assert not landed


def test_only_those_who_deploy_on_the_water_have_rafts(tmp_path):
    house = {"kind": "building", "at": [30, 5], "size": [4, 4]}
    zones = {"south": {"at": [20, 20], "size": [40, 40]}}
    armies = "empire-250", "chaos-250"
    match = begin(borrower(tmp_path, "rafts", features=[RIVER, house], zones=zones, armies=armies))
    first, second, third = (unit.id for unit in match.game.setup.mustered("south")[:3])
    for unit, spot in ((first, (16, 33)), (second, (16, 10)), (third, (30, 5))):
        match.answer(Answer("place", unit, match.game.any_unit(unit).centred(Point(*spot))))
    assert match.game.unit(first).platform and not match.game.unit(second).platform
    while match.game.state.phase == "deployment":
        match.answer(match.decision.default)
    assert match.game.unit(first).has(OnRaft) and match.game.unit(third).is_indoors


def test_a_borrower_has_its_own_word_for_the_rafts():
    match = begin(find_scenario("convoy"))
    while match.decision.rule != "jengen.steer":
        match.answer(match.decision.default)
    card = card_of(match.game, match.game.unit(match.decision.subject))
    assert " barge " in match.decision.prompt
    assert "On a barge" in card.states and card.meters[0].label == "Barge"
    assert not any("raft" in entry.text + entry.detail for entry in match.log)


class Wend(River):
    def __init__(self, folder):
        Field.__init__(self, str(folder.path))

    def chaos(self, troop, at, **pick):
        return self.add("south", troop, at=at, **pick)


def test_a_drift_turns_the_raft_with_the_river_and_logs_its_way(tmp_path):
    river = Wend(crossing(tmp_path))
    raft = river.raft(at=(12, 35), models=10)
    river.begin("compulsory", dice=[1, 6, 6])
    (entry,) = river.entries("jengen.drift")
    way, stream = entry.paths[raft], river.game.table.stream_at(Point(0, 0))
    assert 'drift 12"' in entry.text
    assert way[-1] == river.unit(raft).pose
    bend = turn_between(stream.direction(Point(12, 34)), stream.direction(river.unit(raft).centre))
    assert bend < -20
    assert way[-1].facing == approx(90 + bend, abs=2)


def test_a_raft_is_not_beached_on_its_own_bank(tmp_path):
    river = Wend(crossing(tmp_path))
    raft = river.raft(at=(16, 31), models=10)
    river.begin("compulsory", dice=[3])
    ask = river.offer("steer", raft).ask
    aground = ask.propose(river.course(raft, 270, 8))
    assert "no landing here" in ask.preview(aground).text
    river.order("steer", raft, aground)
    assert river.unit(raft).hull.touches(river.game.table.land)
    assert river.unit(raft).has(OnRaft)
    assert not river.unit(raft).has(Beached)


def test_swimmers_make_for_the_nearer_bank(tmp_path):
    river = Wend(crossing(tmp_path))
    swimmers = river.swimmers(at=(16, 30.5), models=5)
    river.begin("compulsory", dice=[6])
    river.go_on()
    assert not river.unit(swimmers).has(Overboard)
    assert bank_of(river.match, SOUTH_BANK).contains(river.unit(swimmers).outline)


def test_a_drift_does_not_carry_a_raft_past_its_destination(tmp_path):
    river = Wend(voyage(tmp_path))
    raft = river.raft(at=(61, 15), facing=0, models=10)
    river.begin("compulsory", dice=[1, 6, 6])
    assert not river.entries("jengen.lost")
    assert river.unit(raft).outline.overlaps(river.game.table.zone("mouth"))


def test_a_convoy_lands_where_a_ford_bars_its_way(tmp_path):
    ford = {"kind": "river", "at": [36, 24], "size": [16, 3], "angle": 57}
    river = Wend(voyage(tmp_path, features=[RIVER, ford]))
    raft = river.raft(at=(31, 27), facing=327, models=10)
    river.begin("compulsory", dice=[3])
    river.go_on()
    assert river.unit(raft).platform is None
    assert not river.unit(raft).outline.overlaps(river.game.table.water)


@pytest.mark.parametrize(
    ("terms", "complaint"),
    [
        ({"roles": {}}, "attacker"),
        ({"roles": {"attacker": "mouth", "destination": "mouth"}}, "should be a side"),
        ({"roles": {"attacker": "south"}}, "destination"),
        ({"features": [{**RIVER, "course": ESS[:3]}]}, "to be on the water"),
        ({"features": []}, "of the kind 'water'"),
        ({"modules": ["jengen.rafts", "jengen.shore"]}, "needs jengen.crossing"),
    ],
)
def test_a_borrower_is_told_what_it_has_left_out(tmp_path, terms, complaint):
    with pytest.raises((BadInput, RuleFault)) as told:
        begin(voyage(tmp_path, **terms))
    assert complaint in f"{told.value} {told.value.__cause__}"
