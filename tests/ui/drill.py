"""A scenario with one offer of every kind, so that the window is tested apart from any rules."""

from engine.core.asks import Aim, Place, Preview, Target
from engine.core.decisions import Decision, Offer
from engine.core.dice import D6
from engine.core.modules import Module, Phase
from engine.core.rules import RuleSet
from engine.core.state import Verdict
from engine.core.turns import turns
from engine.core.units import Whereabouts
from engine.table.geometry import Point

MUSTER = Phase("muster", "Muster")
ORDERS = Phase("orders", "Orders")
DRILL = RuleSet("drill", (MUSTER,), (ORDERS,), (turns,))
STRIDE = 6
TOO_FAR = 'That is more than 6" away.'
NAME = "<b>Hans</b> [/x] and the Worshipful Company of Most Exceedingly Long-Named Pikemen"

FILES = {
    "scenario.toml": """
        format = 1
        id = "drill"
        title = "Drill"
        rules = "drill"
        first = "red"
        modules = ["drill.orders"]
        options.turns = { title = "Turns", default = 2, range = [1, 9] }
        [sides]
        red = { name = "Red", army = "a.toml", colour = "#e8603f", shade = "dark", facing = 90 }
        blue = { name = "Blue", army = "a.toml", colour = "#3f74b5", shade = "light", facing = 270 }
    """,
    "table.toml": "width = 48\ndepth = 32",
    "a.toml": f"""
        format = 1
        name = "Levy"
        unit = [
            {{ troop = "Spearmen", name = "Pikes", models = 15 }},
            {{ troop = "Spearmen", name = "Bows", models = 10 }},
            {{ troop = "Spearmen", name = "{NAME}", models = 10 }},
        ]
    """,
    "rules.toml": """
        format = 1
        [[sections]]
        title = "Drill"
        [[sections.rules]]
        id = "drill.walk"
        title = "Walking"
        text = ["A unit walks six inches."]
        [[sections.rules]]
        id = "drill.shoot"
        title = "Volleys"
        text = ["Forty dice are thrown."]
        table = [["D6", "Result"], ["4+", "A hit"]]
        rulings = ["Nobody is hurt."]
    """,
    "orders.py": "from tests.ui.drill import drill\n",
}

drill = Module("drill")
drill.scores(lambda game: Verdict("red", "Red drilled better", "game.end"))


class Walk(Place):
    turns = reshapes = True

    def __init__(self, unit):
        self.unit = unit

    def distance(self, placement):
        return self.unit.centre.distance(self.unit.placed(placement).centre)

    def check(self, value):
        return TOO_FAR if self.unit.is_on_table and self.distance(value) > STRIDE + 1e-6 else None

    def suggestions(self, random):
        return [self.unit.placement]

    def preview(self, value):
        return Preview(f"{self.distance(value):.0f} inches")

    def nearest(self, wish):
        if self.distance(wish) > 2 * STRIDE:
            return None
        start = self.unit.centre
        end = start.towards(start.bearing(self.unit.placed(wish).centre), STRIDE)
        return self.unit.centred(end, wish.pose.facing, wish.files)


class Lob(Aim):
    def check(self, value):
        return "Out of range." if value.y > 28 else None

    def suggestions(self, random):
        return [Point(1, 1)]


@drill.during(MUSTER)
async def muster(game):
    """All but the third unit of each side."""
    for side, y in (("red", 8), ("blue", 24)):
        for unit, x in zip(game.units(side, Whereabouts.RESERVE), (12, 30), strict=False):
            game.change(unit.id, pose=unit.centred(Point(x, y)).pose, whereabouts=Whereabouts.TABLE)


def menu(game, unit):
    foes = [foe.id for foe in game.enemies(unit)]
    volley = Target(
        foes, lambda foe: None if foe == foes[0] else "Out of sight.", lambda _: Preview("40 shots")
    )
    return [
        Offer("walk", "Walk", Walk(unit), unit.id),
        Offer("shoot", "Shoot", volley, unit.id),
        Offer("lob", "Lob", Lob(), unit.id),
        Offer("fly", "Fly", unit=unit.id, refusal="It has no wings."),
    ]


@drill.during(ORDERS)
async def orders(game):
    side, done = game.state.side, Offer("done", "End turn")
    offers = [
        done,
        *(offer for unit in game.units(side) for offer in menu(game, unit)),
        *(Offer("walk", "Enter", Walk(u), u.id) for u in game.units(side, Whereabouts.RESERVE)),
    ]
    answer = await game.ask(Decision(side, "drill.walk", "Drill.", tuple(offers), done.answer()))
    if answer.offer == "done":
        return
    if answer.offer == "walk":
        place = answer.value
        game.change(answer.unit, pose=place.pose, files=place.files, whereabouts=Whereabouts.TABLE)
        game.record("drill.walk", f"{game.unit(answer.unit).name} walk", about=side)
    elif answer.offer == "lob":
        game.throw(1, kind="artillery")
        game.throw(1, kind="scatter")
        game.record("drill.shoot", f"A stone lands at {answer.value.x:.0f}, {answer.value.y:.0f}")
    else:
        game.successes(40, 4, "hit")
        game.record("drill.shoot", f"A volley at {answer.value}", about=side)
        for _ in range(3):
            await game.confirm(
                answer.value, "Duck?", "Duck", "Stand", rule="drill.shoot", repeats=True
            )
            game.record("drill.shoot", f"They duck {game.roll(D6)} times")
    game.then(orders)
