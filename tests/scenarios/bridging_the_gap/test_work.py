import pytest

from engine.api.skirmish import Charged, Crews
from engine.core.cards import card_of
from engine.rules.skirmish.status import KnockedDown, Stunned
from tests.scenarios.bridging_the_gap.riverside import Raid

CHAIN = 'They must form a chain, with gaps of at most 1".'
BASE = 20 / 25.4
HARMLESS_HIT, MISS = [6, 1], [1]


def at_work(raid, gang, key="lash"):
    """Start a job, and stop in the raiders' moves."""
    raid.begin("moves", "shooting", "combat", "end")
    raid.command(key, gang)


def excuses(raid, rule):
    return [entry.detail for entry in raid.entries(rule)]


@pytest.mark.rule("gap.work-party")
@pytest.mark.parametrize(("gap", "refusal"), [(0, None), (0.2, "One of them must touch a wood.")])
def test_one_worker_must_touch_a_wood(raid, gap, refusal):
    ungor = raid.raider((3, 32 - BASE / 2 - gap))
    raid.begin("moves")
    assert raid.objection("fell", [ungor]) == refusal


@pytest.mark.rule("gap.work-party")
@pytest.mark.parametrize(("gap", "refusal"), [(1, None), (1.2, CHAIN)])
def test_the_rest_form_a_chain(raid, gap, refusal):
    gang = [raid.raider((3, 31.7 - link * (BASE + gap))) for link in range(3)]
    raid.begin("moves")
    assert raid.objection("lash", gang) == refusal


@pytest.mark.rule("gap.work-party")
def test_two_who_touch_the_wood_far_apart_are_no_party(raid):
    gang = [raid.raider((2, 31.7)), raid.raider((6, 31.7))]
    raid.begin("moves")
    assert raid.objection("fell", gang) == CHAIN


@pytest.mark.rule("gap.work-party")
def test_neither_defenders_nor_machines_make_bridges(raid):
    elf, catapult = raid.guard((12, 31.7)), raid.raider((3, 31.5), "Loaned Catapult", "Catapult")
    raid.begin("moves")
    assert raid.objection("fell", [elf]) == "Select only your own models."
    assert raid.objection("fell", [catapult]) == "Catapult is a machine."
    raid.play_to("moves", "defender")
    assert raid.offer("fell") is None


@pytest.mark.rule("gap.work-party")
def test_latecomers_join_the_nearest_job_and_count_once_they_stand_still(raid):
    (first,), (other,), late = raid.gang(1), raid.gang(1, (6, 31.7)), raid.raider((2, 27))
    at_work(raid, [other], "lash")
    raid.command("fell", [first])
    raid.next_moves()
    assert raid.objection("join-work", [late]).startswith("They must be in a chain")
    assert raid.objection("join-work", [first]) == "They are at work already."
    raid.move(late, (2, 30.5))
    assert raid.forecast("join-work", [late]) == "1 worker: 2 turns"
    raid.command("join-work", [late])
    raid.next_moves()
    assert raid.timber_captions == []
    raid.next_moves()
    assert raid.timber_captions == ['Log: 2.5" a turn']


@pytest.mark.rule("gap.build-time")
@pytest.mark.parametrize(
    ("key", "workers", "turns"),
    [
        *(("fell", 1, 3), ("fell", 2, 2), ("fell", 3, 1), ("fell", 4, 1)),
        *(("lash", 1, 6), ("lash", 4, 3), ("lash", 6, 1), ("lash", 8, 1)),
    ],
)
def test_work_takes_the_turns_that_were_forecast(raid, key, workers, turns):
    gang = raid.gang(workers)
    raid.begin("moves", "end")
    promise = "ready this turn" if turns == 1 else f"{turns} turns"
    assert raid.forecast(key, gang).endswith(f": {promise}")
    raid.command(key, gang)
    for done in range(turns):
        assert (raid.work_dice, raid.timber_captions) == ([done], [])
        raid.next_moves()
    assert (raid.work_dice, len(raid.timber_captions)) == ([], 1)


@pytest.mark.rule("gap.build-time")
def test_work_is_counted_after_close_combat_in_the_builders_turn(raid):
    gang = raid.gang(1)
    raid.begin()
    raid.next_moves()
    raid.command("fell", gang)
    raid.next_moves()
    (count,) = raid.entries("gap.build-time")
    assert (count.side, count.phase) == ("attacker", "end")
    assert [phase.id for phase in raid.rules.rule_set.phases[-2:]] == ["combat", "end"]
    (die,) = raid.shown("die")
    assert die.caption == "Log: 1 of 3 turns"
    assert die.pose.position.distance(raid.centre(gang[0])) < 3


@pytest.mark.rule("gap.build-time")
def test_finished_timber_lies_at_the_wood_however_long_the_chain(raid):
    gang = [raid.raider((3, 31.7 - 1.7 * link)) for link in range(6)]
    at_work(raid, gang)
    raid.next_moves()
    (bridge,) = raid.shown("planks")
    assert bridge.pose == pytest.approx((3, 31.7 - 2.5, 270))


@pytest.mark.rule("gap.monstrous-bearer")
def test_a_minotaur_is_one_worker(raid):
    minotaur = raid.minotaur((3, 31.5))
    raid.begin("moves")
    assert raid.forecast("fell", [minotaur]) == "1 worker: 3 turns"


@pytest.mark.rule("gap.start-work")
@pytest.mark.parametrize(
    ("start_move", "walk", "refusal"),
    [
        ("half", 2.5, None),
        ("half", 2.7, 'Ungor has moved more than 2.5".'),
        ("half", 6, "Ungor has run."),
        ("full", 5, None),
        ("full", 6, "Ungor has run."),
    ],
)
def test_a_worker_may_have_made_half_a_move(start_move, walk, refusal):
    raid = Raid(start_move=start_move)
    ungor = raid.raider((3, 31.7 - walk))
    raid.begin("moves")
    raid.move(ungor, (3, 31.7))
    assert raid.objection("fell", [ungor]) == refusal


@pytest.mark.rule("gap.start-work")
def test_a_model_that_charged_cannot_start(raid):
    gang = raid.gang(1, status=[Charged()])
    raid.begin("moves")
    assert raid.objection("fell", gang) == "Ungor 1 has charged."


@pytest.mark.rule("gap.start-work")
@pytest.mark.parametrize(("walk", "die"), [(2, [1]), (4, [0])])
def test_a_move_after_starting_is_held_to_the_same_limit(raid, walk, die):
    gang = raid.gang(1)
    at_work(raid, gang)
    raid.move(gang[0], (2 + walk, 31.7))
    raid.next_moves()
    assert raid.work_dice == die


@pytest.mark.rule("gap.stay-put")
def test_a_worker_who_moves_is_not_labour_that_turn(raid):
    gang = raid.gang(1)
    at_work(raid, gang)
    raid.next_moves()
    raid.move(gang[0], (2.5, 31.7))
    notes = card_of(raid.game, raid.unit(gang[0])).notes
    assert notes[0].text == "No work this turn: Ungor 1 has moved."
    raid.next_moves()
    assert raid.work_dice == [1]
    raid.next_moves()
    assert raid.work_dice == [2]


@pytest.mark.rule("gap.stay-put")
def test_a_worker_who_shoots_is_not_labour(raid):
    gang, elf = raid.gang(1, troop="Ungor Raiders"), raid.guard((2, 22))
    at_work(raid, gang)
    raid.play_to("shooting")
    raid.order("shoot", gang[0], elf, dice=MISS)
    assert excuses(raid, "gap.stay-put") == ["Ungor 1 has shot."]
    assert raid.work_dice == [0]


@pytest.mark.rule("gap.stay-put")
def test_nor_is_the_crew_of_a_machine_that_fires(raid):
    machine = raid.raider((3, 30), "Loaned Bolt Thrower", "Machine")
    gang, elf = raid.gang(3, status=[Crews(machine)]), raid.guard((3, 10))
    at_work(raid, gang, "fell")
    raid.play_to("shooting")
    raid.order("bolt", machine, elf, dice=MISS)
    assert (raid.work_dice, len(excuses(raid, "gap.stay-put"))) == ([0], 3)


@pytest.mark.rule("gap.stay-put")
def test_workers_told_to_keep_working_are_not_dragged_off_with_the_rest(raid):
    worker, idler = raid.gang(2)
    at_work(raid, [worker])
    assert raid.objection("stay", [idler]) == "None of them is a worker who might move."
    raid.command("stay", [worker, idler])
    raid.move_group([idler, worker], (3, 27))
    assert [raid.centre(unit).y for unit in (worker, idler)] == pytest.approx([31.7, 27])
    raid.next_moves()
    assert raid.work_dice == [1]
    assert raid.offer("move", worker).refusal is None


@pytest.mark.rule("gap.stay-put", "gap.work-party")
def test_a_half_finished_job_waits_for_others(raid):
    first, second = raid.gang(2)
    at_work(raid, [first], "fell")
    raid.next_moves()
    raid.move(first, (2, 27))
    raid.next_moves()
    assert [die.caption for die in raid.shown("die")] == ["Log: abandoned"]
    raid.command("join-work", [second])
    raid.next_moves()
    assert raid.work_dice == [2]


def test_changing_your_mind_leaves_one_die(raid):
    gang = raid.gang(2)
    at_work(raid, gang, "fell")
    raid.command("lash", gang)
    assert (raid.work_dice, raid.shown("die")) == ([0], [])
    assert "Bridge: 0 of 5 turns" in raid.captions


def shoot_at(raid, archer, target, dice):
    raid.play_to("shooting", "defender")
    raid.order("shoot", archer, target, dice=dice)
    while (raid.game.state.side, raid.game.state.phase) != ("attacker", "moves"):
        raid.stand_by()


@pytest.mark.rule("gap.disturbed")
@pytest.mark.parametrize(("dice", "die"), [(HARMLESS_HIT, 1), (MISS, 2)])
def test_a_hit_costs_one_turns_work_even_if_it_does_no_harm(raid, dice, die):
    gang, archer = raid.gang(1), raid.guard((2, 14), "Elven Archers")
    at_work(raid, gang)
    shoot_at(raid, archer, gang[0], dice)
    raid.next_moves()
    assert raid.work_dice == [die]
    raid.next_moves()
    assert raid.work_dice == [die + 1]


@pytest.mark.rule("gap.disturbed")
def test_the_time_needed_is_that_for_this_turns_party(raid):
    gang, archer = raid.gang(2), raid.guard((2, 14), "Elven Archers")
    at_work(raid, gang, "fell")
    shoot_at(raid, archer, gang[0], HARMLESS_HIT)
    raid.next_moves()
    assert excuses(raid, "gap.disturbed") == ["Ungor 1 was hit by a missile."]
    assert (raid.work_dice, raid.timber_captions) == ([2], [])
    raid.next_moves()
    assert raid.work_dice == []


@pytest.mark.rule("gap.disturbed")
def test_those_beyond_an_idle_link_are_cut_off(raid):
    gang = [raid.raider((3, 31.7 - 1.5 * link), name=f"Ungor {link}") for link in range(3)]
    at_work(raid, gang)
    raid.next_moves()
    raid.move(gang[1], (3.3, 30.2))
    raid.next_moves()
    assert excuses(raid, "gap.work-party")[-1] == "Ungor 2 is cut off from the chain."
    assert excuses(raid, "gap.build-time")[-1] == "1 worker, 6 turns in all"


@pytest.mark.rule("gap.disturbed")
def test_a_counter_attack_stops_the_work(raid):
    gang, elf = raid.gang(1, troop="Swordsmen", attacks=0), raid.guard((2, 24), attacks=0)
    at_work(raid, gang)
    raid.play_to("charges", "defender")
    raid.order("charge", elf, gang[0])
    raid.next_moves()
    raid.next_moves()
    assert raid.work_dice == [1]
    assert excuses(raid, "gap.disturbed") == ["Ungor 1 is in close combat."]


@pytest.mark.rule("gap.disturbed")
@pytest.mark.parametrize("injury", [KnockedDown(), Stunned()])
def test_the_fallen_do_no_work(raid, injury):
    gang = raid.gang(1, status=[injury])
    raid.begin("moves")
    assert raid.objection("fell", gang) == "Ungor 1 is down."


@pytest.mark.rule("gap.stay-put")
def test_fire_at_will_leaves_workers_out(raid):
    (worker,) = raid.gang(1, troop="Ungor Raiders")
    raid.raider((9, 30), "Ungor Raiders", "Idler")
    raid.guard((4, 21))
    at_work(raid, [worker])
    raid.order("done")
    assert "Workers hold their fire" in raid.offer("fire-at-will").hint
    raid.order("fire-at-will", dice=MISS)
    assert raid.offer("shoot", worker).refusal is None
    assert raid.decision.default.offer == "done"
    raid.go_on()
    assert raid.work_dice == [1]
