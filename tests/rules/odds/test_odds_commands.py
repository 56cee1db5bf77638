import json

import pytest
from icepool import Die, d6

from engine.cli.launch import main
from tests.rules.odds.reckoning import chances_in


@pytest.fixture
def odds(capsys):
    def run(words):
        assert main(["odds", *words.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def chance(die):
    return float(die.probability(True))


@pytest.mark.parametrize(("gap", "needed"), [(3, -1), (11, 7), (11.5, 8), (16, 12), (16.5, 13)])
def test_charge(odds, gap, needed):
    assert odds(f"charge --move 4 --gap {gap}") == {"chance": chance(2 @ d6 >= needed)}
    swift = chance(d6.highest(3, 2) >= needed)
    assert odds(f"charge --move 4 --gap {gap} --swiftstride") == {"chance": swift}


@pytest.mark.parametrize("ld", [0, 2, 7, 10])
def test_leadership_always_passes_on_a_double_one(odds, ld):
    passes = 2 @ d6 <= max(ld, 2)
    assert odds(f"leadership --ld {ld}") == {"chance": chance(passes)}
    assert odds(f"leadership --ld {ld} --reroll") == {"chance": chance(passes | passes)}


@pytest.mark.parametrize(("dice", "need", "level"), [(1, 4, 4), (2, 8, 2), (4, 25, 1), (6, 15, 4)])
def test_cast(odds, dice, need, level):
    throws = d6.pool(dice).expand()
    miscast = throws.map(lambda faces: faces.count(6) > 1, star=False)
    works = throws.map(
        lambda f: f.count(6) > 1 or (sum(f) > 2 and sum(f) + level >= need), star=False
    )
    expected = {"chance": chance(works), "miscast": chance(miscast)}
    assert odds(f"cast --dice {dice} --need {need} --level {level}") == expected


@pytest.mark.parametrize(("dice", "cost"), [(1, 1), (2, 3), (4, 2), (7, 3)])
def test_manifest(odds, dice, cost):
    words, works = f"manifest --dice {dice} --cost {cost}", chance(dice @ (d6 >= 4) >= cost)
    assert odds(words) == {"chance": works, "perils": chance(dice @ (d6 == 6) >= 2)}
    doubles = chance(d6.pool(dice).largest_count() >= 2)
    assert odds(f"{words} --daemonology") == {"chance": works, "perils": doubles}


@pytest.mark.parametrize(
    ("words", "rolls"),
    [
        ("melee --attacks 12 --ws 3 --target-ws 3 --strength 3 --toughness 3", [d6 >= 4, d6 >= 4]),
        (
            "melee --attacks 12 --ws 5 --target-ws 4 --strength 5 --toughness 4"
            " --armour 3 --ward 5",
            [d6 >= 3, d6 >= 3, d6 < 5, d6 < 5],
        ),
        (
            "melee --attacks 12 --ws 2 --target-ws 5 --strength 3 --toughness 9 --armour 1",
            [d6 >= 5, d6 >= 6, d6 < 2],
        ),
        ("shoot --shots 12 --bs 9 --strength 9 --toughness 3 --armour 2", [d6 >= 2, d6 >= 2]),
        (
            "shoot --shots 12 --bs 3 --modifier -4 --strength 4 --toughness 3 --armour 5",
            [d6 >= 6, d6 >= 5, d6 >= 3, d6 < 6],
        ),
        ("shoot --shots 12 --bs 3 --modifier -6 --strength 4 --toughness 3", [d6 > 6]),
    ],
)
def test_unsaved_wounds(odds, words, rolls):
    each = Die([True])
    for roll in rolls:
        each &= roll
    wounds = 12 @ each.if_else(1, 0)
    expected = list(map(float, chances_in(wounds, 12)))
    assert odds(words) == {"mean": float(wounds.mean()), "distribution": expected}


def test_without_json_the_odds_are_told_in_words(capsys):
    for words in (
        "cast --dice 2 --need 8 --level 1",
        "shoot --shots 2 --bs 4 --strength 3 --toughness 3",
    ):
        assert main(["odds", *words.split()]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "58% to cast, 3% to miscast",
        "0.7 unsaved wounds on average · usually 0 to 2",
        "Wounds  Exactly  At least",
        "     0    44.4%    100.0%",
        "     1    44.4%     55.6%",
        "     2    11.1%     11.1%",
    ]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("charge --move -1 --gap 5", "--move"),
        ("charge --move 4 --gap nan", "--gap"),
        ("charge --move inf --gap 4", "--move"),
        ("charge --move 4", "--gap"),
        ("leadership --ld 11", "--ld"),
        ("cast --dice 0 --need 5 --level 1", "--dice"),
        ("manifest --dice 3 --cost two", "--cost"),
        ("melee --attacks 1000000 --ws 3 --target-ws 3 --strength 3 --toughness 3", "--attacks"),
        ("shoot --shots 5 --bs 3 --strength 3 --toughness 3 --armour 0", "--armour"),
        ("", "command"),
    ],
)
def test_a_bad_value_is_refused_in_one_line(capsys, words, named):
    assert main(["odds", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert named in err
