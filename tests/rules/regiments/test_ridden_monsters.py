import pytest

from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.limits import Percentages, broken_limits
from engine.armies.troops import TroopType
from engine.core.cards import card_of
from engine.core.decisions import Answer
from engine.reports.scene import scene_of
from engine.rules.regiments.leadership import nerve_of
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.rules.regiments.special.ridden_monsters import OnGuard, saddle
from engine.rules.regiments.status import Charged
from engine.storage.armies import armoury, listings
from tests.fights import FAIL, PASS, Fight
from tests.rules.regiments.parade import ahead

pytestmark = pytest.mark.rule("regiments.ridden-monster")
RULE = "regiments.ridden-monster"


def griffon(field, **changes):
    """Facing south at (30, 20). The monster has no armour, and the general a 5+ save."""
    monster, general = field.add_rider(
        "north",
        "General of the Empire",
        "Imperial Griffon",
        at=(30, 20),
        name="General",
        changes=changes,
    )
    field.stage(lambda game: saddle(game, general, monster))
    return monster, general


def wounds(field, unit):
    return [model.wounds for model in field.unit(unit).models]


def test_they_are_one_piece_that_flies_and_the_rider_cannot_get_off():
    field = Fight()
    monster, general = griffon(field)
    field.begin("moves", side="north")
    assert field.offer(f"move {general}", monster) is field.offer("reform", monster) is None
    field.order("move", monster, ahead(field, monster, 10))
    assert field.told("regiments.advance") == ['Imperial Griffon moves 10"']
    assert [figure.role for figure in scene_of(field.game).piece(monster).figures] == ["general"]
    assert card_of(field.game, field.unit(monster)).notes[0].text == "Ridden by General."


def test_he_mounts_before_deployment_and_his_share_pays_for_the_monster():
    field = Fight()
    monster, _ = field.add_rider("north", "Chaos Lord", "Manticore")
    field.begin("deployment")
    assert field.unit(monster).is_ridden
    file = ArmyFile(format=1, name="Test", unit=[{"troop": "Chaos Lord", "mount": "Manticore"}])
    faults = broken_limits(build_army(file, listings(), armoury()), [Percentages(1000)])
    assert faults[0] == "Lord choices cost 360 points; the most is 250."


def test_shots_strike_the_monster_on_1_to_4_and_the_rider_on_5_or_6():
    field = Fight()
    monster, _ = griffon(field)
    bows = field.reds(3, kit=["bow"], at=(30, 10))
    field.open_fire()
    field.order("shoot", bows, monster, dice=[6, 6, 6, 1, 4, 5, 6, 6, 5, 4])
    assert wounds(field, monster) == [2, 3]
    assert field.working("regiments.shoot-to-hit")[0].endswith("wound 6+, wound 5+, save 5+")


@pytest.mark.parametrize(("gun", "flight"), [("Mortar", [6, 1, 1]), ("Great Cannon", [2, 3])])
def test_a_template_or_a_ball_hits_both(gun, flight):
    field = Fight()
    monster, _ = griffon(field)
    machine = field.add("south", gun, at=(30, 4))
    field.open_fire()
    field.order("fire", machine, monster, dice=[*flight, 6, 1, 6, 1])
    assert wounds(field, monster) == [2, 4]


def test_both_fight_and_the_enemy_chooses_which_to_strike():
    field = Fight()
    monster, general = griffon(field)
    field.attack(
        field.reds(1, initiative=1, rules=["Unbreakable"], type=TroopType.CAVALRY), monster
    )
    field.fight()
    assert field.offer("troops").label == "Strike the monster"
    field.order(general, dice=[*[1] * 7, 6, 6, 1, *PASS, 1])
    assert field.told("regiments.melee-to-hit") == [
        "General strikes Reds: no harm",
        "Imperial Griffon strikes Reds: no harm",
        "Reds strikes General: 1 wound",
    ]


def test_the_rider_fights_on_when_the_monster_is_slain():
    field = Fight()
    monster, general = griffon(field)
    cannon = field.add("south", "Great Cannon", at=(30, 4))
    field.open_fire()
    field.order("fire", cannon, monster, dice=[2, 3, 1, 6, 6])
    assert field.unit(general).is_on_table and not field.unit(monster).is_on_table
    assert "General fights on without Imperial Griffon" in field.texts()


def unhorsed(*reaction):
    field = Fight()
    monster, _ = griffon(field)
    cannon = field.add("south", "Great Cannon", at=(30, 4))
    field.reds(1, at=(33, 12), name="Bait", rules=["Unbreakable"])
    field.open_fire()
    field.order(
        "aim", cannon, field.unit(monster).pose.point(0, 2), dice=[1, 3, 6, 6, 1, *reaction]
    )
    field.order("done")
    return field, monster


def test_a_riderless_monster_that_passes_its_test_fights_on():
    field, _ = unhorsed(*PASS)
    assert field.told(RULE) == ["Imperial Griffon has lost its rider, and fights on"]


def test_on_1_or_2_it_has_stupidity():
    field, _ = unhorsed(*FAIL, 2)
    field.go_on(PASS)
    assert field.told("regiments.hatred-stupidity") == ["Imperial Griffon remembers the battle"]


@pytest.mark.parametrize("roll", [3, 4])
def test_on_3_or_4_it_stays_and_is_unbreakable(roll):
    field, monster = unhorsed(*FAIL, roll)
    field.go_on()
    while field.match.state.side == "north":
        assert all(o.refusal for o in field.decision.offers if o.unit == monster)
        field.go_on()
    assert nerve_of(field.game, field.unit(monster), "break").passes


def test_on_5_or_6_it_has_frenzy_and_hatred():
    field, monster = unhorsed(*FAIL, 5)
    field.go_on()
    field.match.force_dice([6, 6, 6, *[1] * 11])
    field.match.answer(Answer("charge", monster, "south/bait"))
    while not field.working():
        field.match.answer(field.decision.default)
    (blows,) = (e for e in field.entries("regiments.melee-to-hit") if e.text.startswith("Imperial"))
    assert blows.detail.startswith("5 attacks") and blows.rolls[1].label == "reroll"


def against_a_rider(*dice, charged=False, modules=(), **changes):
    """One Red singles out the General on his griffon."""
    field = Fight(modules=modules)
    monster, general = griffon(field, **changes)
    red = field.reds(1, rules=["Unbreakable"], type=TroopType.CAVALRY, wounds=9, initiative=1)
    field.attack(red, monster)
    if charged:
        field.marked(monster, Charged())
    field.fight()
    field.match.force_dice(dice)
    field.match.answer(Answer(general))
    return field.working() or field.working("seventh.blows")


def carrying(weapon):
    return {"melee": next(each for each in armoury().melee if each.name == weapon)}


@pytest.mark.rule("regiments.parry", "seventh.shield")
@pytest.mark.parametrize("edition", [(), SEVENTH_EDITION])
def test_a_rider_does_not_parry(edition):
    shield = tuple(piece for piece in armoury().armour if piece.name == "shield")
    *_, at_him = against_a_rider(*[1] * 7, 6, 6, 1, armour=shield, modules=edition)
    assert at_him == "1 attack, hit 4+, wound 5+, save 5+"


@pytest.mark.rule("regiments.melee-weapons")
def test_a_rider_couches_a_spear_and_has_no_hand_for_a_second_weapon():
    assert "wound 2+" in against_a_rider(6, *[1] * 8, charged=True, **carrying("spear"))[0]
    assert against_a_rider(*[1] * 9, **carrying("extra hand weapon"))[0].startswith("3 attacks")


def test_a_monster_on_guard_lets_a_broken_enemy_go():
    field = Fight()
    guard = field.marked(field.blues(1), OnGuard())
    field.attack(field.reds(2, attacks=0), guard)
    field.fight(6, 6, *FAIL, 1, 1)
    assert field.told("regiments.break-test") == ["Reds break"]
    assert field.is_paused and not field.entries("regiments.pursuit")


@pytest.mark.rule("regiments.challenge")
def test_the_monster_fights_in_its_riders_challenge_and_the_troops_reach_neither():
    field = Fight()
    monster, _ = griffon(field)
    reds = field.reds(rules=["Unbreakable"], type=TroopType.CAVALRY, command=["champion"])
    field.attack(reds, monster)
    field.fight()
    field.order("south/reds#1", dice=[1] * 9)
    assert sorted(field.told("regiments.melee-to-hit")) == [
        "General strikes Reds' champion: no harm",
        "Imperial Griffon strikes Reds' champion: no harm",
        "Reds' champion strikes General: no harm",
    ]
