from dataclasses import replace

import pytest

from engine.armies.troops import TroopType
from engine.core.cards import card_of
from engine.core.units import Placement, Whereabouts
from engine.reports.scene import scene_of
from engine.rules.regiments.buildings import indoors
from engine.rules.regiments.characters import put_down
from engine.rules.regiments.deployment import Deploy
from engine.table.formations import Arc
from engine.table.geometry import Point
from engine.table.shapes import Shape
from engine.table.terrain import Feature
from tests.fights import FAIL, Fight
from tests.rules.magic.coven import Coven
from tests.rules.regiments.parade import ahead, spot

STEADY = ["Unbreakable"]


def village(floors=2, scene=Fight):
    """The inn's walls run from 27 to 33, and from 20 to 24."""
    inn = Feature(kind="building", name="Inn", at=(30, 22), size=(6, 4), floors=floors)
    return scene(features=[inn])


def lodge(field, unit):
    field.stage(lambda game: put_down(game, indoors(game.any_unit(unit), game.table.features[0])))
    return unit


def centred(field, unit, x, y):
    return field.unit(unit).centred(Point(x, y))


@pytest.mark.rule("regiments.garrison")
def test_a_unit_enters_within_its_movement_and_is_seen_and_clicked_on_the_roof():
    field = village()
    reds = field.reds(40, at=(30, 16.5))
    field.reds(name="Others", at=(50, 10))
    field.begin("moves")
    field.order("enter 0", reds)
    assert field.unit(reds).outline.bounds == pytest.approx((27, 20, 33, 24))
    assert field.told("regiments.garrison") == ["Reds enter the inn"]
    assert "Garrison" in card_of(field.game, field.unit(reds)).states
    scene = scene_of(field.game)
    assert scene.unit_at(Point(30, 22)) == reds and scene.piece(reds).block.models == 40
    assert field.game.table.features[0].shape.contains(scene.piece(reds).outline)
    assert field.offer("leave", reds).refusal == "It entered the building this turn."


def test_a_drop_on_a_building_that_can_be_entered_names_the_order_and_moves_nothing():
    field = village()
    reds, far = field.reds(at=(30, 17)), field.reds(name="Far", at=(30, 32), facing=270)
    field.begin("moves")
    ask, wish = field.offer("move", reds).ask, centred(field, reds, 30, 22)
    assert ask.check(ask.propose(wish)) == "To go inside, give the order 'Enter the inn'."
    assert ask.nearest(wish) is None
    assert field.offer("move", far).ask.nearest(centred(field, far, 30, 22)) is not None


@pytest.mark.rule("regiments.garrison")
def test_nobody_marches_in_and_cavalry_stay_out():
    field = village()
    reds, riders = field.reds(at=(30, 13)), field.add("south", "Pistoliers", at=(35, 19))
    field.begin("moves")
    assert field.offer("enter 0", reds) is field.offer("enter 0", riders) is None
    field.order("move", reds, ahead(field, reds, 3.5))
    assert field.refusal("enter 0", reds) == 'That takes 3.5", and it has 0.5" left.'
    field.order("move", reds, ahead(field, reds, 2))
    assert field.refusal("enter 0", reds) == "It cannot march into a building."


@pytest.mark.rule("regiments.garrison")
def test_a_building_holds_one_unit_but_a_character_may_join_it_and_leave():
    field = village()
    reds, others = lodge(field, field.reds(10)), field.reds(name="Others", at=(36, 27))
    hero = field.add("south", "Exalted Hero", at=(30, 18))
    field.begin("moves")
    assert field.offer("enter 0", others) is None
    field.order("move", hero, centred(field, hero, 30, 20.5))
    assert field.unit(hero).whereabouts is Whereabouts.JOINED
    field.go_on()
    while (field.match.state.side, field.match.state.phase, field.is_paused) != (
        "south",
        "moves",
        False,
    ):
        field.go_on()
    field.order(f"move {hero}", reds, spot(30, 26.2))
    assert field.unit(hero).is_on_table and not field.unit(hero).is_indoors
    assert field.unit(reds).is_indoors


@pytest.mark.rule("regiments.garrison")
def test_a_drag_brings_a_garrison_out_beside_the_walls():
    field = village()
    reds = lodge(field, field.reds(10))
    field.reds(name="Others", at=(50, 10))
    field.begin("moves")
    assert field.offer("move", reds).refusal == "It is holding a building."
    ask = field.offer("leave", reds).ask
    far_off = centred(field, reds, 30, 35)
    assert 'within 2"' in field.refusal("leave", reds, far_off)
    assert 'more than 8"' in field.refusal("leave", reds, ask.propose(Placement(far_off.pose, 1)))
    field.order("leave", reds, ask.propose(far_off))
    assert field.unit(reds).outline.bounds[1] == pytest.approx(25, abs=0.1)
    assert field.offer("move", reds).refusal == "It left a building this turn."


@pytest.mark.rule("regiments.garrison")
def test_the_houses_of_jengen_can_be_held_from_the_start():
    field = Fight("jengen")
    bows = field.add("empire", "Crossbowmen", models=12)
    knights, captain = (
        field.add("empire", "Knightly Orders"),
        field.add("empire", "Captain of the Empire"),
    )
    field.add("chaos", "Chaos Marauders")
    field.begin("deployment")
    assert "Only infantry" in field.refusal("place", knights, centred(field, knights, 26, 2.3))
    assert "the limit is half" in field.refusal("place", bows, centred(field, bows, 68.6, 15.6))
    field.order("place", bows, centred(field, bows, 26, 2.3))
    field.order("place", captain, centred(field, captain, 26, 2.3))
    assert field.told("regiments.garrison") == ["Crossbowmen hold the inn"]
    assert field.unit(bows).is_indoors and len(field.unit(bows).models) == 13
    field.order("place", bows, centred(field, bows, 36, 9))
    assert not field.unit(bows).is_indoors


@pytest.mark.rule("regiments.garrison", "regiments.building-fire")
@pytest.mark.parametrize(("floors", "shots"), [(1, 5), (3, 15)])
@pytest.mark.parametrize("target_at", [(30, 32), (30, 12), (42, 22)])
def test_five_a_floor_shoot_in_any_direction(floors, shots, target_at):
    field = village(floors)
    bows, blues = lodge(field, field.reds(20, kit=["crossbow"])), field.dummies(at=target_at)
    field.open_fire()
    field.order("shoot", bows, blues, dice=[1] * shots)
    assert field.working("regiments.shoot-to-hit") == [f"{shots} shots, hit 4+"]


@pytest.mark.rule("regiments.garrison")
def test_a_garrison_has_hard_cover():
    field = village()
    bows, blues = field.reds(1, kit=["crossbow"], at=(30, 10)), lodge(field, field.dummies())
    field.open_fire()
    field.order("shoot", bows, blues, dice=[5])
    assert field.working("regiments.shoot-to-hit") == ["1 shot, hit 6+ (hard cover)"]


@pytest.mark.rule("regiments.building-fire")
@pytest.mark.parametrize(("gun", "flight"), [("Mortar", [6, 1, 1]), ("Great Cannon", [1, 5])])
def test_a_template_or_a_ball_does_d6_hits(gun, flight):
    field = village()
    machine, blues = field.add("south", gun, at=(30, 4)), lodge(field, field.dummies(30))
    field.open_fire()
    field.order("fire", machine, blues, dice=[*flight, 4, 6, 6, 6, 1])
    assert field.told("regiments.building-fire") == ["Blues take 4 hits indoors: 3 slain"]


@pytest.mark.rule("regiments.building-fire")
def test_a_spells_template_does_d6_hits_too():
    coven = village(scene=Coven)
    coven.mage("walking-pyre")
    blues = lodge(coven, coven.dummies(30))
    coven.gather()
    coven.cast("walking-pyre", Point(30, 22), [2, 6, 6])
    assert coven.left(blues) == 28


@pytest.mark.rule("regiments.garrison")
@pytest.mark.parametrize("y", [10, 34])
def test_a_wizard_indoors_casts_in_any_direction(y):
    coven = village(scene=Coven)
    lodge(coven, coven.mage("fireball", "walking-pyre"))
    blues = coven.dummies(at=(30, y))
    coven.gather()
    assert coven.bar("fireball", blues) is coven.bar("walking-pyre", Point(30, y)) is None


@pytest.mark.rule("regiments.garrison")
def test_a_garrison_that_panics_runs_from_its_building():
    field = village()
    bows, blues = field.reds(1, kit=["crossbow"], at=(30, 10)), lodge(field, field.blues(4))
    field.open_fire()
    field.order("shoot", bows, blues, dice=[6, 6, *FAIL, 1, 1])
    assert not field.unit(blues).is_indoors and field.unit(blues).outline.bounds[1] > 24.9


@pytest.mark.rule("regiments.building-assault")
def test_one_unit_charges_up_to_the_wall_and_may_be_shot_at_from_any_side():
    field = village()
    blues = lodge(field, field.blues(1, kit=["crossbow"]))
    reds, others = field.reds(at=(18, 22), facing=0), field.reds(name="Others", at=(30, 14))
    field.reds(name="Third", at=(50, 10)), field.blues(name="Bait", at=(50, 20))
    field.begin("charges")
    field.order("charge", reds, blues)
    assert field.refusal("flee") == "It is holding a building."
    field.order("shoot", dice=[1])
    assert field.refusal("charge", others, blues) is not None
    field.order("done", dice=[3, 3])
    assert field.unit(reds).pose.x == pytest.approx(27)


def assault(*dice, attackers=None, **defenders):
    field = village()
    blues = lodge(field, field.blues(20, **{"attacks": 0} | defenders))
    reds = field.reds(**{"models": 30, "command": ["standard"]} | (attackers or {}))
    field.attack(reds, blues, Arc.LEFT, charged=True)
    field.fight(*dice)
    return field, reds, blues


@pytest.mark.rule("regiments.building-assault")
def test_ten_fight_a_side_only_wounds_score_and_the_attackers_step_back():
    attackers = {"kit": ["lance"], "rules": ["Impact Hits (1)"]}
    field, reds, blues = assault(
        6, 6, *[1] * 8, 4, 4, *[1] * 10, 3, 4, attacks=1, attackers=attackers
    )
    assert field.working() == ["10 attacks, hit 4+, wound 4+", "10 attacks, hit 4+"]
    assert field.working("regiments.combat-result") == ["South: wounds 2; North: nothing"]
    assert field.working("regiments.break-test") == ["steadfast, Leadership, 7 or less"]
    assert field.unit(reds).gap(field.unit(blues)) == pytest.approx(1)
    assert not field.unit(reds).statuses


@pytest.mark.rule("regiments.building-assault")
def test_a_monstrous_model_takes_three_places():
    ogres = {"models": 6, "command": [], "troop": "Minotaurs", "attacks": 1}
    field, *_ = assault(*[1] * 6, attackers=ogres, rules=STEADY)
    assert field.working() == ["3 attacks, hit 4+"]


@pytest.mark.rule("regiments.building-assault")
@pytest.mark.parametrize("moves_in", [True, False])
def test_attackers_who_break_the_garrison_may_move_in_but_not_pursue(moves_in):
    field, reds, blues = assault(6, *[1] * 9, 6, *FAIL, 3, 3)
    field.order("yes" if moves_in else "no")
    assert field.unit(reds).is_indoors == moves_in and not field.entries("regiments.pursuit")
    assert field.left(blues) == 19 and not field.unit(blues).is_indoors


@pytest.mark.rule("regiments.building-assault")
def test_a_garrison_does_not_pursue_those_whom_it_beats_off():
    attackers = {"attacks": 0, "command": []}
    field, reds, blues = assault(6, *[1] * 9, 6, *FAIL, 2, 2, attacks=1, attackers=attackers)
    assert field.is_paused and field.unit(blues).is_indoors and field.left(reds) == 29


def test_skirmishers_do_not_spread_out_indoors():
    field = village()
    lodge(field, field.reds(rules=["Skirmishers"]))
    field.begin("start")
    assert not field.entries("regiments.skirmishers")


def hexed(coven, spell, unit):
    """On to the north's moves, with a spell on one of its units."""
    coven.mage(spell)
    coven.gather()
    coven.cast(spell, unit)
    while coven.game.state.phase != "moves":
        coven.go_on()


@pytest.mark.rule("regiments.garrison", "regiments.lores")
def test_going_in_is_a_move_over_a_bed_of_coals():
    coven = village(scene=Coven)
    blues = coven.dummies(at=(30, 26))
    hexed(coven, "bed-of-coals", blues)
    coven.order("enter 0", blues, dice=[4, 4, 3, 3, 3])
    assert coven.left(blues) == 3


@pytest.mark.rule("regiments.garrison", "regiments.lores")
def test_so_is_coming_out():
    coven = village(scene=Coven)
    blues = lodge(coven, coven.dummies())
    hexed(coven, "bed-of-coals", blues)
    outside = coven.offer("leave", blues).ask.propose(centred(coven, blues, 30, 35))
    coven.order("leave", blues, outside, dice=[4, 4, 3, 3, 3])
    assert coven.left(blues) == 3


@pytest.mark.rule("regiments.garrison", "regiments.lores")
def test_a_fettered_garrison_cannot_come_out_as_far():
    coven = village(scene=Coven)
    blues = lodge(coven, coven.dummies())
    hexed(coven, "unseen-fetters", blues)
    in_file = Placement(centred(coven, blues, 30, 35).pose, 1)
    outside = coven.offer("leave", blues).ask.propose(in_file)
    assert 'more than 4"' in coven.refusal("leave", blues, outside)


@pytest.mark.rule("regiments.garrison")
def test_a_horseman_goes_indoors_neither_with_beasts_nor_after_them():
    field = village()
    hounds = field.reds(troop="Chaos Warhounds", at=(30, 17))
    field.hero(hounds, type=TroopType.CAVALRY)
    field.begin("moves")
    assert field.refusal("enter 0", hounds).startswith("Only infantry and beasts")

    field = village()
    lodge(field, field.reds(troop="Chaos Warhounds"))
    rider = field.reds(1, "Rider", troop="Exalted Hero", type=TroopType.CAVALRY, at=(30, 18))
    field.begin("moves")
    refusal = field.refusal("move", rider, centred(field, rider, 30, 20.5))
    assert refusal.startswith("Only infantry and beasts")


@pytest.mark.rule("regiments.garrison")
def test_a_wall_behind_costs_double_and_the_way_to_it_must_be_clear():
    field = village()
    turned = field.reds(name="Turned", at=(30, 27.5))
    screened = field.reds(name="Screened", at=(30, 16.2))
    field.reds(1, "Screen", at=(30, 18.5))
    field.begin("moves")
    assert field.refusal("enter 0", turned) == 'That takes 5", and it has 4" left.'
    assert field.refusal("enter 0", screened) == "Something is in the way."


@pytest.mark.rule("regiments.garrison")
def test_nobody_enters_with_an_enemy_at_the_wall():
    field = village()
    reds = field.reds(at=(30, 17))
    field.blues(at=(30, 24.5))
    field.begin("moves")
    assert field.refusal("enter 0", reds) == "Blues are too close to the inn."


@pytest.mark.rule("regiments.garrison")
def test_a_garrison_does_not_charge():
    field = village()
    reds, blues = lodge(field, field.reds()), field.blues(at=(30, 28))
    field.reds(name="Others", at=(36, 22))
    field.begin("charges")
    assert field.refusal("charge", reds, blues) == "It is holding a building."


@pytest.mark.rule("regiments.building-assault")
def test_a_monster_takes_five_places():
    monsters = {"models": 3, "command": [], "type": TroopType.MONSTER}
    field, *_ = assault(1, 1, attackers=monsters, rules=STEADY, type=TroopType.MONSTROUS_INFANTRY)
    assert field.working() == ["2 attacks, hit 4+"]


@pytest.mark.rule("regiments.building-assault")
def test_a_garrison_parries_at_every_wall():
    field, *_ = assault(6, *[1] * 9, 6, 1, 6, kit=["shield"])
    assert field.working() == ["10 attacks, hit 4+, wound 4+, save 6+, ward 6+"]


def test_a_building_across_the_line_of_the_zone_is_named_as_the_reason():
    field = village()
    reds = field.reds(at=(10, 5))
    field.begin("moves")
    deploy = Deploy(field.game, field.unit(reds))
    south_of_the_roof = Shape.around([Point(x, y) for x in (0, 60) for y in (0, 23)])
    deploy.ground = replace(deploy.ground, area=south_of_the_roof)
    assert "building that is wholly inside" in deploy.check(centred(field, reds, 30, 21))
