from fractions import Fraction
from itertools import product
from math import prod

import pytest

from engine.core.cards import card_of
from engine.core.decisions import Answer
from engine.core.turns import standing
from engine.rules.squads.casualties import injuries_of
from engine.rules.squads.command import Signals
from engine.rules.squads.fights import Melee
from engine.rules.squads.perils import Exalted, WarpCharge
from engine.rules.squads.powers import powers_of
from engine.rules.squads.status import FallingBack, GoneToGround
from engine.rules.squads.traits import has
from engine.table.geometry import Point
from scenarios.eidolan.books import Round
from scenarios.eidolan.hallowed_ground import Hallowed
from scenarios.eidolan.nexus import Reach
from tests.scenarios.eidolan.siege import (
    BLAZE,
    CALM,
    NEXUS,
    ROLL_CALL,
    TURN,
    Evening,
    Siege,
    army_file,
)


@pytest.fixture
def picket(tmp_path):
    return {"defender": army_file(tmp_path, "Picket", Picket=("Guardsman", 5))}


def next_round_after(number, night, dice):
    """`night` is the round that has been fought at night, if any."""
    siege = Siege(round=number, night=night)
    siege.guard()
    siege.call_the_roll()
    siege.order("done", dice=dice)
    return siege


def first_round(die):
    evening = Evening(table="real")
    evening.order("4", dice=[die])
    return evening


@pytest.mark.rule("eidolan.night")
def test_the_night_round_is_1_2_or_3_with_the_chances_of_the_worked_case():
    by_round = [
        [first_round(die).ambience.is_night for die in range(1, 7)],
        [next_round_after(1, None, [die]).ambience.is_night for die in range(1, 7)],
        [next_round_after(2, None, []).ambience.is_night],
    ]
    assert by_round == [[False] * 5 + [True], [False] * 3 + [True] * 3, [True]]
    falls = [Fraction(sum(nights), len(nights)) for nights in by_round]
    chances = [prod(1 - earlier for earlier in falls[:n]) * falls[n] for n in range(3)]
    assert chances == [Fraction(1, 6), Fraction(5, 12), Fraction(5, 12)]


@pytest.mark.rule("eidolan.night")
@pytest.mark.parametrize(("number", "night"), [(1, 1), (2, 1), (2, 2), (3, 3)])
def test_there_is_no_second_night(number, night):
    siege = next_round_after(number, night, [])
    assert not siege.ambience.is_night and not siege.entries("eidolan.night")


@pytest.mark.rule("eidolan.night")
@pytest.mark.parametrize(("lasts", "turn"), list(product(("round", "first_turn"), (1, 2))))
def test_night_gives_stealth_for_the_round_or_for_its_first_turn(lasts, turn):
    siege = Siege(round=2, night=2, night_lasts=lasts)
    guard = siege.guard()
    siege.begin(turn=TURN - 2 + turn)
    assert has(siege.game, siege.unit(guard), "Stealth") == (lasts == "round" or turn == 1)


@pytest.mark.rule("eidolan.first-turn")
@pytest.mark.parametrize(("die", "first"), [(5, "defender"), (6, "daemons")])
def test_the_initiative_can_be_seized_in_round_1_only(picket, die, first):
    evening = Evening(rounds=4, armies=picket)
    evening.until("squads.seize")
    assert evening.decision.side == "daemons"
    evening.order("seize", dice=[die, *BLAZE])
    while len(rolls := evening.entries("eidolan.nexus-range")) < 2:
        assert evening.decision.rule != "squads.seize"
        evening.go_on()
    assert [(roll.turn, roll.side) for roll in rolls] == [(1, first), (2, "defender")]


@pytest.mark.rule("eidolan.first-turn")
def test_the_garrison_opens_a_round_though_the_last_ended_in_its_own_turn(siege):
    siege.guard()
    siege.call_the_roll()
    while len(rolls := siege.entries("eidolan.nexus-range")) < 2:
        siege.go_on()
    assert (rolls[1].turn, rolls[1].side) == (TURN + 1, "defender")


@pytest.mark.rule("eidolan.no-fear")
@pytest.mark.parametrize("at", [(22, 1), (22, 47), (1, 21), (24, 24)])
def test_a_broken_squad_makes_for_the_nexus_and_regroups_without_a_test(siege, at):
    guard = siege.guard(count=2, at=at)
    thirster = siege.daemons("Bloodthirster", at=(at[0] + 9, at[1] + (24 - at[1]) / 10))
    siege.begin("shooting", side="daemons")
    failed_cover = [1] * (at == NEXUS)
    siege.with_every_die(6, Answer("shoot", thirster, guard), after=[6, 6, *failed_cover])
    while not siege.is_paused:
        siege.with_every_die(6, after=failed_cover)
    before, after = (Point(*spot).distance(Point(*NEXUS)) for spot in (at, siege.centres(guard)[0]))
    assert after == pytest.approx(max(before - 12, 0), abs=1.5)
    assert siege.unit(guard).has(FallingBack) and siege.entries("eidolan.no-fear")
    siege.go_on(CALM)
    assert not siege.unit(guard).has(FallingBack)
    assert [entry.dice for entry in siege.match.log if entry.turn > TURN and entry.dice] == [CALM]


@pytest.mark.rule("eidolan.no-fear")
def test_the_daemons_are_not_given_it(siege):
    sides = siege.guard(), siege.daemons()
    siege.begin()
    rule = "And They Shall Know No Fear"
    assert [has(siege.game, siege.unit(unit), rule) for unit in sides] == [True, False]


def lash(siege, guard):
    """A Bloodthirster kills one of the squad, which stands in the open."""
    thirster = siege.daemons("Bloodthirster", at=(10, 10))
    siege.begin("shooting", side="daemons")
    siege.with_every_die(2, Answer("shoot", thirster, guard))
    while siege.decision and not siege.is_paused:
        siege.with_every_die(2)


@pytest.mark.rule("eidolan.butchered")
def test_when_the_last_defender_falls_all_are_dead_without_a_roll(siege):
    siege.in_hospital(siege.guard("Ogryn"))
    lash(siege, siege.guard(at=(10, 3)))
    assert (siege.verdict.winner, siege.verdict.rule) == ("daemons", "eidolan.butchered")
    assert siege.wards() == ["dead", "dead"] and not siege.entries(ROLL_CALL)


@pytest.mark.rule("eidolan.butchered")
def test_one_walker_is_enough_to_fight_on(siege):
    siege.guard("Scout Sentinel")
    lash(siege, guard := siege.guard(at=(10, 3)))
    assert not siege.unit(guard).models and siege.verdict is None


@pytest.mark.rule("eidolan.butchered")
def test_with_only_patients_left_they_turn_out_at_once(siege):
    siege.hurt(siege.guard())
    siege.call_the_roll([3])
    siege.next_round()
    assert [unit.name for unit in siege.game.units("defender")] == ["Walking Wounded"]
    assert standing(siege.game).reason == "1 standing"


@pytest.mark.rule("eidolan.butchered")
def test_a_roll_call_that_leaves_nobody_loses_the_temple(siege):
    siege.hurt(siege.guard())
    siege.call_the_roll([2])
    siege.order("done")
    assert siege.verdict.winner == "daemons"


@pytest.mark.rule("eidolan.victory")
@pytest.mark.parametrize(("number", "of"), [(4, 4), (4, 5), (5, 5), (5, 6), (6, 6)])
def test_the_garrison_wins_by_outlasting_the_last_wave(number, of):
    siege = Siege(round=number, of=of)
    siege.hurt(siege.guard(count=3))
    siege.call_the_roll([1])
    siege.order("done")
    if number == of:
        assert siege.verdict.winner == "defender"
        assert siege.verdict.reason == f"the temple has outlasted {of} waves, with 2 survivors"
    else:
        assert siege.verdict is None


@pytest.mark.rule("eidolan.victory")
@pytest.mark.parametrize(("quiet", "is_over"), [(9, False), (10, True)])
def test_a_round_has_no_turn_limit_but_ends_after_ten_quiet_turns(siege, quiet, is_over):
    siege.guard(), siege.daemons()
    siege.memories.append(Round((0, 1), last_blood=40))
    siege.begin("movement", turn=41 + quiet, dice=[] if is_over else CALM)
    assert (siege.decision.rule == ROLL_CALL) == is_over


@pytest.mark.rule("eidolan.victory")
def test_any_wound_starts_the_count_of_quiet_turns_again(siege):
    siege.guard()
    siege.memories.append(Round((0, 1), last_blood=TURN - 10))
    lash(siege, siege.guard(at=(10, 3)))
    siege.go_on(CALM)
    assert siege.game.units("daemons")


def test_a_round_that_ends_in_the_middle_of_a_fight_leaves_nothing_behind():
    siege = Siege(worth=2, reach=4)
    commissar = siege.guard("Lord Commissar", at=(10, 10), status=[GoneToGround(10**6)])
    siege.daemons("Plaguebearer", 3, at=(10, 10.99), step=(0, 1.1))
    siege.memories += [WarpCharge({"defender": 3, "daemons": 2}), Signals(are_garbled=True)]
    siege.begin("assault", side="daemons", dice=[6, 1, 1, 1, 6, 1])
    assert siege.decision.rule == ROLL_CALL
    assert len(siege.entries("squads.attacks")) == 1
    assert not any(map(siege.game.recall, (Melee, WarpCharge, Signals, Reach, Hallowed)))
    assert not siege.game.units("daemons") and not siege.ambience.meters
    siege.next_round()
    assert siege.unit(commissar).statuses == () and not siege.entries("squads.combat-result")


@pytest.mark.rule("eidolan.garrison")
@pytest.mark.parametrize(("perils", "recovery"), [([2, 1], [1]), ([6, 1, 1], [])])
def test_of_perils_a_psyker_keeps_only_the_wound_and_the_record(perils, recovery):
    siege, known = Siege(nexus_roll="player_turn"), ("Hammerhand", "Banishment")
    psyker = siege.guard("Primaris Psyker", powers=known)
    siege.daemons()
    siege.begin("psychic", dice=[6])
    siege.order("Hammerhand 1", psyker)
    siege.order("spend", value=2, dice=[6, 6])
    siege.order("allow", dice=perils)
    (model,) = siege.unit(psyker).models
    assert powers_of(model) != known or model.status(Exalted)
    siege.next_turn([*BLAZE, *recovery])
    siege.next_round()
    (model,) = siege.unit(psyker).models
    assert (powers_of(model), model.status(Exalted)) == (known, None)
    assert model.wounds_lost == len(recovery)
    assert {injury.source for injury in injuries_of(model)} == {"Perils of the Warp"}


def test_a_soldiers_record_lasts_from_round_to_round(siege):
    ogryn = siege.guard("Ogryn")
    siege.hurt(ogryn, wounds=1, turn=1, source="Flamers")
    siege.hurt(ogryn, source="Fiends")
    siege.call_the_roll([6])
    siege.next_round()
    notes = [note.text for note in card_of(siege.game, siege.unit(ogryn)).notes]
    assert "Ogryn 1: Flamers in round 1; Fiends in round 2." in notes
    assert siege.ambience.clock == "Round 3"
