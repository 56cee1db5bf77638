from dataclasses import replace

import pytest

from engine.api import Whereabouts
from engine.armies.catalogue import ArmyFile, Pick, build_army
from engine.core.battles import result_of
from engine.rules.regiments.seventh.slots import Slots
from engine.rules.regiments.status import Fleeing
from engine.rules.regiments.trophies import Trophy, Won
from engine.storage.armies import armoury, listings
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario, make_setup
from tests.field import Field
from tests.rules.regiments.parade import cut_down, mark
from tests.scenarios.pitched_battle.battlefield import Battle

SLOTS, POINTS = "seventh.slots", "seventh.victory-points"
EDITION = 7


def inspected(tmp_path, points, lords=0, heroes=1, core=3, special=0, rare=0):
    """What the log says of an army of these choices, whose first Core unit makes up the points."""
    kinds = {"General of the Empire": lords, "Captain of the Empire": heroes}
    kinds |= {"Chaos Warhounds": core - 1, "Mortar": special, "Chaos Spawn": rare}
    spent = 95 * lords + 60 * heroes + 30 * (core - 1) + 100 * special + 50 * rare
    units = [f'troop = "Chaos Warriors"\nfiles = 20\nmodels = {(points - spent) // 14}']
    units += [
        f'troop = "{troop}"\nname = "{troop} {n}"' + "\nmodels = 5" * (troop == "Chaos Warhounds")
        for troop, count in kinds.items()
        for n in range(count)
    ]
    file = tmp_path / "army.toml"
    file.write_text('format = 1\nname = "Test"\n' + "".join(f"[[unit]]\n{u}\n" for u in units))
    entry = next(
        e
        for e in Battle(armies={"south": str(file)}, edition=EDITION).entries(SLOTS)
        if "South" in e.text
    )
    return entry.detail if "not a legal" in entry.text else None


@pytest.mark.rule("seventh.slots")
@pytest.mark.parametrize(
    ("points", "army", "fault"),
    [
        (1500, {"heroes": 3, "core": 2, "special": 3, "rare": 1}, None),
        (1500, {"lords": 1}, "Lords: 1, and none is allowed."),
        (1500, {"heroes": 4}, "Characters: 4, and the most is 3."),
        (1500, {"core": 1, "special": 3}, "Core units: 1, and the least is 2."),
        (1500, {"special": 4}, "Special units: 4, and the most is 3."),
        (1500, {"rare": 2}, "Rare units: 2, and the most is 1."),
        (2000, {"lords": 1, "heroes": 3, "special": 4, "rare": 2}, None),
        (2000, {"lords": 2, "special": 4}, "Lords: 2, and the most is 1."),
        (2000, {"core": 2, "special": 4}, "Core units: 2, and the least is 3."),
        (3000, {"lords": 2, "heroes": 4, "core": 4, "special": 5, "rare": 3}, None),
        (3000, {"lords": 2, "heroes": 5, "core": 4}, "Characters: 7, and the most is 6."),
        (3000, {"lords": 3, "core": 4}, "Lords: 3, and the most is 2."),
        (3000, {"core": 3, "special": 4}, "Core units: 3, and the least is 4."),
        (3000, {"core": 4, "special": 6}, "Special units: 6, and the most is 5."),
        (3000, {"core": 4, "rare": 4}, "Rare units: 4, and the most is 3."),
    ],
)
def test_an_army_is_limited_by_slots(tmp_path, points, army, fault):
    assert inspected(tmp_path, points, **army) == fault


@pytest.mark.rule("seventh.slots")
def test_the_usual_armies_of_the_edition_fit_their_slots():
    told = [entry.text for entry in Battle(armies={}, edition=EDITION).entries(SLOTS)]
    assert told == ["The South army fits its slots", "The North army fits its slots"]


@pytest.mark.rule("seventh.slots")
def test_a_ridden_monster_takes_no_slot_of_its_own():
    def tally(**mount):
        lord = Pick(troop="General of the Empire", **mount)
        army = build_army(ArmyFile(format=1, name="Test", unit=(lord,)), listings(), armoury())
        return Slots.at(2000).tally(army)

    assert tally(mount="Imperial Griffon") == tally()


def armies():
    field = Field("pitched-battle", terrain="open", edition=EDITION)
    field.add("south", "General of the Empire", name="General", at=(70, 2))
    return field, field.add("north", "Chaos Lord", name="Lord", at=(70, 46))


def south_scores(field):
    """At the end of the last turn."""
    field.begin("combat", side="north", turn=6)
    assert field.match.log[-1].rule == POINTS
    south, _ = result_of(field.game).report.sections
    return [row.cells for row in south.rows[:-1]]


@pytest.mark.rule("seventh.victory-points")
@pytest.mark.parametrize(("models", "left", "points"), [(7, 4, None), (7, 3, "25"), (8, 4, "28")])
def test_a_unit_at_half_strength_yields_half_its_cost_rounded_up(models, left, points):
    field, _ = armies()
    cut_down(field, field.add("north", "Swordsmen", models=models, at=(20, 40)), left)
    assert south_scores(field) == [("Swordsmen, at half strength", points)] * bool(points)


@pytest.mark.rule("seventh.victory-points")
@pytest.mark.parametrize(("lost", "rows"), [(1, []), (2, [("Lord, at half strength", "105")])])
def test_a_single_model_is_measured_in_wounds(lost, rows):
    field, lord = armies()

    def wound(game):
        game.change_model(lord, replace(game.unit(lord).models[0], wounds_lost=lost))

    field.stage(wound)
    assert south_scores(field) == rows


@pytest.mark.rule("seventh.victory-points")
def test_those_who_are_still_fleeing_yield_their_whole_cost():
    field, lord = armies()
    mark(field, lord, Fleeing())
    assert south_scores(field) == [("Lord, fleeing", "210"), ("The enemy general, fleeing", "100")]


@pytest.mark.rule("seventh.victory-points")
def test_a_standard_is_worth_a_hundred_and_a_challenge_nothing():
    field, lord = armies()
    unit = field.add("north", "Swordsmen", models=10, at=(20, 40))
    field.stage(lambda game: game.change(unit, whereabouts=Whereabouts.GONE))
    won = Won((Trophy("south", "standard", unit), Trophy("south", "challenge", lord)))
    field.stage(lambda game: game.remember(won))
    assert south_scores(field) == [("Swordsmen", "70"), ("Swordsmen's standard", "100")]


@pytest.mark.rule("seventh.victory-points")
@pytest.mark.parametrize(
    ("rivals", "held"), [(4, ["north-west", "south-west"]), (5, ["south-west"])]
)
def test_a_quarter_scores_unless_the_enemy_has_strength_five_in_it(rivals, held):
    field, _ = armies()
    for at in ((10, 10), (20, 10), (10, 40)):
        field.add("south", "Swordsmen", models=5, at=at)
    field.add("north", "Swordsmen", models=rivals, at=(30, 40))
    assert south_scores(field) == [(f"The {quarter} quarter", "100") for quarter in held]


@pytest.mark.rule("seventh.victory-points")
def test_a_fleeing_unit_holds_no_quarter():
    field, _ = armies()
    mark(field, field.add("south", "Swordsmen", models=5, at=(10, 10)), Fleeing())
    assert south_scores(field) == []


def rulebook(edition):
    folder = find_scenario("pitched-battle")
    setup = None if edition is None else make_setup(folder, 1, {"edition": edition})
    book = load_rulebook(folder, setup)
    return book, [rule.id for section in book.sections for rule in section.rules]


def test_the_rulebook_shows_the_differences_first_and_only_in_that_edition():
    book, ids = rulebook(7)
    assert ids.index(POINTS) < ids.index("regiments.turn")
    for rule in map(book.rule, ids):
        for overridden in rule.overrides:
            assert f"“{rule.title}”" in book.rule(overridden).text[0]
    assert POINTS not in rulebook(8)[1]
    book, ids = rulebook(None)
    assert ids.index("seventh.charge") > ids.index("regiments.army-rules")
    assert "overrides" not in book.rule("regiments.parry").text[0]
