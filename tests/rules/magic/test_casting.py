import pytest

from engine.core.cards import card_of
from engine.core.props import Ambience
from engine.rules.common.magic.wizards import find_wizard
from engine.rules.regiments.special.unruly import OutOfHand
from engine.rules.regiments.status import Fleeing
from engine.table.geometry import Point
from engine.table.terrain import Feature
from tests.rules.magic.coven import SURE, Coven

MISS = [1, 1]
"""One hit of a Fireball, which fails to wound."""


def learn(dice, **pick):
    """Deploy a wizard alone, and roll for his spells."""
    coven = Coven()
    mage = coven.add("south", "Battle Wizard", at=(30, 10), **pick)
    coven.dummies()
    coven.begin("deployment", turn=0, dice=dice)
    return coven, lambda: [spell.id for spell in find_wizard(coven.game, mage).spells]


@pytest.mark.rule("regiments.spell-choice")
def test_a_wizard_rolls_a_spell_for_each_level():
    coven, known = learn([1, 6], level=2)
    coven.go_on()
    assert known() == ["kindled-blades", "walking-pyre"]


@pytest.mark.rule("regiments.spell-choice")
def test_a_double_is_a_free_choice_and_one_spell_may_become_the_signature():
    coven, known = learn([3, 3], level=2)
    assert coven.offer("learn running-flame") is coven.offer("learn fireball") is None
    coven.order("learn bed-of-coals")
    coven.order("swap running-flame")
    assert known() == ["fireball", "bed-of-coals"]
    assert coven.texts()[-1] == "Battle Wizard knows Fireball and Bed of Coals"


def test_the_grimoire_holds_one_more_spell():
    coven, known = learn([1, 2], items=["Dog-eared Grimoire"])
    coven.go_on()
    assert known() == ["kindled-blades", "mantle-of-embers"]


@pytest.mark.rule("regiments.winds")
@pytest.mark.parametrize(
    ("dice", "pools"),
    [([2, 5, 5, 5], (7, 5)), ([2, 5, 6, 1], (8, 5)), ([3, 1, 1, 6], (4, 4)), ([6] * 4, (12, 7))],
)
def test_the_winds_fill_both_pools(coven, dice, pools):
    coven.mage("fireball"), coven.rival(), coven.dummies()
    coven.begin("magic", dice=dice)
    assert coven.pools == pools
    assert tuple(meter.left for meter in coven.game.adjusted(Ambience()).meters) == pools


def test_a_side_with_no_wizard_has_no_magic_phase(coven):
    coven.reds(at=(30, 10)), coven.rival()
    coven.begin("magic")
    assert coven.is_paused and coven.texts() == []


@pytest.mark.rule("regiments.cast")
@pytest.mark.parametrize(
    ("faces", "level", "works"),
    [([3], 2, True), ([1, 2], 1, False), ([2], 4, False), ([1, 1], 4, False), ([2, 2], 1, True)],
)
def test_dice_and_level_must_reach_the_value(coven, faces, level, works):
    coven.mage("fireball", level=level)
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, faces)
    verb = "casts" if works else "fails to cast"
    assert coven.told("regiments.cast") == [f"Mage {verb} Fireball at Blues"]
    assert (coven.decision.rule == "regiments.dispel") is works


@pytest.mark.rule("regiments.cast")
def test_a_spell_is_tried_once_and_a_failure_stops_only_that_wizard(coven):
    coven.mage("fireball", "choking-smoke", "running-flame")
    other, foes = coven.mage("fireball", name="Other", at=(36, 10)), coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, [4])
    coven.order("allow", dice=MISS)
    assert coven.bar("fireball", foes, boost=1) == "Mage has tried it in this phase."
    coven.roll_for("choking-smoke", foes, [1, 2])
    assert coven.bar("running-flame", foes) == "Mage can cast no more in this phase."
    assert coven.bar("fireball", foes, by=other) is None
    assert coven.pools == (9, 6)


@pytest.mark.rule("regiments.cast")
def test_up_to_six_dice_are_offered_with_their_exact_odds(coven):
    coven.mage("fireball")
    foes = coven.dummies()
    coven.gather()
    aimed = coven.offer(*coven.spell("fireball", 1)).ask.preview(foes).text
    assert aimed == "Fireball · 2D6 hits · 3 dice: 84% to cast, 7% to miscast"
    coven.order(*coven.spell("fireball", 1), foes)
    ask = coven.offer("spend").ask
    assert (ask.least, ask.most, coven.decision.default.value) == (2, 6, 3)
    assert ask.preview(2).text == "42% to cast, 3% to miscast"


def test_enter_casts_a_spell_and_ends_the_phase_when_none_is_worth_it(coven):
    coven.mage("fireball", "running-flame")
    coven.dummies()
    coven.gather(winds=[1, 2])
    assert coven.offer(coven.decision.default.offer).label == "Cast Fireball at Blues"
    coven.go_on()
    coven.order("spend", value=2, dice=[2, 2])
    coven.order("allow", dice=MISS)
    assert coven.is_paused


@pytest.mark.rule("regiments.dispel")
@pytest.mark.parametrize(
    ("casting", "faces", "works"),
    [([3, 3], [3, 3], True), ([3, 3], [2, 3], False), (SURE, [6, 6], True)],
)
def test_a_dispel_must_match_the_casting_total(coven, casting, faces, works):
    coven.mage("fireball"), coven.rival()
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, casting)
    coven.order("dispel", value=2, dice=faces + MISS * (not works))
    assert bool(coven.entries("regiments.fireball")) is not works


@pytest.mark.rule("regiments.dispel")
def test_a_wizard_who_fails_leaves_the_rest_to_the_army(coven):
    coven.mage("fireball", "choking-smoke"), coven.rival(level=4)
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, [3])
    assert coven.offer("dispel").ask.preview(1).text == "67% to dispel"
    coven.order("dispel", value=1, dice=[2, *MISS])
    coven.roll_for("choking-smoke", foes, [3, 3])
    assert coven.decision.hint.endswith("takes 8.") and coven.offer("dispel").ask.most == 5
    coven.order("dispel", value=2, dice=[4, 4])
    assert coven.told("regiments.dispel") == [
        "Rival fails to dispel Fireball on Blues",
        "North dispels Choking Smoke on Blues",
    ]


@pytest.mark.rule("regiments.dispel")
def test_the_army_may_try_and_so_spare_its_wizard(coven):
    coven.mage("fireball", "choking-smoke"), coven.rival()
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("fireball", foes, [3])
    coven.order("by army")
    coven.order("dispel", value=1, dice=[4, *MISS])
    coven.roll_for("choking-smoke", foes, [3, 3])
    assert coven.decision.hint.endswith("magic missiles. Dispelling takes 8, and Rival adds 2.")


def test_nobody_is_asked_for_a_hopeless_dispel(coven):
    coven.mage("fireball")
    foes = coven.dummies()
    coven.gather(winds=[1, 1])
    coven.roll_for("fireball", foes, [4, 4], then=MISS)
    assert coven.is_paused


@pytest.mark.rule("regiments.spell-target")
def test_missiles_need_sight_and_direct_damage_only_the_arc():
    coven = Coven(features=[Feature(kind="building", at=(30, 15), size=(8, 2))])
    coven.mage("fireball", "running-flame", "choking-smoke")
    hidden, behind = coven.dummies(), coven.dummies(name="Behind", at=(30, 4))
    far, _ = coven.dummies(name="Far", at=(30, 40)), coven.dummies(name="Seen", at=(43, 22))
    coven.gather()
    assert coven.bar("fireball", hidden) == "Mage cannot see Blues."
    assert coven.bar("running-flame", hidden) is None
    assert coven.bar("running-flame", behind) == "That is outside its front arc."
    assert coven.bar("running-flame", far) == 'Out of range: 30" away, and it reaches 18".'
    assert coven.bar("choking-smoke", behind) is None


@pytest.mark.rule("regiments.spell-target", "regiments.spell-types")
def test_only_augments_and_hexes_reach_into_combat_and_no_missile_leaves_one(coven):
    reds, blues, free = coven.reds(), coven.dummies(), coven.dummies(name="Free", at=(36, 30))
    coven.attack(reds, blues)
    coven.mage("fireball", "running-flame", "choking-smoke", "kindled-blades", host=reds)
    coven.gather()
    assert coven.bar("fireball", free) == "A magic missile cannot be cast from a combat."
    assert coven.bar("running-flame", free) is None
    assert coven.bar("running-flame", blues) == "Blues are in combat."
    assert coven.bar("choking-smoke", blues) is coven.bar("kindled-blades", reds) is None
    assert coven.bar("kindled-blades", blues) == "That is not a target."


def test_a_fleeing_wizard_neither_casts_nor_dispels(coven):
    coven.mage("fireball")
    runner = coven.marked(coven.mage("fireball", name="Runner", at=(40, 10)), Fleeing())
    coven.marked(coven.rival(items=["Scroll of Unsaying"]), Fleeing())
    foes = coven.dummies()
    coven.gather()
    assert coven.bar("fireball", foes, by=runner) == "It is fleeing."
    coven.roll_for("fireball", foes, [3])
    assert [offer.key for offer in coven.decision.offers] == ["dispel", "allow"]
    assert coven.decision.hint.endswith("takes 5.")


def test_a_card_shows_spells_known_items_and_spells_in_force(coven):
    reds = coven.reds(at=(30, 10))
    coven.mage("shield-of-dawn", "oaken-hide", host=reds, items=["Rowan Staff"])
    coven.gather()
    coven.cast("shield-of-dawn", reds)
    card = card_of(coven.game, coven.unit(reds))
    assert [note.text for note in card.notes] == [
        "Shield of Dawn, for a turn: It has a 5+ ward save.",
        "Mage, level 2 wizard: Shield of Dawn, Oaken Hide.",
        "Mage's Rowan Staff: +1 to the bearer's rolls to dispel.",
    ]
    assert card.states == ("Shield of Dawn",)


@pytest.mark.rule("regiments.winds")
def test_the_dispel_pool_holds_no_more_than_twelve(coven):
    coven.mage("fireball"), coven.dummies()
    for number in range(7):
        coven.rival(name=f"Rival {number}", at=(40 + 3 * number, 40))
    coven.begin("magic", dice=[6] * 10)
    assert coven.pools == (12, 12)


@pytest.mark.rule("regiments.cast")
def test_a_wizard_whose_unit_is_out_of_hand_casts_nothing(coven):
    coven.marked(coven.mage("fireball"), OutOfHand())
    coven.mage("fireball", name="Other", at=(35, 10))
    foes = coven.dummies()
    coven.gather()
    assert coven.bar("fireball", foes) == "It is out of hand this turn."


@pytest.mark.rule("regiments.spell-target")
def test_a_template_is_put_down_neither_on_friends_nor_on_a_combat(coven):
    coven.mage("wasting-breath", "hungering-maw")
    foe, busy = coven.dummies(1), coven.dummies(1, "Busy", at=(36, 18))
    coven.reds(1, at=(31.5, 20)), coven.dummies(1, "Clear", at=(24, 20))
    coven.attack(coven.reds(1, "Fighter"), busy)
    coven.gather()
    assert coven.bar("wasting-breath", foe) == "That would endanger Reds."
    assert coven.bar("hungering-maw", Point(36, 20)) == "That would endanger Busy, in combat."


@pytest.mark.rule("regiments.look-out-sir")
def test_troops_nearby_take_a_missiles_hits_for_a_lone_character(coven):
    coven.mage("fireball")
    hero, guards = coven.dummies(1, "Hero", troop="Exalted Hero"), coven.dummies(at=(35, 20))
    coven.gather()
    coven.cast("fireball", hero, [2, 4, 3, 1, 6])
    assert coven.left(guards) == 4


@pytest.mark.rule("regiments.look-out-sir")
def test_a_trooper_takes_a_templates_hit_for_a_character_in_his_unit(coven):
    coven.mage("wasting-breath")
    foes = coven.dummies(5, files=3)
    coven.hero(foes)
    coven.gather()
    coven.cast("wasting-breath", foes, [2, 6, 1, 1, 1, 1, 1])
    assert (len(coven.unit(foes).troopers), coven.unit(foes).models[0].wounds_lost) == (4, 0)


def test_a_spell_that_stops_shooting_is_suggested_only_against_those_who_shoot(coven):
    coven.mage("choking-smoke")
    coven.add("north", "Chaos Marauders", at=(30, 20))
    coven.add("north", "Handgunners", name="Guns", at=(40, 26))
    coven.gather()
    assert coven.offer("suggested").label == "Cast Choking Smoke on Guns"


def test_a_useless_spell_is_not_suggested_and_a_boost_says_what_it_buys(coven):
    coven.mage("choking-smoke")
    coven.add("north", "Chaos Marauders", at=(30, 20))
    coven.gather()
    assert coven.decision.default.offer == "done"
    labels = [coven.offer(*coven.spell("choking-smoke", boost)).label for boost in (0, 1)]
    assert labels == ["Choking Smoke 8+", 'Choking Smoke 11+ (48" range)']
