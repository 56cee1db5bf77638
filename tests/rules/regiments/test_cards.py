import pytest

from engine.core.cards import card_of
from tests.fights import Fight


def card(troop, **pick):
    field = Fight()
    unit = field.add("south", troop, at=(30, 20), **pick)
    field.begin()
    return card_of(field.game, field.unit(unit))


@pytest.mark.rule("regiments.armour")
def test_barding_costs_an_inch_and_the_card_shows_the_whole_save():
    stats = dict(card("Knightly Orders", models=5).stats)
    assert (stats["M"], stats["Sv"]) == ("7", "1+")


@pytest.mark.rule("regiments.command")
def test_what_command_costs():
    command = ["champion", "standard", "musician"]
    assert card("Halberdiers", models=10, command=command).subtitle.endswith(" 90 pts")
    assert card("Captain of the Empire", command=["battle standard"]).subtitle.endswith(" 85 pts")


@pytest.mark.rule("regiments.army-rules")
def test_an_unknown_rule_is_kept_and_marked():
    shown = card("Halberdiers", changes={"rules": ("Second Sight",)})
    assert "Second Sight" in shown.tags
    assert [note.text for note in shown.notes] == ["Second Sight is not enforced."]
