from engine.rules.regiments.ground import way_out
from engine.table.geometry import Pose
from engine.table.paths import Barrier, free_run
from engine.table.shapes import rectangle


def test_a_unit_that_starts_partly_in_a_barrier_may_leave_but_not_creep_deeper():
    unit = rectangle(Pose(10, 10, 90), 4, 1)
    barriers = way_out([Barrier(rectangle(Pose(10, 13.5, 90), 6, 4), "a hull")], unit)
    assert free_run(unit, 90, 11, barriers) < 0.001
    assert free_run(unit, 270, 11, barriers) == 11
