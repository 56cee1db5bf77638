"""Fear, and those who feel none."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.records import Lasts, Status
from engine.core.units import Unit
from engine.rules.skirmish.morale import keeps_nerve
from engine.rules.skirmish.queries import Blow, MayLoseNerve
from engine.rules.skirmish.status import ChargeArrived, Halted, is_a_threat

fear = Module("fear")

FEAR = fear.enforces("Fear")
IMMUNE = fear.enforces("Immune to Psychology")
fear.enforces("Terror", implies=(FEAR,))
fear.enforces("Undead", implies=(FEAR, IMMUNE))
fear.enforces("Vampiric", implies=("Undead",))
fear.enforces("Daemonic", implies=("Ward (5+)", FEAR, IMMUNE))
RULE = "skirmish.fear"


class Afraid(Status, of=fear):
    lasts = Lasts.TURN
    tag = "Afraid"


@fear.forbids(MayLoseNerve)
def no_nerves(game: Game, query: Permission) -> str | None:
    """Ruling: the Undead, and others who are Immune to Psychology, never flee when all alone."""
    return "It is Immune to Psychology." if game.has_rule(query.unit, IMMUNE) else None


def fears(game: Game, unit: Unit, enemy: Unit) -> bool:
    """Ruling: Terror is only Fear here, and those who cause Fear feel none."""
    return (
        game.has_rule(enemy, FEAR)
        and not game.has_rule(unit, FEAR)
        and game.allows(MayLoseNerve(unit))
    )


def dares_to_charge(game: Game, unit: Unit, target: Unit) -> bool:
    """Ruling: one who dares not charge neither moves nor shoots that turn."""
    outcomes = f"dares to charge {target.name}", f"dares not charge {target.name}"
    if not fears(game, unit, target) or keeps_nerve(game, unit, RULE, *outcomes):
        return True
    game.mark(unit.id, Halted("It did not dare to charge.", may_shoot=False))
    return False


@fear.on(ChargeArrived)
async def charged_by_a_horror(game: Game, event: ChargeArrived) -> None:
    charger, unit = game.unit(event.unit), game.unit(event.target)
    if is_a_threat(unit) and not unit.has(Afraid) and fears(game, unit, charger):
        outcomes = (
            f"stands up to {charger.name}",
            f"quails before {charger.name}, and hits only on a 6",
        )
        if not keeps_nerve(game, unit, RULE, *outcomes):
            game.mark(unit.id, Afraid())


@fear.adjusts(Blow)
def only_on_a_six(game: Game, blow: Blow) -> Blow:
    return replace(blow, needed=6) if blow.unit.has(Afraid) else blow
