import pytest

from engine.rules.skirmish.status import Hidden, KnockedDown
from engine.table.geometry import Point
from tests.patrol import terrain
from tests.rules.magic.coven import Band

KNOCKED_DOWN = 1


def brawl(band, spell, red=None, blue=None):
    one = band.red((30, 15), **{"wounds": 3} | (red or {}))
    other = band.blue((30, 16), **{"wounds": 3, "attacks": 0, "initiative": 1} | (blue or {}))
    band.mage(spell)
    band.begin("magic", "combat")
    return one, other


def lost(band, unit):
    return band.unit(unit).models[0].wounds_lost


@pytest.mark.rule("skirmish.forces")
def test_a_wizard_is_level_one_and_pays_for_no_more(band):
    mage = band.mage("fireball", level=2)
    band.begin("magic")
    assert (band.unit(mage).troop.wizard.level, band.unit(mage).points) == (1, 65)


@pytest.mark.rule("skirmish.forces")
def test_a_banner_stays_at_home(band):
    model = band.model("south", "Swordsmen", (30, 10), command=["standard"], items=["Beacon Flag"])
    band.begin("magic")
    assert (band.unit(model).troop.items, band.unit(model).points) == ((), 7)


@pytest.mark.rule("skirmish.turn")
def test_dice_come_from_the_wizards_and_levels_add_nothing(band):
    band.mage("fireball"), band.mage("fireball", name="Other", at=(35, 10))
    rival = band.mage(side="north", name="Rival", at=(30, 20))
    band.begin("magic")
    assert band.pools == (2, 3)
    band.order(*band.spell("fireball"), rival)
    ask = band.offer("spend").ask
    assert (ask.most, ask.preview(2).text) == (2, "83% to cast, 3% to miscast")
    band.order("spend", value=2, dice=[2, 3])
    assert band.pools == (1, 3) and band.decision.hint.endswith("takes 5.")


def test_two_ones_miscast_and_two_sixes_do_not(band):
    band.mage("choking-smoke")
    other, foe = band.mage("fireball", name="Other", at=(35, 10)), band.blue((30, 20))
    band.begin("magic")
    band.roll_for("choking-smoke", foe, [6, 6])
    assert (band.spells_on(foe), band.entries("skirmish.miscast")) == (["choking-smoke"], [])
    band.roll_for("fireball", foe, [1, 1], then=[2, 2, 1, 1], by=other)
    assert band.is_gone(other) and not band.entries("skirmish.fireball")


def test_a_fireball_injures_in_any_direction_and_is_never_critical(band):
    band.mage("fireball")
    foe = band.blue((30, 3))
    band.begin("magic")
    band.cast("fireball", foe, [2, 6, 1, KNOCKED_DOWN])
    assert band.told("skirmish.fireball") == ["Fireball hits Blue twice, and causes 1 wound"]
    assert band.unit(foe).has(KnockedDown)


@pytest.mark.rule("skirmish.hide", "skirmish.knocked-down")
def test_the_fallen_cannot_cast_the_hidden_cannot_be_found_and_casting_reveals():
    band = Band(features=[terrain("building", (40, 15), (4, 2))])
    mage = band.mage("fireball", status=[Hidden()])
    fallen = band.mage("fireball", name="Fallen", at=(20, 10), status=[KnockedDown()])
    foe, lurker = band.blue((30, 20)), band.blue((25, 20), "Lurker", status=[Hidden()])
    screened = band.blue((48, 19), "Screened")
    band.begin("magic")
    assert band.bar("fireball", foe, by=fallen) == "It is knocked down."
    assert band.bar("fireball", lurker) == "Lurker is hidden."
    assert band.bar("fireball", screened) == "Mage cannot see Screened."
    band.roll_for("fireball", foe, [1, 2])
    assert not band.unit(mage).has(Hidden)


@pytest.mark.parametrize(
    ("spell", "on_red", "dice", "wounds"),
    [
        ("kindled-blades", True, [4, 3, 6], 0),
        ("kindled-blades", True, [4, 3, 4], 1),
        ("creeping-rust", False, [4, 4, 5], 1),
        ("borrowed-fury", True, [1, 1, 4, 4, 4, 4, 1, 1], 2),
    ],
)
def test_spells_that_help_a_blow_home(band, spell, on_red, dice, wounds):
    red, blue = brawl(band, spell, blue={"kit": ["full plate"]})
    band.cast(spell, red if on_red else blue, dice)
    assert lost(band, blue) == wounds


@pytest.mark.parametrize(("spell", "dice"), [("shield-of-dawn", [4, 4, 5]), ("oaken-hide", [4, 4])])
def test_spells_that_turn_a_blow(band, spell, dice):
    red, _ = brawl(band, spell, red={"attacks": 0}, blue={"attacks": 1})
    band.cast(spell, red, dice)
    assert lost(band, red) == 0


def test_leaden_sleep_strikes_last(band):
    _, blue = brawl(band, "leaden-sleep", blue={"attacks": 1, "initiative": 9})
    band.cast("leaden-sleep", blue, [1, 1])
    assert band.told("skirmish.melee-to-hit")[0].startswith("Red")


def test_stout_hearts_charge_without_a_fear_test(band):
    band.mage("stout-hearts")
    red, ghoul = band.red((35, 10)), band.blue((35, 15), rules=["Fear"])
    band.begin("magic", "charges")
    band.cast("stout-hearts", red)
    band.order("charge", red, ghoul)
    assert band.gap(red, ghoul) == pytest.approx(0, abs=0.02)


def test_hexes_slow_a_model_and_stop_its_bow(band):
    band.mage("unseen-fetters")
    smoker = band.mage("choking-smoke", name="Smoker", at=(33, 10))
    foe = band.blue((30, 16), kit=["bow"])
    band.blue((20, 20), "Picket", kit=["bow"])
    band.begin("magic")
    band.roll_for("unseen-fetters", foe, [6, 6])
    band.roll_for("choking-smoke", foe, [6, 6], by=smoker)
    band.order("done")
    band.play_until("north", "moves")
    assert band.move_refusal(foe, (30, 18)) is None
    assert band.move_refusal(foe, (30, 19)) is not None
    band.order("done")
    while band.game.state.phase == "magic":
        band.order("done")
    assert band.refusal("shoot", foe, smoker) == "It is lost in Choking Smoke."


def test_a_bed_of_coals_burns_a_model_that_moves(band):
    band.mage("bed-of-coals")
    foe = band.blue((30, 20), wounds=2)
    band.begin("magic")
    band.cast("bed-of-coals", foe)
    band.play_until("north", "moves")
    band.move(foe, (30, 22), dice=[4])
    assert lost(band, foe) == 1


def test_a_vortex_tests_each_model_beneath_it(band):
    band.mage("hungering-maw")
    quick, slow = band.blue((30, 20), wounds=2), band.blue((31.5, 20), "Slow", wounds=2)
    band.begin("magic")
    band.roll_for("hungering-maw", Point(30.7, 20), [6, 6], then=[4, 5])
    assert (lost(band, quick), lost(band, slow)) == (0, 1)


def test_magic_resistance_is_a_ward_against_spells(band):
    band.mage("fireball")
    foe = band.blue((30, 20), rules=["Magic Resistance (2)"])
    band.begin("magic")
    band.cast("fireball", foe, [1, 4, 5])
    assert band.told("skirmish.fireball") == ["Fireball hits Blue, but a ward stops it"]


@pytest.mark.parametrize(
    ("item", "dice", "wounds"),
    [
        ("Mailsplitter", [3, 2], 1),
        ("Giantbane", [3, 2, 1, 6], 3),
        ("Duellist's Friend", [2, 2, 1], 1),
    ],
)
def test_magic_weapons_work_for_a_lone_model(band, item, dice, wounds):
    band.model("south", "Exalted Hero", (30, 15), items=[item], attacks=1)
    foe = band.blue((30, 16), kit=["full plate"], wounds=4, attacks=0)
    band.begin("combat", dice=dice)
    assert lost(band, foe) == wounds


def test_the_mirror_shield_works_for_a_lone_model(band):
    band.model("south", "Exalted Hero", (30, 15), items=["Mirror Shield"], attacks=0)
    band.blue((30, 16))
    band.begin("combat", dice=[4])
    assert band.working("skirmish.melee-to-hit") == ["1 attack, hit 5+"]
