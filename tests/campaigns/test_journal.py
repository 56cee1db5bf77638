import json

import pytest

from engine.campaigns.dice import Wanted, read_faces
from engine.campaigns.entries import HandIn, Join, Result
from engine.campaigns.ledger import create_ledger, is_campaign, open_ledger, restore_backup
from engine.campaigns.refusals import Refused
from engine.campaigns.striking import strike_out
from engine.campaigns.territory.entries import EndWeek, Found, Grant
from engine.errors import BadInput
from engine.storage.saves import DamagedSave, backup_path
from tests.campaigns.club import THREE, Club, army

START = Found(player="Anna", chosen=["Town"])


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.json"


@pytest.fixture
def newcomer():
    club = Club()
    club.enter(Join(name="Anna", army="Skaven"))
    return club


def test_a_caller_is_told_which_dice_to_roll_next(newcomer):
    wanted = newcomer.campaign.dice_wanted
    assert wanted(START) == wanted(START, [6, 6]) == Wanted("Anna's new territory", 2, 6)
    assert "in place of Anna's spies" in wanted(START, [6, 6, 6, 6]).purpose
    assert wanted(START, [6, 6, 2, 1]) is None


@pytest.mark.parametrize(
    ("dice", "complaint"),
    [
        ("2 1 3", "roll a D66 for Anna's new territory, the tens first"),
        ("21 21 4", "needs 4 dice, not 5"),
        ("21 27", "A D6 cannot show 7"),
        ("20 21", "A D6 cannot show 0"),
        ("two", "Type the faces"),
    ],
)
def test_wrong_dice_are_refused(newcomer, dice, complaint):
    assert complaint in newcomer.refusal(START, dice).reason


def test_dice_rolled_here_follow_the_seed_and_are_kept(newcomer):
    once, again = newcomer.campaign.enter(START), newcomer.campaign.enter(START)
    assert once.lines == again.lines
    assert [len(throw.faces) for throw in once.lines[-1].throws] == [2, 2]
    assert read_faces("3,5 1") == (3, 5, 1)


def test_a_strike_out_is_previewed_and_takes_what_rested_on_it(file):
    club = Club(file, Anna=["Town", "Village"], Ben=["Bridge", "Road"], Cleo=THREE, Dev=THREE)
    battle = club.stake_out("Anna", "Ben")
    mistake = club.report(battle, "Anna", dice="16")[0].number
    club.answer("Anna", "spoils", "Temple", "Village")
    other = club.play("Cleo", "Dev", "Dev")
    before = club.campaign
    striking = strike_out(before, mistake, "Ben won")
    assert [number for number, _ in striking.fallen] == [mistake + 1]
    assert "Anna loses Temple" in striking.changes
    assert "Anna: Territories 3 → 2, Won 1 → 0" in striking.changes
    assert open_ledger(file).campaign.log == before.log

    club.ledger.agree_to(striking)
    after = open_ledger(file).campaign
    assert after.lines[mistake - 1].struck.said.startswith("Anna beats Ben.")
    assert [line.throws for line in after.lines] == [line.throws for line in before.lines]
    assert [n for n in after.log if n.battle == other] == [
        n for n in before.log if n.battle == other
    ]
    club.report(battle, "Ben", dice="21")
    with pytest.raises(Refused, match="moved on"):
        club.ledger.agree_to(striking)
    with pytest.raises(Refused, match="already struck out"):
        strike_out(club.campaign, mistake)


def test_an_entry_keeps_its_dice_when_it_needs_fewer_or_more():
    club = Club(Anna=THREE, Ben=THREE)
    gift = club.enter(Grant(player="Anna", points=1))[0].number
    club.enter(Grant(player="Ben", points=2))
    fine = club.enter(Grant(player="Ben", points=-2))[0].number
    club.report(club.stake_out("Anna", "Ben"), None, dice="16")
    (typed,) = club.campaign.lines[-1].throws

    more = strike_out(club.campaign, fine)
    assert [throw.is_typed for throw in more.after.lines[-1].throws] == [True, False]
    assert "Anna rolls Temple" in more.reworded[0].now and "Ben rolls" in more.reworded[0].now
    fewer = strike_out(more.after, gift).after
    assert fewer.lines[-1].throws[0] == typed
    assert [len(realm.territories) for realm in fewer.state.realms.values()] == [3, 4]


def test_a_strike_out_reopens_a_finished_campaign():
    club = Club(options={"weeks": 1}, Anna=THREE)
    closing = club.enter(EndWeek())[0].number
    assert "is over" in club.refusal(Join(name="Ben", army="Empire")).reason
    assert not strike_out(club.campaign, closing).after.state.is_over


def test_the_file_holds_its_chart_options_and_lists(file):
    club = Club(file, {"weeks": 3}, Anna=THREE, Ben=THREE)
    club.stake_out("Anna", "Ben")
    club.enter(HandIn(player="Anna", army=army("Battle Wizard")))
    file.write_text(file.read_text("utf-8").replace('"points":25', '"points":26'), "utf-8")
    opened = open_ledger(file).campaign.state
    (contest,) = opened.contests.values()
    assert (opened.weeks, opened.chart.named("Road").bonus.points) == (3, 26)
    assert contest.lists["Anna"].model_dump() == army("Battle Wizard").model_dump()


def edited(change):
    def damage(text):
        change(document := json.loads(text))
        return json.dumps(document)

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "", "is empty"),
        (lambda text: "{}", "is not a Bridgehead campaign"),
        (edited(lambda d: d.update(campaign="ladder")), "no kind of campaign called 'ladder'"),
        (edited(lambda d: d["options"].update(weeks="many")), "weeks must be a whole number"),
        (edited(lambda d: d["journal"][0].update(kind="feast")), "entry 1 is of no known kind"),
        (edited(lambda d: d["journal"][0]["entry"].update(hat=1)), "entry 1, unknown key 'hat'"),
        (edited(lambda d: d["journal"][1].pop("dice")), "entry 2 breaks the rules"),
        (edited(lambda d: d["journal"][1]["dice"][0].update(faces=[9, 9])), "shows 1 to 6"),
    ],
)
def test_a_damaged_file_offers_its_backup_which_can_be_restored(file, damage, cause):
    entries = len(Club(file, Anna=THREE).campaign.lines)
    file.write_text(broken := damage(file.read_text("utf-8")), "utf-8")
    with pytest.raises(DamagedSave, match=cause) as refused:
        open_ledger(file)
    assert (refused.value.backup, is_campaign(file)) == (backup_path(file), True)
    restore_backup(file)
    assert len(open_ledger(file).campaign.lines) == entries - 1
    assert file.with_name("club.json.damaged").read_text("utf-8") == broken


def test_a_newer_campaign_is_not_taken_for_a_damaged_one(file):
    Club(file, Anna=THREE)
    file.write_text(edited(lambda d: d.update(format=2))(file.read_text("utf-8")), "utf-8")
    with pytest.raises(DamagedSave, match="newer Bridgehead") as refused:
        open_ledger(file)
    assert refused.value.backup is None
    with pytest.raises(BadInput, match="not damaged, but from a newer"):
        restore_backup(file)


def test_nothing_overwrites_a_sound_campaign(file):
    club = Club(file, Anna=THREE)
    with pytest.raises(BadInput, match="already exists"):
        create_ledger(Club().campaign, file)
    with pytest.raises(BadInput, match="not damaged"):
        restore_backup(file)
    open_ledger(file).enter(Join(name="Ben", army="Skaven"))
    with pytest.raises(BadInput, match="changed by another program"):
        club.enter(Join(name="Cleo", army="Skaven"))
    assert list(open_ledger(file).campaign.state.players) == ["Anna", "Ben"]


def test_an_entry_that_cannot_be_saved_is_not_taken(file):
    club = Club(file, Anna=THREE, Ben=THREE)
    battle = club.stake_out("Anna", "Ben")
    before = club.campaign
    backup_path(file).unlink()
    backup_path(file).mkdir()
    with pytest.raises(BadInput, match="cannot be written"):
        club.enter(Result(battle=battle, winner=None))
    assert club.campaign is before


def test_a_title_that_was_edited_by_hand_is_still_one_line(tmp_path):
    Club(file := tmp_path / "club.json")
    edited = file.read_bytes().replace(b"Territory campaign", rb"Spring\n\u0000league", 1)
    file.write_bytes(edited)
    assert open_ledger(file).campaign.state.charter.title == "Spring league"
