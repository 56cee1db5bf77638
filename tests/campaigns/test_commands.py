import json

import pytest

from engine.cli.campaigns import battles
from engine.storage.autosaves import autosave
from tests.campaigns.club import ANNA


@pytest.fixture(scope="module")
def staked_files():
    return {}


@pytest.fixture
def staked(run, staked_files, tmp_path):
    """The first test that wants it types the commands, and the rest get a copy of their files."""
    if not staked_files:
        stake(run)
        staked_files |= {file.name: file.read_bytes() for file in tmp_path.glob("club.json*")}
    for name, content in staked_files.items():
        (tmp_path / name).write_bytes(content)
    return json.loads(run("show club.json --json"))["awaited"][0]["battle"]


def stake(run):
    run("new territory club.json --seed 1 --title '<i>Spring</i>'")
    run("join club.json ANNA Empire --email anna@example.org --phone '01632 960001'")
    run("answer club.json ANNA start Town --dice '21 35'")
    run("answer club.json ANNA capital --default")
    run("rivals club.json 1")
    run("territory challenge club.json ANNA aldric")
    run("answer club.json ANNA stake road")


def test_an_umpire_runs_a_battle_and_strikes_out_its_result(run, staked):
    assert (
        run(f"result club.json {staked} ANNA --dice ?")
        == "Roll a D66 for the spoils, the tens first.\n"
    )
    told = run(f"result club.json {staked} ANNA --dice 16 --score ANNA=1,200 --score Aldric=300")
    assert f"{ANNA} beats Aldric, 1200 to 300" in told
    assert "already been reported" in run(f"result club.json {staked} draw", code=2)
    run("answer club.json ANNA spoils Temple Road")
    shown = json.loads(run("show club.json --json"))
    assert (shown["battles"], shown["standings"][0]["territories"]) == (1, 4)

    number = told.split()[0]
    assert "loses Temple" in run(f"strike club.json {number}")
    assert json.loads(run("show club.json --json")) == shown
    run(f"strike club.json {number} --yes --why 'Wrong table'")
    assert "STRUCK OUT" in run("log club.json")
    assert f"umpire, result in {staked}" in run("show club.json")


@pytest.mark.rule("territory.entry")
def test_the_page_has_no_contact_details_and_names_stay_text(run, staked, tmp_path):
    run(f"result club.json {staked} draw --story '<script>alert(1)</script>'")
    number = run("amend club.json ANNA --email lee@example.org").split()[0]
    run(f"strike club.json {number} --yes")
    run("export club.json --out club.html")
    page = (tmp_path / "club.html").read_text("utf-8")
    assert "&lt;b&gt;Anna&lt;/b&gt; &amp; [/co] draws with Aldric" in page
    for text in ("example.org", "960001", "<b>Anna", "<i>", "<script", "://"):
        assert text not in page
    assert "example.org" not in run("show club.json --json")
    assert "anna@example.org" in run("contacts club.json")


def test_the_page_keeps_a_list_secret_until_its_battle_is_fought(run, staked, tmp_path):
    units = run("list club.json Aldric").split("points: ")[1].split("  [")[0]
    for is_fought in (False, True):
        run("export club.json --out club.html")
        assert (units in (tmp_path / "club.html").read_text("utf-8")) == is_fought
        run(f"result club.json {staked} draw", code=2 if is_fought else 0)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("new ladder other.json", "Unknown kind of campaign 'ladder'"),
        ("new territory club.json", "already exists"),
        ("new territory other.json --set weeks=0", "weeks must be a whole number"),
        ("show missing.json", "no such file"),
        ("answer club.json Zed stake Road", "No player called 'Zed'"),
        ("answer club.json ANNA stake Town", "has no 'stake' to answer"),
        ("territory challenge club.json ANNA Aldric", "[territory.challenge]"),
        ("territory grant club.json ANNA --give Castle", "Unknown territory 'Castle'"),
        ("list club.json ANNA empire-2000", "[territory.base-army]"),
        ("result club.json B99 draw", "There is no battle 'B99'"),
        ("result club.json BATTLE draw --score Aldric=lots", "--score takes a number"),
        ("result club.json BATTLE draw --dice 3", "needs no dice, not 1"),
        ("strike club.json 99", "There is no entry 99"),
        ("export club.json --out club.json", "would overwrite a campaign"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(run, staked, tmp_path, line, complaint):
    before = (tmp_path / "club.json").read_bytes()
    assert complaint in run(line.replace("BATTLE", staked), code=2)
    assert (tmp_path / "club.json").read_bytes() == before


def test_a_damaged_campaign_says_how_to_restore_it(run, staked, tmp_path):
    (tmp_path / "club.json").write_text("{")
    assert "campaign restore club.json" in run("show club.json", code=2)
    run("restore club.json")
    assert f"stake in {staked}" in run("show club.json")


def test_a_battle_that_ends_in_the_window_is_entered(run, staked, monkeypatch):
    def concede(sitting):
        sitting.match.concede("south")
        autosave(sitting)

    monkeypatch.setattr(battles, "open_window", lambda sitting: None)
    assert "is not over" in run(f"play club.json {staked}")
    monkeypatch.setattr(battles, "open_window", concede)
    assert f"Aldric beats {ANNA}" in run(f"play club.json {staked}")


def test_a_simulated_campaign_fights_real_battles_to_a_winner(run, tmp_path):
    told = json.loads(run("simulate territory --seed 1 --players 2 --weeks 1 --save s.json --json"))
    assert (told["finished"], told["battles"]) == (True, 2)
    assert told["winner"] in ("Aldric", "Brunna")
    assert [result["how"] for result in told["results"]] == ["computer", "computer"]
    assert json.loads(run("show s.json --json")) == told
