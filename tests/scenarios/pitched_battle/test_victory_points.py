from dataclasses import replace

import pytest

from engine.api import Module, Whereabouts
from engine.api.regiments import Award, Fleeing, Trophy, VictoryPoints, WinningLead
from engine.core.battles import result_of
from engine.core.turns import standing
from engine.rules.regiments.trophies import Won
from tests.field import Field
from tests.fights import FAIL, Fight

pytestmark = pytest.mark.rule("regiments.victory-points")


def armies(**more):
    """Each side has a general far from the action."""
    field = Field("pitched-battle", terrain="open", **more)
    field.add("south", "General of the Empire", name="General", at=(70, 2))
    field.add("north", "Exalted Hero", name="Hero", at=(70, 46))
    return field


def run_off(field, troop, **pick):
    unit = field.add("north", troop, at=(10, 47), facing=90, **pick)
    field.stage(lambda game: game.mark(unit, Fleeing()))
    field.begin("compulsory", side="north", dice=[6, 6, 3, 3])
    return field.unit(unit)


def breakdown(field):
    south, _ = result_of(field.game).report.sections
    return [row.cells for row in south.rows]


def test_a_unit_that_flees_off_the_table_yields_its_cost_but_not_its_standard():
    field = armies()
    unit = run_off(field, "Chaos Marauders", models=10, command=["standard"])
    assert standing(field.game).reason == f"South {unit.points:g}, North 0"


@pytest.mark.parametrize(("cost", "winner"), [(99, None), (100, "south")])
def test_it_takes_a_lead_of_a_hundred_to_win(cost, winner):
    field = armies()
    run_off(field, "Chaos Marauders", changes={"points": cost})
    assert standing(field.game).winner == winner


@pytest.mark.parametrize(("models", "score"), [(1, "South 40"), (2, "South 0")])
def test_a_unit_yields_nothing_until_its_last_model_falls(models, score):
    field = armies()
    guns = field.add("south", "Handgunners", at=(10, 10))
    foes = field.add("north", "Chaos Marauders", models=models, at=(10, 18), changes={"points": 40})
    field.begin("shooting")
    field.order("shoot", guns, foes, dice=[6, 6] + [1, 1] * (models - 1))
    assert standing(field.game).reason == f"{score}, North 0"


def test_the_general_is_worth_a_hundred_more_and_an_armys_end_is_the_battles():
    field = Field("pitched-battle", terrain="open")
    field.add("south", "Swordsmen", at=(70, 2))
    hero = run_off(field, "Exalted Hero", name="Hero", changes={"points": 150})
    assert not hero.is_on_table
    assert field.game.state.verdict.winner == "south"
    assert breakdown(field) == [("Hero", "150"), ("The enemy general", "100"), ("Total", "250")]
    assert field.entries("regiments.victory-points")[0].detail == "Hero 150; The enemy general 100"


def test_the_battle_goes_on_while_an_army_has_a_unit_still_to_come():
    field = Field("pitched-battle", terrain="open")
    field.add("south", "Swordsmen", at=(70, 2))
    field.add("north", "Chaos Warriors")
    assert not run_off(field, "Exalted Hero").is_on_table
    assert field.game.state.verdict is None


def test_a_standard_lost_in_a_rout_scores_while_its_unit_lives():
    fight = Fight("pitched-battle", terrain="open")
    blues = fight.blues(5, attacks=0, command=["standard"])
    fight.attack(fight.reds(20, attacks=0), blues)
    fight.fight(*FAIL)
    fight.go_on([6, 6, 1, 1])
    assert fight.left(blues) == 4
    assert breakdown(fight) == [("Blues' standard", "25"), ("Total", "25")]


@pytest.mark.parametrize(
    ("kind", "row"),
    [
        ("battle standard", ("Banner's battle standard", "100")),
        ("challenge", ("Banner, slain by a champion", "50")),
    ],
)
def test_a_battle_standard_and_a_champions_kill_score_beside_the_characters_cost(kind, row):
    field = armies()
    banner = field.add("north", "Exalted Hero", name="Banner", command=["battle standard"])
    field.stage(lambda game: game.change(banner, models=(), whereabouts=Whereabouts.GONE))
    field.stage(lambda game: game.remember(Won((Trophy("south", kind, banner),))))
    field.begin()
    assert breakdown(field)[:2] == [("Banner", f"{field.unit(banner).points:g}"), row]


def test_another_module_can_change_the_awards_and_the_lead_that_wins():
    variant = Module("variant")

    @variant.adjusts(VictoryPoints)
    def the_high_ground(game, earned):
        more = (Award("ground", "The high ground", 30),) * (earned.side == "north")
        return replace(earned, awards=earned.awards + more)

    variant.adjusts(WinningLead)(lambda game, lead: WinningLead(30))
    field = armies(modules=[variant])
    field.begin()
    assert (standing(field.game).winner, result_of(field.game).margin) == ("north", 30)
