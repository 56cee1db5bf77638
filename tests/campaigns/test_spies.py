import pytest

from engine.rules.regiments.contest import Award, VictoryPoints
from engine.rules.regiments.league.spies import spies
from engine.rules.regiments.queries import MayMove, MayShoot
from tests.field import Field


def spied_on(plot):
    """South's spies are at work on north."""
    field = Field(modules=[spies])
    field.setup = field.setup.model_copy(
        update={"briefs": {"territory": {"plots": {"south": plot}}}}
    )
    field.add("south", "Spearmen", models=10, at=(60, 10))
    return field


def points_for(field, unit):
    claim = VictoryPoints("south", (Award("unit", "", 100, unit),))
    return sum(award.points for award in field.game.adjusted(claim).awards)


@pytest.mark.rule("territory.spy-assassin")
@pytest.mark.parametrize(
    ("victim", "dice", "wounds"),
    [
        ("general", [3], 3),
        ("general", [4, 3, 2, 2, 5, 5], 1),
        ("general", [4, 1, 2, 6], 3),
        ("wizard", [2], 2),
        ("wizard", [3, 1, 2], 1),
    ],
)
def test_an_assassin_needs_a_three_or_a_four_and_his_wounds_stay(victim, dice, wounds):
    field = spied_on("assassin")
    units = {
        "general": field.add("north", "General of the Empire", options=["full plate", "shield"]),
        "wizard": field.add("north", "Battle Wizard"),
    }
    field.begin("deployment", turn=0)
    assert (field.decision.side, field.decision.default.offer) == ("south", units["general"])
    field.order(units[victim], dice=dice)
    assert field.unit(units[victim]).models[0].wounds == wounds


@pytest.mark.rule("territory.spy-assassin")
def test_a_slain_victim_misses_the_battle_and_gives_no_points():
    field = spied_on("assassin")
    monster, rider = field.add_rider("north", "General of the Empire", "Imperial Griffon")
    field.begin("deployment", turn=0, dice=[4, 6, 2, 2, 2])
    assert field.unit(rider).whereabouts == "gone"
    assert [model.home for model in field.unit(monster).models] == [monster]
    assert (points_for(field, rider), points_for(field, monster)) == (0, 100)


@pytest.mark.rule("territory.spy-sabotage")
@pytest.mark.parametrize(("face", "whereabouts"), [(5, "reserve"), (6, "gone")])
def test_a_sabotaged_machine_misses_the_battle_on_a_six(face, whereabouts):
    field = spied_on("sabotage")
    cannon = field.add("north", "Great Cannon")
    field.add("north", "Chimera")
    field.add("north", "Swordsmen", models=10)
    field.begin("deployment", turn=0, dice=[face])
    assert field.unit(cannon).whereabouts == whereabouts


@pytest.mark.rule("territory.spy-sabotage")
def test_riders_who_roll_six_are_replaced_by_infantry_that_costs_no_more():
    field = spied_on("sabotage")
    riders = field.add("north", "Pistoliers", models=5)
    field.add("north", "Great Cannon")
    spears = field.add("north", "Spearmen", models=10)
    swords = field.add("north", "Swordsmen", models=10)
    field.add("north", "Greatswords", models=10, changes={"points": 19})
    field.begin("deployment", turn=0)
    field.order(riders, dice=[6, 1, 5, 6, 2])
    assert (field.decision.side, [o.key for o in field.decision.offers]) == (
        "north",
        [swords, spears],
    )
    field.order(spears)
    assert (len(field.unit(riders).models), field.unit(riders).points) == (3, 54)
    assert (len(field.unit(spears).models), field.unit(spears).points) == (12, 60)


def can_act(field, unit):
    return [field.game.allows(ask(field.unit(unit))) for ask in (MayMove, MayShoot)]


def bribed(troop):
    field = spied_on("bribe")
    unit = field.add("north", troop, models=10)
    field.begin("deployment", turn=0)
    (status,) = (status for status in field.unit(unit).statuses if status.tag == "Bribed")
    field = spied_on("bribe")
    unit = field.add("north", troop, models=10, at=(60, 20))
    field.stage(lambda game: game.mark(unit, status))
    return field, unit


@pytest.mark.rule("territory.spy-bribe")
@pytest.mark.parametrize(
    ("troop", "face", "acts"),
    [
        ("Crossbowmen", 1, False),
        ("Crossbowmen", 2, True),
        ("Ungor Raiders", 2, False),
        ("Ungor Raiders", 3, True),
    ],
)
def test_a_bribed_unit_may_stand_idle_for_a_turn(troop, face, acts):
    field, unit = bribed(troop)
    field.begin("start", side="north", turn=3, dice=[face])
    assert can_act(field, unit) == [acts, acts]
    field.go_on()
    assert not any(status.badge == "idle" for status in field.unit(unit).statuses)


@pytest.mark.rule("territory.spy-poison")
@pytest.mark.parametrize(("turn", "dice", "acts"), [(1, [1, 2], False), (2, [], True)])
def test_poison_holds_back_each_unit_that_rolls_one_in_the_first_turn(turn, dice, acts):
    field = spied_on("poison")
    sick = field.add("north", "Crossbowmen", models=10, at=(60, 20))
    well = field.add("north", "Handgunners", models=10, at=(50, 20))
    field.begin("start", side="north", turn=turn, dice=dice)
    assert len(field.entries("territory.spy-poison")) == len(dice)
    assert (can_act(field, sick), can_act(field, well)) == ([acts, acts], [True, True])


def test_poison_spares_the_poisoners():
    field = spied_on("poison")
    field.add("north", "Crossbowmen", models=10, at=(60, 40))
    field.begin("start", side="south", turn=1)
    assert field.entries("territory.spy-poison") == []
