import pytest

from engine.armies.catalogue import ArmyFile
from engine.armies.limits import bill_for, broken_limits
from engine.cli.launch import main
from engine.core.cards import card_of
from engine.storage.armies import army_of
from engine.storage.army_limits import installed_terms, limits_for, limits_in
from engine.storage.army_writing import write_army_file
from engine.storage.scenarios import find_scenario, make_setup
from engine.storage.sitting import start_sitting
from tests.shipped import SCENARIOS

MARAUDERS = {"troop": "Chaos Marauders", "models": 10}


def file_of(*picks, **more):
    return ArmyFile(format=1, name="Test", unit=picks, **more)


def faults(scenario, side, army, **options):
    return " ".join(broken_limits(army, limits_for(find_scenario(scenario), side, options)))


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_each_scenarios_own_armies_are_legal_in_it(folder):
    setup = make_setup(folder, 0)
    for side, limits in limits_in(folder, setup).items():
        assert broken_limits(setup.armies[side], limits) == []


@pytest.mark.rule("jengen.who-rafts")
def test_the_attacker_at_jengen_pays_for_rafts_out_of_his_points():
    cart = {"Cart": {"type": "Chariot", "points": 125}}
    army = army_of(file_of({"troop": "Cart", "models": 2}, troops=cart, limit=260))
    assert "costs 270 points with 20 for rafts, and the limit is 260" in faults(
        "jengen", "chaos", army
    )
    assert bill_for(army, limits_for(find_scenario("jengen"), "empire")) == (250, 260, "")


def test_the_edition_chooses_between_shares_and_slots():
    army = army_of(file_of(MARAUDERS, limit=2000))
    assert "Core choices cost" in faults("pitched-battle", "south", army)
    assert "Core units: 1, and the least is 3" in faults("pitched-battle", "south", army, edition=7)


@pytest.mark.rule("gap.loaned-machines")
def test_a_loan_that_the_gap_would_refuse_is_named():
    catapult = {"troop": "Loaned Catapult"}
    herd = {"troop": "Gors", "models": 6}
    assert faults("bridging-the-gap", "attacker", army_of(file_of(herd, catapult))) == ""
    fault = faults("bridging-the-gap", "attacker", army_of(file_of(herd, catapult, catapult)))
    assert fault.startswith("Loaned Catapult (2) cannot be borrowed: an army may borrow one")


def test_sides_are_listed_apart_only_where_their_limits_differ():
    assert [terms.title for terms in installed_terms("regiments")] == [
        *("Pitched Battle", "Pitched Battle, edition 7", "Jengen: Empire", "Jengen: Chaos"),
        *("Convoy: Convoy", "Convoy: Toll guard"),
    ]


@pytest.mark.rule("game.army-limits", "game.stand-ins")
def test_stand_ins_notes_and_broken_limits_are_announced(tmp_path, capsys):
    picks = {"troop": "Mudlarks", "models": 3, "points": 30, "notes": ["Lucky boots"]}
    file = file_of(picks, troops={"Mudlarks": {}}, limit=20, notes=["Marsh lore"])
    path = str(write_army_file(file, tmp_path / "mud.toml"))
    match = start_sitting(find_scenario("bridging-the-gap"), 1, armies={"attacker": path}).match
    assert {entry.rule: entry.detail for entry in match.log if entry.rule.startswith("game.")} == {
        "game.army-limits": "The army costs 30 points, and the limit is 20.",
        "game.stand-ins": "Its list gives no profile for Mudlarks.",
    }
    unit = match.state.units["attacker/mudlark-1"]
    assert [note.text for note in card_of(match.game, unit).notes][:3] == [
        "Mudlarks has a stand-in profile.",
        "Lucky boots is not enforced.",
        "Marsh lore is not enforced.",
    ]
    main(["simulate", "bridging-the-gap", "--army", f"attacker={path}", "--stop-after", "0"])
    assert "plays with stand-in profiles. Its list gives no" in capsys.readouterr().err
