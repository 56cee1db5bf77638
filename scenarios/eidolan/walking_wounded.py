"""The hospital turns out when the Daemons come near the temple."""

from collections import Counter
from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Model, Module, Pose, Shape, Status, Unit
from engine.api.squads import (
    BROTHERHOOD,
    Advanced,
    Characteristics,
    Knows,
    form_up,
    mastery,
    set_down,
)

from .books import defenders, garrison, horde, is_real, nexus_of, patients, soldiers, wounded_squad
from .weakening import sapped

wounded = Module("walking_wounded")

ALARM_RANGE = 6
ROOM_SOUGHT = 20


class WalkingWounded(Status, of=wounded):
    tag = "Walking wounded"


def _is_parted_from_brothers(game: Game, model: Model) -> bool:
    """Ruling: a brother who has fallen in this round is alive until the roll call says not."""
    elsewhere = (soldier.model.troop for soldier in soldiers(game, "fit"))
    return game.has_rule(model, BROTHERHOOD) and model.troop in elsewhere


def _out_of_bed(game: Game, model: Model) -> Model:
    if _is_parted_from_brothers(game, model):
        model = model.marked(Knows(()))
    return replace(model, home=wounded_squad(game), wounds_lost=model.profile.wounds - 1)


def _squad_of_patients(game: Game) -> Unit:
    models = tuple(_out_of_bed(game, soldier.model) for soldier in patients(game))
    return Unit(
        wounded_squad(game),
        garrison(game),
        "Walking Wounded",
        troop=Counter(model.troop for model in models).most_common(1)[0][0],
        size=len(models),
        points=sum(model.troop.points for model in models),
        models=models,
        files=min(len(models), 5),
        pose=Pose(*nexus_of(game), 90),
        statuses=(WalkingWounded(),),
    )


def turn_out(game: Game, why: str) -> None:
    """If there is no room, they stay in bed until the next alarm."""
    squad = _squad_of_patients(game)
    if is_real(game):
        game.enlist(squad)
    elif (formed := form_up(game, squad, nexus_of(game), 90, reach=ROOM_SOUGHT)) is not None:
        set_down(game, formed)
    else:
        return
    text = f"{why}, and {squad.size} walking wounded {squad.verb('turn out')}"
    game.record("eidolan.walking-wounded", text, about=squad, detail="−1 WS, BS, S and T")
    for psyker in (model for model in squad.models if mastery(game, model)):
        is_parted = _is_parted_from_brothers(game, psyker)
        fate = "has no powers without his brothers" if is_parted else "keeps his powers"
        game.record("eidolan.wounded-rules", f"{psyker.title} {fate}", about=squad)


def _came_near(game: Game, unit: Unit, event: Advanced) -> bool:
    """Where it stands, or anywhere on its way there."""
    temple, radius = game.table.zone("temple"), unit.models[-1].disc.radius
    gaps = [Shape.spot(m.disc.centre).gap(temple) - m.disc.radius for m in unit.models]
    gaps += [Shape.line(a, b).gap(temple) - radius for a, b in event.trails if a != b]
    return min(gaps) <= ALARM_RANGE


@wounded.on(Advanced, when=lambda game, event: bool(patients(game)))
async def raise_alarm(game: Game, event: Advanced) -> None:
    unit = game.unit(event.unit)
    if patients(game) and unit.side == horde(game) and _came_near(game, unit, event):
        turn_out(game, f"{unit.does('near')} the temple")


@wounded.during(DEPLOYMENT, order=-10)
async def nobody_else(game: Game) -> None:
    if patients(game) and not defenders(game):
        turn_out(game, "Nobody else is left")


@wounded.adjusts(Characteristics)
def weak_from_wounds(game: Game, query: Characteristics) -> Characteristics:
    is_weak = query.unit.has(WalkingWounded) and query.model.home == wounded_squad(game)
    return replace(query, profile=sapped(query.profile)) if is_weak else query
