import pytest

from engine.rules.squads.status import Damage
from engine.rules.squads.traits import damage_of
from scenarios.eidolan.books import this_round
from tests.scenarios.eidolan.siege import (
    BLAZE,
    CALM,
    LEDGER,
    MUSTER,
    RIFLE_COMPANY,
    ROLL_CALL,
    Evening,
    army_file,
)

pytestmark = pytest.mark.rule("eidolan.real-table")

DAY = [1]
WAVE = [*[1, 1] * 6, 3, 3]
"""Six units of two troops, and two Elites: worth 16."""
EDGES = [1, 2, 3, 4, 1, 2, 3, 4]


class Books(Evening):
    """At the first turn of a four-round game."""

    def __init__(self, night=DAY, **options):
        super().__init__(table="real", **{"armies": RIFLE_COMPANY} | options)
        self.order("4", dice=[*night, *WAVE])
        self.order("done", dice=[*EDGES, *CALM])

    def line(self, section, name):
        return next(row for row in self.rows(section) if name in row.cells)

    def tick(self, unit, harm, *causes, troop=None):
        self.press(self.line("The garrison", unit), "Casualties")
        for cause in causes:
            self.press(self.rows("Cause")[0], cause)
        standing = [row for row in self.rows("Soldiers") if not self.offer(row.offers[0]).refusal]
        row = standing[-1] if troop is None else next(r for r in standing if troop in r.cells)
        self.press(row, harm)
        if self.offer("back"):
            self.order("back")
        return row.cells[0]

    def send_wave(self):
        assert self.decision.rule == MUSTER
        self.order("done", dice=[*[1] * len(self.rows("The wave")), *CALM])


@pytest.fixture
def books():
    return Books()


def test_the_page_shows_the_nexus_the_wave_and_the_garrison_and_nothing_is_deployed(books):
    assert books.decision.rule == LEDGER and not books.game.units()
    assert books.decision.report.summary == "The wave has lost 0, and is banished at 8."
    assert books.rows("The wave")[1].cells[1:] == ("from the east", "2 of 2")
    assert len(books.rows("The garrison")) == 14
    books.order("next", dice=[2, 2, 5, 6])
    (nexus,) = books.rows("The nexus")
    assert (nexus.cells[0], nexus.dice) == ('It reaches 15"', (2, 2, 5, 6))
    assert "instability test" in nexus.cells[1]
    assert books.ambience.clock == "Round 1 · turn 2" and books.offer("nexus") is None


def test_the_options_for_the_night_and_the_nexus_hold():
    books = Books(night=[6], night_lasts="first_turn", nexus_roll="player_turn")
    books.order("nexus", dice=[6, 5, 4, 3])
    assert books.rows("The nexus")[0].cells[0] == 'It reaches 18"'
    assert books.decision.report.summary.endswith("It is night.")
    books.order("next", dice=CALM)
    assert "night" not in books.decision.report.summary


def test_losses_that_are_ticked_off_banish_the_wave(books):
    books.press(books.rows("The wave")[0], "One slain")
    books.press(books.rows("The wave")[6], "All slain")
    books.press(books.rows("The wave")[-1], "Fast Attack or Elite")
    books.press(books.rows("The wave")[1], "All slain")
    assert books.ambience.meters[0].text == "7 of 8"
    books.press(books.rows("The wave")[0], "One slain")
    assert books.decision.rule == ROLL_CALL


def test_a_summoned_daemons_death_starts_the_count_of_quiet_turns_again(books):
    for _ in range(9):
        books.order("next", dice=CALM)
    books.press(books.rows("The wave")[-1], "A troop model")
    for _ in range(10):
        books.order("next", dice=CALM)
    books.order("next")
    assert books.decision.rule == ROLL_CALL


def test_each_cause_that_is_ticked_reaches_the_roll_call(books):
    books.tick("Primaris Psyker", "Perils, unhurt")
    books.tick("Primaris Psyker", "Wound", "Nurgle")
    expected = {
        books.tick("First Squad", "Wound"): "none",
        books.tick("First Squad", "Wound", "Nurgle"): "−1 Nurgle",
        books.tick("First Squad", "Wound", "Flame", "Nurgle", "Nurgle"): "−1 flame",
        books.tick("Wyrdvane Psykers", "Wound", "Perils"): "−1 Perils",
        books.tick("Ogryns", "Wound", "Instant Death"): "+1 Ogryn, −3 Instant Death",
        books.tick("Primaris Psyker", "Wound"): "+1 character, −1 Perils, −1 Nurgle",
    }
    captain = books.tick("Company Command", "Wound", troop="Company Commander")
    books.order("next", dice=BLAZE)
    assert {row.cells[0]: row.cells[3] for row in books.rows("The fallen")} == expected
    assert [row.cells[0] for row in books.rows("The hurt")] == [captain]


def test_damage_to_a_vehicle_is_carried_over(books):
    for harm in ("Hull point", "Immobilised", "Lost Plasma cannon"):
        books.tick("Armoured Sentinel", harm)
    books.tick("Scout Sentinel", "Explodes")
    books.order("next", dice=[*BLAZE, 1])
    assert "crew are dead" in books.line("Vehicles", "Scout Sentinel").cells[1]
    assert not books.rows("The fallen")
    books.order("done")
    (walker,) = books.named("Armoured Sentinel").models
    assert (walker.wounds, damage_of(walker)) == (1, Damage(True, ("Plasma cannon",)))


def test_a_game_runs_from_start_to_verdict_with_a_wreck_and_the_walking_wounded(books):
    assert books.offer("alarm") is None
    ratling = books.tick("Ratlings", "Wound")
    books.tick("Scout Sentinel", "Hull point"), books.tick("Scout Sentinel", "Hull point")
    books.order("next", dice=[*BLAZE, 4, 1, 1])
    assert [row.cells[-1] for row in books.rows("The fallen")] == ["In hospital", "Dead"]
    books.order("done")
    books.send_wave()
    assert books.line("The garrison", "Ratlings").cells[1] == "4 of 4"
    books.order("alarm")
    assert books.tick("Walking Wounded", "Wound") == ratling and books.offer("alarm") is None
    books.order("next", dice=[*BLAZE, 5])
    (row,) = books.rows("The hospital")
    assert row.cells[3:] == ("−1 Ratling, −2 fell as walking wounded", "2", "Dead")
    for number in (3, 4):
        books.order("done")
        books.send_wave()
        assert this_round(books.game).number == number
        for row in books.rows("The wave"):
            if books.decision.rule == LEDGER:
                books.press(row, "All slain")
    books.order("done")
    assert books.verdict.reason == "the temple has outlasted 4 waves, with 59 survivors"


def test_ticking_off_the_last_defender_loses_the_temple(tmp_path):
    books = Books(armies={"defender": army_file(tmp_path, "Picket", Picket=("Guardsman", 1))})
    books.press(books.line("The garrison", "Picket"), "Casualties")
    books.press(books.rows("Soldiers")[0], "Wound")
    assert books.verdict.winner == "daemons"


def test_the_fallen_keep_their_rows_so_that_no_button_moves(books):
    def names(section):
        return [row.cells[0] for row in books.rows(section)]

    wave = names("The wave")
    books.press(books.rows("The wave")[0], "All slain")
    assert names("The wave") == wave
    assert books.refusal(books.rows("The wave")[0].offers[0]) == "Out of action."
    books.press(books.line("The garrison", "First Squad"), "Casualties")
    squad = names("Soldiers")
    books.press(books.rows("Soldiers")[2], "Wound")
    assert names("Soldiers") == squad
    assert books.refusal(books.rows("Soldiers")[2].offers[0]) == "Out of action."
