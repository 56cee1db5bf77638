from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from icepool import d6

from engine.core.modules import Module
from engine.rules.squads.charge_reach import chance_to_reach
from engine.rules.squads.perils import shows
from engine.rules.squads.psychic_odds import chance_of_perils
from engine.rules.squads.queries import Attack, PerilsRisk, Saves
from engine.rules.squads.status import Charged
from tests.field import PAUSE
from tests.platoon import Platoon, block, line, model
from tests.rules.odds.reckoning import (
    assert_chances,
    assert_losses,
    chances_in,
    near_chance,
    odds_of,
    outlook,
    played,
    preview,
)

pytestmark = pytest.mark.usefixtures("fewer_rehearsals")


def changing(query, **changes):
    module = Module(f"changed_{query.__name__}")
    module.adjusts(query)(lambda game, asked: replace(asked, **changes))
    return module


def firing_range(shooters="Guardsman", targets=None, modules=()):
    platoon = Platoon(modules=modules)
    guard = platoon.squad("south", shooters, line((20, 10), 5))
    foes = platoon.squad("north", targets or model("Guardsman", save=4), block((20, 20), 10))
    platoon.begin("shooting")
    return platoon, guard, foes


def slain(platoon, guard, foes, games):
    def has_fired(match):
        return match.decision.rule != "squads.go-to-ground"

    matches = played(platoon, games, "shoot", guard, foes, until=has_fired)
    return [len(match.game.any_unit(foes).fallen) for match in matches]


@pytest.mark.parametrize(
    ("attack", "saves", "kill"),
    [
        ({}, {}, (d6 >= 4) & (d6 >= 4) & (d6 < 4)),
        (
            {"reroll_hits": "all", "reroll_wounds": "ones"},
            {"rerolls_ones": True, "feel_no_pain": 5},
            (d6.reroll([1, 2, 3], depth=1) >= 4)
            & (d6.reroll([1], depth=1) >= 4)
            & (d6.reroll([1], depth=1) < 4)
            & (d6 < 5),
        ),
        (
            {"hits_on": 2, "second_chance": 5, "ap_on_six": 2},
            {"invulnerable": 6},
            d6.map(lambda face: d6 >= 5 if face == 1 else True)
            & d6.map(lambda face: d6 < 6 if face == 6 else (d6 < 4) & (face >= 4)),
        ),
    ],
)
def test_a_volley_agrees_with_icepool_and_with_real_volleys(attack, saves, kill):
    modules = changing(Attack, **attack), changing(Saves, **saves)
    platoon, guard, foes = firing_range(model("Guardsman"), modules=modules)
    odds = odds_of(platoon, "shoot", guard, foes)
    assert odds.spread.chances == chances_in(10 @ kill.if_else(1, 0), 10)
    assert not odds.is_sampled
    assert_losses(odds, slain(platoon, guard, foes, 80))


def test_a_squad_of_mixed_armour_is_sampled():
    mixed = [model("Guardsman", save=2)] * 2 + [model("Guardsman", save=6)] * 8
    platoon, guard, foes = firing_range(targets=mixed)
    odds = odds_of(platoon, "shoot", guard, foes)
    assert odds.text.startswith("About ")
    assert_losses(odds, slain(platoon, guard, foes, 80))


def face_off(kind, gap, modules=()):
    platoon = Platoon(modules=modules)
    ours = platoon.squad("south", kind, line((20, 10), 3))
    theirs = platoon.squad("north", model("Guardsman", weapons=()), line((20, 11 + gap), 4))
    platoon.begin("assault")
    return platoon, ours, theirs


def test_the_chance_to_reach_counts_fleet():
    platoon, ours, theirs = face_off(model("Guardsman", rules=["Fleet"]), 8.5)

    def reaches(low, high):
        again = max(2 @ d6 >= 9, d6 + high >= 9, key=lambda roll: roll.probability(True))
        return low + high >= 9 or again

    chance = d6.pool(2).expand().map(reaches, star=True).probability(True)
    assert chance_to_reach(platoon.game, platoon.unit(ours), 9) == chance
    text = f"Needs 9 on 2D6, with a reroll: {float(chance):.0%}"
    assert preview(platoon, "charge", ours, theirs).text == text
    matches = played(platoon, 60, "charge", ours, theirs)
    arrived = sum(any(" reach " in entry.text for entry in match.log) for match in matches)
    assert arrived / 60 == near_chance(chance, 60)


def test_the_chance_to_win_and_to_break_agrees_with_real_fights():
    platoon, ours, theirs = face_off("Guardsman", 3, modules=[changing(Saves, invulnerable=4)])

    def outcome(match):
        told = " ".join(entry.text for entry in match.log)
        is_wiped_out = len(match.game.any_unit(theirs).fallen) == 4
        broke = any(e.side == "south" and e.text == "Guardsman (2) break" for e in match.log)
        return "goes to the South" in told or is_wiped_out, broke or is_wiped_out

    order, dice = ("charge", ours, theirs), [3, 4]
    matches = played(platoon, 60, *order, dice=dice, until=lambda m: m.decision.rule == PAUSE)
    assert_chances(odds_of(platoon, *order), map(outcome, matches))


def test_a_locked_squad_has_an_outlook():
    platoon = Platoon()
    ours = platoon.squad("south", "Bloodletter", line((20, 10), 3), status=[Charged(())])
    idle = platoon.squad("south", "Guardsman", line((40, 10), 3))
    platoon.squad("north", "Guardsman", line((20, 11), 2))
    platoon.begin()
    assert outlook(platoon, idle) is None
    assert outlook(platoon, ours).chances[0] > 0.8


@pytest.mark.parametrize("peril", ["sixes", "fours", "doubles"])
@pytest.mark.parametrize("dice", [1, 2, 4])
def test_the_chance_of_perils_is_that_of_counting_every_throw(peril, dice):
    throws = [shows(faces, peril) for faces in product(range(1, 7), repeat=dice)]
    assert chance_of_perils(dice, peril) == Fraction(sum(throws), len(throws))


@pytest.mark.parametrize(("peril", "chance"), [("sixes", "3%"), ("fours", "25%")])
def test_a_psyker_is_told_the_risk_that_the_scenario_sets(peril, chance):
    platoon = Platoon(modules=[changing(PerilsRisk, on=peril)])
    kind = model("Guardsman", rules=["Psyker (1)"])
    psyker = platoon.squad("south", kind, [(20, 10)], powers=["Force"])
    platoon.squad("north", "Guardsman", line((20, 16), 3))
    platoon.begin("psychic", dice=[4])
    told = f"75% to manifest it, Perils {chance}"
    assert platoon.offer("Force 1", psyker).hint.endswith(f"With 2 dice: {told}.")
    platoon.order("Force 1", psyker)
    assert preview(platoon, "spend", None, 2).text == told
