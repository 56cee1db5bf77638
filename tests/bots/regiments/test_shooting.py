import pytest

from engine.api.regiments import volley_points
from engine.core.decisions import Answer
from tests.bots.regiments.scenes import choice, play, with_a_price_on
from tests.field import Field


@pytest.mark.parametrize(("troop", "models"), [("Great Cannon", 1), ("Handgunners", 10)])
def test_a_gun_with_a_target_stays_and_fires(troop, models):
    field = Field()
    gun = field.add("south", troop, models=models, at=(30, 10))
    foe = field.add("north", "Chaos Warriors", models=15, at=(30, 30))
    answers = play(field, "moves", "shooting")
    assert [(a.unit, a.value) for a in answers if a.unit == gun] == [(gun, foe)]


def test_a_cannon_passes_over_the_nearest_rabble_for_a_monster():
    field = Field()
    gun = field.add("south", "Great Cannon", at=(30, 5))
    field.add("north", "Chaos Marauders", models=20, at=(20, 25))
    giant = field.add("north", "Chaos Giant", at=(45, 35))
    field.begin("shooting")
    assert choice(field) == Answer("fire", gun, giant)


@pytest.mark.parametrize("name", ["Left", "Right"])
def test_it_shoots_at_what_the_scenario_says_is_worth_most(name):
    field = Field(modules=[with_a_price_on(name, 500)])
    field.add("south", "Handgunners", models=10, at=(30, 10))
    foes = {
        each: field.add("north", "Chaos Marauders", name=each, models=15, at=(east, 26))
        for each, east in (("Left", 24), ("Right", 36))
    }
    field.begin("shooting")
    assert choice(field).value == foes[name]


def test_a_volley_is_worth_its_average_kills():
    """Ten shots hit on 4s and wound on 3s. The first few losses count for a little less."""
    field = Field()
    guns = field.add("south", "Handgunners", models=10, files=10, at=(30, 10))
    foes = field.add("north", "Chaos Marauders", models=50, at=(30, 20))
    field.begin("shooting")
    target = field.unit(foes)
    kills = 10 * (3 / 6) * (4 / 6)
    points = volley_points(field.game, field.unit(guns), target)
    assert points == pytest.approx(kills * target.troop.points, rel=0.35)


def test_in_a_pitched_battle_it_finishes_off_a_remnant_before_it_starts_on_a_whole_unit():
    field = Field("pitched-battle", terrain="open")
    field.add("south", "Handgunners", models=10, files=10, at=(30, 10))
    field.add("north", "Chaos Marauders", name="Whole", models=4, at=(26, 20))
    remnant = field.add("north", "Chaos Marauders", name="Remnant", models=30, at=(38, 26))
    field.stage(lambda game: game.change(remnant, models=game.unit(remnant).models[:4]))
    field.begin("shooting", turn=6)
    assert choice(field).value == remnant
