import pytest

from engine.api.regiments import Trophy, trophies_of
from engine.core.cards import card_of
from tests.fights import PASS, Fight

pytestmark = pytest.mark.rule("regiments.challenge")
RULE = "regiments.challenge"
STEADY = ["Unbreakable"]
CHAMPION = "north/blues#1"
HERO = "south/hero#1"


def hero_against_champion(*phases, reds=0, blues=0, **hero):
    """The troopers have the attacks given. The hero is quicker than they are."""
    field = Fight()
    theirs = field.blues(10, attacks=blues, rules=STEADY, command=["champion"])
    ours = field.reds(9, attacks=reds, rules=STEADY, at=(10, 10))
    field.hero(ours, initiative=5, **hero)
    field.attack(ours, theirs)
    field.begin(*phases or ["combat"])
    return field, ours, theirs


def test_nobody_is_asked_unless_both_sides_have_someone_to_fight():
    field = Fight()
    field.attack(field.reds(attacks=0, command=["champion"]), field.dummies())
    field.fight()
    assert field.is_paused


def test_the_active_player_is_asked_first_and_by_default_nobody_challenges():
    field, *_ = hero_against_champion()
    assert (field.decision.rule, field.decision.side) == (RULE, "south")
    field.go_on()
    assert (field.decision.rule, field.decision.side) == (RULE, "north")
    field.go_on()
    assert field.decision.rule != RULE and not field.entries(RULE)


def test_the_champion_himself_falls_and_extra_wounds_score_up_to_five():
    field, _, blues = hero_against_champion(attacks=8)
    field.order(HERO)
    field.order(CHAMPION, dice=[6] * 16)
    assert [model.role for model in field.unit(blues).models] == ["trooper"] * 9
    assert field.told("regiments.melee-to-hit") == ["Hero strikes Blues' champion: slain"]
    assert "South: wounds 1, ranks 1, overkill 5;" in field.working("regiments.combat-result")[0]


def test_nobody_else_strikes_a_duellist_and_casualties_never_reach_him():
    field = Fight()
    blues = field.dummies(2, command=["champion"])
    reds = field.reds(3, attacks=2, command=["champion"], initiative=5)
    field.attack(reds, blues)
    field.fight()
    field.order("south/reds#1")
    field.order(CHAMPION, dice=[*[6] * 4, 1, 1, 1])
    assert [model.role for model in field.unit(blues).models] == ["champion"]
    assert [d.split(",")[0] for d in field.working()] == ["2 attacks", "3 attacks"]


def test_a_champion_who_kills_a_character_wins_a_trophy():
    field, _, _ = hero_against_champion(blues=1)
    field.order(HERO)
    field.order(CHAMPION, dice=[*[1] * 9, 6, 6, 6, 6, 1, 1])
    assert trophies_of(field.game, "north") == [Trophy("north", "challenge", "south/hero")]
    assert field.told("regiments.trophies") == ["Blues' champion has slain Hero in single combat"]


def test_a_challenge_goes_on_in_the_next_round_unasked():
    field, reds, _ = hero_against_champion("combat", "combat", attacks=1)
    field.order(HERO)
    field.order(CHAMPION, dice=[1, 1])
    assert field.is_paused
    assert field.told(RULE)[-1] == "The challenge between Hero and Blues' champion goes on"
    assert "in a challenge" in card_of(field.game, field.unit(reds)).notes[0].text
    assert not any(model.statuses for model in field.unit(reds).models)


@pytest.mark.parametrize(("roll", "outcome"), [(PASS, "Reds hold"), ([4, 3], "Reds break")])
def test_a_character_who_is_sent_to_the_rear_neither_fights_nor_leads(roll, outcome):
    field = Fight()
    blues = field.dummies(15, command=["champion"])
    reds = field.reds(9, attacks=0, at=(10, 10))
    field.hero(reds, attacks=3, leadership=10, troop="Exalted Hero")
    field.attack(reds, blues)
    field.fight()
    field.order("none")
    field.order(CHAMPION)
    field.order("refuse", dice=roll)
    assert field.told(RULE)[-1] == "Hero slinks to the rear"
    assert field.told("regiments.break-test") == [outcome] and not field.working()
    assert field.unit(reds).models[0].is_character == (roll == PASS)


def test_a_lone_character_cannot_refuse():
    field = Fight()
    lord = field.dummies(1, troop="Chaos Lord")
    field.attack(field.reds(1, command=["champion"]), lord)
    field.fight()
    field.order("south/reds#1", dice=[1, 1])
    assert field.told(RULE)[-1] == "Blues accepts the challenge"


def test_impact_hits_come_before_the_challenge_and_a_stomp_falls_on_the_duellist():
    field = Fight()
    blues = field.dummies(10, command=["champion"])
    bulls = field.reds(1, attacks=0, rules=["Impact Hits (1)", "Stomp"], command=["champion"])
    field.attack(bulls, blues, charged=True)
    field.fight(6)
    assert field.left(blues) == 9
    field.order("south/reds#1")
    field.order(CHAMPION, dice=[6])
    assert field.told("regiments.stomp") == ["Reds tramples Blues' champion: slain"]
