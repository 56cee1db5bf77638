import pytest
from pytest import approx

from engine.armies.troops import TroopType
from engine.rules.regiments.status import Fleeing
from tests.rules.regiments.parade import ahead, wheeled
from tests.rules.seventh.scenes import Seventh, band


def on_the_move(*features, enemy_at=40, **reds):
    field = Seventh(*features)
    unit = field.reds(**{"at": (30, 10)} | reds)
    field.blues(at=(30, enemy_at))
    field.begin("moves")
    return field, unit


def dragged(field, unit, inches):
    """Where the window would put it."""
    ask = field.offer("move", unit).ask
    wish = ahead(field, unit, inches)
    return ask.propose(wish) if ask.check(ask.propose(wish)) is None else ask.nearest(wish)


@pytest.mark.rule("seventh.march")
@pytest.mark.parametrize(("rules", "inches"), [([], 6), (["Fly"], 20)])
def test_an_enemy_within_eight_inches_forbids_a_march(rules, inches):
    field, unit = on_the_move(enemy_at=18, rules=rules)
    assert field.refusal("move", unit, ahead(field, unit, inches)).endswith(
        'It cannot march with an enemy within 8".'
    )


@pytest.mark.rule("seventh.march")
def test_an_enemy_any_further_off_does_not():
    field, unit = on_the_move(enemy_at=18.5)
    field.order("move", unit, ahead(field, unit, 3))
    field.order("move", unit, ahead(field, unit, 4))
    assert field.told("seventh.march") == ['Reds march 4"']


@pytest.mark.rule("seventh.march")
def test_relentless_troops_march_however_near_the_enemy_is():
    field, unit = on_the_move(enemy_at=18, rules=["Relentless"])
    field.order("move", unit, ahead(field, unit, 6))
    assert field.told("seventh.march") == ['Reds march 6"']


@pytest.mark.rule("seventh.march")
def test_a_fleeing_enemy_stops_no_march():
    field = Seventh()
    unit = field.reds(at=(30, 10))
    field.marked(field.blues(at=(38, 12)), Fleeing())
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 8))
    assert field.told("seventh.march") == ['Reds march 8"']


@pytest.mark.rule("seventh.march")
@pytest.mark.parametrize("kind", ["wood", "marsh"])
def test_a_march_stops_at_the_edge_of_difficult_ground(kind):
    field, unit = on_the_move(band(kind, 16, 20))
    assert field.refusal("move", unit, ahead(field, unit, 6.5)) == (
        f"It cannot march across the {kind}."
    )
    assert dragged(field, unit, 8).pose.y == approx(16, abs=0.11)


@pytest.mark.rule("seventh.terrain")
@pytest.mark.parametrize(
    ("feature", "most"),
    [
        (band("wood", 5, 20), 2),
        (band("marsh", 12, 20), 3),
        (band("river", 12, 20), 3),
        (band("wall", 10.5, 10.7), 2),
    ],
    ids=["in a wood", "into a marsh", "into a river", "over a wall"],
)
def test_rough_ground_shortens_a_move(feature, most):
    field, unit = on_the_move(feature)
    assert field.refusal("move", unit, ahead(field, unit, most + 0.2))
    assert dragged(field, unit, 4).pose.y == approx(10 + most, abs=0.11)
    lost = f'{4 - most}" lost to the {feature.kind}'
    assert field.preview("move", unit, ahead(field, unit, most)).text.startswith(
        f'{most}" · {lost}'
    )
    field.order("move", unit, ahead(field, unit, most))
    assert field.told("seventh.terrain") == [f'Reds move {most}"']
    assert field.working("seventh.terrain") == [lost]


@pytest.mark.rule("seventh.terrain")
def test_a_wheel_in_a_wood_costs_double():
    field, unit = on_the_move(band("wood", 5, 20))
    assert field.refusal("move", unit, wheeled(field, unit, 25))
    field.order("move", unit, wheeled(field, unit, 20))
    assert field.working("seventh.terrain") == ['1.7" lost to the wood']


@pytest.mark.rule("seventh.terrain")
def test_a_wall_is_paid_for_once_however_many_drags_cross_it():
    field, unit = on_the_move(band("wall", 10.5, 10.7))
    field.order("move", unit, ahead(field, unit, 1))
    field.order("move", unit, ahead(field, unit, 1))
    assert field.working("seventh.terrain") == ['2" lost to the wall']


@pytest.mark.rule("seventh.terrain")
def test_flyers_are_not_slowed():
    field, unit = on_the_move(band("wood", 5, 20), rules=["Fly"])
    field.order("move", unit, ahead(field, unit, 20))
    assert field.told("seventh.march") == ['Reds march 20"']


@pytest.mark.rule("seventh.terrain", "seventh.march")
def test_skirmishers_are_slowed_like_anyone_else():
    field, unit = on_the_move(band("wood", 5, 20), rules=["Skirmishers"])
    assert field.refusal("move", unit, ahead(field, unit, 2)) is None
    assert field.refusal("move", unit, ahead(field, unit, 2.5)).endswith(
        "It cannot march across the wood."
    )


@pytest.mark.rule("seventh.terrain")
@pytest.mark.parametrize(("kind", "dice"), [(TroopType.CAVALRY, []), (TroopType.CHARIOT, [6])])
def test_terrain_is_dangerous_only_to_chariots(kind, dice):
    field = Seventh(band("marsh", 11, 12))
    unit, target = field.reds(1, at=(30, 10), type=kind), field.blues(at=(30, 14))
    field.begin("charges", "chargers")
    field.charge(unit, target, reacting=dice)
    assert len(field.entries("regiments.dangerous-terrain")) == len(dice)
