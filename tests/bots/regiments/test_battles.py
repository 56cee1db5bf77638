import pytest

from engine.armies.lists import Role
from engine.bots.players import bot_answer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting


def battle(armies=None, **options):
    return start_sitting(find_scenario("pitched-battle"), 3, options, armies).match


def play_while(match, goes_on, north="tactician"):
    while match.decision is not None and goes_on():
        kind = "tactician" if match.decision.side == "south" else north
        match.answer(bot_answer(kind, match))


def test_an_army_forms_a_line_with_its_leaders_in_the_centre_and_its_horse_on_the_wings():
    match = battle({"south": "chaos-2000"}, terrain="open")
    play_while(match, lambda: match.state.phase == "deployment")
    line = sorted(match.game.units("south"), key=lambda unit: unit.centre.x)
    assert not any(unit.is_character for unit in line)
    assert all(unit.pose.y > 11.5 for unit in line)
    assert min(unit.troop.profile.movement for unit in (line[0], line[-1])) >= 7
    leaders = [
        unit for unit in line if unit.includes(Role.GENERAL) or unit.includes(Role.BATTLE_STANDARD)
    ]
    assert [abs(unit.centre.x - 36) < 4 for unit in leaders] == [True, True]


def test_the_side_with_the_guns_puts_a_hill_in_its_own_zone():
    match = battle(terrain="tournament")
    play_while(
        match, lambda: (match.decision.rule, match.decision.side) != ("placement.order", "south")
    )
    answer = bot_answer("tactician", match)
    assert answer.offer.startswith("Hill")
    assert match.game.table.zone("south").holds(answer.value)


@pytest.mark.parametrize("edition", [8, 7])
def test_two_tacticians_come_to_blows(edition):
    match = battle(edition=edition)
    play_while(match, lambda: match.state.turn <= 4)
    assert sum(entry.text.startswith("Combat:") for entry in match.log) >= 3


def test_it_beats_a_gun_line_that_stands_still():
    match = battle({"south": "dwarfs-1500", "north": "dwarfs-1500"})
    play_while(match, lambda: True, north="passive")
    assert match.state.verdict.winner == "south"
