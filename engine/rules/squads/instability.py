"""Daemons do not flee: they flicker out of the world."""

from dataclasses import replace

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit, Whereabouts
from engine.rules.squads.casualties import Toll, destroy
from engine.rules.squads.contact import in_contact
from engine.rules.squads.footwork import Footwork, standing_at
from engine.rules.squads.nerve import OF_COURAGE, nerve_of
from engine.rules.squads.queries import Nerve
from engine.rules.squads.status import Bloodied, LostCombat
from engine.rules.squads.traits import has
from engine.rules.squads.wounds import weakest_first
from engine.table.geometry import Inches

instability = Module("instability")

UNSTABLE = instability.enforces("Instability")
FADING = "instability"
RETURNS_WITHIN: Inches = 12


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
    detail = f"{sum(faces)} against Leadership {leadership}"
    if faces == (6, 6):
        destroy(game, unit, rule, unit.does("are torn back into the Warp"), FADING, "a double 6")
    elif faces == (1, 1) and may_recover:
        _reappear(game, unit)
        text = f"{unit.does('regain')} all that was lost in this phase"
        game.record(rule, text, about=unit, detail="a double 1")
    elif faces == (1, 1) or sum(faces) <= leadership:
        game.record(rule, unit.does("keep a hold on the world"), about=unit, detail=detail)
    else:
        toll = Toll(game)
        for _ in range(sum(faces) - leadership):
            now = game.any_unit(unit.id)
            for model in filter(None, map(now.model, weakest_first(game, now).order[:1])):
                toll.wound(unit.id, model, 1, FADING)
        toll.tell(rule, f"{unit.does('fade')} from the world: {toll.outcome}", unit, detail)


def _reappear(game: Game, unit: Unit) -> None:
    """Its losses of this phase stand again, each as near as may be to where it fell.

    Ruling: a character whose squad was wiped out gets back only his own wounds.
    """
    if (bloodied := unit.status(Bloodied)) is None:
        return
    feet = Footwork(game, unit, leaps=True, foes=[enemy.id for enemy in in_contact(game, unit)])
    models = {m.id: replace(m, wounds_lost=bloodied.wounds_lost(m)) for m in unit.models}
    was_guest = bloodied.before[-1].home != unit.id  # Those who join go to the head of the list.
    for model in (m for m in bloodied.before if m.id not in models and not was_guest):
        mates = [mate.disc for mate in models.values()]
        if (found := feet.step_towards(model, model.disc.centre, RETURNS_WITHIN, mates)) is None:
            continue
        models[model.id] = replace(model, at=found[0])
        home = game.any_unit(model.home)
        game.change(home.id, fallen=tuple(m for m in home.fallen if m.id != model.id))
        if home.id != unit.id:
            game.change(home.id, whereabouts=Whereabouts.JOINED)
    in_order = tuple(models[model.id] for model in bloodied.before if model.id in models)
    game.enlist(standing_at(game.change(unit.id, models=in_order), {}))
