import pytest

from engine.core.cards import card_of
from engine.storage.armies import squad_catalogue
from tests.platoon import Platoon, line, model


def card(kinds, count=1):
    platoon = Platoon()
    unit = platoon.squad("south", kinds, line((20, 10), count, (2.5, 0)))
    platoon.begin()
    return card_of(platoon.game, platoon.unit(unit))


def unenforced(troop):
    return " ".join(note.text for note in card(troop).notes if "not enforced" in note.text)


def test_a_card_shows_the_rank_and_file_and_counts_the_odd_guns():
    shown = card(["Sergeant", model("Guardsman", "Flamer"), "Guardsman", "Guardsman"], 4)
    assert dict(shown.stats).items() >= {("A", "1"), ("Ld", "7"), ("Sv", "5+"), ("Inv", "–")}
    assert {"Flamer ×1", "Lasgun ×2", "Frag grenade"} <= set(shown.tags)


def test_a_vehicles_card_shows_armour_and_hull_points():
    assert dict(card("Taurox").stats).items() >= {("Fr", "11"), ("Re", "10"), ("HP", "3")}


@pytest.mark.parametrize("troop", squad_catalogue().troops)
def test_a_card_owns_up_to_each_rule_that_is_not_enforced(troop):
    listing = squad_catalogue().troops[troop]
    rules = " ".join(listing.rules)
    has = {
        "Vector Strike": "Flying" in rules,
        "Jink": "Flying" in rules or listing.type == "Jetbike",
        "Challenges": "Character" in rules,
        "Transport": listing.category == "Transport",
        "Bulky": "Bulky" in rules,
        "warlord trait": listing.category == "HQ" and "Daemon" in rules,
    }
    said = unenforced(troop)
    assert {rule: rule in said for rule in has} == has
