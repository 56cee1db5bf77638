import pytest

from engine.core.units import Whereabouts
from engine.reports.losses import tallies_of
from tests.reports.staging import GOR, MINOTAUR, WARRIORS, loose, staged


def test_loose_models_are_tallied_by_kind_and_those_who_got_away_are_no_loss():
    game = loose({})
    game.change(GOR, models=(), whereabouts=Whereabouts.GONE)
    game.change(MINOTAUR, whereabouts=Whereabouts.GONE)
    tallies = tallies_of(game, "attacker")
    assert [(t.name, t.models, t.lost, t.away) for t in tallies] == [
        ("Minotaur", 1, 0, 1),
        ("Gor", 10, 1, 0),
        ("Ungor", 9, 0, 0),
        ("Raider", 5, 0, 0),
    ]
    assert sum(t.points_lost for t in tallies) == game.any_unit(GOR).points


def test_a_regiment_loses_its_share_of_points():
    game = staged({WARRIORS: (30, 30, 270)})
    unit = game.change(WARRIORS, models=game.unit(WARRIORS).models[:-4])
    share = pytest.approx(unit.points * 4 / unit.size)
    (tally,) = (t for t in tallies_of(game, "chaos") if t.lost)
    assert (tally.name, tally.lost, tally.points_lost) == (unit.name, 4, share)
