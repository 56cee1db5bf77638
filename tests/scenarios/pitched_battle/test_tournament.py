from itertools import combinations
from random import Random

import pytest

from engine.api import Point
from engine.core.props import props_of
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.field import Field
from tests.scenarios.pitched_battle.battlefield import ARROW, HIT, STAYS_PUT, Battle

BIG_HILL, BIG_WOOD = 'Hill 12" × 8"', 'Wood 12" × 8"'
WOOD, HOUSE, WALL = 'Wood 8" × 6"', 'Building 6" × 3"', 'Wall 8"'
UNSEEN = "No enemy is in range and sight."
EAST, NORTH, WEST, SOUTH = 360, 90, 180, 270


def packing():
    battle = Battle(terrain="tournament")
    while battle.decision.rule != "placement.pieces":
        battle.go_on()
    return battle


def placing(roll_off=(6, 1)):
    battle = packing()
    battle.go_on()
    battle.go_on(roll_off)
    return battle


def put(battle, piece, at, dice=STAYS_PUT):
    """Returns the piece's outline once it has come to rest."""
    battle.order(piece, None, Point(*at), dice=dice)
    return battle.terrain[-1].shape


def near(*values):
    return pytest.approx(values, abs=0.03)


@pytest.mark.rule("placement.pieces")
def test_each_player_brings_three_pieces_of_different_types():
    battle = packing()
    assert battle.refusal("2: Hill") == "You are bringing a hill already."
    assert battle.refusal("2: Fence").startswith("Walls and fences are one type")
    battle.order("3: Fence")
    battle.order("2: Marsh")
    battle.order("done")
    assert battle.decision.side == "north"
    battle.order("done")
    assert [entry.text for entry in battle.entries("placement.pieces")] == [
        "South brings a hill, a marsh and a fence",
        "North brings a wood, a hill and a building",
    ]


@pytest.mark.rule("placement.sizes")
def test_only_one_piece_is_large_and_an_obstacle_is_at_most_eight_inches():
    battle = packing()
    assert battle.refusal('2: 12" × 12"') == 'Only one piece may be over 8" × 6".'
    assert battle.decision.report.sections[2].rows[1].offers == ('3: 8"', '3: 6"')
    battle.order('1: 6" × 3"')
    battle.order('2: 12" × 12"')
    battle.go_on()
    battle.go_on()
    assert put(battle, 'Wood 12" × 12"', (10, 10)).bounds == near(4, 4, 16, 16)
    assert put(battle, 'Hill 6" × 3"', (60, 10)).bounds == near(57, 8.5, 63, 11.5)


@pytest.mark.rule("placement.order")
@pytest.mark.parametrize(
    ("roll_off", "sides"), [((6, 1), ["south", "north"]), ((2, 5), ["north", "south"])]
)
def test_the_players_place_from_one_pool_by_turns_before_the_roll_for_sides(roll_off, sides):
    battle, placers = placing(roll_off), []
    assert len(battle.decision.offers) == 6
    while battle.decision.rule == "placement.order":
        assert battle.entries("regiments.pitched-battle") == []
        placers.append(battle.decision.side)
        battle.go_on()
    assert (placers, len(battle.terrain)) == (sides * 3, 6)
    assert battle.decision.prompt == "Choose your side of the table."


@pytest.mark.rule("placement.centre")
def test_a_piece_is_not_placed_in_the_centre_but_may_scatter_there():
    battle = placing()
    assert "square at the centre" in battle.refusal(HOUSE, None, Point(27.1, 24))
    assert battle.refusal(HOUSE, None, Point(2, 24)) == "It must lie wholly on the table."
    assert put(battle, HOUSE, (27, 24), [ARROW, EAST, 3, 3, 3, HIT, 1]).centre == near(36, 24)


@pytest.mark.rule("placement.spacing")
def test_a_piece_is_not_placed_within_six_inches_of_another():
    battle = placing()
    put(battle, HOUSE, (10, 10))
    assert battle.refusal(WALL, None, Point(22.9, 10)) == 'Keep more than 6" from the building.'
    assert battle.refusal(WALL, None, Point(23.1, 10)) is None


@pytest.mark.rule("placement.scatter")
@pytest.mark.parametrize(
    ("piece", "dice", "bounds"),
    [
        (HOUSE, [HIT, NORTH, HIT, EAST], (12, 18.5, 18, 21.5)),
        (HOUSE, [ARROW, NORTH, 1, 2, 4, HIT, EAST], (12, 25.5, 18, 28.5)),
        (HOUSE, [HIT, NORTH, ARROW, EAST], (13.5, 17, 16.5, 23)),
        (WALL, [HIT, NORTH, HIT, EAST], (14.75, 16, 15.25, 24)),
    ],
)
def test_a_piece_scatters_and_turns_and_an_obstacle_turns_even_on_a_hit(piece, dice, bounds):
    assert put(placing(), piece, (15, 20), dice).bounds == near(*bounds)


@pytest.mark.rule("placement.scatter")
def test_a_facing_that_would_cross_the_edge_gives_way_to_the_nearest_that_fits():
    battle = placing()
    wall = put(battle, WALL, (15, 2), [HIT, NORTH, ARROW, 10])
    assert 0 <= wall.bounds[1] < 0.07
    assert battle.texts()[-1] == "The wall turns 26° right"


@pytest.mark.rule("placement.bounce")
def test_a_piece_bounces_off_the_edge():
    house = put(placing(), HOUSE, (7, 20), [ARROW, WEST, 3, 3, 4, HIT, 1])
    assert house.bounds[0] == pytest.approx(6, abs=0.03)


@pytest.mark.rule("placement.bounce")
def test_a_piece_bounces_off_another_which_does_not_move():
    battle = placing()
    wall = put(battle, WALL, (15, 10))
    house = put(battle, HOUSE, (15, 18.75), [ARROW, SOUTH, 3, 3, 3, HIT, 1])
    assert house.gap(battle.terrain[0].shape) == pytest.approx(2, abs=0.03)
    assert battle.terrain[0].shape.bounds == wall.bounds
    assert len(battle.entries("placement.bounce")) == 1


@pytest.mark.rule("placement.bounce")
@pytest.mark.parametrize("seed", range(12))
def test_pieces_never_overlap_or_leave_the_table(seed):
    match = start_sitting(find_scenario("pitched-battle"), seed, {"terrain": "tournament"}).match
    random = Random(seed)
    while not any(entry.rule == "regiments.pitched-battle" for entry in match.log):
        match.answer(match.decision.sample(random))
    table = match.game.table
    assert all(table.holds(piece.shape) for piece in table.features)
    assert not any(a.shape.overlaps(b.shape) for a, b in combinations(table.features, 2))


def test_each_leg_of_a_scatter_can_be_shown():
    battle = placing()
    battle.match.force_dice([ARROW, WEST, 3, 3, 4, HIT, 1])
    moments = battle.match.answer(battle.offer(HOUSE).answer(Point(7, 20)))
    games = (type(battle.game)(battle.setup, battle.match.rules, m.state) for m in moments)
    assert tuple(props_of(game)[0].pose.x for game in games) == near(7, 3, 9, 9)
    assert props_of(battle.game) == ()


def test_placed_terrain_is_undone_and_saved(tmp_path):
    battle = Battle.of(start_sitting(find_scenario("pitched-battle"), 1, {"terrain": "tournament"}))
    while len(battle.terrain) < 2:
        battle.go_on()
    terrain = battle.terrain
    save_game(battle.sitting, tmp_path / "game.json")
    battle.match.undo()
    assert battle.terrain == terrain[:1]
    assert load_game(tmp_path / "game.json").match.game.table.features == terrain


def from_a_hill(*screens, on_hill=True):
    """Crossbowmen look north past other troops. Returns the shot's refusal or its preview."""
    laid = [("hill", (20, 8), (12, 8))] * on_hill + [(kind, (20, 21), (14, 4)) for kind in screens]
    field = Field(features=[{"kind": kind, "at": at, "size": size} for kind, at, size in laid])
    bows = field.add("south", "Crossbowmen", models=5, at=(20, 10))
    field.add("south", "Spearmen", models=20, files=20, at=(20, 16))
    foes = field.add("north", "Chaos Marauders", models=5, at=(20, 24))
    field.add("south", "Crossbowmen", models=5, at=(50, 10))
    field.add("north", "Chaos Marauders", models=5, at=(50, 20))
    field.begin("shooting")
    return field.refusal("shoot", bows, foes) or field.offer("shoot", bows).ask.preview(foes).text


@pytest.mark.rule("placement.hills")
def test_from_a_hill_one_sees_over_troops_but_not_over_woods_or_buildings():
    assert "4+" in from_a_hill()
    assert "5+" in from_a_hill("wood")
    assert from_a_hill("building") == from_a_hill(on_hill=False) == UNSEEN
