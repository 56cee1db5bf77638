import pytest

from engine.armies.catalogue import ArmyFile, Pick, build_army
from engine.core.cards import card_of
from engine.rules.skirmish.forces import as_force, leader_of
from engine.rules.skirmish.status import Fleeing, KnockedDown
from engine.storage.armies import armoury, listings
from tests.patrol import FAIL, Patrol


def force(*picks):
    file = ArmyFile(format=1, name="Band", unit=tuple(Pick(**pick) for pick in picks))
    return as_force(build_army(file, listings(), armoury())).units


@pytest.mark.rule("skirmish.forces")
def test_every_model_is_its_own_unit_and_only_a_champion_keeps_his_rank():
    band = force({"troop": "Swordsmen", "models": 3, "command": ["champion", "standard"]})
    assert [(entry.name, entry.models, entry.points) for entry in band] == [
        ("Swordsman Champion", 1, listings()["Swordsmen"].points + 10),
        ("Swordsman 2", 1, listings()["Swordsmen"].points),
        ("Swordsman 3", 1, listings()["Swordsmen"].points),
    ]


@pytest.mark.rule("skirmish.forces", "skirmish.stone-thrower")
def test_a_machine_and_its_crew_are_separate_models():
    machine, *crew = force({"troop": "Grudge Thrower"})
    assert (machine.troop.profile.toughness, machine.troop.profile.wounds) == (7, 3)
    assert [(e.troop.profile.toughness, e.troop.profile.wounds) for e in crew] == [(4, 1)] * 3
    assert {entry.joins for entry in crew} == {machine.name}


@pytest.mark.rule("skirmish.forces")
@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_a_character_leads_or_else_a_champion_or_else_the_best_leadership(ranks):
    patrol = Patrol()
    patrol.red((5, 5))
    leader = patrol.red((7, 5), "Veteran", leadership=10)
    if ranks > 1:
        leader = patrol.red((9, 5), "Champion", command=["champion"])
    if ranks > 2:
        leader = patrol.model("south", "Captain of the Empire", (11, 5))
    patrol.begin()
    assert leader_of(patrol.game, "south") == leader
    led = [u.id for u in patrol.game.units() if "Leader" in card_of(patrol.game, u).tags]
    assert led == [leader]


@pytest.mark.rule("skirmish.turn", "skirmish.move")
def test_a_turn_runs_recovery_charges_flight_moves_shooting_and_combat():
    patrol = Patrol()
    patrol.red((5, 15), "Faller", status=[KnockedDown()])
    patrol.red((5, 20), "Coward", status=[Fleeing()])
    charger, archer = patrol.red((30, 10)), patrol.red((50, 10), "Archer", kit=["bow"])
    foe, mark = patrol.blue((30, 15)), patrol.blue((50, 20), "Mark")
    patrol.begin(side="north")
    patrol.go_on(FAIL)
    patrol.order("charge", charger, foe, dice=[1, 1])
    patrol.move(archer, (50, 11))
    patrol.order("done")
    patrol.order("shoot", archer, mark, dice=[1, 1, 1])
    assert [(entry.phase, entry.text) for entry in patrol.match.log] == [
        ("recovery", "Faller stands up"),
        ("recovery", "Coward does not rally"),
        ("charges", "Red charges Blue"),
        ("compulsory", 'Coward flees 2"'),
        ("moves", 'Archer moves 1"'),
        ("shooting", "Archer shoots at Mark, and misses"),
        ("combat", "Red strikes at Blue, and misses"),
        ("combat", "Blue strikes at Red, and misses"),
    ]


@pytest.mark.rule("skirmish.sight")
def test_a_card_says_which_rules_need_a_regiment():
    patrol = Patrol()
    sword = patrol.model("south", "Greatswords", (5, 5))
    patrol.begin()
    notes = card_of(patrol.game, patrol.unit(sword)).notes
    assert [note.text for note in notes] == ["No effect in a skirmish: Stubborn."]
