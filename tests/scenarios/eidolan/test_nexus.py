from collections import Counter
from itertools import product

import pytest

from engine.core.marks import Ring
from engine.rules.squads.queries import MayCharge
from engine.rules.squads.status import Swooping
from engine.rules.squads.wounds import saves_of
from engine.table.geometry import Point
from scenarios.eidolan.nexus import pulse_of
from scenarios.eidolan.weakening import Weakened
from tests.platoon import model
from tests.scenarios.eidolan.siege import CALM, NEXUS, ROLL_CALL, Siege

WIDE = [3, 4, 5, 6]
BLOODLETTER, WEAKENED = (5, 5, 4, 3), (4, 4, 3, 2)


def reaches(siege):
    return [entry.fields["inches"] for entry in siege.entries("eidolan.nexus-range")]


def ward(siege, unit):
    unit = siege.unit(unit)
    return saves_of(siege.game, unit, unit.models[0]).invulnerable


@pytest.mark.rule("eidolan.nexus-range")
def test_the_nexus_reaches_4d6_and_a_ring_shows_it(siege):
    siege.guard(), siege.daemons()
    siege.begin("movement", dice=[6, 1, 4, 2])
    (entry,) = siege.entries("eidolan.nexus-range")
    assert (entry.dice, entry.text) == ([6, 1, 4, 2], 'The nexus reaches 13"')
    assert Ring(Point(*NEXUS), 13, "accent", filled=True) in siege.ambience.marks


@pytest.mark.rule("eidolan.nexus-range")
@pytest.mark.parametrize(("each", "again"), [("game_turn", []), ("player_turn", WIDE)])
def test_it_is_rolled_each_game_turn_or_each_player_turn(each, again):
    siege = Siege(nexus_roll=each)
    siege.guard(), siege.daemons()
    siege.begin("movement", dice=CALM)
    siege.next_turn(again)
    assert siege.match.state.side == "daemons"
    assert reaches(siege) == [10, 18][: 1 + bool(again)]


@pytest.mark.rule("eidolan.nexus-weakens")
def test_one_model_in_reach_weakens_a_unit_of_daemons(siege):
    guard = siege.guard()
    inside = siege.daemons(count=3, at=(24, 34.4), step=(0, 1.5))
    outside = siege.daemons(at=(24, 13.4))
    siege.begin("movement", dice=CALM)
    assert (siege.fighting_values(inside), ward(siege, inside)) == (WEAKENED, 7)
    assert (siege.fighting_values(outside), ward(siege, outside)) == (BLOODLETTER, 5)
    assert siege.fighting_values(guard) == (3, 3, 3, 3)


@pytest.mark.rule("eidolan.nexus-weakens")
def test_nothing_is_lowered_below_1(siege):
    siege.guard()
    hound = siege.daemons(model("Flesh Hound", weapon_skill=1, strength=2), at=(24, 30))
    siege.begin("movement", dice=CALM)
    assert siege.fighting_values(hound) == (1, 0, 1, 3)


@pytest.mark.rule("eidolan.nexus-weakens")
@pytest.mark.parametrize(
    ("start", "way", "values"),
    [
        ((24, 42), (0, -5), WEAKENED),
        ((21, 37.3), (6, 0), WEAKENED),
        ((24, 42), (5, 0), BLOODLETTER),
    ],
    ids=["entering", "passing through", "keeping clear"],
)
def test_a_unit_that_enters_the_reach_is_weakened_until_the_next_roll(start, way, values):
    siege = Siege(reach=13)
    siege.guard()
    daemon = siege.daemons(at=start)
    siege.begin("movement", side="daemons")
    siege.drag(daemon, *way)
    siege.end_phase()
    assert siege.fighting_values(daemon) == values
    siege.go_on(CALM)
    assert siege.fighting_values(daemon) == BLOODLETTER


@pytest.mark.rule("eidolan.nexus-weakens")
def test_a_herald_in_reach_weakens_the_unit_that_he_joins():
    siege = Siege(reach=13)
    siege.guard()
    herald = siege.daemons("Herald of Khorne", at=(24, 36))
    pack = siege.daemons(count=2, at=(24, 39.8))
    siege.begin("movement", side="daemons")
    siege.drag(herald, 0, 1.2)
    assert not siege.unit(pack).has(Weakened)
    siege.end_phase()
    assert len(siege.unit(pack).models) == 3 and siege.fighting_values(pack) == WEAKENED


@pytest.mark.rule("eidolan.nexus-grounds")
def test_a_swooping_daemon_in_reach_crashes_and_a_gliding_one_does_not(siege):
    siege.guard()
    swooper = siege.daemons("Bloodthirster", at=(24, 31), status=[Swooping()])
    glider = siege.daemons("Lord of Change", at=(31, 24))
    afar = siege.daemons("Bloodthirster", at=(5, 5), status=[Swooping()])
    siege.begin("movement", dice=[*CALM, 2])
    states = [
        (u.has(Swooping), u.models[0].wounds) for u in map(siege.unit, (swooper, glider, afar))
    ]
    assert states == [(False, 4), (False, 5), (True, 5)]


@pytest.mark.rule("eidolan.nexus-grounds")
def test_a_daemon_that_swoops_into_reach_comes_down_at_its_rim():
    siege = Siege(reach=13)
    siege.guard()
    thirster = siege.daemons("Bloodthirster", at=(24, 46))
    siege.begin("movement", side="daemons")
    siege.drag(thirster, 0, -18, key="swoop", dice=[2])
    assert not siege.unit(thirster).has(Swooping) and siege.entries("eidolan.nexus-grounds")
    assert siege.centres(thirster)[0].y == pytest.approx(38.1, abs=0.3)
    refusal = siege.game.refusal(MayCharge(siege.unit(thirster)))
    assert refusal == "It has changed its way of flying."


def brings_perils(siege, side, psyker, power, faces):
    siege.begin("psychic", side=side, dice=[6])
    siege.order(f"{power} 1", psyker)
    siege.order("spend", value=2, dice=faces)
    if siege.decision.rule == "squads.deny":
        siege.order("allow")
    return bool(siege.entries("squads.perils"))


RISKS = [
    ("doubles", [2, 2], True, False),
    ("doubles", [4, 5], False, False),
    ("doubles", [6, 6], True, True),
    ("fours", [2, 2], False, False),
    ("fours", [4, 5], True, False),
]
"""The option, the dice, and whether they bring Perils at the worse risk and at the ordinary."""


@pytest.mark.rule("eidolan.nexus-malefic")
@pytest.mark.parametrize(("option", "faces", "worse", "ordinary"), RISKS)
def test_a_daemon_in_reach_risks_malefic_powers_as_a_mortal(option, faces, worse, ordinary):
    for north, expected in ((34, worse), (35, ordinary)):
        siege = Siege(reach=10, perils=option)
        siege.guard()
        herald = siege.daemons("Herald of Tzeentch", at=(24, north), powers=["Cursed Earth"])
        assert brings_perils(siege, "daemons", herald, "Cursed Earth", faces) == expected


@pytest.mark.rule("eidolan.nexus-malefic")
def test_a_brotherhood_is_in_reach_if_any_member_is():
    siege = Siege(reach=10)
    siege.guard()
    horrors = siege.daemons("Pink Horror", 3, (24, 37), step=(0, -1.5), powers=["Cursed Earth"])
    assert brings_perils(siege, "daemons", horrors, "Cursed Earth", [2, 2])


@pytest.mark.rule("eidolan.nexus-sanctic")
@pytest.mark.parametrize(("option", "faces", "worse", "ordinary"), RISKS)
def test_a_mortal_near_the_nexus_is_safer_with_sanctic_powers(option, faces, worse, ordinary):
    for north, expected in ((30.4, ordinary), (30.6, worse)):
        siege = Siege(reach=20, perils=option)
        siege.daemons()
        psyker = siege.guard("Primaris Psyker", at=(24, north), powers=["Hammerhand"])
        assert brings_perils(siege, "defender", psyker, "Hammerhand", faces) == expected


@pytest.mark.rule("eidolan.pulse")
def test_of_1296_rolls_810_are_doubles_120_trebles_and_6_four_alike():
    pulses = Counter(map(pulse_of, product(range(1, 7), repeat=4)))
    assert pulses == {1: 360, 2: 810, 3: 120, 4: 6}


def pulse(siege, dice):
    """Returns what is left of two far units of five Bloodletters, whose Leadership is 7."""
    siege.guard()
    packs = [siege.daemons(count=5, at=(2, north)) for north in (2, 46)]
    siege.begin("movement", dice=dice)
    return [len(siege.unit(pack).models) for pack in packs]


@pytest.mark.rule("eidolan.pulse")
@pytest.mark.parametrize(
    ("nexus", "tests", "left"),
    [
        (CALM, [], [5, 5]),
        ([1, 2, 2, 3], [3, 4, 4, 5], [5, 3]),
        ([1, 1, 2, 2], [4, 4, 6, 6], [4, 0]),
        ([2, 2, 2, 1], [3, 4, 4, 4], [5, 0]),
    ],
    ids=["no pulse", "a double", "two doubles", "a treble"],
)
def test_dice_alike_test_every_daemon_unit_once(siege, nexus, tests, left):
    assert pulse(siege, [*nexus, *tests]) == left
    assert [die for entry in siege.entries("eidolan.pulse") for die in entry.dice] == tests


@pytest.mark.rule("eidolan.pulse")
def test_a_double_1_brings_nobody_back(siege):
    siege.guard()
    thirster = siege.daemons("Bloodthirster", at=(24, 30), status=[Swooping()])
    siege.begin("movement", dice=[1, 1, 2, 3, 6, 1, 1])
    assert siege.unit(thirster).models[0].wounds == 4


@pytest.mark.rule("eidolan.pulse")
def test_four_alike_banish_every_daemon(siege):
    assert pulse(siege, [5, 5, 5, 5]) == [0, 0]
    assert siege.decision.rule == ROLL_CALL
