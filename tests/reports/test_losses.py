import pytest

from engine.core.units import Whereabouts
from engine.reports.losses import tallies_of
from tests.reports.staging import GOR, MINOTAUR, WARRIORS, loose, staged
from tests.scenarios.eidolan.siege import Siege


def test_loose_models_are_tallied_by_kind_and_those_who_got_away_are_no_loss():
    game = loose({})
    game.change(GOR, models=(), whereabouts=Whereabouts.GONE)
    game.change(MINOTAUR, whereabouts=Whereabouts.GONE)
    tallies = tallies_of(game, "attacker")
    assert [(t.name, t.models, t.lost, t.away) for t in tallies] == [
        ("Minotaur", 1, 0, 1),
        ("Gor", 14, 1, 0),
        ("Ungor", 8, 0, 0),
        ("Raider", 5, 0, 0),
    ]
    assert sum(t.points_lost for t in tallies) == game.any_unit(GOR).points


def test_a_regiment_loses_its_share_of_points():
    game = staged({WARRIORS: (30, 30, 270)})
    unit = game.change(WARRIORS, models=game.unit(WARRIORS).models[:-4])
    share = pytest.approx(unit.points * 4 / unit.size)
    (tally,) = (t for t in tallies_of(game, "chaos") if t.lost)
    assert (tally.name, tally.lost, tally.points_lost) == (unit.name, 4, share)


@pytest.mark.parametrize(("die", "lost"), [(1, 1), (4, 0), (6, 0)])
def test_a_scenario_may_count_the_fallen_among_the_living(die, lost):
    siege = Siege(round=4, of=4)
    siege.hurt(siege.guard(count=3))
    siege.call_the_roll([die])
    siege.order("done")
    assert siege.verdict.reason.endswith(f"{3 - lost} survivors")
    assert sum(tally.lost for tally in tallies_of(siege.game, "defender")) == lost
