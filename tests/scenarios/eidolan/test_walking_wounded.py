import pytest

from engine.core.decisions import Answer
from engine.core.turns import standing
from engine.rules.squads.command import officers_for
from engine.rules.squads.powers import powers_of, psykers_in
from engine.rules.squads.traits import weapons_of
from engine.rules.squads.wounds import saves_of
from tests.platoon import model
from tests.scenarios.eidolan.siege import BLAZE
from tests.soak import check_table

WOUNDED = "Walking Wounded"


def approach(siege):
    """A Daemon that stands 8.5" from the temple's north wall comes over the sandbags."""
    siege.guard(at=(10, 10), name="Picket")
    daemon = siege.daemons(at=(24, 37))
    siege.begin("movement", side="daemons")
    siege.drag(daemon, 0, -4, dice=[6, 6])


@pytest.mark.rule("eidolan.walking-wounded")
@pytest.mark.parametrize(("north", "turn_out"), [(34.6, False), (34.4, True)])
def test_the_patients_turn_out_when_a_daemon_is_within_6_of_the_walls(siege, north, turn_out):
    siege.in_hospital(siege.guard(count=2))
    siege.guard(at=(10, 10))
    daemon = siege.daemons(at=(24, north))
    siege.begin("movement", side="daemons")
    siege.drag(daemon, 0, 1)
    assert (WOUNDED in [unit.name for unit in siege.game.units()]) == turn_out
    reason = "3 standing" if turn_out else "1 standing, 2 in hospital"
    assert standing(siege.game).reason == reason


@pytest.mark.rule("eidolan.walking-wounded")
def test_they_are_one_squad_with_their_own_weapons_weakened_and_with_one_wound_each(siege):
    siege.in_hospital(siege.guard("Ogryn"))
    siege.in_hospital(siege.guard(model("Guardsman", "Flamer"), at=(26, 26)))
    approach(siege)
    squad = siege.named(WOUNDED)
    assert [weapons_of(man)[0].name for man in squad.models] == ["Ripper gun", "Flamer"]
    assert [man.wounds for man in squad.models] == [1, 1]
    assert [siege.fighting_values(squad.id, n) for n in (0, 1)] == [(3, 2, 4, 4), (2, 2, 2, 2)]
    assert siege.game.table.zone("temple").contains(squad.outline)
    assert len(siege.entries("eidolan.walking-wounded")) == 1
    check_table(siege.game)


@pytest.mark.rule("eidolan.walking-wounded")
def test_the_garrisons_own_moves_raise_no_alarm(siege):
    siege.in_hospital(siege.guard())
    picket = siege.guard(at=(24, 31))
    siege.daemons()
    siege.begin("movement", dice=[1, 2, 3, 4])
    siege.drag(picket, 1, 0)
    assert not siege.entries("eidolan.walking-wounded")


@pytest.mark.rule("eidolan.walking-wounded", "eidolan.casualty-modifiers")
def test_they_always_roll_and_go_back_to_their_own_squads_whole(siege):
    siege.in_hospital(ogryns := siege.guard("Ogryn"))
    approach(siege)
    siege.next_turn([*BLAZE, 5])
    (row,) = siege.rows("The hospital")
    assert row.cells[3:] == ("+1 Ogryn, −1 walking wounded", "5", "Back on duty")
    siege.next_round()
    siege.order("deploy-all")
    assert [unit.name for unit in siege.game.units("defender")] == ["Ogryn", "Picket"]
    assert (siege.unit(ogryns).models[0].wounds, siege.fighting_values(ogryns)) == (3, (4, 3, 5, 5))


@pytest.mark.rule("eidolan.casualty-modifiers")
def test_one_who_falls_is_at_minus_2_in_place_of_minus_1(siege):
    siege.in_hospital(siege.guard())
    siege.guard(at=(10, 10))
    flamer = siege.daemons("Flamer", at=(24, 30.5))
    siege.begin("movement", "shooting", side="daemons")
    siege.drag(flamer, 0, -1)
    if siege.match.state.phase == "movement":
        siege.order("done")
    siege.with_every_die(6, Answer("shoot", flamer, siege.named(WOUNDED).id))
    siege.next_turn([*BLAZE, 6])
    (row,) = siege.rows("The hospital")
    assert row.cells[3] == "−2 fell as walking wounded, −1 flame, −3 Instant Death"


@pytest.mark.rule("eidolan.wounded-rules")
def test_a_medic_an_officer_and_an_independent_psyker_keep_their_gifts(siege):
    siege.in_hospital(siege.guard([model("Veteran", "Medi-pack"), "Platoon Commander", "Ratling"]))
    siege.in_hospital(siege.guard("Primaris Psyker", at=(26, 26), powers=["Prescience"]))
    approach(siege)
    game, squad = siege.game, siege.named(WOUNDED)
    assert {saves_of(game, squad, man).feel_no_pain for man in squad.models} == {5}
    assert [officer.troop.name for _, officer in officers_for(game, squad)] == ["Platoon Commander"]
    assert [powers_of(psyker) for psyker in psykers_in(game, squad)] == [("Prescience",)]


@pytest.mark.rule("eidolan.wounded-rules")
@pytest.mark.parametrize(
    ("third", "has_powers"), [("hospital", True), ("dead", True), ("fit", False), ("fallen", False)]
)
def test_brothers_have_powers_only_if_all_the_living_are_with_them(siege, third, has_powers):
    brothers = siege.guard("Wyrdvane Psyker", 3, at=(10, 20), powers=["Prescience"])
    siege.in_hospital(brothers, 0, 1, *[2] * (third == "hospital"))
    if third == "fallen":
        siege.hurt(brothers)
    if third == "dead":
        siege.bury(brothers, 2)
    approach(siege)
    assert bool(psykers_in(siege.game, siege.named(WOUNDED))) == has_powers
    siege.next_turn([*BLAZE, 6, 6])
    siege.next_round()
    assert {powers_of(brother) for brother in siege.unit(brothers).models} == {("Prescience",)}
