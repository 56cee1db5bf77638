from dataclasses import replace

from engine.core.log import LogEntry, Moment
from engine.core.units import Whereabouts
from engine.reports.upshot import upshot_of
from tests.field import Field


def test_losses_in_the_other_sides_turn_are_told_before_its_moves():
    field = Field()
    gun = field.add("south", "Great Cannon", at=(20, 6))
    spears = field.add("south", "Spearmen", models=20, at=(40, 6))
    field.begin("shooting")
    before = field.match.state

    def after(state, unit, **changes):
        return replace(state, units={**state.units, unit: replace(state.units[unit], **changes)})

    def moment(side, text, state, rolls=()):
        return Moment(LogEntry(1, side, "shooting", "", text, rolls=rolls), state)

    thinned = after(before, spears, models=before.units[spears].models[:15])
    wrecked = after(thinned, gun, models=(), whereabouts=Whereabouts.GONE)
    moments = [
        moment("south", "We miss", before, rolls=("a die",)),
        *(moment("north", "They march", before) for _ in range(5)),
        moment("north", "Five fall", thinned),
        moment("north", "The gun is wrecked", wrecked),
    ]
    account = upshot_of(before, moments).account
    assert account(lambda text: text.count("\n") < 3) == "We miss.\nFive fall.\nThe gun is wrecked."
    assert account(lambda text: "\n" not in text) == "The gun is wrecked."
