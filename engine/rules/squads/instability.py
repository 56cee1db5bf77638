"""Daemons do not flee: they flicker out of the world."""

from dataclasses import replace

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, Whereabouts
from engine.rules.squads.casualties import Toll, destroy
from engine.rules.squads.footwork import Footwork
from engine.rules.squads.nerve import OF_COURAGE, nerve_of
from engine.rules.squads.queries import (
    Nerve,
)
from engine.rules.squads.status import Bloodied, LostCombat
from engine.rules.squads.traits import (
    has,
)
from engine.rules.squads.wounds import (
    weakest_first,
)

instability = Module("instability")

UNSTABLE = instability.enforces("Instability")
FADING = "instability"


@instability.adjusts(Nerve)
def never_flinch(game: Game, query: Nerve) -> Nerve:
    is_exempt = query.test in OF_COURAGE and has(game, query.unit, UNSTABLE)
    return replace(query, passes=True) if is_exempt else query


@instability.on(LostCombat)
async def lose_grip(game: Game, event: LostCombat) -> None:
    unit = game.unit(event.unit)
    if has(game, unit, UNSTABLE):
        take_instability_test(game, unit, "squads.instability", -event.margin)


def take_instability_test(
    game: Game, unit: Unit, rule: str, modifier: int = 0, may_recover: bool = True
) -> None:
    leadership = max(nerve_of(game, unit, "Leadership").leadership + modifier, 0)
    faces = game.roll_faces(TWO_D6, f"instability {leadership}")
    if faces == (6, 6):
        destroy(game, unit, rule, unit.does("are torn back into the Warp"), FADING)
    elif faces == (1, 1) and may_recover:
        _reappear(game, unit)
        game.record(rule, f"{unit.does('regain')} all that was lost in this phase", about=unit)
    elif faces == (1, 1) or sum(faces) <= leadership:
        game.record(rule, unit.does("keep a hold on the world"), about=unit)
    else:
        toll = Toll(game)
        for _ in range(sum(faces) - leadership):
            now = game.any_unit(unit.id)
            for model in map(now.model, weakest_first(game, now).order[:1]):
                if model is not None:
                    toll.wound(unit.id, model, 1, FADING)
        toll.tell(rule, f"{unit.does('flicker')}: {toll.outcome}", unit)


def _reappear(game: Game, unit: Unit) -> None:
    """Its losses of this phase stand again, each as near as may be to where it fell."""
    if (bloodied := unit.status(Bloodied)) is None:
        return
    feet = Footwork(game, unit, leaps=True, foes=[enemy.id for enemy in game.enemies(unit)])
    models = [replace(m, wounds_lost=bloodied.wounds_lost(m)) for m in unit.models]
    for model in (model for model in bloodied.before if unit.model(model.id) is None):
        mates = [mate.disc for mate in models]
        if (found := feet.step_towards(model, unit.centre, 12, mates)) is None:
            continue
        models.append(replace(model, at=found[0]))
        home = game.any_unit(model.home)
        game.change(home.id, fallen=tuple(m for m in home.fallen if m.id != model.id))
        if home.id != unit.id:
            game.change(home.id, whereabouts=Whereabouts.JOINED)
    game.change(unit.id, models=tuple(models))
