"""What the player is offered and told."""

from engine.api import Party, Point
from tests.scenarios.bridging_the_gap.riverside import WEST


def menu(raid, unit):
    """The orders that the side panel lists for a model."""
    hidden = ("done", "withdraw", "move-group")
    return [o.key for o in raid.decision.offers if o.unit in (None, unit) and o.key not in hidden]


def test_a_bearer_at_the_bank_is_offered_the_throw_first_and_nothing_idle(raid):
    team = raid.bearers("log", 2, (WEST, 22.7))
    raid.begin("moves")
    raid.carry(team[0], 2.5)
    assert [key for key in menu(raid, team[0]) if raid.offer(key, team[0])] == [
        "throw",
        "carry",
        "put-down",
    ]
    assert raid.offer("pick-up") is None
    assert raid.decision.prompt == "Select a bearer, and throw the log across."
    assert raid.offer("throw", team[0]).label == "Throw it: 2+, or it is ruined"
    assert raid.offer("carry", team[0]).refusal.endswith("but can throw it across.")


def test_orders_to_work_concern_only_those_by_a_wood(raid):
    near, far = raid.raider((3, 30)), raid.raider((3, 24))
    raid.begin("moves")
    assert menu(raid, near) == ["fell", "lash", "move", "hide"]
    concerned = [raid.offer("fell").ask.concerns(Party((unit,))) for unit in (near, far)]
    assert concerned == [True, False]


def test_felling_is_suggested_until_it_begins_and_workers_are_not_waiting_to_move(raid):
    gang = raid.gang(3)
    raid.begin("moves")
    assert raid.decision.prompt == "Move, or select models at a wood to fell trees."
    raid.command("fell", gang)
    assert (raid.decision.prompt, raid.decision.progress) == (
        "Move your models.",
        "1 model not yet moved",
    )


def test_a_carry_through_a_wood_is_told_alike_before_and_after(raid):
    team = raid.bearers("log", 4, (4, 31))
    raid.begin("moves")
    preview = raid.offer("carry", team[0]).ask.preview(raid.south(team[0], 0.4))
    assert preview.text == '0.4" · costs 0.8" in difficult ground · 3.7" left'
    raid.carry(team[0], 0.4)
    entry = raid.match.log[-1]
    assert (entry.text, entry.detail) == (
        'The log is carried 0.4"',
        'costs 0.8" in difficult ground',
    )


def test_a_way_that_goes_by_the_ford_says_so_first_and_in_red(raid):
    ungor = raid.raider((11, 21))
    raid.begin("moves")
    walk, group = raid.offer("move", ungor).ask, raid.offer("move-group").ask
    for preview in (
        walk.preview(walk.propose(raid.spot(ungor, (11, 14)))),
        group.preview(Party((ungor,), Point(11, 14))),
    ):
        assert (preview.tone, preview.text.split(" · ")[0]) == ("illegal", "Ford: lost on 1–3")


def test_the_button_that_confirms_a_withdrawal_is_not_in_the_bottom_bar(raid):
    raid.begin("moves")
    raid.order("withdraw")
    (section,) = raid.decision.report.sections
    assert [(row.cells, row.offers) for row in section.rows] == [
        (("Defender wins",), ("withdraw",))
    ]
    assert raid.decision.default.offer == raid.decision.offers[0].key == "stay"


def test_shooting_speaks_of_models(raid):
    raid.raider((5, 21), "Ungor Raiders")
    raid.guard((5, 14))
    raid.begin("shooting")
    assert raid.decision.hint.startswith("Click a model,")
    assert raid.decision.progress == "1 model can shoot"
