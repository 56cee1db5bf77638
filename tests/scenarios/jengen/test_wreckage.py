from engine.core.props import props_of
from tests.scenarios.jengen.staffel import SINKS_IT, River


def test_planks_float_where_a_raft_sank_until_the_next_turn_is_over():
    river = River()
    raft, cannon = river.raft("Chaos Chariot"), river.cannon()
    river.begin("shooting", side="empire")
    pose = river.unit(raft).pose
    river.answer(river.shot_at_the_rim(cannon, raft), SINKS_IT)
    assert [(prop.look, prop.pose) for prop in props_of(river.game)] == [("wreckage", pose)]
    while river.match.state.turn < 4:
        river.go_on()
    assert pose not in [prop.pose for prop in props_of(river.game)]
