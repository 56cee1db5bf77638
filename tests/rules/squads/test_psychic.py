import pytest

from engine.rules.squads.powers import powers_of
from engine.rules.squads.status import Fired
from engine.rules.squads.wounds import saves_of
from tests.platoon import line, model
from tests.rules.squads.brawl import MISS, NORTH, SOUTH, Brawl, dummy

ADEPT = model("Primaris Psyker", "Psyker (2)", wounds=5)
FAR = (20, 40)


def casting(powers, kind=ADEPT, foe=None, foe_powers=(), models=1, roll=4):
    brawl = Brawl()
    unit = brawl.squad("south", kind, line(SOUTH, models), name="Caster", powers=powers)
    target = brawl.squad("north", foe or dummy(troop="Fury"), [FAR], powers=foe_powers)
    brawl.begin("psychic", dice=[roll])
    return brawl, unit, target


def learning(kind):
    brawl = Brawl()
    brawl.counts_dice = False
    unit = brawl.squad("south", kind, [(20, 5)])
    brawl.squad("north", dummy(), [(20, 43)])
    brawl.begin("deployment", turn=0)
    while brawl.decision.rule != "squads.power-choice" and not brawl.is_paused:
        brawl.go_on()
    return brawl, lambda: set(powers_of(brawl.unit(unit).models[0]))


@pytest.mark.rule("squads.power-choice")
def test_one_discipline_grants_its_primaris_and_duplicates_are_rolled_again():
    brawl, known = learning(ADEPT)
    brawl.order("Sanctic", dice=[1, 2])
    assert "So far: Hammerhand" in brawl.decision.prompt
    brawl.order("Sanctic", dice=[2, 5])
    assert known() == {"Hammerhand", "Cleansing Flame", "Banishment", "Force"}


@pytest.mark.rule("squads.power-choice")
def test_with_two_disciplines_one_power_may_be_swapped_for_the_primaris():
    brawl, known = learning(model("Herald of Tzeentch", "Psyker (3)"))
    brawl.order("Divination")
    first, second = (offer.key for offer in brawl.decision.offers)
    assert second == "Summoning"
    brawl.order("Summoning")
    assert len(known()) == 4 and first not in known()
    assert {"Prescience", "Summoning", "Flickering Fire"} < known()


@pytest.mark.rule("squads.daemonology")
def test_daemons_cannot_learn_sanctic_powers():
    rules = ["Daemon", "Psyker (1)", "Disciplines (Sanctic, Malefic, Divination)"]
    brawl, _ = learning(model("Guardsman", rules=rules))
    assert [offer.key for offer in brawl.decision.offers] == ["Malefic", "Divination"]


@pytest.mark.rule("squads.warp-charge")
def test_each_pool_is_one_roll_and_its_own_mastery_and_leftovers_expire():
    brawl, *_ = casting(["Force"], foe="Herald of Tzeentch", foe_powers=["Summoning"])
    assert (brawl.pool("south"), brawl.pool("north")) == (6, 5)
    brawl.order("done")
    assert (brawl.pool("south"), brawl.pool("north")) == (0, 0)


@pytest.mark.rule("squads.manifest")
@pytest.mark.parametrize(("dice", "works"), [([4, 3, 2], False), ([4, 3, 5], True)])
def test_a_power_needs_its_cost_in_fours_and_is_tried_once(dice, works):
    brawl, unit, _ = casting(["Prescience", "Force"])
    brawl.cast(unit, "Prescience 2", dice, unit)
    if works:
        brawl.order("allow")
    assert bool(brawl.told("squads.prescience")) == works
    assert brawl.pool("south") == 3
    assert "tried it" in brawl.refusal("Prescience 2", unit, unit)


@pytest.mark.rule("squads.manifest", "squads.deny")
def test_nobody_is_asked_how_many_dice_when_there_is_no_choice():
    brawl, unit, _ = casting(["Prescience"], "Primaris Psyker", roll=1)
    brawl.order("Prescience 2", unit, unit, dice=[4, 5])
    assert brawl.is_paused and brawl.told("squads.prescience")
    brawl, unit, _ = casting(["Force"], "Primaris Psyker", roll=1)
    brawl.cast(unit, "Force 1", [4, 1], then=[6])
    assert brawl.told("squads.deny") == ["The North deny Force"]


@pytest.mark.rule("squads.deny")
@pytest.mark.parametrize(("dice", "is_denied"), [([6, 5, 5], False), ([6, 6, 1], True)])
def test_denying_needs_a_six_for_every_success_even_a_surplus_one(dice, is_denied):
    brawl, unit, _ = casting(["Force"])
    brawl.cast(unit, "Force 1", [4, 5])
    brawl.order("deny", None, 3, dice=dice)
    assert bool(brawl.told("squads.force")) != is_denied


@pytest.mark.rule("squads.deny", "squads.daemon-tricks")
@pytest.mark.parametrize(
    ("rules", "needed"),
    [
        ([], 6),
        (["Psyker (2)"], 5),
        (["Psyker (3)"], 4),
        (["Adamantium Will"], 5),
        (["Collar of Khorne"], 4),
        (["Psyker (3)", "Adamantium Will", "Collar of Khorne"], 2),
    ],
)
def test_a_targeted_unit_denies_more_easily(rules, needed):
    for face in (needed - 1, needed):
        foe = dummy(troop="Fury", rules=rules)
        brawl, unit, target = casting(["Banishment"], foe=foe, foe_powers=["Summoning"])
        brawl.cast(unit, "Banishment 1", [4], target)
        brawl.order("deny", None, 1, dice=[face])
        assert bool(brawl.told("squads.banishment")) == (face < needed)


def imperilled(dice, kind=ADEPT, powers=("Force", "Prescience")):
    brawl, unit, _ = casting(powers, kind)
    brawl.cast(unit, "Force 1", [6, 6])
    brawl.order("allow", dice=dice)
    return brawl, unit


@pytest.mark.rule("squads.perils")
@pytest.mark.parametrize(
    ("dice", "wounds"),
    [([1, 4, 5], 1), ([4], 1), ([5, 4, 5], 0), ([5, 5, 5], 1), ([6, 5, 5], 1), ([6, 4, 5], 0)],
)
def test_two_sixes_bring_perils_and_the_power_still_works(dice, wounds):
    brawl, unit = imperilled(dice)
    assert brawl.wounds_lost(unit) == wounds
    assert brawl.told("squads.force")


@pytest.mark.rule("squads.perils")
def test_perils_can_take_a_power_or_drain_the_pools():
    brawl, unit = imperilled([2, 2])
    assert (powers_of(brawl.unit(unit).models[0]), brawl.wounds_lost(unit)) == (("Force",), 1)
    brawl, unit = imperilled([3, 3])
    assert (brawl.pool("south"), brawl.pool("north"), brawl.wounds_lost(unit)) == (2, 2, 1)


@pytest.mark.rule("squads.perils")
def test_feel_no_pain_works_against_perils():
    brawl, unit = imperilled([4, 5], model("Primaris Psyker", rules=["Feel No Pain"]))
    assert brawl.wounds_lost(unit) == 0


@pytest.mark.rule("squads.perils")
def test_a_psyker_who_is_dragged_away_blasts_his_unit():
    brawl = Brawl()
    squad = brawl.squad("south", dummy(rules=["Fearless"]), line(SOUTH, 4))
    brawl.attach(brawl.squad("south", ADEPT, [(20, 18.5)], powers=["Force"]), squad)
    brawl.squad("north", dummy(), [FAR])
    brawl.begin("psychic", dice=[1])
    brawl.cast(squad, "Force 1", [6, 6], then=[1, 5, 5, 3, 2, 2, 1])
    assert [model.troop.name for model in brawl.unit(squad).models] == ["Guardsman"] * 2


@pytest.mark.rule("squads.perils")
def test_a_psyker_whom_the_warp_fills_is_warded_and_smashes():
    brawl = Brawl()
    unit = brawl.squad("south", dummy(troop="Wyrdvane Psyker"), [SOUTH], powers=["Force"])
    brawl.squad("north", dummy(toughness=9), [NORTH])
    brawl.begin("psychic", "assault", dice=[1])
    brawl.cast(unit, "Force 1", [6, 6], then=[6, 4, 4, *MISS])
    assert brawl.details("squads.attacks")[0].endswith("wound 2+, AP2")
    assert saves_of(brawl.game, brawl.unit(unit), brawl.unit(unit).models[0]).invulnerable == 3


@pytest.mark.rule("squads.gods")
def test_a_daemon_of_tzeentch_has_three_more_leadership_against_perils():
    brawl, unit = imperilled([5, 5, 5], "Herald of Tzeentch")
    assert brawl.wounds_lost(unit) == 0


@pytest.mark.rule("squads.daemonology")
@pytest.mark.parametrize(
    ("power", "rules", "is_struck"),
    [
        ("Hammerhand", [], True),
        ("Cursed Earth", [], True),
        ("Force", [], False),
        ("Hammerhand", ["Grey Knight"], False),
        ("Cursed Earth", ["Grey Knight"], True),
        ("Cursed Earth", ["Daemon"], False),
    ],
)
def test_daemonology_brings_perils_on_any_double(power, rules, is_struck):
    brawl, unit, _ = casting([power], model("Primaris Psyker", rules=rules))
    brawl.cast(unit, f"{power} 1", [2, 2], then=[4] * is_struck)
    assert brawl.wounds_lost(unit) == is_struck


@pytest.mark.rule("squads.witchfire")
def test_a_witchfire_leaves_the_unit_free_to_shoot():
    brawl = Brawl()
    unit = brawl.squad("south", "Primaris Psyker", [SOUTH], powers=["Flickering Fire"])
    target = brawl.squad("north", dummy(), [(20, 30)])
    brawl.begin("psychic", "shooting", dice=[1])
    brawl.cast(unit, "Flickering Fire 1", [4, 5], target, then=[1, 1, *MISS * 2])
    assert not brawl.unit(unit).has(Fired)
    assert brawl.refusal("shoot", unit, target) is None


@pytest.mark.rule("squads.witchfire")
def test_a_locked_psyker_casts_blessings_but_no_witchfire():
    brawl = Brawl()
    powers = ["Flickering Fire", "Cleansing Flame", "Force"]
    unit = brawl.squad("south", ADEPT, [SOUTH], powers=powers)
    brawl.squad("north", dummy(), [NORTH])
    target = brawl.squad("north", dummy(), [(25, 25)])
    brawl.begin("psychic", dice=[4])
    assert "locked" in brawl.refusal("Flickering Fire 1", unit, target)
    assert "locked" in brawl.refusal("Cleansing Flame 2", unit)
    assert brawl.refusal("Force 1", unit) is None


@pytest.mark.rule("squads.witchfire")
def test_a_blessing_lasts_until_the_casters_next_psychic_phase():
    brawl, unit, _ = casting(["Sanctuary"], roll=1)
    brawl.cast(unit, "Sanctuary 1", [4, 5])
    brawl.counts_dice = False
    wards = {}
    while (brawl.game.state.turn, brawl.game.state.phase) != (3, "psychic"):
        brawl.order("go" if brawl.is_paused else "done")
        caster, state = brawl.unit(unit), brawl.game.state
        wards[state.turn, state.phase] = saves_of(brawl.game, caster, caster.models[0]).invulnerable
    assert (wards[2, "movement"], wards[3, "movement"], wards[3, "psychic"]) == (4, 4, 5)


@pytest.mark.rule("squads.brotherhood")
@pytest.mark.parametrize(
    ("troop", "models", "dice"),
    [
        ("Wyrdvane Psyker", 12, 1),
        ("Pink Horror", 10, 1),
        ("Pink Horror", 11, 2),
        ("Pink Horror", 15, 2),
        ("Pink Horror", 16, 3),
    ],
)
def test_a_brotherhood_is_one_psyker_and_horrors_give_more_dice(troop, models, dice):
    brawl, *_ = casting(["Force"], troop, models=models)
    assert brawl.pool("south") == 4 + dice


@pytest.mark.rule("squads.brotherhood")
def test_perils_strike_a_random_member():
    brawl, unit, _ = casting(["Force"], "Wyrdvane Psyker", models=5, roll=1)
    brawl.cast(unit, "Force 1", [6, 6], then=[4, 4])
    assert [member.at for member in brawl.unit(unit).fallen] == [(24.5, 20)]


@pytest.mark.rule("squads.brotherhood")
def test_a_brotherhood_casts_from_any_member():
    brawl = Brawl()
    unit = brawl.squad("south", "Wyrdvane Psyker", line(SOUTH, 5), powers=["Cleansing Flame"])
    target = brawl.squad("north", dummy(), [(35, 20)])
    brawl.begin("psychic", dice=[1])
    brawl.cast(unit, "Cleansing Flame 2", [4, 5], then=[1, 1, 6, 1])
    assert brawl.count(target) == 0
