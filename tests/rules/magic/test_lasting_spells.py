import pytest

from engine.core.marks import Area, Caption, Ring
from engine.core.props import Ambience
from engine.rules.common.magic.status import Cast, Enchanted
from engine.table.geometry import Point
from tests.rules.regiments.parade import ahead

pytestmark = pytest.mark.rule("regiments.spell-types")

NORTH = 90
"""A vortex's direction is drawn as a number of degrees."""


def marks(coven, kind):
    return [mark for mark in coven.game.adjusted(Ambience()).marks if isinstance(mark, kind)]


def test_a_hex_lasts_through_the_enemys_turn_until_its_casters_next_magic(coven):
    coven.mage("choking-smoke")
    foes = coven.dummies()
    coven.gather()
    coven.cast("choking-smoke", foes)
    assert [mark.text for mark in marks(coven, Caption)] == ["Choking Smoke"]
    assert len(marks(coven, Area)) == 1
    coven.go_on()
    assert (coven.game.state.side, coven.spells_on(foes)) == ("north", ["choking-smoke"])
    coven.next_magic("south")
    assert coven.spells_on(foes) == marks(coven, Area) == []


def fettered(coven):
    mage, foes = coven.mage("unseen-fetters"), coven.dummies()
    other = coven.dummies(name="Others", at=(40, 20))
    coven.gather()
    coven.cast("unseen-fetters", foes)
    coven.next_magic("north")
    return mage, foes, other


def test_power_dice_dispel_a_lasting_spell_at_its_basic_value(coven):
    mage, foes, _ = fettered(coven)
    coven.order(f"unravel {mage} unseen-fetters")
    coven.order("dispel", value=2, dice=[4, 4])
    assert (coven.spells_on(foes), coven.pools) == (["unseen-fetters"], (10, 6))
    coven.order(f"unravel {mage} unseen-fetters")
    coven.order("dispel", value=2, dice=[4, 5])
    assert coven.spells_on(foes) == []


def test_spare_dispel_dice_may_go_on_a_lasting_spell(coven):
    mage, foes, _ = fettered(coven)
    coven.order("done")
    coven.next_magic("south")
    assert coven.bar("unseen-fetters", foes) == "Blues are under Unseen Fetters already."
    coven.order("done")
    assert coven.decision.side == "north"
    coven.order(f"unravel {mage} unseen-fetters")
    coven.order("dispel", value=2, dice=[4, 5])
    assert coven.spells_on(foes) == []


def test_casting_a_lasting_spell_again_moves_it(coven):
    _, foes, other = fettered(coven)
    coven.order("done")
    coven.next_magic("south")
    coven.cast("unseen-fetters", other)
    assert (coven.spells_on(foes), coven.spells_on(other)) == ([], ["unseen-fetters"])


def test_a_lasting_spell_dies_with_its_wizard(coven):
    mage, foes = coven.mage("unseen-fetters", wounds=1), coven.blues(1, attacks=1)
    coven.attack(mage, foes)
    coven.gather("combat")
    coven.cast("unseen-fetters", foes, [6, 6])
    assert coven.spells_on(foes) == []
    assert "Unseen Fetters on Blues ends" in coven.texts()


def pyre(coven, *later_phases):
    coven.mage("walking-pyre")
    coven.gather(*later_phases)
    coven.cast("walking-pyre", Point(30, 20))


def test_a_vortex_burns_those_beneath_it_and_shows_on_the_table(coven):
    coven.mage("walking-pyre")
    foes = coven.dummies(7, files=7)
    coven.gather()
    spot = Point(30, 20.5)
    assert "covers 5 models" in coven.offer(*coven.spell("walking-pyre")).ask.preview(spot).text
    coven.cast("walking-pyre", spot, [3, 3, 2, 2, 2])
    assert coven.left(foes) == 5
    assert [(ring.centre, ring.radius) for ring in marks(coven, Ring)] == [(spot, 1.5)]


def test_the_enemy_sees_where_a_vortex_would_appear_before_he_dispels(coven):
    coven.mage("walking-pyre"), coven.dummies()
    coven.gather()
    coven.roll_for("walking-pyre", Point(30, 20), [5, 5])
    assert [ring.centre for ring in coven.decision.marks] == [(30, 20)]


def test_a_vortex_goes_ahead_in_range_and_clear_of_friends(coven):
    coven.mage("walking-pyre"), coven.reds(at=(36, 20))
    coven.gather()
    assert coven.bar("walking-pyre", Point(36, 21)) == "That would endanger Reds."
    assert coven.bar("walking-pyre", Point(30, 3)) == "That is outside its front arc."
    assert coven.bar("walking-pyre", Point(30, 29)).startswith("Out of range")


def test_a_vortex_roams_in_later_phases_over_friend_and_foe(coven):
    friend, foe = coven.reds(1, at=(30, 24)), coven.dummies(1, at=(30, 26))
    pyre(coven)
    assert coven.vortex_spots == [(30, 20)]
    coven.next_magic("north")
    coven.order("done", dice=[5, NORTH, 3, 3])
    assert coven.vortex_spots == [pytest.approx((30, 30))]
    assert coven.left(friend) == coven.left(foe) == 0


@pytest.mark.parametrize(("spot", "dice"), [((30, 20), [6]), ((30, 45), [2, NORTH])])
def test_a_vortex_ends_on_a_misfire_or_off_the_table(coven, spot, dice):
    coven.mage("walking-pyre", at=(30, spot[1] - 10)), coven.dummies(at=(60, 40))
    coven.gather()
    coven.cast("walking-pyre", Point(*spot))
    coven.next_magic("north")
    coven.order("done", dice=dice)
    assert coven.vortex_spots == []


def test_models_that_stop_under_a_vortex_are_hit_once_in_a_phase(coven):
    walkers = coven.reds(2, at=(30, 17), rules=["Unbreakable"])
    pyre(coven, "moves")
    coven.order("move", walkers, ahead(coven, walkers, 2), dice=[3, 1])
    coven.order("move", walkers, ahead(coven, walkers, 1))
    assert coven.left(walkers) == 1


def under_a_rivals_hex(coven):
    """The south's Mage begins his Magic phase in the north's fetters, with a friend at hand."""
    mage, rival = coven.mage("fireball"), coven.rival("unseen-fetters", at=(30, 20))
    coven.mage("fireball", name="Pupil", at=(35, 10), level=1)
    coven.marked(mage, Enchanted((Cast(rival, "unseen-fetters", target=mage),)))
    coven.gather()
    return rival


@pytest.mark.rule("regiments.dispel")
def test_a_wizard_who_fails_to_dispel_may_still_cast(coven):
    rival = under_a_rivals_hex(coven)
    coven.order(f"unravel {rival} unseen-fetters")
    coven.order("dispel", value=2, dice=[2, 2])
    assert coven.bar("fireball", rival) is None
    coven.order(f"unravel {rival} unseen-fetters")
    assert coven.decision.hint.endswith("Pupil adds 1.")


@pytest.mark.rule("regiments.cast")
def test_a_wizard_who_fails_to_cast_may_still_dispel(coven):
    rival = under_a_rivals_hex(coven)
    coven.roll_for("fireball", rival, [1, 1])
    coven.order(f"unravel {rival} unseen-fetters")
    assert coven.decision.hint.endswith("Mage adds 2.")


@pytest.mark.rule("regiments.look-out-sir")
@pytest.mark.parametrize(("spell", "harm"), [("walking-pyre", 6), ("hungering-maw", 5)])
def test_troops_nearby_take_a_templates_hit_for_a_lone_character(coven, spell, harm):
    coven.mage(spell)
    hero = coven.dummies(1, "Hero", troop="Exalted Hero", at=(30, 20))
    guards = coven.dummies(at=(35, 20))
    coven.gather()
    coven.cast(spell, Point(30, 20.5), [4, harm])
    assert (coven.unit(hero).models[0].wounds_lost, coven.left(guards)) == (0, 4)


def test_a_stronger_casting_is_dispelled_later_at_the_basic_value(coven):
    mage = coven.mage("walking-pyre")
    coven.dummies(at=(60, 40))
    coven.gather()
    coven.roll_for("walking-pyre", Point(30, 20), [5, 5, 5, 5], boost=1)
    coven.order("allow")
    assert coven.offer(f"unravel {mage} walking-pyre").label == "Dispel Walking Pyre (12+)"
