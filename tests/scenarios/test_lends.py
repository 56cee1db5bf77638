"""Every lend works on a plain table, with nothing but what it says that it needs."""

import pytest

from engine.bots.players import bot_answer
from engine.storage.lending import loans_for
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import make_setup
from tests.scenarios.plain import begin, play, write_plain
from tests.shipped import SCENARIOS

LOANS = [
    (rules, loan) for rules in ("regiments", "skirmish", "squads") for loan in loans_for(rules)
]
FEATURES = {
    "water": {"kind": "water", "at": [24, 18], "size": [48, 4], "current": 0},
    "river": {"kind": "river", "at": [24, 18], "size": [6, 4]},
    "wood": {"kind": "wood", "at": [24, 28], "size": [20, 6]},
}
ARMIES = {
    "regiments": ("empire-250", "chaos-250"),
    "skirmish": ("dwarfs-250", "chaos-250"),
    "squads": ("Flamer.toml", "Guardsman.toml"),
}
NEED_LARGE_ARMIES = {"sinking", "river_bed", "second_wave"}
LARGE_ARMIES = "empire-1500", "chaos-first-wave"
ARMY = 'format = 1\nrules = "squads"\nname = "Few"\n'
SQUAD = '[[unit]]\nname = "%s"\nmodels = [{ troop = "%s", count = %d }]\n'
CAST = {"side": "north", "zone": "middle"}
PRIZE = {"title": "Camp", "zone": "south", "points": 500, "side": "north"}


def borrower(path, rules, loans):
    lends = [loan.lend for loan in loans]
    kinds = {kind for lend in lends for kind in lend.terrain}
    path.mkdir(exist_ok=True)
    for troop, count in (("Flamer", 2), ("Guardsman", 12)):
        squads = (SQUAD % (name, troop, count) for name in ("Left", "Centre", "Right"))
        (path / f"{troop}.toml").write_text(ARMY + "".join(squads))
    return write_plain(
        path,
        rules,
        turns=6,
        armies=LARGE_ARMIES if NEED_LARGE_ARMIES & {each.key for each in loans} else ARMIES[rules],
        features=[feature for kind, feature in FEATURES.items() if kind in kinds],
        modules=[module for lend in lends for module in lend.modules],
        roles={role: CAST[part.kind] for lend in lends for role, part in lend.roles.items()},
        objectives={"camp": PRIZE},
    )


def pages(folder):
    return {rule.id for section in load_rulebook(folder).sections for rule in section.rules}


@pytest.mark.parametrize(
    ("rules", "loan"), LOANS, ids=[f"{loan.lender.id}.{loan.key}-{rules}" for rules, loan in LOANS]
)
def test_a_lend_ticked_alone_brings_its_rule_into_play(tmp_path, rules, loan):
    folder = borrower(tmp_path / "borrower", rules, loan.with_its_needs())
    match = begin(folder)
    assert loan.is_taken_by(folder.scenario)
    assert list(loan.lacks(folder.scenario, match.setup.table)) == []
    book = pages(folder)
    needs = [other for other in loan.with_its_needs() if other.key != loan.key]
    lent = book - pages(borrower(tmp_path / "without", rules, needs))
    # Its page may share a section with those of a lend that it needs.
    lent = lent or {f"{loan.lender.id}.{loan.key}"}
    assert not lent & {"jengen.victory", "gap.end", "eidolan.victory", "regiments.victory-points"}
    while match.decision is not None:
        match.answer(bot_answer("tactician", match))
        if match.state.turn and lent & {entry.rule for entry in match.log}:
            break
    cited = {entry.rule for entry in match.log}
    assert cited & lent
    assert cited <= book


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_a_lender_lacks_nothing_for_the_lends_that_it_uses(folder):
    scenario, table = folder.scenario, make_setup(folder, 1).table
    taken = (loan for loan in loans_for(scenario.rules) if loan.is_taken_by(scenario))
    assert [lack for loan in taken for lack in loan.lacks(scenario, table)] == []


def test_a_borrower_is_told_what_it_lacks(tmp_path):
    (loan,) = (loan for loan in loans_for("skirmish") if loan.key == "log_bridges")
    folder = write_plain(tmp_path, "skirmish", features=[FEATURES["wood"]])
    water, builder = loan.lacks(folder.scenario, make_setup(folder, 1).table)
    assert "'water'" in water
    assert "a side in the role 'builder'" in builder
    assert list(loan.options) == ["start_move", "carry_rate"]


def test_four_alike_at_a_borrowed_nexus_banish_the_daemons_without_a_new_round(tmp_path):
    (loan,) = (loan for loan in loans_for("squads") if loan.key == "nexus")
    match = begin(borrower(tmp_path, "squads", [loan]))
    while not match.state.turn:
        match.answer(match.decision.default)
    match.undo()
    match.force_dice([3] * 4)
    play(match)
    assert (match.state.verdict.reason, match.state.turn) == ("South wiped out", 1)
