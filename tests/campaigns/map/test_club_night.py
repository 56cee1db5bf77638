import pytest

from engine.campaigns.entries import Retire
from engine.campaigns.map import entries as e
from tests.campaigns.map.albion import Albion


@pytest.fixture
def night():
    albion = Albion(Anna="C4", Ben="A6", Xan="C3", Yul="H1")
    return albion, albion.attack("Anna", "C3")


@pytest.mark.rule("map.stand-in")
def test_a_stand_ins_loss_falls_on_the_absent_players_army(night):
    albion, battle = night
    albion.enter(e.GrantHonour(army="Ben", boon="S", bearer="Captain"))
    albion.enter(e.NoShow(battle=battle, absent=["Anna"]))
    assert albion.refusal(e.StandIn(army="Anna", player="Yul")).rule == "map.stand-in"
    albion.enter(e.StandIn(army="Anna", player="Ben"))
    assert albion.question(None, "result").commanders == ("Ben", "Xan")
    albion.report(battle, "Xan", "6")
    assert (albion.where("Anna"), albion.where("Ben")) == (None, "A6")
    assert albion.honours("Ben") == [("Captain", "+1 Strength")]
    assert albion.question("Ben", "friendly") is not None


@pytest.mark.rule("map.no-show")
def test_if_neither_comes_both_stay(night):
    albion, battle = night
    albion.enter(e.NoShow(battle=battle))
    assert albion.refusal(e.Friendly(army="Anna", opponent="Ben")).rule == "map.friendly"
    assert "map.no-show" in albion.end_turn()
    assert (albion.where("Anna"), albion.where("Xan"), albion.war.battles) == ("C3", "C3", {})


@pytest.mark.rule("map.drop-out")
def test_a_team_mate_takes_over_and_runs_two_armies(night):
    albion, battle = night
    assert albion.refusal(e.DropOut(player="Xan", heir="Ben")).rule == "map.drop-out"
    assert "map.drop-out" in albion.enter(Retire(player="Xan"))
    assert albion.question(None, "result").commanders == ("Anna", "Yul")
    assert albion.war.captains["Disorder"] == "Yul"
    albion.report(battle, None)
    albion.end_turn()
    albion.answer("Yul", "move", "C2")
    albion.answer("Yul", "move-2", "H2")
    assert (albion.where("Xan"), albion.where("Yul")) == ("C2", "H2")


@pytest.mark.rule("map.friendly")
def test_a_friendly_gives_an_honour_and_costs_the_loser_nothing(night):
    albion, _ = night
    albion.enter(e.GrantHonour(army="Yul", boon="S", bearer="Warlord"))
    assert albion.refusal(e.Friendly(army="Anna", opponent="Yul")).rule == "map.friendly"
    loser = albion.war.banners["Yul"]
    albion.report(albion.friendly("Ben", "Yul"), "Ben", "1 6", lost={"Yul": ["Warlord"]})
    albion.answer("Ben", "honour", "Wounds", "Captain")
    assert albion.honours("Ben") == [("Captain", "+1 Wounds")]
    assert (albion.war.banners["Yul"], albion.war.fallen) == (loser, {})
    assert albion.war.victories(albion.war.teams["Ben"]) == 0


@pytest.mark.rule("map.friendly", "map.one-a-week")
@pytest.mark.parametrize(("winner", "dice"), [("Ben", "6"), ("A passer-by", "")])
def test_one_friendly_a_week_against_anyone_at_all(night, winner, dice):
    albion, _ = night
    albion.friendly("Ben", "A passer-by", is_visitor=True)
    asked = next(q for q in albion.campaign.questions if q.rule == "map.friendly" and not q.who)
    albion.enter(asked.answer([winner]), dice)
    assert (albion.war.banners["Ben"].honour_due is not None) == (winner == "Ben")
    assert albion.refusal(e.Friendly(army="Ben", opponent="Yul")).rule == "map.one-a-week"


@pytest.mark.rule("map.one-a-week")
def test_an_opponent_with_a_battle_of_his_own_earns_nothing_in_a_friendly(night):
    albion, battle = night
    assert "map.one-a-week" in albion.report(friendly := albion.friendly("Ben", "Xan"), "Xan")
    assert "map.honours" in albion.report(battle, "Xan", "6")
    assert friendly in albion.war.battles


@pytest.mark.rule("map.one-a-week")
@pytest.mark.parametrize("arrival", ["turn-up", "stand-in", "result"])
def test_a_friendly_and_its_honour_are_struck_out_when_the_opponent_comes(night, arrival):
    albion, battle = night
    albion.enter(e.NoShow(battle=battle, absent=["Xan"]))
    albion.report(albion.friendly("Anna", "Ben"), "Anna", "6")
    albion.answer("Anna", "honour")
    assert len(albion.honours("Anna")) == 1
    if arrival != "result":
        late = (
            e.TurnUp(battle=battle) if arrival == "turn-up" else e.StandIn(army="Xan", player="Yul")
        )
        assert "map.one-a-week" in albion.enter(late)
    albion.report(battle, "Anna", "1 3")
    assert (albion.honours("Anna"), list(albion.war.battles)) == ([], [battle])
    assert albion.war.banners["Anna"].honour_due.battle == battle


@pytest.mark.rule("map.one-a-week")
def test_a_player_with_two_armies_has_one_honour_a_week():
    albion = Albion(Anna="C4", Ben="G4", Xan="C3", Yul="G3")
    albion.enter(e.DropOut(player="Ben", heir="Anna"))
    albion.move("Anna", "C3")
    second = albion.attack("Ben", "G3")
    albion.report(albion.war.battle_of("Anna").id, "Anna", "6")
    assert {"map.one-a-week", "map.ruin-prize"} <= set(albion.report(second, "Ben"))
    assert albion.war.banners["Ben"].honour_due is None
