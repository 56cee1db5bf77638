from fractions import Fraction
from itertools import product

import pytest

from tests.scenarios.bridging_the_gap.riverside import FORD, SOUTH_BANK, WEST, Raid

AT_THE_BANK = (WEST, 20.2)
BEFORE, HALF_WAY, BEYOND = (WEST, 21), (WEST, 18), (WEST, 15)
FACES = range(1, 7)


@pytest.mark.rule("gap.throw")
@pytest.mark.parametrize("kind", ["log", "bridge"])
@pytest.mark.parametrize(("face", "spans"), [(1, False), (2, True), (6, True)])
def test_a_throw_spans_the_river_unless_it_is_a_one(raid, kind, face, spans):
    team = raid.bearers(kind, 4, AT_THE_BANK)
    raid.begin("moves")
    raid.order("throw", team[0], dice=[face])
    assert raid.timber_captions == [""] * spans
    assert (raid.move_refusal(team[0], BEYOND) is None) is spans


@pytest.mark.rule("gap.throw")
@pytest.mark.parametrize("face", [1, 2])
def test_a_throw_costs_no_movement(raid, face):
    team = raid.bearers("log", 4, (WEST, 21.2))
    raid.begin("moves")
    raid.carry(team[0], 1)
    raid.order("throw", team[0], dice=[face])
    x, y = raid.centre(team[0])
    assert raid.move_refusal(team[0], (x + 3.5, y)) is None
    assert raid.move_refusal(team[0], (x + 3.7, y)).endswith("only what was left of the carry.")


@pytest.mark.rule("gap.throw")
@pytest.mark.parametrize(
    ("nose", "refusal"),
    [
        ((WEST, 22), "Carry it to the water's edge first."),
        ((FORD, 20.2), "It would lie on the ford or on another bridge. Carry it along the bank."),
        ((25, 20.2), "It would lie on the ford or on another bridge. Carry it along the bank."),
    ],
)
def test_a_throw_needs_a_clear_stretch_of_bank(raid, nose, refusal):
    team = raid.bearers("log", 2, nose)
    raid.span("bridge", 26)
    raid.begin("moves")
    assert raid.offer("throw", team[0]).refusal == refusal


@pytest.mark.rule("gap.throw", "gap.table")
@pytest.mark.parametrize(("kind", "look", "width"), [("log", "timber", 1), ("bridge", "planks", 2)])
@pytest.mark.parametrize("river", [2, 6])
def test_it_reaches_from_bank_to_bank(kind, look, width, river):
    raid = Raid(river_width=river)
    team = raid.bearers(kind, 4, (WEST, 18.2 + river / 2))
    raid.begin("moves")
    raid.order("throw", team[0], dice=[4])
    (span,) = raid.shown(look)
    assert (span.pose.y, span.depth, span.width) == pytest.approx(
        (17.5 - river / 2, river + 1, width)
    )


@pytest.mark.rule("gap.cross-at-once")
def test_what_is_left_of_the_carry_may_be_spent_crossing(raid):
    team = raid.bearers("bridge", 8, (WEST, 21.2))
    raid.begin("moves")
    raid.carry(team[0], 1)
    raid.order("throw", team[0], dice=[2])
    assert raid.told("gap.cross-at-once") == ['The bearers have 3.5" left']
    raid.command("cross-bridge", team[:1])
    assert 17 < raid.centre(team[0]).y < 18.5
    assert raid.offer("move", team[0]).refusal == "It has no movement left."


@pytest.mark.rule("gap.cross-at-once")
def test_bearers_who_began_at_the_bank_have_their_whole_move(raid):
    team = raid.bearers("bridge", 4, AT_THE_BANK)
    raid.begin("moves")
    raid.order("throw", team[0], dice=[2])
    raid.move(team[0], (WEST, 12))
    assert raid.centre(team[0]).y == pytest.approx(12)


def survives_the_log(stops, faces):
    raid = Raid()
    ungor = raid.raider(BEFORE)
    raid.span("log")
    raid.begin("moves")
    for stop, face in zip(stops, faces, strict=True):
        raid.move(ungor, stop, dice=[face])
        if raid.is_gone(ungor):
            return False
        raid.next_moves()
    return raid.centre(ungor).y < SOUTH_BANK


@pytest.mark.rule("gap.log-footing")
@pytest.mark.parametrize(
    ("stops", "chance"), [([BEYOND], Fraction(5, 6)), ([HALF_WAY, BEYOND], Fraction(25, 36))]
)
def test_each_move_that_touches_a_log_risks_a_one(stops, chance):
    rolls = list(product(FACES, repeat=len(stops)))
    assert Fraction(sum(survives_the_log(stops, faces) for faces in rolls), len(rolls)) == chance


@pytest.mark.rule("gap.log-footing")
def test_the_legs_of_one_move_need_one_roll_and_standing_still_none(raid):
    ungor = raid.raider(BEFORE)
    raid.span("log")
    raid.begin("moves")
    raid.move(ungor, (WEST, 19), dice=[2])
    raid.move(ungor, (WEST, 17))
    raid.next_moves()
    raid.next_moves()
    assert len(raid.entries("gap.log-footing")) == 1


@pytest.mark.rule("gap.log-footing")
def test_a_lashed_bridge_is_safe(raid):
    ungor = raid.raider(BEFORE)
    raid.span("bridge")
    raid.begin("moves")
    assert "lost" not in raid.move_preview(ungor, BEYOND)
    raid.move(ungor, BEYOND)
    assert raid.centre(ungor) == pytest.approx(BEYOND)


@pytest.mark.rule("gap.log-footing")
def test_the_risk_of_a_log_is_shown_first(raid):
    ungor = raid.raider(BEFORE)
    raid.span("log")
    raid.begin("moves")
    assert "lost" not in raid.move_preview(ungor, (WEST, 20.3))
    assert raid.move_preview(ungor, HALF_WAY).startswith("Log: lost on a 1")
    assert raid.forecast("cross-log", [ungor]).startswith("Log: lost on a 1 · 1 of 1 over")


@pytest.mark.rule("gap.log-limit")
@pytest.mark.parametrize("troop", ["Minotaurs", "Marauder Horsemen", "Chaos Warhounds"])
def test_big_models_cannot_use_a_log_but_can_use_a_bridge(raid, troop):
    at_log, at_bridge = raid.raider(BEFORE, troop, "Brute"), raid.raider((25, 21), troop)
    raid.span("log")
    raid.span("bridge", 25)
    raid.begin("moves")
    assert raid.objection("cross-log", [at_log]) == "Brute is too big for a single log."
    assert raid.move_refusal(at_log, HALF_WAY) == "Brute is too big for a single log."
    assert raid.move_refusal(at_log, BEYOND) is not None
    raid.move(at_bridge, (25, 15))
    assert raid.centre(at_bridge).y < SOUTH_BANK


@pytest.mark.rule("gap.log-limit")
def test_a_25_mm_base_fits_a_log(raid):
    gor = raid.raider(BEFORE, "Gors")
    raid.span("log")
    raid.begin("moves")
    assert raid.move_refusal(gor, BEYOND) is None


@pytest.mark.rule("gap.log-limit", "gap.monstrous-bearer")
def test_a_minotaur_may_throw_a_log_but_not_cross_it(raid):
    raid.timber("log", AT_THE_BANK)
    minotaur = raid.minotaur((WEST + 2, 21))
    raid.begin("moves")
    raid.command("pick-up", [minotaur])
    raid.order("throw", minotaur, dice=[3])
    assert raid.told("gap.log-limit") == ["Minotaur is too big to cross by it"]
    assert raid.objection("cross-log", [minotaur]) == "Minotaur is too big for a single log."


@pytest.mark.rule("gap.table")
def test_defenders_may_use_a_bridge_and_keep_going_the_same_way(raid):
    dwarf = raid.guard((WEST, 13), "Dwarf Warriors")
    raid.span("bridge")
    raid.begin("moves", side="defender")
    raid.command("cross-bridge", [dwarf])
    assert raid.centre(dwarf).y == pytest.approx(19)
    raid.play_to("moves", "defender")
    raid.command("cross-bridge", [dwarf])
    assert raid.centre(dwarf).y > 21


def test_the_order_to_cross_a_blocked_bridge_does_not_send_him_into_the_ford(raid):
    ungor = raid.raider((11, 21))
    raid.span("log", 10)
    raid.guard((10, 18))
    raid.begin("moves")
    assert raid.objection("cross-log", [ungor]) == "They can get no further that way."


@pytest.mark.parametrize(("kind", "rolls"), [("bridge", 0), ("log", 1)])
def test_a_dragged_group_files_over_a_span_and_shuns_the_ford(raid, kind, rolls):
    gang = raid.gang(4, (6, 21)) + raid.gang(4, (6, 22))
    raid.span(kind, 8)
    raid.begin("moves")
    assert "ford" not in raid.group_preview(gang, (6, 13))
    raid.move_group(gang, (6, 13), dice=[6] * rolls * len(gang))
    assert all(raid.centre(unit).y < SOUTH_BANK for unit in gang)
    for entry in raid.match.log:
        for unit, path in entry.paths.items():
            centres = [raid.unit(unit).at(pose).centre for pose in path]
            assert all(abs(x - 8) <= 1 for x, y in centres if 16 < y < 20)


def test_those_who_are_over_are_not_sent_back(raid):
    over, waiting = raid.raider((WEST + 3, 14)), raid.raider(BEFORE)
    raid.span("bridge")
    raid.begin("moves")
    assert raid.objection("cross-bridge", [over]) == "None of them has a bridge to cross."
    raid.command("cross-bridge", [over, waiting])
    assert raid.centre(over) == pytest.approx((WEST + 3, 14))
    assert raid.centre(waiting).y < SOUTH_BANK
    assert raid.offer("cross-bridge") is None


def test_the_order_gets_as_many_over_as_a_drag_in_one_entry(raid):
    gang = [unit for row in range(4) for unit in raid.gang(4, (4, 21 + row))]
    raid.span("bridge")
    raid.begin("moves")
    raid.move_group(gang, (4, 9))
    dragged = sum(raid.centre(unit).y < SOUTH_BANK for unit in gang)
    raid.match.undo()
    forecast = raid.forecast("cross-bridge", gang)
    raid.command("cross-bridge", gang)
    over = sum(raid.centre(unit).y < SOUTH_BANK for unit in gang)
    assert over >= dragged > 8
    assert forecast.startswith(f"{over} of 16 over")
    assert len(raid.match.log) == 1
