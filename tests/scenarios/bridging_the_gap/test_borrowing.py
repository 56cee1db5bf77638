"""Timber Road borrows the log bridges by name, for other sides and a stream that runs north."""

from pathlib import Path

import pytest

from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario
from tests.scenarios.bridging_the_gap.riverside import Raid
from tests.soak import Tally, Trial

TIMBER_ROAD = str(Path(__file__).parent / "timber_road")
EAST_BANK = 17.5


@pytest.mark.parametrize(("key", "footing"), [("lash", []), ("fell", [2])])
def test_pioneers_build_carry_throw_and_cross(key, footing):
    road = Raid(TIMBER_ROAD, bare=True)
    road.model("rebels", "Dwarf Warriors", (46, 2))
    gang = [road.model("pioneers", "Swordsmen", (7.3, 9.5 + n)) for n in range(6)]
    road.begin("moves")
    assert road.offer(key) is None
    road.play_to("moves", "pioneers")
    road.command(key, gang)
    road.play_to("moves", "pioneers")
    while (throw := road.offer("throw", gang[0])) is None or throw.refusal:
        road.answer(road.offer("carry", gang[0]).suggest())
        road.play_to("moves", "pioneers")
    road.order("throw", gang[0], dice=[2])
    road.command("cross-log" if footing else "cross-bridge", gang[:1], dice=footing)
    assert road.centre(gang[0]).x > EAST_BANK


def test_a_random_game_of_it_is_sound_and_links_to_the_borrowed_rules():
    folder, tally = find_scenario(TIMBER_ROAD), Tally()
    Trial(folder, seed=0).play(tally, probe_every=20)
    assert tally.rules["gap.throw"]
    assert tally.missing_from(load_rulebook(folder)) == []
