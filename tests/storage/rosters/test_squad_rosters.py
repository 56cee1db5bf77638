from engine.armies.troops import Category, TroopType
from engine.storage.rosters.findings import Doubt
from tests.storage.rosters.making import SQUADS, built, entry, model, trooper, unit, vehicle, weapon

GRUNT = "3 3 3 3 1 3 1 7 5+"
CHIEF = "Infantry (Character)"


def squads(*units):
    return built(*units, system=SQUADS)


def arms_of(troop):
    return [gun.name for gun in troop.datasheet.weapons]


def test_a_sergeant_is_one_more_model_and_a_transport_another_unit():
    chief = model(
        "Chief", trooper("Chief", "4 4 3 3 1 3 2 8 4+/5++", "Infanty (Character)"), pts=15
    )
    truck = entry("Truck", vehicle("Truck", "3 11 11 10 3"), pts=40)
    grunts = model("Grunts", trooper("Grunt", GRUNT), n=9, pts=45)
    army = squads(unit("Rifles", chief, grunts, truck, under="Troops"))
    leader, lorry = army["Rifles"].troops[0], army["Truck"].troop
    assert army.tally == [("Rifles", 10, 60), ("Truck", 1, 40)]
    assert army["Rifles"].troop.profile == (0, 3, 3, 3, 3, 1, 3, 1, 7)
    assert (leader.datasheet.save, leader.datasheet.invulnerable, leader.rules) == (
        4,
        5,
        ("Character",),
    )
    assert (lorry.type, lorry.category) == (TroopType.VEHICLE, Category.TRANSPORT)
    assert (lorry.datasheet.armour, lorry.profile.wounds) == ((11, 11, 10), 3)


def test_a_model_may_only_wrap_others_or_be_one_itself():
    pack = model("Cubs", model("Cub", trooper("Cub", GRUNT), n=5), under="Troops")
    court = model(
        "King",
        trooper("King", GRUNT, CHIEF),
        model("Page", trooper("Page", GRUNT), n=2),
        under="HQ",
    )
    assert squads(pack, court).tally == [("Cubs", 5, 0), ("King", 3, 0)]


def test_rank_and_file_may_be_an_upgrade_and_drones_are_not_counted():
    drones = entry("Two Scout Drones", trooper("Scout Drone", GRUNT))
    army = squads(unit("Wardens", trooper("Warden", GRUNT), entry("Warden", n=7), drones))
    assert army.tally == [("Wardens", 7, 0)]
    assert "Two Scout Drones" in army.told(Doubt.NOT_ENFORCED)


def test_a_leader_with_only_a_stat_line_is_added_with_a_warning():
    lines = (trooper("Grunt", GRUNT), trooper("Chief", GRUNT, CHIEF))
    army = squads(unit("Rifles", *lines, model("Grunt", n=4)))
    assert army.tally == [("Rifles", 5, 0)]
    assert "Rifles: The list has a stat line for a Chief" in army.told(Doubt.DOUBTFUL_SIZE)


def test_a_platoon_and_a_squadron_come_apart():
    squad = unit("Rifle Squad", model("Grunt", trooper("Grunt", GRUNT), n=10, pts=50))
    tanks = unit("Tanks", model("Tank", vehicle("Tank", "3 14 13 10 3"), n=2, pts=300))
    assert squads(unit("Platoon", squad, squad), tanks).tally == [
        ("Rifle Squad", 10, 50),
        ("Rifle Squad (2)", 10, 50),
        ("Tanks", 1, 150),
        ("Tanks (2)", 1, 150),
    ]


def test_free_weapons_go_to_all_and_a_bought_one_to_one_model():
    rifle = entry("Arc Rifle", weapon("Arc Rifle", '30"', "5", AP="5", Type="Rapid Fire"))
    lobber = weapon("Lobber", '12"-48"', "6", AP="-", Type="Heavy 2, Large Blast, Pinning, Sticky")
    grunts = model("Grunt", trooper("Grunt", GRUNT), n=5)
    army = squads(unit("Rifles", grunts, rifle, entry("Lobber", lobber, pts=10)))
    gunner, *others = army["Rifles"].troops
    assert [arms_of(troop) for troop in others] == [["Arc Rifle"]] * 4
    gun = gunner.datasheet.weapons[1]
    assert (gun.kind, gun.range, gun.strength, gun.shots, gun.blast) == ("heavy", 48, 6, 2, 5)
    assert (gun.rules, army["Rifles"].troop.notes) == (("Pinning",), ("Lobber: Sticky",))


def test_a_psyker_gets_disciplines_and_a_missing_value_is_named():
    line = trooper("Seer", "5 4 4 _ 2 4 2 10 -/4++", "Jump Infantry (Character)")
    army = squads(entry("Seer", line, "Psyker (Mastery Level 2)", under="HQ"))
    seer = army["Seer"].troop
    assert {"Jump", "Psyker (2)", "Disciplines (Sanctic, Divination)"} <= set(seer.rules)
    assert (seer.datasheet.save, seer.datasheet.invulnerable) == (7, 4)
    assert "Seer: Its stat line has no Toughness (T)" in army.told(Doubt.NEEDS_PROFILE)
