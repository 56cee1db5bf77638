"""What the rule sets and scenarios make of an edit."""

import pytest

from engine.bots.players import bot_answer
from engine.core.cards import card_of
from engine.core.umpire.scenery import MoveTerrain, MoveThing, things_of
from engine.core.umpire.states import SetState
from engine.core.umpire.unit_edits import AddModel, ChangeWounds, MoveUnit, RemoveModel, TakeOff
from engine.rules.regiments.engagement import foes
from engine.rules.squads.status import GoneToGround
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point, Pose
from engine.table.terrain import Feature
from scenarios.bridging_the_gap.timber import Bearing, Loads, Piece, loads
from scenarios.eidolan.books import soldiers
from scenarios.jengen.river import OnRaft, Overboard, is_afloat
from tests.field import Field
from tests.patrol import Patrol

HOUSE = Feature(kind="building", at=(50, 20), size=(6, 4))


@pytest.fixture
def field():
    field = Field(features=[HOUSE])
    field.ours = field.add("south", "Spearmen", models=10, at=(20, 10))
    field.theirs = field.add("north", "Spearmen", models=10, at=(20, 12))
    field.hero = field.add("south", "Thane", name="Captain", at=(5, 5))
    field.begin()
    return field


def put(match, unit, x, y):
    match.overrule(MoveUnit(unit=unit, centre=Point(x, y), facing=90))
    return match.game.any_unit(unit)


def in_turn_one(scenario):
    match = start_sitting(find_scenario(scenario), 1).match
    while match.state.turn < 1:
        match.answer(bot_answer("tactician", match))
    return match


def test_a_regiment_is_put_into_combat_and_taken_out_of_it(field):
    field.match.overrule(SetState(unit=field.ours, status="regiments.Engaged"))
    ours, theirs = field.unit(field.ours), field.unit(field.theirs)
    assert ours.outline.touches(theirs.outline)
    assert foes(field.game, theirs) == [ours]
    put(field.match, field.ours, 30, 30)
    assert field.unit(field.ours).statuses == field.unit(field.theirs).statuses == ()


def test_a_building_is_held_by_troops_put_on_it_until_it_is_moved(field):
    assert put(field.match, field.ours, 50, 20).is_indoors
    field.match.overrule(MoveTerrain(feature=0, to=Point(60, 40), turn=90))
    assert not field.unit(field.ours).is_indoors
    (house,) = field.game.table.features
    assert house.shape.bounds == pytest.approx((58, 37, 62, 43))


def test_a_character_joins_outlives_his_unit_and_it_comes_back_whole(field):
    put(field.match, field.hero, *field.unit(field.ours).centre)
    assert len(field.unit(field.ours).models) == 11
    for _ in range(10):
        field.match.overrule(RemoveModel(unit=field.ours))
    assert field.unit(field.hero).is_on_table
    assert not field.unit(field.ours).is_on_table
    back = put(field.match, field.ours, 30, 30)
    assert set(back.models) == set(field.match.setup.muster(field.ours).models)


def test_a_unit_grows_past_its_strength_and_a_single_model_gets_a_twin(field):
    field.match.overrule(AddModel(unit=field.ours))
    assert len({model.id for model in field.unit(field.ours).models}) == 11
    field.match.overrule(AddModel(unit=field.hero))
    *_, twin = field.game.units("south")
    assert twin.name == "Captain (2)"
    assert 0 < twin.gap(field.unit(field.hero)) < 2
    for _ in range(twin.wounds):
        field.match.overrule(ChangeWounds(unit=twin.id, by=-1))
    assert not field.unit(twin.id).is_on_table


def test_a_twin_is_in_no_list_yet_has_a_card_and_can_be_mustered_again(field):
    field.match.overrule(AddModel(unit=field.hero))
    *_, twin = field.game.units("south")
    field.match.overrule(TakeOff(unit=twin.id, is_destroyed=True))
    game = field.game.snapshot()
    game.change(twin.id, models=(), fallen=())
    assert card_of(game, game.any_unit(twin.id)).unit.name == "Captain (2)"
    (model,) = game.muster(twin.id).models
    assert (model.home, model.wounds, model.is_character) == (twin.id, twin.wounds, True)
    assert game.setup.joins(twin.id) is None


def test_a_raft_is_left_on_landing_and_found_again_on_the_water():
    match = in_turn_one("jengen")
    craft = next(unit for unit in match.game.units() if unit.has(OnRaft)).id
    ashore = put(match, craft, 10, 15)
    assert not is_afloat(ashore) and ashore.platform is None
    assert put(match, craft, 36, 34).has(OnRaft)
    match.overrule(SetState(unit=craft, status=OnRaft.saved_as, values={"wounds": 0}))
    assert match.game.unit(craft).has(Overboard)


def test_a_load_is_moved_out_of_its_bearers_hands():
    patrol = Patrol("bridging_the_gap")
    team = [
        patrol.model("attacker", "Gors", at=(9 + 2 * n, 28), status=[Bearing(1)]) for n in (0, 1)
    ]
    patrol.stage(lambda game: game.remember(Loads((Piece(1, "log", Pose(10, 25, 270)),))))
    patrol.begin()
    assert [thing.name for thing in things_of(patrol.game)] == ["the timber"]
    patrol.match.overrule(MoveThing(thing=0, to=Point(20, 10), turn=90))
    (load,) = loads(patrol.game)
    assert (*load.shape.centre, load.pose.facing) == pytest.approx((20, 10, 0))
    assert not any(patrol.unit(unit).has(Bearing) for unit in team)


def test_a_squad_gains_a_named_soldier_comes_back_apart_and_goes_to_ground_for_a_time():
    match = in_turn_one("eidolan")
    squad = next(u for u in match.game.units() if u.name == "Second Squad")
    match.overrule(AddModel(unit=squad.id))
    recruit = match.game.unit(squad.id).models[-1]
    assert recruit.name and soldiers(match.game)[-1].model.id == recruit.id
    match.overrule(TakeOff(unit=squad.id, is_destroyed=True))
    back = put(match, squad.id, 8, 8)
    assert len(back.models) == squad.size + 1 and not back.fallen
    assert all(a.disc.gap(b.disc) > 0 for a in back.models for b in back.models if a is not b)
    match.overrule(SetState(unit=squad.id, status=GoneToGround.saved_as))
    assert 0 < match.game.unit(squad.id).status(GoneToGround).ends < 100
