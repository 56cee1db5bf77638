import pytest

from engine.rules.squads.status import FallingBack, GoneToGround
from tests.platoon import Platoon, line, model, patch
from tests.rules.squads.firing_range import column, dummy, gun, gunner

OBEYS, FAILS = [3, 4], [4, 4]
FLAT = GoneToGround(10**6)


class Command(Platoon):
    """An officer, and a squad east of him that has a target to its north."""

    def __init__(self, officer="Platoon Commander", men="Guardsman", *, target=None, **scene):
        super().__init__(features=scene.get("features", ()))
        men = men if isinstance(men, list) else [men]
        officer = officer if isinstance(officer, list) else [officer]
        at = (20 - scene.get("away", 5), 10)
        self.staff = self.squad(
            "south", officer, line(at, len(officer), (-1.5, 0)), status=scene.get("staff", ())
        )
        self.men = self.squad(
            "south", men, line((20, 10), len(men)), status=scene.get("status", ())
        )
        self.foes = self.squad("north", target or dummy(), column((20, 28), 1 if target else 3))

    def another(self, x, troop="Guardsman"):
        return self.squad("south", troop, [(x, 6)])

    def orders(self, unit):
        return [o.key for o in self.decision.offers if o.unit == unit and "Order" in o.label]

    def command(self, key, *dice):
        self.begin("shooting")
        self.shoot(self.men, self.foes, [*OBEYS, *dice], key=key)
        return self.rolls()[1:]


@pytest.mark.rule("squads.voice-of-command")
@pytest.mark.parametrize(("away", "is_heard"), [(12.9, True), (13.1, False)])
def test_orders_reach_twelve_inches(away, is_heard):
    scene = Command(away=away)
    scene.begin("shooting")
    assert bool(scene.orders(scene.men)) == is_heard


@pytest.mark.rule("squads.voice-of-command")
@pytest.mark.parametrize(
    ("officer", "orders"), [("Platoon Commander", 1), ("Company Commander", 2)]
)
def test_an_officer_gives_one_order_and_a_senior_officer_two(officer, orders):
    scene = Command(officer)
    squads = [scene.men, scene.another(18), scene.another(22)]
    scene.begin("shooting")
    for squad in squads[:orders]:
        scene.order("take-aim", squad, scene.foes, dice=[*OBEYS, 1])
    assert scene.orders(squads[orders]) == []


@pytest.mark.rule("squads.voice-of-command", "squads.order-limits")
def test_a_unit_that_fails_the_test_shoots_as_usual_and_takes_no_second_order():
    scene = Command("Company Commander")
    scene.begin("shooting")
    scene.order("first-rank", scene.men, scene.foes, dice=FAILS)
    assert scene.orders(scene.men) == []
    scene.shoot(scene.men, scene.foes, [1])


@pytest.mark.rule("squads.voice-of-command")
@pytest.mark.parametrize("was_ordered", [False, True])
def test_orders_come_before_other_shooting(was_ordered):
    scene = Command("Company Commander")
    other = scene.another(18)
    scene.begin("shooting")
    if was_ordered:
        scene.order("take-aim", other, scene.foes, dice=FAILS)
    scene.shoot(other, scene.foes, [1])
    assert scene.orders(scene.men) == []


@pytest.mark.rule("squads.voice-of-command", "squads.coherency")
def test_a_squad_that_is_made_to_run_does_not_silence_the_officers():
    scene = Command()
    scene.squad("south", "Guardsman", [(40, 5), (45, 5)])
    scene.begin("shooting", dice=[6])
    assert "first-rank" in scene.orders(scene.men)


@pytest.mark.rule("squads.voice-of-command")
@pytest.mark.parametrize(("ends", "dice"), [(2, [*FAILS, *OBEYS, 1]), (1, FAILS)])
def test_vox_casters_at_both_ends_reroll(ends, dice):
    vox = model("Guardsman", "Vox-caster")
    scene = Command(["Platoon Commander", vox][:ends], vox)
    scene.begin("shooting")
    scene.order("take-aim", scene.men, scene.foes, dice=dice)
    assert bool(scene.told("squads.shoot-to-hit")) == (ends == 2)


@pytest.mark.rule("squads.order-limits")
@pytest.mark.parametrize(
    "scene",
    [
        {"men": "Scout Sentinel"},
        {"status": [FallingBack()]},
        {"status": [FLAT]},
        {"staff": [FallingBack()]},
        {"staff": [FLAT]},
    ],
    ids=["a vehicle", "fleeing", "on the ground", "officer fleeing", "officer on the ground"],
)
def test_who_takes_no_orders(scene):
    scene = Command(**scene)
    scene.begin("shooting")
    assert scene.orders(scene.men) == []


@pytest.mark.rule("squads.order-limits")
@pytest.mark.parametrize("x", [15, 20], ids=["the officer", "the squad"])
def test_no_orders_pass_in_combat(x):
    scene = Command()
    scene.squad("north", "Guardsman", [(x, 9.01)])
    scene.begin("shooting")
    assert scene.orders(scene.men) == []


@pytest.mark.rule("squads.order-limits")
def test_after_a_double_one_orders_need_no_test():
    scene = Command("Company Commander")
    other = scene.another(18)
    scene.begin("shooting")
    scene.order("take-aim", scene.men, scene.foes, dice=[1, 1, 1])
    scene.order("take-aim", other, scene.foes, dice=[1])
    assert len(scene.told("squads.shoot-to-hit")) == 2


@pytest.mark.rule("squads.order-limits")
def test_after_a_double_six_no_order_follows():
    scene = Command("Company Commander")
    other = scene.another(18)
    scene.begin("shooting")
    scene.order("take-aim", scene.men, scene.foes, dice=[6, 6])
    assert scene.orders(other) == []


@pytest.mark.rule("squads.orders")
def test_first_rank_adds_a_shot_to_lasguns_only():
    scene = Command(men=[model("Guardsman", "Plasma gun"), "Guardsman"])
    scene.command("first-rank", 2, 1, 1)
    assert [e.detail[:6] for e in scene.entries("squads.shoot-to-hit")] == ["1 shot", "2 shot"]


@pytest.mark.rule("squads.orders")
def test_take_aim_makes_sixes_precise():
    assert Command().command("take-aim", 6, 1) == ["hit 4+", "precise wound 4+"]


@pytest.mark.rule("squads.orders")
def test_smite_at_will_sends_the_best_gun_at_another_target():
    scene = Command(men=[model("Heavy Weapons Team", "Lascannon"), gunner()][::-1])
    tank = scene.squad("north", "Taurox", [(40, 30)])
    scene.begin("shooting", "assault")
    scene.order("smite", scene.men, scene.foes, dice=OBEYS)
    scene.order("split", scene.men, tank, dice=[1, 1])
    assert [text.split(":")[0] for text in scene.told("squads.shoot-to-hit")] == [
        "Heavy Weapons Team fire a lascannon at Taurox",
        "Heavy Weapons Team fire a gun at Guardsman",
    ]


@pytest.mark.rule("squads.orders")
def test_suppressive_fire_pins():
    scene = Command(target=model("Guardsman", wounds=2))
    scene.command("suppress", 4, 4, 1, 6, 6)
    assert scene.unit(scene.foes).has(GoneToGround)


@pytest.mark.rule("squads.orders")
def test_forwards_shoots_and_then_runs():
    scene = Command()
    scene.command("forwards", 1)
    scene.drag(scene.men, 0, 6, key="run", dice=[3])
    assert scene.centres(scene.men) == [pytest.approx((20, 13))]


@pytest.mark.rule("squads.orders")
def test_move_runs_the_best_of_three_dice_and_does_not_shoot():
    scene = Command()
    scene.begin("shooting")
    scene.order("double", scene.men, dice=OBEYS)
    assert scene.offer("shoot", scene.men).refusal == "It has been ordered to run."
    scene.drag(scene.men, 0, 6, key="run", dice=[1, 5, 2])
    assert scene.centres(scene.men) == [pytest.approx((20, 15))]


@pytest.mark.rule("squads.orders")
@pytest.mark.parametrize("target", ["Keeper of Secrets", "Taurox"])
def test_bring_it_down_rerolls_against_monsters_and_vehicles_only(target):
    scene = Command("Company Commander", gunner(gun(strength=6)), target=target)
    infantry = scene.squad("north", "Guardsman", [(30, 20)])
    scene.begin("shooting")
    assert scene.refusal("bring-down", scene.men, infantry) is not None
    assert scene.command("bring-down", 4, 1, 1)[-1] == "reroll"


@pytest.mark.rule("squads.orders")
def test_fire_on_my_target_ignores_cover():
    scene = Command("Company Commander", features=[patch("building", (20, 30), (8, 8))])
    assert scene.command("my-target", 4, 4) == ["hit 4+", "wound 4+"]


@pytest.mark.rule("squads.orders")
@pytest.mark.parametrize("status", [FallingBack(), FLAT], ids=["fleeing", "on the ground"])
def test_get_back_in_the_fight(status):
    scene = Command("Company Commander", status=[status])
    scene.begin("shooting")
    assert scene.orders(scene.men) == ["rally"]
    scene.order("rally", scene.men, dice=OBEYS)
    scene.shoot(scene.men, scene.foes, [1])
    assert scene.rolls()[-1] == "hit 4+"


@pytest.mark.rule("squads.orders")
def test_a_junior_officer_has_no_senior_orders():
    scene = Command(target="Taurox")
    scene.begin("shooting")
    assert scene.orders(scene.men) == ["first-rank", "take-aim", "suppress", "forwards", "double"]
