from dataclasses import replace

import pytest

from engine.bots.players import bot_answer
from engine.campaigns.computers import play_computers
from engine.campaigns.entries import Amend
from engine.campaigns.ledger import Ledger, create_ledger
from engine.campaigns.map import entries as e
from engine.campaigns.refusals import Refused
from engine.campaigns.table import result_from, sit_down
from engine.core.battles import result_of
from engine.core.cards import Card
from engine.core.state import Verdict
from engine.core.turns import finish
from engine.core.units import Whereabouts
from engine.rules.common.inspection import faults_in_army
from engine.rules.regiments.contest import Award, VictoryPoints
from engine.rules.regiments.special.psychology import is_immune
from engine.storage.rulebook import load_rulebook
from engine.storage.saves import load_game, save_game
from tests.campaigns.map.albion import Albion, host

CAPTAIN, MARSHAL = "Captain of the Empire", "Grand Marshal"


@pytest.fixture
def ready():
    albion = Albion().sign_up(Anna="Empire", Xan="Dwarfs").begin()
    albion.answer("Anna", "deploy", "C4")
    albion.answer("Xan", "deploy", "C3")
    albion.hand_in("Anna", host(MARSHAL, {"troop": CAPTAIN, "items": ["Mailsplitter"]}))
    return albion, albion.attack("Anna", "C3")


def named(game, side, name):
    return game.any_unit(
        next(i for i, (s, u) in game.setup.entries.items() if (s, u.name) == (side, name))
    )


@pytest.mark.rule("map.honours", "map.ruin-prize", "map.battle")
def test_honours_and_prizes_reach_the_table_its_cards_and_its_save(ready, tmp_path):
    albion, battle = ready
    for boon, bearer in (("T", "Spearmen"), ("Ld", MARSHAL), ("W", CAPTAIN)):
        albion.enter(e.GrantHonour(army="Anna", boon=boon, bearer=bearer))
    albion.enter(e.GrantItem(army="Anna", item="Saint's Knuckle", bearer=CAPTAIN))
    albion.enter(e.GrantHonour(army="Xan", boon="wizard"))
    save_game(sit_down(Ledger(albion.campaign), battle), tmp_path / "battle.json")
    sitting = load_game(tmp_path / "battle.json")
    match, setup = sitting.match, sitting.match.setup
    while match.state.turn == 0:
        match.answer(bot_answer("passive", match))
    game = match.game
    assert (setup.scenario.id, setup.options["edition"]) == ("pitched-battle", 8)
    spears = game.adjusted(Card(named(game, "south", "Spearmen")))
    assert dict(spears.stats)["T"] == "4"
    assert game.adjusted(Card(named(game, "south", CAPTAIN))).notes[0].text.startswith("Honour")
    notes = [n.text for u in game.units() for n in game.adjusted(Card(u)).notes]
    for text in ("+1 Toughness.", "+1 Wounds.", "Saint's Knuckle.", "a free level 1 wizard."):
        assert sum(note.endswith(f": {text}") for note in notes) >= 1
    assert named(game, "south", CAPTAIN).troop.profile.wounds == 3
    assert is_immune(game, named(game, "south", MARSHAL))
    assert named(game, "north", "Free wizard").troop.wizard.level == 1
    assert faults_in_army(game, "south") == faults_in_army(game, "north") == []
    assert sum(entry.rule in ("map.honours", "map.ruin-prize") for entry in match.log) == 5
    assert load_rulebook(sitting.folder, setup).rule("map.margin") is not None


@pytest.mark.rule("map.margin")
@pytest.mark.parametrize(("lead", "winner"), [(0, None), (1, "south")])
def test_one_victory_point_wins_on_the_table(ready, lead, winner, monkeypatch):
    albion, battle = ready
    game = sit_down(Ledger(albion.campaign), battle).match.game

    def award(_, score):
        return replace(score, awards=(Award("unit", "", lead * (score.side == "south"), None),))

    monkeypatch.setitem(game.rules.adjusters, VictoryPoints, (award,))
    assert result_of(game).verdict.winner == winner


@pytest.mark.rule("map.named-characters")
def test_a_special_character_who_left_the_table_comes_back_as_gone_once(ready):
    albion, battle = ready
    sitting = sit_down(ledger := Ledger(albion.campaign), battle)
    game = sitting.match.game
    for unit in (MARSHAL, CAPTAIN):
        game.change(named(game, "south", unit).id, whereabouts=Whereabouts.GONE)
    finish(game, Verdict("south", "The ground is held", "map.margin"))
    result = result_from(ledger.campaign, battle, sitting)
    notes = ledger.enter(result)
    assert [note.text for note in notes if note.rule == "map.named-characters"] == [
        f"Anna loses {MARSHAL} for good"
    ]
    with pytest.raises(Refused, match="already been reported"):
        ledger.enter(result)
    assert ledger.campaign.state.fallen == {"Anna": (MARSHAL,)}


@pytest.mark.rule("map.battle")
def test_both_players_may_agree_on_another_scenario(ready):
    albion, battle = ready
    albion.enter(e.Agree(battle=battle, scenario="eidolan"))
    with pytest.raises(Refused, match="not a battle of regiments"):
        sit_down(Ledger(albion.campaign), battle)
    albion.enter(e.Agree(battle=battle, scenario="jengen"))
    albion.enter(e.GrantHonour(army="Anna", boon="S", bearer="Spearmen"))
    match = sit_down(Ledger(albion.campaign), battle).match
    side = next(iter(match.setup.armies))
    assert (match.setup.scenario.id, match.game.side_name(side)) == ("jengen", "Anna")
    assert named(match.game, side, "Spearmen").troop.profile.strength == 4


def test_a_battle_in_progress_is_not_started_again_by_the_computers_new_list(ready, tmp_path):
    albion, battle = ready
    albion.report(battle, "Xan", "6")
    albion.end_turn()
    albion.enter(e.Place(army="Anna", hex="C4"))
    battle = albion.attack("Xan", "C4")
    albion.enter(Amend(player="Anna", computer=True))
    ledger = create_ledger(albion.campaign, tmp_path / "club.json")
    begun = sit_down(ledger, battle).file
    list(play_computers(ledger))
    assert sit_down(ledger, battle).file == begun
