import pytest
from pydantic import ValidationError

from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.lists import Role
from engine.armies.troops import Part
from engine.errors import BadInput
from engine.storage.armies import armoury, listings

MARAUDERS = {"troop": "Chaos Marauders", "models": 10}
HERO = {"troop": "Exalted Hero"}


def army(*picks):
    return build_army(ArmyFile(format=1, name="Test", unit=picks), listings(), armoury())


def test_every_troop_can_take_all_that_it_is_offered():
    for name, listing in listings().items():
        if listing.category == "Mount":
            continue
        (entry,) = army({"troop": name, "options": list(listing.options)}).units
        assert entry.points == listing.points + sum(listing.options.values())


def test_options_cost_for_each_model_and_command_once():
    listing = listings()["Chaos Marauders"]
    (entry,) = army(MARAUDERS | {"options": ["shield"], "command": ["musician"]}).units
    assert entry.points == 10 * (listing.points + listing.options["shield"]) + 10
    assert entry.troop.has_shield


def test_namesakes_are_numbered_and_frontage_fits_the_unit():
    units = army(MARAUDERS, MARAUDERS | {"models": 3}).units
    assert [(u.name, u.files) for u in units] == [
        ("Chaos Marauders", 5),
        ("Chaos Marauders (2)", 3),
    ]


def test_the_battle_standard_bearer_is_never_the_general():
    bearer = HERO | {"name": "Bearer", "command": [Role.BATTLE_STANDARD]}
    assert army(bearer, HERO).general.name == "Exalted Hero"
    assert army(bearer, MARAUDERS).general is None


@pytest.mark.parametrize(
    ("pick", "message"),
    [
        ({"troop": "Elves"}, "Unknown troop 'Elves'. Choose from: .*Chaos Marauders"),
        (MARAUDERS | {"options": ["lance"]}, "option for Chaos Marauders 'lance'.*flail"),
        (MARAUDERS | {"command": ["general"]}, "command for Chaos Marauders 'general'"),
        (MARAUDERS | {"command": ["musician", "musician"]}, "a model of its own"),
        (MARAUDERS | {"joins": "Chaos Marauders"}, "only a character can join"),
        ({"troop": "Manticore"}, "needs a rider"),
        (HERO | {"mount": "Manticore"}, "mount for Exalted Hero 'Manticore'"),
        ({"troop": "Chaos Lord", "mount": "Manticore", "joins": "Any"}, "cannot join a unit"),
        (HERO | {"models": 2}, "a single model"),
        (HERO | {"joins": "Nobody"}, "to join 'Nobody'"),
    ],
)
def test_a_bad_pick_is_refused_by_name(pick, message):
    with pytest.raises(BadInput, match=message):
        army(pick)


def test_a_profile_reads_as_in_an_army_book():
    profile = Part(name="Horse", profile="8 3 - 3 3 1 3 1 5").profile
    assert (profile.movement, profile.ballistic_skill, profile.leadership) == (8, 0, 5)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("4 3 3", "nine numbers"),
        ("4 3 3 3 3 1 3 1 11", "0 to 10"),
        ("4 3 3 3 3 1 -3 1 7", "0 to 10"),
    ],
)
def test_a_bad_profile_is_refused(written, message):
    with pytest.raises(ValidationError, match=message):
        Part(name="Horse", profile=written)
