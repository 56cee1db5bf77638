from dataclasses import replace

import pytest

from engine.armies.troops import Category
from engine.cli.launch import main
from engine.core.cards import card_of
from engine.rules.common.inspection import army_warnings
from engine.rules.squads.daemons import GODS, god_of
from engine.rules.squads.powers import disciplines_of, powers_of
from engine.rules.squads.warlords import Warlord
from engine.table.geometry import Point
from engine.table.terrain import Terrain
from scenarios.eidolan.books import in_play, men, nexus_of
from scenarios.eidolan.limits import garrison_faults
from scenarios.eidolan.wave_table import KINDS, pool_of
from tests.scenarios.eidolan.siege import MUSTER, ROLL_CALL, Evening, army_file
from tests.soak import check_table


@pytest.fixture(scope="module")
def opening():
    """For reading only."""
    return Evening(rounds=4).game


@pytest.mark.rule("eidolan.table")
def test_the_temple_stands_in_the_middle_of_a_ring_of_defences(opening):
    table, nexus = opening.table, nexus_of(opening)
    assert (table.width, table.depth, nexus) == (48, 48, Point(24, 24))
    ground = [feature for feature in table.features if feature.kind is not Terrain.OPEN]
    (temple,) = (feature for feature in ground if feature.shape.holds(nexus))
    assert temple.kind is Terrain.BUILDING
    ring = [f for f in ground if 8 < f.shape.centre.distance(nexus) < 14]
    assert {f.kind for f in ring} == {Terrain.BUILDING, Terrain.DEFENCE_LINE, Terrain.WALL}
    assert len({round(nexus.bearing(f.shape.centre) / 45) % 8 for f in ring}) == 8
    assert len(ground) - len(ring) - 1 <= 2


@pytest.mark.rule("eidolan.garrison")
def test_the_shipped_garrison_has_every_kind_of_soldier_for_1000_points(opening):
    army = opening.setup.armies["defender"]
    troops = [troop for entry in army.units for troop in entry.troops]
    kinds = [set(opening.rules.traits(troop)) for troop in troops]
    assert army.points == 1000
    for wanted in (
        {"Voice of Command", "Senior Officer"},
        {"Independent Character", "Psyker"},
        *({rule} for rule in ("Brotherhood", "Ogryn", "Ratling", "Repair", "Walker")),
    ):
        assert any(wanted <= rules for rules in kinds), wanted
    assert any("Flame" in weapon.rules for troop in troops for weapon in troop.datasheet.weapons)


def test_every_man_has_a_name_of_his_own(opening):
    names = [soldier.model.name for soldier in men(opening)]
    assert len({name.split()[-1] for name in names}) == len(names) > 30
    assert names[0].startswith("Capt. ")
    assert names != [soldier.model.name for soldier in men(Evening(seed=2).game)]


def test_the_shipped_daemons_fill_every_slot_from_all_four_gods(opening):
    for kind in KINDS:
        assert {god_of(opening, entry) for entry in pool_of(opening, kind).values()} == set(GODS)
    greater = pool_of(opening, "heavy HQ").values()
    assert any(opening.has_rule(entry, "Flying") for entry in greater)
    assert any(
        opening.has_rule(entry, "Psyker") and "Malefic" in disciplines_of(opening, entry)
        for entry in greater
    )


@pytest.mark.rule("eidolan.garrison")
def test_a_garrison_with_no_units_is_refused(tmp_path, capsys):
    file = army_file(tmp_path, "Rabble", "pool", A=("Guardsman", 5))
    assert main(["simulate", "eidolan", "--army", f"defender={file}"]) == 2
    assert "Rabble cannot be the garrison. It has no units" in capsys.readouterr().err


@pytest.mark.rule("eidolan.wave")
def test_an_ordinary_armys_units_serve_as_the_pool(tmp_path):
    file = army_file(tmp_path, "Rebels", Mob=("Guardsman", 30), Walker=("Scout Sentinel", 1))
    evening = Evening(rounds=4, armies={"daemons": file})
    while not evening.game.units("daemons"):
        evening.match.answer(evening.match.decision.default)
    game = evening.game
    wave = in_play(game, "daemons")
    assert [list(pool_of(game, kind)) for kind in KINDS] == [["Mob"], *[["Walker"]] * 4]
    assert [(u.troop.name, u.size) for u in wave[6:]] == [("Scout Sentinel", 1)] * 2
    assert all(unit.troop.name == "Guardsman" and unit.size <= 12 for unit in wave[:6])
    (warning,) = army_warnings(game)
    assert "serve as a pool" in warning and "no Elite, light HQ, heavy HQ" in warning


@pytest.mark.rule("eidolan.garrison")
@pytest.mark.parametrize(
    ("squad", "complaint"),
    [
        (("Ogryn", 26), "costs 1040 points, and the limit is 1000"),
        (("Bloodthirster", 1), "Bloodthirster is a flyer"),
        (("Bloodletter", 5), "Bloodletter is a Daemon"),
    ],
)
def test_an_illegal_garrison_plays_with_a_warning(tmp_path, capsys, squad, complaint):
    file = army_file(tmp_path, "Rabble", "unit", A=squad)
    assert main(["simulate", "eidolan", "--army", f"defender={file}", "--stop-after", "1"]) == 0
    assert complaint in capsys.readouterr().err


@pytest.mark.rule("eidolan.garrison")
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"category": Category.HEAVY_SUPPORT}, "is Heavy Support"),
        ({"rules": ("Tank",)}, "is a tank"),
        ({"rules": ("Flyer",)}, "is a flyer"),
    ],
)
def test_the_garrison_has_no_big_guns_tanks_or_aircraft(opening, change, fault):
    army = opening.setup.armies["defender"]
    (walker,) = (entry for entry in army.units if entry.name == "Scout Sentinel")
    changed = walker.model_copy(update={"troop": replace(walker.troop, **change)})
    faults = garrison_faults(opening, army.model_copy(update={"units": (changed,)}))
    assert list(faults) == [f"Scout Sentinel {fault}, which the garrison may not have."]


@pytest.mark.rule("eidolan.garrison")
def test_the_whole_garrison_sets_up_first_and_away_from_the_edges():
    evening = Evening(rounds=4)
    assert (evening.decision.side, evening.offer("done")) == ("defender", None)
    evening.order("deploy-all")
    ratlings = evening.named("Ratlings")
    evening.order("place", ratlings.id, ratlings.centred(Point(24, 5)))
    assert evening.refusal("place", ratlings.id, ratlings.centred(Point(-2, 24)))
    assert not evening.entries(MUSTER)
    evening.order("done")
    bases = [model.disc for unit in evening.game.units("defender") for model in unit.models]
    assert len(bases) == len(men(evening.game)) + 1
    assert min(min(*at, 48 - at.x, 48 - at.y) - radius for at, radius in bases) > 6
    check_table(evening.game)


@pytest.mark.rule("eidolan.garrison", "eidolan.victory")
def test_the_trait_and_the_powers_are_rolled_once_and_the_garrison_redeploys(tmp_path):
    squads = {"Captain": ("Company Commander", 1), "Adept": ("Primaris Psyker", 1)}
    evening = Evening(rounds=4, armies={"defender": army_file(tmp_path, "Staff", **squads)})

    def gifts():
        models = [model for unit in evening.game.units("defender") for model in unit.models]
        return {model.id: (model.status(Warlord), powers_of(model)) for model in models}

    evening.until("squads.seize")
    first = gifts()
    assert any(trait for trait, _ in first.values()) and any(known for _, known in first.values())
    evening.order("wait", dice=[1, 1, 1, 1])
    assert evening.decision.rule == ROLL_CALL
    evening.order("done")
    captain = evening.named("Captain")
    evening.order("place", captain.id, captain.centred(Point(10, 10)))
    assert evening.named("Captain").centre.distance(Point(10, 10)) < 0.5
    while not evening.entries("eidolan.first-turn"):
        evening.go_on()
    assert gifts() == first
    assert len(evening.entries("squads.guard-traits")) == 1
    assert sum(entry.actor == "defender" for entry in evening.entries("squads.power-choice")) == 1
    assert "And They Shall Know No Fear" in card_of(evening.game, captain).tags


def test_deploying_all_leaves_nobody_outside_the_barricades():
    evening = Evening(rounds=4)
    evening.order("deploy-all")
    centres = [model.at for unit in evening.game.units("defender") for model in unit.models]
    assert max(max(abs(at.x - 24), abs(at.y - 24)) for at in centres) < 10
