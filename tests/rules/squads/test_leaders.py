from dataclasses import replace

import pytest

from engine.core.cards import card_of
from engine.core.modules import Module
from engine.core.units import Whereabouts
from engine.rules.squads.phases import MUSTER
from engine.rules.squads.status import FallingBack
from tests.platoon import Platoon, line, model
from tests.rules.squads.firing_range import FAR_AWAY, FiringRange, dummy, gun, gunner

SHARPSHOOTER = gunner(gun(ap=1))


def troops(platoon, unit):
    return [model.troop.name for model in platoon.unit(unit).models]


@pytest.mark.rule("squads.commissar")
@pytest.mark.parametrize(("roll", "spared"), [(3, "Sergeant"), (2, "Veteran")])
def test_a_commissar_shoots_a_man_and_the_squad_holds(roll, spared):
    scene = FiringRange(SHARPSHOOTER, ["Guardsman", "Veteran", "Sergeant", "Commissar"])
    scene.fire(4, 4, 6, 6, roll)
    assert troops(scene, scene.targets) == [spared, "Commissar"]
    assert not scene.unit(scene.targets).has(FallingBack)


@pytest.mark.rule("squads.commissar")
def test_a_commissar_shoots_a_psyker_who_suffers_perils():
    platoon = Platoon()
    platoon.counts_dice = False
    kinds = ["Primaris Psyker", "Commissar", "Guardsman"]
    squad = platoon.squad("south", kinds, line((20, 10), 3), powers=["Hammerhand"])
    platoon.squad("north", "Guardsman", FAR_AWAY)
    platoon.begin("psychic", dice=[2])
    cast = next(offer for offer in platoon.decision.offers if "Hammerhand" in offer.label)
    platoon.answer(cast.suggest())
    platoon.answer(replace(platoon.decision.default, value=2), dice=[6, 6])
    while not platoon.told("squads.commissar"):
        assert not platoon.is_paused
        platoon.go_on()
    assert "Primaris Psyker" not in troops(platoon, squad)


@pytest.mark.rule("squads.commissar")
@pytest.mark.parametrize(("x", "roll"), [(26.9, "Leadership 10"), (27.1, "Leadership 7")])
def test_aura_of_discipline_lends_leadership_within_six_inches(x, roll):
    scene = FiringRange(SHARPSHOOTER, model("Guardsman"), count=2)
    scene.squad("north", "Lord Commissar", [(x, 27.7)])
    assert scene.fire(4, 4, 3, 3)[-1] == roll


def _beside(host, character="Lord Commissar"):
    platoon = Platoon()
    squad = platoon.squad("south", host, [(20, 14)], name="Squad")
    hero = platoon.squad("south", character, [(20, 8)])
    platoon.squad("north", "Guardsman", FAR_AWAY)
    platoon.begin("movement", "movement")
    return platoon, squad, hero


@pytest.mark.rule("squads.join-unit")
@pytest.mark.parametrize(
    ("host", "character", "far", "joins"),
    [
        ("Guardsman", "Lord Commissar", 3.1, True),
        ("Guardsman", "Lord Commissar", 2.9, False),
        ("Guardsman", "Sergeant", 4, False),
        ("Scout Sentinel", "Lord Commissar", 4, False),
        ("Keeper of Secrets", "Herald of Slaanesh", 4, False),
    ],
)
def test_an_independent_character_joins_by_moving_into_coherency(host, character, far, joins):
    platoon, squad, hero = _beside(host, character)
    platoon.drag(hero, 0, far)
    platoon.order("done")
    assert (character in troops(platoon, squad)) == joins
    assert platoon.unit(hero).is_on_table != joins


@pytest.mark.rule("squads.join-unit")
@pytest.mark.parametrize(("far", "stays"), [(3, False), (0.5, True)])
def test_he_leaves_by_moving_out_of_coherency(far, stays):
    platoon, squad, hero = _beside("Guardsman")
    platoon.drag(hero, 0, 4)
    platoon.order("done")
    platoon.order(f"leave {hero}", squad)
    platoon.drag(hero, 0, -far)
    platoon.order("done")
    assert ("Lord Commissar" in troops(platoon, squad)) == stays


@pytest.mark.rule("squads.join-unit")
def test_he_stands_alone_when_his_squad_is_wiped_out():
    platoon, squad, hero = _beside(dummy())
    firer = platoon.squad("north", gunner(), [(20, 30)])
    platoon.begin("movement")
    platoon.drag(hero, 0, 4)
    platoon.order("done")
    platoon.go_on()
    platoon.order("done")
    platoon.shoot(firer, squad, [4, 4])
    assert [unit.id for unit in platoon.game.units("south")] == [hero]


def warlord(trait, *phases, dice=(), side=None):
    """The trait is rolled while the army is in reserve. Then it is back where it was put."""
    placed = Module("placed")

    @placed.during(MUSTER, order=-60)
    async def withdraw(game):
        for unit in game.units():
            game.change(unit.id, whereabouts=Whereabouts.RESERVE)

    @placed.during(MUSTER, order=-40)
    async def come_back(game):
        for unit in game.units(where=Whereabouts.RESERVE):
            game.change(unit.id, whereabouts=Whereabouts.TABLE)

    platoon = Platoon(modules=[placed])
    commander = model("Company Commander", weapons=(gun(kind="heavy"),))
    platoon.staff = platoon.squad("south", commander, [(20, 10)])
    platoon.squad("south", "Lord Commissar", [(66, 3)])
    platoon.near = platoon.squad("south", "Guardsman", line((26, 10), 3))
    platoon.far = platoon.squad("south", "Guardsman", line((38, 10), 2))
    platoon.third = platoon.squad("south", "Guardsman", [(14, 10)])
    platoon.foe = platoon.squad("north", SHARPSHOOTER, [(33, 26)])
    platoon.begin("muster", *phases, dice=[trait, *dice], side=side)
    return platoon


@pytest.mark.rule("squads.guard-traits")
def test_the_senior_officer_is_warlord_and_his_card_says_so():
    platoon = warlord(5)
    notes = [note.text for note in card_of(platoon.game, platoon.unit(platoon.staff)).notes]
    assert 'Warlord: his orders reach 18".' in notes


@pytest.mark.rule("squads.guard-traits")
def test_trait_one_sends_d3_squads_ahead():
    platoon = warlord(1, "deployment", dice=[3])
    scouts = [offer.unit for offer in platoon.decision.offers if offer.key == "scout"]
    assert scouts == [platoon.near, platoon.far]


@pytest.mark.rule("squads.guard-traits")
def test_trait_two_is_preferred_enemy():
    platoon = warlord(2, "shooting")
    platoon.shoot(platoon.staff, platoon.foe, [1, 2])
    assert platoon.rolls()[-1] == "reroll"


@pytest.mark.rule("squads.guard-traits")
@pytest.mark.parametrize(("squad", "check"), [("near", []), ("far", [1, 1])])
def test_trait_three_spares_those_near_him_a_morale_check(squad, check):
    platoon = warlord(3, "shooting", side="north")
    platoon.shoot(platoon.foe, getattr(platoon, squad), [4, 4, *check])
    assert bool(platoon.told("squads.morale")) == bool(check)


@pytest.mark.rule("squads.guard-traits")
@pytest.mark.parametrize(("trait", "roll"), [(4, "hit 3+"), (5, "hit 6+")])
def test_trait_four_is_relentless(trait, roll):
    platoon = warlord(trait, "movement", "shooting")
    platoon.drag(platoon.staff, 0, 2)
    platoon.order("done")
    platoon.shoot(platoon.staff, platoon.foe, [2])
    assert platoon.rolls()[-1] == roll


@pytest.mark.rule("squads.guard-traits")
@pytest.mark.parametrize("trait", [4, 5])
def test_trait_five_carries_orders_further(trait):
    platoon = warlord(trait, "shooting")
    assert (platoon.refusal("double", platoon.far) is None) == (trait == 5)


@pytest.mark.rule("squads.guard-traits")
@pytest.mark.parametrize("trait", [4, 6])
def test_trait_six_gives_a_third_order(trait):
    platoon = warlord(trait, "shooting")
    for unit in (platoon.staff, platoon.near):
        platoon.order("double", unit, dice=[3, 3])
    assert (platoon.refusal("double", platoon.third) is None) == (trait == 6)
