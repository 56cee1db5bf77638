"""Crowded charges and combats, played from the declaration onwards under each edition."""

import pytest

from engine.rules.regiments.engagement import combat_of
from engine.rules.regiments.seventh.edition import SEVENTH_EDITION
from engine.rules.regiments.status import Engaged
from engine.table.terrain import Feature
from tests.field import Field
from tests.soak import give

STEADY = {"rules": ("Unbreakable",)}


@pytest.fixture(params=[(), SEVENTH_EDITION], ids=["8th", "7th"])
def modules(request):
    return request.param


def regiment(field, side, name, at, models=20, **more):
    return field.add(side, "Chaos Marauders", name=name, at=at, models=models, files=5, **more)


def begin(field):
    field.begin(*(phase.id for phase in field.rules.rule_set.phases))


def declare(field, *pairs):
    for unit, target in pairs:
        field.order("charge", unit, target)
        if field.offer("hold") is not None:
            field.order("hold")


def play_the_turn(field):
    while not field.is_paused:
        give(field.match, field.decision.default)


def test_three_chargers_fight_one_combat_on_three_sides(modules):
    field = Field(modules=modules)
    target = regiment(field, "north", "Blues", (30, 20), 30, changes=STEADY)
    chargers = [
        regiment(field, "south", name, at, facing=facing, changes=STEADY)
        for name, at, facing in (
            ("Front", (30, 16), 90),
            ("Flank", (23, 23), 0),
            ("Rear", (30, 30), 270),
        )
    ]
    begin(field)
    declare(field, *((unit, target) for unit in chargers))
    play_the_turn(field)
    (result,) = (entry for entry in field.match.log if entry.rule.endswith(".combat-result"))
    south, north = result.detail.split("; ")
    assert "flank 1, rear 2" in south
    assert "ranks" not in north
    assert len(combat_of(field.game, field.unit(target))) == 4


def test_a_charge_with_no_room_to_line_up_cannot_be_declared(modules):
    houses = [Feature(kind="building", at=(x, 19), size=(4, 2)) for x in (26.5, 33.5)]
    field = Field(features=houses, modules=modules)
    unit, target = (
        regiment(field, "south", "Reds", (30, 14)),
        regiment(field, "north", "Blues", (30, 20)),
    )
    regiment(field, "south", "Others", (60, 14))
    regiment(field, "north", "Their foes", (60, 20))
    begin(field)
    assert field.offer("charge", unit).ask.check(target) == (
        "There is no way through, or no room to line up."
    )


def test_a_charge_fails_when_an_earlier_one_has_taken_the_room(modules):
    houses = [Feature(kind="building", at=(x, 19.5), size=(4, 1)) for x in (24.5, 35.5)]
    field = Field(features=houses, modules=modules)
    target = regiment(field, "north", "Blues", (30, 20), 30, changes=STEADY)
    first = regiment(field, "south", "First", (27, 14), 5, changes=STEADY)
    second = regiment(field, "south", "Second", (33, 14), 5)
    begin(field)
    declare(field, (first, target), (second, target))
    play_the_turn(field)
    assert any(text.startswith("Second find no way through to Blues") for text in field.texts())
    assert not field.unit(second).has(Engaged)
