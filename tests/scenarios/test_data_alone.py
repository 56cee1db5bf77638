"""Zones, objectives and victory, in whole games of scenarios that have no script."""

from dataclasses import replace
from functools import partial

import pytest

from engine.core.battles import result_of
from engine.core.match import Match
from engine.core.props import props_of
from engine.core.turns import standing
from engine.core.units import Whereabouts
from engine.errors import BadInput
from engine.reports.losses import tallies_of
from engine.rules.common.terms.score import holder_of
from engine.rules.common.terms.wording import terms_in_words
from engine.rules.regiments.status import Fleeing
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import make_setup
from engine.table.geometry import Point
from tests.scenarios.plain import begin, play, write_plain
from tests.soak import Tally, Trial

ARMIES = {
    "regiments": (
        '{ name = "Spears", troop = "Halberdiers", models = 10 }',
        '{ name = "Swords", troop = "Swordsmen", models = 5 }',
    ),
    "squads": (
        '{ name = "Spears", models = [{ troop = "Guardsman", count = 6 }] }',
        '{ name = "Swords", models = [{ troop = "Guardsman", count = 3 }] }',
    ),
}
ARMIES["skirmish"] = tuple(u.replace("10", "3").replace("5", "2") for u in ARMIES["regiments"])
RULE_SETS = pytest.mark.parametrize("rules", list(ARMIES))
FAR_APART = {
    "south": {"at": [12, 5], "size": [24, 10]},
    "north": {"at": [106, 31], "size": [24, 10]},
    "middle": {"at": [20, 17], "size": [8, 6]},
}
WELL = {"title": "Well", "zone": "middle", "points": 30}
ROAD = {"title": "Road", "zone": "middle", "kind": "escape", "side": "south"}


@pytest.fixture
def plain(tmp_path):
    """Small armies, too far apart to meet unless the test gives other zones."""

    def write(rules="regiments", **terms):
        head = 'format = 1\nname = "Few"\n' + 'rules = "squads"\n' * (rules == "squads")
        (tmp_path / "few.toml").write_text(f"{head}unit = [{', '.join(ARMIES[rules])}]\n")
        usual = {"size": (120, 36), "zones": FAR_APART, "turns": 3, "armies": ("few.toml",) * 2}
        return write_plain(tmp_path, rules, **usual | terms)

    return write


def deployed(folder):
    return play(begin(folder), until=lambda match: match.state.turn > 0)


def altered(match, *changes):
    """The game from its last checkpoint, with some units changed."""
    state = match.bookmark.checkpoint
    units = state.units | {unit.id: unit for unit in changes}
    return Match(match.setup, match.rules, replace(state, units=units))


def at_the_well(match, unit_id, x=20):
    unit = match.state.units[unit_id]
    return unit.placed(unit.centred(Point(x, 17)))


def slain(match, side):
    return [u.changed(models=(), whereabouts=Whereabouts.GONE) for u in match.game.units(side)]


def texts(match, rule):
    return [entry.text for entry in match.log if entry.rule == rule]


@RULE_SETS
def test_each_side_deploys_in_its_zone_and_may_not_leave_it(plain, rules):
    match = begin(plain(rules, first="north"))
    unit = match.game.units("north", Whereabouts.RESERVE)[0]
    outside = match.decision.offer("place", unit.id).answer(unit.centred(Point(60, 18)))
    assert "deployment zone" in match.decision.check(outside)
    game = play(match, until=lambda match: match.state.turn > 0).game
    assert len(game.units()) == len(game.state.units)
    assert all(game.table.zone(u.side).grown(0.05).contains(u.outline) for u in game.units())


@RULE_SETS
def test_the_computer_takes_an_objective_and_scores_it_at_the_end(plain, rules):
    match = play(begin(plain(rules, objectives={"well": WELL})), south="tactician")
    result = result_of(match.game)
    assert (result.verdict.winner, result.scores) == ("south", {"south": 30, "north": 0})
    assert match.state.turn == 3
    assert texts(match, "terms.hold") == ["Well is held by South: 30 points"]
    assert [row.cells for row in result.report.sections[0].rows] == [
        ("Well", "30"),
        ("Enemy destroyed", "0"),
        ("Total", "30"),
    ]
    (flag,) = props_of(match.game)
    assert (flag.caption, flag.colour) == ("Well · 30 at the end · South", "#3f74b5")


@RULE_SETS
def test_the_computer_gets_its_whole_army_away(plain, rules):
    folder = plain(rules, turns=6, objectives={"road": ROAD})
    match = play(begin(folder), south="tactician")
    assert result_of(match.game).scores == {"south": match.setup.armies["south"].points, "north": 0}
    assert match.state.verdict.winner == "south"
    assert match.state.turn < 6, "with nothing left to score, the game ends"
    assert all(tally.away == tally.models for tally in tallies_of(match.game, "south"))


@RULE_SETS
def test_a_random_game_cites_only_rules_with_pages_and_survives_saves(plain, rules, tmp_path):
    objectives = {
        "well": WELL | {"kind": "keep"},
        "road": ROAD | {"zone": "edge", "points": 5},
        "camp": WELL | {"zone": "north", "side": "south"},
    }
    zones = {"edge": {"at": [15, 12], "size": [30, 3]}}
    folder = plain(rules, size=(30, 30), zones=zones, objectives=objectives)
    trial = Trial(folder, 0)
    trial.play(Tally(), probe_every=9)
    trial.replay_through_saves(tmp_path)
    match = play(begin(folder), "tactician", "tactician")
    rulebook = load_rulebook(folder, match.setup)
    assert texts(match, "terms.keep")
    assert {entry.rule for entry in match.log if rulebook.rule(entry.rule) is None} == set()


def test_kept_ground_scores_once_a_game_turn(plain):
    match = deployed(plain(objectives={"well": WELL | {"kind": "keep"}}))
    match = play(altered(match, at_the_well(match, "north/swords")))
    assert texts(match, "terms.keep") == ["Well is held by North: 30 points"] * 3
    assert match.state.verdict.reason == "South 0, North 90"


def test_the_side_with_more_points_there_holds_it_unless_they_flee(plain):
    match = deployed(plain(objectives={"well": WELL | {"side": "south"}}))
    there = partial(at_the_well, match)
    few, many = there("south/swords", 15), there("north/spears", 25)
    assert holder_of(altered(match, few, there("north/swords", 25)).game, "well") is None
    denied = altered(match, few, many).game
    assert (holder_of(denied, "well"), standing(denied).reason) == ("north", "South 0, North 0")
    fled = altered(match, few, many.changed(statuses=(Fleeing(),))).game
    assert standing(fled).reason == "South 30, North 0"


def test_a_way_out_is_only_for_its_side_and_may_pay_by_the_unit(plain):
    match = deployed(plain(objectives={"road": ROAD | {"points": 7}}))
    there = partial(at_the_well, match)
    match = play(altered(match, there("south/swords", 15), there("north/swords", 25)))
    assert texts(match, "terms.escape") == ["Swords get away by Road: 7 points"]
    assert match.state.verdict.reason == "South 7, North 0"


@pytest.mark.parametrize(
    ("victory", "winner"),
    [
        ({}, "south"),
        ({"kills": False}, None),
        ({"lead": 99}, None),
        ({"lead": 99, "tie": "north"}, "north"),
    ],
)
def test_kills_the_lead_and_the_tie(plain, victory, winner):
    match = deployed(plain(victory=victory))
    swords = match.state.units["north/swords"]
    match = play(altered(match, swords.changed(models=swords.models[:3])))
    assert match.state.verdict.winner == winner
    scored = round(swords.points * 2 / 5) * victory.get("kills", True)
    assert result_of(match.game).scores == {"south": scored, "north": 0}


@RULE_SETS
@pytest.mark.parametrize(("wipe_out", "winner", "turn"), [(True, "south", 1), (False, "north", 3)])
def test_a_wipe_out_wins_only_if_the_terms_say_so(plain, rules, wipe_out, winner, turn):
    victory = {"wipe_out": wipe_out, "kills": False, "tie": "north"}
    match = deployed(plain(rules, victory=victory, objectives={"well": WELL}))
    match = play(altered(match, *slain(match, "north")))
    assert (match.state.verdict.winner, match.state.turn) == (winner, turn)


@RULE_SETS
def test_an_army_with_no_room_takes_no_part(plain, rules):
    zones = FAR_APART | {"north": {"at": [100, 30], "size": [0.5, 0.5]}}
    match = play(begin(plain(rules, zones=zones, victory={})))
    assert "no room" in " ".join(texts(match, "deploy.zone"))
    assert (match.state.verdict.winner, result_of(match.game).scores["south"]) == ("south", 0)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"objectives": {"a": WELL | {"zone": "midle"}}}, "objectives.a.zone: .*mean 'middle'"),
        ({"objectives": {"a": WELL | {"side": "nroth"}}}, "objectives.a.side: .*mean 'north'"),
        ({"victory": {"tie": "suoth"}}, "victory.tie: .*mean 'south'"),
        ({"objectives": {"a": {"title": "A", "zone": "middle"}}}, "needs points"),
        (
            {"zones": {"north": {"at": [500, 500], "size": [2, 2]}}},
            "north.deploys: .*off the table",
        ),
    ],
)
def test_unsound_terms_are_refused_by_name(plain, terms, message):
    with pytest.raises(BadInput, match=rf"scenario\.toml.*{message}"):
        make_setup(plain(**terms), 1)


def test_the_terms_in_words(plain):
    victory = {"kills": False, "wipe_out": False, "lead": 20, "tie": "north"}
    setup = make_setup(plain(victory=victory, objectives={"well": WELL, "road": ROAD}), 1)
    assert terms_in_words(setup.scenario, setup.table)[1:] == [
        "North deploys in the zone “north”.",
        "Well: a side scores 30 points if it holds this at the end.",
        "Road: South scores the points of each unit that leaves by it.",
        "A lead of 20 points wins. Anything less goes to North.",
    ]
