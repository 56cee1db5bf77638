import pytest

from engine.bots.players import bot_answer
from engine.campaigns.entries import HandIn
from engine.campaigns.ledger import open_ledger
from engine.campaigns.refusals import Refused
from engine.campaigns.table import fight_by_computer, rejoin, result_from, sit_down
from engine.campaigns.territory.entries import Grant
from engine.core.umpire.unit_edits import MoveUnit
from engine.reports.battle import battle_report
from engine.rules.common.inspection import faults_in_army
from engine.storage.autosaves import autosave
from engine.storage.posting import write_for
from engine.storage.recording import Recording
from engine.storage.reloading import reloaded
from engine.storage.rulebook import load_rulebook
from engine.storage.saves import load_game
from engine.table.geometry import Point
from tests.campaigns.club import THREE, Club, army

HOST = army("Captain of the Empire", "Great Cannon", {"troop": "Pistoliers", "models": 5})


def ready(path=None, spies=None, anna=HOST):
    club = Club(path, Anna=["Town", "Road", "Spy Ring" if spies else "River"])
    club.found("Ben", computer=True)
    battle = club.challenge("Anna", "Ben")
    if spies:
        club.answer("Anna", "spies", dice=spies)
    club.take_defaults(battle)
    club.enter(HandIn(player="Anna", army=anna))
    club.enter(HandIn(player="Ben", army=HOST))
    return club, battle


@pytest.mark.rule("territory.base-army")
def test_the_table_holds_each_army_to_its_realm_and_not_to_the_slots():
    two = army("General of the Empire", "Captain of the Empire")
    club, battle = ready(anna=two)
    sitting = sit_down(club.ledger, battle)
    setup, game = sitting.match.setup, sitting.match.game
    assert (setup.options["edition"], setup.options["terrain"]) == (7, "tournament")
    assert [game.side_name(side) for side in sitting.players] == ["Anna", "Ben"]
    assert list(sitting.players.values()) == ["human", "tactician"]
    assert faults_in_army(game, "south") == []
    setup.armies["north"] = two
    assert "Characters: 2, and the most is 1." in faults_in_army(game, "north")
    assert load_rulebook(sitting.folder, setup).rule("territory.spy-bribe").title == "Spies: bribe"


@pytest.mark.rule("territory.war")
def test_a_war_is_held_to_the_ordinary_slots_whatever_the_realm_gives():
    club = Club(Anna=["Town"] * 5, Ben=THREE)
    club.enter(Grant(player="Anna", grudges={"Ben": 6}))
    battle = club.challenge("Anna", "Ben")
    club.answer("Anna", "escalate", "2000", dice="6")
    club.take_defaults(battle)
    captain, third_core = "Captain of the Empire", {"troop": "Halberdiers", "models": 10}
    five = HandIn(player="Anna", army=army(*[captain] * 5, third_core))
    assert club.refusal(five).rule == "territory.war"
    for player in ("Anna", "Ben"):
        club.enter(HandIn(player=player, army=army(*[captain] * 4, third_core)))
    assert faults_in_army(sit_down(club.ledger, battle).match.game, "north") == []


@pytest.mark.rule("territory.spy-ring")
@pytest.mark.parametrize(
    ("face", "rule"), [("3", "assassin"), ("4", "sabotage"), ("5", "bribe"), ("6", "poison")]
)
def test_spies_reach_the_table_of_a_battle_that_was_saved(tmp_path, face, rule):
    club, battle = ready(tmp_path / "club.json", spies=face)
    match = load_game(sit_down(club.ledger, battle).file).match
    while not (told := [entry for entry in match.log if entry.rule.startswith("territory.spy")]):
        assert match.state.turn == 0
        match.answer(match.decision.default)
    assert (told[0].rule, told[0].actor) == (f"territory.spy-{rule}", "south")


def test_a_battle_survives_closing_and_its_result_is_taken_once(tmp_path):
    club, battle = ready(file := tmp_path / "club.json")
    sitting = sit_down(club.ledger, battle)
    for _ in range(5):
        sitting.match.answer(bot_answer("passive", sitting.match))
    assert autosave(sitting).parent == tmp_path / "club-battles"
    with pytest.raises(Refused, match="not over yet"):
        result_from(club.campaign, battle, sitting)

    ledger = open_ledger(file)
    resumed = sit_down(ledger, battle)
    assert resumed.match.digest() == sitting.match.digest()
    resumed.match.concede("north")
    result = result_from(ledger.campaign, battle, resumed)
    assert (result.winner, result.how) == ("Anna", "played")
    ledger.enter(result)
    for again in (lambda: ledger.enter(result), lambda: sit_down(ledger, battle)):
        with pytest.raises(Refused, match="already been reported"):
            again()


def test_a_battle_keeps_its_terms_through_an_umpire_and_a_reload_and_a_branch_leaves_it(tmp_path):
    club, battle = ready(tmp_path / "season.json")
    sitting = sit_down(club.ledger, battle)
    unit = next(iter(sitting.match.state.units))
    sitting.match.overrule(MoveUnit(unit=unit, centre=Point(20, 20), facing=90))
    autosave(fresh := reloaded(sitting))
    assert fresh.match.setup == sitting.match.setup
    branch = Recording.of(fresh).branch(0, {})
    rejoin(branch)
    rejoin(opened := load_game(autosave(branch)))
    assert (branch.campaign, opened.campaign) == (None, None)
    assert sit_down(club.ledger, battle).match.game.unit(unit).centre == pytest.approx((20, 20))
    assert "The umpire puts" in battle_report(fresh.match)


def test_a_battle_that_comes_back_by_file_rejoins_its_campaign(tmp_path, monkeypatch):
    club = Club(tmp_path / "season.json", Anna=["Town", "Road"], Ben=["Town", "Road"])
    club.take_defaults(battle := club.challenge("Anna", "Ben"))
    for player in ("Anna", "Ben"):
        club.enter(HandIn(player=player, army=HOST))
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "anna"))
    ours = sit_down(club.ledger, battle)
    ours.players["north"] = "elsewhere"
    autosave(ours)
    assert sit_down(club.ledger, battle).players == ours.players
    sent = write_for(ours, "north")
    assert b"season" not in sent.read_bytes()

    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "ben"))
    rejoin(theirs := load_game(sent))
    assert theirs.campaign is None
    earlier = write_for(theirs, "south")
    theirs.match.answer(theirs.match.decision.default)
    theirs.match.concede("north")
    answer = write_for(theirs, "south")

    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "anna"))
    rejoin(back := load_game(answer))
    assert back.campaign == club.ledger.path
    autosave(back)
    rejoin(old := load_game(earlier))
    assert old.campaign is None, "it would wind the battle back"
    assert result_from(club.campaign, battle, sit_down(club.ledger, battle)).winner == "Anna"


def test_a_new_list_starts_the_battle_again_but_a_gift_does_not(tmp_path):
    club, battle = ready(tmp_path / "club.json")
    first = sit_down(club.ledger, battle)
    club.enter(Grant(player="Anna", give=["Temple"]))
    assert sit_down(club.ledger, battle).file == first.file
    club.enter(HandIn(player="Anna", army=army("Battle Wizard")))
    second = sit_down(club.ledger, battle)
    assert second.file != first.file
    assert second.match.setup.armies["south"].units[0].name == "Battle Wizard"


def test_the_computer_fights_a_battle_and_says_who_was_lost(tmp_path):
    club, battle = ready(tmp_path / "club.json", spies="5")
    result = fight_by_computer(club.ledger, battle)
    game = sit_down(club.ledger, battle).match.game
    assert (result.how, game.state.verdict is None) == ("computer", False)
    gone = [unit for unit in game.state.units.values() if unit.whereabouts == "gone"]
    lost = [(player, name) for player, names in result.lost.items() for name in names]
    assert lost == [(game.side_name(unit.side), unit.name) for unit in gone] != []


def test_an_army_without_troops_can_only_report_from_a_real_table():
    club = Club(Anna=THREE)
    club.found("Ben", people="Skaven")
    battle = club.stake_out("Anna", "Ben")
    before = club.campaign
    with pytest.raises(Refused, match="no troops here for Skaven"):
        sit_down(club.ledger, battle)
    assert club.campaign is before
    club.report(battle, None)
