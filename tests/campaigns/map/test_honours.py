from itertools import product

import pytest

from engine.armies.limits import broken_limits
from engine.campaigns.computers import answer_what_is_due
from engine.campaigns.entries import Amend, HandIn, Result
from engine.campaigns.file_format import decode_campaign, encode
from engine.campaigns.ledger import Ledger
from engine.campaigns.map import entries as e
from engine.campaigns.map.fielding import fielded, unit_named
from engine.campaigns.map.questions import muster_of
from engine.campaigns.picker import file_for, list_from, pick_for
from engine.storage.armies import army_of
from tests.campaigns.map.albion import CORE, Albion, host

CAPTAIN, MARSHAL, WIZARD = "Captain of the Empire", "Grand Marshal", "Battle Wizard"
YSOLDE = "Margravine Ysolde"


def in_battle(written=None, place="C"):
    albion = Albion(Anna=f"{place}4", Xan=f"{place}3")
    if written:
        albion.hand_in("Anna", written)
    return albion, albion.attack("Anna", f"{place}3")


def winner(dice, written=None, place="C", **more):
    albion, battle = in_battle(written, place)
    albion.report(battle, "Anna", dice, **more)
    return albion


def on_the_table(albion, name):
    return unit_named(fielded(albion.war.banners["Anna"]).army, name)


def handing_in(written):
    return HandIn(player="Anna", army=written)


@pytest.mark.rule("map.honours")
def test_the_whole_chart_and_the_odds_of_a_tougher_character():
    albion, battle = in_battle()
    rolled = {}
    for first, second in product(range(1, 7), repeat=2):
        dice = [first] if first == 6 else [first, second]
        war = albion.campaign.enter(Result(battle=battle, winner="Anna"), dice).state
        due = war.banners["Anna"].honour_due
        rolled[first, second] = due.kind, " or ".join(due.boons)
    skill, might = "Weapon Skill or Ballistic Skill", "Strength or Toughness"
    rows = {
        "a character": ["Leadership", skill, "Strength", "Toughness", "Initiative", "Wounds"],
        "an infantry unit": ["Leadership", "Leadership", skill, skill, might, might],
        "a wizard": ["wizard level or free wizard"] * 6,
    }
    kinds = ["a character"] * 3 + ["an infantry unit"] * 2 + ["a wizard"]
    assert list(rolled.values()) == [(kind, boon) for kind in kinds for boon in rows[kind]]
    assert list(rolled.values()).count(("a character", "Toughness")) / 36 == 1 / 12


@pytest.mark.rule("map.honours")
def test_an_honour_goes_only_to_the_kind_that_was_rolled():
    albion = winner("4 5", host(CAPTAIN))
    for bearer, boon in (
        (CAPTAIN, "S"),
        ("Knightly Orders", "S"),
        ("Spearmen", "WS"),
        ("Nobody", "S"),
    ):
        assert albion.refusal(e.Bestow(army="Anna", bearer=bearer, boon=boon)).rule == "map.honours"
    assert albion.refusal(e.EndTurn()).rule == "map.honours"
    albion.answer("Anna", "honour", "Toughness for spearmen")
    assert on_the_table(albion, "Spearmen").troop.profile.toughness == 4
    assert on_the_table(albion, "Swordsmen").troop.profile.toughness == 3


@pytest.mark.rule("map.honours")
def test_leadership_10_gives_immunity_instead():
    albion = winner("1 1", host(MARSHAL))
    albion.enter(e.Bestow(army="Anna", bearer=MARSHAL))
    troop = on_the_table(albion, MARSHAL).troop
    assert (troop.profile.leadership, "Immune to Psychology" in troop.rules) == (10, True)


@pytest.mark.rule("map.honours")
def test_a_six_raises_a_wizard_even_to_level_5_or_brings_a_free_one():
    written = host({"troop": MARSHAL, "level": 4})
    raised, joined = winner("6", written), winner("6", written)
    raised.enter(e.Bestow(army="Anna", bearer=MARSHAL, boon="level"))
    assert on_the_table(raised, MARSHAL).troop.wizard.level == 5
    joined.answer("Anna", "honour", "free wizard")
    free = on_the_table(joined, "Free wizard")
    assert (free.troop.name, free.troop.wizard.level, free.points) == (WIZARD, 1, 0)


@pytest.mark.rule("map.one-honour")
def test_with_nobody_eligible_the_honour_is_rolled_again():
    albion, battle = in_battle(host(CAPTAIN))
    albion.enter(e.GrantHonour(army="Anna", boon="Wounds", bearer=CAPTAIN))
    assert "map.one-honour" in albion.report(battle, "Anna", "2 3  5 1")
    assert albion.refusal(e.RollAgain(army="Anna")).rule == "map.one-honour"
    albion.answer("Anna", "honour")
    assert albion.honours("Anna") == [(CAPTAIN, "+1 Wounds"), ("Spearmen", "+1 Leadership")]


@pytest.mark.rule("map.one-honour")
def test_typed_bearers_hold_one_honour_each_and_pass_it_to_a_later_list():
    albion = winner("1 3")
    albion.enter(e.GrantHonour(army="Anna", boon="WS", bearer="Sir Odo"))
    assert albion.refusal(e.Bestow(army="Anna", bearer="sir odo")).rule == "map.one-honour"
    albion.answer("Anna", "honour", "roll again", dice="4 5")
    albion.answer("Anna", "honour", "Strength", "Swordsmen")
    albion.enter(e.GrantItem(army="Anna", item="Oxfeller", bearer="Sir Odo"))
    albion.hand_in("Anna", host(CAPTAIN))
    assert albion.honours("Anna") == [(CAPTAIN, "+1 Weapon Skill"), ("Swordsmen", "+1 Strength")]
    assert on_the_table(albion, CAPTAIN).troop.melee.name == "Oxfeller"


@pytest.mark.rule("map.winner")
def test_a_winner_stays_and_keeps_the_same_list():
    albion = winner("6", host(CAPTAIN))
    assert albion.where("Anna") == "C3"
    fewer = [*CORE[:2], {"troop": "Knightly Orders", "models": 4}]
    armed = {"troop": CAPTAIN, "items": ["Oxfeller"]}
    limits = muster_of(albion.war, albion.war.banners["Anna"]).limits
    for changed in (host(CAPTAIN, WIZARD), host(WIZARD), host(armed), host(CAPTAIN, core=fewer)):
        assert albion.refusal(handing_in(changed)).rule == "map.winner"
        assert "keeps the same list" in broken_limits(changed, limits)[0]
    albion.campaign = decode_campaign(encode(albion.campaign))
    albion.hand_in("Anna", host({"troop": CAPTAIN, "joins": "Spearmen"}))


@pytest.mark.rule("map.loser", "map.battle")
def test_a_loser_may_write_any_legal_list():
    albion, battle = in_battle(host(CAPTAIN))
    albion.enter(e.GrantHonour(army="Anna", boon="T", bearer=CAPTAIN))
    albion.report(battle, "Xan", "6")
    too_dear = host(CAPTAIN, {"troop": "Knightly Orders", "models": 40})
    assert albion.refusal(handing_in(too_dear)).rule == "map.battle"
    assert "have no" in albion.refusal(handing_in(host("Chaos Lord"))).reason
    albion.hand_in("Anna", host(WIZARD))
    assert on_the_table(albion, WIZARD) is not None


@pytest.mark.rule("map.ruin-prize")
def test_a_ruin_gives_an_item_beyond_the_allowance_but_within_the_other_limits():
    albion = winner("6", host({"troop": CAPTAIN, "items": ["Mailsplitter"]}, WIZARD), place="G")
    for item, bearer, points, why in (
        ("Oxfeller", CAPTAIN, None, "one weapon"),
        ("Mailsplitter", WIZARD, None, "only one"),
        ("Storm Jar", CAPTAIN, None, "only a wizard"),
        ("Anvil Plate", WIZARD, None, "ordinary armour"),
        ("Beacon Flag", "Swordsmen", None, "standard"),
        ("Crown of Ages", CAPTAIN, 55, "up to 50"),
        ("Crown of Ages", CAPTAIN, None, "give its points"),
    ):
        refusal = albion.refusal(e.TakePrize(army="Anna", item=item, bearer=bearer, points=points))
        assert (refusal.rule, why in refusal.reason) == ("map.ruin-prize", True)
    albion.enter(e.TakePrize(army="Anna", item="saint's knuckle", bearer=CAPTAIN))
    assert sum(item.points for item in on_the_table(albion, CAPTAIN).troop.items) == 90
    again = e.TakePrize(army="Anna", item="Beacon Flag", bearer="Spearmen")
    assert albion.refusal(again).rule == "map.ruin-prize"


@pytest.mark.rule("map.ruin-prize")
def test_any_standard_may_take_a_banner_but_only_from_a_ruin():
    prize = e.TakePrize(army="Anna", item="Beacon Flag", bearer="Spearmen")
    assert winner("6", host(CAPTAIN)).refusal(prize).rule == "map.ruin-prize"
    albion = winner("6", host(CAPTAIN), place="G")
    albion.enter(prize)
    assert [item.name for item in on_the_table(albion, "Spearmen").troop.items] == ["Beacon Flag"]
    albion.enter(e.TakeAway(army="Anna", name="beacon flag"))
    assert on_the_table(albion, "Spearmen").troop.items == ()


@pytest.mark.rule("map.named-characters")
def test_a_winner_respends_a_dead_special_character_and_nothing_more():
    albion, battle = in_battle(host(MARSHAL, CAPTAIN))
    albion.enter(e.GrantHonour(army="Anna", boon="T", bearer=MARSHAL))
    misspelt = Result(battle=battle, winner="Anna", lost={"Anna": ["Marshall"]})
    assert albion.refusal(misspelt, "6").rule == "map.named-characters"
    albion.report(battle, "Anna", "6", lost={"Anna": [MARSHAL, CAPTAIN, "Spearmen"]})
    assert (albion.war.fallen, albion.honours("Anna")) == ({"Anna": (MARSHAL,)}, [])
    disguised = host(CAPTAIN, {"troop": MARSHAL, "name": "A stranger"})
    assert albion.refusal(handing_in(disguised)).rule == "map.named-characters"
    assert "only 150" in albion.refusal(handing_in(host(CAPTAIN, WIZARD, "Mortar"))).reason
    assert "missing" in albion.refusal(handing_in(host(WIZARD))).reason
    albion.hand_in("Anna", host({"troop": CAPTAIN, "items": ["Oxfeller"]}, "Mortar"))
    assert albion.refusal(handing_in(host(CAPTAIN, WIZARD))).rule == "map.winner"


@pytest.mark.rule("map.named-characters")
def test_the_computer_replaces_its_dead_general_and_keeps_the_rest():
    albion = winner("6", host(MARSHAL), lost={"Anna": [MARSHAL]})
    albion.hand_in("Anna", pick_for(albion.question("Anna", "list")))
    army = albion.war.banners["Anna"].army
    assert (army.general.name, army.points) == ("General of the Empire", host(MARSHAL).points)


@pytest.mark.rule("map.named-characters")
def test_a_typed_name_is_gone_for_a_loser_until_the_umpire_relents():
    albion, battle = in_battle()
    albion.report(battle, "Xan", "6", lost={"Anna": ["grand marshal"]})
    assert albion.refusal(handing_in(host(MARSHAL))).rule == "map.named-characters"
    albion.enter(e.SetFallen(player="Anna", character=MARSHAL, is_gone=False))
    albion.hand_in("Anna", host(MARSHAL))


@pytest.mark.rule("map.winner")
def test_the_builder_starts_a_winner_from_the_list_that_it_must_keep():
    albion, battle = in_battle()
    albion.hand_in("Anna", pick_for(albion.question("Anna", "list")))
    albion.report(battle, "Anna", "6")
    muster = muster_of(albion.war, albion.war.banners["Anna"])
    rebuilt = army_of(file_for(muster))
    assert rebuilt.model_dump() == albion.war.banners["Anna"].army.model_dump()
    assert broken_limits(rebuilt, muster.limits) == []


def test_the_builder_reopens_home_made_troops_whose_file_is_gone(tmp_path):
    (mine := tmp_path / "mine.toml").write_text(f"""
        format = 1
        name = "Mine"
        troops.Levy = {{ like = "Spearmen", points = 9, profile = "4 2 2 3 3 1 3 1 6" }}
        unit = [
            {{ troop = "{CAPTAIN}", name = "Odo", notes = ["Special Character"] }},
            {{ troop = "{WIZARD}" }}, {'{ troop = "Levy", models = 10 },' * 3}
        ]
    """)
    albion, battle = in_battle()
    albion.enter(list_from(albion.question("Anna", "list").entry_for, str(mine)))
    mine.unlink()
    albion.report(battle, "Anna", "6", lost={"Anna": ["Odo"]})
    albion.campaign = decode_campaign(encode(albion.campaign))
    muster = albion.question("Anna", "list")
    assert file_for(muster).names == [WIZARD, "Levy", "Levy (2)", "Levy (3)"]
    assert broken_limits(army_of(file_for(muster)), muster.limits) == []
    albion.hand_in("Anna", respent := pick_for(muster))
    rebuilt = army_of(file_for(muster_of(albion.war, albion.war.banners["Anna"])))
    assert rebuilt.model_dump() == respent.model_dump()


@pytest.mark.rule("map.named-characters")
def test_a_shipped_special_character_is_one_of_a_kind_under_any_name():
    alias = {"troop": YSOLDE, "name": "The Widow"}
    assert "only one" in Albion(Anna="C4", Xan="C3").refusal(handing_in(host(YSOLDE, alias))).reason
    albion, battle = in_battle(host(alias))
    albion.report(battle, "Xan", "6", lost={"Anna": ["The Widow"]})
    assert albion.refusal(handing_in(host(YSOLDE))).rule == "map.named-characters"


@pytest.mark.rule("map.named-characters")
def test_a_computer_replaces_a_special_character_before_its_next_battle():
    albion = winner("6", host(YSOLDE, CAPTAIN), lost={"Anna": [YSOLDE]})
    albion.enter(Amend(player="Anna", computer=True))
    list(answer_what_is_due(ledger := Ledger(albion.campaign)))
    army = ledger.campaign.state.banners["Anna"].army
    assert army.points > host(YSOLDE, CAPTAIN).points - 10
    assert unit_named(army, YSOLDE) is None
