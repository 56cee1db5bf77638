import pytest

from engine.core.decisions import Answer
from engine.core.turns import standing
from engine.rules.squads.joining import join
from tests.platoon import model
from tests.scenarios.eidolan.siege import BLAZE, ROLL_CALL, TURN, Siege

PERILS, NURGLE, INSTANT_DEATH = "Perils of the Warp", "Daemon of Nurgle", "Instant Death"


def results(siege, section="The fallen"):
    """The modifiers, the total and the result."""
    return [row.cells[3:] for row in siege.rows(section)]


@pytest.mark.rule("eidolan.casualty-roll")
def test_each_of_the_fallen_rolls_for_his_life(siege):
    squad = siege.guard(count=7, name="Rifles")
    for _ in range(6):
        siege.hurt(squad, source="Fiends")
    siege.call_the_roll([1, 2, 3, 4, 5, 6])
    assert siege.wards() == ["fit", "dead", "dead", "hospital", "hospital", "fit", "fit"]
    row = siege.rows("The fallen")[0]
    assert (row.cells, row.dice) == (("Guardsman 2", "Rifles", "Fiends", "none", "1", "Dead"), (1,))
    assert siege.decision.report.summary.startswith(
        "The nexus blazes, and the wave is banished. 3 fit, 2 in hospital, 2 dead."
    )
    siege.next_round()
    assert [man.name[-1] for man in siege.unit(squad).models] == ["1", "6", "7"]


@pytest.mark.rule("eidolan.casualty-roll")
def test_a_man_who_comes_back_has_all_his_wounds(siege):
    siege.hurt(ogryn := siege.guard("Ogryn"))
    siege.call_the_roll([4])
    siege.next_round()
    assert siege.unit(ogryn).models[0].wounds == 3


@pytest.mark.rule("eidolan.casualty-roll")
def test_a_character_who_had_joined_a_squad_rolls_and_returns_as_himself(siege):
    squad, lord = siege.guard(count=2, at=(10, 10)), siege.guard("Lord Commissar", at=(10, 11.5))
    siege.stage(lambda game: join(game, game.unit(lord), game.unit(squad)))
    siege.hurt(squad, index=0)
    siege.call_the_roll([4])
    assert siege.rows("The fallen")[0].cells[1] == "Lord Commissar"
    siege.next_round()
    assert [len(siege.unit(unit).models) for unit in (squad, lord)] == [2, 1]


@pytest.mark.rule("eidolan.casualty-modifiers")
@pytest.mark.parametrize(
    ("kind", "suffered", "spelt", "total"),
    [
        ("Sergeant", (), "none", "3"),
        ("Platoon Commander", (), "+1 officer", "4"),
        ("Enginseer", (), "+1 character", "4"),
        (model("Lord Commissar", rules=["Voice of Command"]), (), "+1 officer", "4"),
        ("Ogryn", (), "+1 Ogryn", "4"),
        ("Ratling", (), "−1 Ratling", "2"),
        ("Wyrdvane Psyker", (PERILS,), "−1 Perils", "2"),
        ("Guardsman", (NURGLE,), "−1 Nurgle", "2"),
        ("Guardsman", ("Flame",), "−1 flame", "2"),
        ("Ratling", ("Flame", INSTANT_DEATH), "−1 Ratling, −1 flame, −3 Instant Death", "−2"),
    ],
)
def test_the_modifiers_add_up_and_are_spelt_out(siege, kind, suffered, spelt, total):
    siege.hurt(siege.guard(kind), *suffered)
    siege.call_the_roll([3])
    assert results(siege)[0][:2] == (spelt, total)


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_an_independent_psyker_hurt_by_perils_and_by_nurgle_is_at_minus_1(siege):
    psyker = siege.guard("Primaris Psyker")
    siege.hurt(psyker, PERILS, wounds=1)
    siege.hurt(psyker, NURGLE)
    siege.call_the_roll([5])
    assert results(siege) == [("+1 character, −1 Perils, −1 Nurgle", "4", "In hospital")]


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_a_rifleman_lost_to_instant_death_lives_only_on_a_6(siege):
    squad = siege.guard(count=6)
    for _ in range(6):
        siege.hurt(squad, INSTANT_DEATH)
    siege.call_the_roll([1, 2, 3, 4, 5, 6])
    assert siege.wards() == ["dead"] * 5 + ["hospital"]


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_a_cause_counts_once_and_only_in_its_own_round(siege):
    ogryn = siege.guard("Ogryn")
    siege.hurt(ogryn, "Flame", wounds=1, turn=TURN - 2)
    siege.hurt(ogryn, NURGLE, wounds=1, turn=TURN - 1)
    siege.hurt(ogryn, NURGLE)
    siege.call_the_roll([3])
    assert results(siege)[0][0] == "+1 Ogryn, −1 Nurgle"


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_the_blow_of_a_great_unclean_one_reaches_the_roll_call(siege):
    siege.guard(), siege.guard(at=(10, 10))
    siege.daemons("Great Unclean One", at=(10, 11.68))
    siege.begin("assault", side="daemons", dice=[6, 1, 1, 1, 1, 6])
    siege.next_turn([*BLAZE, 6])
    assert results(siege) == [("−1 Nurgle, −3 Instant Death", "2", "Dead")]
    assert "Great Unclean One" in siege.rows("The fallen")[0].cells[2]


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_a_flamers_fire_reaches_the_roll_call(siege):
    siege.guard()
    victim, flamer = siege.guard(at=(10, 10)), siege.daemons("Flamer", at=(10, 6))
    siege.begin("shooting", side="daemons")
    siege.with_every_die(6, Answer("shoot", flamer, victim))
    siege.next_turn([*BLAZE, 6])
    assert results(siege) == [("−1 flame", "5", "Back on duty")]


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_perils_reach_the_roll_call():
    siege = Siege(nexus_roll="player_turn")
    siege.guard(), siege.daemons()
    psyker = siege.guard("Wyrdvane Psyker", at=(10, 10), powers=["Hammerhand"])
    siege.begin("psychic", dice=[6])
    siege.order("Hammerhand 1", psyker)
    siege.order("spend", value=2, dice=[1, 1, 4])
    siege.next_turn([*BLAZE, 5])
    assert results(siege) == [("−1 Perils", "4", "In hospital")]


@pytest.mark.rule("eidolan.hospital", "eidolan.casualty-modifiers")
@pytest.mark.parametrize(("die", "ward"), [(1, "dead"), (2, "hospital"), (4, "fit")])
def test_a_patient_sits_out_a_round_and_rolls_again_with_a_bonus(siege, die, ward):
    squad = siege.guard(count=2)
    siege.hurt(squad, NURGLE)
    siege.call_the_roll([4])
    siege.next_round()
    assert len(siege.unit(squad).models) == 1
    assert standing(siege.game).reason == "1 standing, 1 in hospital"
    siege.blaze_at_once([die])
    assert siege.decision.rule == ROLL_CALL and not siege.rows("The fallen")
    assert results(siege, "The hospital")[0][:2] == ("+1 a round in hospital", str(die + 1))
    assert siege.wards() == ["fit", ward]


@pytest.mark.rule("eidolan.recovery")
@pytest.mark.parametrize(("dice", "wounds"), [([1, 2], 1), ([2, 3], 2), ([3, 6], 3)])
def test_a_hurt_man_rolls_for_each_missing_wound_and_not_for_his_life(siege, dice, wounds):
    ogryns = siege.guard("Ogryn", 2, step=(2, 0))
    siege.hurt(ogryns, wounds=2)
    siege.call_the_roll(dice)
    assert not siege.rows("The fallen")
    assert [(row.cells[-1], list(row.dice)) for row in siege.rows("The hurt")] == [
        (f"{wounds} of 3 wounds", dice)
    ]
    siege.next_round()
    assert [ogryn.wounds for ogryn in siege.unit(ogryns).models] == [3, wounds]
