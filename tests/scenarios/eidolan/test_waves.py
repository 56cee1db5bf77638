from itertools import product
from statistics import mean

import pytest

from engine.core.cards import Meter, card_of
from engine.rules.squads.queries import MayInfiltrate
from engine.table.geometry import Point
from scenarios.eidolan.wave_table import roll_slot
from tests.scenarios.eidolan.siege import MUSTER, Siege
from tests.soak import check_table

MIDDLES = {"north": (24, 48), "east": (48, 24), "south": (24, 0), "west": (0, 24)}
SMALL_HORDES = [1, 1] * 6


def muster(dice=(), **scene):
    siege = Siege(worth=None, **scene)
    siege.guard()
    siege.begin("deployment")
    siege.order("done", dice=dice)
    assert (siege.decision.rule, siege.decision.side) == (MUSTER, "daemons")
    return siege


def slots(siege):
    return [row.cells for row in siege.rows("The wave")]


def choose(siege, title, label):
    rows = (*siege.rows("The wave"), *siege.rows("Where it comes from"))
    siege.press(next(row for row in rows if row.cells[0] == title), label)


def gap_to_edge(unit):
    return min(min(*m.at, 48 - m.at.x, 48 - m.at.y) - m.disc.radius for m in unit.models)


@pytest.mark.rule("eidolan.wave")
def test_a_wave_is_six_rolls_on_hordes_and_two_on_nightmares():
    siege = muster([1, 1, 2, 6, 3, 2, 4, 3, 5, 4, 6, 6, 3, 5])
    assert slots(siege) == [
        *((f"Hordes {n}", f"{size} infantry") for n, size in enumerate((2, 8, 5, 7, 9, 12), 1)),
        ("Nightmares 1", "1 Elite"),
        ("Nightmares 2", "1 light HQ"),
    ]
    siege.order("done")
    assert [unit.size for unit in siege.game.units("daemons")] == [2, 8, 5, 7, 9, 12, 1, 1]


@pytest.mark.rule("eidolan.wave")
@pytest.mark.parametrize(
    ("dice", "result", "example"),
    [
        ([1, 5], "3 Fast Attack", "Seekers"),
        ([2, 5], "5 Fast Attack", "Flesh Hounds"),
        ([3], "1 Elite", "Bloodcrushers"),
        ([4, 3], "2 Elite", "Flamers"),
        ([5], "1 light HQ", "Herald of Nurgle"),
        ([6], "1 heavy HQ", "Bloodthirster"),
    ],
)
def test_each_line_of_nightmares(dice, result, example):
    siege = muster([*SMALL_HORDES, *dice])
    row = siege.rows("The wave")[6]
    assert (row.cells[1], list(row.dice)) == (result, dice)
    assert example in siege.labels(row) and "Bloodletters" not in siege.labels(row)


@pytest.mark.rule("eidolan.wave")
def test_a_hordes_roll_brings_seven_models_on_average(siege):
    siege.begin()
    sizes = []
    for dice in product(range(1, 7), repeat=2):
        siege.match.force_dice(dice)
        sizes.append(roll_slot(siege.game, "Hordes", 1).models)
    assert mean(sizes) == 7


@pytest.mark.rule("eidolan.wave")
def test_the_attacker_picks_each_units_type_and_options():
    siege = muster([*SMALL_HORDES, 2, 4, 6])
    choose(siege, "Hordes 1", "Nurglings")
    choose(siege, "Nightmares 1", "Furies of Nurgle")
    choose(siege, "Nightmares 2", "Lord of Change")
    siege.order("done")
    assert (siege.named("Nurglings").size, siege.named("Lord of Change").size) == (2, 1)
    assert siege.game.has_rule(siege.named("Furies of Nurgle"), "Daemon of Nurgle")


@pytest.mark.parametrize("lot", range(1, 7))
def test_the_automatic_choice_is_never_a_swarm_or_a_weakling(lot):
    siege = muster([*SMALL_HORDES, 2, 4, 2, 4, *[lot] * 8])
    chosen = [offer.label for offer in siege.decision.offers if offer.is_chosen]
    assert len(chosen) == 9
    assert not [name for name in chosen if name.startswith(("Nurglings", "Furies"))]


@pytest.mark.rule("eidolan.final-wave", "eidolan.warlord")
@pytest.mark.parametrize(
    ("number", "of", "rolls"),
    [(4, 4, (8, 3, 1)), (5, 5, (8, 2, 1)), (6, 6, (6, 2, 1)), (4, 5, (6, 2, 0)), (5, 6, (6, 2, 0))],
)
def test_the_last_wave_is_bigger_the_sooner_it_comes(number, of, rolls):
    titles = [title.split()[0] for title, _ in slots(muster(round=number, of=of))]
    assert tuple(map(titles.count, ("Hordes", "Nightmares", "Warlord"))) == rolls


@pytest.mark.rule("eidolan.warlord")
def test_the_warlord_is_a_heavy_hq_who_adds_to_the_waves_worth():
    siege = muster([*SMALL_HORDES, 3, 3], round=6)
    choose(siege, "Warlord", "Keeper of Secrets")
    assert slots(siege)[-1] == ("Warlord", "1 heavy HQ")
    siege.order("done")
    card = card_of(siege.game, siege.named("Keeper of Secrets"))
    assert "Warlord" in (*card.states, *card.tags)
    assert siege.told("eidolan.hallowed-ground")[0].startswith("The wave is worth 21,")


@pytest.mark.rule("eidolan.hallowed-ground")
@pytest.mark.parametrize(
    ("dice", "total", "limit"),
    [([3, 4] * 5 + [3, 3, 1, 6, 5], 52, 26), ([3, 4] * 5 + [3, 2, 4, 4, 5], 49, 25)],
    ids=["41 troops, 3 Fast Attack, 1 Herald", "40 troops, 2 Elites, 1 Herald"],
)
def test_a_wave_is_banished_at_half_its_worth_rounded_up(dice, total, limit):
    siege = muster(dice)
    summary = f"It is worth {total}, and is banished when it has lost {limit}."
    assert siege.decision.report.summary.startswith(summary)
    siege.order("done")
    assert siege.ambience.meters == (Meter("Banishment", 0, limit, f"0 of {limit}"),)


@pytest.mark.rule("eidolan.surrounded")
def test_each_unit_rolls_for_its_edge_and_stands_against_the_middle_of_it():
    siege = muster([*SMALL_HORDES, 3, 3])
    (row,) = siege.rows("Where it comes from")
    assert len(row.offers) == 6
    choose(siege, "Each unit rolls for its edge", "east and west")
    siege.order("done", dice=[1, 2, 3, 4, 5, 6, 5, 6])
    edges = ["north", "east", "south", "west", "east", "west", "east", "west"]
    for unit, edge in zip(siege.game.units("daemons"), edges, strict=True):
        assert max(model.at.distance(Point(*MIDDLES[edge])) for model in unit.models) <= 12
        assert gap_to_edge(unit) < 0.25
    first = siege.game.units("daemons")[0]
    siege.order("place", first.id, first.centred(Point(2, 30)))
    moved = siege.unit(first.id)
    assert 12 <= moved.centre.x < 16 and moved.centre.y > 45
    assert siege.game.refusal(MayInfiltrate(moved))


@pytest.mark.rule("eidolan.surrounded")
def test_units_that_do_not_fit_form_up_in_front_and_then_further_along():
    siege = muster([*[6, 6] * 6, 3, 3])
    for number in range(1, 7):
        choose(siege, f"Hordes {number}", "Nurglings")
    siege.order("done", dice=[3] * 8)
    wave = siege.game.units("daemons")
    assert sum(len(unit.models) for unit in wave) == 6 * 12 + 2
    assert max(model.at.y for unit in wave for model in unit.models) <= 12
    assert any(gap_to_edge(unit) > 1 for unit in wave)
    assert sum(abs(unit.centre.x - 24) > 12 for unit in wave) == 1
    check_table(siege.game)


def test_each_choice_says_what_it_is():
    siege = muster([*SMALL_HORDES, 2, 4, 6])
    hint = siege.offer("Hordes 1: Bloodletters").hint
    assert hint.startswith("Infantry. WS5 BS5 S4 T3 W1 I4 A1 Ld7. Hellblade, Daemon of Khorne")
