import pytest
from pytest import approx

from engine.armies.troops import TroopType
from engine.core.cards import card_of
from engine.rules.regiments.status import Engaged, Fleeing
from tests.fights import PASS
from tests.rules.seventh.scenes import MOVEMENT, Seventh, band


def facing(gap, *features, **reds):
    field = Seventh(*features)
    unit, target = field.reds(at=(30, 10), **reds), field.blues(at=(30, 10 + gap))
    field.begin(*MOVEMENT[:3])
    return field, unit, target


@pytest.mark.rule("seventh.charge")
@pytest.mark.parametrize(
    ("reach", "reds"),
    [(8, {}), (16, {"movement": 8, "type": TroopType.CAVALRY}), (20, {"rules": ["Fly"]})],
)
def test_a_charge_reaches_twice_the_movement_with_no_dice(reach, reds):
    field, unit, target = facing(reach, **reds)
    assert field.preview("charge", unit, target).text == "Charge cannot fail · front"
    assert f'Charges {reach}" over open ground.' in [
        note.text for note in card_of(field.game, field.unit(unit)).notes
    ]
    field.charge(unit, target)
    assert field.unit(unit).has(Engaged)
    assert field.working("seventh.charge") == [f'{reach}" to go, reaches {reach}"']


@pytest.mark.rule("seventh.charge")
def test_a_target_any_further_off_cannot_be_chosen():
    field = Seventh()
    unit, far = field.reds(at=(30, 10)), field.blues(at=(33, 18.5))
    field.blues(name="Near", at=(26, 16))
    field.begin("charges")
    assert field.refusal("charge", unit, far) == 'Too far: 8.5" away, and it reaches 8".'


@pytest.mark.rule("seventh.charge")
@pytest.mark.parametrize(("gap", "ground", "moved"), [(7, [], 4), (4, [band("marsh", 5, 12)], 2)])
def test_a_failed_charge_moves_the_plain_movement(gap, ground, moved):
    field, unit, target = facing(gap, *ground)
    field.charge(unit, target, "flee", reacting=[1, 1])
    assert field.told("seventh.charge") == [f'Reds fall short of Blues and move {moved}"']
    assert field.unit(unit).pose.y == approx(10 + moved, abs=0.02)


@pytest.mark.rule("seventh.charge")
def test_the_hunting_pennant_lengthens_a_charge():
    field, unit, target = facing(10, command=["standard"], items=["Hunting Pennant"])
    field.charge(unit, target)
    assert field.working("seventh.charge") == ['10" to go, reaches 10"']


@pytest.mark.rule("seventh.terrain", "seventh.charge")
@pytest.mark.parametrize(
    ("feature", "reach"),
    [(band("marsh", 12, 30), 5), (band("fence", 11, 11.2), 4)],
    ids=["marsh", "fence"],
)
def test_rough_ground_shortens_a_charge(feature, reach):
    field, unit, target = facing(reach, feature)
    field.charge(unit, target)
    assert field.working("seventh.charge") == [f'{reach}" to go, reaches {reach}"']
    assert facing(reach + 0.1, feature)[0].is_paused


@pytest.mark.rule("seventh.terrain")
def test_a_wall_that_the_target_holds_costs_a_charge_nothing():
    field, unit, target = facing(8, band("wall", 17.5, 17.9))
    field.charge(unit, target)
    assert field.working("seventh.charge") == ['7.5" to go, reaches 8"']


@pytest.mark.rule("seventh.movement-order")
def test_chargers_move_after_the_rally_and_before_the_other_moves():
    field = Seventh()
    unit, target = field.reds(at=(30, 10)), field.blues(at=(30, 16))
    field.marked(field.reds(name="Runners", at=(60, 10)), Fleeing())
    field.begin(*(phase.id for phase in field.rules.rule_set.phases[:5]))
    field.charge(unit, target, reacting=PASS)
    assert not field.unit(unit).has(Engaged)
    field.go_on()
    steps = [(entry.phase, entry.rule) for entry in field.match.log]
    assert steps[2] == ("compulsory", "regiments.rally")
    assert steps[-2:] == [("chargers", "seventh.movement-order"), ("chargers", "seventh.charge")]
    assert [phase.id for phase in field.rules.rule_set.phases[1:5]] == list(MOVEMENT)


@pytest.mark.rule("seventh.movement-order")
def test_the_player_picks_which_charger_moves_first_and_is_not_told_to_roll():
    field = Seventh()
    pairs = [(field.reds(at=(x, 10)), field.blues(at=(x, 16))) for x in (10, 30, 50)]
    field.begin(*MOVEMENT)
    for pair in pairs[:2]:
        field.charge(*pair)
    assert field.offer("done").label == "No more charges"
    field.order("done")
    assert field.decision.prompt == "Choose which charge to move next."
    field.order("roll", pairs[1][0])
    assert [field.unit(unit).has(Engaged) for unit, _ in pairs] == [True, True, False]
