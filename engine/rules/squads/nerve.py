"""Leadership tests, and those who make them easier."""

from dataclasses import replace

from engine.core.dice import D6, TWO_D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.squads.casualties import Toll
from engine.rules.squads.queries import Nerve, Test
from engine.rules.squads.traits import has, is_vehicle, profiles_of, worth
from engine.table.geometry import TOUCH, Inches

nerve = Module("nerve")

STUBBORN = nerve.enforces("Stubborn")
FEARLESS = nerve.enforces("Fearless")
NO_FEAR = nerve.enforces("And They Shall Know No Fear")
EXECUTION = nerve.enforces("Summary Execution")
AURA = nerve.enforces("Aura of Discipline")
AURA_RANGE: Inches = 6
OF_COURAGE: tuple[Test, ...] = ("morale", "Pinning", "Fear")


def nerve_of(game: Game, unit: Unit, test: Test, modifier: int = 0) -> Nerve:
    best = max(profile.leadership for profile in profiles_of(game, unit))
    return game.adjusted(Nerve(unit, test, best, modifier))


def roll_leadership(game: Game, value: int, label: str = "Leadership") -> tuple[bool, list[int]]:
    faces = list(game.roll_faces(TWO_D6, f"{label} {value}"))
    return sum(faces) <= value, faces


def passes(game: Game, unit: Unit, test: Test, modifier: int = 0) -> bool:
    """Take a test of courage. The caller logs it, unless a commissar steps in."""
    query = nerve_of(game, unit, test, modifier)
    if query.passes:
        return True
    passed, faces = roll_leadership(game, query.leadership + query.modifier)
    return passed or faces == [1, 1] or (test in OF_COURAGE and _execute(game, unit))


def _execute(game: Game, unit: Unit) -> bool:
    """Ruling: his own side gives up the cheapest man, and the enemy picks the dearest."""
    judges = [model for model in unit.models if game.has_rule(model, EXECUTION)]
    others = sorted((m for m in unit.models if m not in judges), key=lambda m: worth(game, m))
    if not judges or not others or (len(unit.troopers) == 1 and unit.troopers[0] in others):
        return False
    victim = others[-1 if game.roll(D6, "who") <= 2 else 0]
    toll = Toll(game)
    toll.remove(unit.id, [victim], f"shot by {judges[0].title}")
    text = f"{unit.does('waver')}, until {judges[0].title} shoots {victim.title}"
    toll.tell("squads.commissar", text, unit)
    return True


@nerve.adjusts(Nerve)
def steadfast(game: Game, query: Nerve) -> Nerve:
    unit, test = query.unit, query.test
    if test == "Leadership":
        return query
    if is_vehicle(unit) or has(game, unit, FEARLESS):
        return replace(query, passes=True)
    if test in ("Fear", "regroup") and has(game, unit, NO_FEAR):
        return replace(query, passes=True)
    if test in ("morale", "Pinning") and has(game, unit, STUBBORN):
        return replace(query, modifier=max(query.modifier, 0))
    return query


@nerve.adjusts(Nerve)
def aura_of_discipline(game: Game, query: Nerve) -> Nerve:
    if query.test not in OF_COURAGE:
        return query
    lent = [
        model.profile.leadership
        for friend in game.friends(query.unit)
        for model in friend.models
        if game.has_rule(model, AURA)
        and min(model.disc.gap(own.disc) for own in query.unit.models) <= AURA_RANGE + TOUCH
    ]
    return replace(query, leadership=max((query.leadership, *lent)))
