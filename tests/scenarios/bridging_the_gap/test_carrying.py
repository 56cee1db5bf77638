import pytest

from engine.api.skirmish import Crews, Halted
from scenarios.bridging_the_gap.timber import Bearing
from tests.scenarios.bridging_the_gap.riverside import FORD, WEST, Raid

SPENT = "They can carry it no further this turn"


def goes_exactly(raid, bearer, inches):
    further = f'They can carry it {inches:g}" further.'
    assert raid.refusal("carry", bearer, raid.south(bearer, inches + 0.2)) == further
    before = raid.centre(bearer)
    raid.carry(bearer, inches)
    assert raid.centre(bearer).distance(before) == pytest.approx(inches)
    assert raid.offer("carry", bearer).refusal.startswith(SPENT)


@pytest.mark.rule("gap.carry-log")
@pytest.mark.parametrize(("count", "speed"), [(2, 2.5), (4, 4.5), (12, 10)])
def test_a_log_goes_an_inch_faster_for_each_extra_bearer(raid, count, speed):
    # Along the bank, where there is room for a whole march.
    team = raid.bearers("log", count, (WEST, 24))
    raid.begin("moves")
    assert raid.timber_captions == [f'Log: {speed:g}" a turn']
    x, y = raid.centre(team[0])
    assert raid.refusal("carry", team[0], raid.spot(team[0], (x + speed + 0.2, y)))
    raid.order("carry", team[0], raid.spot(team[0], (x + speed, y)))
    assert raid.shown("timber")[0].pose.x == pytest.approx(WEST + speed)


@pytest.mark.rule("gap.carry-bridge")
@pytest.mark.parametrize(("count", "speed"), [(4, 2), (5, 2), (6, 3), (7, 3), (8, 4)])
def test_a_bridge_goes_an_inch_faster_for_each_extra_pair(raid, count, speed):
    team = raid.bearers("bridge", count, movement=4)
    raid.begin("moves")
    goes_exactly(raid, team[0], speed)


@pytest.mark.rule("gap.carry-log", "gap.carry-bridge")
@pytest.mark.parametrize(("kind", "needed"), [("log", 2), ("bridge", 4)])
def test_too_few_cannot_lift_it(raid, kind, needed):
    team = raid.beside(raid.timber(kind, (WEST, 26)), needed)
    raid.begin("moves")
    assert raid.timber_captions == [f"{kind.capitalize()}: needs {needed} bearers"]
    assert raid.objection("pick-up", team[1:]) == f"Too few bearers: a {kind} needs {needed}."
    assert raid.forecast("pick-up", team) == f'{needed} bearers: 2.5" a turn'
    raid.command("pick-up", team)
    goes_exactly(raid, team[0], 2.5)


@pytest.mark.rule("gap.carry-bridge")
@pytest.mark.parametrize(("carry_rate", "speed"), [("half_move", 1.5), ("half_march", 3)])
def test_half_rate_is_that_of_the_slowest(carry_rate, speed):
    raid = Raid(carry_rate=carry_rate)
    load = raid.timber("bridge", (WEST, 26))
    team = [*raid.beside(load, 3), raid.raider((WEST, 25), movement=3)]
    raid.begin("moves")
    raid.command("pick-up", team)
    goes_exactly(raid, team[0], speed)


@pytest.mark.rule("gap.carry-bridge")
def test_a_bridge_goes_no_faster_than_the_slowest_can_march(raid):
    team = raid.bearers("bridge", 12, movement=2)
    raid.begin("moves")
    goes_exactly(raid, team[0], 4)


@pytest.mark.rule("gap.monstrous-bearer")
@pytest.mark.parametrize(("kind", "helpers", "speed"), [("log", 0, 3), ("bridge", 4, 3.5)])
def test_a_minotaur_counts_as_two_bearers(raid, kind, helpers, speed):
    load = raid.timber(kind, (WEST, 25))
    team = [raid.minotaur((WEST, 24)), *raid.beside(load, helpers)]
    raid.begin("moves")
    raid.command("pick-up", team)
    goes_exactly(raid, team[0], speed)
    assert raid.told("gap.monstrous-bearer") == ["Minotaur counts as two bearers"]


@pytest.mark.rule("gap.carry-bridge")
def test_bearers_move_as_one(raid):
    team = raid.bearers("bridge", 4)
    raid.begin("moves")
    assert raid.offer("move", team[0]) is None
    preview = raid.offer("carry", team[2]).ask.preview(raid.south(team[2], 2))
    assert (preview.text, len(preview.ghosts)) == ('2" · 0.5" left', 3)
    before = [raid.centre(unit).y for unit in team]
    raid.carry(team[2], 2)
    assert [raid.centre(unit).y + 2 for unit in team] == pytest.approx(before)


@pytest.mark.rule("gap.carry-bridge")
def test_bearers_neither_charge_nor_shoot(raid):
    team = raid.bearers("log", 2, troop="Ungor Raiders")
    free, elf = raid.raider((9, 26), "Ungor Raiders"), raid.guard((WEST, 22))
    raid.begin("charges", "moves", "shooting")
    assert raid.refusal("charge", free, elf) is None
    assert raid.refusal("charge", team[0], elf).startswith("It is carrying.")
    raid.play_to("moves")
    raid.carry(team[0], 1)
    raid.order("put-down", team[0])
    raid.play_to("shooting")
    assert raid.refusal("shoot", team[0], elf) == "It has been carrying."


@pytest.mark.rule("gap.carry-bridge")
def test_a_machine_is_not_fired_by_bearers(raid):
    machine, load = raid.raider((WEST, 24.5), "Loaned Bolt Thrower"), raid.timber("log", (WEST, 26))
    raid.beside(load, 2, status=[Bearing(load.number), Crews(machine)])
    raid.raider((9, 24), "Ungor Raiders")
    elf = raid.guard((WEST, 14))
    raid.begin("shooting")
    assert raid.refusal("bolt", machine, elf) == "Its crew has been carrying."


@pytest.mark.rule("gap.carry-bridge")
@pytest.mark.parametrize("injury", [1, 6], ids=["knocked down", "out of action"])
def test_with_too_few_it_lies_where_it_is_until_it_is_picked_up(raid, injury):
    team, spare = raid.bearers("log", 2), raid.raider((3, 30))
    archer = raid.guard((6, 14), "Elven Archers")
    raid.begin("shooting", side="defender")
    raid.order("shoot", archer, team[0], dice=[6, 5, 1, injury])
    assert raid.timber_captions == ["Log: needs 2 bearers"]
    raid.next_moves()
    assert raid.offer("carry", team[1]) is None
    raid.command("pick-up", [team[1], spare])
    assert raid.timber_captions == ['Log: 2.5" a turn']


@pytest.mark.rule("gap.carry-log")
def test_a_bearer_who_is_charged_lets_go(raid):
    team, elf = raid.bearers("log", 3), raid.guard((8, 22))
    raid.begin("charges", side="defender")
    raid.order("charge", elf, team[0])
    assert raid.told("gap.carry-log") == ["Ungor 1 lets go of the log"]
    assert raid.timber_captions == ['Log: 2.5" a turn']


@pytest.mark.rule("gap.carry-log")
def test_a_helper_within_reach_speeds_the_load(raid):
    team, near, far = raid.bearers("log", 2), raid.raider((WEST, 24)), raid.raider((WEST, 22))
    raid.begin("moves")
    assert raid.objection("pick-up", [far]) == 'None of them is within 2" of the timber.'
    assert raid.objection("pick-up", team) == "Ungor 1 is carrying already."
    raid.command("pick-up", [near])
    goes_exactly(raid, near, 3.5)


@pytest.mark.rule("gap.carry-log")
def test_the_walk_to_the_load_comes_off_the_carry(raid):
    team = raid.beside(raid.timber("log", (WEST, 26)), 2)
    raid.begin("moves")
    raid.move(team[0], raid.centre(team[0]).towards(90, 1))
    raid.command("pick-up", team)
    goes_exactly(raid, team[1], 1.5)


@pytest.mark.rule("gap.carry-log")
def test_a_relay_gets_the_load_no_further(raid):
    load, fresh = raid.timber("log", (WEST, 26)), [raid.raider((x, 25)) for x in (3, 7)]
    team = [raid.raider((x, 28.5), status=[Bearing(load.number)]) for x in (4, 6)]
    raid.begin("moves")
    raid.carry(team[0], 2)
    raid.order("put-down", team[0])
    assert raid.objection("pick-up", team) == "Ungor has already borne a load this turn."
    for unit in team:
        assert raid.reach(unit, "move") == pytest.approx(0.5)
    raid.command("pick-up", fresh)
    goes_exactly(raid, fresh[0], 0.5)
    raid.next_moves()
    goes_exactly(raid, fresh[0], 2.5)


@pytest.mark.rule("gap.carry-log")
def test_shifting_the_load_to_make_room_counts_as_carrying(raid):
    load = raid.timber("log", (WEST, 26))
    team = [raid.raider((x, 25)) for x in (4, 6)]
    raid.raider((WEST - 1.3, 26.4))
    raid.begin("moves")
    raid.command("pick-up", team)
    shifted = raid.shown("timber")[0].pose.position.distance(load.pose.position)
    assert shifted == pytest.approx(0.5)
    goes_exactly(raid, team[0], 2)


@pytest.mark.rule("gap.carry-log")
def test_if_one_bearer_cannot_move_none_can(raid):
    load = raid.timber("log", (WEST, 26))
    team = [*raid.beside(load, 1), raid.raider((WEST, 25), status=[Halted("It rallied.")])]
    raid.begin("moves")
    raid.command("pick-up", team)
    assert raid.offer("carry", team[0]).refusal == "Ungor can move no more this turn."


@pytest.mark.rule("gap.carry-log")
def test_a_wood_slows_bearers(raid):
    load = raid.timber("log", (3, 31))
    team = [raid.raider((x, 35), status=[Bearing(load.number)]) for x in (2, 4)]
    raid.begin("moves")
    assert raid.reach(team[0]) == pytest.approx(1.25, abs=0.1)


@pytest.mark.rule("gap.carry-log")
@pytest.mark.parametrize("x", [WEST, FORD])
def test_a_load_goes_into_neither_the_river_nor_the_ford(raid, x):
    team = raid.bearers("log", 2, (x, 21))
    raid.begin("moves")
    assert raid.refusal("carry", team[0], raid.south(team[0], 1.5)).endswith("carry it there.")


@pytest.mark.rule("gap.carry-log")
def test_a_load_is_not_left_on_another(raid):
    team = raid.bearers("log", 2)
    raid.timber("bridge", (WEST, 20.5))
    raid.begin("moves")
    assert raid.refusal("carry", team[0], raid.south(team[0], 2)) == "A bridge is lying there."


def test_nobody_steps_over_a_narrow_river_to_lift():
    raid = Raid(river_width=2)
    team = raid.bearers("log", 2, (WEST, 18.9))
    across = raid.raider((WEST + 0.2, 16.6))
    raid.begin("moves")
    assert raid.objection("pick-up", [across, *team]) == "There is no room to stand along it."


@pytest.mark.rule("gap.carry-bridge")
def test_those_of_a_party_who_are_near_enough_pick_a_load_up(raid):
    party = [*raid.beside(raid.timber("bridge", (WEST, 24)), 4), raid.raider((15, 28), name="Far")]
    raid.begin("moves")
    assert raid.forecast("pick-up", party) == '4 bearers: 2.5" a turn, 1 left out'
    raid.command("pick-up", party)
    assert [raid.unit(unit).has(Bearing) for unit in party] == [True] * 4 + [False]


def lash_in_the_corner(raid, onlookers):
    """Twelve workers in the corner wood, with others standing just south of them."""
    spots = ((0.6 + n % 4, 35.4 - n // 4) for n in range(12 + onlookers))
    gang = [raid.raider(spot, name=f"Ungor {n}") for n, spot in enumerate(spots)][:12]
    raid.begin("moves", "end")
    raid.command("lash", gang)
    raid.order("done")
    return sum(raid.unit(unit).has(Bearing) for unit in gang)


@pytest.mark.rule("gap.carry-bridge")
def test_a_party_that_is_hemmed_in_lifts_with_as_many_as_have_room(raid):
    assert lash_in_the_corner(raid, onlookers=6) == 8
    assert raid.texts()[-1] == "4 workers have no room to take hold"


@pytest.mark.rule("gap.carry-bridge")
def test_a_party_with_no_room_at_all_is_told_so(raid):
    assert lash_in_the_corner(raid, onlookers=12) == 0
    (entry,) = raid.entries("gap.carry-bridge")
    assert entry.text == "The bridge is left lying"
    assert entry.detail == "There is no room to stand along it."


@pytest.mark.rule("gap.carry-log")
def test_the_log_says_why_finished_timber_is_left_lying(raid):
    gang = raid.gang(1)
    raid.begin("moves", "end")
    raid.command("fell", gang)
    for _ in range(3):
        raid.next_moves()
    (entry,) = raid.entries("gap.carry-log")
    assert (entry.text, entry.detail) == (
        "The log is left lying",
        "Too few bearers: a log needs 2.",
    )
