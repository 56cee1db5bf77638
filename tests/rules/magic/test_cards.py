"""A card shows the figures that magic has left a unit with."""

import pytest

from engine.core.cards import card_of

pytestmark = pytest.mark.rule("regiments.lores")

CHANGES = [
    ("kindled-blades", {"S": "4"}),
    ("oaken-hide", {"T": "4"}),
    ("unseen-fetters", {"M": "2"}),
    ("borrowed-fury", {"A": "2"}),
    ("creeping-rust", {"Sv": "6+"}),
]
HEXES = ("unseen-fetters", "creeping-rust")


def stats(scene, unit):
    return dict(card_of(scene.game, scene.unit(unit)).stats)


def changes(scene, spell, unit):
    before = stats(scene, unit)
    scene.cast(spell, unit, [1, 1] * (spell == "borrowed-fury"))
    return dict(stats(scene, unit).items() - before.items())


@pytest.mark.parametrize(("spell", "changed"), CHANGES)
def test_a_spell_changes_a_regiments_card(coven, spell, changed):
    coven.mage(spell)
    reds, blues = coven.reds(at=(36, 10), kit=["full plate"]), coven.blues(kit=["full plate"])
    coven.gather()
    assert changes(coven, spell, blues if spell in HEXES else reds) == changed


@pytest.mark.parametrize(("spell", "changed"), CHANGES)
def test_a_spell_changes_a_skirmishers_card(band, spell, changed):
    band.mage(spell)
    red, blue = band.red((34, 10), kit=["full plate"]), band.blue((30, 20), kit=["full plate"])
    band.begin("magic")
    assert changes(band, spell, blue if spell in HEXES else red) == changed


@pytest.mark.parametrize(
    ("item", "name", "value"), [("Long Road Banner", "M", "5"), ("Veterans' Colours", "Ld", "8")]
)
def test_a_banner_changes_its_units_card(coven, item, name, value):
    reds = coven.reds(at=(30, 10), command=["standard"], items=[item])
    coven.begin()
    assert stats(coven, reds)[name] == value


def test_a_girdle_changes_its_wearers_card(coven):
    hero = coven.add("south", "Exalted Hero", items=["Girdle of the Bear"])
    coven.begin()
    assert stats(coven, hero)["T"] == "5"


def test_fetters_halve_what_a_banner_adds(coven):
    coven.mage("unseen-fetters")
    blues = coven.blues(command=["standard"], items=["Long Road Banner"])
    coven.gather()
    assert changes(coven, "unseen-fetters", blues) == {"M": "2.5"}
