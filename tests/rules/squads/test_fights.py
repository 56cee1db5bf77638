import pytest

from engine.rules.squads.contact import is_locked, touching
from engine.rules.squads.status import Damage
from tests.platoon import line
from tests.rules.squads.brawl import BASE, KILL, MISS, NORTH, SOUTH, Brawl, dummy, north_of, trooper

FEARLESS = ["Fearless"]


def blows(brawl, who="South", rule="squads.attacks"):
    return [entry.detail for entry in brawl.entries(rule) if entry.text.startswith(who)]


@pytest.mark.rule("squads.initiative")
def test_the_quicker_model_kills_before_the_slower_strikes():
    brawl = Brawl()
    south, north = brawl.pair(trooper(), trooper(initiative=4))
    brawl.begin("assault", dice=KILL)
    assert (brawl.count(south), brawl.count(north)) == (0, 1)


@pytest.mark.rule("squads.initiative")
def test_equal_initiatives_strike_together():
    brawl = Brawl()
    south, north = brawl.pair(trooper(), trooper())
    brawl.begin("assault", dice=KILL + KILL)
    assert (brawl.count(south), brawl.count(north)) == (0, 0)
    assert brawl.is_paused


@pytest.mark.rule("squads.initiative")
def test_models_pile_in_three_inches_and_fight_within_two_of_a_comrade_in_contact():
    brawl = Brawl()
    column = [SOUTH, (20, 17.1), (20, 14.2), (20, 11.3), (20, 8.4)]
    south = brawl.squad("south", trooper(), column, name="South")
    brawl.squad("north", dummy(), [NORTH])
    brawl.begin("assault", dice=MISS * 3)
    assert blows(brawl)[0].startswith("Initiative 3, 3 attacks")
    assert brawl.centres(south)[-1].y == pytest.approx(8.4 + 3 + 3, abs=0.1)


@pytest.mark.rule("squads.attacks")
@pytest.mark.parametrize(("troop", "attacks"), [("Guardsman", 1), ("Sergeant", 3)])
def test_a_pistol_and_a_blade_give_an_extra_attack(troop, attacks):
    brawl = Brawl()
    brawl.pair(trooper(troop=troop), dummy())
    brawl.begin("assault", dice=MISS * attacks)
    assert f" {attacks} attack" in blows(brawl)[0]


@pytest.mark.rule("squads.attacks")
@pytest.mark.parametrize(
    ("rules", "is_busy", "attacks"),
    [((), False, 2), (["Defensive Grenades"], False, 1), (["Defensive Grenades"], True, 2)],
)
def test_charging_gives_an_attack_unless_a_free_target_has_defensive_grenades(
    rules, is_busy, attacks
):
    brawl = Brawl()
    south, north = brawl.pair(trooper(), dummy(rules=rules), gap=3)
    if is_busy:
        brawl.squad("south", dummy(), [north_of(north_of(SOUTH, 3), 0)])
    brawl.begin("assault")
    brawl.order("charge", south, north, dice=[3, 3, *MISS * attacks])
    assert f" {attacks} attack" in blows(brawl)[0]


@pytest.mark.rule("squads.attacks")
def test_random_attacks_are_rolled_and_logged_for_their_own_unit():
    brawl = Brawl()
    brawl.pair(trooper(), trooper(rules=["Extra Attacks (D6)"]))
    brawl.begin("assault", dice=[4, *MISS * 6])
    assert brawl.told("squads.attacks")[0] == "North rolls 4 extra attacks"
    assert "5 attacks" in blows(brawl, "North strikes")[0]


@pytest.mark.rule("squads.melee-to-hit")
@pytest.mark.parametrize(("skill", "needed"), [(2, 3), (3, 4), (6, 4), (7, 5)])
def test_the_roll_to_hit(skill, needed):
    for face, survivors in (([needed - 1], 1), ([needed, 6, 1], 0)):
        brawl = Brawl()
        _, north = brawl.pair(trooper(), dummy(weapon_skill=skill))
        brawl.begin("assault", dice=face)
        assert brawl.count(north) == survivors


@pytest.mark.rule("squads.melee-to-hit")
def test_the_majority_skill_counts_and_the_nearest_model_falls_with_no_cover_save():
    brawl = Brawl()
    brawl.squad("south", trooper(initiative=4), [SOUTH], name="South")
    rules = ["Fearless", "Shrouded", "Stealth"]
    kinds = [dummy(troop="Veteran", weapon_skill=9), *[dummy(rules=rules, weapon_skill=2)] * 2]
    north = brawl.squad("north", kinds, line(NORTH, 3, (0, 1.5)))
    brawl.begin("assault", dice=[3, 6, 4])
    assert [model.troop.name for model in brawl.unit(north).fallen] == ["Veteran"]


@pytest.mark.rule("squads.melee-to-hit")
def test_blows_at_a_squad_that_has_just_died_fall_on_its_character():
    brawl = Brawl()
    kinds = [trooper(troop="Veteran", strength=4, initiative=5), trooper(initiative=5)]
    brawl.squad("south", kinds, [SOUTH, (21, 20)], name="South")
    squad = brawl.squad("north", dummy(), [NORTH])
    hero = brawl.squad("north", dummy(troop="Primaris Psyker", rules=FEARLESS), [(20, 22.5)])
    brawl.attach(hero, squad)
    brawl.begin("assault", dice=[*KILL, *KILL, *MISS])
    assert not brawl.unit(squad).is_on_table
    assert brawl.wounds_lost(hero) == 1
    assert blows(brawl, "Primaris") and is_locked(brawl.game, brawl.unit(hero))


@pytest.mark.rule("squads.multiple-combat")
def test_units_joined_by_contact_fight_one_combat_and_each_loser_tests():
    brawl = Brawl()
    brawl.squad("south", trooper(), line(SOUTH, 2, (2.9, 0)), name="South")
    left = brawl.squad("north", dummy(wounds=3), [NORTH], name="Left")
    right = brawl.squad("north", dummy(wounds=3), [(22.9, NORTH[1])], name="Right")
    brawl.begin("assault", dice=[*KILL, *KILL, 2, 3, 2, 3])
    assert brawl.told("squads.multiple-combat") == ["Fight: South against Left and Right"]
    assert (brawl.wounds_lost(left), brawl.wounds_lost(right)) == (1, 1)
    assert brawl.told("squads.morale") == ["Left holds", "Right holds"]
    assert brawl.details("squads.morale") == ["lost the fight by 2"] * 2


@pytest.mark.rule("squads.multiple-combat")
def test_units_that_do_not_touch_fight_separate_combats():
    brawl = Brawl()
    brawl.pair(trooper(), dummy())
    brawl.squad("south", trooper(), [(22, 20)])
    brawl.squad("north", dummy(), [(22, 20 + BASE)])
    brawl.begin("assault", dice=MISS * 2)
    assert brawl.told("squads.combat-result") == ["The fight is drawn, 0 all"] * 2


@pytest.mark.rule("squads.vehicle-melee")
def test_a_fight_with_a_vehicle_has_no_result_and_holds_nobody():
    brawl = Brawl()
    south, _ = brawl.pair(trooper(strength=5), "Taurox", width=90 / 25.4)
    brawl.begin("assault", "movement")
    brawl.order("done", dice=[3, 5])
    assert blows(brawl, rule="squads.vehicle-melee")
    assert not brawl.told("squads.combat-result")
    brawl.drag(south, 0, -4)
    assert brawl.centres(south) == [(20, 16)]


@pytest.mark.rule("squads.initiative")
def test_an_immobilised_walker_does_not_pile_in():
    brawl = Brawl()
    brawl.squad("south", dummy(rules=FEARLESS, initiative=1), [SOUTH, (20, 17.1)])
    spot = north_of(SOUTH, 0, 60 / 25.4)
    walker = brawl.squad("north", trooper(troop="Armoured Sentinel"), [spot])
    brawl.stage(
        lambda game: game.change_model(walker, game.unit(walker).models[0].marked(Damage(True)))
    )
    brawl.begin("assault", dice=[6, 6, 1])
    assert brawl.centres(walker) == [spot]
    assert touching(brawl.game, brawl.game.units("south")[0], brawl.unit(walker)).any()
