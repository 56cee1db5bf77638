import pytest
from pytest import approx

from engine.api import Ambience, Placement, Point, Terrain, Whereabouts
from engine.core.decisions import Answer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Pose
from scenarios.jengen.river import Anchored, OnRaft, Swims
from tests.scenarios.jengen.staffel import BASE, GAP, SHORE, River
from tests.soak import check_table

SWAPPED = {"chaos": "empire-2000", "empire": "chaos-2000"}


def on_the_docks(x):
    return Placement(Pose(x, 20.0, 90.0), 5)


def in_the_town(x):
    return Placement(Pose(x, 11.0, 90.0), 5)


def at_the_edge(river, unit, x):
    ask = river.offer("place", unit).ask
    return ask.propose(ask.unit.centred(Point(x, 40)))


def deploy_chaos(river):
    river.begin("deployment", turn=0)
    river.play_until("jengen.chaos-deploys")


def put_out(river):
    deploy_chaos(river)
    river.play_until("test.pause")


@pytest.mark.rule("jengen.table")
def test_town_docks_and_river_lie_in_bands(river):
    table = river.setup.table
    assert table.zone("town").bounds == approx((0, 0, 72, 12))
    assert table.zone("docks").bounds == approx((0, 12, 72, 24))
    assert table.water.bounds == approx((0, 24, 72, 48))
    houses = [house.shape for house in table.of(Terrain.BUILDING)]
    assert sum(table.zone("town").contains(house) for house in houses) > len(houses) / 2
    assert sum(wall.size[0] for wall in table.of(Terrain.WALL)) == table.width / 2


@pytest.mark.rule("jengen.table")
def test_a_jetty_is_shoreline(river):
    raft = river.raft(at=(20, 30), models=5)
    river.begin("compulsory", dice=[3])
    river.go_on()
    assert river.told("jengen.steer") == ['Chaos Marauders steer 2.5", to the shore']
    assert river.unit(raft).pose.y == approx(SHORE - BASE, abs=0.02)


@pytest.mark.rule("jengen.empire-deploys")
@pytest.mark.parametrize(
    ("troop", "allowed"),
    [
        ("Halberdiers", True),
        ("Captain of the Empire", True),
        ("Greatswords", False),
        ("General of the Empire", False),
        ("Great Cannon", False),
    ],
)
def test_only_core_and_heroes_stand_on_the_docks(river, troop, allowed):
    unit = river.empire(troop, None)
    river.empire("Knightly Orders", None, models=10)
    river.begin("deployment", turn=0)
    refusal = river.refusal("place", unit, Placement(Pose(GAP, 20.0, 90.0), 1))
    assert refusal == (None if allowed else "Only Core units and Heroes may stand on the docks.")
    assert river.refusal("place", unit, Placement(Pose(GAP, 11.0, 90.0), 1)) is None
    assert river.refusal("place", unit, Placement(Pose(GAP, 30.0, 90.0), 1)) is not None


@pytest.mark.rule("jengen.empire-deploys")
@pytest.mark.parametrize(("limit", "room_for_more"), [("points", False), ("units", True)])
def test_half_the_army_may_stand_on_the_docks(limit, room_for_more):
    river = River(docks_limit=limit)
    big, *small = (river.empire("Halberdiers", None, models=n) for n in (15, 5, 5, 5))
    river.begin("deployment", turn=0)
    river.order("place", big, on_the_docks(10))
    assert (river.refusal("place", small[0], on_the_docks(20)) is None) == room_for_more
    if room_for_more:
        river.order("place", small[0], on_the_docks(20))
    assert "the limit is half" in river.refusal("place", small[1], on_the_docks(30))
    assert river.refusal("place", big, on_the_docks(12)) is None


@pytest.mark.rule("jengen.empire-deploys")
def test_a_lord_cannot_reach_the_docks_inside_a_unit(river):
    troops = river.empire("Halberdiers", None, models=5)
    lord = river.empire("General of the Empire", None)
    river.empire("Knightly Orders", None, models=10)
    river.begin("deployment", turn=0)
    river.order("place", troops, in_the_town(GAP))
    river.order("place", lord, Placement(in_the_town(GAP).pose, 1))
    assert "Only Core units and Heroes" in river.refusal("place", troops, on_the_docks(GAP))


@pytest.mark.rule("jengen.chaos-deploys")
def test_chaos_deploys_second_and_on_its_own_edge(river):
    river.empire("Halberdiers", None, models=5)
    raft = river.chaos("Chaos Marauders", None, models=5)
    river.begin("deployment", turn=0)
    assert river.decision.side == "empire"
    river.play_until("jengen.chaos-deploys")
    assert "table edge" in river.refusal("place", raft, Placement(Pose(GAP, 44.0, 270.0), 5))
    river.order("place", raft, at_the_edge(river, raft, GAP))
    assert river.unit(raft).hull.bounds[3] == approx(48)


@pytest.mark.rule("jengen.chaos-deploys")
def test_rafts_may_start_side_by_side(river):
    first, second = (river.chaos("Chaos Marauders", None) for _ in range(2))
    deploy_chaos(river)
    river.order("place", first, at_the_edge(river, first, GAP))
    assert river.refusal("place", second, at_the_edge(river, second, GAP + BASE + 1)) is None
    assert river.refusal("place", second, at_the_edge(river, second, GAP + BASE + 0.9)) is not None


@pytest.mark.rule("jengen.chaos-deploys", "jengen.who-rafts")
def test_a_raft_grows_and_shrinks_as_a_character_is_put_in_and_taken_out(river):
    raft, hero = river.chaos("Chaos Marauders", None, models=5), river.hero()
    deploy_chaos(river)
    river.order("place", raft, at_the_edge(river, raft, GAP))
    river.order("place", hero, at_the_edge(river, hero, 10))
    river.order("place", hero, river.unit(hero).centred(river.unit(raft).centre))
    assert river.unit(raft).hull.bounds[1::2] == approx((47 - 2 * BASE, 48))

    out = river.offer(f"place {hero}", raft).ask
    river.order(f"place {hero}", raft, out.propose(out.unit.centred(Point(50, 40))))
    river.play_until("test.pause")
    for unit in (raft, hero):
        assert river.unit(unit).hull.bounds[1::2] == approx((47 - BASE, 48))
        assert river.unit(unit).has(OnRaft)


@pytest.mark.rule("jengen.empire-deploys", "jengen.chaos-deploys")
@pytest.mark.parametrize("by_hand", [0, 4])
@pytest.mark.parametrize("armies", [None, SWAPPED], ids=["usual", "swapped"])
def test_deploy_all_finds_room_for_the_whole_of_both_armies(armies, by_hand):
    match = start_sitting(find_scenario("jengen"), 1, armies=armies).match
    for side in ("empire", "chaos"):
        troops = [u for u in match.game.units(side, Whereabouts.RESERVE) if not u.is_character]
        for unit in troops[-by_hand:] if by_hand else ():
            match.answer(match.decision.offer_for(Answer("place", unit.id)).suggest())
        match.answer(Answer("deploy-all"))
        assert match.game.units(side, Whereabouts.RESERVE) == []
        for character, (owner, entry) in match.setup.entries.items():
            if owner == side and entry.joins is not None and armies is None:
                assert match.game.any_unit(character).whereabouts is Whereabouts.JOINED
        check_table(match.game)
        match.answer(Answer("done"))
    assert all(unit.hull.bounds[3] == approx(48) for unit in match.game.units("chaos"))


@pytest.mark.rule("jengen.length")
@pytest.mark.parametrize(("options", "turns"), [({}, 7), ({"turns": 2}, 2)])
def test_chaos_goes_first_in_each_turn(options, turns):
    river = River(**options)
    river.chaos("Chaos Marauders", (10, 18), models=5)
    river.empire("Halberdiers", (60, 7), models=5)
    river.begin(turn=0)
    asked = []
    while river.decision is not None:
        if river.decision.rule == "regiments.advance":
            asked.append((river.game.state.turn, river.decision.side))
        river.go_on()
    assert asked == [(n + 1, side) for n in range(turns) for side in ("chaos", "empire")]


@pytest.mark.rule("jengen.who-rafts")
@pytest.mark.parametrize(
    ("troop", "way", "cost"),
    [
        ("Chaos Warriors", "by raft", 0),
        ("Chaos Knights", "by raft", 0),
        ("Chaos Warhounds", "by raft", 0),
        ("Exalted Hero", "by raft", 0),
        ("Chaos Chariot", "by raft", 10),
        ("Hellcannon", "by raft", 10),
        ("Chaos Giant", "by swimming", 0),
        ("Chimera", "by air", 0),
        ("Chaos Furies", "by air", 0),
        ("Bloodletters", "on the river bed", 0),
        ("Herald of Khorne", "on the river bed", 0),
        ("Chaos Spawn", "on the river bed", 0),
    ],
)
def test_how_each_kind_of_troop_crosses(river, troop, way, cost):
    unit_id = river.chaos(troop, None)
    put_out(river)
    unit, (entry,) = river.unit(unit_id), river.entries("jengen.who-rafts")
    assert entry.detail == f"{way}: {troop}"
    assert entry.text.endswith(f"at {unit.points + cost:g} points with {cost} for rafts")
    assert (unit.has(OnRaft), unit.has(Swims)) == (way == "by raft", way == "by swimming")
    margin = 0.5 if way == "by raft" else 0
    assert unit.hull.bounds == approx(unit.outline.grown(margin).bounds)


@pytest.mark.rule("jengen.who-rafts")
def test_afloat_there_is_no_vanguard_move_and_no_caged_fire(river):
    river.raft("Marauder Horsemen", (10, 40), models=5)
    river.raft("Hellcannon", anchored=True)
    river.empire("Halberdiers", (GAP, 20), models=5)
    river.begin("vanguard", "start")
    assert river.is_paused
    assert river.texts() == []


@pytest.mark.rule("jengen.anchor")
def test_anchoring_is_chosen_at_deployment(river):
    gun, chariot = river.chaos("Hellcannon", None), river.chaos("Chaos Chariot", None)
    deploy_chaos(river)
    river.order("deploy-all")
    assert river.unit(gun).has(Anchored)
    assert river.offer("anchor", chariot) is None
    river.order("anchor", gun)
    river.order("done")
    assert not river.unit(gun).has(Anchored)


def test_a_running_total_shows_what_stands_on_the_docks(river):
    def captions():
        return [mark.text for mark in river.game.adjusted(Ambience()).marks]

    few, _ = (river.add("empire", "Halberdiers", models=models) for models in (10, 30))
    river.add("chaos", "Chaos Marauders")
    river.begin("deployment", turn=0)
    points = river.unit(few).points
    river.order("place", few, on_the_docks(30))
    assert captions() == [f"On the docks: {points:g} of the {2 * points:g} points allowed"]
    river.play_until("jengen.chaos-deploys")
    assert captions() == []
