import pytest

from engine.api.regiments import fight_points, join
from engine.core.decisions import Answer
from engine.table.formations import Arc
from tests.bots.regiments.scenes import choice, play, wide_field
from tests.field import Field


def charged_by(field, charger, target):
    field.begin("charges", side="north")
    field.order("charge", charger, target)
    return choice(field).offer


def test_it_charges_a_weaker_unit_in_easy_reach():
    field = Field()
    warriors = field.add("south", "Chaos Warriors", models=15, at=(30, 10))
    guns = field.add("north", "Handgunners", models=10, at=(30, 17))
    field.begin("charges")
    assert choice(field) == Answer("charge", warriors, guns)


def test_it_declines_a_hopeless_fight():
    field = Field()
    field.add("south", "Spearmen", models=10, at=(30, 10))
    field.add("north", "Chaos Warriors", models=20, at=(30, 16))
    field.begin("charges")
    assert choice(field) == Answer("done")


def test_it_declines_a_good_fight_that_it_will_hardly_reach():
    field = Field()
    warriors = field.add("south", "Chaos Warriors", models=15, at=(30, 10))
    guns = field.add("north", "Handgunners", models=10, at=(30, 25.5))
    field.begin("charges")
    assert field.refusal("charge", warriors, guns) is None
    assert choice(field) == Answer("done")


def test_of_two_like_enemies_it_takes_the_one_that_shows_a_flank():
    field = Field()
    knights = field.add("south", "Knightly Orders", models=10, at=(30, 10))
    field.add("north", "Chaos Marauders", models=20, at=(25, 19))
    side_on = field.add("north", "Chaos Marauders", models=20, at=(37, 22), facing=0)
    field.begin("charges")
    assert choice(field) == Answer("charge", knights, side_on)


def test_two_units_charge_together_what_one_would_leave_alone():
    def chargers(with_flankers):
        field = Field()
        field.add("south", "Halberdiers", models=25, at=(30, 14))
        field.add("north", "Chaos Warriors", models=12, files=6, at=(30, 20))
        if with_flankers:
            field.add("south", "Halberdiers", models=25, at=(39, 21), facing=180)
        return sum(answer.offer == "charge" for answer in play(field, "charges"))

    assert (chargers(with_flankers=False), chargers(with_flankers=True)) == (0, 2)


def test_a_fight_is_worth_more_from_the_flank_or_the_rear():
    field = Field()
    ours = field.add("south", "Swordsmen", models=20, at=(30, 10))
    theirs = field.add("north", "Swordsmen", models=20, at=(30, 20))
    field.begin("charges")
    front, flank, rear = (
        fight_points(field.game, field.unit(ours), field.unit(theirs), side)
        for side in (Arc.FRONT, Arc.LEFT, Arc.REAR)
    )
    assert 0 < front < min(flank, rear)


def test_shooters_stand_and_shoot_at_a_charge_that_they_can_meet():
    field = Field()
    guns = field.add("south", "Handgunners", models=20, files=10, at=(30, 20))
    rabble = field.add("north", "Chaos Marauders", models=10, at=(30, 30))
    assert charged_by(field, rabble, guns) == "shoot"


@pytest.mark.parametrize(("north", "reaction"), [(28, "flee"), (3, "hold")])
def test_it_flees_from_ruin_but_not_off_the_table(north, reaction):
    field = Field()
    few = field.add("south", "Greatswords", models=5, at=(30, north))
    knights = field.add("north", "Chaos Knights", models=10, at=(30, north + 12))
    assert charged_by(field, knights, few) == reaction


@pytest.mark.parametrize(
    ("ours", "theirs", "challenges"),
    [("Exalted Hero", "Battle Wizard", True), ("Battle Wizard", "Exalted Hero", False)],
)
def test_only_the_better_fighter_issues_a_challenge(ours, theirs, challenges):
    field = Field()
    hosts = {}
    for side, hero, north in (("south", ours, 10), ("north", theirs, 14)):
        host = hosts[side] = field.add(side, "Chaos Marauders", models=14, at=(30, north))
        guest = field.add(side, hero)
        field.stage(lambda game, g=guest, h=host: join(game, game.any_unit(g), h))
    field.begin("charges", "combat")
    field.order("charge", hosts["south"], hosts["north"])
    while field.decision.rule != "regiments.challenge":
        field.match.answer(field.decision.default)
    assert (choice(field).offer != "none") == challenges


def test_it_charges_on_every_wing_of_a_wide_table_wherever_a_person_began():
    field, places = wide_field(), (30, 110, 200)
    ours = [field.add("south", "Chaos Warriors", models=15, at=(x, 10)) for x in places]
    theirs = [field.add("north", "Swordsmen", models=10, at=(x, 16)) for x in places]
    field.begin("charges")
    field.order("charge", ours[1], theirs[1])
    for wing in (2, 0):
        field.order("hold")
        assert choice(field) == Answer("charge", ours[wing], theirs[wing])
        field.match.answer(choice(field))
