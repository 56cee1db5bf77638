import pytest

from engine.api.regiments import Fleeing
from tests.scenarios.jengen.staffel import AT_THE_SHORE, GAP

TOWN, DOCKS = 8, 16

pytestmark = pytest.mark.rule("jengen.victory")


def winner(river):
    river.begin(side="empire", turn=7)
    river.go_on()
    assert river.game.state.verdict.rule == "jengen.victory"
    return river.game.state.verdict.winner


@pytest.mark.parametrize(
    ("troop", "front", "result"),
    [
        ("Chaos Marauders", TOWN, "chaos"),
        ("Chaos Marauders", 11.9, "chaos"),
        ("Chaos Marauders", 12, None),
        ("Bloodletters", 23.9, None),
        ("Bloodletters", 24, "empire"),
        ("Chaos Chariot", TOWN, "chaos"),
        ("Exalted Hero", TOWN, "empire"),
        ("Exalted Hero", DOCKS, "empire"),
        ("Chaos Giant", TOWN, "empire"),
        ("Chaos Giant", DOCKS, "empire"),
    ],
)
def test_the_town_wins_and_the_docks_draw(river, troop, front, result):
    river.chaos(troop, (GAP, front))
    assert winner(river) == result


def test_one_unit_in_the_town_is_enough_whoever_else_is_there(river):
    river.chaos("Chaos Marauders", (GAP, TOWN))
    river.chaos("Chaos Warriors", (GAP, DOCKS))
    river.empire("Halberdiers", (20, TOWN), models=20)
    assert winner(river) == "chaos"


def test_fleeing_units_and_those_still_aboard_never_count(river):
    unit = river.chaos("Chaos Marauders", (GAP, TOWN))
    river.stage(lambda game: game.mark(unit, Fleeing()))
    river.raft(at=(GAP, AT_THE_SHORE))
    assert winner(river) == "empire"
