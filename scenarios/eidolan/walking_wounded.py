"""The hospital turns out when the Daemons come near the temple."""

from collections import Counter
from dataclasses import replace

from engine.api import DEPLOYMENT, Game, Model, Module, Pose, Shape, Status, Unit, UnitId
from engine.api.squads import BROTHERHOOD, Advanced, Characteristics, Knows, form_up, set_down

from .books import defenders, garrison, horde, is_real, nexus_of, soldiers, this_round
from .nexus import sapped

wounded = Module("walking_wounded")

ALARM_RANGE = 6
ROOM_SOUGHT = 20


class WalkingWounded(Status, of=wounded):
    tag = "Walking wounded"


def squad_id(game: Game) -> UnitId:
    return UnitId(f"{garrison(game)}/wounded {this_round(game).number}")


def may_turn_out(game: Game) -> bool:
    return bool(soldiers(game, "hospital")) and squad_id(game) not in game.state.units


def _out_of_bed(game: Game, model: Model) -> Model:
    """With one wound, and with his brotherhood's powers only if all the living are with him."""
    is_parted = game.has_rule(model, BROTHERHOOD) and any(
        soldier.model.troop is model.troop
        for soldier in soldiers(game, "fit")
        if _stands(game, soldier.model)
    )
    model = model.marked(Knows(())) if is_parted else model
    return replace(model, home=squad_id(game), wounds_lost=model.profile.wounds - 1, at=None)


def _stands(game: Game, model: Model) -> bool:
    return any(unit.model(model.id) for unit in defenders(game))


def turn_out(game: Game, why: str) -> None:
    models = tuple(_out_of_bed(game, soldier.model) for soldier in soldiers(game, "hospital"))
    troop = Counter(model.troop for model in models).most_common(1)[0][0]
    squad = Unit(
        squad_id(game),
        garrison(game),
        "Walking Wounded",
        troop,
        size=len(models),
        points=sum(model.troop.points for model in models),
        models=models,
        files=min(len(models), 5),
        pose=Pose(*nexus_of(game), 90),
        statuses=(WalkingWounded(),),
    )
    if is_real(game):
        game.enlist(squad)
    elif (formed := form_up(game, squad, nexus_of(game), 90, reach=ROOM_SOUGHT)) is not None:
        set_down(game, formed)
    else:
        return
    text = f"{why}, and {len(models)} walking wounded turn out"
    game.record("eidolan.walking-wounded", text, about=squad, detail="−1 WS, BS, S and T")
    if any(model.status(Knows) is not None for model in models):
        gifted = [m.title for m in models if (knows := m.status(Knows)) and knows.powers]
        text = f"Of the wounded psykers, {', '.join(gifted) or 'none'} can use their powers"
        game.record("eidolan.wounded-rules", text, about=squad)


@wounded.on(Advanced, when=lambda game, event: may_turn_out(game))
async def raise_alarm(game: Game, event: Advanced) -> None:
    unit, temple = game.unit(event.unit), game.table.zone("temple")
    if unit.side != horde(game) or not may_turn_out(game):
        return
    reach = ALARM_RANGE + unit.models[-1].disc.radius
    if any(
        Shape.line(*trail).gap(temple) <= reach for trail in event.trails if trail[0] != trail[1]
    ) or any(
        Shape.spot(model.disc.centre).gap(temple) <= ALARM_RANGE + model.disc.radius
        for model in unit.models
    ):
        turn_out(game, f"{unit.does('near')} the temple")


@wounded.during(DEPLOYMENT, order=-10)
async def nobody_else(game: Game) -> None:
    if may_turn_out(game) and not defenders(game):
        turn_out(game, "Nobody else is left")


@wounded.adjusts(Characteristics)
def weak_from_wounds(game: Game, query: Characteristics) -> Characteristics:
    is_weak = query.model.home == squad_id(game)
    return replace(query, profile=sapped(query.profile)) if is_weak else query
