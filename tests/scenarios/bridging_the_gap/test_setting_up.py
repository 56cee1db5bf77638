import pytest

from engine.api import Terrain, TroopType, Whereabouts
from engine.api.skirmish import Crews, Fleeing, disc_of
from engine.bots.players import bot_answer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.scenarios.bridging_the_gap.riverside import FORD, NORTH_BANK, WEST, Raid

MATCH_UPS = {
    "beastmen-elves": ({"Minotaurs", "Gors"}, {"Eagle Claw Bolt Thrower", "Elven Archers"}),
    "chaos-empire": ({"Chaos Warriors", "Chaos Marauders"}, {"Handgunners"}),
    "undead-dwarfs": ({"Skeleton Warriors"}, {"Dwarf Warriors"}),
}


def deployed(armies=None, **options):
    """A game at its first decision after the default deployment."""
    match = start_sitting(find_scenario("bridging-the-gap"), 1, options, armies, {}).match
    while match.state.turn == 0:
        match.answer(bot_answer("passive", match))
    return match


@pytest.mark.rule("gap.table")
@pytest.mark.parametrize(("options", "banks"), [({}, (16, 20)), ({"river_width": 6}, (15, 21))])
def test_the_table(options, banks):
    table = Raid(**options).setup.table
    south, north = banks

    def bounds(kind):
        return [pytest.approx(feature.shape.bounds) for feature in table.of(kind)]

    assert (table.width, table.depth) == (30, 36)
    assert bounds(Terrain.WATER) == [(0, south, 30, north)]
    assert bounds(Terrain.RIVER) == [(12, south, 18, north)] == [table.zone("ford").bounds]
    assert bounds(Terrain.WOOD) == [(1.25 + 7.5 * n, 32, 6.25 + 7.5 * n, 36) for n in range(4)]
    assert [hill.shape.bounds[1] for hill in table.of(Terrain.HILL)] == [0, 0]


@pytest.mark.rule("gap.table")
def test_the_river_cannot_be_entered(raid):
    ungor = raid.raider((2, 21))
    raid.begin("moves")
    assert raid.move_refusal(ungor, (2, 18)) == "The water is too deep there."
    assert raid.move_refusal(ungor, (2, 15)).startswith("That takes")


@pytest.mark.rule("gap.table")
@pytest.mark.parametrize("x", [WEST, FORD])
def test_a_fleeing_model_stops_at_the_bank(raid, x):
    ungor = raid.raider((x, 23), attacks=0, leadership=2)
    for aside in (-0.45, 0.45):
        raid.guard((x + aside, 23.646), attacks=0)
    raid.begin()
    raid.counts_dice = False
    raid.match.force_dice([6, 6, 1, 1, 6, 6])
    while not raid.unit(ungor).has(Fleeing):
        raid.match.answer(raid.decision.default)
    assert raid.centre(ungor).y == pytest.approx(NORTH_BANK + 0.4, abs=0.1)


@pytest.mark.rule("gap.table")
@pytest.mark.parametrize(("post", "may_choose"), [((7, 3), True), ((15, 3), False)])
def test_the_hills_are_high_ground(raid, post, may_choose):
    archer = raid.guard(post, "Elven Archers")
    raid.raider((9, 10))
    further = raid.raider((13, 14))
    raid.begin("shooting", side="defender")
    assert (raid.refusal("shoot", archer, further) is None) is may_choose


@pytest.mark.rule("gap.forces", "gap.deploy")
@pytest.mark.parametrize("matchup", MATCH_UPS)
@pytest.mark.parametrize("river_width", [4, 6])
def test_each_match_up_is_within_the_limits_and_deploys_whole(matchup, river_width):
    game = deployed(matchup=matchup, river_width=river_width).game
    assert (game.state.turn, game.state.side) == (1, "attacker")
    assert len(game.units()) == len(game.state.units)
    for side, troops in zip(("attacker", "defender"), MATCH_UPS[matchup], strict=True):
        assert troops <= {unit.troop.name for unit in game.units(side)}
        assert 100 <= sum(unit.points for unit in game.units(side)) <= 250
    for unit in game.units():
        centre, radius = disc_of(unit)
        if unit.side == "attacker":
            assert centre.y - radius > 33.45
        else:
            assert centre.y + radius < 18 - river_width / 2 - 12


@pytest.mark.rule("gap.forces")
def test_beastmen_against_elves_is_the_default():
    assert deployed().setup.options["matchup"] == "beastmen-elves"


@pytest.mark.rule("gap.deploy")
def test_nobody_deploys_outside_his_zone():
    raid = Raid(bare=True)
    ungor, elf = raid.raider(None), raid.guard(None)
    raid.begin("deployment", turn=0)
    outside, radius = "That is outside its deployment zone.", 10 / 25.4
    assert raid.refusal("place", elf, raid.spot(elf, (15, 4 - radius))) == outside
    raid.order("place", elf, raid.spot(elf, (15, 3.9 - radius)))
    raid.go_on()
    assert raid.refusal("place", ungor, raid.spot(ungor, (15, 33.5))) == outside
    assert raid.refusal("place", ungor, raid.spot(ungor, (15, 35))) is None


@pytest.fixture
def army(tmp_path):
    def write(*units):
        file = tmp_path / "army.toml"
        picks = "".join(f"[[unit]]\n{unit}\n" for unit in units)
        file.write_text(f'format = 1\nname = "Test"\n{picks}', encoding="utf-8")
        return str(file)

    return write


@pytest.mark.rule("gap.forces", "gap.deploy")
def test_any_army_may_play_however_big_its_bases(army):
    attackers = army('troop = "Chaos Chariot"', 'troop = "Hellcannon"')
    game = deployed({"attacker": attackers, "defender": "undead-250"}).game
    assert game.units(where=Whereabouts.RESERVE) == []


CATAPULT, BOLTS = "Loaned Catapult", "Loaned Bolt Thrower"


@pytest.mark.rule("gap.loaned-machines")
@pytest.mark.parametrize(
    ("troop", "models", "wanted", "fielded"),
    [
        ("Ungors", 10, [CATAPULT], [100]),
        ("Ungors", 10, [BOLTS, BOLTS], [75, 75]),
        ("Ungors", 10, [BOLTS, BOLTS, BOLTS], [75, 75]),
        ("Ungors", 10, [CATAPULT, CATAPULT], [100]),
        ("Ungors", 10, [CATAPULT, BOLTS], [100]),
        ("Ungors", 10, [BOLTS, CATAPULT], [75]),
        ("Ungors", 3, [BOLTS], []),
        ("Swordsmen", 10, [BOLTS], []),
    ],
)
def test_an_army_without_machines_may_borrow_some(army, troop, models, wanted, fielded):
    troops = f'troop = "{troop}"\nmodels = {models}\ncommand = ["champion"]'
    loans = (f'troop = "{name}"\nname = "Machine {n}"' for n, name in enumerate(wanted))
    match = deployed({"defender": army(troops, *loans)})
    force = match.game.units("defender")
    machines = [unit for unit in force if unit.troop.type is TroopType.WAR_MACHINE]
    assert [machine.points for machine in machines] == fielded
    assert len(force) == models + len(fielded)
    for machine in machines:
        crew = [unit.name for unit in force if unit.status(Crews) == Crews(machine.id)]
        assert len(crew) == 3
        assert not any("Champion" in name for name in crew)
    assert sum(entry.rule == "gap.loaned-machines" for entry in match.log) == len(wanted)
