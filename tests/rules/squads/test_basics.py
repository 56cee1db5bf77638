from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.core.props import Ambience
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.squads.opening import seize_initiative
from engine.rules.squads.queries import Characteristics, Night
from tests.platoon import Platoon, line, model
from tests.rules.squads.firing_range import FiringRange, dummy, gun, gunner


def changing(side, **values):
    """A module that changes the profiles of one side."""
    spell = Module("spell")

    @spell.adjusts(Characteristics)
    def change(game, query):
        changed = query.profile._replace(**values)
        return replace(query, profile=changed) if query.unit.side == side else query

    return spell


def brawl(attacker, defender, dice, **table):
    platoon = Platoon(**table)
    platoon.squad("south", attacker, [(20, 10)])
    platoon.squad("north", defender, [(20, 10.99)])
    platoon.begin("assault", dice=dice)
    return platoon


@pytest.mark.rule("squads.profile")
def test_strength_is_multiplied_before_it_is_added_to():
    fist = gun(kind="melee", strength=None, strength_times=2, strength_bonus=1)
    foe = dummy(toughness=8, attacks=0)
    assert brawl(gunner(fist), foe, [4, 1]).rolls() == ["hit 4+", "wound 5+"]


@pytest.mark.rule("squads.profile")
def test_only_attacks_pass_ten():
    spell = changing("south", strength=12, attacks=12)
    foe = dummy(toughness=10, attacks=0)
    platoon = brawl("Guardsman", foe, [4] + [1] * 12, modules=[spell])
    assert platoon.rolls() == ["hit 4+", "wound 4+"]


@pytest.mark.rule("squads.profile")
def test_no_weapon_skill_is_hit_without_a_roll():
    assert brawl("Guardsman", dummy(weapon_skill=0, attacks=0), [1]).rolls() == ["wound 4+"]


@pytest.mark.rule("squads.profile")
@pytest.mark.parametrize("characteristic", ["strength", "toughness"])
def test_a_model_brought_to_no_strength_or_toughness_dies(characteristic):
    scene = FiringRange(modules=[changing("north", **{characteristic: 0})])
    scene.begin("psychic")
    assert scene.told("squads.profile") == ["Targets waste away: 3 slain"]


@pytest.mark.rule("squads.tests")
@pytest.mark.parametrize(("dice", "outcome"), [([4, 4], "hold"), ([4, 5, 1, 1], "break")])
def test_leadership_is_the_best_in_the_unit_and_equalling_it_passes(dice, outcome):
    scene = FiringRange(gunner(gun(ap=1)), ["Guardsman", "Guardsman", "Sergeant"])
    assert "Leadership 8" in scene.fire(4, 4, *dice)
    assert scene.told("squads.morale")[0].endswith(outcome)


@pytest.mark.rule("squads.tests")
@pytest.mark.parametrize(
    ("toughness", "dice", "left"), [(3, [3], 2), (3, [4, 1], 1), (7, [6, 1], 1)]
)
def test_a_characteristic_test_needs_no_more_than_the_value_and_no_six(toughness, dice, left):
    scene = FiringRange(gunner(gun("Warpflame", strength=5)), dummy(toughness=toughness))
    scene.fire(4, 6, *dice)
    assert scene.left == left


@pytest.mark.rule("squads.tests")
def test_no_die_is_rerolled_twice():
    marksman = gunner(gun("Twin-linked"), rules=["Preferred Enemy"], ballistic_skill=7)
    assert FiringRange(marksman).fire(1, 1) == ["hit 2+", "reroll"]


@pytest.mark.rule("squads.measuring")
@pytest.mark.parametrize(("away", "refusal"), [(25.25, None), (25.35, "It is out of range.")])
def test_range_runs_from_rim_to_rim(away, refusal):
    scene = FiringRange(targets=dummy("Ogryn"), away=away)
    scene.begin("shooting")
    assert scene.shot_refusal == refusal


@pytest.mark.rule("squads.measuring")
def test_bases():
    sizes = {"Guardsman": 25, "Ogryn": 40, "Nurglings": 40, "Heavy Weapons Team": 60}
    sizes |= {"Scout Sentinel": 60, "Bloodthirster": 60}
    platoon = Platoon()
    spots = line((10, 10), len(sizes), (5, 0))
    units = {t: platoon.squad("south", t, [at]) for t, at in zip(sizes, spots, strict=True)}
    platoon.begin("movement")
    across = {t: round(platoon.unit(u).models[0].disc.radius * 50.8) for t, u in units.items()}
    assert across == sizes


@pytest.mark.rule("squads.turn")
def test_each_side_plays_four_phases_in_a_game_turn():
    psyker = model("Primaris Psyker")
    platoon = Platoon()
    platoon.counts_dice = False
    for side, y in (("south", 10), ("north", 20)):
        platoon.squad(side, psyker, [(20, y)], powers=["Prescience"])
    platoon.begin(side="north", turn=1)
    seen = {}
    while (state := platoon.game.state).turn < 3:
        if not platoon.is_paused and platoon.decision.side == state.side:
            seen[state.turn, state.side, state.phase] = True
        platoon.order("go" if platoon.is_paused else "done")
    phases = ("movement", "psychic", "shooting", "assault")
    assert list(seen)[:8] == [(2, side, phase) for side in ("south", "north") for phase in phases]


def _deployed_with(module):
    platoon = Platoon(modules=[module])
    platoon.squad("south", "Guardsman", [(20, 10)])
    platoon.squad("north", "Guardsman", [(20, 30)])
    platoon.begin("deployment", turn=0)
    return platoon


@pytest.mark.rule("squads.seize")
@pytest.mark.parametrize(
    ("key", "dice", "first"),
    [("seize", [6], "north"), ("seize", [5], "south"), ("wait", [], "south")],
)
def test_the_second_player_seizes_the_initiative_on_a_six(key, dice, first):
    scenario = Module("scenario")

    @scenario.during(DEPLOYMENT, order=90)
    async def offer_the_initiative(game):
        game.then(seize_initiative)

    platoon = _deployed_with(scenario)
    assert platoon.decision.side == "north"
    platoon.order(key, dice=dice)
    platoon.go_on()
    assert (platoon.game.state.turn, platoon.decision.side) == (1, first)


@pytest.mark.rule("squads.night")
@pytest.mark.parametrize(("turn", "saves"), [(1, ["cover 6+"]), (2, [])])
def test_night_gives_stealth_in_the_first_game_turn(turn, saves):
    dusk = Module("dusk")
    dusk.adjusts(Night)(lambda game, night: replace(night, is_dark=True))
    scene = FiringRange(modules=[dusk])
    scene.begin("shooting", turn=turn)
    assert scene.game.adjusted(Ambience()).is_night == bool(saves)
    scene.shoot(scene.firers, scene.targets, [4, 4] + [6] * len(saves))
    assert scene.rolls()[2:] == saves
